"""Questions about the order of play, and about what is allowed now."""

from parlour.language.questions.clauses import Phrase, Unread
from parlour.language.questions.context import HERE
from parlour.language.questions.roles import Roles, holding
from parlour.queries.query import Query, Term

PERMISSIONS = {"suggested": "may_suggest", "accused": "may_accuse", "threw": "may_roll", "stay": "may_suggest", "end": "may_end"}


def _player(roles: Roles) -> Phrase:
    """ "Green", or the owner in "Green's turn"."""
    nouns = roles.take(*roles.of_kind("turn", "game"))
    owners = [noun.owner for noun in nouns if noun.owner]
    people = [phrase for phrase in roles.left if phrase.prep not in ("after", "before") and phrase.det != "no"]
    for phrase in people:
        if phrase.owner and not (phrase.ids or phrase.kind):
            owners.append(roles.take(phrase)[0].owner or phrase)
    candidates = owners or [phrase for phrase in people if phrase.ids or phrase.det]
    if not candidates:
        raise Unread
    roles.take(*(phrase for phrase in roles.of_kind("player", "who") if phrase.det in ("", "no") and not phrase.ids))
    return candidates[0]


def turn(roles: Roles) -> Query:
    nouns = roles.of_kind("turn")
    if nouns and nouns[0].det == "which" and not nouns[0].owner and not [each for each in roles.people() if not each.case]:
        return Query("turn", form="measure", measured="number")
    if nouns and nouns[0].asks:
        roles.take(*(each for each in roles.people("", "on") if each.case == "subject"))  # "whose turn are we on?"
    neighbours = [phrase for phrase in roles.left if phrase.prep in ("after", "before")]
    side = neighbours[0].prep if neighbours else next(iter(roles.verbs & {"after", "before"}), "")
    side = side or next((each for each in roles.clause.values("STRANDED") if each in ("after", "before")), "")
    roles.take(*neighbours)
    player = _player(roles)
    roles.modality = ""
    if neighbours and neighbours[0].is_asked:  # "who am I after?"
        roles.fill("who", player, "player")
        roles.fill("whom", neighbours[0], "player")
        return roles.query(side, order=0)
    roles.fill("who", player, "player")
    if not side and roles.marked("just"):
        return roles.query("played", order=-1)
    if not side:
        return roles.query("played") if roles.clause.has("ORDER") else roles.query("turn")
    ids = next(((each.owner or each).ids for each in neighbours), [roles.context.view.public.player])
    if not ids:
        raise Unread
    roles.add(Term("whom", tuple(ids)))
    return roles.query(side, order=0)


def seats(roles: Roles, relation: str) -> Query:
    for phrase in roles.left:
        phrase.state = ""
    roles.take(*(phrase for phrase in roles.left if not (phrase.ids or phrase.kind or phrase.det or phrase.owner)))
    is_of_me = any(each.case == "subject" and each.ids == [roles.me] for each in roles.left)
    asked = [each for each in roles.of_kind("suspect", "who") if each.det == "which"]
    if relation == "seated" and is_of_me and asked and (asked[0].kind == "suspect" or asked[0].prep in ("", "as")):
        return Query("me", (Term("who", kind="player", quantifier="which"),), "which")
    if len(roles.left) > 1:
        roles.take(*(each for each in roles.left if each.case and any(other.is_asked for other in roles.left)))
    roles.take(*(each for each in roles.people("by", "of") if not each.ids))  # "played by nobody"
    if roles.people("as") or (len(roles.people("")) == 2 and roles.people("")[0].det == "any"):
        roles.take(*(each for each in roles.people("") if not each.ids))  # "is anyone playing as Plum?"
    player = _player(roles)
    roles.fill("who", player, "suspect" if relation == "seated" else "player")
    return roles.query(relation, "who", modality="")


def is_asked(roles: Roles) -> Query:
    """ "If I suggest, who must answer first?"."""
    nouns = roles.take(*roles.of_kind("suggestion"))
    roles.take(*(phrase for phrase in roles.left if phrase.det == "any" and not phrase.ids))
    asker = next((each for each in (*(noun.owner for noun in nouns), *roles.people()) if each and each.ids), None)
    roles.take(*(phrase for phrase in roles.people() if asker and phrase.ids == asker.ids))
    roles.fill("who", _player(roles), "player")
    roles.give("whom", *(asker.ids if asker else [roles.me]))
    if not roles.clause.has("ORDER"):
        raise Unread
    return roles.query("is_asked", modality="")


def permission(roles: Roles) -> Query:
    nouns = {phrase.kind for phrase in roles.take(*roles.of_kind("suggestion", "accusation", "passage", "dice", "turn", "throw"))}
    roles.take(*(phrase for phrase in roles.people() if phrase.ids == [roles.me] and phrase.case == "subject"))
    roles.take(*(phrase for phrase in roles.left if phrase.ids in ([HERE], [roles.context.view.room]) or phrase.kind == "game"))
    verbs = roles.verbs | {verb for noun, verb in (("suggestion", "suggested"), ("accusation", "accused")) if noun in nouns}
    roles.add(Term("who", (roles.me,)))
    if roles.clause.has("MODAL", "must"):
        is_moving = bool(verbs & {"threw", "go", "leave"}) and not verbs - {"threw", "go", "leave", "suggested"}
        if not is_moving:
            raise Unread
        return roles.query("must_roll" if verbs == {"threw"} else "must_move", modality="")
    verbs -= {"go", "took", "leave"} if "passage" in nouns else set()
    roles.take(*(each for each in roles.left if each.det == "any" and not (each.kind or each.ids)))  # "a legal move"
    verbs -= {"stay"} if "suggested" in verbs else set()
    relations = {PERMISSIONS.get(verb, "") for verb in verbs} | ({"may_pass"} if "passage" in nouns else set())
    if len(relations) != 1 or "" in relations:
        raise Unread
    relation = relations.pop()
    if roles.clause.has("HAVE") and roles.of_kind("card"):  # "a card that I have"
        roles.take(*roles.of_kind("card"))
        roles.add(Term("what", conditions=(holding(roles.me),)))
        relation = "may_name" if relation == "may_suggest" else relation
    roles.take(*(each for each in roles.of_kind("who", "card") if each.det == "any" and not (each.ids or each.owner)))
    if relation == "may_suggest" and roles.left and "stay" not in verbs:
        for phrase in list(roles.left):
            if phrase.kind == "room" or phrase.prep not in ("", "in", "with", "on", "about") or phrase.ids == ["corridor"]:
                raise Unread
            roles.fill("what", phrase, "card")
        relation = "may_name"
    query = roles.query(relation, modality="")
    if query.form != "whether" or query.order or query.limit is not None:
        raise Unread
    return query
