"""A queue of lines to speak, worked through in the background."""

import threading
from collections.abc import Callable, Iterable
from queue import Queue
from typing import Protocol

from parlour.speech.script import Utterance

FATAL = ("no_engine", "no_device", "no_sounds")


class Voices(Protocol):
    def speak(self, utterance: Utterance, hushed: threading.Event) -> str:
        """Returns at the end of the line, or once hushed, with the name of any problem."""

    def close(self) -> None: ...


class Speaker:
    def __init__(self, voices: Voices, complain: Callable[[str], None]) -> None:
        self._voices = voices
        self._complain = complain
        self._problems: set[str] = set()
        self._hushed = threading.Event()
        self._queue: Queue[tuple[Utterance, threading.Event]] = Queue()
        threading.Thread(target=self._work, daemon=True).start()

    def say(self, utterances: Iterable[Utterance]) -> None:
        for utterance in utterances:
            self._queue.put((utterance, self._hushed))

    def hush(self) -> None:
        """Drops all that was queued so far. What is queued afterwards has a new event, and is spoken."""
        hushed, self._hushed = self._hushed, threading.Event()
        hushed.set()

    def wait(self) -> None:
        self._queue.join()

    def close(self) -> None:
        self.hush()
        self.wait()
        self._voices.close()

    def _work(self) -> None:
        while True:
            utterance, hushed = self._queue.get()
            try:
                if (utterance.text or utterance.sounds) and not hushed.is_set() and self._problems.isdisjoint(FATAL):
                    self._report(self._voices.speak(utterance, hushed))
            except Exception:  # whatever the engine does, the game goes on in text
                self._report("no_engine")
            finally:
                self._queue.task_done()

    def _report(self, problem: str) -> None:
        if problem and problem not in self._problems:
            self._problems.add(problem)
            self._complain(problem)
