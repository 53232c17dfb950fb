"""The quickest way to a room, counted in turns: passages and short cuts through rooms included."""

from collections import Counter
from functools import cache
from itertools import product

from parlour.rules.board import PASSAGES, Place, distances_to
from parlour.rules.cards import ROOMS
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


@cache
def _between_rooms(dice: int) -> dict[tuple[str, str], float]:
    turns = {
        (start, end): 1 if PASSAGES.get(start) == end else throws_to_cover(distances_to(end)[start], dice)
        for start, end in product(ROOMS, repeat=2)
    }
    for via, start, end in product(ROOMS, repeat=3):
        turns[start, end] = min(turns[start, end], turns[start, via] + turns[via, end])
    return turns


@cache
def turns_on_foot(place: Place, room: str, dice: int) -> float:
    """Expected turns to a room when the next of them is a throw."""
    onward = _between_rooms(dice)
    return min(throws_to_cover(distances_to(via)[place], dice) + onward[via, room] for via in ROOMS if via != place)


def turns_to(place: Place, room: str, dice: int) -> float:
    return _between_rooms(dice)[place, room] if isinstance(place, str) else turns_on_foot(place, room, dice)


def nearest_rooms(place: Place) -> list[tuple[str, int]]:
    return sorted(((room, distances_to(room)[place]) for room in ROOMS if room != place), key=lambda pair: pair[1])


def passage_is_best(place: Place, room: str, dice: int) -> bool:
    return place in PASSAGES and 1 + turns_to(PASSAGES[place], room, dice) < turns_on_foot(place, room, dice)


def step_towards(moves: Moves, room: str, dice: int) -> Place:
    """The legal end of this move that leaves the least to go."""

    def left(place: Place) -> tuple[float, int, bool]:
        return round(turns_to(place, room, dice), 6), distances_to(room)[place], isinstance(place, str)

    return next(place for place in sorted(moves.near, key=left) if moves.allows(place))
