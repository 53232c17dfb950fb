"""The only holder of the whole state. It throws the dice, plays for the computers, and hands each seat its view."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from parlour import bots
from parlour.fate import Fate
from parlour.rules.actions import Action, EndTurn, Refused, Roll, Show
from parlour.rules.engine import apply
from parlour.rules.events import Moved, Rolled
from parlour.rules.setup import throw
from parlour.rules.state import Phase, Public, State, View

STAND_IN = "normal"  # the best level that never stakes the game on a guess


@dataclass
class Referee:
    opening: State
    levels: Mapping[str, str]  # the computer's seats, and how well each plays
    seed: int
    throws: Sequence[int] = ()  # pinned totals, used before the dice
    history: list[tuple[str, Action]] = field(default_factory=list, init=False)
    moves: list[int] = field(default_factory=list, init=False)  # where in the history each person's own move stands
    taken_back: int = field(default=0, init=False)  # moves undone after something had been learned
    asks_for_sole_card: bool = field(default=False, init=False)  # or being asked would betray holding two
    stand_ins: Collection[str] = field(default=(), init=False)  # people whom a computer plays meanwhile
    shown_for: Collection[str] = field(default=(), init=False)  # and those who leave the showing of cards to it
    repeated_for: Collection[str] = field(default=(), init=False)  # or only that of a card which the asker has seen
    fate: Fate = field(default_factory=Fate, init=False)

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

    @property
    def is_over(self) -> bool:
        return self.public.phase is Phase.OVER

    @property
    def all_are_out(self) -> bool:
        return self.public.out.issuperset(self.people)

    def view(self, seat: str) -> View:
        if seat not in self._views:
            self._views[seat] = self._state.view(seat)
        return self._views[seat]

    def do(self, seat: str, action: Action) -> None:
        self.replay(seat, Roll(self.fate.throw(self._next_throw)) if isinstance(action, Roll) else action)

    def replay(self, seat: str, action: Action) -> None:
        """Like `do`, but a throw keeps the total that it had."""
        before = self._state
        self._state, self._views = apply(before, seat, action), {}
        self._before.append((before.public, len(before.log)))
        self.history.append((seat, action))

    def play(self, seat: str, action: Action) -> None:
        """A person's action. A suggestion is answered at once, so that the rest of the line can build on it."""
        self.do(seat, action)
        if not isinstance(action, Roll):
            self.moves.append(len(self.history) - 1)
        if self.public.phase is Phase.CARD:
            self._step(waiting_for=())

    def last_move_of(self, seat: str) -> int:
        """How many events came before it. Refused if another person has moved since."""
        if not self.moves or self.history[self.moves[-1]][0] != seat:
            raise Refused("others_have_moved" if self.moves else "nothing_to_undo")
        return self._before[self.moves[-1]][1]

    def undo(self, seat: str) -> None:
        self.taken_back += self.view(seat).has_learned_since(self.last_move_of(seat))
        self.rewind(self.moves.pop())

    def rewind(self, actions: int) -> None:
        """Puts the table back as it stood after so many actions."""
        public, events = self._before[actions]
        self._state, self._views = replace(self._state, public=public, log=self._state.log[:events]), {}
        del self.history[actions:], self._before[actions:]

    def call_off(self) -> None:
        """Ends a puzzle unsolved."""
        self._state, self._views = replace(self._state, public=replace(self.public, phase=Phase.OVER)), {}

    def play_for(self, seat: str, level: str) -> None:
        self.do(seat, self.fate.choice(seat, lambda: bots.decide(level, self.view(seat), self.seed)))

    def play_on(self, waiting_for: Collection[str] = (), until_turn: int | None = None) -> None:
        """Goes on until a person has a real choice, or is one of those that it is to wait for."""
        while not self.is_over and self.public.turn != until_turn and self._step(waiting_for):
            pass

    def _step(self, waiting_for: Collection[str]) -> bool:
        seat = self.public.awaited
        view = self.view(seat)
        if seat in self.levels:
            self.play_for(seat, self.levels[seat])
        elif seat in self.stand_ins:
            self.play_for(seat, STAND_IN)
        elif view.showable and seat in self.shown_for:
            self.play_for(seat, "master")
        elif seat in self.repeated_for and not self.asks_for_sole_card and (seen := view.shown_before):
            self.do(seat, Show(seen[0]))
        elif view.showable and (self.all_are_out or (len(view.showable) == 1 and not self.asks_for_sole_card)):
            self.play_for(seat, "hard")
        elif view.public.phase is Phase.END and isinstance(view.log[-1], Moved) and seat not in waiting_for:
            self.do(seat, EndTurn())
        else:
            return False
        return True

    def _next_throw(self) -> int:
        """Each turn has its own throw, so taking a move back cannot change the dice."""
        if self.throws:
            used = len(self.public.contest) + sum(isinstance(event, Rolled) for event in self._state.log)
            if used < len(self.throws):
                return self.throws[used]
        return throw(self.public.options.dice, f"{self.seed}/dice/{self.public.turn}")
