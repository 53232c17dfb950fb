"""A page of the notebook: what was seen or all that follows from it, beside the player's own marks."""

from dataclasses import dataclass

from parlour.deduction.knowledge import Fact, Knowledge, Lacks
from parlour.deduction.odds import odds
from parlour.rules.cards import ENVELOPE


@dataclass(frozen=True)
class Page:
    holders: dict[str, str]  # card: who has it
    lacks: set[tuple[str, str]]  # (holder, card)
    marks: dict[str, str]

    @classmethod
    def of(cls, knowledge: Knowledge, marks: dict[str, str], reasoned: bool) -> "Page":
        if not reasoned:
            passes = (fact for fact in knowledge.facts if isinstance(fact, Lacks))
            return cls(knowledge.seen(), {(fact.holder, card) for fact in passes for card in fact.cards}, marks)
        known, cards = odds(knowledge), knowledge.deck.cards
        lacks = {(holder, card) for holder in knowledge.holders for card in cards if not known.chance(card, holder)}
        return cls({card: holder for card in cards if (holder := known.holder(card))}, lacks, marks)

    def is_ruled_out(self, card: str) -> bool:
        return (ENVELOPE, card) in self.lacks or self.holders.get(card, ENVELOPE) != ENVELOPE

    def is_struck(self, card: str) -> bool:
        """By the facts, or by the player's own pencil."""
        return self.is_ruled_out(card) or self.marks.get(card, ENVELOPE) != ENVELOPE

    def possible(self, show: Fact) -> list[str]:
        """The cards that may have been shown."""
        unlacked = (card for card in show.cards if (show.holder, card) not in self.lacks)
        return [card for card in unlacked if self.holders.get(card, show.holder) == show.holder]
