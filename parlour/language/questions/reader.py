"""Reads a line as questions of fact. Every word must be followed, except in chat that stands apart."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from parlour.language.questions.clauses import Clause, Unread, clauses_of
from parlour.language.questions.context import Context, resolve
from parlour.language.questions.follow_ups import edited
from parlour.language.questions.lexer import UNKNOWN, Terminal, stretches, terminals
from parlour.language.questions.meaning import has_predicate, query_of
from parlour.queries.query import Query

Stretch = Sequence[Terminal]
ASKING = ("WHO", "WHICH")
INVERTED = ("HAVE", "BE", "DO", "MODAL")
POINTERS = ("i", "me", "myself", "it", "them", "he", "she", "him", "her", "there", "here", "self")
ONE_AT_A_TIME = ("holds", "size", "at", "distance", "doors", "passage", "threw")
NARROWING = ("VERB", "STATE", "NUMBER", "ORDER", "EXTREME", "COMPARE", "NOT")
MOST_TERMINALS = 40


@dataclass(frozen=True)
class Asked:
    queries: tuple[Query, ...] = ()
    is_worded: bool = False  # as a question: with a question word, the verb first, or a tag
    is_marked: bool = False  # with a question mark
    is_polite: bool = False  # "can you …?" may be a request
    is_follow_up: bool = False
    is_led: bool = False  # by "and" or "what about"
    is_narrow: bool = False  # it is put as a question, and names or counts something
    words: str = ""  # those that were not followed, in what is otherwise a question about the game


def read_question(text: str, language: str, context: Context) -> Asked:
    every = terminals(text, language, context.deck)
    found = stretches(every)
    is_worded = any(map(_is_a_question, found)) or any(each.value == "tag" for each in every)
    is_led = any(stretch[0].type == "AND" or stretch[0][:2] == ("MARK", "follows") for stretch in found)
    asked = Asked((), is_worded, "?" in text, any(each.value == "polite" for each in every), is_led=is_led)
    if sum(map(len, found)) <= MOST_TERMINALS:
        for parts in _readings(found):
            with suppress(Unread):
                read = [_read(part, context) for part in parts]
                queries = tuple(each for query, _ in read for each in _one_by_one(query))
                return replace(asked, queries=queries, is_follow_up=any(follows for _, follows in read))
    strange = [each.typed for stretch in found if _is_of_the_game(stretch) for each in stretch if each.type == UNKNOWN]
    is_narrow = any(_names_a_card(stretch) or any(map(_narrows, stretch)) for stretch in found)
    return replace(asked, is_narrow=is_narrow and (is_worded or asked.is_marked), words=" ".join(strange))


def _narrows(terminal: Terminal) -> bool:
    return terminal.type in NARROWING or terminal.value in ("how_many", "except")


def _asks(terminal: Terminal) -> bool:
    return terminal.type in ASKING or terminal[:2] in (("DET", "which"), ("DET", "how_many"), ("OWNER", "who"))


def _is_a_question(stretch: Stretch) -> bool:
    begun = [each for each in stretch if each.type not in ("AND", "CORRECTION") and each[:2] != ("MARK", "follows")]
    return any(_asks(each) or each[:2] == ("MARK", "polar") for each in stretch) or bool(begun and begun[0].type in INVERTED)


def _names_a_card(stretch: Stretch) -> bool:
    return any(each.type == "NAME" and each.value not in POINTERS for each in stretch)


def _is_of_the_game(stretch: Stretch) -> bool:
    return _names_a_card(stretch) or any(each.type in ("KIND", "CARD", "VERB", "STATE", "NUMBER") for each in stretch)


def _is_followed(stretch: Stretch) -> bool:
    return all(each.type != UNKNOWN for each in stretch)


def _without_preamble(stretch: Stretch) -> Stretch:
    """Dictation has no commas: "my display cut out which cards do I hold"."""
    strange = max((at for at, each in enumerate(stretch) if each.type == UNKNOWN), default=-1)
    start = next((at for at, each in enumerate(stretch) if at > strange and (_asks(each) or each.type == "DO")), 0)
    start -= start > strange + 1 and stretch[start - 1].type == "PREP"
    before = stretch[:start]
    is_chat = not _names_a_card(before) and not any(_asks(each) or each.value == "except" for each in before)
    return stretch[start:] if strange >= 0 and is_chat and len(stretch) - start > 2 else stretch


def _readings(found: Sequence[Stretch]) -> Iterator[list[Stretch]]:
    """The whole line as one question, then as several, then without the talk that led up to it."""
    kept: list[Stretch] = []
    for stretch in map(_without_preamble, found):
        if _is_followed(stretch):
            kept.append(stretch)
        elif _names_a_card(stretch) or any(each.value == "except" or each.type in ("NUMBER", "LINK") and kept for each in stretch):
            return
        elif kept and _is_of_the_game(stretch) and not any(each.value in POINTERS for each in stretch):
            return
    whole = [each for stretch in kept for each in stretch]
    if not whole:
        return
    cuts = [at for at, each in enumerate(whole) if each.type == "AND" and not each.value and at and _is_a_question(whole[at + 1 : at + 3])]
    if len(cuts) == 1 and all(map(_is_a_question, (halves := [whole[: cuts[0]], whole[cuts[0] + 1 :]]))) and _names_a_card(halves[1]):
        yield list(halves)
    if len(kept) > 1 and all(_is_a_question(each) and _names_a_card(each) for each in kept):
        yield kept[-1:] if kept[-1][0].type == "CORRECTION" else kept
    yield [whole]
    for start in range(1, len(kept)):
        if _is_a_question(kept[start]) and not any(each.value == "except" for stretch in kept[:start] for each in stretch):
            topics = [each for stretch in kept[:start] for each in stretch if _names_a_card([each])]
            rest = [each for stretch in kept[start:] for each in stretch]
            pointers = [at for at, each in enumerate(rest) if each[:2] == ("NAME", "it")]
            if not topics:
                yield [rest]
            elif len(topics) == 1 and pointers:
                yield [[*rest[: pointers[-1]], *topics, *rest[pointers[-1] + 1 :]]]
    for end in range(len(kept) - 1, 0, -1):
        if _is_a_question(kept[end - 1]) and not any(map(_is_of_the_game, kept[end:])):
            yield [[each for stretch in kept[:end] for each in stretch]]


def _read(stretch: Stretch, context: Context) -> tuple[Query, bool]:
    given = list(stretch)
    if given[0].type == "AND":
        given[0] = Terminal("MARK", "follows")
    if len(given) > 1 and given[0].type in INVERTED and given[1].type == "NOT":
        del given[1]  # "hasn't he got it?" asks whether he has
    clauses = clauses_of(given)
    resolve(clauses, context)
    if context.last and not any(map(has_predicate, clauses)) and not any(map(_stands_alone, clauses)):
        for clause in clauses[1:]:
            clauses[0].absorb(clause)
        return edited(clauses[0], context), True
    return query_of(clauses, context), False


def _stands_alone(clause: Clause) -> bool:
    """ "Where is Green?" and "my cards?" need no verb of ours."""
    is_led = clause.has("MARK", "follows")
    asked = [phrase for phrase in clause.phrases if phrase.is_asked or (phrase.owner and phrase.owner.is_asked)]
    others = [phrase for phrase in clause.phrases if phrase not in asked and (phrase.ids or phrase.kind or phrase.owner)]
    is_owned = any(phrase.owner and phrase.kind and (phrase.owner.is_asked or not is_led) for phrase in clause.phrases)
    is_counting = all(phrase.det == "how_many" and not phrase.kind for phrase in asked)
    nouns = clause.of_kind("turn", "suggestion", "throw", "accusation", "game", "dice") or clause.with_prep("after", "before")
    is_sentence = clause.has("BE") and bool(others) and (len(others) > 1 or clause.has("MARK", "it", "mine") or any(each.owner for each in others))
    return bool((asked and others and not is_counting) or is_owned or is_sentence or (nouns and (asked or not is_led)) or clause.has("MARK", "size"))


def _one_by_one(query: Query) -> Iterator[Query]:
    """ "Where are Plum and Green?" is two questions."""
    listed = next((term for term in query.terms if term.quantifier == "all" and term.ids), None)
    if listed and query.form != "whether" and query.relation in ONE_AT_A_TIME and not (query.together or query.negated or query.modality):
        for each in listed.ids:
            yield query.replacing(listed, listed.but(ids=(each,), quantifier="any"))
    else:
        yield query
