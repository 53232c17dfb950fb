"""Cuts a line into words and phrases, each with its classes from the lexicon."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from parlour.language.lexicon import CARD_CLASSES, Meanings, fold, lexicon
from parlour.language.spelling import speller

_LETTERS = r"(?:[^\W\d_]|[\u0300-\u036f])+"
_PIECE = re.compile(rf"{_LETTERS}(?:['’‘`´]{_LETTERS})*|\d+|\.{{2,}}|(?<!\w)-|-(?!\w)|[^\w\s'’‘`´-]")
_APOSTROPHE = re.compile("['’‘`´]")
_HYPHENED = re.compile(r"(?<=[^\W\d]-)\w(?!-)")
_MARKS = {
    "STOP": ".!",
    "QUESTION": "?",
    "BREAK": ",;:()[]-–—…",
    "AND": "&+",
    "QUOTE": '"“”„«»',
    "CORRECTION": "*",
    "OPTION": "#",
}
PUNCTUATION = {mark: name for name, marks in _MARKS.items() for mark in marks}
ROLES = {"WITH": "WEAPON", "IN": "ROOM", "TO": "ROOM"}
PAUSES = ("AND", "BREAK", "STOP")
MOST_DIGITS = 4
SHORTEST_JOINED = 5  # letters


@dataclass(frozen=True, eq=False)
class Token:
    text: str
    meanings: Meanings
    start: int  # where it stands in the line as typed
    end: int
    mended: bool = False
    doubtful: bool = False  # a real word taken for the card or number that it resembles: good only for a guess

    def is_a(self, *classes: str) -> bool:
        return not self.meanings.keys().isdisjoint(classes)

    @cached_property
    def card_class(self) -> str | None:
        return next((name for name in CARD_CLASSES if name in self.meanings), None)

    @cached_property
    def card(self) -> str | None:
        return self.meanings.get(self.card_class or "")

    @cached_property
    def is_idle(self) -> bool:
        return self.is_a("FILLER", "BREAK", "STOP", "QUESTION", "AND", "BUT", "QUOTE")


def words_of(text: str, language: str, mend: bool = True) -> Iterator[Token]:
    spellings = lexicon(language).spellings
    for match in _PIECE.finditer(text):
        piece = match[0] if match[0] in PUNCTUATION else fold(match[0])
        whole = _APOSTROPHE.sub("", piece)
        for part in [whole] if whole in spellings else _APOSTROPHE.split(piece):
            mended = speller(language).mend(part) if mend else (part,)
            for word in (word for near in mended for word in spellings.get(near, (near,))):
                # A letter that leans on the word before is no word of its own: "Plum's" has no compass point.
                leans = _HYPHENED.match(text, match.start()) or (part != whole and not piece.startswith(part))
                clitic = leans and len(word) == 1 and word.isalnum()
                yield Token(word, {"FILLER": ""} if clitic else {}, *match.span(), mended != (part,))


def tokenise(text: str, language: str) -> list[Token]:
    known = lexicon(language)
    words = _without_stammers(_rejoined(list(words_of(text, language)), text, language), language)
    tokens: list[Token] = []
    while words:
        texts = tuple(word.text for word in words[: known.longest])
        size = next((size for size in range(len(texts), 1, -1) if texts[:size] in known.phrases), 1)
        run, words = words[:size], words[size:]
        meanings = (size == 1 and run[0].meanings) or known.phrases.get(texts[:size], {})
        token = Token(" ".join(texts[:size]), meanings, run[0].start, run[-1].end, any(word.mended for word in run))
        if token.is_a("ABBREVIATION") and words and words[0].text in "./":
            words = [*run, *words[1:]]  # "Mrs." ends no sentence
            continue
        tokens.append(_in_role(_classified(token), fold(text[token.start : token.end]), tokens, language))
    return _without_stage_marks(_with_counts([token for token in tokens if token.meanings or token.text[:1].isalnum()]))


def _rejoined(words: list[Token], text: str, language: str) -> list[Token]:
    """Dictation cuts a word in two: "scar let". One half must mean nothing to the game."""
    known, joined = lexicon(language), words[:1]
    for word in words[1:]:
        halves = fold(text[joined[-1].start : word.end]).split()
        whole = "".join(halves)
        if (
            len(halves) == 2
            and len(whole) >= SHORTEST_JOINED
            and (whole,) in known.phrases
            and set(halves) - known.words
        ):
            word = Token(whole, {}, joined.pop().start, word.end, mended=True)
        joined.append(word)
    return joined


def _without_stammers(words: list[Token], language: str) -> list[Token]:
    """A pair of words said twice running is said once, unless it is a step: "one up, one up"."""
    texts = [word.text for word in words]
    twice = {
        at
        for at in range(len(words) - 3)
        if texts[at : at + 2] == texts[at + 2 : at + 4] and texts[at] != texts[at + 1]
    }
    plain = [text.isalpha() and "DIRECTION" not in lexicon(language).phrases.get((text,), {}) for text in texts]
    twice = {at for at in twice if all(plain[at : at + 2]) and at - 1 not in twice}
    return [word for at, word in enumerate(words) if at not in twice and at - 1 not in twice]


def _in_role(token: Token, typed: str, before: list[Token], language: str) -> Token:
    """After "with the" or "in the", a strange word is probably a card that was misspelt or misheard."""
    if token.card or not typed.isalpha() or (token.meanings and not token.mended):
        return token
    spelling, introduced = speller(language), bool(before) and before[-1].is_a("ARTICLE", *ROLES)
    if introduced and (card := lexicon(language).sound_alikes.get(typed)):
        return replace(token, meanings=lexicon(language).phrases[(card,)])
    marker = next((other for other in reversed(before[-2:]) if introduced and other.is_a(*ROLES)), None)
    kinds = [ROLES[role] for role in ROLES if marker and marker.is_a(role)]
    # With no such marker, only a word that is no word at all may be a card.
    for kind in kinds or (
        CARD_CLASSES if not token.meanings and len(typed) > 3 and not spelling.is_real(typed) else ()
    ):
        if card := spelling.card_like(typed, kind):
            return replace(token, meanings={kind: card}, mended=True, doubtful=spelling.is_real(typed))
    return token


def _classified(token: Token) -> Token:
    if token.text.isdecimal():
        return replace(token, meanings={**token.meanings, "NUMBER": token.text.lstrip("0")[:MOST_DIGITS] or "0"})
    mark = "BREAK" if token.text.startswith("..") else PUNCTUATION.get(token.text)
    return replace(token, meanings={mark: ""}) if mark else token


def _with_counts(tokens: list[Token]) -> list[Token]:
    """Dictation writes "up two" as "up to", and "four up" as "for up". The latter is good only for a guess."""

    def stands(index: int, *classes: str) -> bool:
        return tokens[index].is_a(*classes) if 0 <= index < len(tokens) else "BREAK" in classes

    for index, token in enumerate(tokens):
        if token.is_a("COUNT_ALIKE"):
            trails = stands(index - 1, "DIRECTION") and stands(index + 1, *PAUSES, "SQUARES", "DIRECTION")
            begins = stands(index - 1, *PAUSES, "GO", "CORRECTION") and not stands(index - 1, "SQUARES")
            if trails or (begins and stands(index + 1, "DIRECTION") and stands(index + 2, *PAUSES)):
                tokens[index] = replace(token, meanings={"NUMBER": token.meanings["COUNT_ALIKE"]}, doubtful=not trails)
    return tokens


def _without_stage_marks(tokens: list[Token]) -> list[Token]:
    """One star corrects a word; a pair sets off a stage direction."""
    if sum(token.text == "*" for token in tokens) < 2:
        return tokens
    return [replace(token, meanings={"BREAK": ""}) if token.text == "*" else token for token in tokens]
