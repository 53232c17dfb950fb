"""A language's word list: each phrase, its classes, and the value that it has in each."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import product
from pathlib import Path

from parlour import data
from parlour.cache import built_once

Meanings = dict[str, str]  # class: value, or "" where the class has none
CARD_CLASSES = ("SUSPECT", "WEAPON", "ROOM")
_GROUP = re.compile(r"([(\[][^)\]]*[)\]])")


@lru_cache(maxsize=1024)  # completion folds every name at each key
def fold(text: str) -> str:
    """Lower case with no accents, so that ș, ş, s and their decomposed forms are one letter."""
    if text.isascii():
        return text.lower()
    return "".join(char for char in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(char))


def expand(entries: str) -> Iterator[tuple[str, ...]]:
    """The phrases of a list such as `walk[s|ing], (take|send) me`."""
    for entry in fold(entries).split(","):
        choices = [
            part[1:-1].split("|") + [""] * (part[0] == "[") if index % 2 else [part]
            for index, part in enumerate(_GROUP.split(entry))
        ]
        yield from filter(None, (tuple("".join(parts).split()) for parts in product(*choices)))


class Lexicon:
    def __init__(self, text: str) -> None:
        source = data.parse_toml(text)
        self.spellings = {
            word: tuple(right.split()) for right, entries in source["spellings"].items() for (word,) in expand(entries)
        }
        self.sound_alikes: dict[str, str] = source["sound_alikes"]
        self.phrases: dict[tuple[str, ...], Meanings] = {}
        lists = [(name, "", entries) for name, entries in source["classes"].items()]
        lists += [(name, *item) for name, values in source["values"].items() for item in values.items()]
        for name, value, entries in lists:
            for phrase in expand(entries):
                self.phrases.setdefault(phrase, {})[name] = value
        self.longest = max(map(len, self.phrases))
        self.words = {word for phrase in self.phrases for word in phrase} | self.spellings.keys()


def folder_of(language: str) -> Path:
    return data.folder("grammar") / language


@cache
def lexicon(language: str) -> Lexicon:
    return built_once(f"{language}-words", Lexicon, data.read_text(folder_of(language) / "words.toml"))
