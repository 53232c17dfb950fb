"""How far a parse may be trusted, whatever the judge makes of it."""

from collections.abc import Sequence
from enum import Enum
from itertools import dropwhile, pairwise

from parlour.language.acts import MOVES
from parlour.language.clauses import PREPOSITIONS, VERBS, Clause, tokens_of
from parlour.language.lexicon import CARD_CLASSES
from parlour.language.parser import Parse
from parlour.language.tokens import Token

REQUESTS = (*VERBS, "THINK", "DEED", "DICE", "ONWARD", "DISPROVE", "SEE", "HAND_OVER", "DONE", "FINISH", "YES", "NONE")

RIVALS = {"move": ("PASSAGE",), "suggest": ("ACCUSE",), "cannot_show": VERBS}  # left over, these mean another act


class Risk(Enum):
    """Each value is how sure the judge must be. Be as bold as a mistake is cheap."""

    REPLY = 0.3  # a name or a number, which changes nothing by itself
    PLAIN = 0.35  # the grammar has accounted for every word
    CHATTY = 0.8  # other words or clauses were passed over
    DELICATE = 0.95
    GUESS_ONLY = 2


def leftovers(parse: Parse) -> list[Token]:
    """The words of the parsed clauses that the grammar made nothing of."""
    tokens = tokens_of(parse.clauses)
    return [token for token in tokens if token not in parse.used and not token.is_idle and not token.is_a("CORRECTION")]


def verb_of(parse: Parse) -> str:
    return next((name for name in REQUESTS if any(token.is_a(name) for token in parse.used)), "")


def is_bare(clause: Clause) -> bool:
    return all(token.is_a(*CARD_CLASSES, *PREPOSITIONS, "CORRECTION", "HERE") for token in clause.words)


def risk_of(parse: Parse, clauses: Sequence[Clause]) -> Risk:
    act, spare = parse.act, leftovers(parse)
    others = [clause for clause in clauses if clause not in parse.clauses and clause.words]
    if any(token.doubtful for token in parse.used):
        return Risk.GUESS_ONLY
    if act.name not in MOVES:
        return Risk.REPLY
    opener = parse.clauses[0].words[:1]
    if not others and opener and opener[0].is_a("NO") and opener[0] not in parse.used:
        return Risk.DELICATE  # "no, roll" or "no dice"?
    if not spare and not others:
        return Risk.CHATTY if any(clause.asked for clause in parse.clauses) else Risk.PLAIN
    kinds = {token.card_class for token in parse.used if token.card}
    dropped = [
        (clause, token) for clause in others if not clause.barred for token in clause.words if token.card_class in kinds
    ]
    dropped = [(clause, token) for clause, token in dropped if token.card not in act.slots.values()]
    corrected = any(token.is_a("CORRECTION") for token in tokens_of(clauses))
    if any(is_bare(clause) and (not corrected or token.start > parse.used[-1].start) for clause, token in dropped):
        return Risk.GUESS_ONLY  # two cards for one slot
    later = [token for token in tokens_of(clauses) if token.start > parse.used[-1].start]
    second_thoughts = dropwhile(lambda token: not token.is_a("CORRECTION") or token.is_a("FILLER"), later)
    if any(
        (token.card_class in kinds and token.card not in act.slots.values())
        or (token.is_a("ME") and "SUSPECT" in kinds)
        for token in second_thoughts
    ):
        return Risk.GUESS_ONLY
    if any(token.is_a(*RIVALS.get(act.name, ())) for token in spare):
        return Risk.GUESS_ONLY
    if act.get("steps") and any(token.is_a("NUMBER") for token in spare):
        return Risk.GUESS_ONLY
    if act.name == "yes" and any(token.mended for token in tokens_of(clauses) if not token.is_a("YES")):
        return Risk.GUESS_ONLY
    strange_company = act.slots.keys() <= {"steps"} and any(not token.meanings for token in spare)  # "a forward roll"
    # "In the" and a strange word may be a card that was not caught.
    dangling = len(act.slots) < 3 and any(
        one.is_a("IN", "WITH") and not other.meanings for one, other in pairwise(spare)
    )
    vague = (
        "same" in act.slots.values()
        or "me" in act.slots.values()
        or any(count is None for _, count in act.get("steps") or ())
    )
    if (
        dropped
        or strange_company
        or (dangling and act.name == "suggest")
        or (spare and (vague or not verb_of(parse) or act.name == "yes"))
    ):
        return Risk.DELICATE
    return Risk.CHATTY
