"""What a seat can ask to do, and how the rules say no."""

from dataclasses import dataclass

from parlour.rules.board import Place
from parlour.rules.cards import Theory


@dataclass(frozen=True)
class Roll:
    total: int = 0  # filled in by the table, which holds the dice


@dataclass(frozen=True)
class Move:
    to: Place


@dataclass(frozen=True)
class Passage:
    pass


@dataclass(frozen=True)
class Suggest:
    theory: Theory


@dataclass(frozen=True)
class Show:
    card: str


@dataclass(frozen=True)
class Accuse:
    theory: Theory


@dataclass(frozen=True)
class EndTurn:
    pass


@dataclass(frozen=True)
class Resign:
    pass


Action = Roll | Move | Passage | Suggest | Show | Accuse | EndTurn | Resign


class Refused(Exception):
    """An action that breaks a rule. `reason` names the rule; `details` are facts that the seat may know."""

    def __init__(self, reason: str, **details: object) -> None:
        super().__init__(reason)
        self.reason = reason
        self.details = details
