"""The numbered lines that one seat has been told."""

from collections.abc import Iterable
from dataclasses import replace

from parlour.narration.line import Line

KEPT = 40
PICTURED = 200  # the latest lines: older ones keep only their words


class Feed:
    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.last_reply: list[Line] = []
        self.repeating = False  # the reply is an old one, and is not to be stepped through twice
        self.is_idle = False  # it only says that a line was not followed
        self._delivered = 0
        self._scrollback: list[Line] = []
        self._cursor = 0

    def add(self, lines: Iterable[Line]) -> None:
        self.lines += [replace(line, number=number) for number, line in enumerate(lines, len(self.lines) + 1)]

    def end_reply(self) -> None:
        reply, self._delivered = self.lines[self._delivered :], len(self.lines)
        old = slice(max(0, len(self.lines) - len(reply) - PICTURED), max(0, len(self.lines) - PICTURED))
        self.lines[old] = _without_pictures(self.lines[old])
        if reply and not self.repeating:
            self._scrollback += [] if self.is_idle else _without_pictures(reply)
            self.last_reply, self._cursor = reply, len(self._scrollback) - (not self.is_idle)
        self.repeating = self.is_idle = False

    def take(self) -> list[Line]:
        """For a client that keeps the lines itself. Only enough stay here to step back through."""
        self.end_reply()
        lines, spare = self.lines, max(0, len(self._scrollback) - KEPT)
        self.lines, self._delivered, self._cursor = [], 0, max(0, self._cursor - spare)
        del self._scrollback[:spare]
        return lines

    def forget(self) -> None:
        """What was said in another game, perhaps to another person, cannot be heard again."""
        self._delivered, self._scrollback, self.last_reply, self._cursor = len(self.lines), [], [], 0

    def step(self, by: int) -> Line | None:
        if not 0 <= self._cursor + by < len(self._scrollback):
            return None
        self._cursor += by
        return self._scrollback[self._cursor]


def _without_pictures(lines: list[Line]) -> list[Line]:
    return [replace(line, picture=(), chart=None) for line in lines]
