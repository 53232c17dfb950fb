"""Turns a line into what is spoken: words written for the ear, and the voice to say them in."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Any

from parlour import data
from parlour.narration.line import NARRATOR, Line
from parlour.narration.phrasebook import phrasebook
from parlour.settings import Preferences
from parlour.text import plain

# Anything else could be markup to one engine or another.
_UNSPEAKABLE = re.compile(r"[^\w\s.,;:!?'’-]|_")


@dataclass(frozen=True)
class Utterance:
    text: str
    language: str
    espeak: str  # the voice, where the engine is espeak
    female: bool | None  # None for the narrator
    rank: int  # among the speakers of that sex, for sharing out a system's few voices
    pitch: float
    rate: int
    volume: float
    sounds: tuple[str, ...] = ()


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
    cast, nouns, is_narrator = casting(settings.lang), phrasebook(settings.lang).nouns, line.speaker == NARRATOR
    sexes = {each: nouns[each].get("gender") == "f" for each in cast["voices"] if each != NARRATOR}
    female, peers = sexes.get(line.speaker), [each for each in sexes if sexes[each] == sexes.get(line.speaker)]
    voice = cast["voices"][line.speaker] | (cast["narrators"][settings.voice - 1] if is_narrator else {})
    return Utterance(
        text=for_the_ear(line.text, settings.lang),
        language=settings.lang,
        espeak=voice["espeak"],
        female=female,
        rank=settings.voice - 1 if is_narrator else peers.index(line.speaker),
        pitch=voice["pitch"],
        rate=round(settings.rate * voice["pace"]),
        volume=settings.volume / 100,
        sounds=sounds_of(line, settings),
    )


def sounds_of(line: Line, settings: Preferences) -> tuple[str, ...]:
    return line.sounds if settings.has_sounds or line.cue == "sample" else ()
