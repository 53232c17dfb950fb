"""Reads a line, gives the reply, and goes round again."""

import os
import sys
import threading
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Protocol

from parlour.conversation.messages import message
from parlour.game import Evening
from parlour.language.reader import DOUBT, warming_up
from parlour.narration.line import NARRATOR, Line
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
    def __init__(self, evening: Evening, sound: Sound, record: Callable[[str, list[Line]], None] | None = None) -> None:
        self.evening = evening
        self.host = evening.host
        self.sound = sound
        self.record = record
        if at_a_terminal():
            sound.on_notice = self._show_notices

    @cached_property
    def _prompt(self) -> Console:
        from parlour.terminal.prompt import PromptConsole  # slow to import, and a pipe has no use for it

        return PromptConsole(self.evening, self.sound)

    @property
    def _is_fancy(self) -> bool:
        capable = at_a_terminal() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
        return capable and not self.host.settings.screen_reader and not self.host.venue.for_a_program

    @property
    def console(self) -> Console:
        if self.host.venue.for_a_program:
            return JsonConsole(self.evening)
        return self._prompt if self._is_fancy else PlainConsole(self.evening)

    def run(self, preface: Sequence[Line] = ()) -> None:
        banner = [Line(NARRATOR, Wording(self.host.settings.lang)(message("table.banner")))] if self._is_fancy else []
        try:
            self._tell([*banner, *preface, *self.evening.opening])
            typed = threading.Event()
            warming = threading.Thread(target=self._warm_up, args=(typed,), daemon=True)
            warming.start()
            while not self.host.leaving and (text := self.console.ask()) is not None:
                self.sound.hush()
                typed.set()
                warming.join()
                self._tell(self._reply_to(text))
                self._retire_tips()
            if self.host.leaving:
                self.sound.wait()
        finally:
            self.sound.close()
            self.host.close()

    def _warm_up(self, typed: threading.Event) -> None:
        """While the player reads. A line that was typed ahead must not wait for what it does not need."""
        pieces = warming_up(self.host.settings.lang)
        typed.wait(READING)
        while not typed.is_set() and next(pieces, None):
            pass

    def _retire_tips(self) -> None:
        """Only at a terminal, and never in a recording: a script must get the same lines every time."""
        if self.host.session.is_over and self.host.settings.tips and at_a_terminal() and not self.record:
            self.host.change(tips=False)

    def _reply_to(self, text: str) -> list[Line]:
        heard = []
        if not text.strip() and self.sound.listener and not self.evening.waits_for_enter:
            text = plain(self.sound.listen())
            if not text:
                return [self.sound.line("silence")]
            heard = [self.sound.line("heard", text=text.removesuffix(DOUBT).strip())]
        lines = self.evening.say(text)
        if self.record:
            self.record(text, lines)
        return heard + lines

    def _tell(self, lines: list[Line]) -> None:
        checking = any(line.cue == "sound_check" for line in lines)
        lines = self.sound.notices() + lines
        self.sound.say(lines, always=checking)
        self.console.show(lines + (self.sound.check() if checking else []))
        if not at_a_terminal():
            self.sound.wait()
            self._show_notices()

    def _show_notices(self) -> None:
        """For a program, they wait for the next object."""
        if not self.host.venue.for_a_program and (notices := self.sound.notices()):
            self.console.show(notices)
