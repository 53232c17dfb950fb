"""What is left to count once propagation has placed all that it can."""

from dataclasses import dataclass
from typing import NamedTuple

from parlour.deduction.knowledge import Wrong
from parlour.deduction.propagation import Sheet
from parlour.rules.cards import ENVELOPE


class Hand(NamedTuple):
    holder: str
    cards: frozenset[str]  # those that it may still take
    room: int  # how many it must take
    has_slack: bool = False  # or one fewer


class Clause(NamedTuple):
    """One of these holders has one of these cards."""

    holders: frozenset[str]
    cards: frozenset[str]


@dataclass(frozen=True)
class Puzzle:
    cards: tuple[str, ...]
    hands: tuple[Hand, ...]
    clauses: tuple[Clause, ...]

    @classmethod
    def of(cls, sheet: Sheet) -> "Puzzle":
        hands = []
        for holder, cards, size in sheet.hands:
            if blank := frozenset(cards).difference(sheet.cells[holder]):
                room, is_unsure = size - sum(sheet.owner.get(card) == holder for card in cards), holder in sheet.unsure
                hands.append(Hand(holder, blank, room + is_unsure, is_unsure))
        clauses = []
        for fact in sheet.open_facts:
            column = ENVELOPE if isinstance(fact, Wrong) else fact.holder
            holders = set(sheet.holders) - {ENVELOPE} if isinstance(fact, Wrong) else {fact.holder}
            clauses.append(Clause(frozenset(holders), frozenset(fact.cards).difference(sheet.cells[column])))
        clauses = list(dict.fromkeys(clauses))
        needed = [a for a in clauses if not any(a.holders == b.holders and b.cards < a.cards for b in clauses)]
        return cls(tuple(card for card in sheet.cards if card not in sheet.owner), tuple(hands), tuple(needed))
