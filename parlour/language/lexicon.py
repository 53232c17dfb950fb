"""A language's word list: each phrase, its classes, and the value that it has in each."""

import marshal
from collections.abc import Collection, Iterable, Iterator, Mapping
from copy import copy
from typing import Any, Self

from parlour.language.phrases import Phrase, expand

Meanings = dict[str, str]  # class: value, or "" where the class has none
Shelf = dict[Phrase, Meanings]  # the phrases that one word begins, and with no meanings, their beginnings
CARD_CLASSES = ("SUSPECT", "WEAPON", "ROOM")
OPENS, ALONE = "^", "="  # at the head of a list: its phrases count only at the start of a clause, or as a whole line


def _entries(lists: Mapping[str, Any]) -> Iterator[tuple[Phrase, str, str]]:
    for name, listed in lists.items():
        for value, entries in listed.items() if isinstance(listed, Mapping) else [("", listed)]:
            yield from ((phrase, name, value) for phrase in expand(entries.lstrip(OPENS + ALONE)))


class PhraseTable:
    """Phrases stay packed, by their first word, until a line has that word. Unpacked they take 25 MB."""

    def __init__(self, lists: Mapping[str, Any]) -> None:
        shelves: dict[str, Shelf] = {}
        for phrase, name, value in _entries(lists):
            _shelve(shelves.setdefault(phrase[0], {}), phrase)[name] = value
        self._packed = {word: marshal.dumps(shelf) for word, shelf in shelves.items()}
        self._shelves: dict[str, Shelf] = {}

    def __getitem__(self, phrase: Phrase) -> Meanings:
        """None, if it is not listed."""
        return self._shelf(phrase[0]).get(phrase, {})

    def items(self) -> Iterator[tuple[Phrase, Meanings]]:
        shelves = map(marshal.loads, self._packed.values())
        return ((phrase, meanings) for shelf in shelves for phrase, meanings in shelf.items() if meanings)

    def changed(self, phrases: Mapping[Phrase, Meanings]) -> Self:
        table, shelves = copy(self), {phrase[0]: dict(self._shelf(phrase[0])) for phrase in phrases}
        for phrase, meanings in phrases.items():
            _shelve(shelves[phrase[0]], phrase)
            shelves[phrase[0]][phrase] = meanings
        table._packed = self._packed | {word: marshal.dumps(shelf) for word, shelf in shelves.items()}
        table._shelves = self._shelves | shelves
        return table

    def at(self, words: Phrase, start: int) -> Iterator[tuple[int, Meanings]]:
        """Each phrase that begins there, with where it ends, the shortest first."""
        shelf = self._shelf(words[start]) if start < len(words) else {}
        for end in range(start + 1, len(words) + 1):
            if (found := shelf.get(words[start:end])) is None:
                return
            if found:
                yield end, found

    def _shelf(self, word: str) -> Shelf:
        if word in self._packed and word not in self._shelves:
            self._shelves[word] = marshal.loads(self._packed[word])
        return self._shelves.get(word, {})


def _shelve(shelf: Shelf, phrase: Phrase) -> Meanings:
    for size in range(1, len(phrase)):
        shelf.setdefault(phrase[:size], {})
    return shelf.setdefault(phrase, {})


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
            for phrase, meanings in table.items():
                for word in phrase:
                    self.words[word] = self.words.get(word, 0) + len(meanings)
        self.minor, self.cards = self.words.keys() - major, _cards_among(self.classes.items())

    def renamed(self, old: Collection[Phrase], new: Mapping[Phrase, tuple[str, str]]) -> Self:
        """`new` gives each name's class and card. An old name that is no longer one is then of another box."""
        kept = {phrase: self.classes[phrase] for phrase in (*old, *new)}
        classes = {phrase: {k: v for k, v in kept[phrase].items() if k not in CARD_CLASSES} for phrase in kept}
        for phrase, (word_class, card) in new.items():
            classes[phrase][word_class] = card
        foreign = {phrase: {**self.cues[phrase], "FOREIGN": ""} for phrase in old if phrase not in new}
        lexicon, words = copy(self), {word for phrase in new for word in phrase}
        lexicon.classes, lexicon.cues = self.classes.changed(classes), self.cues.changed(foreign)
        lexicon.words, lexicon.minor = dict.fromkeys(words, 1) | self.words, self.minor - words
        lexicon.sound_alikes = {word: card for word, card in self.sound_alikes.items() if (card,) in new}
        lexicon.cards = _cards_among((self.cards | classes).items())
        return lexicon


def _cards_among(phrases: Iterable[tuple[Phrase, Meanings]]) -> dict[Phrase, Meanings]:
    return {phrase: meanings for phrase, meanings in phrases if not meanings.keys().isdisjoint(CARD_CLASSES)}
