"""The invariants of the rules. Single situations are in transcripts/rules/."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from support import CARDS, DEAL, ROOMS, SUSPECTS, UK, WEAPONS, new_game, random_action, random_referee

from parlour.rules.actions import Refused
from parlour.rules.setup import Setup, SetupError, choose_seats, deal
from parlour.rules.state import Options


@pytest.mark.parametrize("sizes", [[9, 9], [6, 6, 6], [5, 5, 4, 4], [4, 4, 4, 3, 3], [3] * 6])
@pytest.mark.parametrize("first", ["scarlett", "highest"])
def test_the_deal(sizes, first):
    mixes = set()
    for seed in range(20):
        state = deal(UK, SUSPECTS[: len(sizes)], Options(first=first), seed, Setup())
        order = [state.public.player, *state.public.after(state.public.player)]
        assert [len(state.hands[seat]) for seat in order] == sizes
        assert sorted(sum(state.hands.values(), tuple(state.envelope))) == sorted(CARDS)
        assert len({state.public.places[weapon] for weapon in WEAPONS}) == len(WEAPONS)
        mixes.add(tuple(UK.deck.kind_of[card] for card in state.hands["scarlett"]))
    assert len(mixes) > 1


def test_no_free_win():
    hidden = set()
    for seed in range(200):
        game = new_game(seed)
        game.say("I accuse")
        referee = game.table.referee
        assert game.status.to_json()["awaiting"] == "answer"
        assert game.table.seats["scarlett"].dialogue.question.intent.to_json() == {"act": "accuse"}
        assert not referee.history
        assert UK.deck.fits(referee.opening.envelope)
        hidden.update(referee.opening.envelope)
    assert hidden == set(CARDS)


@pytest.mark.parametrize("seed", range(25))
def test_random_games_keep_the_invariants_and_can_end(seed):
    referee, chance, refusals = random_referee(seed), Random(seed), 0
    for _ in range(600):
        seat = referee.public.awaited if chance.random() < 0.9 else chance.choice(referee.public.seats)
        before = referee.view(seat), len(referee.history)
        try:
            referee.do(seat, random_action(referee.view(seat), chance))
        except Refused:
            refusals += 1
            assert (referee.view(seat), len(referee.history)) == before
        squares = Counter(place for place in referee.public.places.values() if place not in ROOMS)
        assert set(squares) <= UK.board.corridor
        assert max(squares.values(), default=1) == 1
        assert all(referee.view(other).hand == referee.opening.hands[other] for other in referee.public.seats)
    referee.play_on()
    assert refusals
    assert referee.public.winner in referee.public.seats


def test_rewinding_restores_an_earlier_table():
    referee, chance, views = random_referee(3), Random(3), {}
    for _ in range(300):
        views[len(referee.history)] = referee.view(referee.public.seats[0])
        with suppress(Refused):
            referee.do(referee.public.awaited, random_action(referee.view(referee.public.awaited), chance))
    referee.rewind(10)
    assert referee.view(referee.public.seats[0]) == views[10]


@pytest.mark.parametrize(
    ("setup", "cause"),
    [
        ([], "must be an object"),
        ({"envelop": []}, "'envelop' is not known"),
        ({"envelope": ["plum", "green", "hall"]}, "one suspect, one weapon and one room"),
        ({"envelope": ["plum", "rope", "attic"]}, "'attic' in the envelope is not a card"),
        ({**DEAL, "envelope": ["green", "rope", "library"]}, "green is dealt 2 times"),
        ({"hands": {"scarlett": list(WEAPONS)}}, "scarlett is given 6 cards"),
        ({"hands": {"scarlett": WEAPONS[:3], "white": WEAPONS[3:]}}, "no weapon for the envelope"),
        ({"places": {"plum": [12, 12]}}, "plum cannot stand on"),
        ({"places": {"plum": [24, 7]}}, "cannot share the square"),
        ({"throws": [13]}, "13 cannot be thrown"),
        ({"throws": ["7"]}, "whole numbers"),
    ],
)
def test_an_impossible_setup_is_refused_with_the_reason(setup, cause):
    with pytest.raises(SetupError, match=cause):
        pinned = Setup.from_json(setup, UK)
        deal(UK, choose_seats(UK.deck, ["scarlett"], None, pinned), Options(), 1, pinned)
