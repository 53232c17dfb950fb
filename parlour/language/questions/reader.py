"""Reads a line as questions of fact."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace

from parlour.language.questions.clauses import Clause, Unread, clauses_of
from parlour.language.questions.context import Context, resolve
from parlour.language.questions.follow_ups import edited
from parlour.language.questions.lexer import NOTHING, UNKNOWN, Terminal, stretches, terminals
from parlour.language.questions.meaning import has_predicate, query_of
from parlour.language.questions.signs import Asked
from parlour.language.questions.stretches import (
    INVERTED,
    Stretch,
    is_of_the_game,
    readings,
)
from parlour.language.questions.tidying import CARDS
from parlour.queries.facts import EVENTS
from parlour.queries.query import CORRIDOR, Query
from parlour.queries.soundness import is_sound
from parlour.rules.cards import ENVELOPE, Deck

ONE_AT_A_TIME = ("holds", "size", "at", "distance", "doors", "passage", "threw")
MOST_TERMINALS = 40
MOST_EDITS = 2  # phrases, in a follow-up


def read_question(text: str, language: str, context: Context) -> Asked:
    every = terminals(text, language, context.deck)
    found = stretches(every, context.deck)
    is_of_fact = sum(map(len, found)) <= MOST_TERMINALS and not any(each.type == "ADVICE" for each in every)
    for parts in readings(found) if is_of_fact else ():
        with suppress(Unread):
            queries, follows = _read_all(parts, context)
            stands = all(map(is_of_the_game, parts))
            if stands or all(each.type != UNKNOWN for each in every):  # beside chat, "it" may mean anything
                return Asked(every, found, parts, queries, follows)
    return Asked(every, found)


def _read_all(parts: Sequence[Stretch], context: Context) -> tuple[tuple[Query, ...], bool]:
    """Each question may follow up the one before. One that only asks for the rest of an answer replaces it."""
    queries, follows = list[Query](), False
    for part in parts:
        query, edits = _read(part, context)
        if edits and queries and queries[-1].form == "whether" and query.form != "whether":
            queries.pop()
        follows |= edits and not queries and part is parts[0]
        queries += _one_by_one(query)
        named = [each for term in query.terms for each in term.ids if each in context.deck.kind_of]
        context = replace(context, last=query, found=(), turns=(), mentioned=[*named, *context.mentioned])
    distinct = {(each.relation, each.form, frozenset(each.mentions())): each for each in reversed(queries)}
    return tuple(each for each in dict.fromkeys(queries) if each in distinct.values()), follows


def read_stretch(stretch: Stretch, context: Context) -> Query:
    return _read(stretch, replace(context, last=None))[0]


def _read(stretch: Stretch, context: Context) -> tuple[Query, bool]:
    """With whether it was read as a follow-up. After "and", that is tried first."""
    given = list(stretch)
    if given[0].type == "AND":
        given[0] = Terminal("MARK", "follows")
    if len(given) > 1 and given[0].type in INVERTED and given[1].type == "NOT":
        del given[1]  # "hasn't he got it?" asks whether he has
    clauses = clauses_of(given)
    resolve(clauses, context)
    edit = _as_an_edit(clauses) if context.last else None
    counted = [each for clause in clauses for each in clause.phrases if each.det == "how_many" and each.kind in ("player", *CARDS)]
    is_whole = bool(counted) and not clauses[0].has("MARK", "it", "them") and (counted[0].kind == "player" or _is_of_the_house(context))
    is_placed = any(each.kind in CARDS and not each.ids for each in clauses[0].phrases) and any(each.ids for each in clauses[0].phrases)
    is_ranked = any(each.order and each.kind == "player" for each in clauses[0].phrases)
    if edit and not _stands_alone(edit) and not ((is_whole or is_placed or is_ranked) and given[0].type != "MARK"):
        with suppress(Unread):
            return _checked(edited(edit, context), given, context.deck), True
    return _checked(query_of(clauses, context), given, context.deck), False


def _is_of_the_house(context: Context) -> bool:
    """Then a count of cards is a new question, and no part of the last."""
    return context.last is not None and context.last.relation in ("passage", "doors", "distance", "at", "turn")


def _checked(query: Query, given: Stretch, deck: Deck) -> Query:
    """An answer that leaves out a name or a number is the answer to another question."""
    used = {*query.mentions(), *(each.value for each in given if query.relation.startswith(("may_", "must_", "passage")))}
    for before, word, after in zip([NOTHING, *given], given, [*given[1:], NOTHING], strict=False):
        is_needed = word.is_a_card and word.value not in (CORRIDOR, ENVELOPE) and after.type != "CORRECTION"
        counts = word.type == "NUMBER" and word.value != "1" and before.type not in ("S", "OF") and after.value != "card"
        is_any_such = before.is_a("DET", "any") and word.is_a_card and word.value not in deck.suspects and after.type != "CARD"
        if ((is_needed or counts) and word.value not in used) or (is_any_such and word.value != CORRIDOR and query.relation == "holds" and query.asked):
            raise Unread
    whats = [term for term in query.terms if term.role == "what"]
    if any(each.quantifier == "which" and each.kind == "card" for each in whats) and len(whats) > 1 and not query.named("who")[1:] and not any(each.type == "PREP" for each in given):
        raise Unread  # "well done, Green, what can I say?"
    if any(each.is_a("MODAL", "will") for each in given) and query.relation in EVENTS:
        raise Unread
    is_same = any(each.is_a("MARK", "same") for each in given)
    if not is_sound(query, deck) or (is_same and not any(each.together for each in query.parts())):
        raise Unread
    return query


def _as_an_edit(clauses: Sequence[Clause]) -> Clause | None:
    first, *rest = deepcopy(clauses)
    for clause in rest:
        first.absorb(clause)
    is_echo = (first.has("MARK", "follows") or first.has("DO", "make")) and not first.has("VERB") and any(each.det == "how_many" and each.kind in ("", "time") for each in first.phrases)
    return None if (has_predicate(first) and not is_echo) or len(first.phrases) > MOST_EDITS + first.has("MARK", "follows") else first


def _stands_alone(clause: Clause) -> bool:
    """ "Where is Green?" and "my cards?" need no verb of ours."""
    is_led = clause.has("MARK", "follows")
    asked = [phrase for phrase in clause.phrases if phrase.asks]
    others = [each for each in clause.phrases if each not in asked and (each.ids or each.kind or each.owner)]
    if clause.has("BE") and any(each.kind in ("room", "place", "weapon", "suspect") for each in asked) and not is_led and not others:
        return not clause.has("MARK", "it", "them")  # "în ce cameră sunt?"
    is_full = bool(others) or any(each.owner or each.kind not in ("", "who") for each in asked)
    if clause.has("MARK", "size") or (clause.has("MODAL") and is_full and not is_led):
        return True
    if any(each.owner and each.kind and (each.owner.is_asked or not is_led) for each in clause.phrases):
        return True
    if all(each.kind == "turn" or each.number is not None for each in clause.phrases) and not asked and len(clause.phrases) == 2:
        return False  # "turn 8"
    if clause.of_kind("turn", "suggestion", "throw", "accusation", "game", "dice") or clause.with_prep("after", "before"):
        return bool(asked) or not is_led
    if clause.has("MODAL", "possible") and clause.has("MARK", "it") and clause.has("BE"):
        return True  # "which weapons could it be?"
    if clause.has("MARK", "them") and not any(each.ids for each in others):
        return False  # "which of those are weapons?"
    if clause.has("DO", "make") and not any(each.kind for each in clause.phrases):
        return False  # "how many have I made?"
    if asked and is_led and others and others[0].at < asked[0].at and asked[0].kind != "who":
        return False  # "and Green, how often?"
    if asked:
        return any(each.ids or each.kind for each in others) and any(each.det != "how_many" or each.kind for each in asked)
    is_sentence = len(others) > 1 or clause.has("MARK", "it", "mine") or any(each.owner for each in others)
    return clause.has("BE") and bool(others) and is_sentence


def _one_by_one(query: Query) -> Iterator[Query]:
    """ "Where are Plum and Green?" is two questions."""
    listed = next((term for term in query.terms if term.quantifier == "all" and term.ids), None)
    is_plain = not (query.form == "whether" or query.together or query.negated or query.modality)
    if listed and is_plain and query.relation in ONE_AT_A_TIME:
        yield from (query.replacing(listed, listed.but(ids=(each,), quantifier="any")) for each in listed.ids)
    else:
        yield query
