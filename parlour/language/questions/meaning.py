"""Finds the relation that a clause asks about, and hangs its subclauses on it."""

from collections.abc import Sequence
from copy import deepcopy

from parlour.language.questions import cards, events, house, turns
from parlour.language.questions.clauses import Clause, Unread
from parlour.language.questions.context import Context
from parlour.language.questions.roles import Roles
from parlour.language.questions.tidying import tidy
from parlour.queries.facts import EVENTS
from parlour.queries.query import Query
from parlour.rules.cards import ENVELOPE

HAPPENINGS = {*EVENTS, "saw"}
WALKING = {"far", "reach"}


def has_predicate(clause: Clause) -> bool:
    nouns = clause.of_kind("door", "passage", "step", "hand", "solution")
    states = any(phrase.state or ENVELOPE in phrase.ids for phrase in clause.phrases)
    holds = clause.has("HAVE") and any(phrase.ids or phrase.kind in ("who", "player") for phrase in clause.phrases)
    return clause.has("VERB") or bool(nouns) or states or holds


def query_of(clauses: Sequence[Clause], context: Context) -> Query:
    """A subclause that says nothing by itself is a part of the main one: "who was it that passed?"."""
    main, subclauses = clauses[0], list[Clause]()
    for clause in (each for each in clauses[1:] if each.phrases or each.words):
        stands = has_predicate(clause) and clause.link != "if" and (clause.link == "when" or has_predicate(main))
        if clause.link == "or" or (clause.link == "and" and not stands and clause.has("NOT")):
            raise Unread
        subclauses.append(clause) if stands else (subclauses[-1] if subclauses else main).absorb(clause)
    if len(subclauses) == 1 and subclauses[0].link == "when" and not has_predicate(main) and not main.phrases:
        raise Unread
    whole = deepcopy([main, *subclauses])
    try:
        query = _query(main, context, is_dated=any(clause.link == "when" for clause in subclauses))
        for clause in subclauses:
            query = _narrowed(query, main, clause, context)
    except Unread:
        if not subclauses or any(clause.link == "when" or clause.has("NOT") for clause in subclauses):
            raise
        for clause in whole[1:]:
            whole[0].absorb(clause)
        return _query(whole[0], context)
    return query


def _narrowed(query: Query, main: Clause, clause: Clause, context: Context) -> Query:
    head = next((phrase for phrase in main.phrases if phrase.is_asked), None)
    if clause.link == "when" or (main.of_kind("suggestion") and not (head and head.kind not in ("who", "player", "suggestion"))):
        clause.words.append(("MARK", "polar", -1))
        happening = _query(clause, context)
        if query.relation not in EVENTS or happening.relation not in EVENTS:
            raise Unread
        dated = query.but(terms=(*query.terms, events.turns_of(happening)))
        return dated
    head = head or next((phrase for phrase in main.phrases if phrase.det == "any"), None)
    term = query.asked or next((each for each in query.terms if not each.ids and each.role != "turn"), None)
    if not (head and term):
        raise Unread
    clause.phrases.insert(0, events.fronted(head))
    return query.replacing(term, term.but(conditions=(*term.conditions, _query(clause, context))))


def _query(clause: Clause, context: Context, is_dated: bool = False) -> Query:
    _state_to_its_noun(clause)
    tidy(clause, context)
    roles = Roles(clause, context)
    if is_dated:
        roles.options["order"] = sum({int(order) for order in clause.values("ORDER")})
        clause.words = [word for word in clause.words if word[:2] != ("MARK", "it")]
    if roles.of_kind("solution"):
        return cards.solutions(roles)
    return _of_the_house(roles) or _of_the_turn(roles) or _of_the_past(roles) or _of_the_cards(roles)


def _state_to_its_noun(clause: Clause) -> None:
    """In "which rooms still open has Green named", the state describes the rooms."""
    for before, phrase in zip(clause.phrases, clause.phrases[1:], strict=False):
        is_bare = phrase.state and not (phrase.kind or phrase.ids or phrase.det or phrase.prep)
        if is_bare and before.kind in ("card", "suspect", "weapon", "room") and not before.state:
            before.state = phrase.state
            clause.drop(phrase)


def _is_permission(roles: Roles) -> bool:
    clause = roles.clause
    is_mine = all(phrase.ids == [roles.me] for phrase in roles.people("") if phrase.case == "subject")
    is_modal = clause.has("MODAL", "possible", "must", "allowed")
    acts = roles.verbs & {"suggested", "accused", "threw", "stay", "leave", "end", "took"}
    has_action = acts or roles.of_kind("suggestion", "accusation", "passage") or (clause.has("MODAL", "must") and "go" in roles.verbs)
    speaks = clause.has("MODAL", "allowed") or any(phrase.case == "subject" for phrase in roles.people(""))
    asks = any(phrase.is_asked for phrase in roles.left)
    return bool(is_modal and has_action and is_mine and speaks and not asks and not roles.verbs & {"answered", *WALKING})


def _of_the_house(roles: Roles) -> Query | None:
    verbs, clause = roles.verbs, roles.clause
    has_passage = bool(roles.of_kind("passage"))
    if _is_permission(roles) and not roles.numbers():
        return turns.permission(roles)
    if roles.of_kind("door") and not verbs & WALKING:
        return house.doors(roles)
    is_by_passage = has_passage and not roles.of_kind("step") and "far" not in verbs and not roles.numbers()
    if is_by_passage and (verbs & {"took", "went"} or (clause.has("DO") and "go" in verbs and roles.people())):
        return events.event(roles, "took_passage") if not clause.has("MODAL") else house.passage(roles)
    if is_by_passage or verbs == {"leads"}:
        if not has_passage and not (roles.context.last and roles.context.last.relation == "passage"):
            raise Unread
        return house.passage(roles)
    may_go = "go" in verbs and (clause.has("MODAL") or bool(roles.numbers())) and bool(roles.places())
    if verbs & WALKING or roles.of_kind("step") or may_go or (clause.has("MODAL", "must") and "threw" in verbs):
        if verbs - {*WALKING, "go", "threw", "at", "leave"}:
            raise Unread
        return house.distance(roles)
    return None


def _of_the_turn(roles: Roles) -> Query | None:
    verbs, clause = roles.verbs, roles.clause
    if verbs & {"answered", "showed"} and (clause.has("MODAL", "must", "will") or "suggested" in verbs) and clause.has("ORDER"):
        return turns.is_asked(roles)
    if verbs & (HAPPENINGS - {"played"}) or roles.of_kind("suggestion", "throw", "accusation"):
        return None
    states = {phrase.state for phrase in roles.left} - {""}
    is_of_players = roles.of_kind("game", "player") or (not roles.of_kind("card", "suspect", "weapon", "room") and any(each.det == "any" for each in roles.people()))
    seated = all(each in roles.context.view.public.seats for phrase in roles.left for each in phrase.ids)
    if "out" in verbs and not is_of_players and not (roles.people() and seated and len(roles.left) == 1):
        roles.left[0].state = "ruled_out" if roles.left else ""
        return None
    if verbs & {"out", "in_play"} or (states and is_of_players and "guilty" not in verbs):
        return turns.seats(roles, "out" if "out" in verbs or "ruled_out" in states else "in_play")
    is_ordered = clause.with_prep("after", "before") or verbs & {"after", "before"} or clause.has("STRANDED", "after", "before")
    is_turn = roles.of_kind("turn") or "turn" in verbs or (verbs & {"go", "plays"} and clause.has("ORDER") and not roles.places())
    if roles.of_kind("turn") and roles.of_kind("turn")[0].det == "how_many":
        return events.event(roles, "played")
    if roles.of_kind("turn") and roles.of_kind("turn")[0].order:
        return events.event(roles, "went" if roles.places() else "played")
    if (is_ordered or is_turn) and not roles.places():
        return turns.turn(roles)
    is_counted = roles.of_kind("player") and len(roles.left) == 1 and not (verbs or clause.has("HAVE"))
    is_player = roles.of_kind("player") and len(roles.left) == 2 and roles.people("")[0].ids and clause.has("BE")
    if "plays" in verbs or roles.of_kind("game") or is_counted or (is_player and not verbs):
        roles.take(*(phrase for phrase in roles.of_kind("player") if is_player and not phrase.is_asked))
        return turns.seats(roles, "seated")
    return None


def _of_the_past(roles: Roles) -> Query | None:
    happenings = roles.verbs & HAPPENINGS
    if roles.verbs & {"go", "took"} and roles.places() and (roles.clause.has("DO") or roles.clause.has("HAVE")):
        happenings = happenings or {"went"}
    if happenings >= {"answered"} and roles.negated and not any(phrase.det == "no" for phrase in roles.left):
        if not roles.marked("never"):
            happenings, roles.negated = happenings - {"answered"} | {"passed"}, False
    if happenings == {"showed"} and roles.negated and roles.modality == "possible":
        happenings, roles.negated = {"passed"}, False
        roles.take(*(phrase for phrase in roles.of_kind("card") if not phrase.is_asked and not phrase.ids))
    if happenings == {"showed", "saw"}:
        happenings = {"showed"}
    nouns = {events.NOUNS[phrase.kind] for phrase in roles.of_kind("suggestion", "throw", "accusation")}
    happenings = happenings or nouns or ({"threw"} if roles.of_kind("dice") else set())
    if len(happenings) > 1 or (happenings and roles.verbs & {"holds", "far"}):
        raise Unread
    return events.event(roles, happenings.pop()) if happenings else None


def _of_the_cards(roles: Roles) -> Query:
    verbs, clause, context = roles.verbs, roles.clause, roles.context
    if verbs - {"holds", "guilty", "at", "out"} or roles.of_kind("time"):
        raise Unread
    has_envelope = any(phrase.ids == [ENVELOPE] for phrase in roles.left)
    has_holder = roles.of_kind("hand") or roles.marked("mine", "size") or any(p.owner and p.kind != "piece" for p in roles.left)
    others = [each for each in roles.people("") if each.case != "subject"]
    is_stated = any(phrase.state for phrase in roles.left)
    is_held = "holds" in verbs or (clause.has("HAVE") and bool(others) and len(roles.left) > 1 and not _is_bare_state(roles))
    if is_stated and not (is_held or roles.places("in") and "guilty" not in verbs and len(roles.left) > 1 and not _is_bare_state(roles)):
        return cards.left_or_ruled_out(roles)
    if "guilty" in verbs or (has_envelope and not roles.people("with", "at")):
        return cards.guilty(roles)
    is_card = any(phrase.sense == "card" or phrase.kind == "card" for phrase in roles.left)
    is_located = roles.places("in", "at", "on") or roles.of_kind("place", "board", "piece") or clause.has("STRANDED", "in")
    is_company = roles.marked("same") or (roles.people("with") and not is_card and (roles.people("") or roles.of_kind("weapon") and "at" in verbs))
    has_here = any(phrase.ids == ["here"] for phrase in roles.left)
    holds_pieces = roles.of_kind("room") and roles.of_kind("who", "player", "weapon", "piece") and roles.left[0].kind == "room"
    is_somewhere = is_located or is_company or has_here or (holds_pieces and not roles.people("")[:1] == roles.left[1:2] != [] and True)
    if (is_somewhere or (holds_pieces and not roles.left[1].ids) or "at" in verbs and roles.places()) and not (is_card or roles.of_kind("hand")):
        is_crime = roles.marked("it") and len(roles.left) == 1 and roles.left[0].ids and context.is_place(roles.left[0])
        return cards.guilty(roles) if is_crime and "at" not in verbs else house.at(roles)
    if "holds" in verbs or clause.has("HAVE") or has_holder or roles.people("with", "at", "dative", "on") or (is_card and (roles.people() or roles.of_kind("place"))):
        if roles.marked("it") and roles.modality == "possible" and not roles.people() and not has_holder:
            return cards.guilty(roles)  # "which could it have been?"
        return cards.holds(roles)
    is_copular = clause.has("BE") and (roles.marked("it") or roles.modality == "possible")
    if is_copular or (roles.modality in ("known", "unknown") and roles.of_kind("suspect", "weapon", "room")):
        return cards.guilty(roles)
    raise Unread


def _is_bare_state(roles: Roles) -> bool:
    return any(phrase.state and not (phrase.kind or phrase.det) for phrase in roles.left)
