"""The slots that several intents share."""

from typing import Literal

from parlour.narration.messages import Message, message
from parlour.rules.cards import KINDS
from parlour.rules.state import Phase
from parlour.seat.intent import Card, Intent
from parlour.seat.seat import Seat

Kind = Literal["suspect", "weapon", "room"]
Pronoun = Literal["he", "she"]


def with_subject(intent: Intent, subject: object) -> Message:
    """The description of an intent that names a card where it has one."""
    return message(f"act.{intent.act()}_card", card=subject) if subject else message(f"act.{intent.act()}")


class OnCard(Intent, frozen=True):
    card: Card | None = None
    pronoun: Pronoun | None = None

    def which(self, seat: Seat) -> str | None:
        return seat.card(self.card, "card", self.pronoun)


class OnSuspect(Intent, frozen=True):
    suspect: Card | None = None
    pronoun: Pronoun | None = None


class OnTheory(Intent, frozen=True):
    suspect: Card | None = None
    weapon: Card | None = None
    room: Card | None = None
    pronoun: Pronoun | None = None
    again: bool = False  # what is not named is as in the last theory

    def named(self, seat: Seat) -> dict[str, str]:
        """As much of a suspect, a weapon and a room as it names or points at."""
        has_just_asked = seat.public.phase is Phase.END and isinstance(seat.dialogue.last, OnTheory)
        before, named = seat.dialogue.theory if self.again or has_just_asked else {}, {}
        for kind, said in zip(KINDS, (self.suspect, self.weapon, self.room), strict=True):
            pronoun = self.pronoun if kind == "suspect" else None
            if card := (said == "same" and before.get(kind)) or seat.card(said, kind, pronoun):
                named[kind] = card
        return named
