"""The ways in which a line's stretches may make up its questions, the likeliest first."""

from collections.abc import Iterator, Sequence

from parlour.language.questions.chat import followed, start_of_question
from parlour.language.questions.lexer import Terminal
from parlour.language.questions.stretches import (
    INVERTED,
    Stretch,
    asks,
    excepts,
    is_a_question,
    is_of_the_game,
    joined,
    names_a_card,
)

BARE = ("WHO", "WHICH", "DET", "KIND", "NUMBER", "BE", "THAT")  # the words of a question that only asks for more


def readings(found: Sequence[Stretch]) -> Iterator[list[Stretch]]:
    """The line as several questions, then as one, then without the talk before or after it."""
    kept = followed([each for each in _glossed(found) if any(word.type != "CORRECTION" for word in each)])
    if not kept:
        return
    whole = joined(_unfronted(kept))
    questions = [each for each in kept if _is_a_whole_question(each)]
    if len(questions) == 1 < len(kept) and all(
        each is questions[0] or _is_an_aside(each, questions[0]) for each in kept
    ):
        yield [joined(questions)]
    if (
        is_a_question(kept[0])
        and len(kept[0]) <= 4
        and not any(each.type in ("VERB", "STATE") or each.type == "HAVE" for each in kept[0][1:])
    ):
        yield [whole]  # "does the cook, Mrs White, have it?"
    yield from ([each] for each in _unembedded(whole))
    yield from _several(kept, whole)
    yield [whole]
    yield from ([rest] for rest in _without_lead(kept))
    for end in reversed(range(1, len(kept))):
        if is_a_question(kept[end - 1]) and not any(map(is_of_the_game, kept[end:])):
            yield [joined(kept[:end])]
    if not names_a_card(joined(kept[:-1])) and (start := start_of_question(kept[-1], 0)):
        yield [kept[-1][start:]]


def _glossed(found: Sequence[Stretch]) -> Sequence[Stretch]:
    """In "what did I show him, Mustard I mean", the name stands for the last pronoun."""
    if len(found) < 3 or [each.type for each in (*found[-2], *found[-1])] != ["NAME", "CORRECTION"]:
        return found
    words = list(found[-3])
    pronouns = [at for at, each in enumerate(words) if each.is_a("NAME", "he", "she", "him", "it", "me", "there")]
    if not pronouns:
        return found
    words[pronouns[-1]] = found[-2][0]
    return [*found[:-3], words]


def _unfronted(kept: Sequence[Stretch]) -> Sequence[Stretch]:
    """ "When I asked about the rope, what was I shown?" has its subclause moved to the end."""
    whole = joined(kept)
    is_when = len(whole) > 2 and whole[0].is_a("DET", "which") and whole[1].is_a("KIND", "time")
    lead = 2 if is_when else 1
    if not (is_when or whole[0].is_a("MARK", "polar", "if") or whole[0].is_a("LINK", "when")):
        return kept
    main = next((at for at, each in enumerate(whole) if at > lead and asks(each)), len(kept[0]))
    if main == len(whole) or not is_a_question(whole[main:]) or (len(kept) == 1 and whole[lead].type in ("DO", "BE")):
        return kept
    main -= whole[main - 1].type == "PREP" and main != len(kept[0])
    return [whole[main:], [Terminal("LINK", "if" if whole[0].type == "MARK" else "when"), *whole[lead:main]]]


def _unembedded(whole: Stretch) -> Iterator[Stretch]:
    """ "Which of the rooms I named are left?" has its relative clause moved to the end."""
    noun = next(
        (at for at, each in enumerate(whole) if each.is_a("KIND", "card", "suspect", "weapon", "room")), len(whole)
    )
    start = noun + 1 + any(each.type in ("THAT", "WHICH") for each in whole[noun + 1 : noun + 2])
    if start >= len(whole) or (start == noun + 1 and whole[start].type != "NAME"):
        return
    said = (
        at
        for at in range(start, len(whole))
        if whole[at].type in ("VERB", "STATE") or whole[at].is_a("NAME", "envelope")
    )
    verb = next(said, len(whole))
    end = next((at for at in range(verb + 1, len(whole)) if whole[at].type in INVERTED or asks(whole[at])), None)
    if end and any(each.type in ("VERB", "STATE", "KIND") or each.is_a("NAME", "envelope") for each in whole[end:]):
        yield [*whole[: noun + 1], Terminal("MARK"), *whole[end:], Terminal("LINK", "that"), *whole[start:end]]


def _several(kept: Sequence[Stretch], whole: Stretch) -> Iterator[list[Stretch]]:
    last = kept[-1]
    if (
        len(kept) > 1
        and asks(last[0])
        and len(last) <= 3
        and all(each.type in BARE or each.value == "it" for each in last)
    ):
        yield [joined(kept[:-1]), last]  # "Has anyone named it? Who?"
    ands = (at for at, each in enumerate(whole) if at and each.is_a("AND", ""))
    cuts = [at for at in ands if is_a_question(whole[at + 1 : at + 3]) and _has_own_subject(whole[at + 1 :])]
    if len(cuts) == 1 and is_a_question(whole[: cuts[0]]):
        yield [whole[: cuts[0]], whole[cuts[0] :]]
    if len(kept) > 1 and all(map(_is_a_whole_question, kept)) and _unfronted(kept) is kept:
        if kept[-1][0].type != "CORRECTION":
            yield list(kept)
        elif names_a_card(kept[-1]):
            yield [kept[-1]]


def _is_an_aside(stretch: Stretch, question: Stretch) -> bool:
    """A sentence of its own that adds no name or number: "I'm asking", "I am Mrs Peacock"."""
    names = [each.value for each in stretch if each.is_a_card or each.type == "NUMBER"]
    has_verb = any(each.type in ("VERB", "BE") for each in stretch)
    is_bound = stretch[0].type in ("PREP", "OF", "LINK", "MARK", "KIND", "STATE") or any(map(asks, stretch))
    is_bound |= stretch[0].type == "NOT" and stretch[0].at > question[0].at
    return has_verb and not is_bound and all(names_a_card(question, name) for name in names)


def _is_a_whole_question(stretch: Stretch) -> bool:
    is_pointed = names_a_card(stretch) or (
        any(map(asks, stretch)) and any(each.type == "NAME" or each.type == "STATE" for each in stretch)
    )
    return is_a_question(stretch) and not stretch[0].is_a("DET", "any") and is_pointed


def _has_own_subject(stretch: Stretch) -> bool:
    return any(asks(each) or each.type in ("NAME", "DET") for each in stretch[:3])


def _without_lead(kept: Sequence[Stretch]) -> Iterator[Stretch]:
    """What led up to the question is dropped, unless it gives the card that "it" stands for."""
    for start in range(1, len(kept)):
        lead, rest = joined(kept[:start]), joined(kept[start:])
        if is_a_question(kept[start]) and not excepts(lead):
            topics = [each for each in lead if each.is_a_card]
            pointers = [at for at, each in enumerate(rest) if each.is_a("NAME", "it")]
            if not topics or (
                not pointers
                and any(map(asks, rest))
                and not any(map(is_a_question, kept[:start]))
                and any(each.type == "VERB" for each in lead)
            ):
                yield rest
            elif len(topics) == 1 and pointers:
                yield [*rest[: pointers[-1]], *topics, *rest[pointers[-1] + 1 :]]
