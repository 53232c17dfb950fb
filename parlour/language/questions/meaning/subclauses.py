"""Hangs a question's subclauses on its main clause."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace

from parlour.language.questions.clauses import Clause, Phrase, Unread
from parlour.language.questions.context import Context
from parlour.language.questions.meaning.relation import query_in
from parlour.language.questions.meaning.times import TURNS
from parlour.queries.facts import EVENTS
from parlour.queries.query import Query, Term
from parlour.rules.cards import ENVELOPE


def has_predicate(clause: Clause) -> bool:
    if clause.has("VERB") or clause.of_kind("door", "passage", "step", "hand", "solution"):
        return True
    if clause.has("HAVE") and len(clause.phrases) == 1 and clause.phrases[0].ids:
        return False  # "has Plum?"
    is_stated = clause.has("MARK", "walking") or any(each.state or ENVELOPE in each.ids for each in clause.phrases)
    has_holder = any(each.ids or each.kind in ("who", "player") or each.det == "which" for each in clause.phrases)
    return is_stated or (clause.has("HAVE") and has_holder)


def query_of(clauses: Sequence[Clause], context: Context) -> Query:
    main, subclauses = clauses[0], _that_stand(clauses)
    whole = deepcopy([main, *subclauses])
    try:
        query = query_in(main, context, is_dated=any(clause.link == "when" for clause in subclauses))
        for clause in subclauses:
            query = (
                _dated(query, clause, context)
                if _picks_turns(main, clause)
                else _narrowed(query, main, clause, context)
            )
    except Unread:
        if not subclauses or any(clause.link == "when" or clause.has("NOT") for clause in subclauses):
            raise
        for clause in whole[1:]:
            _merge(whole[0], clause)
        return query_in(whole[0], context)
    return query


def _that_stand(clauses: Sequence[Clause]) -> list[Clause]:
    """A subclause that says nothing by itself is a part of the one before: "who was it that passed?"."""
    main, standing = clauses[0], list[Clause]()
    for clause in (each for each in clauses[1:] if (each.phrases or each.words) and not _is_a_tag(each)):
        if clause.link == "when" and clause.has("DO") and not clause.has("VERB") and len(clause.phrases) > 2:
            clause.words.append(("VERB", "suggested", clause.places("DO")[0]))  # "when he did Plum with the rope"
        stands = _stands(clause, main)
        if clause.link == "or" or (clause.link == "and" and not stands and clause.has("NOT")):
            raise Unread
        if stands:
            standing.append(clause)
        else:
            _merge(standing[-1] if standing else main, clause)
    if len(standing) == 1 and standing[0].link == "when" and not has_predicate(main):
        _merge(main, standing.pop())  # "where was I when I asked?" is "where did I ask?"
    if standing and main.has("VERB", "suggested") and standing[0].values("VERB") == ["guilty"]:
        standing.pop(0)  # "with what did he say that it was done?"
    return standing


def _is_a_tag(clause: Clause) -> bool:
    """ "Or is that not allowed?"."""
    return clause.link == "or" and clause.has("NOT") and all(not each.ids or each.case for each in clause.phrases)


def _stands(clause: Clause, main: Clause) -> bool:
    if clause.link == "if" or main.has("MODAL", "must", "will") or main.has("MARK", "habit"):
        return False
    if clause.link == "when":
        return has_predicate(clause) or bool(clause.of_kind("suggestion", "accusation"))
    return has_predicate(clause) and has_predicate(main)


def _merge(main: Clause, clause: Clause) -> None:
    """Whoever is in both is there once."""
    known = [each.ids for each in main.phrases if each.ids] + [each.owner.ids for each in main.phrases if each.owner]
    clause.drop(*(each for each in clause.phrases if each.case == "subject" and each.ids in known))
    named = [each.ids for each in clause.phrases if not each.case]
    main.drop(*(each for each in main.phrases if each.case and each.ids in named))
    main.absorb(clause)


def _picks_turns(main: Clause, clause: Clause) -> bool:
    is_of_cards = any(each.is_asked and each.kind not in ("who", "player", "suggestion") for each in main.phrases)
    return clause.link == "when" or (bool(main.of_kind("suggestion")) and not is_of_cards)


def _dated(query: Query, clause: Clause, context: Context) -> Query:
    """ "…when Green asked about the rope"."""
    clause.words.append(("MARK", "polar", -1))
    if clause.link == "that" and len(clause.phrases) == 1 and clause.phrases[0].at > max(clause.places("VERB") or [0]):
        clause.phrases[0].sense = "card"  # "a suggestion that included White"
    event = query_in(clause, context)
    if query.relation not in EVENTS or event.relation not in EVENTS or event.form != "whether":
        raise Unread
    terms = tuple(term.but(quantifier="any") if term.quantifier == "which" else term for term in event.terms)
    when = event.but(terms=(*terms, TURNS), form="which", together=True)
    return query.but(terms=(*query.terms, Term("turn", kind="turn", conditions=(when,))))


def _narrowed(query: Query, main: Clause, clause: Clause, context: Context) -> Query:
    """ "…that White has not seen" is a question of its own, whose answers limit those of the main one."""
    heads = [each for each in main.phrases if each.is_asked] or [each for each in main.phrases if each.det == "any"]
    term = query.asked or next((each for each in query.terms if not each.ids and each.role != "turn"), None)
    if not (heads and term):
        raise Unread
    clause.phrases.insert(0, _fronted(heads[0]))
    return query.replacing(term, term.but(conditions=(*term.conditions, query_in(clause, context))))


def _fronted(phrase: Phrase) -> Phrase:
    """The question word again, for the gap in a relative clause."""
    return replace(phrase, at=-1, det="which", prep="", owner=None, state="", number=None)
