"""A language's word list: each phrase, its classes, and the value that it has in each."""

import marshal
from collections.abc import Collection, Iterable, Iterator, Mapping
from copy import copy
from functools import lru_cache
from typing import Any, Self

from parlour.language.phrases import Phrase, expand

Meanings = dict[str, str]  # class: value, or "" where the class has none
Node = tuple[Meanings, dict[str, bytes]]  # those of the words so far, and a packed node for each that may follow
CARD_CLASSES = ("SUSPECT", "WEAPON", "ROOM")
OPENS, ALONE = "^", "="  # at the head of a list: its phrases count only at the start of a clause, or as a whole line


def _entries(lists: Mapping[str, Any]) -> Iterator[tuple[Phrase, str, str]]:
    for name, listed in lists.items():
        for value, entries in listed.items() if isinstance(listed, Mapping) else [("", listed)]:
            yield from ((phrase, name, value) for phrase in expand(entries.lstrip(OPENS + ALONE)))


class PhraseTable:
    """A tree of words, each branch of which stays packed until a line has its word. Unpacked they take 25 MB."""

    def __init__(self, lists: Mapping[str, Any]) -> None:
        phrases: dict[Phrase, Meanings] = {}
        for phrase, name, value in _entries(lists):
            phrases.setdefault(phrase, {})[name] = value
        self._branches = _grafted(({}, {}), phrases)[1]

    def __getitem__(self, phrase: Phrase) -> Meanings:
        """None, if it is not listed."""
        return dict(self.at(phrase, 0)).get(len(phrase), {})

    def items(self) -> Iterator[tuple[Phrase, Meanings]]:
        return _phrases((), self._branches)

    def changed(self, phrases: Mapping[Phrase, Meanings]) -> Self:
        table = copy(self)
        table._branches = _grafted(({}, self._branches), phrases)[1]
        return table

    def at(self, words: Phrase, start: int) -> Iterator[tuple[int, Meanings]]:
        """Each phrase that begins there, with where it ends, the shortest first."""
        branches = self._branches
        for at in range(start, len(words)):
            if words[at] not in branches:
                return
            meanings, branches = _unpacked(branches[words[at]])
            if meanings:
                yield at + 1, meanings


@lru_cache(maxsize=1024)
def _unpacked(packed: bytes) -> Node:
    node: Node = marshal.loads(packed)
    return node


def _grafted(node: Node, phrases: Mapping[Phrase, Meanings]) -> Node:
    endings: dict[str, dict[Phrase, Meanings]] = {}
    for phrase in filter(None, phrases):
        endings.setdefault(phrase[0], {})[phrase[1:]] = phrases[phrase]
    meanings, branches = node[0], dict(node[1])
    for word, rest in endings.items():
        branches[word] = marshal.dumps(_grafted(_unpacked(branches[word]) if word in branches else ({}, {}), rest))
    return phrases.get((), meanings), branches


def _phrases(lead: Phrase, branches: Mapping[str, bytes]) -> Iterator[tuple[Phrase, Meanings]]:
    for word, packed in branches.items():
        meanings, further = marshal.loads(packed)
        yield from [((*lead, word), meanings)] * bool(meanings)
        yield from _phrases((*lead, word), further)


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
