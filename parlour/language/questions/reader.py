"""Reads a line as questions of fact."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from parlour.language.questions.checks import checked
from parlour.language.questions.clauses import Unread, clauses_of
from parlour.language.questions.context import Context
from parlour.language.questions.ellipsis import as_an_edit
from parlour.language.questions.lexer import UNKNOWN, Terminal, stretches, terminals
from parlour.language.questions.meaning.follow_ups import edited
from parlour.language.questions.meaning.subclauses import query_of
from parlour.language.questions.pronouns import resolve
from parlour.language.questions.readings import readings
from parlour.language.questions.signs import Asked
from parlour.language.questions.stretches import INVERTED, Stretch, is_of_the_game
from parlour.queries.query import Query, Term

ONE_AT_A_TIME = ("holds", "size", "at", "distance", "doors", "passage", "threw")
MOST_TERMINALS = 40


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
        if (
            queries
            and (edits or query.relation == queries[-1].relation)
            and queries[-1].form == "whether"
            and query.form != "whether"
        ):
            queries.pop()
        follows |= edits and not queries and part is parts[0]
        queries += _one_by_one(_with_everyone(query, context), _says_both(part))
        named = [each for term in query.terms for each in term.ids if each in context.deck.kind_of]
        context = replace(context, last=query, found=(), turns=(), mentioned=[*named, *context.mentioned])
    distinct = {_gist(each): each for each in reversed(queries)}
    return tuple(each for each in dict.fromkeys(queries) if each in distinct.values()), follows


def _gist(query: Query) -> object:
    """ "Where am I, in which room?" asks one thing twice."""
    kind = query.asked.kind if query.asked and query.asked.role == "what" else ""
    return query.relation, query.form, kind, frozenset(query.mentions())


def read_stretch(stretch: Stretch, context: Context) -> Query:
    return _read(stretch, replace(context, last=None))[0]


def _read(stretch: Stretch, context: Context) -> tuple[Query, bool]:
    """With whether it was read as a follow-up."""
    given = list(stretch)
    if given[0].type == "AND":
        given[0] = Terminal("MARK", "follows")
    if len(given) > 1 and given[0].type in INVERTED and given[1].type == "NOT":
        del given[1]  # "hasn't he got it?" asks whether he has
    clauses = clauses_of(given)
    resolve(clauses, context)
    if context.last and (edit := as_an_edit(clauses, context.last)):
        with suppress(Unread):
            return checked(edited(edit, context), given, context.deck, context.rounds), True
    return checked(query_of(clauses, context), given, context.deck, context.rounds), False


def _with_everyone(query: Query, context: Context) -> Query:
    """ "How many cards has each?" and "where are the others?" have an answer for each player."""
    who, public = query.term("who"), context.view.public
    is_one_each = query.form == "measure" or (query.relation == "at" and query.asked is not who and query.asked)
    if not who or who.ids or query.relation not in ("size", "at") or not is_one_each or query.extreme:
        return query
    if query.negated or not (who.quantifier == "all" or who.excluded or query.relation == "size"):
        return query
    seats = tuple(seat for seat in public.seats if seat not in who.excluded)
    if (query.relation == "size" and len({public.sizes[seat] for seat in seats}) == 1) or who.kind == "weapon":
        return query
    return query.replacing(who, Term("who", seats, who.kind, "all"))


def _one_by_one(query: Query, is_both: bool) -> Iterator[Query]:
    """ "Where are Plum and Green?" is two questions."""
    listed = next((term for term in query.terms if term.quantifier == "all" and term.ids), None)
    is_plain = not (query.form == "whether" or query.together or query.negated or query.modality or is_both)
    if listed and is_plain and query.relation in ONE_AT_A_TIME:
        yield from (query.replacing(listed, listed.but(ids=(each,), quantifier="any")) for each in listed.ids)
    else:
        yield query


def _says_both(part: Stretch) -> bool:
    """Romanian says "and Plum and Green" for "both"."""
    return any(each.type == "BOTH" for each in part) or sum(each.type == "AND" for each in part[1:]) > 1
