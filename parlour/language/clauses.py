"""Divides a line into clauses, and finds those that must not be acted on."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from parlour.language.lexicon import CARD_CLASSES
from parlour.language.tokens import Token

PREPOSITIONS = ("WITH", "IN", "TO", "FROM")
VERBS = ("ROLL", "GO", "PASSAGE", "STAY", "SUGGEST", "ACCUSE", "SHOW", "END_TURN", "RESIGN", "SAVE", "MARK")
ENDS_A_REQUEST = ("ROOM", "WEAPON", "HERE", "DICE", "ROLL")
CONTENT = (*VERBS, "SUSPECT", "WEAPON", "ROOM", "DIRECTION", "THINK", "DEED", "DICE", "DONE", "FINISH", "YES")


@dataclass(eq=False)
class Clause:
    tokens: list[Token] = field(default_factory=list)
    sentence: int = 0
    part: int = 0  # "but" and "so" begin a new part of a sentence
    run_on: bool = False  # no punctuation stands between it and the clause before
    asked: bool = False
    barred: str = ""  # why it is no request: negation, condition, quotation, unreal, question or retracted

    def has(self, *classes: str) -> bool:
        return any(token.is_a(*classes) for token in self.tokens)

    @property
    def words(self) -> list[Token]:
        return [token for token in self.tokens if not token.is_idle]


def tokens_of(clauses: Iterable[Clause]) -> list[Token]:
    return [token for clause in clauses for token in clause.tokens]


def divide(tokens: Sequence[Token]) -> list[Clause]:
    clauses = _split(_with_rejections(tokens))
    for _, sentence in groupby(clauses, lambda clause: clause.sentence):
        _bar_sentence(list(sentence))
    _bar_quoted(clauses)
    for index, clause in enumerate(clauses):
        if _takes_back(clause, clauses[index + 1 :]):
            _bar(clauses[: index + clause.has("RETRACT")], "retracted")
    return clauses


def offers_a_choice(tokens: Sequence[Token]) -> bool:
    """With "Plum or Green" and "roll or stay", the player has not chosen."""
    options = (token for token in tokens if not token.is_a("THINK", "FILLER"))
    content = [token for token in options if token.is_a("OR", "NUMBER", "ORDINAL", "NO", *CONTENT)]
    return any(token.is_a("OR") for token in content[1:-1])


def _split(tokens: Sequence[Token]) -> list[Clause]:
    clauses = [Clause()]
    for index, token in enumerate(tokens):
        last = clauses[-1]
        if token.is_a("STOP", "QUESTION", "BREAK"):
            last.asked |= token.is_a("QUESTION")
            clauses.append(Clause([], last.sentence + (not token.is_a("BREAK")), last.part))
            continue
        second_verb = token.is_a(*VERBS, "FINISH") and last.words and last.words[-1].is_a(*ENDS_A_REQUEST)
        a_step = token.is_a("DIRECTION") and any(
            near.is_a("NUMBER", "GO") for near in tokens[max(0, index - 1) : index + 2]
        )
        joins = token.is_a("AND", "BUT") and not a_step  # "n" is both "and" and "north"
        if last.words and (joins or second_verb or (token.is_a("CORRECTION") and not token.is_a("FILLER", "NOT"))):
            last = Clause([], last.sentence, last.part, run_on=True)
            clauses.append(last)
        last.part += token.is_a("BUT")
        last.tokens.append(token)
    for clause in reversed(clauses):
        clause.asked |= any(other.asked for other in clauses if other.sentence == clause.sentence)
    return [clause for clause in clauses if clause.tokens]


def _with_rejections(tokens: Sequence[Token]) -> list[Token]:
    """Makes one idle token of "not Plum" or "instead of the hall", where another such card is named."""
    kept, index = list[Token](), 0
    while index < len(tokens):
        token, after = tokens[index], index + 1
        opens = not kept or kept[-1].card or kept[-1].is_idle or kept[-1].is_a("CORRECTION") or not token.is_a("NOT")
        hesitant = (
            token.is_a("CORRECTION") and bool(kept) and kept[-1].is_a("CORRECTION")
        )  # then it may correct instead
        if (
            token.is_a("INSTEAD")
            and not hesitant
            and (opens or any(other.is_a("BUT") for other in tokens[index + 2 : index + 4]))
        ):
            while (
                after < len(tokens) and tokens[after].is_a("FILLER", *PREPOSITIONS) and not _choice_class(tokens[after])
            ):
                after += 1
            kind = _choice_class(tokens[after]) if after < len(tokens) else None
            rivals = [other for other in tokens if kind in other.meanings and other is not tokens[after]]
            if kind and any(not _follows_negation(tokens, rival) for rival in rivals):
                takes_back = (
                    ["CORRECTION"] if any(other.card == tokens[after].card for other in kept if other.card) else []
                )
                meanings = dict.fromkeys(["FILLER", "REJECTED", *takes_back], "")
                kept.append(replace(token, meanings=meanings, end=tokens[after].end))
                index = after + 1
                continue
        kept.append(token)
        index += 1
    return kept


def _choice_class(token: Token) -> str | None:
    return token.card_class or next((name for name in ("ORDINAL", "DIRECTION") if name in token.meanings), None)


def _follows_negation(tokens: Sequence[Token], token: Token) -> bool:
    before = [other for other in tokens if other.start < token.start and not other.is_a("FILLER", *PREPOSITIONS)]
    return bool(before) and before[-1].is_a("NOT", "OR")


def _bar(clauses: Iterable[Clause], reason: str) -> None:
    for clause in clauses:
        clause.barred = clause.barred or reason


def _bar_sentence(sentence: list[Clause]) -> None:
    for index, clause in enumerate(sentence):
        part = [other for other in sentence if other.part == clause.part]
        rest = part[part.index(clause) :]
        if clause.has("IF") and not _is_courtesy(clause):
            _bar(sentence if clause.words[0].is_a("IF") and not index else sentence[:index] + rest, "condition")
        if clause.has("REPORT"):
            _bar(part, "quotation")
        if clause.has("UNREAL"):
            alone = not clause.has(*CONTENT)
            _bar(part if alone else _reach(rest), "unreal")
        if _is_negated(clause) and not _is_courtesy(clause):
            _bar(_reach(rest), "negation")
        if clause.words and clause.words[0].is_a("ASK") and not (index and clause.words[0].is_a("RELATIVE")):
            _bar(_reach(rest), "question")


def _bar_quoted(clauses: Sequence[Clause]) -> None:
    """Words in quotation marks are the player's own only where the line has no others, or says "let's try"."""
    tokens = tokens_of(clauses)
    marks = [token.start for token in tokens if token.is_a("QUOTE")]
    outside = [token for token in tokens if marks and not token.is_idle and not marks[0] < token.start < marks[-1]]
    if (
        len(marks) > 1
        and outside
        and not any(token.is_a("THINK", "NAMED", "LOAD", *VERBS) and token.start < marks[0] for token in outside)
    ):
        _bar(
            (clause for clause in clauses if any(marks[0] < token.start < marks[-1] for token in clause.tokens)),
            "quotation",
        )


def _is_negated(clause: Clause) -> bool:
    """Where "not" and "no" are one word, it corrects when it stands alone."""
    denies = any(token.is_a("NOT") and not token.is_a("STAY") for token in clause.tokens)
    return denies and not all(token.is_a("CORRECTION") for token in clause.words)


def _is_courtesy(clause: Clause) -> bool:
    """A condition for politeness only, such as "if nobody minds"."""
    return (
        bool(clause.words)
        and clause.words[0].is_a("IF")
        and clause.has("COURTESY")
        and not clause.has(*VERBS, *CARD_CLASSES)
    )


def _reach(rest: list[Clause]) -> list[Clause]:
    """A clause, and those after it that only carry it on: "I doubt it was Plum, in the hall, with the rope"."""
    first = rest[0]
    hanging = bool(first.words) and first.words[-1].is_a("NOT", "THINK") and " " not in first.words[-1].text
    reached = [first]
    for clause in rest[1:]:
        verbless = not clause.has(*VERBS, "THINK", "DEED", "YES", "DONE", "FINISH", "CORRECTION")
        if not (clause.run_on or hanging or (verbless and first.has("SUSPECT", "WEAPON", "ROOM", "ACCUSE", "SUGGEST"))):
            break
        reached.append(clause)
        hanging = hanging and not clause.has(*CONTENT)
    return reached


def _takes_back(clause: Clause, later: Sequence[Clause]) -> bool:
    """Whether this is "only joking", or a last word such as "no, wait, don't"."""
    if clause.has("RETRACT"):
        return not (clause.has("CORRECTION") and any(other.has(*CARD_CLASSES) for other in [clause, *later]))
    refusal = any(token.is_a("NOT", "NO") for token in clause.words[-1:])
    return (
        refusal
        and len(clause.words) <= 3
        and not clause.has(*CONTENT, "NUMBER", "HAVE", "DISPROVE")
        and not any(
            (other.words and not other.has("CORRECTION", "NOT")) or other.has(*CONTENT, "NUMBER", "ORDINAL")
            for other in later
        )
    )
