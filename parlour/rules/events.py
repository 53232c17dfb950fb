"""What has happened, and how much of it each seat may know."""

from dataclasses import dataclass, replace

from parlour.rules.board import Place
from parlour.rules.cards import Theory


@dataclass(frozen=True)
class Event:
    turn: int
    seat: str

    def seen_by(self, seat: str) -> "Event":
        return self


@dataclass(frozen=True)
class Rolled(Event):
    total: int


@dataclass(frozen=True)
class Moved(Event):
    to: Place
    by_passage: bool = False


@dataclass(frozen=True)
class BoxedIn(Event):
    pass


@dataclass(frozen=True)
class Suggested(Event):
    theory: Theory
    summoned: bool  # whether the suspect's token had to be fetched


@dataclass(frozen=True)
class Answered(Event):
    """How the suggestion of `seat` was met."""

    theory: Theory
    passed: tuple[str, ...]
    shower: str | None
    card: str | None = None

    def seen_by(self, seat: str) -> "Answered":
        return self if seat in (self.seat, self.shower) else replace(self, card=None)


class Unfinished(Answered):
    """At a real board: so many have passed, and nothing is known of the rest."""


@dataclass(frozen=True)
class Learned(Event):
    """At a real board, outside any suggestion: `seat` has all of the cards, one of them, or none."""

    cards: tuple[str, ...]
    has: str


@dataclass(frozen=True)
class Accused(Event):
    theory: Theory
    right: bool


@dataclass(frozen=True)
class Resigned(Event):
    pass


@dataclass(frozen=True)
class SteppedAside(Event):
    """A player who is out has left a doorway for the room behind it."""

    room: str


@dataclass(frozen=True)
class Won(Event):
    envelope: Theory
    by_default: bool
