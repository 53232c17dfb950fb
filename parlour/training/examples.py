"""Turns labelled sentences into examples for the network, and makes more of them by rewording."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from parlour.language.features import CARD_SLOTS, labels_of
from parlour.language.phrases import card_names
from parlour.language.scoring import Case
from parlour.language.words import split
from parlour.rules.cards import Deck

JOINED = 0.24  # lines of several acts that are tried, for each real line
SHORT = 45  # characters
LONGEST_NAME = 6  # words
# Beside another act, these mean something else.
LONERS = ("yes", "no", "cards", "pick", "undo", "resign", "cannot_show")
WAYS = {"move", "passage", "stay"}


class Example(NamedTuple):
    words: list[str]
    kinds: list[str | None]  # of the cards that the words name
    meant: list[bool]  # whether each word fills a slot
    labels: set[str]
    unsettled: set[str]  # labels that only some of the fair readings have


def example_of(case: Case, language: str, deck: Deck) -> Example:
    words, acts = list(split(case.text, language)), case.readings[0]
    cards = _cards_named([word.text for word in words], language, deck)
    wanted = {card for act in acts for card in (*map(act.get, CARD_SLOTS), *act.get("cards", ())) if card}
    texts = [text.lower() for act in acts if (text := act.get("text") or act.get("name"))]
    spans = [range(start, start + len(text)) for text in texts if (start := case.text.lower().rfind(text)) >= 0]
    labellings = [labels_of(reading) for reading in case.readings]
    return Example(
        [word.text for word in words],
        [deck.kind_of.get(card or "") for card in cards],
        [card in wanted or any(word.start in span for span in spans) for word, card in zip(words, cards, strict=True)],
        labellings[0],
        set().union(*labellings) - labellings[0],
    )


def _cards_named(words: Sequence[str], language: str, deck: Deck) -> list[str | None]:
    names, cards = card_names(language, deck), list[str | None]()
    while (start := len(cards)) < len(words):
        runs = (tuple(words[start : start + size]) for size in range(LONGEST_NAME, 0, -1))
        name = next((run for run in runs if run in names), None)
        cards += [names[name]] * len(name) if name else [None]
    return cards


def reworded(cases: Sequence[Case], joiners: Sequence[str], chance: Random) -> Iterator[Case]:
    """The lines without their punctuation, as dictation writes them; and lines put together from a few."""
    for case in cases:
        if (bare := case.text.translate(dict.fromkeys(map(ord, ",.?!;:"), " "))) != case.text:
            yield Case(bare, case.readings, case.tag)
    plain = [case for case in cases if len(case.readings[0]) == 1 and case.tag not in ("trap", "correction")]
    plain = [case for case in plain if len(case.text) < SHORT and case.readings[0][0]["act"] not in LONERS]
    for _ in range(int(JOINED * len(cases))):
        parts = chance.sample(plain, chance.choice((2, 2, 2, 2, 2, 3, 3, 4)))
        acts = [part.readings[0][0] for part in parts]
        names = [act["act"] for act in acts]
        if len(set(names)) == len(names) and len(WAYS.intersection(names)) < 2 and "note" not in names[:-1]:
            text = parts[0].text
            for part in parts[1:]:
                joiner = chance.choice(joiners)
                text = text.rstrip(".!?") + chance.choice((f" {joiner} ",) * 2 + (f", {joiner} ", ", ", ". "))
                text += part.text
            yield Case(text, [acts], "multi")
