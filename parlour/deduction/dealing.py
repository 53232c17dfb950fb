"""Counts deals by dealing one card at a time, and merging the ways that lead to the same state.

A state is one integer: a field for each hand's free places, then a bit for each clause not yet met.
"""

from collections import Counter, defaultdict
from math import inf

from parlour.deduction.puzzle import Puzzle

FIELD = 5  # bits, enough for any hand
Edge = tuple[int, str, int]  # from a state, by giving the card to a holder, to a state


class TooTangled(Exception):
    """The states are too many for this method to be the quick one."""


class Dealing:
    def __init__(self, puzzle: Puzzle, limit: float = inf) -> None:
        self.cards = _untangled(puzzle)
        clause_bits = [1 << (FIELD * len(puzzle.hands) + index) for index in range(len(puzzle.clauses))]
        self.start = sum(hand.room << FIELD * index for index, hand in enumerate(puzzle.hands)) + sum(clause_bits)
        self.ways_to: list[dict[int, int]] = [{self.start: 1}]
        self.edges: list[list[Edge]] = []
        for index, card in enumerate(self.cards):
            self._deal(puzzle, card, frozenset(self.cards[index + 1 :]), clause_bits)
            limit -= len(self.edges[-1])
            if limit < 0:
                raise TooTangled
        self.ways_from: list[dict[int, int]] = [{0: 1}]
        for edges in reversed(self.edges):
            later, ways = self.ways_from[0], defaultdict[int, int](int)
            edges[:] = [edge for edge in edges if edge[2] in later]
            for state, _, onward in edges:
                ways[state] += later[onward]
            self.ways_from.insert(0, dict(ways))
        self.deals = self.ways_from[0].get(self.start, 0)

    def _deal(self, puzzle: Puzzle, card: str, later: frozenset[str], clause_bits: list[int]) -> None:
        clauses = list(zip(puzzle.clauses, clause_bits, strict=True))
        fields = [(2**FIELD - 1) << FIELD * index for index in range(len(puzzle.hands))]
        # Whatever no later card can meet must be met by now.
        due = sum(bit for clause, bit in clauses if clause.cards.isdisjoint(later))
        due += sum(field for hand, field in zip(puzzle.hands, fields, strict=True) if hand.cards.isdisjoint(later))
        edges: list[Edge] = []
        ways, onward_ways = self.ways_to[-1], defaultdict[int, int](int)
        for hand, field in zip(puzzle.hands, fields, strict=True):
            if card in hand.cards:
                unmet = ~sum(bit for clause, bit in clauses if card in clause.cards and hand.holder in clause.holders)
                one, holder = field & -field, hand.holder
                for state, count in ways.items():
                    if state & field and not (onward := (state - one) & unmet) & due:
                        edges.append((state, holder, onward))
                        onward_ways[onward] += count
        self.edges.append(edges)
        self.ways_to.append(onward_ways)

    def counts(self) -> dict[str, dict[str, int]]:
        counts = {}
        for index, card in enumerate(self.cards):
            before, after, holders = self.ways_to[index], self.ways_from[index + 1], Counter[str]()
            for state, holder, onward in self.edges[index]:
                holders[holder] += before[state] * after[onward]
            counts[card] = dict(holders)
        return counts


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
