"""How far a parse may be trusted, whatever the judge makes of it."""

from collections.abc import Container, Sequence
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
    GLUED = 0.6  # only small words were passed over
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


def risk_of(parse: Parse, clauses: Sequence[Clause], glue: Container[str]) -> Risk:
    others = [clause for clause in clauses if clause not in parse.clauses and clause.words]
    if any(token.doubtful for token in parse.used):
        return Risk.GUESS_ONLY
    if parse.act.name not in MOVES:
        return Risk.REPLY
    if not others and any(token.is_a("NO") and token not in parse.used for token in parse.clauses[0].words[:1]):
        return Risk.DELICATE  # "no, roll" or "no dice"?
    # A theory is often put as a question. Any other move that is may be a question about it.
    asked = any(clause.asked for clause in parse.clauses)
    if not others and not leftovers(parse):
        return Risk.PLAIN if not asked else Risk.GLUED if parse.act.name == "suggest" else Risk.CHATTY
    passed_over = [*leftovers(parse), *(token for clause in others for token in clause.words)]
    if verb_of(parse) and not asked and all(token.text in glue for token in passed_over):
        return Risk.GLUED
    dropped = [
        (clause, token) for clause in others if not clause.barred for token in clause.words if _rivals(token, parse)
    ]
    if _is_unsettled(parse, tokens_of(clauses), dropped) or _misses_the_point(parse, tokens_of(clauses)):
        return Risk.GUESS_ONLY
    return Risk.DELICATE if dropped or _leans_on_little(parse) else Risk.CHATTY


def _rivals(token: Token, parse: Parse) -> bool:
    """Whether the word is another card for a slot that the parse has filled."""
    kinds = {used.card_class for used in parse.used if used.card}
    return token.card_class in kinds and token.card not in parse.act.slots.values()


def _is_unsettled(parse: Parse, line: Sequence[Token], dropped: Sequence[tuple[Clause, Token]]) -> bool:
    """Two cards were offered for one slot, or second thoughts follow that the grammar did not take in."""
    end, corrected = parse.used[-1].start, any(token.is_a("CORRECTION") for token in line)
    if any(is_bare(clause) and (not corrected or token.start > end) for clause, token in dropped):
        return True
    later = (token for token in line if token.start > end)
    second_thoughts = dropwhile(lambda token: not token.is_a("CORRECTION") or token.is_a("FILLER"), later)
    has_suspect = any(token.is_a("SUSPECT") for token in parse.used)
    return any(_rivals(token, parse) or (has_suspect and token.is_a("ME")) for token in second_thoughts)


def _misses_the_point(parse: Parse, line: Sequence[Token]) -> bool:
    """What is left over belongs to another act, or to more steps; or a "yes" stands beside a garbled word."""
    telling = (*RIVALS.get(parse.act.name, ()), *["NUMBER"] * ("steps" in parse.act.slots))
    garbled = parse.act.name == "yes" and any(token.mended and not token.is_a("YES") for token in line)
    return garbled or any(token.is_a(*telling) for token in leftovers(parse))


def _leans_on_little(parse: Parse) -> bool:
    """Words were left over, and the act has too little of its own to outweigh them."""
    act, spare = parse.act, leftovers(parse)
    uncounted = any(count is None for _, count in act.get("steps") or ())
    vague = uncounted or any(value in ("same", "me") for value in act.slots.values())
    strange_company = act.slots.keys() <= {"steps"} and any(not token.meanings for token in spare)  # "a forward roll"
    # "In the" and a strange word may be a card that was not caught.
    dangling = any(one.is_a("IN", "WITH") and not other.meanings for one, other in pairwise(spare))
    lost_a_card = dangling and act.name == "suggest" and len(act.slots) < 3
    return bool(spare) and (vague or strange_company or lost_a_card or not verb_of(parse) or act.name == "yes")
