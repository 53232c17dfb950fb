"""The daily puzzle has one answer, never changes, and keeps that answer until it is asked for."""

from datetime import date, timedelta
from hashlib import sha256

import pytest
from support import UK, json_lines, new_game, run, text_of

from parlour.daily import WEEK, daily
from parlour.deduction.odds import odds, solutions_left

MONDAY = date(2027, 1, 4)
FORTNIGHT = [MONDAY + timedelta(days=days) for days in range(14)]


def opened(day, **settings):
    game = new_game(**settings)
    game.say(f"the puzzle for {day}")
    return game, daily(day, UK.deck)


@pytest.mark.parametrize("day", FORTNIGHT, ids=str)
def test_exactly_one_envelope_follows(day):
    made = daily(day, UK.deck)
    assert solutions_left(made.knowledge) == 1
    assert odds(made.knowledge).solution() == made.envelope
    assert len(made.clues) <= WEEK[-1].clues + 2


@pytest.mark.slow
def test_it_grows_harder_through_the_week():
    for week in (FORTNIGHT[:7], FORTNIGHT[7:]):
        steps = [daily(day, UK.deck).inferences for day in week]
        assert steps == sorted(steps)
        assert steps[0] < steps[-1]


@pytest.mark.slow
def test_a_date_keeps_its_puzzle_in_every_release():
    puzzles = (daily(day, UK.deck) for day in FORTNIGHT)
    plays = [(each.me, each.hands, [(*clue.theory, clue.seat, clue.card) for clue in each.clues]) for each in puzzles]
    assert sha256(repr(plays).encode()).hexdigest()[:16] == "a50d269d788c70e8"


@pytest.mark.parametrize("assist", ["facts", "deduce"])
def test_nothing_reasons_for_the_player(assist):
    game, made = opened(FORTNIGHT[3], assist=assist)
    asked = ["notebook", "odds", "no", "who did it?", "no", "why?", "no", "what is in the envelope?", "review the game"]
    asked += [question.format(card) for card in made.envelope for question in ("who has {}?", "what about {}?")]
    for line in asked:
        told = text_of(game.say(line.replace("_", " ")))
        assert "is in the envelope" not in told, line
        assert "The envelope holds" not in told, line
        assert game.to_json().get("answer") not in (["envelope"], list(made.envelope)), line


def test_hints_stop_short_of_the_last_card_and_the_result_spoils_nothing():
    game, made = opened(FORTNIGHT[2])
    hints = "".join(text_of(game.say("hint")) for _ in range(15))
    assert hints.count("is in the envelope. ") >= 2
    assert "no more hints" in hints
    game.say(f"I accuse {' '.join(made.envelope)}".replace("_", " "))
    shared = next(line.text for line in game.say("yes") if line.text.startswith("To share"))
    assert "Solved in one try" in shared
    assert not any(card.replace("_", " ") in shared.casefold() for card in UK.deck.cards)


def test_a_wrong_answer_costs_only_a_try():
    game, _ = opened(MONDAY)
    game.say("I accuse Mustard with the rope in the lounge")
    assert "not it" in text_of(game.say("yes"))
    assert game.status.view.envelope is None


def test_the_command():
    done = run("puzzle", "--date", MONDAY, "--json", typed="hint\n")
    assert "Monday" in str(json_lines(done.stdout)[0])
    refused = run("puzzle", "--date", "2027-02-30")
    assert refused.returncode == 2
    assert "2027-02-30" in refused.stderr
