"""The notation of word lists, and the lists that the network shares with the grammar."""

import re
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from pathlib import Path

from parlour import data
from parlour.rules.cards import Deck
from parlour.text import fold

Phrase = tuple[str, ...]
_GROUP = re.compile(r"[(\[][^()\[\]]*[)\]]")  # one with no other inside it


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


@lru_cache(maxsize=24)
def card_names(language: str, deck: Deck) -> Mapping[Phrase, str]:
    """Of the cards that the players have not named themselves. One that the list lacks is still known by its id."""
    listed, renamed = data.read_toml(folder_of(language) / "cards.toml"), [name.id for name in deck.names]
    cards = [card for card in deck.cards if card not in renamed]
    return {name: card for card in cards for name in expand(listed.get(card, card.replace("_", " ")))}
