"""Draws deals evenly from all those that fit, and weighs suggestions against them."""

from collections.abc import Sequence
from itertools import product

import numpy as np
from numpy.typing import NDArray

from parlour.deduction.knowledge import Knowledge
from parlour.deduction.odds import dealing
from parlour.deduction.propagation import propagate
from parlour.rules.cards import ENVELOPE, Deck, Theory

SAMPLES = 500
DOUBTERS = 60  # of those, the deals that need fit only the facts
UNSHOWN = 5  # stands for the envelope and the asker: nobody shows these cards
OUTCOMES = UNSHOWN * 3 + 1  # each seat may show each of the three cards, or nobody any
Deals = NDArray[np.int16]


def holder_codes(knowledge: Knowledge, asked: Sequence[str]) -> dict[str, int]:
    """`asked` are the other seats in the order in which they answer."""
    return {**{seat: index for index, seat in enumerate(asked)}, knowledge.me: UNSHOWN, ENVELOPE: UNSHOWN + 1}


def draw(knowledge: Knowledge, size: int, codes: dict[str, int], chance: "np.random.Generator") -> dict[str, Deals]:
    """One deal from each of so many equal stretches of all the deals."""
    graph = dealing(knowledge)
    numbers = np.floor((np.arange(size) + chance.random(size)) * (graph.deals / size)).clip(max=graph.deals - 1)
    hands = np.array([codes[holder] for holder in graph.holders], np.int16)
    drawn = {card: np.full(size, codes[holder], np.int16) for card, holder in propagate(knowledge).owner.items()}
    return drawn | {card: hands[taken] for card, taken in graph.numbered(numbers)}


def information(
    knowledge: Knowledge, hunches: Knowledge, asked: Sequence[str], choices: Sequence[Sequence[str]], room_weight: float
) -> dict[Theory, float]:
    """As `information_in`, where most deals are drawn to fit the `hunches` too."""
    chance, codes = np.random.default_rng(len(knowledge.facts)), holder_codes(knowledge, asked)
    sure, likely = draw(knowledge, DOUBTERS, codes, chance), draw(hunches, SAMPLES - DOUBTERS, codes, chance)
    deals = {card: np.concatenate([sure[card], likely[card]]) for card in knowledge.deck.cards}
    return information_in(knowledge.deck, deals, choices, room_weight, chance)


def information_in(
    deck: Deck,
    deals: dict[str, Deals],
    choices: Sequence[Sequence[str]],
    room_weight: float,
    chance: "np.random.Generator",
) -> dict[Theory, float]:
    """For each suggestion made of these choices, the bits that its answer should give about the envelope.

    A bit about the room counts as `room_weight` bits.
    """
    size = len(deals[deck.cards[0]])

    # The first seat asked shows a random match: the least key, whose low bits say which of the three it is.
    luck = dict(zip(deck.cards, chance.integers(0, 64, (len(deck.cards), size), np.int16), strict=True))
    who, what, where = (
        np.array([np.minimum(deals[card], UNSHOWN) << 8 | luck[card] << 2 | slot for card in cards])
        for slot, cards in enumerate(choices)
    )
    keys = np.minimum(np.minimum(who[:, None, None], what[None, :, None]), where[None, None, :]).reshape(-1, size)
    outcomes = np.minimum((keys >> 8) * 3 + (keys & 3), UNSHOWN * 3)

    # One large array is used again and again: making new ones would take as long as the counting.
    cells = outcomes + OUTCOMES * np.arange(len(keys))[:, None]
    layer = OUTCOMES * len(keys)
    n_log_n = np.arange(size + 1) * np.log2(np.arange(size + 1).clip(1))
    answers = n_log_n[np.bincount(cells.ravel(), minlength=layer)].reshape(-1, OUTCOMES).sum(axis=1)
    gains, shift = np.zeros(len(keys)), np.zeros(size, np.intp)
    for kind, cards in deck.kinds.items():
        found, hidden = np.unique(np.argmax([deals[card] for card in cards], axis=0), return_inverse=True)
        if len(found) > 1:
            cells += hidden * layer - shift
            shift = hidden * layer
            joint = n_log_n[np.bincount(cells.ravel(), minlength=layer * len(found))].reshape(len(found), -1)
            before = n_log_n[size] - n_log_n[np.bincount(hidden)].sum()
            after = answers - joint.sum(axis=0).reshape(-1, OUTCOMES).sum(axis=1)
            gains += (room_weight if kind == "room" else 1) * (before - after) / size
    return {Theory(*cards): gain for cards, gain in zip(product(*choices), gains.round(9).tolist(), strict=True)}
