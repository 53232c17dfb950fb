"""What the game says."""

from dataclasses import dataclass

NARRATOR = "narrator"
Picture = tuple[tuple[tuple[str, str], ...], ...]  # rows of (style, text)


@dataclass(frozen=True)
class Line:
    speaker: str  # the narrator, or a suspect's id
    text: str
    cue: str = ""  # for a front end: turn, card, clear, hush or sound_check
    picture: Picture = ()  # shows what the text says

    def __str__(self) -> str:
        return self.text
