"""A language's word list: each phrase, its classes, and the value that it has in each."""

from collections.abc import Collection, Iterator, Mapping
from copy import copy
from typing import Any, Self

from parlour.language.phrases import Phrase, expand

Meanings = dict[str, str]  # class: value, or "" where the class has none
CARD_CLASSES = ("SUSPECT", "WEAPON", "ROOM")
OPENS, ALONE = "^", "="  # at the head of a list: its phrases count only at the start of a clause, or as a whole line


def _entries(lists: Mapping[str, Any]) -> Iterator[tuple[Phrase, str, str]]:
    for name, listed in lists.items():
        for value, entries in listed.items() if isinstance(listed, Mapping) else [("", listed)]:
            yield from ((phrase, name, value) for phrase in expand(entries.lstrip(OPENS + ALONE)))


class PhraseTable:
    def __init__(self, lists: Mapping[str, Any]) -> None:
        self.phrases: dict[Phrase, Meanings] = {}
        self._beginnings: set[Phrase] = set()
        for phrase, name, value in _entries(lists):
            self.phrases.setdefault(phrase, {})[name] = value
            self._beginnings.update(phrase[:size] for size in range(1, len(phrase)))

    def changed(self, phrases: Mapping[Phrase, Meanings]) -> Self:
        table = copy(self)
        table.phrases = {phrase: meanings for phrase, meanings in (self.phrases | dict(phrases)).items() if meanings}
        table._beginnings = self._beginnings | {phrase[:size] for phrase in phrases for size in range(1, len(phrase))}
        return table

    def at(self, words: Phrase, start: int) -> Iterator[tuple[int, Meanings]]:
        """Each phrase that begins there, with where it ends, the shortest first."""
        for end in range(start + 1, len(words) + 1):
            if found := self.phrases.get(words[start:end]):
                yield end, found
            if words[start:end] not in self._beginnings:
                return


class Lexicon:
    """Of `classes` the longest phrase hides those within it, so that an idiom is one token. `cues` hide nothing."""

    def __init__(
        self,
        classes: Mapping[str, Any],
        cues: Mapping[str, Any],
        sound_alikes: Mapping[str, str],
        minor: Mapping[str, Any],
    ) -> None:
        """`minor` are more cues. A slip is taken for one of their words only as a last resort."""
        major = {word for lists in (classes, cues) for phrase, _, _ in _entries(lists) for word in phrase}
        cues = {**cues, **minor}
        self.classes, self.cues, self.sound_alikes = PhraseTable(classes), PhraseTable(cues), sound_alikes
        self.placed = {name: listed[0] for name, listed in cues.items() if str(listed)[0] in (OPENS, ALONE)}
        self.words: dict[str, int] = {}  # with the number of phrases that each is in
        for table in (self.classes, self.cues):
            for phrase, meanings in table.phrases.items():
                for word in phrase:
                    self.words[word] = self.words.get(word, 0) + len(meanings)
        self.minor = self.words.keys() - major

    def renamed(self, old: Collection[Phrase], new: Mapping[Phrase, tuple[str, str]]) -> Self:
        """`new` gives each name's class and card. An old name that is no longer one is then of another box."""
        kept = {phrase: self.classes.phrases.get(phrase, {}) for phrase in (*old, *new)}
        classes = {phrase: {k: v for k, v in kept[phrase].items() if k not in CARD_CLASSES} for phrase in kept}
        for phrase, (word_class, card) in new.items():
            classes[phrase][word_class] = card
        foreign = {phrase: {**self.cues.phrases.get(phrase, {}), "FOREIGN": ""} for phrase in old if phrase not in new}
        lexicon, words = copy(self), {word for phrase in new for word in phrase}
        lexicon.classes, lexicon.cues = self.classes.changed(classes), self.cues.changed(foreign)
        lexicon.words, lexicon.minor = dict.fromkeys(words, 1) | self.words, self.minor - words
        lexicon.sound_alikes = {word: card for word, card in self.sound_alikes.items() if (card,) in new}
        return lexicon
