"""What a transcript is played on: a keyboard, the companion, or a table that several people have joined."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Any

from parlour.companion.companion import Companion
from parlour.companion.saving import read_notebook
from parlour.fate import Fate
from parlour.keyboard import Keyboard
from parlour.narration.line import Line
from parlour.narration.messages import message
from parlour.narration.phrasebook import Wording
from parlour.narration.story import Story
from parlour.results import RECORD, ResultsFile
from parlour.rules.setup import Setup
from parlour.rules.state import Public
from parlour.saves.format import read_save
from parlour.saves.record import Record
from parlour.saves.shelf import Shelf
from parlour.seat.company import Invitation
from parlour.settings import Settings
from parlour.table.storage import Storage
from parlour.table.table import Table
from parlour.transcripts.script import Script
from parlour.wire import OWN_WORDS, Say

Heard = dict[str, list[Line]]  # by seat


class NoSpeaker(Exception):
    pass


class Stage:
    """One keyboard. `speaker` is the seat to which the latest reply went."""

    table: Table | None = None

    def __init__(self, script: Script, home: Path, fate: Fate) -> None:
        self.table = self._table(script, home, fate)
        self._keyboard = Keyboard(self.table, handovers=script.mode != "json")

    @property
    def speaker(self) -> str:
        return self._keyboard.holder

    @property
    def public(self) -> Public:
        return self._keyboard.status.view.public

    def say(self, typed: str | None) -> Heard:
        lines = self._keyboard.opening if typed is None else self._keyboard.say(typed)
        return {self.speaker: lines}

    def to_json(self) -> dict[str, Any]:
        return self._keyboard.to_json()

    def knowable(self, seat: str) -> Iterator[Line]:
        """All that the seat has been told or is about to be. For a computer, what a person there would have been."""
        if self.table:
            view = self.table.referee.view(seat)
            story = Story(view, Wording(self.table.settings.lang, view.public.deck), True, self.table.story)
            yield from story.tell([message("opening.hand", cards=view.hand), *view.log])
            yield from self.table.seats[seat].feed.lines if seat in self.table.seats else ()

    @staticmethod
    def _table(script: Script, home: Path, fate: Fate) -> Table:
        record = read_save(script.resume) if script.resume else _dealt(script, script.settings)
        storage = Storage(Shelf(home), autosave=True, results_file=ResultsFile(home / RECORD))
        table = Table(
            record, script.settings, storage, for_a_program=script.mode == "json", puzzle=script.puzzle, fate=fate
        )
        table.today = lambda: script.today or date.today()
        return table


class CompanionStage(Stage):
    def __init__(self, script: Script, home: Path, fate: Fate) -> None:
        preferences = script.settings.preferences
        preferences = preferences if "assist" in script.given else replace(preferences, assist="deduce")
        companion = Companion(preferences, script.settings.edition * ("edition" in script.given))
        if script.resume:
            companion.open(*read_notebook(script.resume))
        companion.welcome()
        self._keyboard = Keyboard(companion)


class SharedStage(Stage):
    """The people join in order, the first as the host. Each line begins with its speaker, as in `plum: roll`."""

    table: Table

    def __init__(self, script: Script, home: Path, fate: Fate) -> None:
        from parlour.server.party import Party  # most transcripts need nothing of the server
        from parlour.server.state import State

        people, invitation = script.settings.people, Invitation("http://localhost/BCDFGH", "BCDFGH", True)
        state, results = State(script.settings, len(people) - 1), ResultsFile(home / RECORD)
        self._party = Party(state, invitation, results, lambda settings, _: _dealt(script, settings))
        self.table, self._speaker, self._lines = self._party.table, people[0], 0
        self.table.fate = fate
        with self._party.change(""):
            for each in people:
                self._party.admit(each, each, script.settings.preferences)

    @property
    def speaker(self) -> str:
        return self._speaker

    @property
    def public(self) -> Public:
        return self.table.referee.public

    def say(self, typed: str | None) -> Heard:
        if typed is not None:
            speaker, _, text = typed.partition(":")
            if not (member := self._party.member(speaker.strip().lower())):
                raise NoSpeaker("at a shared table a line begins with its speaker, as in `> plum: roll`")
            self._speaker, self._lines = member.key, self._lines + 1
            with self._party.change(member.key):
                self._party.say(member, Say(str(self._lines), text.strip()))
        return {key: [each for each in lines if each.speaker != OWN_WORDS] for key, lines in self._party.news.items()}

    def to_json(self) -> dict[str, Any]:
        member = self._party.member(self._speaker)
        return self.table.status(member.suspect).to_json() | member.replies.get(str(self._lines), {}) if member else {}


STAGES: dict[str, type[Stage]] = {"companion": CompanionStage, "shared": SharedStage}


def _dealt(script: Script, settings: Settings) -> Record:
    return Record.dealt(settings, script.seed, Setup.from_json(script.situation, settings.box), script.story)
