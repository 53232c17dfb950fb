"""Watching the computers play on, once all the people are out."""

from parlour.seat.intent import Cost, Done, Intent, Outcome, When
from parlour.seat.seat import Seat

LAST_EVENTS = 2  # the last accusation, and the win


class Watch(Intent, frozen=True):
    cost, when = Cost.SLIGHT, When.WATCHING

    def perform(self, seat: Seat) -> Outcome:
        seat.table.play_on(rounds=1)
        return Done()


class Skip(Intent, frozen=True):
    cost, when = Cost.UNDOABLE, When.WATCHING

    def perform(self, seat: Seat) -> Outcome:
        seat.narrate()
        seat.table.play_on()
        told = seat.memory.told
        told.events = max(told.events, len(seat.view.log) - LAST_EVENTS)
        return Done()
