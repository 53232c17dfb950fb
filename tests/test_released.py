"""The two promises. Everything in `released/` was made by commit 8da2954, and is never made again."""

import re
import shutil

import pytest
from support import CARDS, TESTS, json_lines, run

import parlour
from parlour.match import table_for
from parlour.narration.phrasebook import phrasebook
from parlour.settings import SettingsFile
from parlour.transcripts.runner import Performance
from parlour.transcripts.script import read_script

RELEASED = TESTS / "released"
FACT = re.compile("|".join([r"\d+", *(phrasebook("en").noun(card, "short") for card in CARDS)]))


def rows(name):
    return json_lines((RELEASED / name).read_text("utf-8"))


@pytest.mark.parametrize("played", rows("games.jsonl"), ids=lambda row: "{level}-{seed}".format(**row["arguments"]))
def test_a_seeded_game_goes_as_it_did(played):
    game = parlour.Game(**played["arguments"])
    for line, awaiting, place in played["said"]:
        game.say(line)
        assert (game.status()["awaiting"], game.status()["place"]) == (awaiting, place), line
    assert played["end"].items() <= game.status().items()


@pytest.mark.parametrize("played", rows("matches.jsonl"), ids=lambda row: f"{row['levels'][0]}-{row['game']}")
def test_each_level_chooses_as_it_did(played):
    def written(seat, action):
        details = (part for value in vars(action).values() for part in (value if isinstance(value, tuple) else [value]))
        return " ".join(map(str, [seat, type(action).__name__, *details]))

    referee, _ = table_for(played["levels"], played["seed"], played["game"])
    referee.play_on()
    assert [written(*entry) for entry in referee.history] == played["actions"]


@pytest.mark.parametrize("resumed", rows("resumed.jsonl"), ids=lambda row: row["save"])
def test_a_save_goes_on_from_its_open_question(resumed, home):
    (home / "autosaves").mkdir(parents=True)
    shutil.copy(RELEASED / resumed["save"], home / "autosaves")
    replies = json_lines(run("--json", "--resume", typed="\n".join(resumed["said"])).stdout)
    for reply, status in zip(replies, resumed["statuses"], strict=True):
        assert status.items() <= reply.items()


def test_the_settings_are_read_whole():
    values, mistakes = SettingsFile(RELEASED / "settings.toml").read()
    table = {"people": ("peacock",), "opponents": 4, "level": "hard", "dice": 1}
    own = {"assist": "deduce", "detail": "brief", "rate": 150, "volume": 100, "screen_reader": True, "lang": "ro"}
    assert (values, mistakes) == (table | own, [])


@pytest.mark.parametrize("path", sorted(RELEASED.glob("*.txt")), ids=lambda path: path.stem)
def test_a_recording_tells_of_the_same_play(path):
    """Wording may improve, but no reply loses a card or a number."""
    script = read_script(path)
    for exchange, reply in zip(script.exchanges, Performance(script).replies, strict=True):
        recorded = " ".join(wish.text for wish in exchange.expectations if not wish.sign)
        assert set(FACT.findall(recorded)) <= set(FACT.findall(" ".join(reply))), exchange.typed
    assert any(FACT.search(wish.text) for exchange in script.exchanges for wish in exchange.expectations)
