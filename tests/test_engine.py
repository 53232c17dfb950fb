"""The invariants of the rules. Single situations are in transcripts/rules/."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from support import DEAL, evening, random_action, random_table

from parlour.rules.actions import Refused
from parlour.rules.board import CORRIDOR
from parlour.rules.cards import CARDS, KIND_OF, ROOMS, SUSPECTS, WEAPONS
from parlour.rules.setup import Setup, SetupError, choose_seats, deal
from parlour.rules.state import Options


@pytest.mark.parametrize("sizes", [[9, 9], [6, 6, 6], [5, 5, 4, 4], [4, 4, 4, 3, 3], [3] * 6])
@pytest.mark.parametrize("first", ["scarlett", "highest"])
def test_the_deal(sizes, first):
    mixes = set()
    for seed in range(20):
        state = deal(SUSPECTS[: len(sizes)], Options(first=first), seed, Setup())
        order = [state.public.player, *state.public.after(state.public.player)]
        assert [len(state.hands[seat]) for seat in order] == sizes
        assert sorted(sum(state.hands.values(), tuple(state.envelope))) == sorted(CARDS)
        assert len({state.public.places[weapon] for weapon in WEAPONS}) == len(WEAPONS)
        mixes.add(tuple(KIND_OF[card] for card in state.hands["scarlett"]))
    assert len(mixes) > 1


def test_no_free_win():
    hidden = set()
    for seed in range(200):
        game = evening(seed)
        game.say("I accuse")
        table = game.host.session.table
        assert game.status()["awaiting"] == "answer"
        assert game.host.talk.memory.question.acts[0].slots == {}
        assert not table.history
        assert table.opening.envelope.is_well_formed
        hidden.update(table.opening.envelope)
    assert hidden == set(CARDS)


@pytest.mark.parametrize("seed", range(25))
def test_random_games_keep_the_invariants_and_can_end(seed):
    table, chance, refusals = random_table(seed), Random(seed), 0
    for _ in range(600):
        seat = table.public.awaited if chance.random() < 0.9 else chance.choice(table.public.seats)
        before = table.view(seat), len(table.history)
        try:
            table.do(seat, random_action(table.view(seat), chance))
        except Refused:
            refusals += 1
            assert (table.view(seat), len(table.history)) == before
        squares = Counter(place for place in table.public.places.values() if place not in ROOMS)
        assert set(squares) <= CORRIDOR
        assert max(squares.values(), default=1) == 1
        assert all(table.view(other).hand == table.opening.hands[other] for other in table.public.seats)
    table.play_computers()
    assert refusals
    assert table.public.winner in table.public.seats


def test_rewinding_restores_an_earlier_table():
    table, chance, views = random_table(3), Random(3), {}
    for _ in range(300):
        views[len(table.history)] = table.view(table.public.seats[0])
        with suppress(Refused):
            table.do(table.public.awaited, random_action(table.view(table.public.awaited), chance))
    table.rewind(10)
    assert table.view(table.public.seats[0]) == views[10]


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
        pinned = Setup.from_json(setup)
        deal(choose_seats(["scarlett"], None, pinned), Options(), 1, pinned)
