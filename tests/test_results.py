"""The record, and the first game at the prompt."""

import json

import pytest
from support import DEAL, run

from parlour.results import RECORD, BadRecord, Played, Results, ResultsFile
from parlour.settings import user_folder

WIN = "I accuse Plum with the rope in the library\nyes\n"


def played(*wins):
    return Results(games=[Played(seed, "easy", won, 5, 5) for seed, won in enumerate(wins)])


@pytest.mark.parametrize(
    ("wins", "streaks"), [((), (0, 0)), ((True, True, False), (0, 2)), ((True, False, True, True, True), (3, 3))]
)
def test_streaks(wins, streaks):
    assert played(*wins).streaks() == streaks


def test_a_win_is_remembered_once_and_the_next_story_differs(tmp_path):
    (setup := tmp_path / "setup.json").write_text(json.dumps(DEAL))
    first, second = (run("--setup", setup, typed=f"{WIN}what's my record?\n").stdout for _ in range(2))
    assert "one game, and won 1" in first
    assert "2 games, and won 2" in second
    assert first.splitlines()[0] != second.splitlines()[0]
    assert json.loads((user_folder("data") / RECORD).read_text())["version"] == 1


def test_a_file_as_an_editor_saves_it_reads_the_same(tmp_path):
    file = ResultsFile(tmp_path / RECORD)
    file.change(lambda results: results.games.extend(played(True).games))
    file.path.write_bytes(b"\xef\xbb\xbf" + file.path.read_bytes().replace(b",", b",\r\n"))
    assert file.read() == played(True)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{", "damaged"),
        ("[]", "damaged"),
        ('{"format": "parlour-record", "version": 1, "games": [{"won": 3}]}', "damaged"),
        ('{"format": "parlour-record", "version": 2}', "newer"),
    ],
)
def test_a_bad_file_is_named_and_left_alone(tmp_path, text, cause):
    (path := tmp_path / RECORD).write_text(text)
    with pytest.raises(BadRecord, match=cause):
        ResultsFile(path).change(lambda results: None)
    assert path.read_text() == text
