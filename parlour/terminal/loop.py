"""Reads a line, gives the reply, and goes round again."""

import os
import sys
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import Protocol

from parlour.language.reading import DOUBT
from parlour.narration.line import NARRATOR, Line
from parlour.narration.messages import message
from parlour.narration.phrasebook import Wording
from parlour.terminal.chair import Chair
from parlour.terminal.plain import JsonConsole, PlainConsole
from parlour.terminal.sound import Sound
from parlour.text import plain


class Console(Protocol):
    def show(self, lines: Sequence[Line]) -> None: ...

    def ask(self) -> str | None:
        """The next line, or None when there will be no more."""


def at_a_terminal() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty()


class Loop(ABC):
    def __init__(self, chair: Chair, sound: Sound, as_json: bool) -> None:
        self.chair = chair
        self.as_json = as_json
        self.sound = sound
        if at_a_terminal():
            sound.on_notice = self._show_notices

    @cached_property
    def _prompt(self) -> Console:
        from parlour.terminal.prompt import PromptConsole  # slow to import, and a pipe has no use for it

        return PromptConsole(self.chair, self.sound)

    @property
    def _is_fancy(self) -> bool:
        capable = at_a_terminal() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
        return capable and not self.chair.preferences.screen_reader and not self.as_json

    @property
    def console(self) -> Console:
        if self.as_json:
            return JsonConsole(self.chair)
        return self._prompt if self._is_fancy else PlainConsole(self.chair)

    def run(self, preface: Sequence[Line] = ()) -> None:
        banner = [Line(NARRATOR, Wording(self.chair.preferences.lang)(message("table.banner")))] * self._is_fancy
        try:
            self._begin([*banner, *preface])
            while not self.chair.leaving and (text := self.console.ask()) is not None:
                self.sound.hush()
                self._take(text)
            if self.chair.leaving:
                self.sound.wait()
        finally:
            self._end()
            self.sound.close()
            self.chair.close()

    @abstractmethod
    def _begin(self, preface: Sequence[Line]) -> None: ...

    @abstractmethod
    def _play(self, text: str, heard: list[Line]) -> None:
        """Says a line to the table, and tells the reply."""

    def _end(self) -> None:  # noqa: B027
        """However the loop is left."""

    def _take(self, typed: str) -> None:
        if typed.strip() or not self.sound.listener or self.chair.waits_for_enter:
            self._play(typed, [])
        elif spoken := plain(self.sound.listen(self.chair.to_json()["awaiting"] == "answer")):
            self._play(spoken, [self.sound.line("heard", text=spoken.removesuffix(DOUBT).strip())])
        else:
            self._tell([self.sound.line("silence")])

    def _tell(self, lines: list[Line]) -> None:
        self.sound.preferences, self.sound.deck = self.chair.preferences, self.chair.edition.deck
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
