"""Checks on what a save holds. Each raises a `ValueError`."""

from typing import Any

from parlour.rules.board import Board, Place

Json = dict[str, Any]


def require(condition: bool) -> None:
    if not condition:
        raise ValueError


def among(value: Any, choices: Any) -> Any:
    require(value in choices and not isinstance(value, float))
    return value


def place_on(board: Board, value: Any) -> Place:
    place: Place = among(value, board.rooms) if isinstance(value, str) else among((*map(int, value),), board.corridor)
    return place
