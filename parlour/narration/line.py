"""What the game says."""

from dataclasses import dataclass, field
from typing import Any

NARRATOR = "narrator"
Picture = tuple[tuple[tuple[str, str], ...], ...]  # rows of (style, text)


@dataclass(frozen=True)
class Line:
    speaker: str  # the narrator, or a suspect's id
    text: str
    cue: str = ""  # for a front end: turn, card, asks, clear, hush, sound_check, sample, chat, invitation or serve
    picture: Picture = ()  # shows what the text says
    chart: dict[str, Any] | None = field(default=None, compare=False)  # the picture, for a client that draws its own
    gist: str = field(default="", compare=False)  # what a screen should keep in sight, once the line has scrolled by
    sounds: tuple[str, ...] = field(default=(), compare=False)  # that go before it: turn, dice, door, card or end
    opens_turn: bool = field(default=False, compare=False)
    number: int = field(default=0, compare=False)  # in its seat's feed, from 1
    public: bool = field(default=False, compare=False)  # anybody may see it

    def __str__(self) -> str:
        return self.text
