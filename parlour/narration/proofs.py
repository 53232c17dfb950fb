"""A proof as messages: its facts with their turns, and the steps that a person would not take for granted."""

from collections.abc import Iterator, Sequence

from parlour.deduction.knowledge import Fact, Holds, HoldsOne, Knowledge, Lacks
from parlour.deduction.odds import odds
from parlour.deduction.proof import Proof
from parlour.deduction.propagation import Step
from parlour.narration.messages import YOU, Message, message, percent
from parlour.rules.cards import ENVELOPE
from parlour.rules.state import View


def worded(view: View, proof: Proof, listener: str = "") -> Iterator[Message]:
    """The proof is that of the view's seat, who is also the listener unless another is given."""
    me = listener or view.me
    steps = [link for link in proof.chain if isinstance(link, Step)]
    counted = proof.conclusion.rule == "counting"
    used = {step.card for step in steps if step.rule == "hand" and step.holds}
    if mine := [card for card in view.hand if counted or card in used]:
        yield message("notebook.holds", holder=YOU if me == view.me else view.me, cards=mine)
    for link in proof.chain:
        if isinstance(link, Fact):
            cards = [step.card for step in steps if link in step.grounds and isinstance(link, Lacks) and not counted]
            yield cited(me, link, cards or link.cards)
        elif link.rule not in ("hand", "seen", "passed", "elsewhere"):
            key = f"proof.{link.rule}" + "_envelope" * (link.holder == ENVELOPE) + "_not" * (counted and not link.holds)
            kind, size = (
                view.public.deck.kind_of[link.card],
                view.public.sizes_of(link.holder)[-1 if link.rule == "full" else 0],
            )
            yield message(key, holder=YOU if link.holder == me else link.holder, card=link.card, kind=kind, size=size)


def unsettled(me: str, knowledge: Knowledge, card: str) -> Message:
    known = odds(knowledge)
    holders = [YOU if holder == me else holder for holder in knowledge.holders if known.chance(card, holder)]
    return message("why.open", card=card, holders=holders, chance=percent(known.chance(card)))


def bearing_on(knowledge: Knowledge, card: str) -> Iterator[Message]:
    """Why its chance is not that of its fellows."""
    facts = [fact for fact in knowledge.facts if card in fact.cards]
    if passed := list(dict.fromkeys(fact.holder for fact in facts if isinstance(fact, Lacks))):
        yield message("why.raised", seats=passed)
    shown = (fact.holder for fact in facts if isinstance(fact, HoldsOne) and odds(knowledge).chance(card, fact.holder))
    if showers := list(dict.fromkeys(shown)):
        yield message("why.lowered", seats=showers)


def cited(me: str, fact: Fact, cards: Sequence[str]) -> Message:
    key = {Holds: "seen", Lacks: "passed", HoldsOne: "showed_one"}.get(type(fact), "wrong")
    if fact.asker == fact.holder:
        key = f"noted_{key}"
    elif key == "seen" and fact.asker not in ("", me):
        key = "seen_by"
    holder, asker = (YOU if seat == me else seat for seat in (fact.holder, fact.asker))
    return message(f"proof.{key}", holder=holder, asker=asker, cards=cards, turn=fact.turn)
