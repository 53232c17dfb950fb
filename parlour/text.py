"""Keeps a player's text as text."""

import re
import unicodedata

_KEY_OR_COLOUR = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]")


def plain(text: str) -> str:
    """A player's text with nothing in it that a terminal or a speech engine would obey."""
    kept = (" " if char.isspace() else char for char in _KEY_OR_COLOUR.sub("", text))
    return "".join(char for char in kept if unicodedata.category(char) not in ("Cc", "Cf", "Cs", "Co"))
