"""The consoles with no cursor movement: for pipes, screen readers and programs."""

import json
import os
import re
import shutil
import subprocess
import sys
import textwrap
from collections.abc import Sequence
from contextlib import suppress

from parlour.language.reading import LONGEST_LINE
from parlour.narration.line import Line
from parlour.terminal import streams
from parlour.terminal.chair import Chair

SENTENCE_END = re.compile(r"(?<=[.?!]) ")
CLEAR = "\x1b[H\x1b[2J\x1b[3J"  # the screen, then the scrollback


def clear_the_screen() -> None:
    """With its scrollback, and the lines that Up would bring back."""
    if readline := sys.modules.get("readline"):
        readline.clear_history()
    if sys.platform == "win32":  # an old console obeys no codes
        subprocess.run("cls", shell=True, check=False)
    if sys.platform != "win32" or os.environ.get("WT_SESSION"):
        streams.write(CLEAR)


class PlainConsole:
    """Append-only sentences, in one write for each reply."""

    def __init__(self, chair: Chair) -> None:
        self.chair = chair

    def show(self, lines: Sequence[Line]) -> None:
        drawn = not self.chair.preferences.screen_reader
        width = max(1, shutil.get_terminal_size().columns - 1) if sys.stdout.isatty() else 0
        parts = []
        if any(line.cue == "clear" for line in lines) and sys.stdout.isatty():
            clear_the_screen()
        for line in lines:
            parts += ["".join(text for _, text in row).rstrip() + "\n" for row in line.picture if drawn]
            # A screen reader pauses at the end of a row, so each sentence begins one.
            for text in SENTENCE_END.split(line.text) if width and not drawn else [line.text]:
                parts.append((textwrap.fill(text, width, break_on_hyphens=False) if width else text) + "\n")
        streams.write("".join(parts))

    def ask(self) -> str | None:
        if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
            return streams.read_line(LONGEST_LINE)
        with suppress(ImportError):  # Windows edits lines by itself
            import readline  # noqa: F401  `input` then has history and editing, and redraws nothing
        try:
            return input()
        except EOFError:
            return None
        except UnicodeError:
            return "\ufffd"


class JsonConsole(PlainConsole):
    def ask(self) -> str | None:
        return streams.read_line(LONGEST_LINE)

    def show(self, lines: Sequence[Line]) -> None:
        spoken = [{"speaker": line.speaker, "text": line.text} for line in lines]
        streams.write(json.dumps({"lines": spoken, **self.chair.to_json()}) + "\n")
