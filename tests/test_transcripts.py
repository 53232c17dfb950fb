import ast
import inspect
import re
import subprocess
import sys

import pytest
from support import COMMAND, ROOT, TESTS, run

from parlour import bots, referee
from parlour.intents import catalogue
from parlour.language.reader import read
from parlour.rules import engine
from parlour.table.table import Table
from parlour.transcripts.runner import replay, update
from parlour.transcripts.script import Malformed, read_script

TRANSCRIPTS = sorted((ROOT / "transcripts").rglob("*.txt"))
HEAD = "Parlour transcript 1\nthrows: 8\n"


def test_the_transcripts_cover_every_act(monkeypatch):
    said, act = set(), Table.act

    def noting(table, seat, reading):
        said.update(intent.act() for intent in reading.intents)
        return act(table, seat, reading)

    monkeypatch.setattr(Table, "act", noting)
    for script in (each for each in map(read_script, TRANSCRIPTS) if each.mode != "companion"):
        replay(script)
        # In a game, a question of fact takes the place of the act that `parlour parse` gives.
        said.update(each.act() for line in script.exchanges[1:] for each in read(line.typed).intents)
    assert {name for name, kind in catalogue().items() if kind.has_a_rule} - said == set()


def conditions_of_the_rules():
    """Each function of the engine, once for each of its conditions, with that one turned round."""
    for function in ast.parse(inspect.getsource(engine)).body:
        tests = [node for node in ast.walk(function) if isinstance(node, ast.If | ast.IfExp)]
        for node in tests:
            sound, node.test = node.test, ast.UnaryOp(ast.Not(), node.test)
            yield pytest.param(function.name, ast.unparse(function), id=f"{function.name}: {ast.unparse(sound)[:40]}")
            node.test = sound


@pytest.mark.parametrize(("name", "broken"), list(conditions_of_the_rules()))
def test_breaking_any_rule_fails_a_transcript(monkeypatch, name, broken):
    def fails(path):
        try:
            return replay(read_script(path))
        except Exception:
            return True

    exec(broken, vars(engine).copy(), made := {})
    monkeypatch.setattr(getattr(engine, name), "__code__", made[name].__code__)
    assert any(map(fails, sorted(TRANSCRIPTS, key=lambda path: path.parent.name != "rules")))


@pytest.mark.parametrize("path", sorted((TESTS / "must-fail").iterdir()), ids=lambda path: path.stem)
def test_a_transcript_that_should_fail_does(path):
    assert len(replay(read_script(path))) == 1


def test_nobody_is_untold_by_an_undo(script):
    body = "> go to the lounge\n> Plum with the rope\n> undo\n> yes\n@ not told white: with the rope, in the Lounge\n"
    assert len(replay(script(f"{HEAD}---\n{body}"))) == 1


def test_a_recording_replays_after_the_dice_and_the_opponents_change(tmp_path, monkeypatch):
    run("--seed", 3, "--record", tmp_path / "bug.txt", typed="go to the lounge\nkeep going\nshow any\nkeep going\n")
    monkeypatch.setattr(bots, "decide", None)
    monkeypatch.setattr(referee, "throw", None)
    assert replay(read_script(tmp_path / "bug.txt")) == []


@pytest.mark.parametrize("steps", ["mustard roll", "throw 8; throw 3", "throw 40"])
def test_a_game_that_strays_from_its_recorded_play_fails(script, steps):
    assert replay(script(f"Parlour transcript 2\n---\n> roll\n= {steps}\nYou throw\n"))


def test_a_recording_takes_nothing_and_gives_nothing_away(tmp_path, home):
    run(typed="save this as private\n")
    (tmp_path / "setup.json").write_text('{"throws": [7]}')
    flags = ["--setup", tmp_path / "setup.json", "--record", tmp_path / "bug.txt"]
    run(*flags, typed="roll\nwhich games have I saved?\n")
    recorded, packed = (
        (tmp_path / "bug.txt").read_text("utf-8"),
        (home / "saves" / "private.parlour").read_text().split("\n")[1],
    )
    assert packed not in recorded
    assert replay(read_script(tmp_path / "bug.txt")) == []
    assert ("is there already" in run(*flags).stderr, (tmp_path / "bug.txt").read_text("utf-8")) == (True, recorded)


@pytest.mark.skipif(sys.platform == "win32", reason="links need special rights there")
def test_update_keeps_a_link(script, tmp_path):
    (tmp_path / "link.txt").symlink_to(script(f"{HEAD}style: exact\n---\n> roll\nYou throw 2.\n").path)
    update(read_script(tmp_path / "link.txt"))
    assert ((tmp_path / "link.txt").is_symlink(), "throw 8" in (tmp_path / "play.txt").read_text("utf-8")) == (
        True,
        True,
    )


def test_replay_fails_though_nobody_reads_and_whatever_the_suffix(tmp_path):
    (tmp_path / "bad.TXT").write_text(f"{HEAD}---\n> roll\nYou throw 9\n")
    with subprocess.Popen([*COMMAND, "replay", tmp_path], stdout=subprocess.PIPE) as replaying:
        replaying.stdout.close()
    assert replaying.returncode == 1


def test_another_project_has_pytest_collect_its_own(script, tmp_path):
    script(f"{HEAD}---\n> roll\nYou throw 9\n")
    (tmp_path / "notes.txt").write_text("not a transcript")
    (tmp_path / "conftest.py").write_text('pytest_plugins = ["parlour.transcripts.plugin"]')
    done = subprocess.run([sys.executable, "-m", "pytest"], cwd=tmp_path, capture_output=True, text=True)
    assert "1 failed" in done.stdout
    assert "expected: to find: You throw 9" in done.stdout


def test_the_exchange_in_the_readme_is_real():
    shown = re.search(r"```text\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.DOTALL)[1]
    assert " ".join(shown.split()) in " ".join(
        (ROOT / "transcripts" / "games" / "readme.txt").read_text("utf-8").split()
    )


@pytest.fixture
def script(tmp_path):
    def written(text, encoding="utf-8"):
        (tmp_path / "play.txt").write_bytes(text.encode(encoding))
        return read_script(tmp_path / "play.txt")

    return written


@pytest.mark.parametrize(
    "check", ["You throw 9", "! You throw 8", "@ place scarlett: hall", "@ winner: plum", "@ told white: fish"]
)
def test_a_failure_shows_where_and_what(script, check):
    (failure,) = map(str, replay(script(f"{HEAD}---\n> roll\n{check}\n")))
    assert re.match(r".*play.txt:5: after > roll\n  expected: .+\n  actual: +\S", failure)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_people_save_it(script, encoding):
    head = "\r\n# about\r\nPARLOUR Transcript 1 \r\nThrows: 8\r\nPlace Scarlett: Hall\r\n\r\n"
    text = head + "---\r\n>roll  \r\n  you THROW 8 \r\n"
    assert replay(script(text, encoding)) == []


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", ":1: the first line must be"),
        ("Parlour transcript 3\n---", ":1: this Parlour reads versions 1 to 2"),
        (f"{HEAD}throws: 9\n---", ":3: `throws` has been given already"),
        (f"{HEAD}resume: x\n---", ":3: `throws` would do nothing"),
        ("Parlour transcript 2\n---\n= plum dances", ":3: `plum dances` is not a step"),
        (f"{HEAD}level: impossible\n---", ":3: level cannot be"),
        (f"{HEAD}colour: blue\n---", ":3: `colour: blue` is not understood"),
        (f"{HEAD}hand plum: spoon\n---", ":3: 'spoon' in the hand of plum"),
        (f"{HEAD}", ":2: the header must end"),
        (f"{HEAD}---\n> roll\n", ":3: this transcript checks nothing"),
        (f"{HEAD}---\n@ weather: wet\n", ":4: the facts are"),
    ],
)
def test_a_malformed_transcript_names_the_line(script, text, complaint):
    with pytest.raises(Malformed, match=complaint):
        replay(script(text))


def test_update_rewrites_the_output_and_keeps_the_checks(script):
    stale = script(f"{HEAD}style: exact\n---\n> roll\nYou throw 2.\n# kept\n! You throw 8\n")
    update(stale)
    fresh = read_script(stale.path)
    assert {"You throw 8.", "# kept", "! You throw 8"} <= set(fresh.source)
    assert [failure.expected for failure in replay(fresh)] == ["not to find: You throw 8"]


@pytest.mark.parametrize(
    "flags",
    [
        [],
        ["--json", "--as", "plum", "--as", "white"],
        ["--resume"],
        ["--lang", "ro", "--dice", "1"],
        ["companion"],
        ["puzzle"],
    ],
)
def test_a_recorded_game_replays(tmp_path, flags):
    run(typed="save this as friday\nroll\n")
    lines = [
        "roll",
        "note: \x1b[2J > ! @ #",
        "",
        "x" * 2000,
        "load friday",
        "yes",
        "map",
        "new game",
        "yes",
        "go to the hall",
    ]
    assert run("--record", tmp_path / "bug.txt", *flags, typed="\n".join(lines)).returncode == 0
    assert run("replay", tmp_path / "bug.txt").stdout == "1 passed, 0 failed\n"


def test_replay_exits_1_on_a_failure(script):
    done = run("replay", script(f"{HEAD}---\n> roll\nYou throw 9\n").path)
    assert done.returncode == 1
    assert "You throw 8" in done.stdout
