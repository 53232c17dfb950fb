"""Keeps a player's text as text."""

import unicodedata


def plain(text: str) -> str:
    """A player's text with nothing in it that a terminal or a speech engine would obey."""
    kept = (" " if char.isspace() else char for char in text)
    return "".join(char for char in kept if unicodedata.category(char) not in ("Cc", "Cf", "Cs", "Co"))
