"""Puts names in the place of words that point into the game: "the weapon that he just asked about"."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from parlour.language.phrases import card_names
from parlour.language.questions.clauses import Unread
from parlour.language.questions.context import Context
from parlour.language.questions.lexer import FILLER, NOTHING, PAUSE, Terminal, terminals
from parlour.language.questions.reader import read_question, read_stretch
from parlour.language.questions.stretches import asks
from parlour.queries.answers import answer
from parlour.queries.facts import EVENTS, World
from parlour.rules.cards import KINDS
from parlour.rules.state import Phase

LONGEST = 10  # terminals of a description
DISTANCES = (["NUMBER", "KIND"], ["NUMBER"])


class Reference(NamedTuple):
    words: Sequence[Terminal]
    cards: Sequence[str]  # none, if it could not be worked out

    def typed(self, text: str) -> slice:
        return slice(self.words[0].at, min(len(text), self.words[-1].at + len(self.words[-1].typed)))


class Unresolved(Exception):
    """The words of a description that fits no one card. A name within it must not be taken for the card."""


def with_names(text: str, language: str, context: Context) -> str:
    """Only the first reference is replaced."""
    every = terminals(text, language, context.deck)
    is_asked = any(map(asks, every[:2])) or (bool(every) and every[0].type in ("HAVE", "BE", "DO"))
    named = [each.value for each in every[:1] if each.is_a_card]  # "Plum, with the weapon that he named"
    found = (
        None if is_asked else next(_references(every, replace(context, mentioned=[*named, *context.mentioned])), None)
    )
    if not found:
        return text
    is_related = any(each.is_a("LINK", "that") for each in found.words)  # Romanian has no separate "the"
    is_led = found.words[0] is every[0] and (found.words[0].type == FILLER or is_related)
    is_a_reply = (is_led or (context.view.showable and not any(map(asks, every)))) and not text.endswith("?")
    if not is_a_reply and any(each.form != "whether" for each in read_question(text, language, context).queries):
        return text  # "the last card that I showed?" asks which it was
    where = found.typed(text)
    if not found.cards:
        raise Unresolved(text[where])
    names = {card: " ".join(name) for name, card in [*card_names(language, context.deck).items()][::-1]}
    names |= {name.id: name.text for name in context.deck.names}
    return f"{text[: where.start]}{' & '.join(names[card] for card in found.cards)}{text[where.stop :]}"


def _references(every: Sequence[Terminal], context: Context) -> Iterator[Reference]:
    is_marking = any(each.is_a("MARK", "note") or each.type == "HAVE" for each in every)
    for at, (before, word) in enumerate(zip([NOTHING, *every], every, strict=False)):
        rest = list(takewhile(lambda each: each.type not in (PAUSE, "AND"), every[at + 1 : at + LONGEST]))
        if word.is_a("NAME", "them") and rest and rest[0].is_a("NUMBER", "2", "3") and is_marking and context.theory:
            yield Reference([word, rest[0]], context.theory[: int(rest[0].value)])
        elif kind := _kind_of(before, word, context):
            lead = [before] if before.is_a(FILLER, "article") or before.is_a("MARK", "same") else []
            yield from _described([*lead, word], kind, rest, context)


def _kind_of(before: Terminal, word: Terminal, context: Context) -> str:
    """Of a noun that may head a description."""
    view = context.view
    if word.is_a(FILLER, "one"):
        return "card" if view.showable else "room" if view.public.phase in (Phase.TURN, Phase.MOVE) else ""
    if word.type == "NOUN_OR_VERB" or word.is_a(FILLER, "person") or word.is_a("KIND", "who"):
        return "suspect" if before.is_a(FILLER, "article") or before.is_a("MARK", "same") else ""
    is_definite = before.type not in ("DET", "WHICH", "OWNER", "ARTICLE", "NUMBER")
    return word.value if word.is_a("KIND", *KINDS) and is_definite else "card" * (word.type == "CARD" and is_definite)


def _described(head: list[Terminal], kind: str, rest: list[Terminal], context: Context) -> Iterator[Reference]:
    rest = [
        each._replace(type=FILLER) if each.type == "PREP" and after.type == "NUMBER" else each
        for each, after in zip(rest, [*rest[1:], NOTHING], strict=False)
    ]
    view, telling = context.view, [each for each in rest if each.type != FILLER]
    subjects = [each for each in telling[:4] if each.is_a("NAME", "i", "he", "she", *view.public.seats)]
    is_of_an_event = bool(subjects) and any(each.is_a("VERB", *EVENTS) for each in telling[:5])
    if is_of_an_event or (kind == "room" and [each.type for each in telling[:2]] in DISTANCES):
        fits = (
            Reference([*head, *rest[:end]], cards)
            for end in reversed(range(1, len(rest) + 1))
            if (cards := _answer(kind, rest[:end], context))
        )
        names_a_player = any(each.value != "i" for each in subjects) and telling[0].type != "PREP"
        if found := next(fits, Reference([*head, *rest], ()) if names_a_player else None):
            yield found
    elif view.showable and view.public.pending and kind in KINDS and _is_bare(telling):  # "show him the weapon"
        yield Reference(head, [getattr(view.public.pending.theory, kind)])


def _is_bare(after: Sequence[Terminal]) -> bool:
    return not any(each.is_a_card for each in after[:1]) and not any(each.type in ("STATE", "BE") for each in after)


def _answer(kind: str, words: Sequence[Terminal], context: Context) -> Sequence[str]:
    """The one card that fits. Where several turns do, the latest is meant."""
    said = [each for each in words if each.type not in (FILLER, "THAT", "WHICH") and not each.is_a("LINK", "that")]
    said += [Terminal("KIND", "step")] * (len(said) == 1 and said[0].type == "NUMBER")  # "the one that is 4 away"
    with suppress(Unread):
        query = read_stretch([Terminal("DET", "which"), Terminal("KIND", kind), *said], context)
        if query.form == "which" and query.asked and query.asked.role in ("what", "place"):
            latest = query.but(order=query.order or -1) if query.relation in EVENTS else query
            found = answer(World(context.view, reasons=False), latest).found
            return found if len(found) == 1 else ()
    return ()
