"""Choosing the box."""

from parlour.intents.games import NewGame
from parlour.narration.messages import Message, message
from parlour.rules.edition import built_in, playable
from parlour.seat.intent import Ask, Cost, Done, Intent, Outcome, Who, refuse
from parlour.seat.seat import Seat


class Edition(Intent, frozen=True):
    cost, who = Cost.UNDOABLE, Who.HOST
    box: str
    for_next: bool = False  # a new deal follows in the same line

    def __post_init__(self) -> None:
        if self.box not in built_in():
            raise ValueError(f"{self.box!r} is no edition")

    def perform(self, seat: Seat) -> Outcome:
        if self.box not in playable():
            return refuse("no_board")
        seat.table.change(edition=self.box)
        seat.say("edition.chosen", box=message(f"edition.{self.box}"))
        is_in_use = seat.is_gathering or seat.public.edition.name == self.box
        return Done() if is_in_use or self.for_next else Ask("other_box", NewGame(confirmed=True))

    def describe(self) -> Message:
        return message("act.edition")
