"""A move is made only where the grammar and the network, each in its own way, have read the same one."""

from collections.abc import Iterator, Sequence
from math import prod
from typing import Any, NamedTuple

from parlour.language.acts import CARDS, Act
from parlour.language.clauses import VERBS, Clause, tokens_of
from parlour.language.hints import with_hints
from parlour.language.network import Opinion
from parlour.language.parser import Parse, parser
from parlour.language.risks import Risk, risk_of
from parlour.language.slots import POINTERS
from parlour.language.spelling import speller
from parlour.language.tokens import Token

AGREED = 0.4  # the network's chance for the slots that the grammar found


class Proposal(NamedTuple):
    acts: Sequence[Act]
    chance: float  # that its slots are right
    risk: Risk


def confirmed(opinion: Opinion, clauses: Sequence[Clause], language: str, alone: bool) -> Proposal | None:
    """The act as the grammar reads it, if it agrees. `alone` is whether the line has no other act."""
    fallback = None
    for parse in _parses(opinion, clauses, language):
        act, scope = _with_antecedents(parse.act, opinion), clauses if alone else parse.clauses
        risk = risk_of(parse, scope, alone, speller(language).common)
        chance = prod(_chance(act, slot, chances, risk) for slot, chances in opinion.slots.items())
        if chance >= AGREED:
            proposal = Proposal([with_hints(act, scope)], chance, risk)
            if proposal.risk is not Risk.GUESS_ONLY:
                return proposal
            fallback = fallback or proposal
    return fallback


def _parses(opinion: Opinion, clauses: Sequence[Clause], language: str) -> Iterator[Parse]:
    """Of the line as it stands; then without the names that the network takes for chat, like "*lights pipe*"."""
    grammar, chosen = parser(language, opinion.name), {slot: opinion.likeliest(slot) for slot in opinion.slots}
    # A pronoun may stand for a card that is named in another clause.
    pointing = any(token.is_a("PERSON", "THERE", "SAME_CARD") for token in tokens_of(clauses))
    cards = [value for value in chosen.values() if value in CARDS and not pointing]
    yield from grammar.parses(clauses, naming=cards)
    idle = [token for token in tokens_of(clauses) if _is_passed_over(token, chosen)]
    if idle and opinion.name not in ("cards", "pick"):
        yield from grammar.parses(clauses, naming=cards, ignoring=idle)


def _is_passed_over(token: Token, chosen: dict[str, Any]) -> bool:
    if token.card:
        return token.card not in chosen.values()
    if token.is_a("THAT", "SAME_AGAIN", "SAME_CARD") and not token.is_a("THINK", *VERBS):
        return "same" not in chosen.values()
    meant = [POINTERS[name] for name in token.meanings if name in POINTERS]
    return bool(meant) and all(chosen.get(slot) != value for slot, value in meant)


def _with_antecedents(act: Act, opinion: Opinion) -> Act:
    """In "I haven't seen the hall, so let's go there", the pronoun's card is in the same line."""
    pointing = [slot for slot in opinion.slots if act.get(slot) == "same"]
    return act.but(**{slot: opinion.likeliest(slot) for slot in pointing if opinion.likeliest(slot) in CARDS})


def _chance(act: Act, slot: str, chances: dict[Any, float], risk: Risk) -> float:
    """How far the network agrees with what the grammar put in a slot."""
    value = act.get("cards")[0] if act.name == "cards" else act.get(slot)
    if slot == "steps" and value:  # long walks are too rare for the network to count their legs
        return sum(chance for legs, chance in chances.items() if legs and min(int(legs), 2) == min(len(value), 2))
    alike = {value}
    if (act.name, slot) == ("suggest", "room") and value in (None, "here"):
        alike |= {None, "here"}
    if risk is Risk.PLAIN and value in (None, "same"):  # with every word accounted for, the grammar knows best
        alike |= {None, "same"}
    return sum(chances.get(each, 0) for each in alike)
