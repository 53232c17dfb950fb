"""Which stretches of a line make its questions. Every word must be followed, except in chat that stands apart."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from parlour.language.questions.lexer import UNKNOWN, Terminal

Stretch = Sequence[Terminal]
INVERTED = ("HAVE", "BE", "DO", "MODAL")
BARE = ("WHO", "WHICH", "DET", "KIND", "NUMBER", "BE", "THAT")  # the words of a question that only asks for more
SHORTEST_QUESTION = 3  # terminals, after talk that has no pause to end it


def asks(terminal: Terminal) -> bool:
    return terminal.type in ("WHO", "WHICH") or terminal.is_a("DET", "which", "how_many") or terminal.is_a("OWNER", "who")


def leads_on(terminal: Terminal) -> bool:
    return terminal.type == "AND" or terminal.is_a("MARK", "follows")


def is_a_question(stretch: Stretch) -> bool:
    begun = [each for each in stretch if not leads_on(each) and each.type != "CORRECTION"]
    if len(begun) < 2:
        return any(map(asks, begun))
    if begun[0].is_a("DO", "make") or (begun[0].is_a("DO", "do") and begun[1].type in ("NOT", "VERB", "LET")):
        return False  # an order
    if begun[0].type in INVERTED or begun[0].is_a("MARK", "polar") or begun[0].is_a("DET", "any"):
        return True
    # In "the rope is what he used", the "what" asks nothing.
    wh = (at for at, each in enumerate(begun) if asks(each))
    return any(at == 0 or (begun[at - 1].type != "BE" and not begun[at].is_a("WHO", "relative")) or begun[at - 1].type == "PREP" for at in wh)


def names_a_card(stretch: Stretch, *cards: str) -> bool:
    return any(each.is_a_card and each.is_a("NAME", *cards) for each in stretch)


def is_of_the_game(stretch: Stretch) -> bool:
    return names_a_card(stretch) or any(each.type in ("KIND", "CARD", "VERB", "STATE", "NUMBER") for each in stretch)


def readings(found: Sequence[Stretch]) -> Iterator[list[Stretch]]:
    """The line as several questions, then as one, then without the talk before or after it."""
    kept = _followed([each for each in found if any(word.type != "CORRECTION" for word in each)])
    if not kept:
        return
    whole = _joined(_unfronted(kept))
    questions = [each for each in kept if _is_a_whole_question(each)]
    if len(questions) == 1 < len(kept) and all(each is questions[0] or _is_an_aside(each, questions[0]) for each in kept):
        yield [_joined(questions)]
    if is_a_question(kept[0]) and len(kept[0]) <= 4 and not any(each.type in ("VERB", "STATE") or each.type == "HAVE" for each in kept[0][1:]):
        yield [whole]  # "does the cook, Mrs White, have it?"
    yield from ([each] for each in _unembedded(whole))
    yield from _several(kept, whole)
    yield [whole]
    yield from ([rest] for rest in _without_lead(kept))
    for end in reversed(range(1, len(kept))):
        if is_a_question(kept[end - 1]) and not any(map(is_of_the_game, kept[end:])):
            yield [_joined(kept[:end])]
    if not names_a_card(_joined(kept[:-1])) and (start := _start_of_question(kept[-1], 0)):
        yield [kept[-1][start:]]


def _joined(stretches: Sequence[Stretch]) -> list[Terminal]:
    """After a pause, "who" and "which" ask, even if a noun came before it."""
    opening = {"WHO": Terminal("WHO"), "WHICH": Terminal("DET", "which")}
    firsts = {stretch[0].at for stretch in stretches if stretch}
    words = (each for stretch in stretches for each in stretch)
    return [opening.get(each.type, each)._replace(at=each.at) if each.at in firsts else each for each in words]


def _excepts(stretch: Stretch) -> bool:
    return any(each.is_a("PREP", "except") for each in stretch)


def _followed(found: Sequence[Stretch]) -> list[Stretch]:
    """Without the stretches of chat. Nothing, if one that was not followed may bear on the question."""
    kept: list[Stretch] = []
    for index, stretch in enumerate(found):
        strange = [at for at, each in enumerate(stretch) if each.type == UNKNOWN]
        if kept and stretch[0].is_a("MARK", "if") and not any(each.is_a_card or each.type in ("NUMBER", "KIND") for each in stretch):
            continue  # "…, if I may ask"
        if kept and stretch[0].type == "OR" and not names_a_card(stretch) and not any(each.type == "NUMBER" for each in stretch):
            continue  # "…, or am I imagining it?"
        if not strange:
            kept.append(stretch)
        elif start := _start_of_question(stretch, strange[-1]):
            kept.append(stretch[start:])
        elif end := _end_of_question(stretch, strange[0]):
            kept.append(stretch[:end])
        elif not kept and _is_a_remark(stretch, found[index + 1 :]):
            kept.append([each for each in stretch if each.is_a_card and not names_a_card(_joined(found[index + 1 :]), each.value)])
            kept = [each for each in kept if each]
        elif names_a_card(stretch) or (_excepts(stretch) and stretch[0].type == "PREP") or (kept and _may_narrow(stretch)):
            return []
        elif not kept and _is_a_topic(stretch, found[index + 1 :]):
            kept.append([each for each in stretch if each.is_a("KIND", "suspect", "weapon", "room")])
    return kept


def _may_narrow(stretch: Stretch) -> bool:
    if stretch[0].is_a("LINK", "that"):
        return False  # "…, că nu mai țin minte"
    is_personal = any(each.type == "NAME" for each in stretch)
    return any(each.type in ("NUMBER", "LINK") for each in stretch) or (is_of_the_game(stretch) and not is_personal)


def _is_a_remark(stretch: Stretch, rest: Sequence[Stretch]) -> bool:
    """ "White looks shifty, has she got it?" gives a name for the question's pronoun."""
    names = [each.value for each in stretch if each.is_a_card]
    following = _joined(rest)
    is_taken_up = any(each.is_a("NAME", "he", "she", "him", "it", *names) or each.is_a("OWNER", "he", "she") for each in following)
    return len(names) == 1 and not (is_a_question(stretch) or _excepts(stretch)) and any(map(is_a_question, rest)) and is_taken_up


def _is_a_topic(stretch: Stretch, rest: Sequence[Stretch]) -> bool:
    """ "So many rooms! How many are left?"."""
    kinds = [each for each in stretch if each.is_a("KIND", "suspect", "weapon", "room")]
    return len(kinds) == 1 and bool(rest) and not any(each.type in ("KIND", "CARD") or each.is_a_card for each in _joined(rest))


def _start_of_question(stretch: Stretch, after: int) -> int:
    """Dictation has no commas: "my display cut out which cards do I hold"."""
    start = next((at for at, each in enumerate(stretch) if at > after and (asks(each) or each.type == "DO")), 0)
    start -= start > after + 1 and stretch[start - 1].type == "PREP"
    before = stretch[:start]
    asks_before = any(asks(each) and each.typed != after_it.typed for each, after_it in pairwise(stretch[: start + 1]))
    is_inverted = len(before) > 1 and before[0].type in INVERTED and before[1].type in ("NAME", "DET") and not asks(stretch[start])
    is_chat = not (names_a_card(before) or _excepts(before) or asks_before or is_inverted)
    is_chat &= any(each.type in (UNKNOWN, "NOT") or each.is_a("NAME", "i") for each in before)
    return start if is_chat and len(stretch) - start >= SHORTEST_QUESTION else 0


def _end_of_question(stretch: Stretch, before: int) -> int:
    """ "What did she show me I didn't catch it": a second subject begins talk of its own."""
    subjects = [at for at in range(before) if stretch[at].is_a("NAME", "i", "he", "she")]
    links = [at for at in range(before) if stretch[at].is_a("LINK", "that") and subjects and subjects[-1] - at <= 3]
    end = max(links or subjects, default=0)
    head, tail = stretch[:end], stretch[end:]
    is_whole = is_a_question(head) and is_of_the_game(head) and head[-1].type in ("NAME", "KIND", "CARD", "VERB", "STATE")
    is_apart = len(tail) >= SHORTEST_QUESTION and not any(each.is_a_card or each.type in ("NUMBER", "KIND") for each in tail)
    return end if is_whole and is_apart and (names_a_card(head) or any(each.type == "NAME" for each in head)) else 0


def _unfronted(kept: Sequence[Stretch]) -> Sequence[Stretch]:
    """ "When I asked about the rope, what was I shown?" has its subclause moved to the end."""
    whole = _joined(kept)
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
    noun = next((at for at, each in enumerate(whole) if each.is_a("KIND", "card", "suspect", "weapon", "room")), len(whole))
    start = noun + 1 + any(each.type in ("THAT", "WHICH") for each in whole[noun + 1 : noun + 2])
    if start >= len(whole) or (start == noun + 1 and whole[start].type != "NAME"):
        return
    said = (at for at in range(start, len(whole)) if whole[at].type in ("VERB", "STATE") or whole[at].is_a("NAME", "envelope"))
    verb = next(said, len(whole))
    end = next((at for at in range(verb + 1, len(whole)) if whole[at].type in INVERTED or asks(whole[at])), None)
    if end and any(each.type in ("VERB", "STATE", "KIND") or each.is_a("NAME", "envelope") for each in whole[end:]):
        yield [*whole[: noun + 1], Terminal("MARK"), *whole[end:], Terminal("LINK", "that"), *whole[start:end]]


def _several(kept: Sequence[Stretch], whole: Stretch) -> Iterator[list[Stretch]]:
    last = kept[-1]
    if len(kept) > 1 and asks(last[0]) and len(last) <= 3 and all(each.type in BARE or each.value == "it" for each in last):
        yield [_joined(kept[:-1]), last]  # "Has anyone named it? Who?"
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
    is_bound = stretch[0].type in ("PREP", "OF", "LINK", "MARK", "KIND", "STATE", "NOT") or any(map(asks, stretch))
    return has_verb and not is_bound and all(names_a_card(question, name) for name in names)


def _is_a_whole_question(stretch: Stretch) -> bool:
    is_pointed = names_a_card(stretch) or (any(map(asks, stretch)) and any(each.type == "NAME" or each.type == "STATE" for each in stretch))
    return is_a_question(stretch) and not stretch[0].is_a("DET", "any") and is_pointed


def _has_own_subject(stretch: Stretch) -> bool:
    return any(asks(each) or each.type == "NAME" or each.is_a("KIND", "who") for each in stretch)


def _without_lead(kept: Sequence[Stretch]) -> Iterator[Stretch]:
    """What led up to the question is dropped, unless it gives the card that "it" stands for."""
    for start in range(1, len(kept)):
        lead, rest = _joined(kept[:start]), _joined(kept[start:])
        if is_a_question(kept[start]) and not _excepts(lead):
            topics = [each for each in lead if each.is_a_card]
            pointers = [at for at, each in enumerate(rest) if each.is_a("NAME", "it")]
            if not topics or (not pointers and any(map(asks, rest)) and not any(map(is_a_question, kept[:start])) and any(each.type == "VERB" for each in lead)):
                yield rest
            elif len(topics) == 1 and pointers:
                yield [*rest[: pointers[-1]], *topics, *rest[pointers[-1] + 1 :]]
