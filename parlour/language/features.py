"""A line as the network sees it: word by word, each with its classes from the word list."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from parlour.language.clauses import Clause
from parlour.language.lexicon import CARD_CLASSES
from parlour.language.tokens import Token

PIECE = 4  # letters
# The network is kept from what the guards know, so that each is a check on the other.
GUARDING = ("NOT", "IF", "REPORT", "UNREAL", "RETRACT", "ASK")
# For each slot that a word can fill, the classes that it must have.
FILLERS = {
    **{name.lower(): (name,) for name in CARD_CLASSES},
    "card": CARD_CLASSES,
    "setting": ("LANGUAGE",),
}


class Word(NamedTuple):
    text: str
    token: Token
    classes: list[str]
    signs: list[str]


def words_in(clauses: Sequence[Clause]) -> list[Word]:
    words, named = [], set()
    for clause in clauses:
        for token in [*clause.tokens, *clause.marks]:
            signs = {
                "!mended": token.mended,
                "!doubtful": token.doubtful,
                "!again": token.card and token.card in named,
            }
            named.add(token.card)
            classes = [name for name in token.meanings if name not in GUARDING]
            classes += [f"={token.card}"] if token.card in ("same", "me") else []
            for index, text in enumerate(token.text.split()):
                inner = ["!inner"] * bool(index)
                words.append(Word(text, token, classes, [*inner, *(sign for sign, seen in signs.items() if seen)]))
    return words


def pieces_of(word: str) -> Iterator[str]:
    """Pieces carry over to other inflections, and to slips that were not mended."""
    padded = f"<{word}>"
    return (f"~{padded[start : start + PIECE]}" for start in range(len(padded) - PIECE + 1))


def value_of(word: Word, slot: str) -> str | tuple[int, int] | None:
    """What the slot holds if the network points at this word."""
    if slot in ("start", "end"):
        return word.token.start, word.token.end
    return next((word.token.meanings[name] for name in FILLERS.get(slot, ()) if name in word.token.meanings), None)
