"""Cuts a line into clauses."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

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
    marks: list[Token] = field(default_factory=list)  # the punctuation after it
    barred: str = ""  # why it is no request: negation, condition, quotation, unreal, question or retracted

    def has(self, *classes: str) -> bool:
        return any(token.is_a(*classes) for token in self.tokens)

    @property
    def words(self) -> list[Token]:
        return [token for token in self.tokens if not token.is_idle]


def tokens_of(clauses: Iterable[Clause]) -> list[Token]:
    return [token for clause in clauses for token in clause.tokens]


def split(tokens: Sequence[Token]) -> list[Clause]:
    clauses = [Clause()]
    for index, token in enumerate(tokens):
        last = clauses[-1]
        if token.is_a("STOP", "QUESTION", "BREAK"):
            ended = next((clause for clause in reversed(clauses) if clause.tokens), last)
            ended.marks += [token] * all(mark.meanings != token.meanings for mark in ended.marks)
            ended.asked |= token.is_a("QUESTION")
            clauses.append(Clause([], last.sentence + (not token.is_a("BREAK")), last.part))
            continue
        second_verb = token.is_a(*VERBS, "FINISH") and last.words and last.words[-1].is_a(*ENDS_A_REQUEST)
        neighbours = tokens[max(0, index - 1) : index + 2]
        a_step = token.is_a("DIRECTION") and any(near.is_a("NUMBER", "GO") for near in neighbours)
        joins = token.is_a("AND", "BUT") and not a_step  # "n" is both "and" and "north"
        hesitant = not token.is_a("NOT") or sum(near.is_a("CORRECTION") for near in neighbours) > 1
        corrects = token.is_a("CORRECTION") and not token.is_a("FILLER") and hesitant
        if last.words and (joins or second_verb or corrects):
            last = Clause([], last.sentence, last.part, run_on=True)
            clauses.append(last)
        last.part += token.is_a("BUT")
        last.tokens.append(token)
    questions = {clause.sentence for clause in clauses if clause.asked}
    for clause in clauses:
        clause.asked = clause.sentence in questions
    return [clause for clause in clauses if clause.tokens]
