"""What a console needs of a player's place at a table, whether that is in this process or on a server."""

from typing import Any, Protocol

from parlour.rules.edition import Edition
from parlour.settings import Preferences


class Chair(Protocol):
    holder: str  # empty while a shared keyboard is between two people
    leaving: bool

    @property
    def preferences(self) -> Preferences: ...

    @property
    def edition(self) -> Edition: ...

    @property
    def bar(self) -> str:
        """The status line."""

    @property
    def waits_for_enter(self) -> bool: ...

    def to_json(self) -> dict[str, Any]: ...

    def close(self) -> None: ...
