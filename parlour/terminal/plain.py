"""The consoles with no cursor movement: for pipes, screen readers and programs."""

import json
import shutil
import sys
import textwrap
from collections.abc import Sequence

from parlour.language.reading import LONGEST_LINE
from parlour.narration.line import Line
from parlour.terminal import streams
from parlour.terminal.chair import Chair

CLEAR = "\x1b[H\x1b[2J\x1b[3J"  # the screen, then the scrollback


class PlainConsole:
    """Append-only sentences, in one write for each reply."""

    def __init__(self, chair: Chair) -> None:
        self.chair = chair

    def show(self, lines: Sequence[Line]) -> None:
        drawn = not self.chair.preferences.screen_reader
        width = max(1, shutil.get_terminal_size().columns - 1) if sys.stdout.isatty() else 0
        parts = []
        for line in lines:
            parts += [CLEAR] if line.cue == "clear" and sys.stdout.isatty() else []
            parts += ["".join(text for _, text in row).rstrip() + "\n" for row in line.picture if drawn]
            parts.append((textwrap.fill(line.text, width, break_on_hyphens=False) if width else line.text) + "\n")
        streams.write("".join(parts))

    def ask(self) -> str | None:
        return streams.read_line(LONGEST_LINE)


class JsonConsole(PlainConsole):
    def show(self, lines: Sequence[Line]) -> None:
        spoken = [{"speaker": line.speaker, "text": line.text} for line in lines]
        streams.write(json.dumps({"lines": spoken, **self.chair.to_json()}) + "\n")
