"""Estimates the counts where the deals are too many to count: a large box, at a large table.

A crowd of deals is filled a hand at a time. After each hand it is drawn afresh from all the ways to go on, so that it
stays an even sample of them.
"""

import numpy as np

from parlour.deduction.puzzle import Puzzle
from parlour.deduction.subsets import possible_hands
from parlour.rules.cards import ENVELOPE

CROWD = 6_000
MOST_PAIRS = 4_000_000  # of a deal and a hand, tried at once
PARTS = 1_000_000  # what the counts are shares of, at the least


def estimate(puzzle: Puzzle) -> tuple[int, dict[str, dict[str, int]]]:
    """Whatever has not been ruled out keeps a count, so that no certainty comes of a sample."""
    bits, chance = {card: 1 << index for index, card in enumerate(puzzle.cards)}, np.random.default_rng(0)
    hands, total = possible_hands(puzzle, bits), 1.0
    # Those that are filled last are sampled best.
    holders = sorted(hands, key=lambda holder: (holder == ENVELOPE, len(hands[holder])))
    crowd = np.zeros((1, 0), np.int64)
    for at, holder in enumerate(holders):
        options = hands[holder]
        later = np.bitwise_or.reduce(np.concatenate([[0], *(hands[each] for each in holders[at + 1 :])]))
        due = sum(bits.values()) & ~later
        crowd = chance.permutation(crowd)[: 1 + MOST_PAIRS // (1 + len(options))]
        dealt = crowd.sum(axis=1)[:, None]
        ways = np.flatnonzero(options & (dealt | due) == due & ~dealt)
        total *= len(ways) / max(1, len(crowd))
        ways = ways[np.sort(chance.choice(len(ways), min(CROWD, len(ways)), replace=False))]
        crowd = np.column_stack([crowd[ways // max(1, len(options))], options[ways % max(1, len(options))]])
    deals, counts = max(PARTS, int(total)), {card: dict[str, int]() for card in bits}
    for hand in puzzle.hands:
        held = crowd[:, holders.index(hand.holder)]
        for card in hand.cards:
            share = np.mean(held & bits[card] > 0) if len(held) else hand.room / len(hand.cards)
            counts[card][hand.holder] = min(max(1, int(share * deals)), deals - 1)
    return deals, counts
