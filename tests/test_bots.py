import json
from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from support import DEAL, UK, random_referee, run

from parlour.bots import LEVELS, decide
from parlour.bots.adviser import Adviser
from parlour.match import interval, winner_of
from parlour.rules.actions import Accuse, Show
from parlour.rules.cards import Theory
from parlour.rules.events import Accused, Answered
from parlour.rules.setup import Setup, deal
from parlour.rules.state import Options, Phase


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("seed", range(12))
def test_every_level_finishes_under_any_options(level, seed):
    referee = random_referee(seed, level)
    referee.play_on()
    accusations = [event for event in referee.view(referee.public.winner).log if isinstance(event, Accused)]
    assert accusations
    assert level in ("hard", "master") or all(accusation.right for accusation in accusations)


def test_the_levels_are_in_order_of_strength():
    wins = Counter(winner_of(["hard", "normal", "easy"], 1, game) for game in range(90))
    assert wins[0] > wins[1] > wins[2]


def view_with(log, **public):
    view = deal(UK, list(DEAL["hands"]), Options(), 1, Setup.from_json(DEAL, UK)).view("scarlett")
    return replace(view, log=tuple(log), public=replace(view.public, **public))


def test_the_adviser_shows_a_card_that_the_asker_has_seen():
    theory = Theory("green", "candlestick", "hall")
    pending = Answered(5, "green", theory, (), "scarlett")
    view = view_with([replace(pending, turn=1, card="hall")], phase=Phase.CARD, pending=pending, player="green")
    assert Adviser(view, Random(1)).decide() == Show("hall")


def test_only_the_pencil_player_needs_to_see_the_cards():
    log = [Answered(2, "mustard", Theory(*DEAL["envelope"]), ("white", "green", "scarlett"), None)]
    log.append(Answered(3, "green", Theory(*DEAL["envelope"]), ("scarlett", "mustard", "white"), None))
    chosen = {level: LEVELS[level](view_with(log), Random(1)).decide() for level in LEVELS}
    assert chosen["hard"] == chosen["normal"] == Accuse(Theory(*DEAL["envelope"])) != chosen["easy"]


@pytest.mark.parametrize(("shower", "gambles"), [(None, True), ("white", False)])
def test_hard_stakes_the_game_on_a_hunch_only_when_a_rival_is_close(shower, gambles):
    """All is known but whether Mustard holds the rope or the dagger, and he has asked for the rope."""
    seen = [(seat, card) for seat, hand in DEAL["hands"].items() for card in hand if seat != "scarlett"]
    log = [Answered(1, "scarlett", Theory(card, card, card), (), seat, card) for seat, card in seen if card != "dagger"]
    log.append(Answered(2, "mustard", Theory("plum", "rope", "study" if shower else "lounge"), (), shower))
    assert (decide("hard", view_with(log), 1) == Accuse(Theory(*DEAL["envelope"]))) == gambles


def test_match_prints_json_and_repeats_itself():
    arguments = ["match", "--seats", "normal,easy,easy", "--games", 12, "--seed", 3]
    result = json.loads(run(*arguments, "--json").stdout)
    assert (result["games"], sum(result["wins"]), len(result["wins"])) == (12, 12, 3)
    assert f"{result['wins'][0]} wins" in run(*arguments).stdout.splitlines()[0]


def test_the_interval():
    assert interval(50, 100) == pytest.approx((0.404, 0.596), abs=0.001)
