"""The house: its squares, doors and passages. Row 0 is north and column 0 is west."""

from collections import deque
from functools import cache
from typing import NamedTuple

from parlour.rules.cards import ROOMS, SUSPECTS

Square = tuple[int, int]
Place = Square | str  # a corridor square, or a room

# A letter is a room, a dot a corridor, a digit a suspect's start, X the cellar.
GRID = """\
#########3####4#########
KKKKKK#...BBBB...#CCCCCC
KKKKKK..BBBBBBBB..CCCCCC
KKKKKK..BBBBBBBB..CCCCCC
KKKKKK..BBBBBBBB..CCCCCC
KKKKKK..BBBBBBBB...CCCC#
#KKKKK..BBBBBBBB.......5
........BBBBBBBB.......#
#.................IIIIII
DDDDD.............IIIIII
DDDDDDDD..XXXXX...IIIIII
DDDDDDDD..XXXXX...IIIIII
DDDDDDDD..XXXXX...IIIIII
DDDDDDDD..XXXXX........#
DDDDDDDD..XXXXX...LLLLL#
DDDDDDDD..XXXXX..LLLLLLL
#.........XXXXX..LLLLLLL
2................LLLLLLL
#........HHHHHH...LLLLL#
OOOOOOO..HHHHHH........6
OOOOOOO..HHHHHH........#
OOOOOOO..HHHHHH..SSSSSSS
OOOOOOO..HHHHHH..SSSSSSS
OOOOOOO..HHHHHH..SSSSSSS
OOOOOO#1#HHHHHH#.#SSSSSS
""".splitlines()
ROOM_AT = dict(zip("KBCDILOHS", ROOMS, strict=True))
DIRECTIONS = {"north": (-1, 0), "east": (0, 1), "south": (1, 0), "west": (0, -1)}


class Door(NamedTuple):
    room: str
    inward: str


DOORS: dict[Square, Door] = {
    (7, 4): Door("kitchen", "north"),
    (5, 7): Door("ballroom", "east"),
    (8, 9): Door("ballroom", "north"),
    (8, 14): Door("ballroom", "north"),
    (5, 16): Door("ballroom", "west"),
    (5, 18): Door("conservatory", "north"),
    (12, 8): Door("dining_room", "west"),
    (16, 6): Door("dining_room", "north"),
    (9, 17): Door("billiard_room", "east"),
    (13, 22): Door("billiard_room", "north"),
    (13, 20): Door("library", "south"),
    (16, 16): Door("library", "east"),
    (18, 6): Door("lounge", "south"),
    (17, 11): Door("hall", "south"),
    (17, 12): Door("hall", "south"),
    (20, 15): Door("hall", "west"),
    (20, 17): Door("study", "south"),
}
PASSAGES: dict[Place, str] = {
    "kitchen": "study",
    "study": "kitchen",
    "conservatory": "lounge",
    "lounge": "conservatory",
}

CELLS = {(row, column): mark for row, marks in enumerate(GRID) for column, mark in enumerate(marks)}
CORRIDOR = frozenset(square for square, mark in CELLS.items() if mark == "." or mark.isdigit())
STARTS = {SUSPECTS[int(mark) - 1]: square for square, mark in CELLS.items() if mark.isdigit()}
DOORSTEPS = {room: tuple(square for square, door in DOORS.items() if door.room == room) for room in ROOMS}


def beside(square: Square, direction: str) -> Square:
    down, across = DIRECTIONS[direction]
    return square[0] + down, square[1] + across


def outward(doorstep: Square) -> str:
    """The direction in which one leaves a room for this square."""
    ways = list(DIRECTIONS)
    return ways[ways.index(DOORS[doorstep].inward) - 2]


@cache
def neighbours(place: Place) -> tuple[Place, ...]:
    """Every place that is one step away."""
    if isinstance(place, str):
        return DOORSTEPS[place]
    squares = tuple(square for way in DIRECTIONS if (square := beside(place, way)) in CORRIDOR)
    return (*squares, DOORS[place].room) if place in DOORS else squares


def distances(origin: Place, blocked: frozenset[Place] = frozenset(), limit: int = len(CORRIDOR)) -> dict[Place, int]:
    """Fewest steps to each place, never through a room or a blocked square."""
    steps = {origin: 0}
    queue = deque([origin])
    while queue and steps[queue[0]] < limit:
        place = queue.popleft()
        if isinstance(place, str) and place != origin:
            continue
        for onward in neighbours(place):
            if onward not in steps and onward not in blocked:
                steps[onward] = steps[place] + 1
                queue.append(onward)
    return steps


@cache
def distances_to(room: str) -> dict[Place, int]:
    """The same, on an empty board."""
    return distances(room)


@cache
def centre(place: Place) -> Square:
    if not isinstance(place, str):
        return place
    cells = [square for square, mark in CELLS.items() if ROOM_AT.get(mark) == place]
    return round(sum(row for row, _ in cells) / len(cells)), round(sum(column for _, column in cells) / len(cells))


def bearing(origin: Place, target: Place) -> str:
    """The nearest of the eight compass points, such as `north` or `southeast`."""
    down, across = (end - start for start, end in zip(centre(origin), centre(target), strict=True))
    upright = ("south" if down > 0 else "north") if 2 * abs(down) >= abs(across) else ""
    sideways = ("east" if across > 0 else "west") if 2 * abs(across) > abs(down) else ""
    return upright + sideways
