"""Sets aside the card in "not Plum" or "instead of the hall", so that it neither negates nor fills a slot."""

from collections.abc import Sequence
from dataclasses import replace

from parlour.language.clauses import PREPOSITIONS
from parlour.language.tokens import Token


def without_rejections(tokens: Sequence[Token]) -> list[Token]:
    kept, index = list[Token](), 0
    while index < len(tokens):
        token = tokens[index]
        last = _rejected(tokens, index) if _may_reject(token, kept, tokens[index + 1 :]) else None
        if last:
            named_before = any(other.card == tokens[last].card for other in kept if other.card)
            classes = ["FILLER", "REJECTED", *["CORRECTION"] * named_before]
            token = replace(token, meanings=dict.fromkeys(classes, ""), end=tokens[last].end)
        kept.append(token)
        index = (last or index) + 1
    return kept


def _may_reject(token: Token, before: Sequence[Token], after: Sequence[Token]) -> bool:
    """After a verb, "not" negates, unless "but" follows. After a hesitation, a word that also means "no" corrects."""
    hesitated = bool(before) and before[-1].is_a("CORRECTION")
    if not token.is_a("INSTEAD") or (hesitated and token.is_a("CORRECTION")):
        return False
    opens = not before or hesitated or bool(before[-1].card) or before[-1].is_idle
    return opens or not token.is_a("NOT") or any(other.is_a("BUT") for other in after[1:3])


def _rejected(tokens: Sequence[Token], start: int) -> int | None:
    """Where the rejected word stands, provided that another of its kind is offered."""
    for index, token in enumerate(tokens[start + 1 :], start + 1):
        kind = token.card_class or next((name for name in ("ORDINAL", "DIRECTION") if token.is_a(name)), None)
        if kind:
            rivals = (other for other in tokens if other.is_a(kind) and other is not token)
            return index if any(not _follows_negation(tokens, rival) for rival in rivals) else None
        if not token.is_a("FILLER", *PREPOSITIONS):
            break
    return None


def _follows_negation(tokens: Sequence[Token], token: Token) -> bool:
    before = [other for other in tokens if other.start < token.start and not other.is_a("FILLER", *PREPOSITIONS)]
    return bool(before) and before[-1].is_a("NOT", "OR")
