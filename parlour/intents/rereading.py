"""Hearing again what has been said."""

from parlour.seat.intent import Cost, Done, Intent, Outcome
from parlour.seat.seat import Seat


class Repeat(Intent, frozen=True):
    cost, in_passing = Cost.FREE, True

    def perform(self, seat: Seat) -> Outcome:
        seat.feed.add(seat.feed.last_reply)
        seat.feed.repeating = True
        return Done()


class Earlier(Intent, frozen=True):
    cost = Cost.FREE

    def perform(self, seat: Seat) -> Outcome:
        return _step(seat, -1, "table.no_earlier")


class Later(Intent, frozen=True):
    cost = Cost.FREE

    def perform(self, seat: Seat) -> Outcome:
        return _step(seat, 1, "table.no_later")


def _step(seat: Seat, by: int, at_the_end: str) -> Done:
    line = seat.feed.step(by)
    seat.feed.add([line]) if line else seat.say(at_the_end)
    seat.feed.repeating = True
    return Done()
