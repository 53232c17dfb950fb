"""Playing at a table on a server, from a terminal."""

import threading
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import segno

from parlour.language.reading import LONGEST_LINE
from parlour.narration.line import NARRATOR, Line, Picture
from parlour.narration.messages import message
from parlour.narration.phrasebook import Wording
from parlour.rules.edition import load_edition
from parlour.settings import Preferences, checked
from parlour.terminal.link import Link
from parlour.terminal.loop import Loop
from parlour.terminal.sound import Sound
from parlour.text import plain
from parlour.wire import OWN_WORDS, Refusal, Update

HALF_BLOCKS = " ▄▀█"


class RemoteChair:
    """The server may be a stranger's, so nothing that it sends reaches the terminal as anything but text."""

    waits_for_enter = False

    def __init__(self, link: Link, first: Update) -> None:
        self.link = link
        self.opening = self.take(first)

    def take(self, update: Update) -> list[Line]:
        self.holder, self.leaving, self.bar = update.suspect, update.leaving, plain(update.bar)
        self.preferences = Preferences(**{key: checked(key, value) for key, value in vars(update.preferences).items()})
        self.invitation, self.edition = plain(update.invitation), load_edition(update.edition)
        self.status = update.status | {"invitation": self.invitation} | ({"reply": True} if update.reply else {})
        return [self._harmless(line) for line in update.lines if line.speaker != OWN_WORDS]

    def to_json(self) -> dict[str, Any]:
        return self.status

    def close(self) -> None:
        self.link.close()

    def _harmless(self, line: Line) -> Line:
        picture = tuple(tuple((style, plain(text)) for style, text in row) for row in line.picture)
        speaker = line.speaker if line.speaker in self.edition.cast else NARRATOR
        return replace(line, speaker=speaker, text=plain(line.text), gist=plain(line.gist), picture=picture)


class RemoteLoop(Loop):
    """All that comes from the table is shown by the link's thread, in the order in which it came."""

    chair: RemoteChair

    def __init__(self, chair: RemoteChair, sound: Sound, as_json: bool) -> None:
        super().__init__(chair, sound, as_json)
        self.is_turned_away = False
        self._showing = threading.RLock()

    def _begin(self, preface: Sequence[Line]) -> None:
        self._tell([*preface, *self.chair.opening])
        self.chair.link.follow(self._on_message, self._on_touch)

    def _play(self, text: str, heard: list[Line]) -> None:
        if heard and not self.as_json:
            self._tell(heard)
        self.chair.link.say(text[: LONGEST_LINE + 1])

    def _on_message(self, arrived: Update | Refusal) -> None:
        chair = self.chair
        if isinstance(arrived, Update):
            lines = chair.take(arrived)
        else:
            lines = [Line(NARRATOR, plain(arrived.text), "notice")]
            chair.leaving = self.is_turned_away = not arrived.reply
            chair.status = {key: value for key, value in chair.status.items() if key not in ("reply", "answer")}
            chair.status |= {"understood": False} | ({"reply": True} if arrived.reply else {})
        if lines or arrived.reply:
            self._tell(lines)

    def _on_touch(self, is_in_touch: bool) -> None:
        if not self.as_json:
            self._tell([self._line("party.in_touch" if is_in_touch else "party.lost_touch")])

    def _tell(self, lines: list[Line]) -> None:
        if self._is_fancy and any(line.cue == "invitation" for line in lines):
            at = max(index for index, line in enumerate(lines) if line.cue == "invitation")
            drawn = replace(self._line("party.qr_code"), picture=_qr_code(self.chair.invitation))
            lines = [*lines[:at], drawn, *lines[at:]]
        with self._showing:
            super()._tell(lines)

    def _line(self, key: str) -> Line:
        return Line(NARRATOR, Wording(self.chair.preferences.lang)(message(key)), "notice")


def _qr_code(link: str) -> Picture:
    """Two of its rows to a line."""
    rows = [list(row) for row in segno.make_qr(link[:200], error="l").matrix_iter(border=2)]
    pairs = zip(rows[::2], [*rows[1::2], [0] * len(rows)], strict=False)
    return tuple(
        (("qr", "".join(HALF_BLOCKS[2 * over + under] for over, under in zip(top, bottom, strict=True))),)
        for top, bottom in pairs
    )
