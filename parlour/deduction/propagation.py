"""Reasoning as a person does it, one small step at a time, with each step's grounds kept."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from parlour.deduction.knowledge import Fact, Holds, HoldsOne, Knowledge, Lacks, Wrong
from parlour.rules.cards import ENVELOPE


class Step(NamedTuple):
    holder: str
    card: str
    holds: bool
    rule: str
    grounds: tuple["Step | Fact", ...] = ()


class Contradiction(Exception):
    """No deal fits the facts."""


class Sheet:
    """A detective's sheet: a tick, a cross or a blank for each holder and card."""

    def __init__(self, knowledge: Knowledge) -> None:
        self.holders, self.cards, self.unsure = knowledge.holders, knowledge.deck.cards, knowledge.unsure
        self.cells: dict[str, dict[str, Step]] = {holder: {} for holder in self.holders}
        self.owner: dict[str, str] = {}
        # The envelope is three hands of one card each.
        self.hands: list[tuple[str, tuple[str, ...], int]] = [
            (seat, self.cards, size) for seat, size in knowledge.sizes
        ]
        self.hands += [(ENVELOPE, cards, 1) for cards in knowledge.deck.kinds.values()]
        self.open_facts = [fact for fact in knowledge.facts if isinstance(fact, HoldsOne | Wrong)]
        self._write_down(knowledge)
        while self._from_shows() or self._from_holders() or self._from_hand_sizes():
            pass

    def may_hold(self, holder: str, card: str) -> bool:
        cell = self.cells[holder].get(card)
        return cell is None or cell.holds

    def _write_down(self, knowledge: Knowledge) -> None:
        self._enter(Step(knowledge.me, card, card in knowledge.hand, "hand") for card in self.cards)
        for kind, rule in ((Holds, "seen"), (Lacks, "passed")):
            facts = [fact for fact in knowledge.facts if isinstance(fact, kind)]
            self._enter(Step(fact.holder, card, kind is Holds, rule, (fact,)) for fact in facts for card in fact.cards)

    def _enter(self, steps: Iterable[Step]) -> bool:
        changed = False
        for step in steps:
            known = self.cells[step.holder].setdefault(step.card, step)
            if known.holds != step.holds:
                raise Contradiction
            if known is step:
                changed = True
                if step.holds:
                    self.owner[step.card] = step.holder
                    others = (holder for holder in self.holders if holder != step.holder)
                    self._enter(Step(other, step.card, False, "elsewhere", (step,)) for other in others)
        return changed

    def _from_shows(self) -> bool:
        """Of three cards, one must be with whoever showed, or outside the envelope after a wrong accusation."""
        changed, still_open = False, []
        for fact in self.open_facts:
            holder, holds, rule = (
                (ENVELOPE, False, "accused") if isinstance(fact, Wrong) else (fact.holder, True, "showed")
            )
            known = [self.cells[holder][card] for card in fact.cards if card in self.cells[holder]]
            blank = [card for card in fact.cards if card not in self.cells[holder]]
            if any(step.holds == holds for step in known):
                continue
            if not blank:
                raise Contradiction
            if len(blank) == 1:
                changed |= self._enter([Step(holder, blank[0], holds, rule, (fact, *known))])
            else:
                still_open.append(fact)
        self.open_facts = still_open
        return changed

    def _from_holders(self) -> bool:
        changed = False
        for card in self.cards:
            if card not in self.owner:
                blank = [holder for holder in self.holders if card not in self.cells[holder]]
                if not blank:
                    raise Contradiction
                if len(blank) == 1:
                    crosses = tuple(self.cells[holder][card] for holder in self.holders if holder != blank[0])
                    changed |= self._enter([Step(blank[0], card, True, "nobody_else", crosses)])
        return changed

    def _from_hand_sizes(self) -> bool:
        changed = False
        for holder, cards, size in self.hands:
            cells = self.cells[holder]
            blank = [card for card in cards if card not in cells]
            ticks = tuple(cells[card] for card in cards if self.owner.get(card) == holder)
            most = size + (holder in self.unsure)
            if len(ticks) > most or len(ticks) + len(blank) < size:
                raise Contradiction
            if blank and len(ticks) == most:
                changed |= self._enter(Step(holder, card, False, "full", ticks) for card in blank)
            elif blank and len(ticks) + len(blank) == size:
                crosses = tuple(cells[card] for card in cards if not self.may_hold(holder, card))
                changed |= self._enter(Step(holder, card, True, "only_left", crosses) for card in blank)
        return changed


@lru_cache(maxsize=32)
def propagate(knowledge: Knowledge) -> Sheet:
    return Sheet(knowledge)
