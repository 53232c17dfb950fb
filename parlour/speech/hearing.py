"""Chooses among the ways in which Whisper heard a sentence, and marks the choice if it is doubtful."""

import re
from collections.abc import Sequence
from math import exp, log
from typing import NamedTuple

from parlour.language.reader import read, strangeness
from parlour.language.reading import DOUBT
from parlour.rules.cards import Deck

CLEAR = -0.6  # below this, Whisper may only be repeating its prompt
NEARLY_AS_GOOD = 0.45
SURE = {"yes": 0.2, "no": 0.02}  # a no that is mistaken costs only a line
REFUSALS = ("negation", "retracted")


class Hearing(NamedTuple):
    text: str
    score: float  # the mean logarithm of the chances of its pieces
    pieces: int = 1

    @property
    def chance(self) -> float:
        return exp(self.score * self.pieces)

    @property
    def words(self) -> list[str]:
        return re.findall(r"\w+", self.text.lower())


def yes_or_no(hearings: Sequence[Hearing], language: str) -> str:
    """Whisper's first choice, if that is a bare yes or no that it is sure of, however it would write it."""
    acts = {each: [intent.act() for intent in read(each.text, language).intents] for each in hearings}
    first = hearings[0]
    is_bare = len(set(first.words)) == 1 and acts[first] in (["yes"], ["no"])
    chance = sum(each.chance for each in hearings if acts[each] == acts[first])
    return first.words[0] if is_bare and chance >= SURE[acts[first][0]] else ""


def likeliest(hearings: Sequence[Hearing], language: str, deck: Deck | None = None) -> str:
    """Whisper's first choice, unless a close rival makes more sense in the game. Then it can only be a guess."""
    first = hearings[0]
    readings = {
        each: read(each.text, language, deck) for each in hearings if each.score >= first.score - NEARLY_AS_GOOD
    }

    def senselessness(hearing: Hearing) -> tuple[bool, int]:
        return not (readings[hearing].intents or readings[hearing].guess), strangeness(hearing.text, language, deck)

    best = min(readings, key=senselessness)
    if readings[first].why_not in REFUSALS or readings[best].intents == readings[first].intents != ():
        best = first
    alike = sum(each.chance for each in hearings if each.words == best.words)  # "Yes." and "yes" are one hearing
    return (
        best.text if (best is first and log(alike) / best.pieces >= CLEAR) or not best.text else f"{best.text} {DOUBT}"
    )
