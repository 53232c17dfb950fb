"""The story costs nothing, tells nothing, and does not repeat itself."""

import pytest
from support import CARDS, SUSPECTS, UK, Game, new_game, text_of
from test_secrecy import twins

from parlour import data
from parlour.intents.house import REMARKS, Examine, Speak, Topic
from parlour.language.phrases import folder_of
from parlour.language.reading import Reading
from parlour.narration.phrasebook import Wording, phrasebook
from parlour.narration.tale import Tale
from parlour.rules.cards import Theory
from parlour.saves.record import Record
from parlour.seat.memory import Memory
from parlour.settings import Settings
from parlour.table.conversation import converse

LANGUAGES = data.languages()


def sights(language):
    return data.read_toml(folder_of(language) / "beside.toml")["SIGHT"]


def heard(game, intent):
    seat = game.table.seats[game.seat]
    said = len(seat.feed.lines)
    converse(seat, Reading((intent,)))
    return game.table.since(game.seat, said)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("seed", range(2))
def test_twin_deals_tell_the_same_story_and_no_move_is_made(language, seed):
    me, *tables = twins(seed)
    games = [Game(Record(table, {me: Memory()}), Settings(people=[me], lang=language)) for table in tables]
    before = list(tables[0].history)
    intents = [*(Examine(card=card) for card in CARDS), *(Examine(sight=sight) for sight in sights(language))]
    intents += [Speak(suspect=guest, card=card) for guest in SUSPECTS for card in CARDS]
    intents += [Speak(suspect=guest, to_guest=topic) for guest in SUSPECTS for topic in Topic.__args__]
    for intent in intents:
        one, other = (heard(game, intent) for game in games)
        assert one
        assert one == other
    assert tables[0].history == before


@pytest.mark.parametrize("language", LANGUAGES)
def test_whatever_a_room_shows_can_be_examined(language):
    lines = phrasebook(language).lines
    shown = {f"{room}_{number}" for room in UK.deck.rooms for number, _ in enumerate(lines[f"room.{room}"], 1)}
    assert shown <= sights(language).keys()
    assert [sight for sight in shown if f"thing.{sight}" not in lines] == []
    assert [card for card in CARDS if not {f"look.{card}", f"evidence.{card}"} <= lines.keys()] == []


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("suspect", SUSPECTS)
def test_five_stories_in_a_row_differ_and_each_motive_has_its_confession(language, suspect):
    word, lines = Wording(language), phrasebook(language).lines
    tales, envelope = [Tale(number, UK.deck) for number in range(3, 8)], Theory(suspect, "rope", "hall")
    assert len({word(tale.opening()) for tale in tales}) == 5
    assert len({word(tale.confession(envelope)) for tale in tales}) == 5
    assert len(lines[f"motive.{suspect}"]) == len(lines[f"confession.{suspect}"])


def test_games_that_follow_each_other_open_differently():
    game = new_game(7)
    openings = [text_of(game.opening[:1])]
    for _ in range(4):
        reply = game.say("new game")
        openings.append(next(line.text for line in reply if "sealed envelope" in line.text))
    assert len(set(openings)) == 5


@pytest.mark.parametrize("topic", REMARKS)
def test_a_guest_runs_out_of_answers_before_repeating_one(topic):
    game, lines = new_game(), phrasebook("en").lines
    count = len(lines[f"plum.{REMARKS[topic]}"]) + len(lines["plum.spent"])
    answers = [heard(game, Speak(suspect="plum", to_guest=topic))[0].text for _ in range(count)]
    assert len(set(answers)) == count
