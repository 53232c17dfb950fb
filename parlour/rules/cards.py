"""The cards of a game."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

KINDS = ("suspect", "weapon", "room")
ENVELOPE = "envelope"


class Theory(NamedTuple):
    """Who, with what and where."""

    suspect: str
    weapon: str
    room: str


@dataclass(frozen=True)
class Deck:
    suspects: tuple[str, ...]
    weapons: tuple[str, ...]
    rooms: tuple[str, ...]

    @cached_property
    def cards(self) -> tuple[str, ...]:
        return self.suspects + self.weapons + self.rooms

    @cached_property
    def kinds(self) -> dict[str, tuple[str, ...]]:
        return dict(zip(KINDS, (self.suspects, self.weapons, self.rooms), strict=True))

    @cached_property
    def kind_of(self) -> dict[str, str]:
        return {card: kind for kind, cards in self.kinds.items() for card in cards}

    @property
    def dealt(self) -> int:
        """How many cards go to the players."""
        return len(self.cards) - len(KINDS)

    def fits(self, theory: Theory) -> bool:
        return all(card in cards for card, cards in zip(theory, self.kinds.values(), strict=True))

    def theory_of(self, cards: object) -> Theory | None:
        """The theory made by one card of each kind, in any order."""
        if not isinstance(cards, list | tuple) or len(cards) != len(KINDS) or any(c not in self.cards for c in cards):
            return None
        theory = Theory(*sorted(cards, key=self.cards.index))
        return theory if self.fits(theory) else None
