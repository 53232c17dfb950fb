"""How far a parse may be trusted, whatever the network makes of it."""

from collections.abc import Container, Sequence
from enum import Enum
from itertools import dropwhile, pairwise

from parlour.language.acts import MOVES
from parlour.language.clauses import PREPOSITIONS, VERBS, Clause, tokens_of
from parlour.language.lexicon import CARD_CLASSES
from parlour.language.parser import Parse
from parlour.language.tokens import Token

REQUESTS = (
    *(*VERBS, "THINK", "DEED", "DICE", "ONWARD", "DISPROVE", "SEE", "HAND_OVER"),
    *("DONE", "FINISH", "YES", "NONE", "NOT"),
)
SHOWING = ("SHOW", "SEE", "DISPROVE")
SLIGHT = 4  # letters: a new word as short as this is most often a slip or a grunt
# Left over, these mean another act.
RIVALS = {"move": ("PASSAGE",), "suggest": ("ACCUSE", "LIKE_ACCUSE"), "cannot_show": ("ROLL", "GO", "PASSAGE")}


class Risk(Enum):
    """Each value is how sure the network must be. Be as bold as a mistake is cheap."""

    QUESTION = 0.25  # a misread one costs nothing
    REPLY = 0.4  # a name or a number, which changes nothing by itself
    PLAIN = 0.6  # the grammar has accounted for every word
    TABLE = 0.65  # marks, saves, settings, undo and leaving, which need no grammar
    CHATTY = 0.8  # words or clauses were passed over
    DELICATE = 0.9  # and the act has little of its own
    CONTESTED = 0.97  # another card was named for one of its slots, or it is a yes among strange words
    GUESS_ONLY = 2


def _leftovers(parse: Parse) -> list[Token]:
    """The words of the parsed clauses that the grammar made nothing of."""
    tokens = tokens_of(parse.clauses)
    return [token for token in tokens if token not in parse.used and not token.is_idle and not token.is_a("CORRECTION")]


def _has_a_verb(parse: Parse) -> bool:
    return any(token.is_a(*REQUESTS) for token in parse.used)


def _is_bare(clause: Clause) -> bool:
    return all(token.is_a(*CARD_CLASSES, *PREPOSITIONS, "CORRECTION", "HERE") for token in clause.words)


def risk_of(parse: Parse, clauses: Sequence[Clause], alone: bool, taught: Container[str]) -> Risk:
    others = [clause for clause in clauses if clause not in parse.clauses and clause.words]
    named = {token.card for token in parse.used if token.card and not token.doubtful}
    if any(token.doubtful and token.card not in named for token in parse.used) or _drops_a_step(parse, others):
        return Risk.GUESS_ONLY
    if parse.act.name not in MOVES:
        return Risk.REPLY
    if not others and any(token.is_a("NO") and token not in parse.used for token in parse.clauses[0].words[:1]):
        return Risk.DELICATE  # "no, roll" or "no dice"?
    # A theory is often put as a question. Any other move that is may be a question about it.
    asked = any(clause.asked for clause in parse.clauses)
    if not others and not _leftovers(parse) and (_has_a_verb(parse) or parse.act.name in ("suggest", "move")):
        direct = parse.act.name == "suggest" or not (asked or any(clause.barred for clause in parse.clauses))
        return Risk.PLAIN if alone and direct else Risk.CHATTY
    unused = ((clause, token) for clause in clauses for token in clause.words if token not in parse.used)
    dropped = [(clause, token) for clause, token in unused if not clause.barred and _rivals(token, parse)]
    misleading = _may_mean_something_else(parse) or _is_led_by_a_new_word(parse, taught)
    if misleading or _is_unsettled(parse, tokens_of(clauses), dropped):
        return Risk.GUESS_ONLY
    chatter = any(not token.meanings for token in tokens_of(clauses))
    if dropped or (chatter and parse.act.name == "yes"):
        return Risk.CONTESTED
    return Risk.DELICATE if _leans_on_little(parse) else Risk.CHATTY


def _may_mean_something_else(parse: Parse) -> bool:
    name, spare = parse.act.name, _leftovers(parse)
    if any(token.is_a(*RIVALS.get(name, ())) for token in spare):
        return True
    if name == "show":  # "give" and "pass" mean many things, and a card once shown cannot be taken back
        return bool(spare) and not any(token.is_a(*SHOWING) for token in parse.used)
    strange = sum(not token.meanings for token in spare)
    return strange > 1 and not _has_a_verb(parse) and name != "suggest"  # "bring tea to the hall"


def _is_led_by_a_new_word(parse: Parse, taught: Container[str]) -> bool:
    """The network cannot weigh a word that it never met, and there it may undo all: "I'm unpersuaded it was Plum"."""
    first = parse.used[0]
    lead = (
        token
        for clause in parse.clauses
        if first in clause.tokens
        for token in clause.tokens[: clause.tokens.index(first)]
    )
    return any(not token.meanings and token.text not in taught and len(token.text) > SLIGHT for token in lead)


def _drops_a_step(parse: Parse, others: Sequence[Clause]) -> bool:
    """A count or a direction was left out of a walk, or one of its counts may be a word that was not caught."""
    if not (steps := parse.act.get("steps")):
        return False
    legs = (each for each in others if not each.barred and (len(each.words) < 4 or each.has("DIRECTION")))
    later = [token for token in tokens_of(legs) if token.start > parse.used[0].start or token.is_a("DIRECTION")]
    if any(token.is_a("NUMBER", "DIRECTION") and not token.is_idle for token in _leftovers(parse) + later):
        return True
    counts = [count for _, count in steps]
    said = [int(token.meanings["NUMBER"]) for token in parse.used if token.is_a("NUMBER")]
    unused = [token for token in tokens_of(parse.clauses) if token not in parse.used]
    uncaught = None in counts and any(token.is_a("COUNT_ALIKE") or not token.meanings for token in unused)
    return bool(said) and (uncaught or 0 in counts or said[-1] not in counts)


def _rivals(token: Token, parse: Parse) -> bool:
    """Whether the word is another card for a slot that the parse has filled."""
    kinds = {used.card_class for used in parse.used if used.card}
    return token.card_class in kinds and token.card not in parse.act.slots.values()


def _is_unsettled(parse: Parse, line: Sequence[Token], dropped: Sequence[tuple[Clause, Token]]) -> bool:
    """Two cards were offered for one slot, or second thoughts follow that the grammar did not take in."""
    end, corrected = parse.used[-1].start, any(token.is_a("CORRECTION") for token in line)
    if any(_is_bare(clause) and (not corrected or token.start > end) for clause, token in dropped):
        return True
    beside = (other for clause, token in dropped for other in clause.words if other.card_class == token.card_class)
    if any(other in parse.used for other in beside):
        return True
    later = (token for token in line if token.start > end)
    second_thoughts = dropwhile(lambda token: not token.is_a("CORRECTION") or token.is_a("FILLER"), later)
    has_suspect = any(token.is_a("SUSPECT") for token in parse.used)
    return any(_rivals(token, parse) or (has_suspect and token.is_a("ME")) for token in second_thoughts)


def _leans_on_little(parse: Parse) -> bool:
    """Words were left over, and the act has too little of its own to outweigh them."""
    act, spare = parse.act, _leftovers(parse)
    uncounted = any(count is None for _, count in act.get("steps") or ())
    vague = uncounted or any(value in ("same", "me") for value in act.slots.values())
    strange_company = act.slots.keys() <= {"steps"} and any(not token.meanings for token in spare)  # "a forward roll"
    # "In the" and a strange word may be a card that was not caught.
    dangling = any(one.is_a("IN", "WITH") and not other.meanings for one, other in pairwise(spare))
    lost_a_card = dangling and act.name == "suggest" and len(act.slots) < 3
    return bool(spare) and (vague or strange_company or lost_a_card or not _has_a_verb(parse) or act.name == "yes")
