"""The parts that pictures are made of."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest

from parlour.narration.phrasebook import Wording
from parlour.rules.state import View

Cell = tuple[str, str]  # style and text
Row = list[Cell]


def side_by_side(left: Sequence[Row], right: Sequence[Row], gap: int = 3) -> list[Row]:
    def width(row: Row) -> int:
        return sum(len(text) for _, text in row)

    edge = max(map(width, left)) + gap
    return [
        [*one, ("", " " * (edge - width(one))), *other]
        for one, other in zip_longest(left, right, fillvalue=list[Cell]())
    ]


def in_two_columns(rows: Mapping[str, list[Row]]) -> list[Row]:
    return side_by_side([*rows["suspect"], [], *rows["weapon"]], rows["room"])


def token(suspect: str, view: View, word: Wording) -> Cell:
    return f"token {suspect}", "@@" if suspect == view.me else word.book.noun(suspect, "short")[:2]


def card_name(card: str, word: Wording, style: str = "") -> Cell:
    return style or card, word.book.noun(card, "short")[:16].ljust(16)
