"""Finds the clauses that must not be acted on: negated, conditional, quoted, taken back or not for now."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from parlour.language.clauses import CONTENT, PREPOSITIONS, VERBS, Clause, split, tokens_of
from parlour.language.lexicon import CARD_CLASSES
from parlour.language.rejections import without_rejections
from parlour.language.tokens import Token

BARE = (*CARD_CLASSES, *PREPOSITIONS, "CORRECTION", "DIRECTION", "NUMBER", "SQUARES")


def divide(tokens: Sequence[Token]) -> list[Clause]:
    clauses = split(without_rejections(tokens))
    for _, sentence in groupby(clauses, lambda clause: clause.sentence):
        _bar_sentence(list(sentence))
    _bar_quoted(clauses)
    for index, clause in enumerate(clauses):
        if _takes_back(clause, clauses[index + 1 :]):
            _bar(clauses[: index + clause.has("RETRACT")], "retracted")
    return clauses


def offers_a_choice(clauses: Sequence[Clause]) -> bool:
    """With "Plum or Green" and "roll or stay", the player has not chosen."""
    tokens = tokens_of(clause for clause in clauses if clause.barred != "negation")
    options = (token for token in tokens if not token.is_a("THINK", "FILLER"))
    content = [token for token in options if token.is_a("OR", "NUMBER", "ORDINAL", "NO", *CONTENT)]
    return any(token.is_a("OR") for token in content[1:-1])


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
    marks = [token.start for token in tokens_of(clauses) if token.is_a("QUOTE")]
    if len(marks) < 2:
        return
    quoted = range(marks[0] + 1, marks[-1])
    outside = [token for token in tokens_of(clauses) if not token.is_idle and token.start not in quoted]
    introduced = any(token.is_a("THINK", "NAMED", "LOAD", *VERBS) and token.start < marks[0] for token in outside)
    if outside and not introduced:
        _bar((clause for clause in clauses if any(token.start in quoted for token in clause.tokens)), "quotation")


def _is_negated(clause: Clause) -> bool:
    """Where "not" and "no" are one word, it corrects when only names, or nothing, come with it."""
    denies = any(token.is_a("NOT") and not token.is_a("STAY") for token in clause.tokens)
    corrects = clause.run_on and all(token.is_a(*BARE) for token in clause.words)
    is_both = all(token.is_a("CORRECTION") for token in clause.tokens if token.is_a("NOT"))
    return denies and not (is_both and (corrects or all(token.is_a("CORRECTION") for token in clause.words)))


def _is_courtesy(clause: Clause) -> bool:
    """A condition for politeness only, such as "if nobody minds"."""
    opens_with_if = any(token.is_a("IF") for token in clause.words[:1])
    return opens_with_if and clause.has("COURTESY") and not clause.has(*VERBS, *CARD_CLASSES)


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
    tag = clause.asked and len(clause.words) == 1  # "It was Plum, no?"
    refusal = not tag and any(token.is_a("NOT", "NO") for token in clause.words[-1:])
    nothing_else = len(clause.words) <= 3 and not clause.has(*CONTENT, "NUMBER", "HAVE", "DISPROVE")
    return refusal and nothing_else and not any(map(_says_more, later))


def _says_more(clause: Clause) -> bool:
    return clause.has(*CONTENT, "NUMBER", "ORDINAL") or (bool(clause.words) and not clause.has("CORRECTION", "NOT"))
