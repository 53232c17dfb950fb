"""The shape of a turn, which every level shares."""

from abc import ABC, abstractmethod
from random import Random

from parlour.deduction.knowledge import Knowledge
from parlour.rules.actions import Accuse, Action, EndTurn, Move, Passage, Roll, Show, Suggest
from parlour.rules.board import Place
from parlour.rules.cards import Theory
from parlour.rules.routes import chances
from parlour.rules.state import Phase, View


class Player(ABC):
    def __init__(self, view: View, chance: Random) -> None:
        self.view = view
        self.public = view.public
        self.deck, self.routes, self.passages = view.public.deck, view.public.routes, view.public.board.passages
        self.dice = view.public.options.dice
        self.chance = chance
        self.knowledge = Knowledge.of(view)

    @abstractmethod
    def accusation(self) -> Theory | None:
        """What to accuse, if it is time to."""

    @abstractmethod
    def suggestion(self, room: str) -> Theory: ...

    @abstractmethod
    def worth(self, place: Place) -> float:
        """How good it is to end this turn's move there, and to suggest if it is a room."""

    def card_to_show(self) -> str:
        return self.chance.choice(self.view.showable)

    def decide(self) -> Action:
        phase = self.public.phase
        if phase is Phase.CARD:
            return Show(self.card_to_show())
        if theory := self.accusation():
            return Accuse(theory)
        if phase is Phase.TURN:
            return self._opening()
        if phase is Phase.MOVE:
            moves = self.public.moves(self.public.throw or 0)
            return Move(next(filter(moves.allows, sorted(moves.near, key=self.worth, reverse=True))))
        return Suggest(self.suggestion(self.view.room)) if phase is Phase.SUGGESTION and self.view.room else EndTurn()

    def _opening(self) -> Action:
        room, options = self.view.room, list[tuple[float, Action]]()
        if room and self.public.may_suggest:
            options.append((self.worth(room), Suggest(self.suggestion(room))))
        if room and room in self.passages:
            options.append((self.worth(self.passages[room]), Passage()))
        if not options:
            return Roll()
        if near := self.public.moves(6 * self.dice).near:
            options.append((self._worth_of_throwing(near), Roll()))
        return max(options, key=lambda option: option[0])[1]

    def _worth_of_throwing(self, near: dict[Place, int]) -> float:
        worths = [(steps, self.worth(place)) for place, steps in near.items()]
        best = {total: max(worth for steps, worth in worths if steps <= total) for total in chances(self.dice)}
        return sum(chance * best[total] for total, chance in chances(self.dice).items())
