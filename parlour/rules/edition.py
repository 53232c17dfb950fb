"""What is in the box: the cards, the cast and the board, read from a file in `editions/`."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from parlour import data
from parlour.rules.board import Board, Door, Place
from parlour.rules.cards import Deck

DEFAULT = "uk"


class Character(NamedTuple):
    pronoun: str  # he or she
    colour: str


@dataclass(frozen=True, eq=False)
class Edition:
    deck: Deck
    cast: Mapping[str, Character]
    board: Board
    label_rows: Mapping[str, int]  # where the map writes each room's name
    spare_rows: tuple[int, ...]  # what the map may leave out

    @classmethod
    def from_toml(cls, box: Mapping[str, Any]) -> "Edition":
        suspects, rooms = box["suspects"], box["rooms"]
        marks = {str(number): suspect for number, suspect in enumerate(suspects, 1)}
        marks |= {room["letter"]: name for name, room in rooms.items()}
        doors = {(row, column): Door(name, way) for name, room in rooms.items() for row, column, way in room["doors"]}
        passages: dict[Place, str] = {start: end for pair in box["passages"] for start, end in (pair, pair[::-1])}
        return cls(
            Deck(tuple(suspects), tuple(box["weapons"]), tuple(rooms)),
            {name: Character(**character) for name, character in suspects.items()},
            Board(box["grid"].split(), marks, doors, passages),
            {name: room["label_row"] for name, room in rooms.items()},
            tuple(box["spare_rows"]),
        )


@cache
def load_edition(name: str = DEFAULT) -> Edition:
    return Edition.from_toml(data.read_toml(data.folder("editions") / f"{name}.toml"))
