"""Parlour: an unofficial Cluedo (Clue), played by talking. `Game` and `Line` are all that is public."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from parlour.game import Game
    from parlour.narration.line import Line

__all__ = ["Game", "Line"]


def __getattr__(name: str) -> Any:
    """Imports on first use, so that the speech process and `parlour deduce` start quickly."""
    if name not in __all__:
        raise AttributeError(f"module 'parlour' has no attribute {name!r}")
    from parlour import game

    return getattr(game, name)
