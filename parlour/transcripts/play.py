"""The dice and the computers' moves as a transcript's `=` lines: written down as they come, and played back."""

from collections import deque
from collections.abc import Callable, Iterable
from typing import cast

from parlour.fate import Fate
from parlour.rules.actions import Accuse, Action, Move, Roll, Show, Suggest
from parlour.rules.cards import Theory
from parlour.saves.record import ACTIONS, NAMES

THROW = "throw"


class Strayed(Exception):
    """The game did not go as the transcript has it. The arguments are what it has, and what came."""


class Listening(Fate):
    def __init__(self) -> None:
        self.heard: list[str] = []

    def throw(self, usual: Callable[[], int]) -> int:
        self.heard.append(f"{THROW} {(total := usual())}")
        return total

    def choice(self, seat: str, usual: Callable[[], Action]) -> Action:
        action = usual()
        details = [] if isinstance(action, Roll) else vars(action).values()
        words = (word for each in details for word in (each if isinstance(each, tuple) else [each]))
        self.heard.append(" ".join(map(str, [seat, NAMES[type(action)], *words])))
        return action


class PlayingBack(Fate):
    """What the transcript does not give is left to the seed."""

    def __init__(self) -> None:
        self.waiting = deque[str]()

    def cue(self, steps: Iterable[str]) -> None:
        self.waiting = deque(steps)

    def throw(self, usual: Callable[[], int]) -> int:
        return int(self._next(THROW, "a throw")[0]) if self.waiting else usual()

    def choice(self, seat: str, usual: Callable[[], Action]) -> Action:
        return action_from(self._next(seat, f"a move by {seat}")) if self.waiting else usual()

    def _next(self, first: str, wanted: str) -> list[str]:
        if self.waiting[0].split()[0] != first:
            raise Strayed(self.waiting[0], wanted)
        return self.waiting.popleft().split()[1:]


def steps_in(text: str) -> list[str]:
    """Raises a `ValueError` unless each is a throw or a move."""
    steps = [" ".join(step.lower().split()) for step in text.split(";") if step.strip()]
    for step in steps:
        try:
            first, *rest = step.split()
            int(*rest) if first == THROW and rest else action_from(rest)
        except (ValueError, LookupError, TypeError):
            raise ValueError(f"`{step[:60]}` is not a step such as `throw 7` or `plum move hall`") from None
    return steps


def action_from(words: list[str]) -> Action:
    name, *details = words
    kind = ACTIONS[name]
    if kind is Move:
        return Move(details[0] if len(details) == 1 else (int(details[0]), int(details[1])))
    if kind in (Suggest, Accuse):
        return (Suggest if kind is Suggest else Accuse)(Theory(*details))
    return Show(*details) if kind is Show else cast(Callable[[], Action], kind)()
