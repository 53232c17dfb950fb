"""Finds the relation that a clause asks about, and hangs its subclauses on it."""

from collections.abc import Sequence
from copy import deepcopy

from parlour.language.questions import cards, events, house, turns
from parlour.language.questions.clauses import Clause, Phrase, Unread
from parlour.language.questions.context import HERE, Context
from parlour.language.questions.roles import Roles
from parlour.language.questions.tidying import CARDS, tidy
from parlour.queries.facts import EVENTS
from parlour.queries.query import Query
from parlour.rules.cards import ENVELOPE

HAPPENINGS = {*EVENTS, "saw"}
WALKING = {"far", "reach"}


def has_predicate(clause: Clause) -> bool:
    nouns = clause.of_kind("door", "passage", "step", "hand", "solution")
    if clause.has("HAVE") and len(clause.phrases) == 1 and clause.phrases[0].ids and not (nouns or clause.has("VERB")):
        return False  # "has Plum?"
    states = clause.has("MARK", "walking") or any(phrase.state or ENVELOPE in phrase.ids for phrase in clause.phrases)
    holds = clause.has("HAVE") and any(each.ids or each.kind in ("who", "player") or each.det == "which" for each in clause.phrases)
    return clause.has("VERB") or bool(nouns) or states or holds


def query_of(clauses: Sequence[Clause], context: Context) -> Query:
    """A subclause that says nothing by itself is a part of the main one: "who was it that passed?"."""
    main, subclauses = clauses[0], list[Clause]()
    for clause in (each for each in clauses[1:] if each.phrases or each.words):
        if clause.link == "when" and clause.has("DO") and not clause.has("VERB") and len(clause.phrases) > 2:
            clause.words.append(("VERB", "suggested", clause.places("DO")[0]))  # "when he did Plum with the rope"
        stands = (has_predicate(clause) or bool(clause.of_kind("suggestion", "accusation") and clause.link == "when")) and clause.link != "if" and not (main.has("MODAL", "must", "will") or main.has("MARK", "habit")) and (clause.link == "when" or has_predicate(main))
        if clause.link == "or" and all(not each.ids or each.case for each in clause.phrases) and clause.has("NOT"):
            continue  # "or is that not allowed?"
        if clause.link == "or" or (clause.link == "and" and not stands and clause.has("NOT")):
            raise Unread
        if stands:
            subclauses.append(clause)
        else:
            _merge(subclauses[-1] if subclauses else main, clause)
    if len(subclauses) == 1 and subclauses[0].link == "when" and not has_predicate(main):
        _merge(main, subclauses.pop())  # "where was I when I asked?" is "where did I ask?"
    if subclauses and main.has("VERB", "suggested") and subclauses[0].values("VERB") == ["guilty"]:
        subclauses.pop(0)  # "with what did he say that it was done?"
    whole = deepcopy([main, *subclauses])
    try:
        query = _query(main, context, is_dated=any(clause.link == "when" for clause in subclauses))
        for clause in subclauses:
            query = _narrowed(query, main, clause, context)
    except Unread:
        if not subclauses or any(clause.link == "when" or clause.has("NOT") for clause in subclauses):
            raise
        for clause in whole[1:]:
            _merge(whole[0], clause)
        return _query(whole[0], context)
    return query


def _merge(main: Clause, clause: Clause) -> None:
    """Whoever is in both is there once."""
    known = [each.ids for each in main.phrases if each.ids] + [each.owner.ids for each in main.phrases if each.owner]
    clause.drop(*(each for each in clause.phrases if each.case == "subject" and each.ids in known))
    main.drop(*(each for each in main.phrases if each.case and any(own.ids == each.ids and not own.case for own in clause.phrases)))
    main.absorb(clause)


def _narrowed(query: Query, main: Clause, clause: Clause, context: Context) -> Query:
    head = next((phrase for phrase in main.phrases if phrase.is_asked), None)
    if clause.link == "when" or (main.of_kind("suggestion") and not (head and head.kind not in ("who", "player", "suggestion"))):
        clause.words.append(("MARK", "polar", -1))
        if clause.link == "that" and len(clause.phrases) == 1 and clause.phrases[0].at > max(clause.places("VERB") or [0]):
            clause.phrases[0].sense = "card"  # "a suggestion that included White"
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
    if is_dated and not roles.verbs & HAPPENINGS and ("holds" in roles.verbs or clause.has("HAVE")) and not roles.of_kind("dice", "number"):
        roles.verbs = {"saw"}  # "what did I get when I asked?"
    if len(roles.left) == 1 == len(clause.phrases) and roles.left[0].is_asked and not clause.has("EXTREME") and (clause.has("BE") or roles.left[0].det == "how_many") and not roles.left[0].prep and not (clause.has("VERB") or clause.has("HAVE") or roles.left[0].state):
        if roles.left[0].kind in CARDS and not (roles.left[0].owner or roles.modality or roles.marked("it")):
            roles.fill("what", roles.left[0], "card")
            return roles.query("exists", "what")
    if roles.of_kind("solution"):
        return cards.solutions(roles)
    return _of_the_house(roles) or _of_the_turn(roles) or _of_the_past(roles) or _of_the_cards(roles)


def _state_to_its_noun(clause: Clause) -> None:
    """In "which rooms still open has Green named", the state describes the rooms."""
    for phrase in list(clause.phrases[1:]):
        before = clause.phrases[clause.phrases.index(phrase) - 1]
        is_bare = phrase.state and not (phrase.kind or phrase.ids or phrase.det or phrase.prep)
        if is_bare and before.kind in ("card", "suspect", "weapon", "room") and before.state in ("", phrase.state):
            before.state = phrase.state
            clause.drop(phrase)


def _is_permission(roles: Roles) -> bool:
    clause = roles.clause
    is_mine = all(phrase.ids == [roles.me] for phrase in roles.people("") if phrase.case == "subject")
    is_modal = clause.has("MODAL", "possible", "must", "allowed")
    acts = roles.verbs & {"suggested", "accused", "threw", "stay", "leave", "end", "took"}
    has_action = acts or roles.of_kind("suggestion", "accusation", "passage") or (clause.has("MODAL", "must") and "go" in roles.verbs)
    speaks = clause.has("MODAL", "allowed") or any(phrase.case == "subject" for phrase in roles.people(""))
    asks = any(phrase.asks for phrase in roles.left)
    return bool(is_modal and has_action and is_mine and speaks and not asks and not roles.verbs & {"answered", *WALKING})


def _of_the_house(roles: Roles) -> Query | None:
    verbs, clause = roles.verbs, roles.clause
    has_passage = bool(roles.of_kind("passage"))
    if roles.marked("walking") and not (verbs & WALKING or roles.of_kind("step") or has_passage):
        if verbs:
            raise Unread
        clause.phrases.append(passage := Phrase(0, det="no", kind="passage"))  # "which rooms have no passage?"
        roles.left, roles.negated, has_passage = [*roles.left, passage], True, True
    if _is_permission(roles) and not roles.numbers():
        return turns.permission(roles)
    if roles.of_kind("door") and not verbs & WALKING:
        return house.doors(roles)
    is_by_passage = has_passage and not roles.of_kind("step") and "far" not in verbs and not roles.numbers()
    if is_by_passage and (verbs & {"took", "went"} or (clause.has("DO") and "go" in verbs and roles.people())):
        is_present = clause.has("MODAL") or "leads" in verbs or roles.marked("present")
        return house.passage(roles) if is_present else events.event(roles, "took_passage")
    is_where_it_goes = verbs == {"go"} and roles.marked("it") and len(roles.left) == 1 and roles.of_kind("place")
    if is_by_passage or verbs == {"leads"} or is_where_it_goes:
        if not has_passage and not (roles.context.last and roles.context.last.relation == "passage"):
            raise Unread
        return house.passage(roles)
    is_getting = not verbs and clause.has("HAVE") and clause.has("MODAL", "possible") and bool(roles.of_kind("place"))  # "where can I get?"
    may_go = ("go" in verbs or is_getting) and (clause.has("MODAL") or bool(roles.numbers())) and bool(roles.places())
    is_a_feat = clause.has("DO") and clause.has("MODAL", "possible")
    may_go |= bool(not verbs and roles.places() and (is_a_feat or (roles.of_kind("throw") and clause.has("EXTREME", "least"))))  # "make the hall"
    if verbs == {"went"} and clause.has("MODAL", "possible"):  # "can it be reached?"
        roles.verbs = verbs = {"reach"}
    if "threw" in verbs and clause.has("DO") and not clause.has("MODAL") and not roles.numbers():
        return None  # "what did he throw to get there?"
    if verbs & WALKING or roles.of_kind("step") or may_go or (clause.has("MODAL", "must") and "threw" in verbs):
        if verbs - {*WALKING, "go", "threw", "at", "leave"}:
            raise Unread
        return house.distance(roles)
    return None


def _of_the_turn(roles: Roles) -> Query | None:
    verbs, clause = roles.verbs, roles.clause
    is_usual = clause.has("MODAL", "must", "will") or roles.marked("habit") or ("suggested" in verbs and not roles.people("")[1:])
    if verbs & {"answered", "showed"} and is_usual and clause.has("ORDER"):
        return turns.is_asked(roles)
    if verbs == {"went"} and not roles.places():  # "who went before me?"
        roles.verbs = verbs = {"go"}
    if verbs & (HAPPENINGS - {"played"}) or roles.of_kind("suggestion", "throw", "accusation"):
        return None
    states = {phrase.state for phrase in roles.left} - {""}
    is_of_players = roles.of_kind("game", "player") or (not roles.of_kind("card", "suspect", "weapon", "room") and any(each.det == "any" for each in roles.people()))
    seated = all(each in roles.context.view.public.seats for phrase in roles.left for each in phrase.ids)
    if "out" in verbs and roles.places("in"):  # "out in the corridor"
        roles.verbs = {"at"}
        return None
    if "out" in verbs and not is_of_players and not (roles.people() and seated and len(roles.left) == 1):
        if not roles.left:
            raise Unread
        roles.left[0].state = "ruled_out"
        return None
    if "in_play" in verbs and roles.left and (roles.of_kind("card", "weapon", "room") or not seated):
        roles.verbs, roles.left[0].state = set(), "open"
        return None
    if verbs & {"out", "in_play"} or (states and is_of_players and not roles.places() and "guilty" not in verbs):
        return turns.seats(roles, "out" if "out" in verbs or "ruled_out" in states else "in_play")
    is_ordered = clause.with_prep("after", "before") or verbs & {"after", "before"} or clause.has("STRANDED", "after", "before")
    is_turn = roles.of_kind("turn") or "turn" in verbs or (verbs & {"go", "plays"} and clause.has("ORDER") and not roles.places())
    if roles.of_kind("turn") and roles.of_kind("turn")[0].det == "how_many":
        return events.event(roles, "played")
    if roles.of_kind("turn") and roles.of_kind("number") and not any(each.ids and not each.case for each in roles.left) and not roles.of_kind("turn")[0].owner and not clause.has("DO") and not clause.has("ORDER"):
        return Query("turn", form="measure", measured="number")
    if roles.of_kind("dice", "number") or (roles.of_kind("turn") and roles.numbers()):
        return None
    if ("took" in verbs or (clause.has("HAVE") and clause.has("ORDER") and len(roles.left) == 1 and bool(roles.people()))) and (roles.of_kind("turn") or clause.has("ORDER")) and not roles.places():
        return events.event(roles, "played")
    if roles.of_kind("turn") and roles.of_kind("turn")[0].order:
        return events.event(roles, "went" if roles.places() else "played")
    if (is_ordered or is_turn) and not roles.places():
        return turns.turn(roles)
    is_counted = roles.of_kind("player") and len(roles.left) == 1 and not (verbs or clause.has("HAVE") or clause.has("ORDER"))
    is_player = roles.of_kind("player") and len(roles.left) == 2 and any(each.ids for each in roles.people("")) and clause.has("BE")
    is_who_i_am = len(roles.left) == 2 and roles.left[0].det == "which" and roles.left[1].case == "subject"
    if is_who_i_am and not verbs and clause.has("BE") and roles.left[0].kind in ("who", "suspect") and not roles.left[0].prep:
        return turns.seats(roles, "seated")
    if roles.of_kind("weapon", "room") and roles.of_kind("game"):
        raise Unread
    if "plays" in verbs and roles.of_kind("card"):
        roles.verbs = {"holds"}
        return None
    if "plays" in verbs or roles.of_kind("game") or is_counted or (is_player and not verbs):
        roles.take(*(phrase for phrase in roles.of_kind("player") if is_player and not phrase.is_asked))
        return turns.seats(roles, "seated")
    return None


def _of_the_past(roles: Roles) -> Query | None:
    happenings = roles.verbs & HAPPENINGS
    if happenings and "guilty" in roles.verbs and roles.of_kind("suspect") and not roles.of_kind("suspect")[0].is_asked:
        raise Unread  # "who said that I was the murderer?"
    is_carried = any(each in roles.context.deck.weapons for phrase in roles.left for each in phrase.ids)
    if is_carried and roles.verbs in ({"went"}, {"go"}, {"summoned"}) and any(each.is_asked for each in roles.places()):
        roles.verbs = {"at"}  # "where was the rope moved to?"
        return house.at(roles)
    if roles.verbs & {"go", "took"} and roles.places() and (roles.clause.has("DO") or roles.clause.has("HAVE")):
        happenings = happenings or {"went"}
    if happenings >= {"answered"} and roles.negated and not any(phrase.det == "no" for phrase in roles.left):
        if not roles.marked("never"):
            happenings, roles.negated = happenings - {"answered"} | {"passed"}, False
    if happenings == {"showed"} and roles.negated and roles.modality == "possible":
        happenings, roles.negated = {"passed"}, False
        roles.take(*(phrase for phrase in roles.of_kind("card") if not phrase.is_asked and not phrase.ids))
    if happenings == {"threw", "suggested"} and not (roles.of_kind("dice") or roles.numbers()):  # "a dat el vina pe"
        happenings = {"suggested"}
    if happenings in ({"suggested", "passed"}, {"threw", "passed"}):  # "a zis el pas?"
        happenings = {"passed"}
    if "went" in happenings and len(happenings) > 1 and not roles.places():  # "the last time that he went"
        happenings -= {"went"}
    last = roles.context.last
    if roles.verbs == {"guilty"} and roles.marked("of_them") and last and last.relation in EVENTS:
        happenings = {last.relation}  # "which of them did it first?"
    if not roles.verbs and roles.of_kind("card") and roles.of_kind("turn") and roles.numbers():  # "the cards of turn ten"
        happenings = {"suggested"}
    if happenings == {"showed", "suggested"} and roles.clause.has("ORDER") and roles.marked("pronoun"):
        happenings = {"showed"}  # "the last time that he asked"
    if happenings == {"showed", "saw"}:
        happenings = {"showed"}
    if not happenings and roles.numbers() and not roles.of_kind(*CARDS) and roles.clause.has("DO") and roles.clause.has("HAVE"):
        happenings = {"threw"}  # "did anybody get a twelve?"
    nouns = {events.NOUNS[phrase.kind] for phrase in roles.of_kind("suggestion", "throw", "accusation")}
    if happenings == {"suggested"} and nouns == {"accused"}:  # "what did he name in his accusation?"
        happenings = nouns
    happenings = happenings or nouns or ({"threw"} if roles.of_kind("dice") else set())
    if len(happenings) > 1 or (happenings and roles.verbs & {"holds", "far"}):
        raise Unread
    return events.event(roles, happenings.pop()) if happenings else None


def _of_the_cards(roles: Roles) -> Query:
    verbs, clause = roles.verbs, roles.clause
    if verbs - {"holds", "guilty", "at", "out"} or roles.of_kind("time"):
        raise Unread
    if roles.places() and any(each.state and each.kind in ("", "piece") for each in roles.left) and _is_left_there(roles):
        roles.take(*(each for each in roles.left if each.state and not (each.ids or each.kind)))  # "unde a rămas Green?"
        for phrase in roles.left:
            phrase.state = ""
        return house.at(roles)
    if _is_of_standing(roles):
        return cards.left_or_ruled_out(roles)
    if "guilty" in verbs or (any(each.ids == [ENVELOPE] for each in roles.left) and not roles.people("with", "at")):
        return cards.guilty(roles)
    if roles.of_kind("hand") and (ruled := [each for each in roles.left if each.state == "ruled_out"]):
        for phrase in ruled:  # "which rooms can I rule out of her hand?"
            phrase.state = ""
        roles.take(*(each for each in roles.left if each.case == "subject" or not (each.ids or each.kind or each.det)))
        roles.negated, roles.modality = True, ""
    kinds = {roles.context.deck.kind_of.get(card) for phrase in roles.left for card in phrase.ids}
    if roles.marked("it") and not verbs and all(phrase.ids for phrase in roles.left) and {"weapon"} < kinds and not roles.people("with"):
        return cards.guilty(roles)  # "was it Plum with the rope?"
    if _is_of_pieces(roles):
        is_crime = roles.marked("it") and len(roles.left) == 1 and roles.left[0].ids and "at" not in verbs
        return cards.guilty(roles) if is_crime and roles.places() else house.at(roles)
    if _is_of_holding(roles):
        is_crime = roles.marked("it") and roles.modality == "possible" and not (roles.people() or _has_holder(roles))
        return cards.guilty(roles) if is_crime else cards.holds(roles)  # "which could it have been?"
    is_me = len(roles.left) == 1 and roles.left[0].ids == [roles.me]
    if roles.marked("it") and is_me and (roles.marked("present") or roles.left[0].prep == "to"):
        return turns.turn(roles)  # "is it me now?"
    if clause.has("BE") and any(each.prep == "among" and each.kind == "suspect" for each in roles.left):
        roles.take(*roles.of_kind("suspect"))  # "is she among the suspects?"
        for phrase in roles.left[:1]:
            phrase.state = "open"
        return cards.left_or_ruled_out(roles)
    is_named = bool(roles.left) or roles.marked("follows")
    is_copular = is_named and (roles.modality == "possible" or (roles.marked("it") and (clause.has("BE") or clause.has("DO"))))
    if is_copular or (roles.modality in ("known", "unknown") and roles.of_kind("suspect", "weapon", "room")):
        return cards.guilty(roles)
    raise Unread


def _is_left_there(roles: Roles) -> bool:
    return bool(roles.of_kind("place")) or bool(roles.places("in", "on") and roles.people() and "guilty" not in roles.verbs)


def _is_of_standing(roles: Roles) -> bool:
    """ "Which rooms are left?", but not "which of the rooms that are left does Green hold?"."""
    stated = [phrase for phrase in roles.left if phrase.state]
    if roles.of_kind("hand") and any(each.state == "ruled_out" for each in stated):
        return False
    if not stated or "holds" in roles.verbs or (roles.modality == "unknown" and _has_holder(roles)):
        return False
    if len(roles.left) == 1 or any(not (phrase.kind or phrase.det) for phrase in stated):
        return True
    is_held = roles.clause.has("HAVE") and any(each.case != "subject" for each in roles.people(""))
    return not is_held and not (roles.places("in") and "guilty" not in roles.verbs)


def _names_a_card(roles: Roles) -> bool:
    return any(phrase.sense == "card" or phrase.kind == "card" for phrase in roles.left)


def _is_of_pieces(roles: Roles) -> bool:
    if _names_a_card(roles) or roles.of_kind("hand"):
        return False
    is_located = roles.places("in", "at", "on") or roles.of_kind("place", "board", "piece")
    is_beside = roles.people("with") and (roles.people("") or (roles.of_kind("weapon") and "at" in roles.verbs))
    is_there = roles.clause.has("BE") and any(each.ids for each in roles.places("")) and any(each.is_asked for each in roles.left) and roles.marked("there")
    is_here = any(phrase.ids == [HERE] for phrase in roles.left) or ("at" in roles.verbs and roles.places()) or is_there
    # "Which room has the most people?"
    is_held = len(roles.left) > 1 and roles.left[0].kind == "room" and not roles.left[1].ids
    is_held = is_held and roles.left[1].kind in ("who", "player", "suspect", "weapon", "piece")
    return bool(is_located or is_beside or is_here or is_held or roles.marked("same") or roles.clause.has("STRANDED", "in"))


def _has_holder(roles: Roles) -> bool:
    is_owned = any(phrase.owner and phrase.kind != "piece" for phrase in roles.left)
    return bool(roles.of_kind("hand")) or roles.marked("mine", "size") or is_owned


def _is_of_holding(roles: Roles) -> bool:
    is_with = roles.people("with", "at", "dative", "on", "for", "as") or (roles.modality == "known" and roles.people() and roles.of_kind(*CARDS)) or (_names_a_card(roles) and (roles.people() or roles.of_kind("place")))
    return "holds" in roles.verbs or roles.clause.has("HAVE") or _has_holder(roles) or bool(is_with)
