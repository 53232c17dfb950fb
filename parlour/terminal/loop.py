"""Reads a line, gives the reply, and goes round again."""

import os
import sys
import threading
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Protocol

from parlour.keyboard import Keyboard
from parlour.language.reader import warming_up
from parlour.language.reading import DOUBT
from parlour.narration.line import NARRATOR, Line
from parlour.narration.messages import message
from parlour.narration.phrasebook import Wording
from parlour.terminal.plain import JsonConsole, PlainConsole
from parlour.terminal.sound import Sound
from parlour.text import plain

READING = 0.3  # seconds


class Console(Protocol):
    def show(self, lines: Sequence[Line]) -> None: ...

    def ask(self) -> str | None:
        """The next line, or None when there will be no more."""


def at_a_terminal() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty()


class Loop:
    def __init__(
        self, keyboard: Keyboard, sound: Sound, as_json: bool, record: Callable[[str, list[Line]], None] | None = None
    ) -> None:
        self.keyboard = keyboard
        self.as_json = as_json
        self.sound = sound
        self.record = record
        if at_a_terminal():
            sound.on_notice = self._show_notices

    @cached_property
    def _prompt(self) -> Console:
        from parlour.terminal.prompt import PromptConsole  # slow to import, and a pipe has no use for it

        return PromptConsole(self.keyboard, self.sound)

    @property
    def _is_fancy(self) -> bool:
        capable = at_a_terminal() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
        return capable and not self.keyboard.preferences.screen_reader and not self.as_json

    @property
    def console(self) -> Console:
        if self.as_json:
            return JsonConsole(self.keyboard)
        return self._prompt if self._is_fancy else PlainConsole(self.keyboard)

    def run(self, preface: Sequence[Line] = ()) -> None:
        banner = (
            [Line(NARRATOR, Wording(self.keyboard.preferences.lang)(message("table.banner")))] if self._is_fancy else []
        )
        try:
            self._tell([*banner, *preface, *self.keyboard.opening])
            typed = threading.Event()
            warming = threading.Thread(target=self._warm_up, args=(typed,), daemon=True)
            warming.start()
            while not self.keyboard.leaving and (text := self.console.ask()) is not None:
                self.sound.hush()
                typed.set()
                warming.join()
                self._tell(self._reply_to(text))
                self._retire_tips()
            if self.keyboard.leaving:
                self.sound.wait()
        finally:
            self.sound.close()
            self.keyboard.close()

    def _warm_up(self, typed: threading.Event) -> None:
        """While the player reads. A line that was typed ahead must not wait for what it does not need."""
        pieces = warming_up(self.keyboard.preferences.lang)
        typed.wait(READING)
        while not typed.is_set() and next(pieces, None):
            pass

    def _retire_tips(self) -> None:
        """Only at a terminal, and never in a recording: a script must get the same lines every time."""
        if (
            self.keyboard.status.view.public.winner
            and self.keyboard.preferences.tips
            and at_a_terminal()
            and not self.record
        ):
            self.keyboard.prefer(tips=False)

    def _reply_to(self, text: str) -> list[Line]:
        heard = []
        if not text.strip() and self.sound.listener and not self.keyboard.waits_for_enter:
            text = plain(self.sound.listen())
            if not text:
                return [self.sound.line("silence")]
            heard = [self.sound.line("heard", text=text.removesuffix(DOUBT).strip())]
        lines = self.keyboard.say(text)
        if self.record:
            self.record(text, lines)
        return heard + lines

    def _tell(self, lines: list[Line]) -> None:
        self.sound.preferences = self.keyboard.preferences
        checking = any(line.cue == "sound_check" for line in lines)
        lines = self.sound.notices() + lines
        self.sound.say(lines, always=checking)
        self.console.show(lines + (self.sound.check() if checking else []))
        if not at_a_terminal():
            self.sound.wait()
            self._show_notices()

    def _show_notices(self) -> None:
        """For a program, they wait for the next object."""
        if not self.as_json and (notices := self.sound.notices()):
            self.console.show(notices)
