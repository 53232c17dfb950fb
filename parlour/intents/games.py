"""Taking back, starting again, and leaving."""

from parlour.intents.consent import No
from parlour.intents.marks import Mark, Note, Unmark
from parlour.intents.slots import OnSuspect, with_subject
from parlour.narration.messages import Message
from parlour.rules.events import Rolled
from parlour.rules.state import Phase
from parlour.seat.intent import Ask, Cost, Done, Intent, Outcome, Who, means, refuse
from parlour.seat.seat import Seat


class Undo(Intent, frozen=True):
    cost = Cost.UNDOABLE

    def interpret(self, seat: Seat) -> Outcome | None:
        question, last = seat.dialogue.question, seat.dialogue.last
        if question and question.kind not in ("again", "watch"):
            return means(No())
        if isinstance(last, Mark | Note) and not self.confirmed:
            return means(Unmark(card=last.card) if isinstance(last, Mark) else Unmark(erase=True))
        return None

    def perform(self, seat: Seat) -> Outcome:
        move = seat.table.since_my_move()
        revealed = seat.view.has_learned_since(move)
        if revealed and len(seat.table.people) > 1:
            return refuse("undo_reveals")
        thrown = any(isinstance(event, Rolled) and event.seat == seat.me for event in seat.view.log[move:])
        if (revealed or thrown) and not self.confirmed:
            return self.confirm("undo" if revealed else "undo_before_throw")
        seat.table.undo()
        seat.say("table.undone")
        return Done()


class NewGame(OnSuspect, frozen=True):
    cost, who = Cost.UNDOABLE, Who.HOST
    opponents: int | None = None
    players: int | None = None  # the seats in all, where that was said instead

    def perform(self, seat: Seat) -> Outcome:
        people, suspect = seat.table.people, seat.card(self.suspect, "suspect", self.pronoun) or seat.me
        if suspect != seat.me and suspect in people:
            return refuse("seat_taken", suspect=suspect)
        opponents = self.opponents if self.players is None else self.players - len(people)
        fewest, most = max(0, 2 - len(people)), len(seat.deck.suspects) - len(people)
        if opponents is not None and not fewest <= opponents <= most:
            return refuse("opponents", fewest=fewest, most=most)
        if seat.table.has_unsaved_play and not self.confirmed:
            return self.confirm("new_game")
        seat.table.deal(suspect, opponents)
        return opened(seat)


class PlayAs(OnSuspect, frozen=True):
    cost, who = Cost.UNDOABLE, Who.HOST

    def perform(self, seat: Seat) -> Outcome:
        suspect = seat.card(self.suspect, "suspect", self.pronoun)
        if not suspect:
            return Ask("which_suspect", self, wants="suspect")
        if suspect != seat.me:
            return means(NewGame(suspect=suspect, confirmed=self.confirmed))
        seat.say("table.already_you", suspect=suspect)
        return Done()

    def describe(self) -> Message:
        return with_subject(self, self.suspect)


class Quit(Intent, frozen=True):
    cost, who = Cost.UNDOABLE, Who.ANYONE

    def perform(self, seat: Seat) -> Outcome:
        safe = seat.table.saves_itself
        if not safe and seat.table.has_unsaved_play and not self.confirmed:
            return self.confirm("quit")
        seat.say("table.goodbye_saved" if safe and seat.public.phase is not Phase.OVER else "table.goodbye")
        seat.table.leave()
        return Done()


def opened(seat: Seat) -> Done:
    """With several people, the rest of the line must not be played for whoever has the first turn."""
    return Done(ends_line=len(seat.table.people) > 1)
