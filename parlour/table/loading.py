"""Going back to a save after something has been learned: alone it is a move taken back, and others must agree to it."""

from typing import TYPE_CHECKING

from parlour.intents.saving import AllowLoad
from parlour.referee import Referee
from parlour.rules.actions import Refused
from parlour.saves.record import Record
from parlour.seat.intent import Ask
from parlour.seat.seat import Seat

if TYPE_CHECKING:
    from parlour.table.table import Table

REMEMBERED = 20  # games


class Loading:
    def __init__(self, table: "Table") -> None:
        self._table = table
        self._played: list[Referee] = []
        self._request: tuple[Seat, Record, str] | None = None
        self._awaited: list[Seat] = []

    def note(self, referee: Referee) -> None:
        self._played = [*self._played[-REMEMBERED:], referee]

    @property
    def awaited(self) -> str | None:
        return self._awaited[0].me if self._awaited else None

    def load(self, loader: Seat, record: Record, name: str) -> None:
        table, has_learned = self._table, self._has_learned(record.referee)
        others = [seat for seat in table.seats.values() if seat is not loader]
        record.referee.taken_back += has_learned
        self._request = loader, record, name
        if not (has_learned and others and len(record.memories) > 1) or table.for_a_program:
            self._open()
            return
        self._awaited, loader.dialogue.question = others, None
        for seat in others:
            seat.dialogue.question = Ask("allow_load", AllowLoad(suspect=loader.me, name=name))
        raise Refused("asking_load")

    def allow(self, seat: Seat) -> None:
        if seat not in self._awaited:
            raise Refused("no_question")
        self._awaited.remove(seat)
        if not self._awaited:
            self._open()

    def settle(self) -> None:
        """Whoever drops the question has said no."""
        asked = [
            seat for seat in self._awaited if seat.dialogue.question and seat.dialogue.question.kind == "allow_load"
        ]
        if self._request and asked != self._awaited:
            self._request[0].say("saves.not_allowed")
            for seat in asked:
                seat.dialogue.question = None
            self._request, self._awaited = None, []

    def _open(self) -> None:
        assert self._request
        (loader, record, name), self._request = self._request, None
        people, was = record.referee.people, loader.me
        self._table.open(record, loader, loader.me if loader.me in people else people[0])
        self._table.storage.keep(record)
        for seat in self._table.seats.values():
            if seat is not loader:
                seat.say("saves.loaded_by", seat=was, name=name)

    def _has_learned(self, saved: Referee) -> bool:
        events, deal = len(saved.view(saved.people[0]).log), (saved.seed, saved.opening.hands)
        same = (each for each in self._played if (each.seed, each.opening.hands) == deal)
        went_on = any(
            each.history != saved.history and each.view(each.people[0]).has_learned_since(events) for each in same
        )
        return went_on or self._table.storage.has_result(saved.seed)
