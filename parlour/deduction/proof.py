"""Why something is certain: a chain of small steps where there is one, or else the few facts that force it."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass

from parlour.deduction.knowledge import Fact, Holds, Knowledge, Lacks
from parlour.deduction.odds import is_plainly_impossible, odds
from parlour.deduction.propagation import Step, propagate
from parlour.rules.cards import ENVELOPE


@dataclass(frozen=True)
class Proof:
    conclusion: Step
    chain: tuple[Step | Fact, ...]  # each link comes after its grounds, and the conclusion last

    @property
    def facts(self) -> list[Fact]:
        return [link for link in self.chain if isinstance(link, Fact)]


def follows(knowledge: Knowledge, holder: str, card: str, holds: bool) -> bool:
    denial = (Lacks if holds else Holds)(holder, (card,))
    return is_plainly_impossible(knowledge.with_facts([*knowledge.facts, denial]))


def explain(knowledge: Knowledge, card: str) -> Proof | None:
    """Proves who holds the card or, failing that, that it is not in the envelope."""
    holder = odds(knowledge).holder(card)
    if holder:
        return prove(knowledge, holder, card, True)
    return None if odds(knowledge).chance(card) else prove(knowledge, ENVELOPE, card, False)


def prove(knowledge: Knowledge, holder: str, card: str, holds: bool) -> Proof:
    step = propagate(knowledge).cells[holder].get(card)
    step = step or Step(holder, card, holds, "counting", _fewest_facts(knowledge, holder, card, holds))
    chain: dict[int, Step | Fact] = {}

    def add(link: Step | Fact) -> None:
        if id(link) not in chain:
            for ground in link.grounds if isinstance(link, Step) else ():
                add(ground)
            chain[id(link)] = link

    add(step)
    return Proof(step, tuple(chain.values()))


def _fewest_facts(knowledge: Knowledge, holder: str, card: str, holds: bool) -> tuple[Fact, ...]:
    """Drops every fact that the conclusion can do without, in ever smaller batches."""
    facts = list({(type(fact), fact.holder, fact.cards): fact for fact in reversed(knowledge.facts)}.values())
    batch = len(facts)
    while batch > 1:
        batch, start = max(1, batch // 4), 0
        while start < len(facts):
            rest = facts[:start] + facts[start + batch :]
            if follows(knowledge.with_facts(rest), holder, card, holds):
                facts = rest
            else:
                start += batch
    return tuple(reversed(facts))


def _is_solved(knowledge: Knowledge) -> bool:
    return odds(knowledge).solution() is not None


def first_known(knowledge: Knowledge, is_known: Callable[[Knowledge], bool] = _is_solved) -> int | None:
    """The turn whose answer first made something certain: by default, the whole envelope."""
    turns = sorted({fact.turn for fact in knowledge.facts})
    index = bisect_left(turns, True, key=lambda turn: is_known(knowledge.until(turn)))
    return turns[index] if index < len(turns) else None
