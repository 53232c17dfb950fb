"""All that is kept of a shared table between two lines."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import Any

import msgspec

from parlour.narration.line import Line
from parlour.seat.company import Person
from parlour.settings import Preferences, Settings
from parlour.table.door import Reply

KEPT_REPLIES = 16


class Member(msgspec.Struct):
    key: str  # a hash of the client's secret
    suspect: str
    preferences: Preferences
    is_host: bool = False
    is_dealt_in: bool = False
    is_away: bool = False
    has_stand_in: bool = False
    lines: int = 0  # the number of the latest
    spoke_at: int = 0  # that of their own latest words
    asked_at: int = 0  # that at which another's doing last changed their open question
    replies: dict[str, dict[str, Any]] = {}  # what came of their latest lines, by id

    def note_reply(self, line_id: str, reply: Reply) -> None:
        kept = list(self.replies.items())[1 - KEPT_REPLIES :]
        self.replies = {**dict(kept), line_id: reply.to_json() | ({"leaving": True} if reply.leaving else {})}

    def numbered(self, lines: Sequence[Line]) -> list[Line]:
        first, self.lines = self.lines + 1, self.lines + len(lines)
        return [replace(line, number=number) for number, line in enumerate(lines, first)]

    @property
    def person(self) -> Person:
        name = self.preferences.name
        return Person(self.suspect, name, self.is_host, self.is_away, self.has_stand_in, self.is_dealt_in)


class UndoRequest(msgspec.Struct):
    asker: str  # a member's key
    actions: int  # how many had been made
    awaited: list[str]  # the keys of those who have yet to allow it


class OpenPuzzle(msgspec.Struct):
    day: date
    memory: dict[str, Any]
    is_over: bool
    is_solved: bool


class State(msgspec.Struct):
    settings: Settings
    friends: int | None  # the deal waits for so many
    members: list[Member] = []
    removed: list[str] = []  # keys
    game: str = ""  # as a save
    puzzle: OpenPuzzle | None = None
    undo: UndoRequest | None = None
    notebook: str | None = None  # a companion's, in place of a game
