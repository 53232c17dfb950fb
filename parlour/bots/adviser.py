"""The hard player, sitting in a person's seat to give hints."""

from parlour.bots.hard import PATIENCE, Hard
from parlour.rules.actions import Move, Passage, Roll


class Adviser(Hard):
    def destination(self, action: Roll | Passage | Move) -> str:
        """The room that a move is meant for."""
        if isinstance(action, Passage):
            return self.passages[self.view.place]
        place = action.to if isinstance(action, Move) else self.view.place
        if isinstance(action, Move) and isinstance(place, str):
            return place
        rooms = [room for room in self.deck.rooms if room != self.view.place]
        return max(rooms, key=lambda room: self.room_gains[room] * PATIENCE ** self.routes.turns_on_foot(place, room))

    def card_to_show(self) -> str:
        """A card that the asker has seen, or else one that others have; a room is the dearest to give away."""
        shown = [answer for answer in self.view.answers if answer.shower == self.view.me]

        def cost(card: str) -> tuple[bool, bool, int]:
            viewers = {answer.seat for answer in shown if answer.card == card}
            return self.public.player not in viewers, card in self.deck.rooms, -len(viewers)

        return min(self.view.showable, key=cost)
