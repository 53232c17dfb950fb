"""The cards of a game."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

KINDS = ("suspect", "weapon", "room")
ENVELOPE = "envelope"
TABLE = "table"  # holds the cards that were left over from an even deal
ALSO_CALLED = {"knife": "dagger", "wrench": "spanner", "lead_piping": "lead_pipe", "scarlet": "scarlett"}


def card_id(written: object, known: Collection[str]) -> str:
    """As a file may have it: in any letter case, with spaces, or by another box's name."""
    name = str(written).lower().replace(" ", "_")
    return name if name in known else ALSO_CALLED.get(name, name)


class Theory(NamedTuple):
    """Who, with what and where."""

    suspect: str
    weapon: str
    room: str


class Name(NamedTuple):
    """One that the players have chosen, for a card or for a person."""

    id: str
    text: str
    nicknames: tuple[str, ...] = ()
    pronoun: str = ""


@dataclass(frozen=True)
class Deck:
    suspects: tuple[str, ...]
    weapons: tuple[str, ...]
    rooms: tuple[str, ...]
    style: str = ""  # the edition whose nouns the voices use, if they are not the usual ones
    names: tuple[Name, ...] = ()
    people: tuple[Name, ...] = ()  # at a real board, where the players go by their own names

    @cached_property
    def persons(self) -> tuple[str, ...]:
        """Whoever might be a player."""
        return (*self.suspects, *(person.id for person in self.people))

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
