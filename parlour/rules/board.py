"""The house: its squares, doors and passages. Row 0 is north and column 0 is west."""

from collections import deque
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

Square = tuple[int, int]
Place = Square | str  # a corridor square, or a room
DIRECTIONS = {"north": (-1, 0), "east": (0, 1), "south": (1, 0), "west": (0, -1)}


class Door(NamedTuple):
    room: str
    inward: str


def beside(square: Square, direction: str) -> Square:
    down, across = DIRECTIONS[direction]
    return square[0] + down, square[1] + across


class Board:
    """`marks` gives the room or the suspect that each letter or digit of the grid stands for."""

    def __init__(
        self,
        grid: Sequence[str],
        marks: Mapping[str, str],
        doors: Mapping[Square, Door],
        passages: Mapping[Place, str],
    ) -> None:
        cells = {(row, column): mark for row, line in enumerate(grid) for column, mark in enumerate(line)}
        self.height, self.width = len(grid), len(grid[0])
        self.doors, self.passages = doors, passages
        self.rooms = tuple(room for mark, room in marks.items() if mark.isalpha())
        self.room_at = {square: marks[mark] for square, mark in cells.items() if mark.isalpha() and mark in marks}
        self.starts = {marks[mark]: square for square, mark in cells.items() if mark.isdigit()}
        self.corridor = frozenset(square for square, mark in cells.items() if mark == "." or mark.isdigit())
        self.doorsteps = {room: tuple(step for step in doors if doors[step].room == room) for room in self.rooms}
        self.neighbours = cache(self._neighbours)
        self.distances_to = cache(self.distances)  # on an empty board
        self.centre = cache(self._centre)

    def outward(self, doorstep: Square) -> str:
        """The direction in which one leaves a room for this square."""
        ways = list(DIRECTIONS)
        return ways[ways.index(self.doors[doorstep].inward) - 2]

    def exits(self, room: str) -> list[str]:
        return list(dict.fromkeys(map(self.outward, self.doorsteps[room])))

    def _neighbours(self, place: Place) -> tuple[Place, ...]:
        """Every place that is one step away."""
        if isinstance(place, str):
            return self.doorsteps[place]
        squares = tuple(square for way in DIRECTIONS if (square := beside(place, way)) in self.corridor)
        return (*squares, self.doors[place].room) if place in self.doors else squares

    def distances(
        self, origin: Place, blocked: frozenset[Place] = frozenset(), limit: float = float("inf")
    ) -> dict[Place, int]:
        """Fewest steps to each place, never through a room or a blocked square."""
        steps = {origin: 0}
        queue = deque([origin])
        while queue and steps[queue[0]] < limit:
            place = queue.popleft()
            if isinstance(place, str) and place != origin:
                continue
            for onward in self.neighbours(place):
                if onward not in steps and onward not in blocked:
                    steps[onward] = steps[place] + 1
                    queue.append(onward)
        return steps

    def nearest_rooms(self, place: Place) -> list[tuple[str, int]]:
        rooms = ((room, self.distances_to(room)[place]) for room in self.rooms if room != place)
        return sorted(rooms, key=lambda pair: pair[1])

    def _centre(self, place: Place) -> Square:
        if not isinstance(place, str):
            return place
        rows, columns = zip(*(square for square, room in self.room_at.items() if room == place), strict=True)
        return round(sum(rows) / len(rows)), round(sum(columns) / len(columns))

    def bearing(self, origin: Place, target: Place) -> str:
        """The nearest of the eight compass points, such as `north` or `southeast`."""
        down, across = (end - start for start, end in zip(self.centre(origin), self.centre(target), strict=True))
        upright = ("south" if down > 0 else "north") if 2 * abs(down) >= abs(across) else ""
        sideways = ("east" if across > 0 else "west") if 2 * abs(across) > abs(down) else ""
        return upright + sideways
