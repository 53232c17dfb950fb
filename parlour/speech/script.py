"""Turns a line into what is spoken: words written for the ear, and the voice to say them in."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Any

from parlour import data
from parlour.narration.line import Line
from parlour.narration.phrasebook import phrasebook
from parlour.settings import Preferences
from parlour.text import plain

CHIMES = {"turn": (660, 880), "card": (880, 660, 880)}  # notes, in hertz
# Anything else could be markup to one engine or another.
_UNSPEAKABLE = re.compile(r"[^\w\s.,;:!?'’-]|_")


@dataclass(frozen=True)
class Utterance:
    text: str
    language: str
    espeak: str  # the voice, where the engine is espeak
    female: bool
    rank: int  # among the speakers of that sex, for sharing out a system's few voices
    pitch: float
    rate: int
    volume: float
    chime: tuple[int, ...] = ()


@cache
def casting(language: str) -> dict[str, Any]:
    return data.read_toml(data.folder("voices") / language / "speech.toml")


def speakers(language: str) -> list[str]:
    """The narrator, then the suspects."""
    return list(casting(language)["voices"])


def for_the_ear(text: str, language: str) -> str:
    for written, spoken in casting(language)["pronounce"].items():
        text = re.sub(rf"(?<![^\W\d]){re.escape(written)}(?!\w)", spoken, text, flags=re.IGNORECASE)
    return re.sub(r" (?=[.,;:!?])", "", " ".join(_UNSPEAKABLE.sub(" ", plain(text)).split()))


def utterance(line: Line, settings: Preferences) -> Utterance:
    women = [name for name, noun in phrasebook(settings.lang).nouns.items() if noun.get("gender") == "f"]
    voice, female = casting(settings.lang)["voices"][line.speaker], line.speaker in women
    return Utterance(
        text=for_the_ear(line.text, settings.lang),
        language=settings.lang,
        espeak=voice["espeak"],
        female=female,
        rank=[speaker for speaker in speakers(settings.lang) if (speaker in women) == female].index(line.speaker),
        pitch=voice["pitch"],
        rate=round(settings.rate * voice["pace"]),
        volume=settings.volume / 100,
        chime=CHIMES.get(line.cue, ()),
    )
