"""The sentence that gives an answer: the answer first, and the question as it was taken."""

from collections.abc import Sequence

from parlour.narration.messages import Either, Message, located, message
from parlour.queries.answers import Answer, answer, members
from parlour.queries.clauses import MOST_LISTED, Clause
from parlour.queries.facts import EVENTS, World
from parlour.queries.query import CORRIDOR, Query, Term

UNITS = {"size": "card", "distance": "step", "doors": "door", "solutions": "solution"}  # any other number is bare
COUNTED = {"holder": "player", "place": "room"}


def reply(world: World, query: Query, result: Answer) -> Message:
    clause = Clause(world, query)
    if query.form == "measure":
        return _of_a_measure(clause, result)
    if query.form == "whether":
        return _of_a_truth(clause, result)
    assert query.asked  # the reader gives no other query
    if query.form == "how_many" and query.modality == "unknown" and query.relation == "holds" and query.named("who"):
        return message("reply.unknown_cards", count=result.value, who=list(query.named("who")))
    listing = _of_a_list(clause, query.asked, result)
    if query.form == "how_many" and isinstance(result.value, int):
        return message("reply.count", count=result.value, clause=listing)
    return message("reply.plain", clause=listing)


def _amount(query: Query, count: int | None, comparison: str = "exactly") -> Message:
    """Such as "3 times", "more than 5 steps" or, with no count, "the most cards"."""
    counted = query.term(query.measured)
    unit = {"turn": "time", "number": UNITS.get(query.relation, "number")}.get(query.measured)
    unit = unit or (COUNTED.get(counted.kind, counted.kind) if counted else "card")
    if count is None:
        return message(f"unit.{unit}.{query.extreme}", several=True)
    return message(f"amount.{comparison}", count=message(f"unit.{unit}.count", count=count), several=count != 1)


def _measured(clause: Clause, count: int | None, comparison: str = "exactly") -> Clause:
    return clause.filled(**{clause.query.measured: _amount(clause.query, count, comparison)})


def _of_a_measure(clause: Clause, result: Answer) -> Message:
    query, count = clause.query, result.measure
    if count is None or (not count and query.measured != "number"):
        return message("reply.never", clause=clause.said("no"))
    if query.relation == "turn":
        return message("reply.plain", clause=clause.filled(number=count).said())
    if query.measured != "number":
        return message("reply.times", count=_amount(query, count), clause=clause.dated(result.turns).said())
    measured = _with_witness(_measured(clause, count), query.but(form="whether", extreme="", limit=count))
    extreme = [message(f"aside.{query.extreme}")] if query.extreme else []
    return message("reply.plain", clause=message("reply.clause", parts=[measured.said()], asides=extreme))


def _of_a_truth(clause: Clause, result: Answer) -> Message:
    query = clause.query
    verdict = "yes" if result.value is True else "no" if result.value is False else "plain"
    if query.asked:
        grounds = _of_a_list(clause, query.asked, result)
    elif query.rival or query.limit is not None:
        grounds = _compared(clause, result)
    else:
        plain = query.but(negated=False, modality="")
        truth = answer(clause.world, plain).value
        if truth is True and verdict == "no" and query.modality == "known" and not query.negated:
            grounds = message("reply.none_known", who=list(query.named("who")) or ["any_player"])
        elif truth is True:
            grounds = _with_witness(clause, plain).said()
        elif truth is False:
            grounds = _denied(clause, plain)
        else:
            grounds = message("reply.possible" if verdict == "yes" else "reply.doubt", clause=clause.said())
    return message(f"reply.{verdict}", clause=grounds)


def _which(world: World, query: Query, term: Term) -> Answer:
    return answer(world, query.replacing(term, term.but(quantifier="which")).but(form="which"))


def _with_witness(clause: Clause, query: Query) -> Clause:
    """ "Has anyone named the rope?" is answered with who has."""
    vague = (term for term in query.terms if term.quantifier == "any" and len(term.ids) != 1 and term.role != "turn")
    term = next(vague, None)
    if term and term.role != query.measured and (found := _which(clause.world, query, term).found):
        clause = clause.filled(**{term.role: list(found)})
    return clause.dated(answer(clause.world, query).turns)


def _denied(clause: Clause, query: Query) -> Message:
    for term in query.terms:
        if term.quantifier == "all" and not query.together:
            some = _which(clause.world, query, term)
            failing = [each for each in members(clause.world, term) if each not in (*some.found, *some.doubtful)]
            return clause.filled(**{term.role: failing if term.role == "who" else Either(failing)}).said("no")
    open_term = next((term for term in query.terms if not term.ids and term.role != "turn"), None)
    if not open_term and query.relation in EVENTS and not query.term("who"):
        open_term = Term("who", kind="player")
    return clause.of_none(open_term) if open_term else clause.said("no")


def _compared(clause: Clause, result: Answer) -> Message:
    """The figure itself says more than "more than"."""
    query = clause.query
    if query.relation == "threw" and query.measured == "number" and not query.rival:
        said = _measured(clause, query.limit, query.comparison)
        return said.said("yes" if result.value is not query.negated else "no")
    own = _figure(clause, result.measure)
    return message("reply.and", first=own, second=_of_the_rival(clause)) if query.rival else own


def _figure(clause: Clause, count: int | None) -> Message:
    return (
        _measured(clause, count).said()
        if count or (clause.query.measured == "number" and count == 0)
        else clause.said("no")
    )


def _of_the_rival(clause: Clause) -> Message:
    query, rival = clause.query, clause.query.rival
    assert rival
    terms = tuple(rival if term.role == rival.role else term for term in query.terms)
    other = query.but(terms=terms, rival=None, form="measure")
    return _figure(Clause(clause.world, other), answer(clause.world, other).measure)


def _of_a_list(clause: Clause, asked: Term, result: Answer) -> Message:
    query, found = clause.query, list(result.found)
    if query.limit is not None:
        clause = _measured(clause, query.limit, query.comparison)
    if query.rival:
        beaten = message(f"reply.than_{query.comparison}", those=found or [f"no_{asked.kind}"])
        return message("reply.against", rival=_of_the_rival(clause), beaten=beaten)
    if not found:
        return _of_nothing(clause, asked, result.doubtful)
    if asked.role == "turn":
        return clause.dated(list(map(int, found))).said("no" if query.negated else "yes")
    if query.extreme:
        figure = _amount(query, result.measure or 0)
        return message(
            "reply.extreme", clause=_measured(clause, None).filled(**{asked.role: found}).said(), count=figure
        )
    if query.relation == "at" and found == [CORRIDOR] and len(query.named("who")) == 1:
        place = clause.world.public.places[query.named("who")[0]]
        return clause.filled(place=located(clause.world.public.board, place)).said()
    if query.modality in ("possible", "unknown"):
        return _uncertain(clause, asked, found)
    if (
        query.negated
        and query.relation == "at"
        and asked.role == "place"
        and (who := query.term("who"))
        and not who.ids
    ):
        return clause.filled(place=Either(found)).of_none(who)
    if query.negated:
        return clause.filled(**{asked.role: found if asked.role == "who" else Either(found)}).said("no")
    said = (
        clause.filled(**{asked.role: found}).dated(result.turns if len(result.turns) <= len(found) + 1 else ()).said()
    )
    return (
        message("reply.so_far", clause=said)
        if result.doubtful and query.named("who") != (clause.world.view.me,)
        else said
    )


def _uncertain(clause: Clause, asked: Term, possible: Sequence[str]) -> Message:
    clause = clause.filled(**{asked.role: Either(possible)})
    if clause.query.modality == "unknown" or clause.query.relation not in ("holds", "showed"):
        return message("reply.doubt", clause=clause.said())
    return clause.said("could")


def _of_nothing(clause: Clause, asked: Term, doubtful: Sequence[str]) -> Message:
    query = clause.query
    if query.modality in ("known", "unknown"):
        everything = answer(clause.world, query.but(modality="", negated=False))
        if query.modality == "unknown" and everything.found:
            return message("reply.all_known", clause=clause.filled(**{asked.role: list(everything.found)}).said())
        doubtful = everything.doubtful
    if len(doubtful) > MOST_LISTED and query.relation == "holds" and asked.role == "what":
        return message("reply.none_known", who=list(query.named("who")) or ["any_player"])
    if doubtful:
        return message("reply.open", clause=_uncertain(Clause(clause.world, query.but(modality="")), asked, doubtful))
    if asked.role == "turn":
        return clause.said("yes" if query.negated else "no")
    if query.negated:
        return clause.filled(**{asked.role: list(asked.ids) or [f"every_{asked.kind}"]}).said()
    return clause.filled(**{asked.role: Either(asked.ids)}).said("no") if asked.ids else clause.of_none(asked)
