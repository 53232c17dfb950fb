from random import Random

import pytest
from support import ROOMS, UK

from parlour.rules.movement import Moves
from parlour.rules.routes import Routes

BOARD = UK.board

# Fewest steps to each room, in the order of ROOMS.
DISTANCES = {
    "scarlett": [23, 19, 31, 10, 26, 18, 8, 12, 21],
    "mustard": [23, 19, 31, 8, 26, 18, 8, 12, 21],
    "white": [13, 8, 25, 16, 22, 28, 24, 24, 33],
    "green": [24, 8, 10, 23, 13, 19, 31, 24, 24],
    "peacock": [23, 9, 7, 22, 10, 17, 30, 23, 23],
    "plum": [32, 21, 24, 21, 19, 11, 21, 10, 8],
    "kitchen": [0, 7, 20, 11, 17, 23, 19, 19, 28],
    "ballroom": [7, 0, 4, 7, 6, 12, 15, 13, 17],
    "conservatory": [20, 4, 0, 19, 7, 14, 27, 20, 20],
    "dining_room": [11, 7, 19, 0, 14, 14, 4, 8, 17],
    "billiard_room": [17, 6, 7, 14, 0, 4, 22, 15, 15],
    "library": [23, 12, 14, 14, 4, 0, 14, 7, 7],
    "lounge": [19, 15, 27, 4, 22, 14, 0, 8, 17],
    "hall": [19, 13, 20, 8, 15, 7, 8, 0, 4],
    "study": [28, 17, 20, 17, 15, 7, 17, 4, 0],
}


def test_the_board_has_its_squares_and_doors():
    assert (len(BOARD.corridor), len(BOARD.doors)) == (188, 17)


@pytest.mark.parametrize("origin", DISTANCES)
def test_distances(origin):
    steps = BOARD.distances(BOARD.starts.get(origin, origin))
    assert [steps[room] for room in ROOMS] == DISTANCES[origin]


@pytest.mark.parametrize(
    ("origin", "throw", "squares", "rooms"),
    [
        ("scarlett", 2, 2, ""),
        ("scarlett", 7, 7, ""),
        ("scarlett", 8, 10, "lounge"),
        ("peacock", 6, 7, ""),
        ("peacock", 7, 7, "conservatory"),
        ("mustard", 12, 22, "dining_room lounge hall"),
        ("hall", 4, 13, "study"),
        ("ballroom", 7, 72, "kitchen conservatory dining_room billiard_room"),
        ("kitchen", 12, 28, "ballroom dining_room"),
    ],
)
def test_where_a_throw_can_end(origin, throw, squares, rooms):
    moves = Moves(BOARD, BOARD.starts.get(origin, origin), throw, frozenset())
    assert (len(moves.squares()), set(moves.rooms)) == (squares, set(rooms.split()))


def every_path(path, throw, blocked):
    yield path
    if len(path) <= throw and (len(path) == 1 or not isinstance(path[-1], str)):
        for step in BOARD.neighbours(path[-1]):
            if step not in path and step not in blocked:
                yield from every_path([*path, step], throw, blocked)


@pytest.mark.parametrize("seed", range(60))
def test_moves_agree_with_trying_every_path(seed):
    chance = Random(seed)
    origin, throw = chance.choice([*sorted(BOARD.corridor), *ROOMS * 5]), chance.randint(1, 9)
    close = [place for place in BOARD.distances(origin, limit=3) if place != origin and not isinstance(place, str)]
    blocked = frozenset(chance.sample(close, min(len(close), chance.randint(0, 5))))
    paths = [path for path in every_path([origin], throw, blocked) if len(path) > 1]
    rooms = {path[-1] for path in paths if isinstance(path[-1], str)}
    length = throw + 1 if rooms else max(map(len, paths), default=0)
    moves = Moves(BOARD, origin, throw, blocked)
    assert {*moves.rooms, *moves.squares()} == rooms | {path[-1] for path in paths if len(path) == length}


def test_a_dead_end_allows_a_longest_path():
    assert Moves(BOARD, (24, 7), 6, frozenset({(22, 7), (22, 8)})).squares() == [(23, 8)]


def test_the_best_way_uses_passages():
    assert Routes(BOARD, 2).passage_is_best("kitchen", "hall")
    assert not Routes(BOARD, 2).passage_is_best("kitchen", "ballroom")
    assert (
        Routes(BOARD, 2).step_towards(Moves(BOARD, BOARD.starts["scarlett"], 8, frozenset()), "conservatory")
        == "lounge"
    )
