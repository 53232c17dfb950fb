"""Questions about what the player may do, or must do, now."""

from parlour.language.questions.clauses import Unread
from parlour.language.questions.context import HERE
from parlour.language.questions.meaning.roles import Roles, holding
from parlour.queries.query import Query, Term

PERMISSIONS = {
    "suggested": "may_suggest",
    "accused": "may_accuse",
    "threw": "may_roll",
    "stay": "may_suggest",
    "end": "may_end",
}


def read(roles: Roles) -> Query | None:
    clause, verbs = roles.clause, roles.verbs
    subjects = [each.ids for each in roles.people("") if each.case == "subject"]
    is_mine = all(each == [roles.me] for each in subjects) and bool(subjects or clause.has("MODAL", "allowed"))
    is_forced = clause.has("MODAL", "must")
    acts = verbs & {*PERMISSIONS, "leave", "took", "go" * is_forced} or roles.of_kind(
        "suggestion", "accusation", "passage"
    )
    is_another = verbs & {"answered", "far", "reach"} or roles.numbers() or any(each.asks for each in roles.left)
    return (
        _permission(roles)
        if clause.has("MODAL", "possible", "must", "allowed") and acts and is_mine and not is_another
        else None
    )


def _permission(roles: Roles) -> Query:
    nouns = {
        phrase.kind
        for phrase in roles.take(*roles.of_kind("suggestion", "accusation", "passage", "dice", "turn", "throw"))
    }
    roles.take(*(phrase for phrase in roles.people() if phrase.ids == [roles.me] and phrase.case == "subject"))
    roles.take(
        *(phrase for phrase in roles.left if phrase.ids in ([HERE], [roles.context.view.room]) or phrase.kind == "game")
    )
    verbs = roles.verbs | {
        verb for noun, verb in (("suggestion", "suggested"), ("accusation", "accused")) if noun in nouns
    }
    if "accused" in verbs:  # from anywhere
        roles.take(*roles.places("from"))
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
            if (
                phrase.kind == "room"
                or phrase.prep not in ("", "in", "with", "on", "about")
                or phrase.ids == ["corridor"]
            ):
                raise Unread
            roles.fill("what", phrase, "card")
        relation = "may_name"
    query = roles.query(relation, modality="")
    if query.form != "whether" or query.order or query.limit is not None:
        raise Unread
    return query
