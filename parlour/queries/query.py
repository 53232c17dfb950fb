"""A question of fact, with no words left in it."""

from collections.abc import Iterator
from typing import Any, Literal, Self

import msgspec

CORRIDOR = "corridor"
Role = Literal["who", "whom", "what", "place", "turn", "number"]
Kind = Literal["player", "holder", "suspect", "weapon", "room", "card", "piece", "place", "turn"]
Comparison = Literal["exactly", "more", "less", "at_least", "at_most"]


class _Value(msgspec.Struct, frozen=True, omit_defaults=True):
    def but(self, **changes: Any) -> Self:
        return msgspec.structs.replace(self, **changes)


class Term(_Value, frozen=True):
    """What fills a role: some ids, or else everything of a kind. Turns and numbers are ids too."""

    role: Role
    ids: tuple[str, ...] = ()
    kind: Kind = "card"
    quantifier: Literal["any", "all", "which"] = "any"
    excluded: tuple[str, ...] = ()
    conditions: tuple["Query", ...] = ()  # it must be among the answers to each


class Query(_Value, frozen=True):
    """Whether, of which, or how often a relation holds. The terms must all fit one of its facts."""

    relation: str
    terms: tuple[Term, ...] = ()
    form: Literal["whether", "which", "how_many", "measure"] = "whether"
    negated: bool = False
    modality: Literal["", "possible", "known", "unknown"] = ""
    order: int = 0  # only the first such fact (1), the last (-1), and so on
    together: bool = False  # all of a term's ids must be in one fact
    measured: Role = "turn"  # the role whose values are counted; for "number", the number itself
    extreme: Literal["", "most", "least"] = ""
    comparison: Comparison = "exactly"
    limit: int | None = None  # what the measure is compared with
    rival: Term | None = None  # or the measure with this in the place of the term that has its role

    @property
    def asked(self) -> Term | None:
        return next((term for term in self.terms if term.quantifier == "which"), None)

    def term(self, role: str) -> Term | None:
        return next((term for term in self.terms if term.role == role), None)

    def named(self, role: str) -> tuple[str, ...]:
        """The ids that are given for a role."""
        return tuple(each for term in self.terms if term.role == role and term is not self.asked for each in term.ids)

    def replacing(self, old: Term, new: Term) -> "Query":
        return self.but(terms=tuple(new if term is old else term for term in self.terms))

    def mentions(self) -> Iterator[str]:
        """Every id and number in it."""
        for part in self.parts():
            yield str(part.limit)
            for term in (*part.terms, *filter(None, [part.rival])):
                yield from (*term.ids, *term.excluded)

    def parts(self) -> Iterator["Query"]:
        """Itself, and every query within it."""
        yield self
        for term in (*self.terms, *filter(None, [self.rival])):
            for condition in term.conditions:
                yield from condition.parts()
