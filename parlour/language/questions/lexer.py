"""Turns a question into the terminals of the query grammar, in stretches between pauses."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from parlour.language.lexicon import CARD_CLASSES
from parlour.language.questions.vocabulary import Vocabulary, vocabulary_of
from parlour.language.spelling import Speller
from parlour.language.tokens import words_of
from parlour.language.words import Word
from parlour.rules.cards import Deck
from parlour.text import fold

UNKNOWN, PAUSE, FILLER = "UNKNOWN", "PAUSE", "FILLER"
JOINERS = ("AND", "OR", "COMMA", "CORRECTION")
POINTERS = ("i", "me", "myself", "it", "them", "he", "she", "him", "her", "there", "here", "self")
QUOTES = '"“”„«»'
MOST_DIGITS = 4
LONGEST_ORNAMENT = 2  # words


class Terminal(NamedTuple):
    type: str
    value: str = ""
    typed: str = ""
    at: int = -1  # where it begins in the line

    @property
    def is_a_card(self) -> bool:
        return self.type == "NAME" and self.value not in POINTERS

    def is_a(self, word_class: str, *values: str) -> bool:
        return self.type == word_class and (not values or self.value in values)


NOTHING = Terminal("")


def terminals(text: str, language: str, deck: Deck) -> list[Terminal]:
    vocabulary, speller = vocabulary_of(language, deck)
    words = [word for word in words_of(text, speller) if word.text not in QUOTES]
    found = list[Terminal]()
    for start, end, meanings in vocabulary.cut(tuple(word.text for word in words)):
        typed = text[words[start].start : words[end - 1].end]
        if card := next((meanings[kind] for kind in CARD_CLASSES if kind in meanings), None):
            own = _name(card, fold(typed).split() if "SUSPECT" in meanings else [""], vocabulary)
        elif meanings:
            own = [_listed(name) for name in next(iter(meanings)).split()]
        else:
            own = [_unlisted(words[start], speller, vocabulary)]
        is_repeat = bool(found) and found[-1].type == own[0].type in ("S", "CASE")
        found += [each._replace(typed=typed, at=words[start].start) for each in own[is_repeat:]]
    return _with_tag(found)


def _with_tag(found: list[Terminal]) -> list[Terminal]:
    """ "She hasn't got it, has she?" asks whether she has."""
    words = [each for each in found if each.type not in (PAUSE, FILLER)]
    denials = [each for each in words[1:-2] if each.type == "NOT"]
    is_asking = any(each.type in ("WHO", "WHICH") or each.value in ("which", "how_many") for each in words)
    knowing = [at for at, each in enumerate(found) if each.is_a(FILLER, "knowing") and found[at - 1].type != PAUSE]
    if knowing and is_asking:  # "how many of his cards do I know?"
        found[knowing[0]] = found[knowing[0]]._replace(type="MODAL", value="known")
    if len(denials) == 1 and not is_asking and any(each.is_a(FILLER, "doubt") for each in found):
        return [each for each in found if each not in denials]  # "holul nu e cumva la Green?"
    if (
        len(denials) != 1
        or is_asking
        or words[-2].type not in ("BE", "DO", "HAVE", "MODAL")
        or words[-1].value not in POINTERS
    ):
        return found
    return [*(each for each in found if each not in (*denials, *words[-2:])), Terminal(FILLER, "tag")]


def stretches(every: Sequence[Terminal], deck: Deck) -> list[list[Terminal]]:
    """A pause between two names is a comma in a list, and divides nothing."""
    joined = _with_lists(
        _without_also([each for each in _without_ornaments(every, deck.persons) if each.type != FILLER])
    )
    joined = [part for each, after in zip(joined, [*joined[1:], NOTHING], strict=False) for part in _apart(each, after)]
    return [list(run) for is_pause, run in groupby(joined, lambda each: each.type == PAUSE) if not is_pause]


def _listed(name: str) -> Terminal:
    word_class, _, value = name.partition(".")
    return Terminal(word_class, value)


def _name(card: str, typed: Sequence[str], vocabulary: Vocabulary) -> list[Terminal]:
    """With what its ending says: "greens" is Green's, and "colonelului" is of or to the colonel."""
    before, after = (
        [Terminal(name) for name, endings in vocabulary.endings[side].items() if word.endswith(tuple(endings))]
        for side, word in (("before", typed[0]), ("after", typed[-1]))
    )
    return [*before, Terminal("NAME", card), *after]


def _unlisted(word: Word, speller: Speller, vocabulary: Vocabulary) -> Terminal:
    if word.text.isdecimal() and len(word.text) <= MOST_DIGITS:
        return Terminal("NUMBER", str(int(word.text)))
    if not word.text[0].isalnum():
        return Terminal(PAUSE, word.text)
    for kind in () if speller.is_real(word.text) or len(word.text) <= MOST_DIGITS else CARD_CLASSES:
        if card := speller.card_like(word.text, kind, is_expected=False):
            return Terminal("NAME", card)
    if not speller.is_real(word.text):
        return Terminal(UNKNOWN)
    is_an_adverb = word.text.endswith(tuple(vocabulary.endings["any"].get(FILLER, ())))
    return Terminal(FILLER) if is_an_adverb else _listed(vocabulary.by_its_stem(word.text))


def _without_ornaments(every: Sequence[Terminal], suspects: Sequence[str]) -> Iterator[Terminal]:
    """Strange words that cannot change a question: "the disgraced Colonel", "in her reticule"."""
    padded, dropped = [NOTHING, NOTHING, *every, NOTHING], set[int]()
    has_verb = any(each.type == "VERB" for each in every)
    for is_strange, group in groupby(range(len(padded)), lambda at: padded[at].type == UNKNOWN):
        run = list(group)
        if not is_strange or len(run) > LONGEST_ORNAMENT:
            continue
        lead = next(at for at in reversed(range(run[0])) if not padded[at].is_a(FILLER, ""))
        following = padded[run[-1] + 1]
        is_determined = padded[lead].is_a(FILLER, "article") or padded[lead].type in ("THAT", "OWNER")
        is_named = following.is_a_card and padded[lead].type != "OWNER"
        is_a_title = following.value in suspects and has_verb and padded[lead].type != "OWNER"
        if is_a_title or (is_determined and (is_named or following.is_a("KIND", "accusation", "suggestion"))):
            dropped.update(run, [lead] * (padded[lead].type == "THAT"))
        elif padded[lead - 1].is_a("PREP", "in") and following.type == "OF" and is_determined:
            dropped.update(run, [run[-1] + 1])  # "amid the ferns of the conservatory"
        elif (
            padded[lead].type == "OWNER"
            and padded[lead - 1].is_a("PREP", "in", "for")
            and following.type in ("", PAUSE, FILLER)
        ):
            dropped.update(range(lead - 1, run[-1] + 1))
    return (each for at, each in enumerate(padded) if at not in dropped and each is not NOTHING)


def _apart(word: Terminal, following: Terminal) -> list[Terminal]:
    """ "Sorry", and "or" before a verb, begin a stretch."""
    begins = word.is_a("CORRECTION", "") or (
        word.is_a("OR", "") and following.type in ("BE", "DO", "HAVE", "MODAL", "VERB")
    )
    return [Terminal(PAUSE), word] if begins else [word]


def _without_also(found: Sequence[Terminal]) -> list[Terminal]:
    """Straight after a verb, "and" is Romanian for "also" or "both"."""
    verbs = {each.typed for each in found if each.type in ("HAVE", "BE", "VERB") and each.typed}
    is_also = [
        word.type in ("AND", "OR")
        and before.typed in verbs
        and (after.type in ("NAME", "ARTICLE", "CARD_OF") and after.value != "i")
        for before, word, after in zip([NOTHING, *found], found, [*found[1:], NOTHING], strict=False)
    ]
    if [each.type for each in found[:5] if each.type != PAUSE][:4] == ["HAVE", "NAME", "AND", "NAME"]:
        is_also[2] = any(each.type == "AND" for each in found[4:6]) and not any(each.type == "VERB" for each in found)
    return [word for word, also in zip(found, is_also, strict=True) if not also]


def _with_lists(found: Sequence[Terminal]) -> list[Terminal]:
    """Whatever stands between two names of a list becomes one joiner: "by Plum, and by Green"."""
    kept, index = list[Terminal](), 0
    while index < len(found):
        end = next((at for at in range(index, len(found)) if found[at].type == "NAME"), None)
        is_between = end is not None and bool(kept) and kept[-1].type == "NAME"
        if end is not None and is_between and (joiner := _joiner(kept, found[index:end], found[end:])):
            kept, index = [*kept, Terminal(joiner, "joins"), found[end]], end + 1
        else:
            kept, index = [*kept, found[index]], index + 1
    return kept


def _joiner(before: Sequence[Terminal], between: Sequence[Terminal], after: Sequence[Terminal]) -> str:
    repeated = [each[:2] for each in before[-4:] if each.type in ("PREP", "CASE")]
    types = {each.type for each in between if each[:2] not in (*repeated, (PAUSE, ","))} - {"BOTH", "CARD_OF"}
    if before[-1].value == after[0].value and before[-1].is_a_card and not types:
        return "CORRECTION"  # said twice
    is_subject = after[0].value in ("i", "he", "she", "it") and len(after) > 1 and after[1].type != PAUSE
    if len(types) == 1 and types < set(JOINERS) and not (is_subject and types == {"CORRECTION"}):
        return types.pop()
    following = [each.type for each in after[1:5] if each.type != PAUSE]
    goes_on = following[:2] in (["AND", "NAME"], ["OR", "NAME"]) or following[:3] == ["NAME", "AND", "NAME"]
    # In "nearer to the hall, the lounge or the study", the hall is no part of the choice.
    is_apart = len(before) > 1 and before[-2].is_a("PREP", "to", "of", "from") and following[:1] == ["OR"]
    is_paused = between[0].type == PAUSE if between else any(each.type in ("OF", "COMMA") for each in before[-2:-1])
    is_listed = before[-1].is_a_card and after[0].is_a_card and is_paused and goes_on
    return "COMMA" if is_listed and not types and not is_apart else ""
