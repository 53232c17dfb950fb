"""A table on a server: it has no files, its seats belong to members, and each deal is a fresh secret."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from parlour.results import ResultsKeeper
from parlour.rules.actions import Refused
from parlour.rules.edition import Edition, load_edition
from parlour.rules.setup import Setup, deal
from parlour.rules.state import Options, View
from parlour.saves.format import read_save, write_save
from parlour.saves.memories import read_memory, write_memory
from parlour.saves.record import Record
from parlour.saves.shelf import Shelf
from parlour.seat.company import Company, Invitation, Person
from parlour.seat.seat import Seat
from parlour.server.state import Member, OpenPuzzle, State
from parlour.settings import Preferences, Settings
from parlour.table.controls import SeatControls
from parlour.table.storage import Storage
from parlour.table.table import Table

if TYPE_CHECKING:
    from parlour.server.party import Party


class NoShelf(Shelf):
    """Every save and every load begins with one of these."""

    def path(self, name: str) -> NoReturn:
        raise Refused("keeps_itself")

    def labels(self) -> NoReturn:
        raise Refused("keeps_itself")

    def unfinished(self) -> NoReturn:
        raise Refused("keeps_itself")


@lru_cache(maxsize=64)
def blank_view(suspect: str, edition: Edition, options: Options) -> View:
    """Of no real game, for somebody who has not been dealt in."""
    return deal(edition, edition.deck.suspects, options, 0, Setup()).view(edition.seat_of(suspect))


class HostedTable(Table):
    def __init__(self, party: "Party", settings: Settings, results: ResultsKeeper) -> None:
        self._party = party
        nobody = Record.dealt(replace(settings, people=(), opponents=2), 0, Setup())
        super().__init__(nobody, settings, Storage(NoShelf(Path()), results_file=results), together=False)

    def start(self, record: Record, puzzle: date | None = None, quietly: bool = False) -> None:
        """Seats the members afresh, since a suspect may have changed hands."""
        for seat in self.seats.values():
            seat.narrate()
        self.seats, self._waiting = {}, record
        if puzzle:
            self.open_puzzle(puzzle, self._party.seat_of(self._party.host), quietly)
        else:
            self.open(record, quietly=quietly)

    def keep_in(self, state: State) -> None:
        state.settings, state.puzzle = self.settings, None
        state.game = write_save(self.game, "", self.settings.lang) if self.seats else ""
        if self.puzzle:
            (seat,) = self.seats.values()
            is_solved = bool(self.referee.public.winner)
            state.puzzle = OpenPuzzle(self.puzzle[0].day, write_memory(seat.memory), self.referee.is_over, is_solved)

    def restore(self, state: State) -> None:
        puzzle = state.puzzle
        self.start(read_save(state.game), puzzle.day if puzzle else None, quietly=True)
        if puzzle and self.puzzle:
            (seat,) = self.seats.values()
            seat.memory = read_memory(puzzle.memory, load_edition())
            if puzzle.is_over:
                seat.table.solve(self.puzzle[0].envelope if puzzle.is_solved else None)
        self.settings, self._due = state.settings, {}

    def prompt(self, seat: Seat) -> None:
        if seat in self.seats.values():
            self._due[seat.me] = True

    def go_on(self) -> None:
        """After a change that came from outside the game."""
        before = self._shared()
        self._settle()
        if before != self._shared():
            self._due = dict.fromkeys(self.seats, True)

    @property
    def _style(self) -> int:
        return self.story  # the choice of words must say nothing of the seed

    def _new_seat(self, suspect: str, preferences: Preferences) -> Seat:
        holders = [each for each in self._party.members if each.is_dealt_in and each.suspect == suspect]
        return self._party.seat_of(holders[0]) if holders else super()._new_seat(suspect, preferences)

    def _settle(self) -> None:
        party = self._party
        playing = [party.seat_of(member) for member in party.members if not member.has_stand_in]
        self.referee.stand_ins = [name for name, seat in self.seats.items() if seat not in playing]
        super()._settle()


class MemberControls(SeatControls):
    """It is the seat's `Company` too."""

    def __init__(self, party: "Party", member: Member, seat: Seat) -> None:
        super().__init__(party.table, seat)
        self._party, self._member = party, member

    @property
    def view(self) -> View:
        member, settings = self._member, self._table.settings
        return super().view if member.is_dealt_in else blank_view(member.suspect, settings.box, settings.options)

    @property
    def level(self) -> str:
        return super().level if self._member.is_dealt_in else self._table.settings.level

    @property
    def saves_itself(self) -> bool:
        return True

    @property
    def has_unsaved_play(self) -> bool:
        return self._member.is_dealt_in and super().has_unsaved_play

    @property
    def company(self) -> Company:
        return self

    @property
    def me(self) -> Person:
        return self._member.person

    @property
    def others(self) -> Sequence[Person]:
        return [member.person for member in self._party.others(self._member)]

    @property
    def invitation(self) -> Invitation:
        return self._party.invitation

    def deal(self, suspect: str, others: Sequence[str], opponents: int | None, names: Sequence[str]) -> None:
        self._member.suspect = suspect
        if opponents is not None:
            self.change(opponents=opponents)
        self._party.deal()

    def undo(self) -> None:
        if self._party.undoing.must_ask(self._member):
            raise Refused("asking_undo")
        super().undo()

    def chat(self, text: str) -> None:
        self._party.chat(self._member, text)

    def sit_as(self, suspect: str) -> None:
        self._party.reseat(self._member, suspect)

    def stand_in(self, suspect: str) -> None:
        self._party.stand_in(self._party.playing(suspect))

    def remove(self, suspect: str) -> None:
        self._party.remove(self._party.playing(suspect))

    def allow_undo(self) -> None:
        self._party.undoing.allow(self._member)
