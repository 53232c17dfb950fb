"""Hearing again what has been said."""

from typing import Literal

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


class More(Intent, frozen=True):
    """Steps through a long answer."""

    cost, in_passing = Cost.FREE, True
    onward: Literal["on", "back", "all"] = "on"

    def perform(self, seat: Seat) -> Outcome:
        at = seat.piece + (-1 if self.onward == "back" else 1)
        if not 0 <= at < len(seat.pieces):
            seat.say("table.no_more" if at > 0 else "table.no_earlier")
        elif self.onward == "all":
            seat.tell(*(said for piece in seat.pieces[at:-1] for said in piece))
            seat.tell_in_pieces(seat.pieces, len(seat.pieces) - 1)
        else:
            seat.tell_in_pieces(seat.pieces, at)
        return Done()
