"""Cuts a question into stretches between pauses, and each stretch into the terminals of the query grammar."""

import json
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

from parlour import data
from parlour.cache import built_once
from parlour.language.lexicon import Lexicon, PhraseTable
from parlour.language.phrases import card_names, fold, folder_of
from parlour.language.spelling import CARD_CLASSES, Speller
from parlour.language.tokens import words_of
from parlour.language.words import Word
from parlour.rules.cards import Deck

UNKNOWN, PAUSE, FILLER = "UNKNOWN", "PAUSE", "FILLER"
JOINERS = ("AND", "OR", "COMMA", "CORRECTION")
CLAUSAL = {"AND": "and", "OR": "or"}  # the link that each is where it does not join names
MOST_DIGITS = 4


class Terminal(NamedTuple):
    type: str
    value: str = ""
    typed: str = ""


class Vocabulary(NamedTuple):
    lexicon: Lexicon
    openers: PhraseTable  # phrases that mean something else at the head of a stretch
    endings: dict[str, dict[str, list[str]]]  # of a suspect's name, each with the terminal that it stands for


def _built(sources: str) -> Vocabulary:
    text, cards = json.loads(sources)
    lists = data.parse_toml(text)
    lexicon = Lexicon({**lists["words"], **cards}, lists["openers"], {})
    return Vocabulary(lexicon, lexicon.cues, lists["endings"])


@cache
def vocabulary_of(language: str, deck: Deck) -> tuple[Vocabulary, Speller]:
    cards: dict[str, dict[str, str]] = {kind: {} for kind in CARD_CLASSES}
    for name, card in card_names(language, deck).items():
        names = cards[deck.kind_of[card].upper()]
        names[card] = f"{names.get(card, '')}, {' '.join(name)}"
    sources = json.dumps([data.read_text(folder_of(language) / "queries.toml"), cards])
    vocabulary = built_once(f"{language}-queries", _built, sources)
    return vocabulary, Speller(language, vocabulary.lexicon)


def terminals(text: str, language: str, deck: Deck) -> list[Terminal]:
    return list(_terminals(text, *vocabulary_of(language, deck)))


def stretches(every: Sequence[Terminal]) -> list[list[Terminal]]:
    """A pause between two names is a comma in a list, and divides nothing."""
    joined = _with_lists([each for each in every if each.type != FILLER])
    return [list(run) for is_pause, run in groupby(joined, lambda each: each.type == PAUSE) if not is_pause]


def _terminals(text: str, vocabulary: Vocabulary, speller: Speller) -> Iterator[Terminal]:
    words = [word for word in words_of(text, speller) if word.text not in "\"“”„«»"]
    texts, start, is_opening = tuple(word.text for word in words), 0, True
    while start < len(words):
        listed = [*vocabulary.lexicon.classes.at(texts, start), *(vocabulary.openers.at(texts, start) if is_opening else ())]
        end, meanings = max(reversed(listed), key=lambda match: match[0], default=(start + 1, {}))
        typed = text[words[start].start : words[end - 1].end]
        if card := next((meanings[kind] for kind in CARD_CLASSES if kind in meanings), None):
            found = _name(card, fold(typed).split() if "SUSPECT" in meanings else [""], vocabulary)
        elif meanings:
            found = [Terminal(*name.partition(".")[::2]) for name in next(iter(meanings)).split()]
        else:
            found = [_unlisted(words[start], speller)]
        yield from (each._replace(typed=typed) for each in found)
        is_opening = found[-1].type == PAUSE or (is_opening and found[-1].type in (FILLER, "AND", "CORRECTION"))
        start = end


def _name(card: str, typed: Sequence[str], vocabulary: Vocabulary) -> list[Terminal]:
    """With what its ending says: "greens" is Green's, and "colonelului" is of or to the colonel."""
    before, after = (
        [Terminal(name) for name, endings in vocabulary.endings[side].items() if word.endswith(tuple(endings))]
        for side, word in (("before", typed[0]), ("after", typed[-1]))
    )
    return [*before, Terminal("NAME", card), *after]


def _unlisted(word: Word, speller: Speller) -> Terminal:
    if word.text.isdecimal() and len(word.text) <= MOST_DIGITS:
        return Terminal("NUMBER", str(int(word.text)))
    if not word.text[0].isalnum():
        return Terminal(PAUSE, word.text)
    for kind in () if speller.is_real(word.text) or len(word.text) <= MOST_DIGITS else CARD_CLASSES:
        if card := speller.card_like(word.text, kind, is_expected=False):
            return Terminal("NAME", card)
    return Terminal(UNKNOWN)


def _with_lists(found: Sequence[Terminal]) -> list[Terminal]:
    """Whatever stands between two names of a list becomes one joiner: "by Plum, and by Green"."""
    kept, index = list[Terminal](), 0
    while index < len(found):
        end = next((at for at in range(index, len(found)) if found[at].type == "NAME"), index)
        joiner = _joiner(kept, found[index:end], found[end:]) if kept and kept[-1].type == "NAME" else None
        kept += [joiner, found[end]] if joiner else [found[index]]
        index = end + 1 if joiner else index + 1
    return kept


def _joiner(before: Sequence[Terminal], between: Sequence[Terminal], after: Sequence[Terminal]) -> Terminal | None:
    repeated = [each[:2] for each in before[-4:] if each.type in ("PREP", "CASE")]
    types = {each.type for each in between if each[:2] not in (*repeated, (PAUSE, ","))} - {"BOTH"}
    is_subject = after[0].value in ("i", "he", "she", "it") and len(after) > 1 and after[1].type != PAUSE
    if len(types) == 1 and types < set(JOINERS) and not (is_subject and types == {"CORRECTION"}):
        return Terminal(types.pop(), "joins")
    goes_on = [each.type for each in after[1:4] if each.type != PAUSE][:2] in (["AND", "NAME"], ["OR", "NAME"])
    is_longer = [each.type for each in after[1:4]] == [PAUSE, "NAME", "AND"]
    return Terminal("COMMA", "joins") if between and not types and between[0].type == PAUSE and (goes_on or is_longer) else None


def for_the_parser(given: Sequence[Terminal]) -> Iterator[Terminal]:
    """Settles the words whose class depends on their neighbours, and drops those that then say nothing."""
    last, is_begun = Terminal(""), False
    for index, each in enumerate(given):
        following = given[index + 1] if index + 1 < len(given) else Terminal("")
        after_a_noun = index > 0 and given[index - 1].type in ("KIND", "CARD", "CARD_OF")
        if each.type in JOINERS and not each.value:
            each = Terminal("LINK", CLAUSAL[each.type]) if each.type in CLAUSAL else Terminal(FILLER)
        elif each.type == "WHO":
            if not after_a_noun or not each.value:
                yield Terminal("DET", "which")
            each = Terminal("LINK", "that") if after_a_noun and each.value else Terminal("KIND", "who")
        elif each.type == "WHICH":
            each = Terminal("LINK", "that") if after_a_noun else Terminal("DET", "which")
        elif each.type == "THAT":
            each = _that(last, following, given[index + 1 :])
        elif each.type == "ARTICLE":
            each = Terminal("DET", "any") if following.type in ("KIND", "CARD", "CARD_OF") else Terminal(FILLER)
        elif each.type == "DO" and following.type == "CASE" and is_begun:
            each = Terminal(FILLER)  # "sugestia a colonelului"
        elif each.type == "S" and last.type != "NAME":
            each = Terminal("BE")
        elif each.type == "OWNER_AFTER" and not after_a_noun:
            each = Terminal("MARK", "mine")
        if each.type != FILLER and (is_begun or each.type != "LINK" or each.value in ("if", "when")):
            is_begun, last = True, each
            yield each


def _that(last: Terminal, following: Terminal, rest: Sequence[Terminal]) -> Terminal:
    if following.type in ("ORDER", "KIND") and last.type in ("PREP", "VERB", "BE", "DO"):
        return Terminal(FILLER)
    has_verb = any(each.type in ("VERB", "HAVE", "BE", "STATE") for each in rest)
    is_pronoun = last.type in ("PREP", "") or not has_verb
    return Terminal("NAME", "it") if is_pronoun else Terminal("LINK", "that")
