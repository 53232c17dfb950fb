"""Keeps a player's text as text, and compares it."""

import re
import unicodedata
from functools import lru_cache

_KEY_OR_COLOUR = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]")


def plain(text: str) -> str:
    """A player's text with nothing in it that a terminal or a speech engine would obey."""
    kept = (" " if char.isspace() else char for char in _KEY_OR_COLOUR.sub("", text))
    return "".join(char for char in kept if unicodedata.category(char) not in ("Cc", "Cf", "Cs", "Co"))


@lru_cache(maxsize=1024)  # completion folds every name at each key
def fold(text: str) -> str:
    """Lower case with no accents, so that ș, ş, s and their decomposed forms are one letter."""
    if text.isascii():
        return text.lower()
    return "".join(char for char in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(char))
