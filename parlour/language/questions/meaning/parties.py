"""Who did it, to whom, and with which cards, in a question about the past."""

from parlour.language.questions.clauses import CARDS, Phrase
from parlour.language.questions.meaning.roles import Roles
from parlour.language.questions.meaning.times import RESPONSES, TURNS
from parlour.queries.query import Kind, Query, Role, Term
from parlour.rules.events import Answered

WITH_CARDS = ("suggested", "accused", *RESPONSES)
# The prepositions of the one who did it, and of the one to whom. "About" and the rest name a card.
PREPOSITIONS = {
    "showed": (("by", "from", "of"), ("to", "for", "dative", "at", "with")),
    "answered": (("by", "of"), ("to", "for", "dative")),
    "passed": (("by",), ("to", "dative")),
    "threw": (("by", "of", "at", "dative"), ()),
}


def people(roles: Roles, relation: str, is_seen: bool) -> None:
    has_two, subject = relation in (*RESPONSES, "summoned"), roles.subject()
    is_passive = _is_passive(roles, subject) and bool(roles.verbs)
    _by_prepositions(roles, relation, is_passive)
    role: Role = "whom" if is_seen or (is_passive and has_two) else "who"
    is_headless = relation == "showed" and roles.clause.places("VERB")[:1] == [0] and not roles.says("DO")
    if is_headless and not any(each.case == "subject" for each in roles.left):  # "showed Plum what?"
        roles.give(role, roles.me)
    if subject and not roles.has(role) and (has_two or not is_passive):
        roles.fill(role, subject, _kind(relation, role))
    if relation == "showed":
        _owners(roles, is_seen or is_passive)
    if has_two and (others := sorted(roles.people(""), key=lambda each: each.case != "object")):
        _the_other_party(roles, others[0], relation, is_seen)


def _kind(relation: str, role: Role) -> Kind:
    return "suspect" if (relation, role) == ("summoned", "whom") else "player"


def _is_passive(roles: Roles, subject: Phrase | None) -> bool:
    """ "Was Plum named?" but not "what was it Plum named?"."""
    verb = max(roles.clause.places("VERB") or [0])
    is_inverted = subject and subject.at - 1 in roles.clause.places("BE") and subject.at == verb - 1
    has_object = any(each.case == "object" and not each.prep for each in roles.left)  # "what's Plum shown me?"
    is_active = (
        (is_inverted and has_object)
        or roles.marked("active")
        or (roles.clause.has("DO", "make") and not roles.says("BE"))
    )
    return (roles.marked("passive") or bool(is_inverted)) and not is_active


def _by_prepositions(roles: Roles, relation: str, is_passive: bool) -> None:
    has_agent = is_passive and len(roles.left) > 1 and any(not each.prep for each in roles.left)  # "numit de Plum"
    by, to = PREPOSITIONS.get(relation, (("by", "of") if has_agent else ("by",), ()))
    if "saw" in roles.verbs:  # "cine a văzut pumnalul la mine?"
        by, to = (*by, "at"), tuple(each for each in to if each != "at")
    for phrase in roles.people(*by, *to):
        if phrase.prep in to or not roles.has("who"):
            roles.fill("whom" if phrase.prep in to else "who", phrase, "player")


def _the_other_party(roles: Roles, other: Phrase, relation: str, is_seen: bool) -> None:
    if relation == "showed" and _is_a_card_of_mine(roles, other):
        return
    if is_seen and other.case == "object" and not roles.has("who"):  # "mi-a văzut cineva salonul?"
        roles.fill("who", other, "player")
    elif not roles.has("whom") and (relation != "passed" or other.case == "object" or roles.has("turn")):
        roles.fill("whom", other, _kind(relation, "whom"))


def _is_a_card_of_mine(roles: Roles, name: Phrase) -> bool:
    """ "How often have I shown Scarlett?" is of the card, if I have ever shown it."""
    is_counted = roles.named("who") == [roles.me] and len(roles.left) == 1 and roles.options.get("form") == "measure"
    return is_counted and any(each.shower == roles.me and each.card in name.ids for each in roles.context.view.answers)


def _owners(roles: Roles, is_seen: bool) -> None:
    """Only its holder can show "my rope". But in "showed her the rope", the "her" is no owner."""
    if roles.marked("mine") or (roles.negated and roles.named("who") == [roles.me]):
        roles.give("who", roles.me)
        for cards in (each for each in roles.of_kind(*CARDS) if each.is_asked and not (each.owner or each.ids)):
            cards.owner = Phrase(cards.at, ids=[roles.me])
    for phrase, owner in [(each, each.owner) for each in roles.left if each.owner]:
        is_recipient = roles.has("who") and owner.ids not in (roles.named("who"), [roles.me])
        if is_recipient and not roles.has("whom"):
            roles.fill("whom", owner, "player")
        elif not roles.has("who") and (is_seen or not roles.people()):
            roles.fill("who", owner, "player")
        if owner.ids != [roles.me]:
            phrase.owner, phrase.sense = None, "card"
    for hand in (each for each in roles.of_kind("hand") if each.prep in ("from", "in") and roles.named("who")):
        roles.take(hand)  # "who has seen the rope from my hand?"


def things(roles: Roles, relation: str) -> None:
    has_cards = relation in WITH_CARDS
    for phrase in [each for each in roles.left if each not in roles.numbers()]:
        is_where = phrase.kind == "place" or phrase.prep in ("in", "from", "to") or not has_cards
        is_object = phrase.prep == "on" and not roles.has("what")  # Romanian "pe"
        is_topic = phrase.prep in ("about", "for", "on") and phrase.ids and not (is_object or roles.people())
        if roles.context.is_place(phrase) and is_where:
            roles.fill("place", phrase, "room")
        elif relation == "showed" and is_topic:
            asked = Query("suggested", (roles.term("what", roles.take(phrase)[0], "card"), TURNS), "which")
            roles.add(Term("turn", kind="turn", conditions=(asked,)))
        elif has_cards and not (relation == "showed" and roles.has("what")):
            roles.fill("what", phrase, "card")


def pointers(roles: Roles, relation: str) -> None:
    """After a question about one suggestion, "who answered it?" means that suggestion."""
    last, turns = roles.context.last, roles.context.turns
    is_for_it = roles.marked("it") and bool(last) and not roles.named("what") and len(turns) == 1
    is_vague = not any(each.ids or each.quantifier == "which" for each, _ in roles.filled[1:])
    is_any_card = relation == "showed" and (
        is_vague or (is_for_it and last is not None and last.relation == "suggested")
    )
    if (roles.has("what") and not is_any_card) or roles.has("turn") or roles.has("place"):
        return
    if last and last.relation == relation and roles.marked("of_them"):  # "which of them asked first?"
        roles.filled += [(term, None) for term in last.terms if term.ids]
    elif relation in WITH_CARDS and _points_back(roles, relation):
        is_of_cards = last and (last.relation == relation == "showed" or (relation == "passed" and last.named("what")))
        if last and last.relation in WITH_CARDS and relation in RESPONSES and not is_of_cards:
            roles.add(Term("turn", tuple(map(str, turns)) or ("0",), "turn"))
        elif not last and relation in RESPONSES[:2] and (latest := _latest_answer(roles)):
            roles.add(Term("turn", (str(latest.turn),), "turn"))
        elif is_of_cards or not roles.marked("cleft"):
            roles.add(roles.pointed_cards())


def _latest_answer(roles: Roles) -> Answered | None:
    view = roles.context.view
    return view.public.pending or next(reversed(view.answers), None)


def _points_back(roles: Roles, relation: str) -> bool:
    last = roles.context.last
    if roles.says("ORDER", "EXTREME") or "order" in roles.options or roles.marked("just"):
        return False
    if roles.marked("it", "them"):
        return True
    if not (last and last.relation == "suggested" and len(roles.context.turns) == 1 and relation in RESPONSES):
        return False
    is_his = relation != "showed" and roles.marked("pronoun") and roles.named("whom") == list(last.named("who"))
    is_short = len(roles.filled) <= 1 + roles.marked("follows") and not (roles.named("who") or roles.negated)
    return is_his or is_short
