"""Finds the relation that one clause asks about. Each family's `read` gives None if it is another's."""

from parlour.language.questions.clauses import CARDS, Clause
from parlour.language.questions.context import Context
from parlour.language.questions.meaning import events, holdings, house, permissions, turns
from parlour.language.questions.meaning.roles import Roles
from parlour.language.questions.tidying import tidy
from parlour.queries.query import Query


def query_in(clause: Clause, context: Context, is_dated: bool = False) -> Query:
    tidy(clause, context)
    roles = Roles(clause, context)
    if is_dated:
        _date(roles)
    if _asks_what_there_is(roles):
        roles.fill("what", roles.left[0], "card")
        return roles.query("exists", "what")
    for read in (permissions.read, house.read, turns.read, events.read) if not roles.of_kind("solution") else ():
        if query := read(roles):
            return query
    return holdings.read(roles)


def _date(roles: Roles) -> None:
    """A "when" says which turn is meant, so nothing else need. "What did I get when I asked?" is of a show."""
    clause = roles.clause
    roles.options["order"] = sum({int(order) for order in clause.values("ORDER")})
    clause.unmark("it")
    is_got = "holds" in roles.verbs or clause.has("HAVE")
    if is_got and not (roles.verbs & events.HAPPENINGS or roles.of_kind("dice", "number")):
        roles.verbs = {"saw"}


def _asks_what_there_is(roles: Roles) -> bool:
    """ "Which weapons are there?", "how many rooms?"."""
    clause = roles.clause
    if len(clause.phrases) != 1 or not roles.left or roles.modality or roles.marked("it"):
        return False
    (phrase,) = roles.left
    is_bare = phrase.is_asked and phrase.kind in CARDS and not (phrase.prep or phrase.state or phrase.owner)
    return is_bare and (clause.has("BE") or phrase.det == "how_many") and not roles.says("VERB", "HAVE", "EXTREME")
