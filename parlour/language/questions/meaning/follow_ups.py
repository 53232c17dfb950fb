"""A question with no verb edits the one before: "and Green?", "how many is that?", "the first?"."""

from parlour.language.questions.clauses import Clause, Phrase, Unread
from parlour.language.questions.context import HERE, Context
from parlour.language.questions.meaning.roles import KINDS
from parlour.language.questions.meaning.times import TURNS
from parlour.queries.facts import EVENTS
from parlour.queries.query import Kind, Query, Role, Term
from parlour.rules.cards import ENVELOPE

PEOPLE: dict[str, Kind] = {"holds": "holder", "at": "suspect"}  # what "who" ranges over, if not the players
PLACED = ("distance", "doors", "passage", "reach")


def edited(clause: Clause, context: Context) -> Query:
    query = context.last
    if not query or not (clause.phrases or clause.has("MARK", "earlier", "later")):
        raise Unread
    if clause.has("MARK", "earlier", "later") or clause.has("STRANDED", "before"):
        if not query.order:
            raise Unread
        query = query.but(order=query.order + (1 if clause.has("MARK", "later") else -1) or query.order)
    if (
        len(clause.phrases) == 2
        and clause.phrases[0].is_asked
        and clause.phrases[1].is_empty
        and clause.phrases[1].prep
    ):  # "who to?"
        clause.phrases[0].prep = clause.phrases.pop().prep
    for phrase in clause.phrases:
        if phrase.order:
            query = _reordered(query, phrase.order)
        named = phrase.owner if phrase.owner and not phrase.ids else phrase
        if phrase.number is not None and not phrase.is_asked:
            query = _renumbered(query, phrase.number, context)
        elif named is phrase.owner and query.relation in EVENTS and not query.named("who") and not query.asked:
            query = query.but(terms=(Term("who", tuple(named.ids)), *query.terms))  # "how many were Plum's?"
        elif named.ids and not named.is_asked:
            query = _renamed(query, named, phrase.prep, context)
        elif phrase.is_asked or phrase.kind in KINDS:
            query = _reasked(query, phrase)
        elif not phrase.order and phrase.kind not in ("", "turn"):
            raise Unread
    if query == context.last and query.relation in ("after", "before") and (whom := query.term("whom")):
        return Query(
            query.relation,
            (Term("who", kind="player", quantifier="which"), whom.but(ids=tuple(context.found))),
            "which",
        )
    if clause.has("NOT"):
        query = query.but(negated=not query.negated, modality="")
    if clause.has("MODAL", "possible") and query.relation in ("holds", "showed"):
        query = query.but(modality="possible")
    if clause.has("MARK", "else") and (asked := query.asked) and context.last:
        if context.last.relation == "at" and (place := context.last.asked) and place.role == "place":
            query = query.replacing(query.term("place") or place, Term("place", tuple(context.found), "place"))
        known = [each for each in (*context.found, *context.last.named(asked.role)) if each not in query.named("place")]
        query = query.replacing(asked, asked.but(excluded=(*asked.excluded, *known)))
    if extreme := clause.values("EXTREME"):
        if not query.asked:
            raise Unread
        query = query.but(extreme=extreme[0], form="which", limit=None)
    return query


def _reordered(query: Query, order: int) -> Query:
    for term in query.terms:
        if term.role == "turn" and term.conditions and term.conditions[0].order:
            return query.replacing(term, term.but(conditions=(term.conditions[0].but(order=order),)))
    if query.relation not in (*EVENTS, "is_asked"):
        raise Unread
    return query.but(order=order)


def _renumbered(query: Query, number: int, context: Context) -> Query:
    if query.limit is not None:
        return query.but(limit=number)
    if term := query.term("number") or query.term("turn"):
        return query.replacing(
            term, Term(term.role, context.turns_of(number) if term.role == "turn" else (str(number),), term.kind)
        )
    raise Unread


def _renamed(query: Query, phrase: Phrase, prep: str, context: Context) -> Query:
    me, is_person = context.view.me, context.is_person(phrase)
    ids = tuple(
        me if each == HERE and query.relation == "distance" else context.place_of(each) if each == HERE else each
        for each in phrase.ids
    )
    quantifier = "all" if phrase.joined in ("and", "both") else "any"
    named = [term for term in query.terms if term.ids and term.quantifier != "which" and term.role != "turn"]

    def unlikeness(term: Term) -> tuple[bool, ...]:
        were_people = all(each in context.deck.persons for each in term.ids) and term.role != "what"
        same_kind = context.deck.kind_of.get(term.ids[0]) == context.deck.kind_of.get(ids[0])
        wanted = {"from": "who", "to": "place" if query.relation in PLACED else "whom", "about": "what", "in": "place"}
        is_free = query.relation == "distance" and prep in wanted
        return (
            (were_people != is_person and not is_free),
            wanted.get(prep, term.role) != term.role,
            not same_kind,
            term.ids == (me,),
            term.role != "place",
        )

    def fits(term: Term) -> bool:
        return term.role == "what" or query.relation in ("at", *PLACED) or not unlikeness(term)[0]

    for dates in (term for term in query.terms if term.role == "turn" and term.conditions):
        if dates.conditions[0].terms[:-1] and all(unlikeness(each)[0] for each in named):
            return query.replacing(dates, dates.but(conditions=(_renamed(dates.conditions[0], phrase, prep, context),)))
    term = min(filter(fits, named), key=unlikeness, default=None)
    if not term or term.ids == (ENVELOPE,):
        term = next((each for each in named if each.role == "what"), None)
    if not term:
        raise Unread
    swapped = dict.fromkeys(term.ids, ids[0])  # whoever was left out as the other party
    terms = query.replacing(term, term.but(ids=ids, quantifier=quantifier)).terms
    return query.but(terms=tuple(each.but(excluded=tuple(swapped.get(x, x) for x in each.excluded)) for each in terms))


def _unasked(query: Query) -> Query:
    return query.replacing(query.asked, query.asked.but(quantifier="any")) if query.asked else query


def _reasked(query: Query, phrase: Phrase) -> Query:
    """ "How often?", "to whom?", "and the rooms?"."""
    counts = phrase.det == "how_many"
    if phrase.kind in ("time", "turn"):
        if query.relation not in EVENTS:
            raise Unread
        if counts:
            return _unasked(query).but(form="measure", measured="turn", limit=None, extreme="")
        return query.but(terms=(*_unasked(query).terms, TURNS), form="which")
    is_the_same = phrase.is_asked and phrase.kind not in ("who", *KINDS) and (query.measured == "number" or counts)
    if query.form == "measure" and is_the_same:
        return query
    if query.relation == "size":
        cards = Term("what", kind=KINDS.get(phrase.kind, "card"), quantifier="which")
        return Query("holds", (query.terms[0], cards), "which" if phrase.det and not counts else "how_many")
    if query.extreme and counts:
        raise Unread
    term = _term_for(query, phrase)
    is_person = phrase.kind in ("who", "player")
    kind = KINDS.get(phrase.kind) or (PEOPLE.get(query.relation, "player") if is_person and term.ids else term.kind)
    asked = term.but(
        ids=term.ids if term is query.asked and phrase.kind not in KINDS else (), kind=kind, quantifier="which"
    )
    others = [each.but(quantifier="any") if each is query.asked else each for each in query.terms if each is not term]
    place = query.terms.index(term) if term in query.terms else len(others)
    form = phrase.det if phrase.is_asked else "how_many" if query.form == "how_many" else "which"
    return query.but(terms=(*others[:place], asked, *others[place:]), form=form)


def _term_for(query: Query, phrase: Phrase) -> Term:
    """The one that the question word asks about, which may be new."""
    is_person = phrase.kind in ("who", "player")
    roles: tuple[Role, ...] = ("place",) if phrase.kind == "place" else ("what", "place")
    if is_person:
        roles = ("whom",) if phrase.prep in ("to", "dative") else ("who", "whom")
    fitting = [term for term in query.terms if term.role in roles or (not phrase.kind and term.role != "turn")]
    if fitting:
        return min(fitting, key=lambda each: (each is not query.asked, bool(each.ids), each.role != "what"))
    if query.relation not in (*EVENTS, "passage"):
        raise Unread
    role = "place" if query.relation == "passage" else roles[0]
    return Term(role, kind="player" if is_person else "room" if role == "place" else "card")
