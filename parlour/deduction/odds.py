"""Exact counts of the deals that fit what a seat knows."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from parlour.deduction.dealing import Dealing, TooTangled
from parlour.deduction.knowledge import Holds, Knowledge
from parlour.deduction.propagation import Contradiction, propagate
from parlour.deduction.puzzle import Puzzle
from parlour.deduction.subsets import count_by_subsets
from parlour.rules.cards import ENVELOPE, Deck, Theory

TANGLED = 100_000  # edges: beyond this, counting by subsets is quicker
MOST_TRIED = 24


@dataclass(frozen=True)
class Odds:
    deck: Deck
    deals: int
    counts: dict[str, dict[str, int]]

    def chance(self, card: str, holder: str = ENVELOPE) -> float:
        return self.counts[card].get(holder, 0) / self.deals

    def holder(self, card: str) -> str | None:
        """Who certainly has the card."""
        return next(iter(self.counts[card])) if len(self.counts[card]) == 1 else None

    def likeliest(self) -> Theory:
        return Theory(*(max(cards, key=self.chance) for cards in self.deck.kinds.values()))

    def solution(self) -> Theory | None:
        return self.deck.theory_of([card for card in self.deck.cards if self.holder(card) == ENVELOPE])


@lru_cache(maxsize=4)
def dealing(knowledge: Knowledge) -> Dealing:
    return Dealing(Puzzle.of(propagate(knowledge)), TANGLED)


@lru_cache(maxsize=32)
def odds(knowledge: Knowledge) -> Odds:
    try:
        sheet = propagate(knowledge)
        deals, counts = dealing(knowledge).deals, dealing(knowledge).counts()
    except Contradiction:
        return Odds(knowledge.deck, 0, {})
    except TooTangled:
        deals, counts = count_by_subsets(Puzzle.of(sheet))
    counts.update({card: {holder: deals} for card, holder in sheet.owner.items()})
    return Odds(knowledge.deck, deals, {card: counts[card] for card in knowledge.deck.cards} if deals else {})


def count_deals(knowledge: Knowledge) -> int:
    """Like `odds(knowledge).deals`, but quicker."""
    try:
        return dealing(knowledge).deals
    except (Contradiction, TooTangled):
        return odds(knowledge).deals


def chance_of(theory: Theory, knowledge: Knowledge) -> float:
    """The share of deals in which all three cards are in the envelope."""
    supposed = knowledge.with_facts([*knowledge.facts, *(Holds(ENVELOPE, (card,)) for card in theory)])
    return count_deals(supposed) / odds(knowledge).deals


def solutions_left(knowledge: Knowledge, most_tried: float = MOST_TRIED) -> int:
    """Of more than `most_tried` ways to put the open cards together, each is taken to be possible."""
    known = odds(knowledge)
    theories = list(
        product(*([card for card in cards if known.chance(card)] for cards in knowledge.deck.kinds.values()))
    )
    if len(theories) > most_tried:
        return len(theories)
    return sum(bool(chance_of(Theory(*theory), knowledge)) for theory in theories)
