"""The 21 cards."""

from typing import NamedTuple

SUSPECTS = ("scarlett", "mustard", "white", "green", "peacock", "plum")
WEAPONS = ("candlestick", "dagger", "lead_pipe", "revolver", "rope", "spanner")
ROOMS = ("kitchen", "ballroom", "conservatory", "dining_room", "billiard_room", "library", "lounge", "hall", "study")
CARDS = SUSPECTS + WEAPONS + ROOMS
KINDS: dict[str, tuple[str, ...]] = {"suspect": SUSPECTS, "weapon": WEAPONS, "room": ROOMS}
KIND_OF = {card: kind for kind, cards in KINDS.items() for card in cards}
WOMEN = ("scarlett", "white", "peacock")
ENVELOPE = "envelope"


class Theory(NamedTuple):
    """Who, with what and where."""

    suspect: str
    weapon: str
    room: str

    @property
    def is_well_formed(self) -> bool:
        return self.suspect in SUSPECTS and self.weapon in WEAPONS and self.room in ROOMS


def theory_of(cards: object) -> Theory | None:
    """The theory made by one card of each kind, in any order."""
    if not isinstance(cards, list | tuple) or len(cards) != len(KINDS) or any(card not in CARDS for card in cards):
        return None
    theory = Theory(*sorted(cards, key=CARDS.index))
    return theory if theory.is_well_formed else None
