import doctest
import json
import os
import re
import subprocess
import sys
import tomllib
from importlib.metadata import distributions

import pytest
from support import COMMAND, DEAL, ROOT, SUSPECTS, json_lines, new_game, run, text_of
from threadpoolctl import threadpool_info, threadpool_limits

import parlour
import parlour.game
from parlour.cli.arguments import parse_arguments
from parlour.intents.marks import MOST_NOTES
from parlour.keyboard import Keyboard
from parlour.terminal.extras import install_command


def test_json_gives_one_object_for_each_line(tmp_path):
    setup = tmp_path / "setup.json"
    setup.write_text("\ufeff" + json.dumps({**DEAL, "places": {"scarlett": [16, 16]}, "throws": [2]}), "utf-8")
    typed = "roll\n\ngo to the library\nsuggest plum rope\nmake that my accusation\nyes\n"
    objects = json_lines(run("--json", "--setup", setup, typed=typed).stdout)
    assert [each["awaiting"] for each in objects] == ["turn", "move", "move", "suggestion", "end", "answer", "over"]
    assert (objects[0]["place"], objects[-1]["place"], objects[-1]["winner"]) == ([16, 16], "library", "scarlett")


def test_json_plays_on_once_all_the_people_are_out():
    last = json_lines(run("--json", "--seed", 1, typed="I give up\nyes\n").stdout)[-1]
    assert last["awaiting"] == "over"
    assert last["winner"] in ("mustard", "white", "green")


def test_the_same_seed_and_sentences_give_the_same_game():
    typed = "go to the hall\nkeep going\nhint\ndo that\nhint\ndo that\nodds\n"
    one, other = (
        run("--seed", 5, "--level", "hard", typed=typed, env={**os.environ, "PYTHONHASHSEED": seed}) for seed in "12"
    )
    assert one.stdout == other.stdout
    assert "\x1b" not in one.stdout


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--level impossible", "easy"),
        ("--colour", "--level"),
        ("--as plum --as plum", "different"),
        ("--opponents 0", "2 to 6 seats"),
        ("--as plum --as white --opponents 5", "2 to 6 seats"),
        ("--setup missing.json", "missing.json"),
        ("--resume --seed 1", "choose one"),
        ("match --seats hard", "easy, normal, hard"),
    ],
)
def test_a_wrong_flag_gets_one_line(arguments, words):
    done = run(*arguments.split())
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
    assert words in done.stderr


def test_what_is_said_is_remembered_and_flags_win(home):
    run(typed="I'll be Mrs Peacock\nspeak faster\n")
    assert "rate = 210" in (home / "settings.toml").read_text()
    assert "You are Mrs Peacock" in run().stdout
    assert "You are Professor Plum" in run("--as", "Plum").stdout


def test_a_mistake_in_the_settings_names_its_line_and_costs_nothing_else(home):
    home.mkdir()
    (home / "settings.toml").write_bytes(
        b'\xef\xbb\xbf# mine\r\nLevel = "brutal"\r\n\r\nPEOPLE = Plum\r\nrate = 200 # quick\r\n'
    )
    done = run(typed="speak faster\n")
    assert "line 2: level cannot be 'brutal'" in done.stderr
    assert "You are Professor Plum" in done.stdout
    assert {"# mine", 'Level = "brutal"', "rate = 230 # quick"} <= set(
        (home / "settings.toml").read_text().splitlines()
    )


def test_a_romanian_locale_gives_a_romanian_game():
    assert "E rândul tău" in run(env={**os.environ, "LC_ALL": "ro_RO.UTF-8", "PYTHONUTF8": "1"}).stdout


def test_an_ascii_terminal_gets_the_nearest_letters():
    assert "E randul tau" in run("--lang", "ro", env={**os.environ, "PYTHONIOENCODING": "ascii"}).stdout


def test_a_closed_pipe_is_a_clean_exit():
    game = subprocess.Popen(COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    game.stdout.close()
    assert game.communicate(b"map\n" * 50)[1] == b""
    assert game.returncode == 0


@pytest.mark.parametrize(
    "text", ["", "\x00\x1b[31m\x07", "\udcff\udcfe", "9" * 900, "word " * 10_000, "go " + "9" * 50 + " north"]
)
def test_bad_input_leaves_the_game_as_it_was(text):
    game = new_game(1)
    game.say("roll")
    before = game.status
    assert game.say(text)
    assert game.status == before


def test_a_note_stays_text():
    game = new_game(1)
    game.say("note that this \x1b[2J<b>{room}</b> [[h@l]] %s\u202e")
    assert "Note 1: this <b>{room}</b> [[h@l]] %s" in text_of(game.say("read my notes")).splitlines()


def test_the_notebook_has_a_stated_limit():
    game = new_game(1)
    game.table.seats["scarlett"].notes.lines = ["enough"] * MOST_NOTES
    assert "full, at 500 notes" in text_of(game.say("note that there is more"))


def test_the_python_door(home):
    game = parlour.Game(seed=1, people=["plum"], opponents=1, setup={"places": {"plum": "study"}})
    assert isinstance(game.opening[0], parlour.Line)
    assert "Kitchen" in text_of(game.say("take the secret passage"))
    assert game.status()["place"] == "kitchen"
    assert not home.exists()
    assert doctest.testmod(parlour.game) == (0, 2)
    with pytest.raises(ValueError, match="level cannot be"):
        parlour.Game(level="brutal")


@pytest.mark.parametrize(
    "call", [lambda: parlour.Game(seed=[1]), lambda: parlour.Game(home=5), lambda: parlour.Game().say(None)]
)
def test_a_wrong_type_is_a_value_error(call):
    with pytest.raises(ValueError, match="must be"):
        call()


def test_numpy_loads_only_after_its_threads_are_capped():
    code = "import sys, parlour.cli; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_a_game_uses_one_thread_and_leaves_the_callers_as_they_were(monkeypatch):
    def threads():
        return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}

    game, during = parlour.Game(seed=1), []
    monkeypatch.setattr(Keyboard, "say", lambda *_: during.append(threads()))
    with threadpool_limits(2, "blas"):
        before, _ = threads(), game.say("roll")
        assert (during[0] <= {1}, threads()) == (True, before)


def test_a_pipe_is_utf_8_whatever_the_locale():
    plain = {**os.environ, "LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    assert "țară" in run("--lang", "ro", typed="notează că țară\n", env=plain).stdout


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
def test_no_output_at_all_is_no_error():
    done = subprocess.run(["sh", "-c", '"$@" >&-', "-", *COMMAND], input=b"roll\n", stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_lines_may_end_in_cr_and_cards_go_by_other_names(encoding):
    assert len(run("parse", typed="roll\rmap\r".encode(encoding)).stdout.splitlines()) == 2
    seats = [{"suspect": name, "cards": 3} for name in SUSPECTS]
    position = json.dumps({"seats": seats, "me": "plum", "hand": ["wrench", "Knife", "hall"], "events": []})
    counted = json_lines(run("deduce", typed=f"{position}\r{position}\r".encode(encoding)).stdout)
    assert [list(each["counts"]["spanner"]) for each in counted] == [["plum"]] * 2
    assert "spanner" in parlour.Game(setup={"hands": {"scarlet": ["wrench"]}}).status()["position"]["hand"]


def test_settings_in_an_old_code_page_are_read_and_kept(home):
    home.mkdir()
    (home / "settings.toml").write_bytes(b'# caf\xe9\nlevel = "hard"\n')
    told = run(typed="what level is this?\nspeak faster\n").stdout
    assert ("hard level" in told, "disk" in told) == (True, False)
    assert "café" in (home / "settings.toml").read_text("utf-8")


def test_resume_says_which_flags_must_wait():
    run(typed="roll\n")
    assert "--as, --dice must wait" in run("--resume", "--as", "plum", "--dice", 1).stderr


@pytest.mark.parametrize("words", ["sound-check --piper", "--piper sound-check"])
def test_the_sound_check_takes_a_natural_voice(words):
    arguments = parse_arguments(words.split())
    assert (arguments.command, arguments.piper) == ("sound_check", "")


@pytest.mark.skipif(not any(distributions(name="parlour")), reason="Parlour is run from its folder, not installed")
def test_an_extra_is_installed_by_its_own_packages():
    command = install_command("listen")
    assert ("faster-whisper" in command, "parlour[" in command) == (True, False)


def test_every_dependency_is_imported():
    source = " ".join(path.read_text("utf-8") for path in (ROOT / "parlour").rglob("*.py"))
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    assert [each for each in needed if not re.search(rf"(import|from) {each.partition('>')[0]}\b", source)] == []
