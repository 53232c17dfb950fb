"""Playing at a table in this process."""

import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from parlour.keyboard import Keyboard
from parlour.language.reader import warming_up
from parlour.narration.line import Line
from parlour.terminal.loop import Loop, at_a_terminal
from parlour.terminal.sound import Sound

READING, BOUNCE = 0.3, 0.8  # seconds


class LocalLoop(Loop):
    chair: Keyboard

    def __init__(
        self, keyboard: Keyboard, sound: Sound, as_json: bool, record: Callable[[str, list[Line]], None] | None = None
    ) -> None:
        super().__init__(keyboard, sound, as_json)
        self.record = record
        self.wants_a_server = False
        self._took_at = -BOUNCE
        self._typed = threading.Event()
        self._warming = threading.Thread(target=self._warm_up, daemon=True)

    def _begin(self, preface: Sequence[Line]) -> None:
        self._tell([*preface, *self.chair.opening])
        self._warming.start()

    def _take(self, typed: str) -> None:
        self._typed.set()
        self._warming.join()
        waited, self._took_at = time.monotonic() - self._took_at, time.monotonic()
        # Enter that was pressed twice, or is held down, must not take the keyboard for the next person.
        if self.chair.holder or typed.strip() or waited > BOUNCE or not at_a_terminal():
            with uninterrupted():
                super()._take(typed)
            self._took_at = time.monotonic()

    def _end(self) -> None:
        if at_a_terminal() and (parting := self.chair.parting):
            self.console.show(parting)

    def _play(self, text: str, heard: list[Line]) -> None:
        lines = self.chair.say(text)
        if self.record:
            self.record(text, lines)
        self._tell(heard + lines)
        self._retire_tips()
        self.wants_a_server = any(line.cue == "serve" for line in lines)

    def _warm_up(self) -> None:
        """While the player reads. A line that was typed ahead must not wait for what it does not need."""
        pieces = warming_up(self.chair.preferences.lang)
        self._typed.wait(READING)
        while not self._typed.is_set() and next(pieces, None):
            pass

    def _retire_tips(self) -> None:
        """Only at a terminal, and never in a recording: a script must get the same lines every time."""
        if self.chair.status.view.public.winner and self.chair.preferences.tips and at_a_terminal() and not self.record:
            self.chair.prefer(tips=False)


@contextmanager
def uninterrupted() -> Iterator[None]:
    """At a terminal, as at the prompt, it takes a second Ctrl-C to leave during a reply."""
    if not at_a_terminal():
        yield
        return
    before = signal.signal(signal.SIGINT, lambda *_: signal.signal(signal.SIGINT, signal.default_int_handler))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
