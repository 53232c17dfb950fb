"""All that a seat may ask of its table. Nothing here gives a secret away."""

from collections.abc import Sequence
from datetime import date
from typing import Any, NamedTuple, Protocol

from parlour.daily import Daily
from parlour.results import Attempt, Results
from parlour.rules.actions import Action
from parlour.rules.cards import Theory
from parlour.rules.state import View
from parlour.seat.company import Company


class SaveEntry(NamedTuple):
    name: str
    turn: int  # 0 where the file cannot be read


class Unfinished(NamedTuple):
    file: str
    when: str
    people: Sequence[str] = ()  # none where the file cannot be read
    turn: int = 0


class Controls(Protocol):
    """A method that cannot do what is asked raises `Refused`."""

    @property
    def view(self) -> View: ...

    @property
    def people(self) -> list[str]: ...

    @property
    def level(self) -> str: ...

    @property
    def has_unsaved_play(self) -> bool: ...

    @property
    def saves_itself(self) -> bool: ...

    @property
    def company(self) -> Company | None:
        """None unless the table is on a server."""

    @property
    def can_serve(self) -> bool:
        """The client can go on to open a table for friends."""

    @property
    def today(self) -> date: ...

    @property
    def story(self) -> int: ...

    @property
    def puzzle(self) -> tuple[Daily, Attempt] | None:
        """The one that is open. It holds its own answer, which only hints and the ending may tell."""

    def view_of(self, seat: str) -> View:
        """What another seat saw. Refused until the game is over."""

    def results(self) -> Results: ...

    def open_puzzle(self, day: date) -> None: ...

    def close_puzzle(self, quietly: bool = False) -> None:
        """Goes back to the game that was waiting."""

    def solve(self, theory: Theory | None) -> bool:
        """Ends the puzzle, if the theory is right or none is given."""

    def do(self, action: Action) -> None: ...

    def play_on(self, rounds: int | None = None) -> None:
        """Lets the computers play so many rounds, or to the end."""

    def since_my_move(self) -> int:
        """Where this seat's last move stands in its log. Refused unless that is the last that anyone made."""

    def undo(self) -> None: ...

    def change(self, *, only_me: bool = False, **settings: Any) -> None: ...

    def deal(self, suspect: str, others: Sequence[str], opponents: int | None, names: Sequence[str]) -> None:
        """`others` are the suspects of the other people, and `names` what the first of them are called."""

    def saves(self) -> list[SaveEntry]: ...

    def is_saved(self, name: str) -> bool: ...

    def save(self, name: str) -> None: ...

    def check_save(self, name: str) -> None: ...

    def load(self, name: str) -> None: ...

    def allow_load(self) -> None: ...

    def unfinished(self) -> list[Unfinished]:
        """The other games that were begun and have saved themselves, the latest first."""

    def resume(self, file: str) -> None: ...

    def leave(self) -> None: ...
