"""Questions about what has happened: suggestions, passes, shows, throws and moves."""

from dataclasses import replace

from parlour.language.questions.clauses import Phrase, Unread
from parlour.language.questions.roles import Roles
from parlour.language.questions.tidying import CARDS
from parlour.queries.query import Query, Role, Term

NOUNS = {"suggestion": "suggested", "accusation": "accused", "throw": "threw", "turn": "played", "passage": "took_passage"}
RESPONSES = ("passed", "answered", "showed")
# The role of a person after each preposition. "About" and the rest name a card.
PEOPLE: dict[str, dict[str, Role]] = {
    "showed": {"for": "whom", "by": "who", "from": "who", "of": "who", "to": "whom", "dative": "whom", "at": "whom", "with": "whom"},
    "answered": {"by": "who", "of": "who", "to": "whom", "dative": "whom", "for": "whom"},
    "passed": {"by": "who", "to": "whom", "dative": "whom"},
}
TURNS = Term("turn", kind="turn", quantifier="which")


def event(roles: Roles, relation: str) -> Query:
    is_seen, relation = relation == "saw", "showed" if relation == "saw" else relation
    roles.take(*roles.of_kind("game")[-1:] if roles.clause.has("ORDER") or roles.of_kind(*NOUNS) else ())
    if relation in RESPONSES[1:] and not is_seen and _nobody_answered(roles):
        return event(roles, "suggested").but(relation="unanswered")
    _times(roles, relation)
    _nouns(roles, relation)
    if relation == "threw":
        _number(roles)
    _parties(roles, relation, is_seen)
    _things(roles, relation)
    _pointers(roles, relation)
    is_able = roles.modality == "possible" and relation not in RESPONSES
    is_able |= roles.clause.has("MODAL", "must") and not roles.clause.has("DO", "")  # "do I have to show?"
    if is_able or roles.clause.has("MODAL", "allowed") or _asks_twice_of_cards(roles):
        raise Unread
    if relation != "showed":
        roles.modality = ""
    if roles.marked("just") and not roles.clause.has("ORDER"):
        roles.options["order"] = -1
    if roles.marked("now"):
        roles.add(Term("turn", (str(roles.context.view.public.turn),), "turn"))
    if relation == "threw" and not roles.verbs and not (roles.has("who") or roles.clause.has("ORDER") or roles.clause.has("EXTREME") or roles.clause.of_kind("throw")):
        raise Unread
    is_defined = len(roles.filled) == 1 and not roles.verbs and any(each.det == "any" for each in roles.clause.phrases)
    counted = next((own for term, own in roles.filled if own and own.det == "how_many" and not own.kind), None)
    if counted and relation == "passed":  # "how many passes"
        roles.filled = [each for each in roles.filled if each[1] is not counted]
        roles.options |= {"form": "measure", "measured": "turn"}
    if relation == "went" and roles.clause.has("DO") and any(own and own.kind == "place" for _, own in roles.filled):
        roles.options.setdefault("order", -1 * (not roles.clause.has("ORDER") and not roles.has("turn")) or sum(map(int, roles.clause.values("ORDER"))))
    if relation == "went" and not (roles.has("who") or roles.named("place")):
        raise Unread
    if not (roles.filled or "form" in roles.options or roles.marked("passive")) or (is_defined and roles.clause.has("BE") and roles.filled[0][0].role == "what"):
        raise Unread
    return _by_turns(roles.query(relation, together=roles.marked("same")), roles)


def _asks_twice_of_cards(roles: Roles) -> bool:
    """ "Who" was taken for a suspect's card, but nobody is left to have named it."""
    is_who = any(term.role == "what" and own and own.is_asked and own.kind == "who" for term, own in roles.filled)
    return is_who and not (roles.named("who") or roles.marked("passive") or roles.clause.has("BE"))


def _nobody_answered(roles: Roles) -> bool:
    """If so, what is left of the clause asks about the suggestion itself."""
    nobody = [each for each in roles.people("") if each.det == "no"]
    is_of_a_card = any(each.ids or each.owner for each in roles.left if each.kind != "suggestion")
    if not nobody or is_of_a_card or ("answered" not in roles.verbs and not roles.of_kind("suggestion") and not roles.left[1:]):
        return False
    if "answered" not in roles.verbs and not any(each.det in ("no", "any") and each.kind == "card" for each in roles.left):
        return False
    roles.take(*(each for each in roles.left if each.det in ("no", "any") and each.kind in ("who", "card")))
    roles.take(*(each for each in roles.left if each.state and not each.kind))
    for phrase in roles.left:
        phrase.state = ""
    roles.negated, roles.modality, roles.verbs = False, "", set()
    roles.clause.words = [word for word in roles.clause.words if word[:2] not in (("MARK", "it"), ("MARK", "them"))]
    roles.clause.words.append(("MARK", "passive", -1))
    return True


def _times(roles: Roles, relation: str) -> None:
    """ "How often", "when", "twice" and "on turn five"."""
    own = [kind for kind in (*NOUNS, relation) if NOUNS.get(kind, kind) == relation]
    for phrase in roles.of_kind("time", "turn", *own, *["suggestion"] * (relation in RESPONSES)):
        numbered = [each for each in roles.numbers() if each.at - phrase.at in (1, 2) and not each.prep]
        if phrase.det == "how_many" and phrase.kind == "throw" and roles.marked("high"):
            phrase.det = "which"  # "how much was the highest throw?"
            continue
        if phrase.det == "how_many" or (phrase.kind == "time" and phrase.at == 0 and not phrase.det and phrase.number is None):
            roles.options |= {"form": "measure", "measured": "turn"}
        elif phrase.det == "which" and phrase.kind in ("time", "turn"):
            roles.filled.append((TURNS, phrase))
        elif phrase.kind == "turn" and numbered:
            roles.add(Term("turn", (str(roles.take(numbered[0])[0].number),), "turn"))
        elif phrase.number is not None and not phrase.order and not roles.clause.has("EXTREME"):
            roles.options |= {"limit": phrase.number, "measured": "turn"}
        elif phrase.kind != "time":
            continue
        roles.take(phrase)
        if phrase.owner:
            roles.fill("who" if phrase.kind != "suggestion" or relation == "suggested" else "whom", phrase.owner, "player")
    if any(phrase.kind in ("time", *own) for phrase in roles.clause.phrases) and relation != "threw":
        roles.options.setdefault("measured", "turn")


def _nouns(roles: Roles, relation: str) -> None:
    """ "Green's last suggestion" is the event itself, or else picks the turns of another."""
    for phrase in roles.take(*roles.of_kind(*NOUNS, "one", relation)):
        noun, owner = NOUNS.get(phrase.kind, "suggested" if phrase.kind == "one" else relation), phrase.owner
        if phrase.kind == "one" and (relation not in RESPONSES or not (phrase.prep or owner)):
            noun = relation
        if phrase.ids:
            roles.add(Term("what", tuple(phrase.ids)))
        if noun == relation:
            roles.options |= {"order": phrase.order} if phrase.order else {}
            if owner and not any(each.ids == owner.ids for each in roles.people("")):
                roles.fill("who", owner, "player")
            is_alone = not [each for each in roles.left if each not in roles.people("") or each.is_asked or noun != "threw"]
            if phrase.det == "which" or (is_alone and not (phrase.det or _is_polar(roles) or phrase.asks)):
                roles.left.append(Phrase(phrase.at, det="which"))
            roles.clause.words.append(("MARK", "passive", -1)) if not (owner or roles.people()) else None
        elif relation == "summoned" and noun == "suggested" and not phrase.order:
            continue  # nothing else calls a suspect over
        elif phrase.order or (owner and relation not in RESPONSES):
            who = (roles.term("who", owner, "player"),) if owner else ()
            if owner and owner.is_asked:
                raise Unread
            roles.add(Term("turn", kind="turn", conditions=(Query(noun, (*who, TURNS), "which", order=phrase.order),)))
        elif owner:
            roles.fill("whom", owner, "player")
        elif phrase.det in ("any", "which") and noun == "suggested":
            happened = Query(noun, (TURNS,), "which")
            quantifier = TURNS if phrase.is_asked else TURNS.but(quantifier="any")
            roles.filled.append((quantifier.but(conditions=(happened,)), phrase))


def _is_polar(roles: Roles) -> bool:
    return any(at == 0 for name, _, at in roles.clause.words if name in ("HAVE", "BE", "DO"))


def _number(roles: Roles) -> None:
    for dice in roles.take(*roles.of_kind("dice")):
        if dice.is_asked or dice.number is not None:  # "cât cu zarul", "10 la zaruri"
            roles.left.append(Phrase(dice.at, det="which" * dice.is_asked, number=dice.number))
    for phrase in list(roles.left):
        if phrase.is_asked and phrase.kind in ("", "number") and "form" not in roles.options:
            roles.take(phrase)
            roles.options |= {"form": "measure", "measured": "number"}
            if not (roles.clause.has("ORDER") or roles.clause.has("EXTREME")):
                roles.options.setdefault("order", -1)
        elif phrase.kind == "number":
            roles.take(phrase)
        elif phrase in roles.numbers() and not roles.clause.has("COMPARE"):
            roles.add(Term("number", (str(roles.take(phrase)[0].number),)))
    is_ranked = roles.clause.has("COMPARE") or roles.clause.has("EXTREME")
    is_about_size = roles.marked("high") or (is_ranked and not (roles.clause.of_kind("time") or roles.marked("often")))
    if is_about_size:
        roles.options.setdefault("measured", "number")


def _is_passive(roles: Roles, subject: Phrase | None) -> bool:
    """ "Was Plum named?" but not "what was it Plum named?"."""
    verb = max(roles.clause.places("VERB") or [0])
    is_inverted = subject and subject.at - 1 in roles.clause.places("BE") and subject.at == verb - 1
    return (roles.marked("passive") or bool(is_inverted)) and not roles.marked("active")


def _parties(roles: Roles, relation: str, is_seen: bool) -> None:
    has_two = relation in (*RESPONSES, "summoned")
    subject = roles.subject()
    is_passive = _is_passive(roles, subject) and bool(roles.verbs)
    marked = PEOPLE.get(relation, {"by": "who"} | ({"of": "who"} if is_passive and roles.left[1:] and any(not each.prep for each in roles.left) else {}))
    for phrase in roles.people(*marked):
        if not (roles.has(marked[phrase.prep]) and marked[phrase.prep] == "who"):
            roles.fill(marked[phrase.prep], phrase, "player")
    role: Role = "whom" if is_seen or (is_passive and has_two) else "who"
    is_headless = roles.clause.places("VERB")[:1] == [0] and relation == "showed" and not roles.clause.has("DO")
    if is_headless and not any(each.case == "subject" for each in roles.left):  # "showed Plum what?", "been shown any?"
        roles.give(role, roles.me)
    if subject and not roles.has(role) and not (is_passive and not has_two):
        roles.fill(role, subject, "suspect" if relation == "summoned" and role == "whom" else "player")
    if relation == "showed" and roles.marked("mine"):
        roles.give("who", roles.me)
        for cards in (each for each in roles.of_kind(*CARDS) if not (each.owner or each.ids) and each.is_asked):
            cards.owner = Phrase(cards.at, ids=[roles.me])
    if relation == "showed":
        _owners(roles, is_seen or is_passive)
    others = sorted(roles.people(""), key=lambda each: each.case != "object")
    is_my_card = roles.named("who") == [roles.me] and bool(others) and others[0].ids != [] and set(others[0].ids) <= set(roles.context.view.hand)
    if relation == "showed" and is_my_card and len(roles.left) == 1 and roles.options.get("form") == "measure" and _has_shown(roles, others[0].ids):
        return  # "how often have I shown Scarlett?" is of the card
    if others and is_seen and others[0].case == "object" and not roles.has("who"):  # "mi-a văzut cineva salonul?"
        roles.fill("who", others[0], "player")
    elif others and has_two and not roles.has("whom") and not (relation == "passed" and others[0].case != "object" and not roles.has("turn")):
        roles.fill("whom", others[0], "suspect" if relation == "summoned" else "player")


def _has_shown(roles: Roles, cards: list[str]) -> bool:
    return any(each.shower == roles.me and each.card in cards for each in roles.context.view.answers)


def _owners(roles: Roles, is_seen: bool) -> None:
    """Only its holder can show "my rope". But in "showed her the rope", the "her" is no owner."""
    for phrase in (each for each in list(roles.left) if each.owner):
        owner = phrase.owner
        assert owner
        is_recipient = roles.has("who") and owner.ids != roles.named("who") and owner.ids != [roles.me]
        if is_recipient and not roles.has("whom"):
            roles.fill("whom", owner, "player")
        elif not roles.has("who") and (is_seen or not roles.people()):
            roles.fill("who", owner, "player")
        if is_recipient or owner.ids != [roles.me]:
            phrase.owner, phrase.sense = None, "card"


def _things(roles: Roles, relation: str) -> None:
    has_cards = relation in ("suggested", "accused", *RESPONSES)
    for phrase in [each for each in roles.left if each not in roles.numbers()]:
        is_where = phrase.kind == "place" or phrase.prep in ("in", "from", "to") or not has_cards
        if roles.context.is_place(phrase) and is_where:
            roles.fill("place", phrase, "room")
        elif relation == "showed" and phrase.prep in ("about", "for", "on") and phrase.ids and not roles.people():
            asked = Query("suggested", (roles.term("what", phrase, "card"), TURNS), "which")
            roles.take(phrase)
            is_object = phrase.prep == "on" and not roles.has("what")  # Romanian "pe"
            roles.fill("what", phrase, "card") if is_object else roles.add(Term("turn", kind="turn", conditions=(asked,)))
        elif has_cards and not (relation == "showed" and roles.has("what")):
            roles.fill("what", phrase, "card")


def _pointers(roles: Roles, relation: str) -> None:
    """After a question about one suggestion, "who answered it?" means that suggestion."""
    context, last = roles.context, roles.context.last
    is_any_card = relation == "showed" and not any(term.ids or term.quantifier == "which" for term, _ in roles.filled[1:])
    is_bare = (is_any_card or not roles.has("what")) and not (roles.has("turn") or roles.has("place"))
    is_his = last and last.relation == "suggested" and relation != "showed" and len(context.turns) == 1 and roles.clause.has("MARK", "pronoun")
    if is_bare and is_his and last and relation in RESPONSES and roles.named("whom") == list(last.named("who")):
        roles.add(Term("turn", (str(context.turns[0]),), "turn"))  # "who answered him?"
    if is_bare and last and last.relation == relation and roles.marked("of_them"):
        for term in (term for term in last.terms if term.ids):  # "which of them asked first?"
            roles.add(term)
        return
    is_next = relation in RESPONSES and not roles.negated and len(context.turns) == 1 and last and last.relation == "suggested"
    follows = roles.marked("it", "them") or (is_next and len(roles.filled) <= 1 + roles.marked("follows") and not roles.named("who"))
    if not (is_bare and follows) or roles.clause.has("ORDER") or roles.clause.has("EXTREME") or "order" in roles.options:
        return
    if last and last.relation in ("suggested", "accused", *RESPONSES) and relation in RESPONSES:
        if (last.named("what") and relation == "passed") or relation == last.relation == "showed":
            roles.add(roles.pointed_cards())
        else:
            roles.add(Term("turn", tuple(map(str, context.turns)) or ("0",), "turn"))
    elif relation in ("suggested", "accused", *RESPONSES) and not roles.marked("cleft"):
        roles.add(roles.pointed_cards())


def _by_turns(query: Query, roles: Roles) -> Query:
    """The cards that others show each other are unseen, so they can be counted only as shows."""
    what = query.term("what")
    is_plain = what and what.kind == "card" and not (what.ids or what.conditions or what.excluded)
    if not (query.relation == "showed" and what and is_plain) or roles.me in (*roles.named("who"), *roles.named("whom")):
        return query
    if query.form == "how_many" and what is query.asked:
        return query.replacing(what, what.but(quantifier="any")).but(form="measure", measured="turn")
    return query.but(measured="turn") if query.measured == "what" else query


def turns_of(query: Query) -> Term:
    """ "When Green asked about the rope"."""
    if query.form != "whether":
        raise Unread
    terms = tuple(term.but(quantifier="any") if term.quantifier == "which" else term for term in query.terms)
    return Term("turn", kind="turn", conditions=(query.but(terms=(*terms, TURNS), form="which", together=True),))


def fronted(phrase: Phrase) -> Phrase:
    """The question word again, for the gap in a relative clause."""
    return replace(phrase, at=-1, det="which", prep="", owner=None, state="", number=None)
