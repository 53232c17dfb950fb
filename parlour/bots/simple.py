"""The easy and normal players: both suggest at random among the cards that they have not ruled out."""

from abc import abstractmethod
from functools import cached_property

from parlour.bots.player import Player
from parlour.deduction.propagation import Sheet, propagate
from parlour.rules.board import Place
from parlour.rules.cards import ENVELOPE, Theory


class Eliminator(Player):
    @abstractmethod
    def is_open(self, card: str) -> bool:
        """Whether, for all this player can tell, the card may be in the envelope."""

    @cached_property
    def left(self) -> dict[str, list[str]]:
        return {kind: [card for card in cards if self.is_open(card)] for kind, cards in self.deck.kinds.items()}

    def accusation(self) -> Theory | None:
        solved = all(len(cards) == 1 for cards in self.left.values())
        return Theory(*(cards[0] for cards in self.left.values())) if solved else None

    def suggestion(self, room: str) -> Theory:
        return Theory(self.chance.choice(self.left["suspect"]), self.chance.choice(self.left["weapon"]), room)

    def worth(self, place: Place) -> float:
        """An open room is best, then any room while there is more to ask, then being near an open room."""
        rooms = self.left["room"]
        if place in rooms:
            return 3
        if not isinstance(place, str):
            return -min(self.routes.turns_on_foot(place, room) for room in rooms)
        more_to_ask = len(self.left["suspect"]) + len(self.left["weapon"]) > 2
        bonus = more_to_ask * (2 if place in self.view.hand else 1)
        return bonus - min(self.routes.turns_to(place, room) for room in rooms)


class Easy(Eliminator):
    """The pencil player, who crosses off only the cards that it holds or is shown."""

    @cached_property
    def seen(self) -> dict[str, str]:
        return self.knowledge.seen()

    def is_open(self, card: str) -> bool:
        return card not in self.seen

    def accusation(self) -> Theory | None:
        unmet = (answer.theory for answer in self.view.answers if answer.seat == self.view.me and not answer.shower)
        return next((theory for theory in unmet if all(map(self.is_open, theory))), None) or super().accusation()


class Normal(Eliminator):
    """The propagation player, who also reasons from passes, unseen shows and the sizes of hands."""

    @cached_property
    def sheet(self) -> Sheet:
        return propagate(self.knowledge)

    def is_open(self, card: str) -> bool:
        return self.sheet.may_hold(ENVELOPE, card)


class Bluffer(Normal):
    """A sparring partner: in half of its suggestions, one card is its own, as people like to ask."""

    def suggestion(self, room: str) -> Theory:
        theory, own = super().suggestion(room), [card for card in self.view.hand if card not in self.deck.rooms]
        if not own or self.chance.random() < 0.5:
            return theory
        card = self.chance.choice(own)
        return theory._replace(**{self.deck.kind_of[card]: card})
