import errno
import os
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from random import Random

import pytest
from support import DEAL, SUSPECTS, TESTS, Game, follow_hints, json_lines, new_game, run, text_of

from parlour import bots
from parlour.files import DRAFT
from parlour.intents.marks import MOST_NOTES
from parlour.saves.format import LARGEST_FILE, read_save, write_save
from parlour.saves.shelf import KEPT_AUTOSAVES, Shelf
from parlour.table.storage import Storage

KILLS = 200


def resumed(shelf):
    path = shelf.unfinished()[0]
    return Game(shelf.open(path), storage=Storage(shelf, autosave=True, resumed=path))


@pytest.mark.skipif(sys.platform == "win32", reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.slow
def test_a_game_killed_at_any_moment_goes_on_from_its_last_reply(tmp_path):
    unbroken = new_game(3, level="easy")
    saves = [write_save(unbroken.table.record, "", "en")]
    script = []
    for typed, _ in follow_hints(unbroken):
        script.append(typed)
        saves.append(write_save(unbroken.table.record, "", "en"))
    started = time.monotonic()
    warm = new_game(3, level="easy", autosave=True)
    for typed in script[:8]:
        warm.say(typed)
    span, chance, reached = time.monotonic() - started, Random(1), set()
    for kill in range(KILLS):
        shelf, (replies, reply) = Shelf(tmp_path / str(kill)), os.pipe()
        if not (child := os.fork()):
            game = Game(read_save(saves[0]), storage=Storage(shelf, autosave=True))
            for typed in script[:-2]:
                os.write(reply, b".")
                game.say(typed)
            os._exit(0)
        os.close(reply)
        os.read(replies, 1)
        time.sleep(chance.uniform(0, span))
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
        heard = len(os.read(replies, 1000))
        os.close(replies)
        # The reply that was being worked out may or may not have been saved.
        found = shelf.text_of(shelf.unfinished()[0])
        assert found in saves[heard : heard + 2]
        if (step := saves.index(found, heard)) not in reached:
            reached.add(step)
            game = resumed(shelf)
            for typed in script[step:]:
                game.say(typed)
            assert game.table.referee.history == unbroken.table.referee.history
    assert len(reached) > 2


def test_a_write_that_is_cut_off_leaves_the_last_save(home, monkeypatch):
    game = new_game(1, autosave=True)
    before = game.table.storage.path.read_text()

    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    assert "No space left on device" in text_of(game.say("roll"))
    assert "disk" not in text_of(game.say("go to the lounge"))
    assert "could not save" in text_of(game.say("save this as friday"))
    assert [path.read_text() for path in home.rglob("*") if path.is_file()] == [before]
    assert "not saved" in text_of(game.say("quit"))


def test_resume_gives_a_recap_and_the_same_position():
    *_, before = json_lines(run("--json", "--seed", 2, "--lang", "ro", typed="dă cu zarul\nacuz\n").stdout)
    (after,) = json_lines(run("--json", "--resume").stdout)
    assert "Înapoi la conac" in after.pop("lines")[0]["text"]
    assert after.items() <= before.items()


def test_a_resumed_game_is_not_dropped_unasked_or_hidden_by_an_untouched_one():
    run("--seed", 1, typed="roll\n")
    run("--seed", 2, typed="quit\n")
    assert "Abandon this game" in run("--resume", typed="new game\n").stdout


def test_an_untouched_game_that_was_killed_hides_no_other():
    new_game(1, autosave=True).say("note that this one was begun")
    new_game(2, autosave=True)
    assert "this one was begun" in run("--resume", typed="notebook\n").stdout


def test_loading_at_a_shared_keyboard_clears_the_screen():
    game = new_game(1, people=["scarlett", "mustard"])
    game.say("")
    game.say("save as friday")
    reply = game.say("what are my cards and load friday")
    assert reply[0].cue == "clear"
    assert "You hold" not in text_of(reply)


def test_two_games_at_once_keep_their_own_saves(home):
    games = [new_game(seed, autosave=True) for seed in (1, 2)]
    for game in games:
        game.say("roll")
    assert {Shelf(home).open(path).referee.seed for path in Shelf(home).unfinished()} == {1, 2}


def test_a_save_opens_the_same_after_the_opponents_and_the_dice_change(monkeypatch):
    game = new_game(4)
    list(islice(follow_hints(game), 8))
    save = write_save(game.table.record, "", "en")
    monkeypatch.setattr(bots, "PLAYERS", dict.fromkeys(bots.PLAYERS))
    monkeypatch.setattr(Random, "randint", None)
    assert read_save(save).referee.view("scarlett") == game.status.view


def test_the_sample_of_version_1_opens_whole():
    record = read_save((TESTS / "released" / "sample.parlour").read_text("utf-8"))
    memory = record.memories["scarlett"]
    assert (memory.notes.lines, memory.notes.marks) == (["Green looks nervous"], {"rope": "white"})
    assert (memory.dialogue.question.kind, record.referee.public.options.allow_stay) == ("accuse_weapon", True)
    assert (record.referee.public.turn, record.referee.opening.envelope) == (5, tuple(DEAL["envelope"]))


def test_a_glance_spoils_nothing():
    save = write_save(new_game(1).table.record, "friday", "en")
    assert not any(word in save for word in ("envelope", "seed", *SUSPECTS))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[: len(text) // 2], "damaged or cut short"),
        (lambda text: text[:30], "damaged or cut short"),
        (lambda text: text.replace('"version": 2', '"version": 3'), "newer Parlour"),
        (lambda text: "__import__('os')", "not a saved game"),
        (lambda text: text + " " * LARGEST_FILE, "too large"),
    ],
)
def test_a_bad_save_is_named_and_left_alone(home, spoil, cause):
    game = new_game(1)
    game.say("save this as friday")
    path = home / "saves" / "friday.parlour"
    path.write_text(spoiled := spoil(path.read_text()))
    reply = text_of(game.say("load friday"))
    assert str(path) in reply
    assert cause in reply
    assert path.read_text() == spoiled


def test_a_save_that_has_been_through_windows_opens(home):
    game = new_game(1)
    game.say("save this as Friday Night")
    path = home / "saves" / "friday-night.parlour"
    path.write_bytes(b"\xef\xbb\xbf\r\n" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert "Back at Harrow Mere" in text_of(game.say("load friday night"))


@pytest.mark.parametrize("name", ["../../escape", "/etc/passwd", "C:\\boot", "con", "a/b", "..", "țară", "日本語"])
def test_a_name_stays_inside_the_folder(home, name):
    path = Shelf(home).path(name)
    assert path.parent == home / "saves"
    assert path.name.isascii()
    assert path not in (Shelf(home).path("escape"), home / "saves" / "con.parlour")


def test_any_unfinished_game_can_be_chosen_past_a_damaged_one(home):
    for seed, note in ((1, "first"), (2, "second")):
        new_game(seed, autosave=True).say(f"note that this is the {note}")
        time.sleep(0.02)
    (home / "autosaves" / "zz.parlour").write_text("{")
    assert "this is the second" in run("--resume", typed="notebook\n").stdout
    game = new_game(3, autosave=True)
    listed = text_of(game.say("which games are unfinished?"))
    assert ("Number 3" in listed, "cannot read" in listed) == (True, True)
    game.say("3")
    assert "this is the first" in text_of(game.say("notebook"))
    assert len(Shelf(home).unfinished()) == 3


def test_scripts_never_crowd_out_a_persons_game(home):
    own = new_game(1, autosave=True).table.storage.path
    for _ in range(KEPT_AUTOSAVES + 5):
        Shelf(home).new_autosave(by_a_script=True).write_text("")
    assert own.exists()
    assert len(Shelf(home).unfinished()) == KEPT_AUTOSAVES + 2


def test_threads_may_save_one_name_and_old_drafts_are_tidied(home):
    (home / "saves").mkdir(parents=True)
    (draft := home / "saves" / f".x{DRAFT}").touch()
    os.utime(draft, (0, 0))
    save = write_save(new_game(1).table.record, "friday", "en")
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(Shelf(home).put, [save] * 100))
    assert [path.name for path in (home / "saves").iterdir()] == ["friday.parlour"]


def test_the_fullest_notebook_makes_a_save_that_opens(home):
    game, chance = new_game(1), Random(1)
    notes = ["".join(chr(chance.randrange(0x20000, 0x2A000)) for _ in range(990)) for _ in range(MOST_NOTES)]
    game.table.seats["scarlett"].notes.lines = notes
    game.say("save as full")
    path = Shelf(home).path("full")
    assert Shelf(home).open(path).memories["scarlett"].notes.lines == notes
    assert path.stat().st_size * len(SUSPECTS) < LARGEST_FILE


def test_the_warning_of_a_full_disk_ends_with_it(monkeypatch):
    game = new_game(1, autosave=True)
    with monkeypatch.context() as full:
        full.setattr(os, "fsync", lambda _: os.close(-1))
        assert "disk" in text_of(game.say("roll"))
    game.say("map")
    assert "is saved" in text_of(game.say("quit"))


def test_a_save_is_loaded_once_the_others_agree():
    game = new_game(1, people=["scarlett", "mustard"])
    for line in ["", "save as friday", "I give up", "yes", "load friday", "yes", "", "", "yes"]:
        game.say(line)
    assert (game.status.view.public.out, game.table.referee.taken_back) == (set(), 1)
