"""The hard player: exact odds, and the most information for each turn spent on the board.

Each idea is a method or a constant of its own, so that benchmarks/ideas.py can measure the player without it.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache

from parlour.bots.player import Player
from parlour.deduction.dealing import TooTangled
from parlour.deduction.knowledge import Fact, HoldsOne, Knowledge, Lacks
from parlour.deduction.odds import Odds, chance_of, count_deals, odds
from parlour.deduction.propagation import Contradiction, propagate
from parlour.deduction.sampling import information
from parlour.rules.board import Place
from parlour.rules.cards import Theory
from parlour.rules.events import Answered

PATIENCE = 0.6  # what a bit of information is worth if it comes one turn later
ENOUGH_TO_KNOW = 4  # suggestions


@lru_cache(maxsize=8)
def _gains(
    knowledge: Knowledge,
    hunches: Knowledge,
    asked: tuple[str, ...],
    choices: tuple[tuple[str, ...], ...],
    room_weight: float,
) -> dict[Theory, float]:
    try:
        return information(knowledge, hunches, asked, choices, room_weight)
    except TooTangled:
        known = odds(knowledge)
        return {known.likeliest()._replace(room=room): known.chance(room) for room in knowledge.deck.rooms}


def _if_honest(answers: Sequence[Answered]) -> Iterator[Fact]:
    """Nobody honestly asks for a suspect or weapon that they hold, or have already been shown."""
    for index, answer in enumerate(answers):
        yield Lacks(answer.seat, answer.theory[:2])
        asked_later = {card for later in answers[index + 1 :] for card in later.theory[:2]}
        if answer.shower and asked_later.intersection(answer.theory):
            shown = (answer.card,) if answer.card else answer.theory
            yield HoldsOne(answer.shower, tuple(card for card in shown if card not in asked_later))


@lru_cache(maxsize=8)
def _supposing(knowledge: Knowledge, suppositions: tuple[tuple[Fact, ...], ...]) -> Knowledge:
    """With each set of suppositions that fits those before it. Most often all do, so that is tried first."""
    hunches = knowledge
    for attempts in ([sum(suppositions, ())], suppositions):
        for supposed in attempts:
            with suppress(Contradiction):
                propagate(wider := hunches.with_facts(hunches.facts + supposed))
                hunches = wider
        if hunches is not knowledge:
            break
    return hunches if count_deals(hunches) else knowledge


class Hard(Player):
    ROOM_WEIGHT = 2.0  # a room can be asked about only in that room, so it is the slowest to find
    GAMBLE = 0.3  # the least chance, on the facts alone, at which it stakes the game on its hunches

    @cached_property
    def odds(self) -> Odds:
        return odds(self.knowledge)

    @cached_property
    def hunches(self) -> Knowledge:
        """What is known, and what follows if each rival asks honestly, unless it has been caught bluffing."""
        rivals = self.public.after(self.view.me)
        asked = (tuple(_if_honest([answer for answer in self.view.answers if answer.seat == seat])) for seat in rivals)
        return _supposing(self.knowledge, tuple(asked))

    def is_worth_naming(self, card: str) -> bool:
        """A rival's card would only be shown again, and naming its own wins nothing."""
        owner = propagate(self.knowledge).owner.get(card)
        return owner not in (self.view.me, *self.public.after(self.view.me)[:-1])

    @cached_property
    def gains(self) -> dict[Theory, float]:
        choices = (tuple(filter(self.is_worth_naming, self.deck.kinds[kind])) for kind in ("suspect", "weapon"))
        return _gains(
            self.knowledge, self.hunches, self.public.after(self.view.me), (*choices, self.deck.rooms), self.ROOM_WEIGHT
        )

    @cached_property
    def room_gains(self) -> dict[str, float]:
        best = dict.fromkeys(self.deck.rooms, 0.0)
        for theory, gain in self.gains.items():
            best[theory.room] = max(best[theory.room], gain)
        return best

    def accusation(self) -> Theory | None:
        if solution := self.odds.solution():
            return solution
        if self._rival_is_close() and (theory := odds(self.hunches).solution()):
            return theory if chance_of(theory, self.knowledge) >= self.GAMBLE else None
        return None

    def _rival_is_close(self) -> bool:
        """One has asked enough questions to know, or nobody could answer its latest."""
        rivals = [seat for seat in self.public.after(self.view.me) if seat not in self.public.out]
        asked = [[answer for answer in self.view.answers if answer.seat == seat] for seat in rivals]
        return any(len(answers) >= ENOUGH_TO_KNOW or not answers[-1].shower for answers in asked if answers)

    def suggestion(self, room: str) -> Theory:
        return max((theory for theory in self.gains if theory.room == room), key=self.gains.__getitem__)

    def worth(self, place: Place) -> float:
        later = (
            gain * PATIENCE ** self.routes.turns_to(place, room)
            for room, gain in self.room_gains.items()
            if room != place
        )
        return (self.room_gains[place] if isinstance(place, str) else 0) + float(max(later))
