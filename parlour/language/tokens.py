"""Joins a line's words into tokens: the longest phrases of the word list, each with its classes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from parlour.language.lexicon import CARD_CLASSES, Lexicon, Meanings
from parlour.language.spelling import Speller
from parlour.language.words import Word, split
from parlour.text import fold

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
PAUSES = ("STOP", "QUESTION", "BREAK", "AND", "BUT")
MOST_DIGITS = 4
SHORTEST_JOINED = 5  # letters


@dataclass(frozen=True, eq=False)
class Token:
    meanings: Meanings
    start: int  # in words
    end: int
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
        return self.is_a("FILLER", "QUOTE", *PAUSES)


def words_of(text: str, speller: Speller) -> list[Word]:
    """With the slips of typing and dictation mended."""
    words = [_unless_a_name(word, text, speller) for word in split(text, speller.language, speller.correct)]
    words = _rejoined(words, text, speller.lexicon)
    return _without_stammers(list(_without_idle_marks(words, speller.lexicon)), speller.lexicon)


def tokenise(text: str, speller: Speller) -> tuple[list[Word], list[Token]]:
    words = words_of(text, speller)
    texts, tokens = tuple(word.text for word in words), list[Token]()
    while (start := tokens[-1].end if tokens else 0) < len(words):
        end, meanings = [(start + 1, {}), *speller.lexicon.classes.at(texts, start)][-1]
        token = Token(meanings if end > start + 1 else _meanings_of(words[start], meanings), start, end)
        tokens.append(_in_role(token, words[start], text, tokens, speller) if end == start + 1 else token)
    return words, [_derived(token) for token in _with_counts(tokens)]


def _unless_a_name(word: Word, text: str, speller: Speller) -> Word:
    """A capital within a sentence makes a name, and that is mended only into a card's: "Mack" is not "mark"."""
    typed = text[word.start : word.end]
    is_name = word.corrected and typed.istitle() and text[: word.start].rstrip()[-1:].isalpha()
    return Word(fold(typed), word.start, word.end) if is_name and word.text not in speller.card_words else word


def _meanings_of(word: Word, listed: Meanings) -> Meanings:
    if word.clitic:
        return {"FILLER": ""}
    if word.text.isdecimal():
        return {**listed, "NUMBER": word.text.lstrip("0")[:MOST_DIGITS] or "0"}
    return {PUNCTUATION[word.text]: ""} if word.text in PUNCTUATION else listed


def _derived(token: Token) -> Token:
    """ "Um" may lead into another card, but only a word such as "sorry" amends a whole request."""
    derived = {"PAUSE": token.is_a(*PAUSES), "AMEND": token.is_a("CORRECTION") and not token.is_a("FILLER")}
    more = {name: "" for name, applies in derived.items() if applies}
    return replace(token, meanings=token.meanings | more) if more else token


def _without_idle_marks(words: Sequence[Word], lexicon: Lexicon) -> Iterator[Word]:
    """ "Mrs." ends no sentence. One star corrects a word, but a pair sets off a stage direction."""
    starred, before = sum(word.text == "*" for word in words) > 1, ""
    for word in words:
        abbreviated = word.text == "." and "ABBREVIATION" in lexicon.classes[(before,)]
        is_known = word.text[0].isalnum() or word.text in PUNCTUATION or word.text in lexicon.words
        if is_known and not abbreviated and not (word.text == before and word.text in PUNCTUATION):
            yield word._replace(text=",") if starred and word.text == "*" else word
        before = word.text


def _rejoined(words: list[Word], text: str, lexicon: Lexicon) -> list[Word]:
    """Dictation cuts a word in two: "scar let". One half must mean nothing to the game."""
    joined = words[:1]
    for word in words[1:]:
        halves = fold(text[joined[-1].start : word.end]).split()
        whole = "".join(halves)
        is_cut = len(halves) == 2 and len(whole) >= SHORTEST_JOINED and whole in lexicon.words
        if is_cut and not all(half in lexicon.words for half in halves):
            word = Word(whole, joined.pop().start, word.end, corrected=True)
        joined.append(word)
    return joined


def _without_stammers(words: list[Word], lexicon: Lexicon) -> list[Word]:
    """A pair of words said twice running is said once, unless it is a step: "one up, one up"."""
    texts = [word.text for word in words]
    pairs = range(len(words) - 3)
    twice = {at for at in pairs if texts[at : at + 2] == texts[at + 2 : at + 4] and texts[at] != texts[at + 1]}
    plain = [text.isalpha() and "DIRECTION" not in lexicon.classes[(text,)] for text in texts]
    twice = {at for at in twice if all(plain[at : at + 2]) and at - 1 not in twice}
    return [word for at, word in enumerate(words) if at not in twice and at - 1 not in twice]


def _in_role(token: Token, word: Word, text: str, before: list[Token], speller: Speller) -> Token:
    """After "with the" or "in the", a strange word is probably a card that was misspelt or misheard."""
    typed, lexicon = fold(text[word.start : word.end]), speller.lexicon
    is_listed = token.meanings or lexicon.cues[(word.text,)]
    if token.card or not typed.isalpha() or (is_listed and not word.corrected):
        return token
    introduced = bool(before) and before[-1].is_a("ARTICLE", *ROLES)
    if introduced and (card := lexicon.sound_alikes.get(typed)):
        return replace(token, meanings=lexicon.classes[(card,)])
    marker = next((other for other in reversed(before[-2:]) if introduced and other.is_a(*ROLES)), None)
    kinds = [ROLES[role] for role in ROLES if marker and marker.is_a(role)]
    # With no such marker, only a word that is no word at all may be a card.
    for kind in kinds or (CARD_CLASSES if not is_listed and len(typed) > 3 and not speller.is_real(typed) else ()):
        if card := speller.card_like(typed, kind, is_expected=bool(kinds) or len(typed) > SHORTEST_JOINED):
            return replace(token, meanings={kind: card}, doubtful=speller.is_real(typed))
    return token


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
