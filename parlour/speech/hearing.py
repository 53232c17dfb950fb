"""Chooses among the ways in which Whisper heard a sentence, and marks the choice if it is doubtful."""

from collections.abc import Sequence
from typing import NamedTuple

from parlour.language.reader import read, strangeness
from parlour.language.reading import DOUBT

CLEAR = -0.6  # below this, Whisper may only be repeating its prompt
NEARLY_AS_GOOD = 0.45
REFUSALS = ("negation", "retracted")


class Hearing(NamedTuple):
    text: str
    score: float  # the mean logarithm of the chances of its pieces


def likeliest(hearings: Sequence[Hearing], language: str) -> str:
    """Whisper's first choice, unless a close rival makes more sense in the game. Then it can only be a guess."""
    first = hearings[0]
    readings = {each: read(each.text, language) for each in hearings if each.score >= first.score - NEARLY_AS_GOOD}

    def senselessness(hearing: Hearing) -> tuple[bool, int]:
        return not (readings[hearing].intents or readings[hearing].guess), strangeness(hearing.text, language)

    best = min(readings, key=senselessness)
    if readings[first].why_not in REFUSALS or readings[best].intents == readings[first].intents != ():
        best = first
    return best.text if (best is first and best.score >= CLEAR) or not best.text else f"{best.text} {DOUBT}"
