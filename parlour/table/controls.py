"""The table as one seat may use it: the methods of `parlour.seat.controls.Controls`."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import date
from random import Random
from typing import TYPE_CHECKING, Any

from parlour.daily import Daily
from parlour.results import Attempt, BadRecord, Results
from parlour.rules.actions import Accuse, Action, Refused
from parlour.rules.cards import Theory
from parlour.rules.setup import Setup
from parlour.rules.state import View
from parlour.saves.format import BadSave
from parlour.saves.record import Record
from parlour.seat.company import Company
from parlour.seat.controls import SaveEntry, Unfinished
from parlour.seat.seat import Seat

if TYPE_CHECKING:
    from parlour.table.table import Table


class SeatControls:
    def __init__(self, table: "Table", seat: Seat) -> None:
        self._table, self._seat = table, seat

    @property
    def view(self) -> View:
        return self._table.referee.view(self._seat.me)

    @property
    def people(self) -> list[str]:
        return self._table.referee.people

    @property
    def level(self) -> str:
        return next(iter(self._table.referee.levels.values()), "")

    @property
    def has_unsaved_play(self) -> bool:
        return self._table.storage.would_lose(self._table.game)

    @property
    def saves_itself(self) -> bool:
        return self._table.storage.is_safe

    @property
    def company(self) -> Company | None:
        return None

    @property
    def can_serve(self) -> bool:
        return self._table.can_serve

    @property
    def today(self) -> date:
        return self._table.today()

    @property
    def story(self) -> int:
        return self._table.story

    @property
    def puzzle(self) -> tuple[Daily, Attempt] | None:
        return self._table.puzzle

    def view_of(self, seat: str) -> View:
        if not self._table.referee.is_over:
            raise Refused("not_over")
        return self._table.referee.view(seat)

    def results(self) -> Results:
        try:
            return self._table.storage.results()
        except BadRecord as bad:
            raise Refused(f"record_{bad.cause}", file=bad.file) from None

    def open_puzzle(self, day: date) -> None:
        self._table.open_puzzle(day, self._seat)

    def close_puzzle(self, quietly: bool = False) -> None:
        self._table.close_puzzle(self._seat, quietly)

    def solve(self, theory: Theory | None) -> bool:
        referee = self._table.referee
        if theory is None:
            referee.call_off()
        elif theory == referee.opening.envelope:
            referee.play(self._seat.me, Accuse(theory))
        return referee.is_over

    def do(self, action: Action) -> None:
        self._table.referee.play(self._seat.me, action)

    def play_on(self, rounds: int | None = None) -> None:
        referee = self._table.referee
        referee.play_on(until_turn=referee.public.turn + rounds * len(referee.levels) if rounds else None)

    def since_my_move(self) -> int:
        return self._table.referee.last_move_of(self._seat.me)

    def undo(self) -> None:
        self._seat.narrate()
        self._table.referee.undo(self._seat.me)
        for seat in self._table.seats.values():
            told, dialogue, events = seat.memory.told, seat.dialogue, len(seat.view.log)
            if told.events > events and seat is not self._seat:
                seat.say("table.undone_by", seat=self._seat.me)
            told.events = min(told.events, events)
            dialogue.question, dialogue.goal, dialogue.plan, dialogue.path = None, None, None, []

    def change(self, *, only_me: bool = False, **settings: Any) -> None:
        table, seat = self._table, self._seat
        own = {key: value for key, value in settings.items() if key in vars(seat.preferences)}
        for each in {seat, *(table.seats.values() if table.together and not only_me else ())}:
            each.preferences = replace(each.preferences, **own)
        if "level" in settings:
            table.referee.levels = dict.fromkeys(table.referee.levels, settings["level"])
        lasting = {key: value for key, value in settings.items() if not (only_me and key in own)}
        if not seat.is_guest:
            table.settings = replace(table.settings, **lasting)
            table.storage.remember(lasting)

    def deal(self, suspect: str, others: Sequence[str], opponents: int | None, names: Sequence[str]) -> None:
        """The new seed follows from the old, so that a transcript can go on into a second game."""
        table, referee = self._table, self._table.referee
        people = tuple(suspect if name == self._seat.me else name for name in referee.people)
        if set(people) != {suspect, *others}:
            people = (suspect, *others)
        computers = max(len(referee.public.seats) - len(people), 2 - len(people), 0)  # a friend takes a computer's seat
        table.settings = replace(table.settings, people=people, opponents=computers)
        if suspect != self._seat.me and len(people) == len(referee.people):
            self.change(people=people)
        if opponents is not None:
            self.change(opponents=opponents)
        seed = Random(f"{referee.seed}/next").getrandbits(48)
        seat_of = table.settings.box.seat_of
        table.open(Record.dealt(table.settings, seed, Setup(), table.story + 1), self._seat, seat_of(suspect))
        for other, name in zip(map(seat_of, others), names, strict=False):
            table.seats[other].preferences = replace(table.seats[other].preferences, name=name)

    def saves(self) -> list[SaveEntry]:
        return [SaveEntry(label.name, label.turn) for label in self._table.storage.shelf.labels()]

    def is_saved(self, name: str) -> bool:
        with _file_errors_refused():
            return self._table.storage.shelf.path(name).exists()

    def save(self, name: str) -> None:
        with _file_errors_refused():
            self._table.storage.save(self._table.record, name, self._table.settings.lang)

    def check_save(self, name: str) -> None:
        self._saved(name)

    def load(self, name: str) -> None:
        self._table.loading.load(self._seat, self._saved(name), name)

    def allow_load(self) -> None:
        self._table.loading.allow(self._seat)

    def unfinished(self) -> list[Unfinished]:
        storage = self._table.storage
        return [each for path in storage.unfinished() if (each := storage.shelf.summary(path))]

    def resume(self, file: str) -> None:
        table, storage = self._table, self._table.storage
        if not (path := next((path for path in storage.unfinished() if path.stem == file), None)):
            raise Refused("no_longer_there")
        with _file_errors_refused():
            record = storage.shelf.open(path)
        storage.take_over(table.game, path)
        table.open(record, self._seat, record.referee.people[0])

    def leave(self) -> None:
        self._table.leaving = True

    def _saved(self, name: str) -> Record:
        shelf = self._table.storage.shelf
        with _file_errors_refused():
            return shelf.open(shelf.path(name))


@contextmanager
def _file_errors_refused() -> Iterator[None]:
    try:
        yield
    except BadSave as bad:
        raise Refused(f"save_{bad.cause}", file=bad.file) from None
    except OSError as error:
        raise Refused("not_saved", cause=str(error)) from None
