"""Which of its stories the house tells. It is drawn apart from the deal, so it can give nothing away."""

import re
from dataclasses import dataclass

from parlour.narration.messages import Message, message
from parlour.narration.phrasebook import Wording
from parlour.rules.cards import Deck, Theory
from parlour.text import fold

TELLING = 7  # letters in common: one long word, or two short ones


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

    def suspected_by(self, suspect: str) -> str:
        others = [each for each in self.deck.suspects if each != suspect]
        return others[self._own(suspect) % len(others)]

    def passage_on(self, question: str, word: Wording) -> Message | None:
        """The one passage that has a word of the question, if no other has that word."""
        told = [tell(each) for each in self.deck.suspects for tell in (self.motive, self.past)] if question else []
        words = [_long_words(word(each)) for each in told]
        rare = {each for each in _long_words(question) if sum(each in found for found in words) == 1}
        rare -= {each for card in self.deck.cards for each in _long_words(word.book.noun(card))}
        shared = [sum(map(len, found & rare)) for found in words]
        return told[shared.index(max(shared))] if max(shared, default=0) >= TELLING else None

    def _own(self, suspect: str) -> int:
        return self.number + self.deck.suspects.index(suspect)


def _long_words(text: str) -> set[str]:
    return set(re.findall(r"[a-z]{4,}", fold(text)))
