"""Counts of the deals that fit what a seat knows. With the usual box they are always exact."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from math import prod

from parlour.deduction.dealing import Dealing, TooTangled
from parlour.deduction.estimate import estimate
from parlour.deduction.knowledge import Holds, Knowledge
from parlour.deduction.propagation import Contradiction, propagate
from parlour.deduction.puzzle import Puzzle
from parlour.deduction.subsets import count_by_subsets, suits_subsets
from parlour.rules.cards import ENVELOPE, Deck, Theory

TANGLED = 100_000  # edges: beyond this, counting by subsets is quicker
VERY_TANGLED = 2_000_000  # and beyond this, where that cannot be done, the counts are estimated
MOST_TRIED, MOST_THEORIES = 24, 324
NEARLY = 0.999


@dataclass(frozen=True)
class Odds:
    deck: Deck
    deals: int
    counts: dict[str, dict[str, int]]
    is_exact: bool = True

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
    is_exact = True
    try:
        sheet = propagate(knowledge)
        deals, counts = dealing(knowledge).deals, dealing(knowledge).counts()
    except Contradiction:
        return Odds(knowledge.deck, 0, {})
    except TooTangled:
        deals, counts, is_exact = _untangled(Puzzle.of(sheet))
    counts.update({card: {holder: deals} for card, holder in sheet.owner.items()})
    return Odds(knowledge.deck, deals, {card: counts[card] for card in knowledge.deck.cards} if deals else {}, is_exact)


def _untangled(puzzle: Puzzle) -> tuple[int, dict[str, dict[str, int]], bool]:
    if suits_subsets(puzzle):
        return *count_by_subsets(puzzle), True
    try:
        dealt = Dealing(puzzle, VERY_TANGLED)
    except TooTangled:
        return *estimate(puzzle), False
    return dealt.deals, dealt.counts(), True


def is_plainly_impossible(knowledge: Knowledge) -> bool:
    """For trying many cases. One that would take long to count is taken to be possible."""
    try:
        return not dealing(knowledge).deals
    except Contradiction:
        return True
    except TooTangled:
        return suits_subsets(Puzzle.of(propagate(knowledge))) and not odds(knowledge).deals


def count_deals(knowledge: Knowledge) -> int:
    """Like `odds(knowledge).deals`, but quicker."""
    try:
        return dealing(knowledge).deals
    except (Contradiction, TooTangled):
        return odds(knowledge).deals


def chance_of(theory: Theory, knowledge: Knowledge) -> float:
    """The share of deals in which all three cards are in the envelope."""
    known = odds(knowledge)
    if known.is_exact or known.solution():
        return min(1, count_deals(_supposing(theory, knowledge)) / known.deals)
    return min(NEARLY, prod(map(known.chance, theory)))


def best_guess(knowledge: Knowledge) -> Theory:
    """The likeliest card of each kind, unless those three cannot all be right: then the nearest that can."""
    known = odds(knowledge)
    theories = product(*(sorted(cards, key=known.chance, reverse=True)[:2] for cards in knowledge.deck.kinds.values()))
    ranked = sorted(theories, key=lambda each: prod(map(known.chance, each)), reverse=True)
    return Theory(*next((each for each in ranked if not is_plainly_impossible(_supposing(each, knowledge))), ranked[0]))


def solutions_left(knowledge: Knowledge, most_tried: float = MOST_TRIED) -> int:
    """Of more than `most_tried` ways to put the open cards together, each is taken to be possible."""
    count = prod(map(len, open_cards(knowledge).values()))
    return count if count > min(most_tried, MOST_THEORIES) else len(solutions(knowledge))


def solutions(knowledge: Knowledge) -> list[Theory]:
    theories = product(*open_cards(knowledge).values())
    return [Theory(*each) for each in theories if not is_plainly_impossible(_supposing(each, knowledge))]


def open_cards(knowledge: Knowledge) -> dict[str, list[str]]:
    """Of each kind, those that may be in the envelope."""
    return {kind: list(filter(odds(knowledge).chance, cards)) for kind, cards in knowledge.deck.kinds.items()}


def _supposing(theory: Sequence[str], knowledge: Knowledge) -> Knowledge:
    return knowledge.with_facts([*knowledge.facts, *(Holds(ENVELOPE, (card,)) for card in theory)])
