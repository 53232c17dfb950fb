"""Counts deals by dealing one card at a time, and merging the ways that lead to the same state.

A state is one integer: a field for each hand's free places, then a bit for each clause not yet met. Counts are floats,
which hold every whole number up to far more than the number of deals.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, product
from math import inf
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from parlour.deduction.puzzle import Puzzle

STATE_BITS = 63
Numbers = NDArray[np.intp]
Ways = NDArray[np.float64]


class TooTangled(Exception):
    """The states are too many for this method to be the quick one."""


class Layer(NamedTuple):
    """Each way to deal one card: from a state, to a hand, giving a state of the next layer."""

    card: str
    origins: Numbers
    hands: Numbers
    onward: Numbers
    ways_to: Ways  # each state that it starts from


class Dealing:
    def __init__(self, puzzle: Puzzle, limit: float = inf) -> None:
        self.holders = [hand.holder for hand in puzzle.hands]
        self.layers: list[Layer] = []
        *shifts, clauses_from = accumulate((hand.room.bit_length() for hand in puzzle.hands), initial=0)
        if clauses_from + len(puzzle.clauses) > STATE_BITS:
            raise TooTangled
        start = sum(hand.room << shift for hand, shift in zip(puzzle.hands, shifts, strict=True))
        states, ways = np.array([start + ((1 << len(puzzle.clauses)) - 1 << clauses_from)]), np.ones(1)
        ones = np.array([1 << shift for shift in shifts])
        for card, due, fields, unmet in _masks(puzzle, shifts, clauses_from):
            after = (states[:, None] - ones) & unmet
            origins, hands = ((states[:, None] & fields != 0) & (after & due == 0)).nonzero()
            reached = after[origins, hands]
            states = _distinct(reached)
            self.layers.append(Layer(card, origins, hands, states.searchsorted(reached), ways))
            ways = np.bincount(self.layers[-1].onward, ways[origins], len(states)).astype(float, copy=False)
            limit -= len(origins)
            if limit < 0:
                raise TooTangled
        self.deals = int(ways[states == 0].sum())
        self._ends = (states == 0).astype(float)

    def _backwards(self) -> Iterator[tuple[Layer, Ways]]:
        """Each layer, the last first, with the ways to finish the deal after each of its steps."""
        ways_from = self._ends
        for layer in reversed(self.layers):
            yield layer, (finishes := ways_from[layer.onward])
            ways_from = np.bincount(layer.origins, finishes, len(layer.ways_to)).astype(float, copy=False)

    def counts(self) -> dict[str, dict[str, int]]:
        counts = {}
        for layer, finishes in self._backwards():
            by_hand, holders = np.bincount(layer.hands, layer.ways_to[layer.origins] * finishes), Counter[str]()
            for holder, count in zip(self.holders, by_hand.tolist(), strict=False):
                holders[holder] += int(count)
            counts[layer.card] = dict(+holders)
        return counts

    def numbered(self, numbers: Ways) -> Iterator[tuple[str, Numbers]]:
        """For each card, the hand that holds it in the deals of these numbers, from 0 to one less than `deals`."""
        states = np.zeros(len(numbers), np.intp)
        for layer, finishes in reversed([*self._backwards()]):
            bounds = np.concatenate([[0], finishes.cumsum()])
            numbers = numbers + bounds[layer.origins.searchsorted(states)]
            taken = bounds.searchsorted(numbers, side="right") - 1
            numbers, states = numbers - bounds[taken], layer.onward[taken]
            yield layer.card, layer.hands[taken]


def _masks(puzzle: Puzzle, shifts: list[int], clauses_from: int) -> Iterator[tuple[str, int, Numbers, Numbers]]:
    """For each card: what must be settled with it, the fields of the hands that may take it, and what each leaves."""
    order = _untangled(puzzle)
    places = {card: index for index, card in enumerate(order)}
    due, fields, unmet = (
        [0] * (len(order) + 1),
        np.zeros((len(order), len(shifts)), np.intp),
        dict[tuple[str, str], int](),
    )
    for column, (hand, shift) in enumerate(zip(puzzle.hands, shifts, strict=True)):
        rows, field = [places[card] for card in hand.cards], (1 << hand.room.bit_length()) - 1 << shift
        fields[rows, column] = field
        due[max(rows, default=0)] += field
    for bit, clause in enumerate(puzzle.clauses, clauses_from):
        due[max((places[card] for card in clause.cards), default=0)] += 1 << bit
        for pair in product(clause.cards, clause.holders):
            unmet[pair] = unmet.get(pair, -1) & ~(1 << bit)
    left = np.array([[unmet.get((card, hand.holder), -1) for hand in puzzle.hands] for card in order])
    for hand, shift in zip(puzzle.hands, shifts, strict=True):
        if hand.has_slack:  # its last free place is forgiven
            left[max(places[card] for card in hand.cards)] &= ~(1 << shift)
    return zip(order, due, fields, left, strict=False)


def _distinct(states: Numbers) -> Numbers:
    """As `np.unique`, which takes several times as long on a few."""
    states, new = np.sort(states), np.ones(len(states), bool)
    new[1:] = states[1:] != states[:-1]
    return states[new]


def _untangled(puzzle: Puzzle) -> list[str]:
    """An order of dealing that leaves few clauses half finished."""
    order: list[str] = []
    waiting = [set(clause.cards) for clause in puzzle.clauses]
    while waiting := [cards for cards in waiting if cards]:
        waiting.sort(key=len)
        card = min(waiting[0])
        order.append(card)
        waiting = [cards - {card} for cards in waiting]
    return order + [card for card in puzzle.cards if card not in order]
