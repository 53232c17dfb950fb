"""The only holder of the whole state. It throws the dice, and hands each seat its own view."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from parlour import bots
from parlour.rules.actions import Action, Roll
from parlour.rules.engine import apply
from parlour.rules.events import Rolled
from parlour.rules.setup import throw
from parlour.rules.state import Phase, Public, State, View


@dataclass
class Table:
    opening: State
    levels: Mapping[str, str]  # the computer's seats, and how well each plays
    seed: int
    throws: Sequence[int] = ()  # pinned totals, used before the dice
    history: list[tuple[str, Action]] = field(default_factory=list, init=False)

    def __post_init__(self) -> None:
        self._state = self.opening
        self._views: dict[str, View] = {}
        self._before: list[tuple[Public, int]] = []  # for each action: the table before it, and the log's length

    @property
    def public(self) -> Public:
        return self._state.public

    @property
    def people(self) -> list[str]:
        return [seat for seat in self.public.seats if seat not in self.levels]

    def view(self, seat: str) -> View:
        if seat not in self._views:
            self._views[seat] = self._state.view(seat)
        return self._views[seat]

    def do(self, seat: str, action: Action) -> None:
        self.replay(seat, Roll(self._next_throw()) if isinstance(action, Roll) else action)

    def replay(self, seat: str, action: Action) -> None:
        """Like `do`, but a throw keeps the total that it had."""
        before = self._state
        self._state, self._views = apply(before, seat, action), {}
        self._before.append((before.public, len(before.log)))
        self.history.append((seat, action))

    def events_before(self, action: int) -> int:
        return self._before[action][1]

    def rewind(self, actions: int) -> None:
        """Puts the table back as it stood after so many actions."""
        public, events = self._before[actions]
        self._state, self._views = replace(self._state, public=public, log=self._state.log[:events]), {}
        del self.history[actions:], self._before[actions:]

    def play_for(self, seat: str, level: str) -> None:
        self.do(seat, bots.decide(level, self.view(seat), self.seed))

    def play_computers(self) -> None:
        """Goes on until a person must act, or the game is over."""
        while self.public.phase is not Phase.OVER and (seat := self.public.awaited) in self.levels:
            self.play_for(seat, self.levels[seat])

    def _next_throw(self) -> int:
        """Each turn has its own throw, so taking a move back cannot change the dice."""
        if self.throws:
            used = len(self.public.contest) + sum(isinstance(event, Rolled) for event in self._state.log)
            if used < len(self.throws):
                return self.throws[used]
        return throw(self.public.options.dice, f"{self.seed}/dice/{self.public.turn}")
