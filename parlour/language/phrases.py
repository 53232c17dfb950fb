"""The notation of word lists, and the lists that the network shares with the grammar."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path

from parlour import data
from parlour.rules.cards import Deck

Phrase = tuple[str, ...]
_GROUP = re.compile(r"[(\[][^()\[\]]*[)\]]")  # one with no other inside it


@lru_cache(maxsize=1024)  # completion folds every name at each key
def fold(text: str) -> str:
    """Lower case with no accents, so that ș, ş, s and their decomposed forms are one letter."""
    if text.isascii():
        return text.lower()
    return "".join(char for char in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(char))


def expand(entries: str) -> Iterator[Phrase]:
    """The phrases of a list such as `walk[s|ing], (take|send) me`."""
    pending = fold(entries).split(",")[::-1]
    while pending:
        entry = pending.pop()
        if group := _GROUP.search(entry):
            choices = group[0][1:-1].split("|") + [""] * (group[0][0] == "[")
            pending += [entry[: group.start()] + choice + entry[group.end() :] for choice in reversed(choices)]
        elif entry.strip():
            yield tuple(entry.split())


def folder_of(language: str) -> Path:
    return data.folder("grammar") / language


@cache
def spellings(language: str) -> dict[str, Phrase]:
    listed = data.read_toml(folder_of(language) / "spellings.toml")
    return {word: tuple(right.split()) for right, entries in listed.items() for (word,) in expand(entries)}


@cache
def card_names(language: str, deck: Deck) -> dict[Phrase, str]:
    """A card that the list lacks is still known by its id."""
    listed = data.read_toml(folder_of(language) / "cards.toml")
    return {name: card for card in deck.cards for name in expand(listed.get(card, card.replace("_", " ")))}
