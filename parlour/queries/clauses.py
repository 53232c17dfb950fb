"""A query as a clause of the house's speech. Each relation has its lines in voices/<language>/facts.toml."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from parlour.narration.messages import YOU, Either, Message, message
from parlour.queries.answers import answer, members
from parlour.queries.facts import EVENTS, World
from parlour.queries.query import Query, Term

RESPONSES = ("passed", "answered", "showed")
# With none of this role, the relation has a line of its own: "made a suggestion", and not "asked about …".
OBJECTS = {
    "showed": "whom",
    "suggested": "what",
    "unanswered": "what",
    "accused": "what",
    "threw": "number",
    "passage": "place",
    "at": "place",
}
ANYTHING = {"who": "any_player", "whom": "any_player", "what": "any_card", "place": "any_room", "number": "any_card"}
MOST_LISTED = 9


@dataclass(frozen=True)
class Clause:
    """`fills` are what is said for a role, where that is not what the query gave."""

    world: World
    query: Query
    fills: Mapping[str, Any] = field(default_factory=dict)
    turns: Sequence[int] = ()

    def filled(self, **fills: Any) -> Self:
        return replace(self, fills={**self.fills, **fills})

    def dated(self, turns: Sequence[int]) -> Self:
        return replace(self, turns=turns if self.query.relation in EVENTS else ())

    def said(self, mood: str = "yes") -> Message:
        """The mood is `yes`, `no` or `could`."""
        query, slots = self.query, self._slots()
        is_bare = query.relation in OBJECTS and OBJECTS[query.relation] not in slots
        name = query.relation + "_bare" * is_bare + "_number" * (query.relation == "turn" and "number" in slots)
        unnamed = ANYTHING | ({"whom": "each_other"} if query.relation == "at" else {})
        core = message(f"fact.{name}.{mood}", **unnamed | slots)
        return message("reply.clause", parts=[core, *self._tails(slots)], asides=list(self._asides()))

    def of_none(self, term: Term) -> Message:
        """Some languages deny the verb as well as the noun."""
        clause = self.filled(**{term.role: f"no_{term.kind}"})
        return message("reply.of_none", positive=clause.said(), negative=clause.said("no"))

    def _slots(self) -> dict[str, Any]:
        slots: dict[str, Any] = {}
        for term in (term for term in self.query.terms if term.role != "turn"):
            named = self._named(term)
            slots[term.role] = [*slots[term.role], *named] if term.role in slots else named
        slots |= self.fills
        is_a_person = {"who": self.query.relation != "me", "whom": True, "place": self.query.relation == "distance"}
        return {role: self._personal(value) if is_a_person.get(role) else value for role, value in slots.items()}

    @staticmethod
    def _named(term: Term) -> Sequence[str]:
        if not term.ids:
            return [f"{'every' if term.quantifier == 'all' else 'any'}_{term.kind}"]
        return list(term.ids) if term.quantifier == "all" else Either(term.ids)

    def _personal(self, value: Any) -> Any:
        if not isinstance(value, list | tuple):
            return value
        me = self.world.view.me
        return type(value)([YOU] * (me in value) + [each for each in value if each != me])

    def _tails(self, slots: Mapping[str, Any]) -> Iterator[Message]:
        query = self.query
        if query.relation in RESPONSES:
            roles = [role for role in ("what", "whom") if role in slots and query.relation != "showed"]
            yield from (message(f"tail.{role}", **slots) for role in roles)
        if query.relation == "at" and "whom" in slots and "place" in slots:
            yield message("tail.company", **slots)
        if query.relation in EVENTS and query.relation != "went" and "place" in slots:
            yield message("tail.to" if query.relation == "took_passage" else "tail.place", **slots)
        if "turn" in slots:
            yield slots["turn"]
        if query.together and query.relation != "at" and any(term.quantifier == "all" for term in query.terms):
            yield message("tail.together")
        if query.order:
            yield _ordinal(query.order, is_event=query.relation in EVENTS)
        dates = [term for term in query.terms if term.role == "turn"]
        if turns := self.turns or [int(turn) for term in dates for turn in term.ids]:
            yield (message("tail.turns", turns=list(turns)) if len(turns) <= MOST_LISTED else _span(turns))
        for condition in (each for term in dates for each in term.conditions if len(each.terms) > 1 or each.order):
            yield message("tail.when", clause=Clause(self.world, condition).said())

    def _asides(self) -> Iterator[Message]:
        """The limits that the question set, so that the player hears them kept."""
        query = self.query
        parties = {*query.named("who"), *query.named("whom")}
        for term in (term for term in query.terms if term.role != "turn"):
            if excluded := [
                each for each in dict.fromkeys(term.excluded) if each not in parties or term.role == "what"
            ]:
                yield message("aside.except", those=excluded if term.role == "what" else self._personal(excluded))
            yield from (self._limit(term, condition) for condition in term.conditions)

    def _limit(self, term: Term, condition: Query) -> Message:
        if condition.relation in ("open", "ruled_out"):
            return message(f"aside.{condition.relation}")
        if condition.relation == "holds" and condition.named("who"):
            return message(
                "aside.not_held" if condition.negated else "aside.held", who=self._personal(condition.named("who"))
            )
        allowed = [each for each in members(self.world, term) if each in answer(self.world, condition).found]
        return message("aside.among", those=allowed or [f"no_{term.kind}"])


def _ordinal(order: int, is_event: bool) -> Message:
    if abs(order) == 1:
        return message(f"tail.{'first' if order > 0 else 'last'}{'' if is_event else '_in_line'}")
    return message("tail.nth" if order > 0 else "tail.nth_last", number=abs(order))


def _span(turns: Sequence[int]) -> Message:
    return message("tail.span", turns=[turns[0], turns[-1]])
