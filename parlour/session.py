"""One game in progress: the table, the people at it, and all that happens without their asking."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from parlour.conversation.memory import Memory
from parlour.conversation.talk import Talk
from parlour.rules.actions import Action, EndTurn, Roll
from parlour.rules.events import Accused, Answered, Event, Moved, Resigned
from parlour.rules.state import Phase, View
from parlour.table import Table


@dataclass
class Session:
    table: Table
    memories: Mapping[str, Memory]
    deduces: bool = False
    moves: list[int] = field(default_factory=list)  # where in the table's history each person's own move stands
    taken_back: int = 0  # moves undone after something had been learned
    asks_for_sole_card: bool = False

    def __post_init__(self) -> None:
        self.talks = {seat: Talk(seat, self, memory) for seat, memory in self.memories.items()}

    @property
    def is_over(self) -> bool:
        return self.table.public.phase is Phase.OVER

    @property
    def is_begun(self) -> bool:
        written = any(memory.notes or memory.marks for memory in self.memories.values())
        return (
            written
            or any(isinstance(action, Roll) and seat in self.talks for seat, action in self.table.history)
            or bool(self.moves)
        )

    @property
    def all_are_out(self) -> bool:
        return self.table.public.out.issuperset(self.talks)

    @property
    def progress(self) -> object:
        """All that a person would be sorry to lose."""
        return list(self.table.history), [(list(each.notes), dict(each.marks)) for each in self.memories.values()]

    def view(self, seat: str) -> View:
        return self.table.view(seat)

    def do(self, seat: str, action: Action) -> None:
        """A person's action. A suggestion is answered at once, so that the rest of the line can build on it."""
        self.table.do(seat, action)
        if not isinstance(action, Roll):
            self.moves.append(len(self.table.history) - 1)
        if self.table.public.phase is Phase.CARD:
            self._step()

    def settle(self, until_turn: float = float("inf")) -> None:
        """Plays on until a person has a real choice."""
        while not self.is_over and self.table.public.turn < until_turn and self._step():
            pass

    def _step(self) -> bool:
        table, seat = self.table, self.table.public.awaited
        view = table.view(seat)
        if seat in table.levels:
            table.play_for(seat, table.levels[seat])
        elif view.showable and (self.all_are_out or (len(view.showable) == 1 and not self.asks_for_sole_card)):
            table.play_for(seat, "hard")
        elif view.public.phase is Phase.END and isinstance(view.log[-1], Moved) and not self.memories[seat].question:
            table.do(seat, EndTurn())
        else:
            return False
        return True

    def last_mover(self) -> str | None:
        return self.table.history[self.moves[-1]][0] if self.moves else None

    def since_last_move(self, seat: str) -> tuple[Event, ...]:
        return self.view(seat).log[self.table.events_before(self.moves[-1]) :]

    def last_move_revealed_something(self, seat: str) -> bool:
        waiting = self.table.public.pending is not None  # who passed is already known
        return waiting or any(isinstance(event, Answered | Accused | Resigned) for event in self.since_last_move(seat))

    def undo(self, seat: str) -> None:
        self.taken_back += self.last_move_revealed_something(seat)
        self.table.rewind(self.moves.pop())
        for memory in self.memories.values():
            memory.heard = min(memory.heard, len(self.view(seat).log))
            memory.question, memory.goal, memory.intent, memory.path = None, None, None, []
