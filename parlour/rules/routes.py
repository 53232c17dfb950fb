"""The quickest way to a room, counted in turns: passages and short cuts through rooms included."""

from collections import Counter
from functools import cache
from itertools import product

from parlour.rules.board import Board, Place
from parlour.rules.movement import Moves


@cache
def chances(dice: int) -> dict[int, float]:
    totals = Counter(map(sum, product(range(1, 7), repeat=dice)))
    return {total: ways / 6**dice for total, ways in totals.items()}


@cache
def throws_to_cover(steps: int, dice: int) -> float:
    if steps <= 0:
        return 0
    return 1 + sum(chance * throws_to_cover(steps - total, dice) for total, chance in chances(dice).items())


class Routes:
    def __init__(self, board: Board, dice: int) -> None:
        self.board, self.dice = board, dice
        self.turns_on_foot = cache(self._turns_on_foot)
        turns = {
            (start, end): 1 if board.passages.get(start) == end else self._throws(start, end)
            for start, end in product(board.rooms, repeat=2)
        }
        for via, start, end in product(board.rooms, repeat=3):
            turns[start, end] = min(turns[start, end], turns[start, via] + turns[via, end])
        self._between_rooms = turns

    def _throws(self, place: Place, room: str) -> float:
        return throws_to_cover(self.board.distances_to(room)[place], self.dice)

    def _turns_on_foot(self, place: Place, room: str) -> float:
        """Expected turns to a room when the next of them is a throw."""
        ways = (via for via in self.board.rooms if via != place)
        return min(self._throws(place, via) + self._between_rooms[via, room] for via in ways)

    def turns_to(self, place: Place, room: str) -> float:
        return self._between_rooms[place, room] if isinstance(place, str) else self.turns_on_foot(place, room)

    def passage_is_best(self, place: Place, room: str) -> bool:
        passages = self.board.passages
        return place in passages and 1 + self.turns_to(passages[place], room) < self.turns_on_foot(place, room)

    def short_cut(self, place: Place, room: str) -> str | None:
        """The room whose secret passage gets there in fewer turns than walking, if any does."""
        passages = self.board.passages.items()
        ways = {str(via): self._throws(place, str(via)) + 1 + self._throws(end, room) for via, end in passages}
        best = min(ways, key=ways.__getitem__)
        return best if ways[best] < self._throws(place, room) else None

    def step_towards(self, moves: Moves, room: str) -> Place:
        """The legal end of this move that leaves the least to go."""

        def left(place: Place) -> tuple[float, int, bool]:
            return round(self.turns_to(place, room), 6), self.board.distances_to(room)[place], isinstance(place, str)

        return next(place for place in sorted(moves.near, key=left) if moves.allows(place))


@cache
def routes(board: Board, dice: int) -> Routes:
    return Routes(board, dice)
