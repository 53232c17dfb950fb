"""A computer player, sitting in a person's seat to give hints."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from parlour.bots.hard import PATIENCE, Hard
from parlour.bots.master import A_TEST, Master, cheapest_to_show
from parlour.deduction.sampling import information_in
from parlour.rules.actions import Move, Passage, Roll
from parlour.rules.cards import Theory
from parlour.rules.state import Phase


class Adviser(Hard):
    def destination(self, action: Roll | Passage | Move) -> str:
        """The room that a move is meant for."""
        if isinstance(action, Passage):
            return self.passages[self.view.place]
        place = action.to if isinstance(action, Move) else self.view.place
        if isinstance(action, Move) and isinstance(place, str):
            return place
        rooms = [room for room in self.deck.rooms if room != self.view.place]
        return max(rooms, key=lambda room: self.appeal(room) * PATIENCE ** self.routes.turns_on_foot(place, room))

    def best_of(self, rooms: Sequence[str]) -> str:
        place, public = self.view.place, self.view.public
        near = public.moves(public.throw or 0).rooms if public.phase is Phase.MOVE else [self.passages.get(place)]
        turns = {room: 0 if room in near else self.routes.turns_on_foot(place, room) for room in rooms}
        return max(rooms, key=lambda room: self.appeal(room) * PATIENCE ** turns[room])

    def appeal(self, room: str) -> float:
        return self.room_gains[room]

    def card_to_show(self) -> str:
        return cheapest_to_show(self.view)


class MasterAdviser(Master, Adviser):
    def appeal(self, room: str) -> float:
        return self.room_gains[room] + A_TEST * self.can_test_in(room)

    def worths(self, room: str) -> dict[Theory, float]:
        """What each suggestion in a room should tell, those that it would never make among them."""
        choices = (self.deck.suspects, self.deck.weapons, [room])
        if not self.beliefs:
            return {Theory(*cards): 0.0 for cards in product(*choices)}
        return information_in(self.deck, self.beliefs.deals, choices, self.ROOM_WEIGHT, np.random.default_rng(0))


ADVISERS: dict[str, type[Adviser]] = {"hard": Adviser, "master": MasterAdviser}
