"""The master: it reads how its rivals ask, tests a theory before it stakes the game, and hides what it knows."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np

from parlour.bots.habits import Beliefs, beliefs
from parlour.bots.hard import Hard
from parlour.deduction.dealing import TooTangled
from parlour.deduction.knowledge import Knowledge
from parlour.deduction.propagation import propagate
from parlour.deduction.sampling import information_in
from parlour.rules.board import Place
from parlour.rules.cards import Theory
from parlour.rules.events import Answered
from parlour.rules.state import Phase, View

A_TEST = 10.0  # what a room is worth, in bits, where a theory that is good enough can be tried at no cost


@lru_cache(maxsize=8)
def _gains(
    knowledge: Knowledge, rivals: tuple[str, ...], answers: tuple[Answered, ...], room_weight: float
) -> dict[Theory, float]:
    """A card of any rival but the last to answer would only be shown again."""
    owners, deck = propagate(knowledge).owner, knowledge.deck
    choices = [
        [card for card in cards if owners.get(card) not in rivals[:-1]] for cards in (deck.suspects, deck.weapons)
    ]
    deals, chance = beliefs(knowledge, rivals, answers).deals, np.random.default_rng(len(answers))
    return information_in(deck, deals, (*choices, deck.rooms), room_weight, chance)


class Master(Hard):
    NEEDED = (0.7, 0.7, 0.6, 0.5, 0.4, 0.33, 0.28)  # the chance to accuse on, by how often a rival has asked
    ALARM = 0.1  # how much less, after a suggestion that nobody could answer
    DISCRETION = 0.15  # the bits that it gives up for each card of the answer that it need not name

    @cached_property
    def _asked(self) -> tuple[Knowledge, tuple[str, ...], tuple[Answered, ...]]:
        return self.knowledge, self.public.after(self.view.me), tuple(self.view.answers)

    @cached_property
    def beliefs(self) -> Beliefs | None:
        """None where the deals are too tangled to be drawn. It then plays as `Hard` does."""
        try:
            return beliefs(*self._asked)
        except TooTangled:
            return None

    @cached_property
    def gains(self) -> dict[Theory, float]:
        return _gains(*self._asked, self.ROOM_WEIGHT) if self.beliefs else super().gains

    @cached_property
    def gamble(self) -> Theory | None:
        """A theory on which it would stake the game, rather than wait another round."""
        rivals = [seat for seat in self.public.after(self.view.me) if seat not in self.public.out]
        asked = [[answer for answer in self.view.answers if answer.seat == seat] for seat in rivals]
        is_alarmed = any(not answers[-1].shower for answers in asked if answers)
        needed = self.NEEDED[min(max(map(len, asked)), len(self.NEEDED) - 1)] - self.ALARM * is_alarmed
        return self.beliefs.best if self.beliefs and self.beliefs.chance >= needed else None

    def can_test_in(self, place: Place) -> bool:
        """If the theory is right, nobody can answer it there, and the accusation follows in the same turn."""
        return self.gamble is not None and (place == self.gamble.room or place in self.view.hand)

    def accusation(self) -> Theory | None:
        phase, place = self.public.phase, self.view.place
        if (solution := self.odds.solution()) or not self.beliefs:
            return solution or super().accusation()
        is_last_chance = phase is Phase.END or (phase is Phase.SUGGESTION and not self.can_test_in(place))
        return self.gamble if is_last_chance else None

    def suggestion(self, room: str) -> Theory:
        if self.gamble and self.can_test_in(room):
            return self.gamble._replace(room=room)
        chances = self.beliefs.cards if self.beliefs else dict.fromkeys(self.deck.cards, 0.0)

        def worth(theory: Theory) -> float:
            return self.gains[theory] - self.DISCRETION * sum(chances[card] ** 4 for card in theory[:2])

        return max((theory for theory in self.gains if theory.room == room), key=worth)

    def worth(self, place: Place) -> float:
        if self.gamble and self.public.phase is Phase.TURN and place == self.view.place and not self.can_test_in(place):
            return 0  # a suggestion here would end the turn
        return super().worth(place) + A_TEST * self.can_test_in(place)

    def card_to_show(self) -> str:
        return cheapest_to_show(self.view)


def cheapest_to_show(view: View, asker: str = "", cards: Sequence[str] = ()) -> str:
    """A card that the asker has seen, or else one that others have; a room is the dearest to give away."""
    shown = [answer for answer in view.answers if answer.shower == view.me]

    def cost(card: str) -> tuple[bool, bool, int]:
        viewers = {answer.seat for answer in shown if answer.card == card}
        return (asker or view.public.player) not in viewers, card in view.public.deck.rooms, -len(viewers)

    return min(cards or view.showable, key=cost)
