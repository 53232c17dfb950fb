"""Corrects slips of the finger. A real word is never changed: "hope" is not "rope"."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache

from parlour import data
from parlour.language.lexicon import CARD_CLASSES, Lexicon
from parlour.language.phrases import folder_of, spellings

_STRETCHED = re.compile(r"(.)\1{2,}")
_DOUBLED = re.compile(r"(.)\1")
SHORTEST = 3
KEYS = "qwertyuiop asdfghjkl zxcvbnm"
ALIKE = 0.8
TWO_SLIPS = 7  # letters, from which a word may have two


def _is_next_key(typed: str, meant: str) -> bool:
    slips = [one + other for one, other in zip(typed, meant, strict=False) if one != other]
    return len(typed) == len(meant) and all(slip in KEYS or slip[::-1] in KEYS for slip in slips)


class Speller:
    def __init__(self, language: str, lexicon: Lexicon) -> None:
        self.language, self.lexicon = language, lexicon
        self.listed = dict.fromkeys(spellings(language), 1) | lexicon.words
        self.correct = lru_cache(maxsize=4096)(self._correct)

    @cached_property
    def _dictionary(self) -> str:
        """One word a line, kept as one string: searching it is quicker than building a set."""
        return data.read_text(folder_of(self.language) / "dictionary.txt")

    @cached_property
    def _targets(self) -> list[str]:
        return sorted(word for word in self.listed if len(word) >= SHORTEST)

    def is_real(self, word: str) -> bool:
        return word in self.listed or f"\n{word}\n" in self._dictionary

    def _correct(self, word: str) -> tuple[str, ...]:
        if (
            len(word) >= TWO_SLIPS
            and word not in self.listed
            and (name := self._undoubled.get(_DOUBLED.sub(r"\1", word)))
        ):
            return (name,)  # "Granddad" for "Grandad"
        if not word.isalpha() or self.is_real(word):
            return (word,)
        for shrunk in (_STRETCHED.sub(r"\1\1", word), _STRETCHED.sub(r"\1", word)):
            if shrunk != word and self.is_real(shrunk):
                return (shrunk,)
        if (single := _DOUBLED.sub(r"\1", word, count=1)) in self.listed and 1 < len(single) <= SHORTEST:
            return (single,)
        if len(word) < SHORTEST or (_STRETCHED.search(word) and len(word) < TWO_SLIPS - 1):
            return (word,)
        near, halves = self._nearest(word, 1), self._halves(word)
        return near or halves or self._nearest(word, 2) or (word,)

    def _nearest(self, word: str, slips: int) -> tuple[str, ...]:
        from rapidfuzz import process  # slow to import, and most lines need no correcting
        from rapidfuzz.distance import OSA

        if slips > 1 and len(word) < TWO_SLIPS:
            return ()
        found = [
            match[0]
            for match in process.extract(word, self._targets, scorer=OSA.distance, score_cutoff=slips, limit=None)
        ]
        found = [near for near in found if word[2:] != near]  # what it lacks may be a prefix that denies it
        # In a short word, only a swap, a dropped letter or the next key is likely to be a slip.
        found = [near for near in found if len(word) > SHORTEST or set(word) <= set(near) or _is_next_key(word, near)]

        def unlikeliness(near: str) -> tuple[int, ...]:
            swapped, letters = sorted(near) == sorted(word), iter(near)
            dropped = all(letter in letters for letter in word)
            slip = not swapped, near[0] != word[0], not dropped
            return near in self.lexicon.minor, *slip, not self._fills_a_slot(near), -self.listed[near]

        return (min(found, key=unlikeliness),) if found else ()

    def card_like(self, word: str, word_class: str, is_expected: bool) -> str | None:
        """The card of this class whose name is within a slip or two of the word."""
        from rapidfuzz.distance import OSA

        names = self._card_names[word_class]
        if not names:
            return None
        slips, _, name = min((OSA.distance(word, name), name[0] != word[0], name) for name in names)
        allowed = 2 if len(word) >= TWO_SLIPS or (is_expected and word[0] == name[0] and not self.is_real(word)) else 1
        return names[name] if slips <= allowed and len(word) >= SHORTEST else None

    def likest_card(self, words: Iterable[str], classes: Sequence[str]) -> str | None:
        """Where some card was surely meant: the one whose name is most like any of these words, and longest."""
        from rapidfuzz import process
        from rapidfuzz.distance import JaroWinkler

        phrases = self.lexicon.cards.items()
        names = {"".join(name): found[kind] for name, found in phrases for kind in classes if kind in found}
        matches = (process.extractOne(word.replace(" ", ""), [*names], scorer=JaroWinkler.similarity) for word in words)
        likeness, _, name = max(
            ((round(match[1], 1), len(match[0]), match[0]) for match in matches if match), default=(0, 0, "")
        )
        return names[name] if likeness >= ALIKE else None

    @cached_property
    def card_words(self) -> set[str]:
        return {word for phrase in self.lexicon.cards for word in phrase}

    @cached_property
    def _undoubled(self) -> dict[str, str]:
        return {_DOUBLED.sub(r"\1", word): word for word in sorted(self.card_words)}

    @cached_property
    def _card_names(self) -> dict[str, dict[str, str]]:
        words = {phrase[0]: meanings for phrase, meanings in self.lexicon.cards.items() if len(phrase) == 1}
        return {kind: {word: found[kind] for word, found in words.items() if kind in found} for kind in CARD_CLASSES}

    def _fills_a_slot(self, word: str) -> bool:
        classes = self.lexicon.classes[(word,)].keys()
        return len(word) > SHORTEST and not classes.isdisjoint((*CARD_CLASSES, "DIRECTION", "NUMBER"))

    def _halves(self, word: str) -> tuple[str, ...]:
        pairs = [(word[:cut], word[cut:]) for cut in range(1, len(word) - 1)]
        known = [
            pair for pair in pairs if all(half in self.listed and (len(half) > 1 or half in "aio") for half in pair)
        ]
        return max(known, key=lambda pair: min(map(self.listed.__getitem__, pair)), default=())
