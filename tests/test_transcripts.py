import re

import pytest
from support import ROOT, run

from parlour.intents import catalogue
from parlour.language.reader import read
from parlour.table.table import Table
from parlour.transcripts.runner import replay, update
from parlour.transcripts.script import Malformed, read_script

TRANSCRIPTS = sorted((ROOT / "transcripts").rglob("*.txt"))
HEAD = "Parlour transcript 1\nthrows: 8\n"


@pytest.mark.parametrize("path", TRANSCRIPTS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_transcript(path):
    if failures := replay(read_script(path)):
        pytest.fail("\n".join(map(str, failures)), pytrace=False)


def test_the_transcripts_cover_every_act(monkeypatch):
    said, act = set(), Table.act

    def noting(table, seat, reading):
        said.update(intent.act() for intent in reading.intents)
        return act(table, seat, reading)

    monkeypatch.setattr(Table, "act", noting)
    for script in map(read_script, TRANSCRIPTS):
        replay(script)
        # In a game, a question of fact takes the place of the act that `parlour parse` gives.
        said.update(each.act() for line in script.exchanges[1:] for each in read(line.typed).intents)
    assert {name for name, kind in catalogue().items() if kind.has_a_rule} - said == set()


def test_the_transcripts_cover_every_rule():
    rules = set(re.findall(r"\b[RD]\d+\b", (ROOT / "docs" / "rules.md").read_text("utf-8")))
    cited = {
        rule
        for path in TRANSCRIPTS
        for line in re.findall("# Rules: (.*)", path.read_text("utf-8"))
        for rule in line.split()
    }
    assert len(rules) == 55
    assert rules - cited == set()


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
        ("Parlour transcript 2\n---", ":1: this Parlour reads version 1"),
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
    "flags", [[], ["--json", "--as", "plum", "--as", "white"], ["--resume"], ["--lang", "ro", "--dice", "1"]]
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
    assert run(*flags, "--record", tmp_path / "bug.txt", typed="\n".join(lines)).returncode == 0
    assert run("replay", tmp_path / "bug.txt").stdout == "1 passed, 0 failed\n"


def test_replay_exits_1_on_a_failure(script):
    done = run("replay", script(f"{HEAD}---\n> roll\nYou throw 9\n").path)
    assert done.returncode == 1
    assert "You throw 8" in done.stdout
