"""A line as the network sees it, and the labels in which it gives its opinion.

It sees no word class but the kinds of cards, so the grammar can change without it, and each is a check on the other.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from parlour.rules.cards import KINDS

PIECE = 4  # letters
NOTHING = "nothing"  # the label of a line that asks for nothing
CARD_SLOTS = (*KINDS, "card")
CHOICE_SLOTS = ("setting", "topic", "kind", "index")
POINTERS = ("me", "here", "same")


def pieces_of(word: str) -> Iterator[str]:
    """Pieces carry over to other inflections, and to slips that were not corrected."""
    padded = f"<{word}>"
    return (f"~{padded[start : start + PIECE]}" for start in range(len(padded) - PIECE + 1))


def features_of(word: str, kind: str | None) -> list[str]:
    """`kind` is that of the card which the word names."""
    return [word, *pieces_of(word), *([f"={kind or 'number'}"] if kind or word.isdecimal() else [])]


def labels_of(acts: Iterable[Mapping[str, Any]]) -> set[str]:
    """Each act's name, the slots that it fills, and their values unless those are cards or free text."""
    labels = set()
    for act in acts:
        labels.add(act["act"])
        for slot, value in act.items():
            if slot in CHOICE_SLOTS:
                labels.add(f"{slot}={value}")
            elif slot in CARD_SLOTS and (act["act"], value) != ("suggest", "here"):  # which goes without saying
                labels.add(f"{slot}={value if value in POINTERS else ''}")
            elif slot in ("steps", "name"):
                labels.add(f"{slot}=")
    return labels or {NOTHING}
