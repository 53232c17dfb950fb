"""Questions about what has happened: suggestions, passes, shows, throws and moves."""

from math import inf

from parlour.language.questions.clauses import CARDS, Unread
from parlour.language.questions.meaning import parties, places, times
from parlour.language.questions.meaning.roles import Roles
from parlour.language.questions.meaning.times import NOUNS, RESPONSES
from parlour.queries.facts import EVENTS
from parlour.queries.query import Query, Term

HAPPENINGS = {*EVENTS, "saw"}
# Where two verbs speak of one event: "a zis el pas", "let him see".
ONE_EVENT = {
    frozenset({"suggested", "passed"}): "passed",
    frozenset({"threw", "passed"}): "passed",
    frozenset({"showed", "saw"}): "showed",
}


def read(roles: Roles) -> Query | None:
    is_carried = any(each in roles.context.deck.weapons for phrase in roles.left for each in phrase.ids)
    if is_carried and roles.verbs in ({"went"}, {"go"}, {"summoned"}) and any(each.is_asked for each in roles.places()):
        roles.verbs = {"at"}  # "where was the rope moved to?"
        return places.at(roles)
    said = roles.verbs & HAPPENINGS
    is_one_card = any(each.sense == "card" and each.is_asked for each in roles.left)
    if said == {"answered"} and is_one_card and not roles.negated:  # "with what card did he answer?"
        said = {"showed"}
    if said and "guilty" in roles.verbs and any(not each.is_asked for each in roles.of_kind("suspect")[:1]):
        raise Unread  # "who said that I was the murderer?"
    nouns = {NOUNS[phrase.kind] for phrase in roles.of_kind("suggestion", "throw", "accusation")}
    happenings = _as_one(roles, _as_a_pass(roles, said)) or _implied(roles) or nouns
    if happenings == {"suggested"} and nouns == {"accused"}:  # "what did he name in his accusation?"
        happenings = nouns
    happenings = happenings or ({"threw"} if roles.of_kind("dice") else set())
    verb = max(roles.clause.places("VERB"), default=inf)
    is_reported = any(at > verb for at in roles.clause.places("NOT")) and any(
        at > verb for at in roles.clause.places("HAVE")
    )
    if len(happenings) > 1 or (happenings and (roles.verbs & {"holds", "far"} or is_reported)):
        raise Unread
    return event(roles, happenings.pop()) if happenings else None


def _as_a_pass(roles: Roles, said: set[str]) -> set[str]:
    """Not to answer, or to be unable to show, is to pass."""
    is_silent = "answered" in said and not (roles.marked("never") or any(each.det == "no" for each in roles.left))
    is_unable = said == {"showed"} and roles.modality == "possible"
    if not (roles.negated and (is_silent or is_unable)):
        return said
    roles.negated = False
    if is_unable:
        roles.take(*(each for each in roles.of_kind("card") if not (each.is_asked or each.ids)))
    return said - {"answered", "showed" * is_unable} | {"passed"}


def _as_one(roles: Roles, said: set[str]) -> set[str]:
    if said == {"threw", "suggested"} and not (roles.of_kind("dice") or roles.numbers()):  # "a dat el vina pe"
        return {"suggested"}
    if said == {"showed", "suggested"} and roles.says("ORDER") and roles.marked("pronoun"):  # "last time he asked"
        return {"showed"}
    if len(said) > 1 and not roles.places():  # "the last time that he went"
        said = said - {"went"}
    return {ONE_EVENT[frozenset(said)]} if frozenset(said) in ONE_EVENT else said


def _implied(roles: Roles) -> set[str]:
    """The event of a clause with no verb of happening."""
    last, verbs = roles.context.last, roles.verbs
    if verbs == {"guilty"} and roles.marked("of_them") and last and last.relation in EVENTS:
        return {last.relation}  # "which of them did it first?"
    if verbs & {"go", "took"} and roles.places() and roles.says("DO", "HAVE"):
        return {"went"}
    if roles.numbers() and not verbs and roles.of_kind("card") and roles.of_kind("turn"):
        return {"suggested"}  # "the cards of turn ten"
    is_no_hand = any((each.number or 0) > max(roles.context.view.public.sizes.values()) for each in roles.numbers())
    if roles.numbers() and (roles.says("DO") or is_no_hand) and roles.says("HAVE") and not roles.of_kind(*CARDS):
        return {"threw"}  # "did anybody get a twelve?"
    return set()


def event(roles: Roles, relation: str) -> Query:
    is_seen, relation = relation == "saw", "showed" if relation == "saw" else relation
    if roles.says("ORDER") or roles.of_kind(*NOUNS):
        roles.take(*roles.of_kind("game")[-1:])
    if relation in ("answered", "showed") and not is_seen and _nobody_answered(roles):
        _turn_to_the_suggestion(roles)
        return event(roles, "suggested").but(relation="unanswered")
    times.times(roles, relation)
    times.nouns(roles, relation)
    if relation == "threw":
        times.size_of_throw(roles)
    parties.people(roles, relation, is_seen)
    parties.things(roles, relation)
    parties.pointers(roles, relation)
    if _is_of_what_may_be(roles, relation) or _is_too_thin(roles, relation):
        raise Unread
    roles.modality *= relation == "showed"
    _what_goes_without_saying(roles, relation)
    return _by_turns(roles.query(relation, together=roles.marked("same")), roles)


def _nobody_answered(roles: Roles) -> bool:
    if not any(each.det == "no" for each in roles.people("")):
        return False
    is_of_a_card = any(each.ids or each.owner for each in roles.left if each.kind != "suggestion")
    is_any_card = any(each.det in ("no", "any") for each in roles.of_kind("card"))
    return not is_of_a_card and ("answered" in roles.verbs or is_any_card)


def _turn_to_the_suggestion(roles: Roles) -> None:
    roles.take(*(each for each in roles.of_kind("who", "card") if each.det in ("no", "any")))
    roles.take(*(each for each in roles.left if each.state and not each.kind))
    for phrase in roles.left:
        phrase.state = ""
    roles.negated, roles.modality, roles.verbs = False, "", set()
    roles.clause.unmark("it", "them")
    roles.clause.mark("passive")


def _is_of_what_may_be(roles: Roles, relation: str) -> bool:
    """ "Do I have to show?" is no question about the past."""
    clause = roles.clause
    is_able = roles.modality == "possible" and relation not in RESPONSES
    return is_able or clause.has("MODAL", "allowed") or (clause.has("MODAL", "must") and not clause.has("DO", ""))


def _is_too_thin(roles: Roles, relation: str) -> bool:
    """Chat has such words too: "what are these dice like?", "where does the time go?", "what is a suggestion?"."""
    clause, filled = roles.clause, roles.filled
    is_who_a_card = any(term.role == "what" and own and own.is_asked and own.kind == "who" for term, own in filled)
    is_one_noun = len(filled) == 1 and filled[0][0].role == "what" and any(each.det == "any" for each in clause.phrases)
    is_a_throw = roles.verbs or roles.has("who") or roles.says("ORDER", "EXTREME") or clause.of_kind("throw")
    signs = (
        is_who_a_card and not (roles.named("who") or roles.marked("passive") or roles.says("BE")),
        is_one_noun and roles.says("BE") and not roles.verbs,
        relation == "threw" and not is_a_throw,
        relation == "went" and not (roles.has("who") or roles.named("place")),
        not (filled or "form" in roles.options or roles.marked("passive", "now")),
    )
    return any(signs)


def _what_goes_without_saying(roles: Roles, relation: str) -> None:
    if roles.marked("now"):
        roles.add(Term("turn", (str(roles.context.view.public.turn),), "turn"))
    is_where = relation == "went" and roles.says("DO") and any(own and own.kind == "place" for _, own in roles.filled)
    if not roles.says("ORDER") and (roles.marked("just") or (is_where and not roles.has("turn"))):
        roles.options["order"] = -1
    counted = [each for each in roles.filled if each[1] and each[1].det == "how_many" and not each[1].kind]
    if counted and relation == "passed":  # "how many passes"
        roles.filled.remove(counted[0])
        roles.options |= {"form": "measure", "measured": "turn"}


def _by_turns(query: Query, roles: Roles) -> Query:
    """The cards that others show each other are unseen, so they can be counted only as shows."""
    what, is_seen = query.term("what"), roles.me in (*roles.named("who"), *roles.named("whom"))
    is_plain = what and what.kind == "card" and not (what.ids or what.conditions or what.excluded)
    if query.relation != "showed" or not (what and is_plain) or is_seen:
        return query
    if query.form == "how_many" and what is query.asked:
        return query.replacing(what, what.but(quantifier="any")).but(form="measure", measured="turn")
    return query.but(measured="turn") if query.measured == "what" else query
