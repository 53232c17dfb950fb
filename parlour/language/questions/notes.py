"""Reads statements of who holds what as marks for the notebook: "White has either Plum or the hall"."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise

from parlour.intents.marks import Mark
from parlour.intents.opinions import Opinion
from parlour.language.questions.clauses import Unread
from parlour.language.questions.context import Context
from parlour.language.questions.lexer import Terminal
from parlour.language.questions.reader import read_stretch
from parlour.language.questions.signs import Asked
from parlour.language.questions.stretches import Stretch, names_a_card
from parlour.queries.query import Query
from parlour.rules.cards import ENVELOPE
from parlour.seat.intent import Intent

HOLDING = Terminal("VERB", "holds")


def marks_in(asked: Asked, context: Context) -> tuple[Intent, ...]:
    """All of the line, or nothing."""
    words = [each for stretch in asked.stretches for each in stretch if not each.is_a("MARK", "note")]
    if not names_a_card(words) or asked.has_strange_words or asked.has("ADVICE") or asked.has("MARK", "if"):
        return ()
    for claims in _divisions(words, context):
        with suppress(Unread):
            return tuple(mark for claim in claims for mark in _marks(read_stretch(claim, context), context))
    return ()


def _divisions(words: Stretch, context: Context) -> Iterator[list[Stretch]]:
    """Each claim has one holder, who comes before "has" or after "for"."""

    def is_holder(at: int) -> bool:
        is_a_name = 0 <= at < len(words) and words[at].value in (*context.deck.persons, "i", "me")
        is_subject = any(
            each.type in ("HAVE", "DO", "NOT", "MODAL") or each[:2] == HOLDING[:2] for each in words[at + 1 : at + 2]
        )
        return is_a_name and (is_subject or (at > 0 and words[at - 1].is_a("PREP", "for", "at", "to", "with")))

    holders = [at for at in range(len(words)) if is_holder(at)]
    cuts = [at + 1 if words[at - 1].type == "PREP" and at else after for at, after in pairwise(holders)]
    edges = [0, *cuts, len(words)]
    claims = [_trimmed(words[start:end]) for start, end in pairwise(edges)]
    if all(claims):
        yield [
            claim if any(each.type in ("VERB", "HAVE", "BE") for each in claim) else [HOLDING, *claim]
            for claim in claims
        ]


def _trimmed(claim: Stretch) -> Stretch:
    kept = [at for at, each in enumerate(claim) if each.type not in ("AND", "COMMA")]
    return claim[kept[0] : kept[-1] + 1] if kept else []


def _marks(query: Query, context: Context) -> Sequence[Intent]:
    holders, what = query.named("who"), query.term("what")
    if query.relation != "holds" or query.form != "whether" or len(holders) != 1 or not (what and what.ids):
        raise Unread
    holder, cards = holders[0], what.ids
    if query.modality in ("possible", "unknown") or query.limit is not None or holder == context.view.me:
        raise Unread
    if holder == ENVELOPE:
        if what.quantifier == "any" and len(cards) > 1 and not query.negated:
            raise Unread
        return [Mark(card=card, suspected=not query.negated) for card in cards]
    if query.negated or (what.quantifier == "any" and len(cards) > 1):
        return [Opinion(suspect=holder, cards=cards, has="none" if query.negated else "one")]
    return [Mark(card=card, suspect=holder) for card in cards]
