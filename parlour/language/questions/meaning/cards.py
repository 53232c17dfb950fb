"""Questions about who holds what, and what is left."""

from parlour.language.questions.clauses import Phrase, Unread
from parlour.language.questions.meaning.roles import Roles, standing
from parlour.queries.query import Query, Term
from parlour.rules.cards import ENVELOPE


def _one_card_phrase(roles: Roles) -> None:
    """What is left over is the card. An "it" or nothing at all points back."""
    cards = [phrase for phrase in roles.left if phrase not in roles.numbers()]
    if len(cards) > 1 and all(phrase.ids and not phrase.is_asked for phrase in cards):
        is_one_list = len({phrase.joined for phrase in cards} - {"", "and", "both"}) == 0
        if not is_one_list or not (roles.named("who") == [ENVELOPE] or roles.marked("it")):
            raise Unread
        roles.take(*cards)
        cards = [Phrase(cards[0].at, ids=[card for phrase in cards for card in phrase.ids], joined="and")]
    if len(cards) > 1:
        raise Unread
    if cards:
        roles.fill("what", cards[0], "card")
    elif roles.numbers() and roles.has("who"):  # "who was dealt four?"
        roles.add(Term("what"))
    elif roles.marked("it", "them") or (
        roles.context.last
        and (
            roles.marked("follows") or roles.modality or (roles.named("who") == [] and roles.context.last.named("what"))
        )
    ):
        roles.add(roles.pointed_cards())
    else:
        raise Unread


def _holder(roles: Roles) -> Phrase:
    hands = roles.of_kind("hand")
    for hand in hands:
        if hand.owner or hand.is_asked:
            roles.take(hand)
            if not roles.left or (len(roles.left) == 1 and roles.left[0].ids == [] and roles.marked("size")):
                roles.left = roles.left or [Phrase(hand.at, det="which", kind="card")]
            return hand.owner or Phrase(hand.at, det=hand.det, kind="who")
    roles.take(*hands)
    envelope = [phrase for phrase in roles.left if ENVELOPE in phrase.ids]
    roles.take(
        *(
            each
            for each in roles.of_kind("card")
            if roles.left[-1].sense and roles.left[-1].ids and not (each.det or each.owner)
        )
    )
    marked = roles.people("with", "at", "dative", "on", "to", "by", "in", "of", "for", "as")
    if roles.clause.has("HAVE") and roles.subject():  # Romanian "pe" marks the object
        marked = [each for each in marked if each.prep != "on"]
    owned = [phrase for phrase in roles.left if phrase.owner]
    knower = [each for each in roles.people("") if each.case == "subject" and roles.modality in ("known", "unknown")]
    if envelope or marked or owned or len(roles.people("")) > 1:
        roles.take(*knower[:1])  # "what do I know that Green has?"
    if holder := next(iter(envelope or marked), None):
        return holder
    if owned and not (roles.subject() and (roles.clause.has("HAVE") or "holds" in roles.verbs)):
        holder, owned[0].owner = owned[0].owner, None
        if not (owned[0].ids or owned[0].kind or owned[0].is_asked):
            roles.take(owned[0])
        assert holder
        return holder
    last = roles.context.last
    if last and last.relation == "threw" and roles.marked("follows") and not roles.of_kind("card"):
        raise Unread  # "and what did I get?"
    if roles.marked("mine") and roles.says("BE") and not roles.says("HAVE", "VERB"):
        return Phrase(0, ids=[roles.me])  # "is the Reverend one of mine?"
    if holder := roles.subject() or next(iter(roles.of_kind("place") or roles.people("")[:1]), None):
        return holder
    if roles.marked("mine"):
        return Phrase(0, ids=[roles.me])
    if last and last.relation in ("holds", "size") and (holders := last.named("who") or roles.context.found):
        return Phrase(0, ids=list(holders))  # Romanian drops "he" and "she"
    raise Unread


def holds(roles: Roles) -> Query:
    holder = _holder(roles)
    if holder.det == "no" and holder.kind == "player":
        raise Unread
    if (
        roles.marked("pronoun")
        and roles.modality == "possible"
        and roles.clause.places("DO")[-1:] > roles.clause.places("HAVE")
    ):
        roles.modality = ""  # "he might have it, does he?"
    roles.take(*(each for each in roles.left if each.case and each.ids == holder.ids))
    roles.take(holder)
    if holder.kind == "place":
        holder.kind = "who"
    if (
        holder.det in ("any", "no", "all")
        or roles.negated
        or roles.clause.has("EXTREME")
        or roles.clause.has("COMPARE")
    ):
        holder.kind = holder.kind and "player"
    if roles.marked("size") and all(each.is_asked and not each.kind for each in roles.left):
        roles.left = [Phrase(0, det="how_many", kind="card")]
    if holder.is_asked and roles.modality == "known" and not roles.negated and not roles.clause.has("EXTREME"):
        roles.modality = "known" * any(not each.ids for each in roles.left)  # "do we know who has it?" asks who
    roles.fill("who", holder, "holder")
    if roles.modality in ("known", "unknown") and len(roles.left) > 1:
        roles.take(*(each for each in roles.left if each.case == "object"))  # "known to me"
    if not holder.is_asked and not roles.left and roles.clause.has("MODAL", "known"):
        raise Unread
    _one_card_phrase(roles)
    (what, phrase) = roles.filled[-1]
    if phrase and phrase.state == "open" and roles.modality == "unknown":  # "remain unidentified"
        what = what.but(conditions=tuple(each for each in what.conditions if each != standing("open")))
        roles.filled[-1] = what, phrase
    if phrase and phrase.number is not None and (phrase.is_asked or phrase.owner):
        phrase.number = None  # "how many of his five"
    if phrase and phrase.owner and phrase.owner.ids == holder.ids and not phrase.ids:
        what = what.but(conditions=())
        roles.filled[-1] = what, phrase
    roles.clause.words = [word for word in roles.clause.words if word[:2] != ("ORDER", "1")]  # "dealt at the outset"
    query = roles.query("holds", "what")
    is_counted = query.form == "how_many" and query.asked and query.asked.role == "what"
    is_whole = what.kind == "card" and not (what.ids or what.conditions or query.negated or query.modality)
    if is_whole and (is_counted or query.extreme or query.rival or query.limit is not None):
        who = query.terms[0].but(kind="player")
        return query.but(relation="size", terms=(who,), measured="number", form="measure" if is_counted else query.form)
    return query


def guilty(roles: Roles) -> Query:
    """ "Was it Plum?", "which weapons could it be?" and "can the rope be in the envelope?"."""
    envelope = roles.take(*(phrase for phrase in roles.left if phrase.ids == [ENVELOPE]))
    if (
        envelope
        and not envelope[0].prep
        and roles.clause.has("BE")
        and all(each.is_asked and not each.kind for each in roles.left)
    ):
        raise Unread  # "what is the envelope?"
    roles.take(*(each for each in roles.people("on") if not (each.ids or each.det)))  # "cine l-a omorât pe om?"
    if roles.modality in ("known", "unknown") and len(roles.left) > 1:
        roles.take(*[phrase for phrase in roles.left if phrase.case == "subject"][:1])
    for where in roles.of_kind("place"):
        where.kind = "room"
    if roles.modality == "possible":
        roles.modality = ""
        return _standing(roles, "open")
    if roles.negated and any(phrase.is_asked for phrase in roles.left) and roles.modality != "unknown":
        roles.modality = ""
        return _standing(roles, "open")
    if any(each.prep not in ("", "in", "with", "at", "on", "among", "from") for each in roles.left):
        raise Unread
    if roles.clause.has("EXTREME") or roles.clause.has("COMPARE"):
        raise Unread
    if roles.marked("surely") and any(each.is_asked and each.kind == "card" for each in roles.left):
        roles.modality = "known"
    roles.add(Term("who", (ENVELOPE,)))
    _one_card_phrase(roles)
    asked = roles.filled[-1][1]
    if (
        roles.modality == "known"
        and asked
        and asked.is_asked
        and any(at < asked.at for at in roles.clause.places("MODAL"))
    ):
        return roles.query("holds", "what", form="whether")  # "do I know which room it was?"
    return roles.query("holds", "what")


def left_or_ruled_out(roles: Roles) -> Query:
    states = {phrase.state for phrase in roles.left} - {""}
    for phrase in roles.left:
        phrase.state = ""
    roles.take(
        *(each for each in roles.left if not (each.ids or each.kind or each.is_asked or each.owner or each.number))
    )
    roles.take(*(phrase for phrase in roles.left if phrase.ids == [ENVELOPE]))
    roles.take(*(each for each in roles.left if each.prep == "as" and not (each.ids or each.det) and roles.left[1:]))
    if len(roles.left) > 1:
        roles.take(*[each for each in roles.left if each.ids == [roles.me] and each.case][:1])  # "have I ruled out"
    if len(states) > 1:
        raise Unread
    if roles.modality == "possible" and roles.negated and states == {"ruled_out"}:  # "what can't I cross off?"
        states, roles.negated = {"open"}, False
    roles.modality = ""
    return _standing(roles, states.pop())


def _standing(roles: Roles, state: str) -> Query:
    if roles.negated and not any(phrase.det in ("no", "any") for phrase in roles.left):
        state, roles.negated = {"open": "ruled_out", "ruled_out": "open"}[state], False
    if not roles.left and not roles.marked("it", "them"):
        raise Unread
    _one_card_phrase(roles)
    query = roles.query(state, "what", order=0)
    what = query.terms[0]
    return query.but(terms=(what.but(conditions=tuple(c for c in what.conditions if c != standing(state))),))


def solutions(roles: Roles) -> Query:
    if not any(each.det == "how_many" for each in roles.left) or any(
        each.ids not in ([], [ENVELOPE], [roles.me]) for each in roles.left
    ):
        raise Unread
    return Query("solutions", form="measure", measured="number")
