"""The people at a table that is shared over a network, and what a seat may ask of them."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol


class Person(NamedTuple):
    suspect: str
    name: str
    is_host: bool
    is_away: bool
    has_stand_in: bool  # a computer plays the seat meanwhile
    is_dealt_in: bool


class Invitation(NamedTuple):
    link: str
    code: str
    is_local: bool  # the link works only on the server's own computer


class Company(Protocol):
    """A method that cannot do what is asked raises `Refused`."""

    @property
    def me(self) -> Person: ...

    @property
    def others(self) -> Sequence[Person]: ...

    @property
    def invitation(self) -> Invitation: ...

    def chat(self, text: str) -> None: ...

    def sit_as(self, suspect: str) -> None:
        """Before the deal."""

    def stand_in(self, suspect: str) -> None: ...

    def remove(self, suspect: str) -> None: ...

    def allow_undo(self) -> None: ...
