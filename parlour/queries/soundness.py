"""Whether a query can be answered. One that was misread, or is from a damaged save, may be nonsense."""

from collections.abc import Collection

from parlour.queries.facts import EVENTS, RELATIONS
from parlour.queries.query import CORRIDOR, Query, Term
from parlour.rules.cards import ENVELOPE, Deck

ASKED = {"which": (1,), "how_many": (1,), "measure": (0,), "whether": (0, 1)}  # how many terms each form asks for
NUMBERED = ("size", "solutions", "threw", "distance", "doors", "turn")


def is_sound(query: Query, deck: Deck) -> bool:
    return all(_is_whole(part) and all(_fits(part, term, deck) for term in _terms(part)) for part in query.parts())


def _terms(query: Query) -> list[Term]:
    return [*query.terms, *filter(None, [query.rival])]


def _is_whole(query: Query) -> bool:
    is_compared = query.limit is not None or bool(query.rival or query.extreme)
    is_measured = is_compared or query.form == "measure"
    return (
        query.relation in RELATIONS
        and sum(term.quantifier == "which" for term in query.terms) in ASKED[query.form]
        and (query.measured != "number" or query.relation in NUMBERED or not is_measured)
        and (query.measured != "turn" or query.relation in EVENTS or not is_measured)
        and (query.relation != "distance" or (is_measured and len(query.terms) == 2))
        and (query.relation in (*EVENTS, "is_asked") or not query.order)
        and (query.relation not in ("distance", "reach") or bool(query.named("who") or query.named("place")))
        and not (query.negated and query.extreme)
        and not (query.extreme and query.form == "measure" and query.measured != "number")
        and all(len(set(term.ids)) == len(term.ids) for term in query.terms)
        and sum(term.role == "place" for term in query.terms) <= 1
        and (query.relation != "solutions" or query.form == "measure")
    )


def _fits(query: Query, term: Term, deck: Deck) -> bool:
    if term.role in ("turn", "number"):
        return all(each.isdecimal() for each in term.ids)
    if query.relation == "distance" and not term.ids and term.quantifier == "any" and query.form == "measure":
        return bool(query.extreme)
    return term.kind != "turn" and set(term.ids) <= set(_allowed(query.relation, term.role, deck))


def _allowed(relation: str, role: str, deck: Deck) -> Collection[str]:
    if role == "what" or relation == "distance":
        return deck.cards
    if role == "place" or relation == "passage":
        return (*deck.rooms, CORRIDOR)
    return (*deck.suspects, *deck.weapons) if relation == "at" else (*deck.persons, ENVELOPE)
