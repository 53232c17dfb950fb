"""Fills in the lines of one language. docs/languages.md describes the notation."""

import re
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from functools import cache, lru_cache
from random import Random
from string import Formatter
from typing import Any

from parlour import data
from parlour.narration import renaming
from parlour.narration.messages import YOU, Either, Message
from parlour.rules.cards import Deck
from parlour.rules.edition import load_edition

LINE_FILES = (
    "story",
    "replies",
    "rules",
    "facts",
    "house",
    "guests",
    "afterwards",
    "party",
    "page",
    "companion",
    "terse",
)
INSTEAD = "at_a_board."
VERBATIM = {"text", "name", "words", "file", "cause", "names"}  # slots that hold a person's own words
_SENTENCE_START = re.compile(r"(^[“„]?|[.?!] |: [“„])\0")


def _flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, list[str]]]:
    for key, value in table.items():
        if isinstance(value, Mapping):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, [value] if isinstance(value, str) else value


class Phrasebook:
    def __init__(self, language: str) -> None:
        folder = data.folder("voices") / language
        self.language = data.read_toml(folder / "language.toml")
        self.nouns: dict[str, dict[str, str]] = self.language["nouns"]
        self.lines = {
            key: lines for name in LINE_FILES for key, lines in _flattened(data.read_toml(folder / f"{name}.toml"))
        }

    def renamed(self, deck: Deck) -> "Phrasebook":
        book, said, own = copy(self), dict[str, str](), [name.id for name in deck.names]
        book.nouns = renaming.nouns_of(self.language, deck)
        for old, new in renaming.replaced(deck):
            if self.nouns[old] != book.nouns[new]:
                said |= {self.noun(old, form): book.noun(new, form) for form in reversed(renaming.FORMS)}
                said |= dict.fromkeys(self.language["own_names"]["titles"].get(old, []) * (new in own), book.noun(new))
        book.lines = renaming.lines_of(self.lines, said, deck)
        if deck.people:  # the companion counts entries, and does not know who is he and who is she
            book.language = self.language | {"clock": dict.fromkeys(("turn", "round"), self.language["clock"]["entry"])}
            book.lines |= {key.removeprefix(INSTEAD): book.lines[key] for key in book.lines if key.startswith(INSTEAD)}
        return book

    def noun(self, word: str, form: str = "") -> str:
        forms = self.nouns[word]
        if form in forms:
            return forms[form]
        pattern = self.language["forms"].get(form, "{the}")
        return str(pattern.format_map({"short": forms["the"], "dative": forms["the"], **forms}))

    def count(self, number: int, choices: list[str]) -> str:
        rules = self.language["plurals"]
        fits = (rule["from"] <= number % rule.get("modulo", number + 1) <= rule["to"] for rule in rules)
        index = next((index for index, fit in enumerate(fits) if fit), len(rules))
        return choices[min(index, len(choices) - 1)].replace(
            "#", f"{number:,}".replace(",", self.language["thousands"])
        )

    def join(self, words: list[str], joiner: str) -> str:
        between, last = self.language["joiners"][joiner]
        return str(between.join(words[:-1]) + last + words[-1]) if len(words) > 1 else "".join(words)


@cache
def _usual(language: str) -> Phrasebook:
    return Phrasebook(language)


@lru_cache(maxsize=64)
def phrasebook(language: str, deck: Deck | None = None) -> Phrasebook:
    return _usual(language) if not deck or deck == load_edition().deck else _usual(language).renamed(deck)


class Wording:
    """Words messages for one listener, going through each line's variants before any comes again."""

    def __init__(
        self,
        language: str,
        deck: Deck | None = None,
        seed: int = 0,
        said: dict[str, int] | None = None,
        rounds: Sequence[int] = (),
        manners: Sequence[str] = (),
    ) -> None:
        """With the `rounds` of the turns, time is told in those. A line under one of the `manners` comes first."""
        self.manners = manners
        self.rounds = rounds
        self.book = phrasebook(language, deck)
        self.seed = seed
        self.said = {} if said is None else said

    def __call__(self, message: Message) -> str:
        """A NUL marks where each slot begins, so that one at the head of a sentence gets its capital."""
        pieces = _SENTENCE_START.split(re.sub("(\0 ?)+", "\0", self._fill(message)))  # a slot may be empty
        text = "".join(
            piece[:1].upper() + piece[1:] if index and index % 2 == 0 else piece for index, piece in enumerate(pieces)
        )
        return text.replace("\0", "").strip()

    def fresh(self, key: str) -> str:
        """A line of colour, or nothing once all its variants have been heard."""
        return self(Message(key)) if self.said.get(key, 0) < len(self.book.lines.get(key, ())) else ""

    def _variant(self, key: str, number: int | None) -> str:
        key = next((f"{each}.{key}" for each in self.manners if f"{each}.{key}" in self.book.lines), key)
        variants = self.book.lines[key]
        if number is not None:
            return variants[number % len(variants)]
        times = self.said.get(key, 0)
        if len(variants) == 1:
            return variants[0]
        self.said[key] = times + 1
        return variants[(Random(f"{self.seed}/wording/{key}").randrange(len(variants)) + times) % len(variants)]

    def _fill(self, message: Message) -> str:
        text = ""
        for literal, slot, spec, _ in Formatter().parse(self._variant(message.key, message.slots.get("variant"))):
            text += literal
            if slot in VERBATIM:
                value = message.slots[slot]
                text += value if isinstance(value, str) else self.book.join(value, "and")
            elif slot:
                filled = self._slot(message.slots[slot], spec or "").lstrip("\0")
                text += filled if filled.startswith((" ", ",")) else "\0" + filled
        return text

    def _slot(self, value: Any, spec: str) -> str:
        items = list(value) if isinstance(value, list | tuple) else [value]
        sign, choices = spec[:1], spec[1:].split("|")
        if sign == "#":
            return self.book.count(value, choices)
        if sign == "=":
            return choices[not value]
        if sign == "/":
            return choices[self.book.nouns[items[0]].get("gender") == "f"]
        if sign == "@":
            return self._time(items, choices[0])
        if sign == "!":
            return ""
        if sign == "?":
            items = items[-1:] if isinstance(value, Either) else items
            is_plural = len(items) > 1 or (isinstance(value, Message) and bool(value.slots.get("several")))
            person = (2 if len(items) == 1 else 3) if YOU in items else is_plural
            return choices[person if person < len(choices) else 1]
        form, _, joiner = spec.partition(",")
        return self.book.join(
            [self._item(item, form) for item in items], "or" if isinstance(value, Either) else joiner or "and"
        )

    def _time(self, turns: Sequence[int], form: str) -> str:
        times = list(
            dict.fromkeys(self.rounds[min(turn, len(self.rounds) - 1)] if self.rounds else turn for turn in turns)
        )
        one, several = self.book.language["clock"]["round" if self.rounds else "turn"][form]
        return str(several if len(times) > 1 else one).replace("#", self.book.join(list(map(str, times)), "and"))

    def _item(self, item: Any, form: str) -> str:
        if isinstance(item, Message):
            filled = self._fill(item).lstrip("\0")
            return filled if filled.startswith(",") else "\0" + filled
        return self.book.noun(item, form) if item in self.book.nouns else str(item)
