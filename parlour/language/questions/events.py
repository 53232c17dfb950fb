"""Questions about what has happened: suggestions, passes, shows, throws and moves."""

from dataclasses import replace

from parlour.language.questions.clauses import Phrase, Unread
from parlour.language.questions.roles import Roles
from parlour.queries.query import Query, Role, Term

NOUNS = {"suggestion": "suggested", "accusation": "accused", "throw": "threw", "turn": "played", "passage": "took_passage"}
RESPONSES = ("passed", "answered", "showed")
# The role of a person after each preposition. "About" and the rest name a card.
PEOPLE: dict[str, dict[str, Role]] = {
    "showed": {"by": "who", "from": "who", "of": "who", "to": "whom", "dative": "whom", "at": "whom", "with": "whom"},
    "answered": {"by": "who", "of": "who", "to": "whom", "dative": "whom", "for": "whom"},
    "passed": {"by": "who", "to": "whom", "dative": "whom"},
}
TURNS = Term("turn", kind="turn", quantifier="which")


def event(roles: Roles, relation: str) -> Query:
    is_seen, relation = relation == "saw", "showed" if relation == "saw" else relation
    _times(roles, relation)
    _nouns(roles, relation)
    if relation == "threw":
        _number(roles)
    _parties(roles, relation, is_seen)
    _things(roles, relation)
    _pointers(roles, relation)
    if relation != "showed":
        roles.modality = ""
    if roles.marked("just") and not roles.clause.has("ORDER"):
        roles.options["order"] = -1
    if roles.marked("now"):
        roles.add(Term("turn", (str(roles.context.view.public.turn),), "turn"))
    if not roles.filled and "form" not in roles.options and not roles.marked("passive"):
        raise Unread
    return _by_turns(roles.query(relation, together=roles.marked("same")), roles)


def _times(roles: Roles, relation: str) -> None:
    """ "How often", "when", "twice" and "on turn five"."""
    own = [kind for kind in (*NOUNS, relation) if NOUNS.get(kind, kind) == relation]
    for phrase in roles.of_kind("time", "turn", *own, *["suggestion"] * (relation in RESPONSES)):
        numbered = [each for each in roles.numbers() if each.at - phrase.at in (1, 2) and not each.prep]
        if phrase.det == "how_many":
            roles.options |= {"form": "measure", "measured": "turn"}
        elif phrase.det == "which" and phrase.kind in ("time", "turn"):
            roles.filled.append((TURNS, phrase))
        elif phrase.kind == "turn" and numbered:
            roles.add(Term("turn", (str(roles.take(numbered[0])[0].number),), "turn"))
        elif phrase.number is not None and not phrase.order:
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
        if phrase.kind == "one" and relation not in RESPONSES:
            noun = relation
        if phrase.ids:
            roles.add(Term("what", tuple(phrase.ids)))
        if noun == relation:
            roles.options |= {"order": phrase.order} if phrase.order else {}
            if owner and not (roles.people("") and roles.people("")[0].ids == owner.ids):
                roles.fill("who", owner, "player")
            if phrase.det == "which" or not (phrase.det or roles.left or _is_polar(roles) or (owner and owner.is_asked)):
                roles.left.append(Phrase(phrase.at, det="which"))
            roles.clause.words.append(("MARK", "passive", -1)) if not (owner or roles.people()) else None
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
    roles.take(*(phrase for phrase in roles.of_kind("dice")))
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
    is_about_size = roles.marked("high") or (roles.clause.has("COMPARE") and not roles.of_kind("time"))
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
    marked = PEOPLE.get(relation, {"by": "who"} | ({"of": "who"} if is_passive else {}))
    for phrase in roles.people(*marked):
        if not (roles.has(marked[phrase.prep]) and marked[phrase.prep] == "who"):
            roles.fill(marked[phrase.prep], phrase, "player")
    role: Role = "whom" if is_seen or (is_passive and has_two) else "who"
    if subject and not roles.has(role) and not (is_passive and not has_two):
        roles.fill(role, subject, "suspect" if relation == "summoned" and role == "whom" else "player")
    if relation == "showed":
        _owners(roles, is_seen or is_passive)
    others = sorted(roles.people(""), key=lambda each: each.case != "object")
    if others and has_two and not roles.has("whom") and not (relation == "passed" and others[0].case != "object"):
        roles.fill("whom", others[0], "suspect" if relation == "summoned" else "player")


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
    is_bare = not (roles.has("what") or roles.has("turn") or roles.has("place"))
    follows = roles.marked("it", "them") or (relation in RESPONSES and len(roles.filled) == 1 and roles.marked("follows"))
    if not (is_bare and follows) or roles.clause.has("ORDER") or "order" in roles.options:
        return
    if last and last.relation in ("suggested", "accused", *RESPONSES) and relation in RESPONSES:
        if last.named("what") and relation == "passed":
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
