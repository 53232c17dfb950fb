"""Counts deals by inclusion and exclusion over sets of cards. Its cost does not grow with the clauses."""

from itertools import combinations, product

import numpy as np
from numpy.typing import NDArray

from parlour.deduction.puzzle import Puzzle
from parlour.rules.cards import ENVELOPE

MOST_CARDS = 18

Table = NDArray[np.unsignedinteger]


def suits_subsets(puzzle: Puzzle) -> bool:
    return len(puzzle.cards) <= MOST_CARDS and not any(hand.has_slack for hand in puzzle.hands)


def count_by_subsets(puzzle: Puzzle) -> tuple[int, dict[str, dict[str, int]]]:
    bits = {card: 1 << index for index, card in enumerate(puzzle.cards)}
    hands = possible_hands(puzzle, bits)
    word = np.uint32  # sums may wrap round, since the results fit
    within: dict[str, Table] = {}
    for holder, masks in hands.items():
        table: Table = np.zeros(1 << len(bits), word)
        table[masks] = 1
        within[holder] = _over_subsets(table, np.add)
    deals, counts = 0, {card: dict[str, int]() for card in bits}
    for holder, masks in hands.items():
        covers: Table = np.ones(1 << len(bits), word)
        for other in within.keys() - {holder}:
            covers *= within[other]
        # Hands that cover just as many cards as they hold cannot overlap.
        ways = _over_subsets(covers, np.subtract)[masks ^ sum(bits.values())].astype(np.uint64)
        deals = int(ways.sum())
        for card, bit in bits.items():
            if count := int(ways[masks & bit > 0].sum()):
                counts[card][holder] = count
    return deals, counts


def possible_hands(puzzle: Puzzle, bits: dict[str, int]) -> dict[str, NDArray[np.int64]]:
    choices = {hand: sorted(bits[card] for card in hand.cards) for hand in puzzle.hands}  # so that a sample repeats
    slots = [cards for hand, cards in choices.items() if hand.holder == ENVELOPE]
    picks = {
        hand.holder: [*combinations(cards, hand.room), *(combinations(cards, hand.room - 1) if hand.has_slack else ())]
        for hand, cards in choices.items()
    }
    picks[ENVELOPE] = list(product(*slots))
    hands = {holder: np.array([sum(pick) for pick in options], np.int64) for holder, options in picks.items()}
    for clause in puzzle.clauses:
        named = sum(bits[card] for card in clause.cards)
        if len(clause.holders) > 1:
            hands[ENVELOPE] = hands[ENVELOPE][hands[ENVELOPE] & named != named]
        else:
            (holder,) = clause.holders
            hands[holder] = hands[holder][hands[holder] & named > 0]
    return hands


def _over_subsets(table: Table, operation: np.ufunc) -> Table:
    """Adds, or takes away, each entry into those of its supersets."""
    size = table.size.bit_length() - 1
    for high in (size // 2, size - size // 2):  # in two halves, so that every stride is long
        for index in range(high):
            pairs = table.reshape(1 << index, 2, -1)
            operation(pairs[:, 1], pairs[:, 0], out=pairs[:, 1])
        table = table.reshape(1 << high, -1).T.flatten()
    return table
