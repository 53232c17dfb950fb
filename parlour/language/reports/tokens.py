"""Cuts a report into the terminals of its grammar, each with what stood before it."""

import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum, auto
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any

from parlour import data
from parlour.cache import built_once
from parlour.language.lexicon import CARD_CLASSES, Lexicon, Meanings
from parlour.language.names import SHORTEST_PART, named
from parlour.language.phrases import card_names, folder_of
from parlour.language.spelling import SHORTEST, Speller
from parlour.language.tokens import MOST_DIGITS, words_of
from parlour.language.words import Word
from parlour.rules.cards import Deck
from parlour.rules.edition import load_edition
from parlour.text import fold

ME = "me"


class Gap(IntEnum):
    NONE = auto()
    AND = auto()
    COMMA = auto()
    COMMA_AND = auto()
    STOP = auto()


GAPS = {"AND": Gap.AND, "STOP": Gap.STOP, "&": Gap.AND, "+": Gap.AND, **dict.fromkeys(".!?;…", Gap.STOP)}


@dataclass(frozen=True, eq=False)
class Token:
    classes: Mapping[str, str]  # each with its value
    start: int  # in the line as typed
    gap: Gap = Gap.NONE  # the widest since the token before
    follows_strange: bool = False  # a word that no list has
    leads_strange: bool = False  # so a "has" or a "not" may belong to that word

    def is_a(self, *names: str) -> bool:
        return not self.classes.keys().isdisjoint(names)

    @property
    def person(self) -> str | None:
        return self.classes.get("PERSON")

    @property
    def card(self) -> str | None:
        return self.classes.get("CARD")

    def only(self, names: Collection[str], **more: str) -> "Token":
        return replace(self, classes={name: value for name, value in self.classes.items() if name in names} | more)


@dataclass(frozen=True)
class Report:
    text: str
    language: str
    tokens: Sequence[Token]

    def has(self, *names: str) -> bool:
        return any(token.is_a(*names) for token in self.tokens)

    def values(self, name: str) -> list[str]:
        return list(dict.fromkeys(token.classes[name] for token in self.tokens if token.is_a(name)))

    def of(self, tokens: Sequence[Token]) -> "Report":
        return replace(self, tokens=tokens)

    def with_word(self, name: str) -> "Report":
        """As if it began with one of that class."""
        return self.of([Token({name: ""}, 0), *self.tokens])

    def clause_of(self, token: Token) -> Sequence[Token]:
        at, cuts = self.tokens.index(token), [at for at, each in enumerate(self.tokens) if each.gap >= Gap.COMMA]
        start = max((cut for cut in cuts if cut <= at), default=0)
        return self.tokens[start : min((cut for cut in cuts if cut > at), default=None)]

    @property
    def is_mending(self) -> bool:
        """It has a word such as "sorry", or begins with a "no" of its own."""
        first, rest = self.tokens[:1], self.tokens[1:]
        is_apart = bool(rest) and (
            rest[0].gap >= Gap.COMMA or (first[0].is_a("NO") and not rest[0].is_a("FROM", "CARD"))
        )
        return self.has("AMEND") or (is_apart and first[0].is_a("NO", "NOT") and not first[0].follows_strange)

    @property
    def is_inverted(self) -> bool:
        """As in "does Mum have the rope"."""
        if len(self.tokens) < 2 or not self.tokens[0].is_a("AUXILIARY") or self.tokens[0].follows_strange:
            return False
        return self.tokens[1].is_a("PERSON", "THEY", "NOBODY", "HOLDER") and not self.tokens[1].follows_strange

    @property
    def is_a_question(self) -> bool:
        heads = [*self.tokens[:1], *(each for before, each in pairwise(self.tokens) if _opens_a_clause(before, each))]
        return (
            "?" in self.text
            or self.is_inverted
            or any(each.is_a("ASKS") and not each.follows_strange for each in heads)
        )


def _opens_a_clause(before: Token, token: Token) -> bool:
    """Not in "it was Mum, who showed"."""
    return token.gap >= Gap.COMMA and not (before.person and token.gap is Gap.COMMA and len(token.classes) > 1)


def kept(tokens: Sequence[Token], relabelled: Sequence[Token | None]) -> list[Token]:
    """Without those that have become None, whose gaps go to the next."""
    found, gap = [], Gap.NONE
    for old, new in zip(tokens, relabelled, strict=True):
        gap = max(gap, old.gap)
        if new and new.classes:
            found.append(replace(new, gap=gap))
            gap = Gap.NONE
    return found


@cache
def lists_of(language: str) -> dict[str, Any]:
    return data.read_toml(folder_of(language) / "reports.toml")


def _built(sources: str) -> Lexicon:
    words, cards = json.loads(sources)
    return Lexicon(words | cards, {}, {}, {})


@lru_cache(maxsize=24)
def speller_of(language: str, deck: Deck) -> Speller:
    usual, cards = load_edition().deck, {kind: dict[str, str]() for kind in CARD_CLASSES}
    for name, card in card_names(language, usual).items():
        names = cards[usual.kind_of[card].upper()]
        names[card] = f"{names.get(card, '')}, {' '.join(name)}"
    lexicon = built_once(f"{language}-reports", _built, json.dumps([lists_of(language)["words"], cards]))
    return Speller(language, named(lexicon, language, deck))


def report_of(text: str, language: str, deck: Deck, players: Collection[str] = ()) -> Report:
    speller, tokens, gap, is_strange = speller_of(language, deck), list[Token](), Gap.NONE, False
    for word, terminals in _phrases(text, speller, deck, players):
        if not terminals:
            if tokens and not is_strange and gap is Gap.NONE:
                tokens[-1] = replace(tokens[-1], leads_strange=True)
            is_strange = True
        for classes in terminals:
            name = next(iter(classes))
            if name in GAPS or not name[0].isalnum():
                wider = GAPS.get(name, Gap.COMMA)
                gap = Gap.COMMA_AND if (gap, wider) == (Gap.COMMA, Gap.AND) else max(gap, wider)
            elif name != "FILLER":
                if tokens and gap is Gap.NONE and classes == tokens[-1].classes == {"PERSON": ME}:  # "eu am zis"
                    said = tokens.pop()
                    gap, is_strange = said.gap, said.follows_strange
                tokens.append(Token(classes, word.start, gap, is_strange))
                gap, is_strange = Gap.NONE, False
    return Report(text, language, tokens)


def _phrases(
    text: str, speller: Speller, deck: Deck, players: Collection[str]
) -> Iterator[tuple[Word, list[Meanings]]]:
    words, start = words_of(text, speller), 0
    texts, table = tuple(word.text for word in words), speller.lexicon.classes
    while start < len(words):
        word = words[start]
        end, meanings = [(start + 1, {}), *table.at(texts, start)][-1]
        name = next((meanings[kind] for kind in CARD_CLASSES if kind in meanings), None)
        if name and name not in deck.cards and not fold(text[word.start :]).startswith(word.text[:1]):
            name = None  # "she'll" does not speak of Will
        beside = (table[(texts[at],)] for at in (start - 1, end) if 0 <= at < len(texts))
        if not meanings and any(kind in each for each in beside for kind in CARD_CLASSES):
            name = _card_like(fold(text[word.start : word.end]), speller, deck)
        name = name or (None if meanings else _player_like(text[word.start : word.end], deck))
        listed = [key for key in meanings if key not in CARD_CLASSES]
        if name:
            as_a_card = {"CARD": name, deck.kind_of[name].upper(): name} if name in deck.cards else {}
            yield word, [({"PERSON": name} if name in players or not as_a_card else {}) | as_a_card]
        elif listed:
            yield word, [dict(each.partition(".")[::2] for each in part.split("|")) for part in listed[0].split()]
        elif word.text.isdecimal():
            yield word, [{"NUMBER": word.text[:MOST_DIGITS]}]
        else:
            yield word, [] if word.text[0].isalnum() else [{word.text: ""}]
        start = end


def _player_like(word: str, deck: Deck) -> str | None:
    """ "Pri" for Priya. Only its capital tells it from an ordinary word."""
    begun = [each.id for each in deck.people if each.text.startswith(word) and len(word) >= SHORTEST_PART]
    return begun[0] if len(begun) == 1 and word.istitle() else None


def _card_like(word: str, speller: Speller, deck: Deck) -> str | None:
    """Beside another name, a strange word may be a card's that was cut short or misspelt."""
    begun = {card for card in deck.cards for name in _names(speller, card) if name.startswith(word)}
    if len(word) >= SHORTEST and len(begun) == 1:
        return begun.pop()
    alike = (speller.card_like(word, kind, is_expected=False) for kind in CARD_CLASSES if not speller.is_real(word))
    return next(filter(None, alike), None) if len(word) > SHORTEST else None


@lru_cache(maxsize=256)
def _names(speller: Speller, card: str) -> list[str]:
    phrases = speller.lexicon.cards.items()
    return [name[0] for name, meanings in phrases if len(name) == 1 and card in map(meanings.get, CARD_CLASSES)]
