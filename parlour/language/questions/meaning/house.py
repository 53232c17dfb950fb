"""Questions about the house: distances, doors and passages."""

from dataclasses import replace

from parlour.language.questions.clauses import Phrase, Unread
from parlour.language.questions.context import HERE
from parlour.language.questions.meaning import events
from parlour.language.questions.meaning.roles import Roles
from parlour.queries.query import CORRIDOR, Query, Role, Term

WALKING = {"far", "reach"}


def read(roles: Roles) -> Query | None:
    verbs = roles.verbs
    if roles.marked("walking") and not (verbs & WALKING or roles.of_kind("step", "passage")):
        if verbs:
            raise Unread
        roles.left.append(Phrase(0, det="no", kind="passage"))  # "which rooms have no passage?"
        roles.negated = True
    if roles.of_kind("door") and not verbs & WALKING:
        return doors(roles)
    if roles.of_kind("passage") and not (roles.of_kind("step") or "far" in verbs or roles.numbers()):
        is_taken = verbs & {"took", "went"} or (roles.says("DO") and "go" in verbs and roles.people())
        is_present = roles.says("MODAL") or "leads" in verbs or roles.marked("present")
        return events.event(roles, "took_passage") if is_taken and not is_present else passage(roles)
    if verbs == {"leads"} or (
        verbs == {"go"} and roles.marked("it") and roles.left == roles.of_kind("place")[:1] != []
    ):
        if not (roles.of_kind("passage") or (roles.context.last and roles.context.last.relation == "passage")):
            raise Unread
        return passage(roles)
    if verbs == {"went"} and roles.clause.has("MODAL", "possible"):  # "can it be reached?"
        roles.verbs = {"reach"}
    if not _is_of_a_walk(roles):
        return None
    if roles.verbs - {*WALKING, "go", "threw", "at", "leave"}:
        raise Unread
    return distance(roles)


def _is_of_a_walk(roles: Roles) -> bool:
    verbs, clause = roles.verbs, roles.clause
    if "threw" in verbs and roles.says("DO") and not (roles.says("MODAL") or roles.numbers()):
        return False  # "what did he throw to get there?"
    is_able = clause.has("MODAL", "possible")
    is_a_feat = (is_able and roles.says("DO")) or (roles.of_kind("throw") and clause.has("EXTREME", "least"))
    signs = (
        verbs & WALKING or roles.of_kind("step") or (clause.has("MODAL", "must") and "threw" in verbs),
        "go" in verbs and roles.places() and (roles.says("MODAL") or roles.numbers()),
        not verbs and is_able and roles.says("HAVE") and roles.of_kind("place"),  # "where can I get?"
        not verbs and roles.places() and is_a_feat,  # "can I make the hall?"
    )
    return any(signs)


def _singly(phrases: list[Phrase]) -> list[Phrase]:
    """ "Between the hall and the study" is two ends."""
    if len(phrases) == 1 and len(phrases[0].ids) == 2 and phrases[0].joined in ("and", "both"):
        return [replace(phrases[0], ids=[each], joined="", prep="") for each in phrases[0].ids]
    return phrases


def _pointed_room(roles: Roles) -> Phrase:
    return Phrase(0, ids=[roles.context.latest(roles.context.deck.rooms)])


def _measures(roles: Roles, *kinds: str) -> None:
    """Takes "how many steps", "what throw" or "three doors"."""
    for phrase in roles.take(*roles.of_kind(*kinds)):
        if phrase.is_asked:
            roles.options["form"] = "measure"
        elif phrase.number is not None:
            roles.options["limit"] = phrase.number
        if phrase.owner:
            roles.left.append(phrase.owner)


def distance(roles: Roles) -> Query:
    for dice in (each for each in roles.of_kind("dice") if each.number is not None):
        dice.kind = ""
    roles.take(*roles.of_kind("dice", "turn", "door"), *(each for each in roles.left if each.ids == [CORRIDOR]))
    roles.clause.drop(*roles.clause.of_kind("passage"))
    roles.take(*roles.of_kind("passage"))
    if roles.negated and any(phrase.kind == "passage" for phrase in roles.clause.phrases):
        roles.negated = False
    _measures(roles, "step", "throw", "number")
    for phrase in roles.take(*roles.numbers()):
        roles.options["limit"] = phrase.number
    for phrase in (each for each in roles.places() if each.number is not None and each.ids):  # "within 7 of the hall"
        roles.options["limit"], phrase.number, phrase.prep = phrase.number, None, "from"
    bare = [phrase for phrase in roles.left if phrase.is_asked and not (phrase.kind or phrase.ids)]
    is_ranked = roles.clause.has("EXTREME") or roles.clause.has("COMPARE", "more", "less")
    is_sized = "threw" in roles.verbs or bool(roles.clause.of_kind("step", "throw", "number"))
    has_ends = any(phrase.ids and phrase.ids != [roles.me] and not phrase.is_asked for phrase in roles.left)
    if bare and is_sized and "limit" not in roles.options and (has_ends or not is_ranked):
        roles.take(*bare)
        roles.options["form"] = "measure"
    is_asked = any(phrase.is_asked for phrase in roles.left)
    if not is_asked and is_sized and "limit" not in roles.options and not roles.clause.with_prep("than"):
        roles.options["form"] = "measure"
    if roles.marked("same") and (pair := [each for each in roles.places() if len(each.ids) == 2]):
        roles.options = {"rival": Term("place", (pair[0].ids.pop(),), "room"), "together": True}
        pair[0].joined = ""
    _ends(roles)
    roles.modality = ""
    if roles.options.get("form") == "measure":
        roles.clause.words = [word for word in roles.clause.words if word[0] not in ("EXTREME", "COMPARE")]
    elif "limit" in roles.options and not roles.clause.has("COMPARE"):
        roles.options["comparison"] = (
            "at_most" if roles.verbs & {"reach", "go", "threw"} or roles.clause.has("MODAL") else "exactly"
        )
    elif not roles.options.keys() & {"limit", "rival"} and not is_ranked:
        if not (roles.verbs & {"reach", "go"} or roles.clause.has("MODAL")) or not {*roles.named("who")} <= {
            *roles.context.view.public.seats
        }:
            raise Unread
        return roles.query("reach", "place", order=0)
    return roles.query("distance", "number", order=0)


def _ends(roles: Roles) -> None:
    """The role `who` is where the walk begins, and `place` where it ends."""
    context, ends = roles.context, _singly(roles.left)
    roles.left = []
    for end in ends:
        end.ids = end.owner.ids if end.owner and not end.ids else [roles.me] if end.ids == [HERE] else end.ids
        end.owner = None
    mine = [end for end in ends if end.ids == [roles.me]]
    ends = [end for end in ends if end not in mine]
    if roles.marked("them") or (not ends and not (roles.marked("it", "follows") or mine)):
        raise Unread
    if not ends or (len(ends) == 1 and ends[0].prep == "from" and roles.marked("it") and not mine and context.last):
        ends.append(_pointed_room(roles))
    if len(ends) == 1:
        ends.append(Phrase(0, "from", ids=[roles.me]))
    if len(ends) != 2:
        raise Unread
    is_ranked = any(end.is_asked for end in ends) or bool(roles.clause.with_prep("than"))

    def lateness(end: Phrase) -> tuple[bool, ...]:
        return not context.is_person(end), end.is_asked, is_ranked and not end.prep, end.prep != "from"

    for role, end in zip(("who", "place"), sorted(ends, key=lateness), strict=True):
        end_role: Role = "who" if role == "who" else "place"
        roles.fill(end_role, end, "suspect" if end.kind in ("who", "player") else "room")


def doors(roles: Roles) -> Query:
    _measures(roles, "door", "number")
    roles.take(*(each for each in roles.left if each.case == "subject" and "leave" in roles.verbs))
    roles.take(*(each for each in roles.left if each.ids == [CORRIDOR]))
    roles.take(
        *(phrase for phrase in roles.left if phrase.is_asked and not (phrase.kind or phrase.ids) and roles.places())
    )
    rooms = roles.places() or [phrase for phrase in roles.left if phrase.is_asked]
    roles.take(*rooms)
    rooms = [room for room in rooms if room.ids or room.det] or rooms
    if len(rooms) > 1:
        raise Unread
    is_pointed = roles.marked("it") and roles.context.last
    room = rooms[0] if rooms else _pointed_room(roles) if is_pointed else Phrase(0, ids=[HERE])
    roles.fill("place", room if room.ids or room.det else Phrase(0, ids=[HERE]), "room")
    query = roles.query("doors", "number", modality="")
    if query.asked and query.limit is None and any(each.det == "any" for each in roles.clause.of_kind("door")):
        return query.but(limit=1)  # Romanian "o ușă"
    if query.form == "whether" and not (query.rival or query.limit is not None) and not roles.clause.has("BE"):
        return query.but(form="measure")  # "doors in the library"
    if query.form != "measure" and not (query.extreme or query.rival or query.limit is not None):
        raise Unread
    return query


def passage(roles: Roles) -> Query:
    nouns = roles.take(*roles.of_kind("passage"))
    if "suggested" in roles.verbs:
        raise Unread
    if any(each.ids and roles.context.is_person(each) and each.ids != [roles.me] for each in roles.left):
        roles.take(*(each for each in roles.of_kind("room") if not (each.ids or each.det)))  # "from the room he is in"
    roles.left += [noun.owner for noun in nouns if noun.owner]
    ends = _singly(sorted(roles.left, key=lambda phrase: (phrase.is_asked, phrase.prep == "to")))
    if len(ends) > 2 or (len(ends) == 2 and roles.people() and all(end.ids for end in ends)):
        ends = [end for end in ends if not roles.context.is_person(end)]
    roles.left = []
    for end in ends:
        end.ids = list(map(roles.context.place_of, end.ids))
    leads = (roles.verbs or any(end.prep == "to" for end in ends)) and not any(
        end.is_asked and end.prep == "from" for end in ends
    )
    if not ends or (
        len(ends) == 1 and ends[0].is_asked and leads and ends[0].kind != "who" and not roles.clause.has("HAVE")
    ):
        if any(noun.is_asked for noun in nouns):
            raise Unread
        is_pointed = roles.marked("it") and not nouns
        last = roles.context.last
        here = Phrase(0, ids=[roles.context.place_of(HERE)])
        ends.insert(0, Phrase(0, ids=list(last.named("who"))) if is_pointed and last and last.named("who") else here)
    if len(ends) > 2 or not all(roles.context.is_place(end) or (end.is_asked and not end.kind) for end in ends):
        raise Unread
    roles.fill("who", ends[0], "room")
    for end in ends[1:]:
        roles.fill("place", end, "room")
    return roles.query("passage", "place", modality="")
