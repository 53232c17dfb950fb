"""Reads a fact that is told outside any turn: who has a card, or has not."""

from itertools import pairwise
from typing import Literal, NamedTuple

from parlour.language.reports.clauses import Clause, best_cover, clauses_in
from parlour.language.reports.tokens import ME, Gap, Report, Token, kept

SIGNS, DENIALS = ("HAVE", "SHOW", "SEE", "HAND", "FROM"), ("NOT", "NO", "NEITHER")
WHO_COMES_FIRST = ("en",)  # in Romanian, "mi-a arătat Tom" has the same order and the other sense
EACH_GAP, BESIDE_A_DENIAL = 0.1, 3.0  # in terminals read


class Held(NamedTuple):
    holder: str
    cards: tuple[str, ...]
    has: Literal["all", "one", "none"]


def holdings_in(report: Report) -> list[Held]:
    """All of the line's cards, or nothing."""
    if report.has("ACCUSE", "STAYING") or (report.has("SAME") and report.has("ASK")) or shown_by_me(report):
        return []
    has_other = any(each.is_a("HOLDER") or each.person not in (None, ME) for each in report.tokens)
    tokens = kept(report.tokens, [_relabelled(*pair, has_other) for pair in pairwise([*report.tokens, None])])
    clauses = best_cover(clauses_in(tokens, report.language, ("holding", "held", "more")), len(tokens), _worth)
    read, found = {each.start for clause in clauses for each in clause.tokens}, list[Held]()

    def is_between(token: Token) -> bool:
        """As "gone" is in "Dad has gone to the kitchen"."""
        return any(
            clause.tokens[0].start < token.start < clause.tokens[-1].start
            and not any(each.start > token.start and each.is_a(*SIGNS) for each in clause.tokens)
            for clause in clauses
        )

    for card in (each for each in report.tokens if each.card):
        is_unclear = (
            each.is_a("HEDGE")
            or (each.is_a("ASK") and is_between(each))
            or (each.is_a("NOT") and each.start not in read)
            for each in report.clause_of(card)
        )
        if card.start not in read or any(is_unclear):
            return []
    for clause in clauses:
        holders = clause.values("holder", "PERSON") or [each.holder for each in found[-1:]]
        cards, is_denied = tuple(clause.values("cards", "CARD")), bool(clause.parts("denial"))
        if not (holders and any(each.is_a(*SIGNS, *DENIALS) for each in clause.tokens)) or (
            holders[1:] and not is_denied
        ):
            return []
        is_either = len(cards) > 1 and (any(each.is_a("OR") for each in clause.tokens) or report.has("ONE_OF"))
        found += [Held(holder, cards, "none" if is_denied else "one" if is_either else "all") for holder in holders]
    return found


def shown_by_me(report: Report) -> str | None:
    """To whom, in "I showed Tom the rope"."""
    triples = zip(report.tokens, report.tokens[1:], report.tokens[2:], strict=False)
    found = (
        whom.person for me, verb, whom in triples if me.person == ME and verb.is_a("SHOW") and whom.gap is Gap.NONE
    )
    return next((each for each in found if each != ME), None) if report.language in WHO_COMES_FIRST else None


def _relabelled(token: Token | None, after: Token | None, has_other: bool) -> Token | None:
    """Beside another's name, "I" am only the one who tells of it."""
    if not token or (token.leads_strange and token.is_a("HAVE", "NOT", "NO")):
        return None
    if token.is_a("MY") or token.person == ME:
        return None if has_other else token.only((), PERSON=ME)
    if token.is_a("HOLDER"):
        return token.only((), PERSON=token.classes["HOLDER"], HAND="")
    if token.is_a("FROM") and not (after and after.person):
        return None
    return token.only(("PERSON", "CARD", "OR", *SIGNS, *DENIALS))


def _worth(clause: Clause) -> float:
    """A denial belongs to the words that it stands among."""
    pauses = [pair for pair in pairwise(clause.tokens) if pair[1].gap >= Gap.COMMA]
    return clause.score - sum(BESIDE_A_DENIAL if _parts_a_denial(*pair, clause) else EACH_GAP for pair in pauses)


def _parts_a_denial(before: Token, after: Token, clause: Clause) -> bool:
    at = clause.tokens.index(after)
    sides = (clause.tokens[:at], clause.tokens[at:])
    is_alone = (
        any(each.is_a(*DENIALS) for each in side) and not any(each.card or each.person for each in side)
        for side in sides
    )
    return before.is_a(*DENIALS) or any(is_alone)
