"""Which of its stories the house tells. It is drawn apart from the deal, so it can give nothing away."""

from dataclasses import dataclass

from parlour.narration.messages import Message, message
from parlour.rules.cards import Deck, Theory


@dataclass(frozen=True)
class Tale:
    """Each list of lines is gone round as the number rises, so games that follow each other differ."""

    number: int
    deck: Deck

    def opening(self) -> Message:
        return message("opening.scene", variant=self.number)

    def account(self, suspect: str) -> Message:
        """All six tell of the same evening."""
        return message(f"account.{suspect}", variant=self.number)

    def past(self, suspect: str) -> Message:
        return message(f"past.{suspect}", variant=self._own(suspect))

    def motive(self, suspect: str) -> Message:
        return message(f"motive.{suspect}", variant=self._own(suspect))

    def confession(self, envelope: Theory) -> Message:
        return message(f"confession.{envelope.suspect}", variant=self._own(envelope.suspect), **envelope._asdict())

    def _own(self, suspect: str) -> int:
        return self.number + self.deck.suspects.index(suspect)
