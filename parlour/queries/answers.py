"""Works out the answer to a query. A truth is True, False, or None where the seat cannot tell."""

import operator
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from parlour.queries.facts import Fact, World
from parlour.queries.query import Query, Term
from parlour.rules.cards import ENVELOPE

UNKNOWN: Literal["unknown"] = "unknown"
Value = bool | int | list[str] | Literal["unknown"]
Truth = bool | None
COMPARISONS = {
    "exactly": operator.eq,
    "more": operator.gt,
    "less": operator.lt,
    "at_least": operator.ge,
    "at_most": operator.le,
}


@dataclass(frozen=True)
class Answer:
    value: Value
    found: Sequence[str] = ()  # what the query is true of
    doubtful: Sequence[str] = ()  # and what it may be true of
    measure: int | None = None
    turns: Sequence[int] = ()  # those of the facts that it rests on


def members(world: World, term: Term) -> list[str]:
    allowed = [answer(world, condition).found for condition in term.conditions]
    ids = term.ids or world.kinds[term.kind]
    return [each for each in ids if each not in term.excluded and all(each in found for found in allowed)]


def answer(world: World, query: Query) -> Answer:
    return _Search(world, query).answer()


def _fitting(facts: Iterable[Fact], terms: Iterable[Term]) -> list[Fact]:
    wanted = [(term.role, set(term.ids)) for term in terms]
    return [each for each in facts if all(not ids.isdisjoint(each.roles.get(role, ())) for role, ids in wanted)]


def _turns_of(facts: Iterable[Fact]) -> list[int]:
    return sorted({int(turn) for each in facts for turn in each.roles.get("turn", ())})


class _Search:
    """Here every term has its ids spelled out."""

    def __init__(self, world: World, query: Query) -> None:
        self.world, self.query = world, query
        self.terms = [term.but(ids=tuple(members(world, term))) for term in query.terms]
        self.facts = world.facts(query)
        if query.order:
            self.facts = self._in_order()

    def _in_order(self) -> list[Fact]:
        """ "Did Green last throw a six?" picks among his throws, and not among his sixes."""
        order, is_open = self.query.order, self.query.form != "whether"
        turns = _turns_of(_fitting(self.facts, (t for t in self.terms if is_open or t.role in ("who", "whom", "turn"))))
        chosen = turns[order - (order > 0) :][:1] if abs(order) <= len(turns) else []
        return [each for each in self.facts if _turns_of([each]) == chosen]

    def answer(self) -> Answer:
        query, fitting = self.query, _fitting(self.facts, self.terms)
        turns = _turns_of([each for each in fitting if each.certain] or fitting)  # a sure answer has no doubtful dates
        asked = next((term for term in self.terms if term.quantifier == "which"), None)
        if not asked:
            measure = self._measure(self.terms)
            truth = self._truth(self.terms)
            if query.form == "measure":
                return Answer([] if measure is None else measure, measure=measure, turns=turns)
            return Answer(UNKNOWN if truth is None else truth, measure=measure, turns=turns)
        others = [term for term in self.terms if term is not asked]
        cases = {each: [asked.but(ids=(each,), quantifier="any"), *others] for each in asked.ids}
        if query.extreme:
            measures = {each: size for each, terms in cases.items() if (size := self._measure(terms)) is not None}
            best = (max if query.extreme == "most" else min)(measures.values(), default=None)
            found = [each for each in measures if measures[each] == best and (best or query.extreme == "least")]
            return Answer(found, found, measure=best, turns=turns)
        truths = {each: self._truth(terms) for each, terms in cases.items()}
        found, doubtful = ([each for each in truths if truths[each] is truth] for truth in (True, None))
        return Answer(self._value(asked, found, doubtful), found, doubtful, turns=turns)

    def _value(self, asked: Term, found: list[str], doubtful: list[str]) -> Value:
        query, holders = self.query, self.query.named("who")
        if query.form == "whether":
            return bool(found) or (UNKNOWN if doubtful else False)
        if query.form == "how_many":
            if query.modality == "unknown" and query.relation == "holds" and len(holders) == 1:
                known = answer(self.world, query.but(modality="known")).found
                return self.world.public.sizes.get(holders[0], len(self.world.deck.kinds)) - len(known)
            return UNKNOWN if doubtful and not query.negated else len(found)
        if asked.role == "turn" and len(found) == 1:
            return int(found[0])
        # Some of a hand is an answer to "what does she hold?", even if it is none.
        is_partial = query.negated or (query.relation == "holds" and asked.role == "what" and holders != (ENVELOPE,))
        return UNKNOWN if doubtful and not found and not is_partial else found

    def _truth(self, terms: Sequence[Term]) -> Truth:
        query = self.query
        truth = self._compared(terms) if query.limit is not None or query.rival else self._holds(terms)
        if query.relation == "distance" and not _fitting(self.facts, terms):
            return False  # a room is neither near nor far from itself
        if query.negated and truth is not None:
            truth = not truth
        return {"": truth, "possible": truth is not False, "known": bool(truth), "unknown": not truth}[query.modality]

    def _compared(self, terms: Sequence[Term]) -> bool:
        query, limit = self.query, self.query.limit
        if rival := query.rival:
            rival = rival.but(ids=tuple(members(self.world, rival)))
            limit = self._measure([rival if term.role == rival.role else term for term in terms])
        sizes = self._numbers(terms) if query.measured == "number" else [self._measure(terms) or 0]
        return limit is not None and any(COMPARISONS[query.comparison](size, limit) for size in sizes)

    def _holds(self, terms: Sequence[Term]) -> Truth:
        if every := next((term for term in terms if term.quantifier == "all"), None):
            rest = [term for term in terms if term is not every]
            singly = [every.but(ids=(each,), quantifier="any") for each in every.ids]
            if self.query.together:
                return self._holds([*singly, *rest])
            truths = [self._holds([single, *rest]) for single in singly]
            return False if False in truths else None if None in truths else True
        facts = _fitting(self.facts, terms)
        if not facts or any(each.certain for each in facts):
            return bool(facts)
        may_follow = self.query.relation == "holds" and len(facts) > 1 and not self.query.modality
        return (may_follow and self.world.one_must_hold(facts)) or None

    def _numbers(self, terms: Sequence[Term]) -> list[int]:
        return [int(size) for each in _fitting(self.facts, terms) for size in each.roles.get("number", ())]

    def _measure(self, terms: Sequence[Term]) -> int | None:
        role = self.query.measured
        if role == "number":
            return (min if self.query.extreme == "least" else max)(self._numbers(terms), default=None)
        singly = [term.but(ids=(each,)) for term in terms if term.quantifier == "all" for each in term.ids]
        facts = [each for each in _fitting(self.facts, [*terms, *singly]) if each.certain]
        values = {value for each in facts for value in each.roles.get(role, ())}
        return len(values.intersection(*[term.ids for term in terms if term.role == role][:1]))
