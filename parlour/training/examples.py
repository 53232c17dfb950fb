"""Turns labelled sentences into lessons for the network, and makes more of them by rewording."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any, NamedTuple

from parlour.language.acts import CARDS, MOVES, SLOTS, Act
from parlour.language.features import FILLERS, Word, value_of, words_in
from parlour.language.guards import divide
from parlour.language.lexicon import lexicon
from parlour.language.network import MOST_ACTS, UNCAUGHT
from parlour.language.scoring import Case
from parlour.language.tokens import tokenise

JOINED = 0.12  # lines of several acts that are made up, for each real line
SHORT = 45  # characters
# Beside another act, these mean something else.
LONERS = ("yes", "no", "cards", "pick", "undo", "resign", "cannot_show")
WAYS = {"move", "passage", "stay"}


class Example(NamedTuple):
    words: list[Word]
    acts: list[tuple[str, dict[str, Any]]]  # each with the value of every slot that its label settles


def example_of(text: str, acts: Sequence[Act], language: str) -> Example:
    words = words_in(divide(tokenise(text, language)))
    # The reader extends a mark to the cards listed after it, so the network learns only the first.
    kept = [act for index, act in enumerate(acts) if not (index and _listed(acts[index - 1], act))]
    return Example(words, [(act.name, dict(_targets(act, text, words))) for act in kept[:MOST_ACTS]])


def _listed(first: Act, second: Act) -> bool:
    return first.name == second.name in ("mark", "unmark") and first.get("suspect") == second.get("suspect")


def _targets(act: Act, text: str, words: Sequence[Word]) -> Iterator[tuple[str, Any]]:
    free_text = act.get("text") or act.get("name") or ""
    start = text.lower().rfind(free_text.lower())
    spans = [(word.token.start, word.token.end) for word in words]
    inside = [span for span in spans if span[1] > start and span[0] < start + len(free_text)]
    for slot in SLOTS.get(act.name, ()):
        value = act.get("cards")[0] if act.name == "cards" else act.get(slot)
        if slot in ("start", "end") and free_text:
            if start >= 0 and inside:
                yield slot, inside[0 if slot == "start" else -1]
        elif slot == "steps":
            yield slot, value and str(len(value))
        elif slot in FILLERS and value in CARDS and all(value_of(word, slot) != value for word in words):
            yield slot, UNCAUGHT
        elif value or slot != "topic":  # few labels give the topic of a question about the rules
            yield slot, value


def reworded(cases: Sequence[Case], language: str) -> Iterator[tuple[str, Sequence[Act]]]:
    """The lines without their punctuation, as dictation writes them; and lines put together from two or three."""
    for case in cases:
        if (bare := case.text.translate(dict.fromkeys(map(ord, ",.?!;:"), " "))) != case.text:
            yield bare, case.readings[0]
    chance = Random(language)
    plain = [case for case in cases if len(case.readings[0]) == 1 and case.tag not in ("trap", "correction")]
    plain = [case for case in plain if len(case.text) < SHORT and case.readings[0][0].name not in LONERS]
    joiners = [" ".join(phrase) for phrase, meanings in lexicon(language).phrases.items() if meanings.keys() == {"AND"}]
    for _ in range(int(2 * JOINED * len(cases))):
        parts = chance.sample(plain, chance.choice((2, 2, 2, 2, 3, 3, 4)))
        names = [part.readings[0][0].name for part in parts]
        moves = [name for name in names if name in MOVES]
        if len(set(names)) == len(names) and len(WAYS.intersection(moves)) < 2 and "note" not in names[:-1]:
            text = parts[0].text
            for part in parts[1:]:
                joiner = chance.choice(joiners[: chance.choice((1, 2, 3, len(joiners)))])
                text = (
                    text.rstrip(".!?")
                    + chance.choice((f" {joiner} ", f" {joiner} ", f", {joiner} ", ", ", ". "))
                    + part.text
                )
            yield text, [part.readings[0][0] for part in parts]
