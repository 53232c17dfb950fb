"""A table of several seats, as a client sees it through the door."""

import pytest
from support import DEAL, UK, text_of

from parlour.rules.setup import Setup
from parlour.saves.record import Record
from parlour.saves.shelf import Shelf
from parlour.settings import Settings
from parlour.table.storage import Storage
from parlour.table.table import Table


@pytest.fixture
def table(home):
    settings = Settings(people=("scarlett", "mustard"), opponents=2)
    record = Record.dealt(settings, 1, Setup.from_json({**DEAL, "throws": [12]}, UK))
    return Table(record, settings, Storage(Shelf(home)), together=False, guests=["mustard"])


def reply(table, seat, text):
    heard = len(table.since(seat, 0))
    table.say(seat, text)
    return text_of(table.since(seat, heard))


def test_each_seat_has_its_own_language_and_preferences(table):
    reply(table, "mustard", "play in Romanian")
    reply(table, "mustard", "vorbește mai repede")
    heard = len(table.since("mustard", 0))
    assert "You throw 12" in reply(table, "scarlett", "go to the lounge")
    assert "intră în salon" in text_of(table.since("mustard", heard))
    assert table.status("mustard").preferences.rate > table.status("scarlett").preferences.rate


def test_a_question_out_of_turn_is_answered_to_that_seat_alone(table):
    before = table.since("scarlett", 0)
    assert "dagger" in reply(table, "mustard", "what are my cards?")
    assert table.since("scarlett", 0) == before
    assert table.awaited == "scarlett"


def test_a_move_out_of_turn_is_refused(table):
    reply(table, "mustard", "roll the dice")
    assert table.status("scarlett").awaiting == "turn"


def test_lines_keep_their_numbers(table):
    first = table.since("scarlett", 0)
    table.say("scarlett", "roll")
    everything = table.since("scarlett", 0)
    assert everything[: len(first)] == first
    assert table.since("scarlett", len(first)) == everything[len(first) :] != []


def test_the_public_lines_leave_out_a_hand(table):
    assert "candlestick" in reply(table, "scarlett", "what are my cards?")
    assert "candlestick" not in text_of(table.since("scarlett", 0, public=True))


@pytest.mark.parametrize("text", ["save this as friday", "start a new game", "make the opponents hard"])
def test_a_guest_reaches_neither_the_files_nor_the_game(table, text):
    assert "Only the host" in reply(table, "mustard", text)
