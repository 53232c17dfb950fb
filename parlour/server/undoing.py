"""Taking a move back at a shared table, which needs the consent of everybody else who is playing."""

from typing import TYPE_CHECKING

from parlour.intents.party import AllowUndo, named
from parlour.narration.messages import message
from parlour.seat.intent import Ask
from parlour.server.state import Member, UndoRequest

if TYPE_CHECKING:
    from parlour.server.party import Party


class Undoing:
    def __init__(self, party: "Party") -> None:
        self._party = party

    def must_ask(self, asker: Member) -> bool:
        """Puts the question to the others, unless they have all allowed it."""
        party, seat = self._party, self._party.seat_of(asker)
        voters = [each for each in party.others(asker) if each.is_dealt_in and not each.has_stand_in]
        request = party.state.undo
        if not voters or (request and request.asker == asker.key and not request.awaited):
            return False
        kind = "allow_undo_seen" if seat.view.has_learned_since(seat.table.since_my_move()) else "allow_undo"
        party.state.undo = UndoRequest(asker.key, len(party.table.referee.history), [each.key for each in voters])
        for voter in map(party.seat_of, voters):
            voter.dialogue.question = Ask(kind, AllowUndo(suspect=asker.suspect))
            party.table.prompt(voter)
        return True

    def allow(self, member: Member) -> None:
        if (request := self._party.state.undo) and member.key in request.awaited:
            request.awaited.remove(member.key)
            self._party.seat_of(member).say("party.undo_allowed")

    def settle(self) -> None:
        """After every change to the table. Whoever no longer has the question open has said no."""
        party, request = self._party, self._party.state.undo
        if not request:
            return
        asker = party.member(request.asker)
        voters = [each for each in party.members if each.key in request.awaited and not each.has_stand_in]
        request.awaited = [each.key for each in voters]
        if not asker or request.actions != len(party.table.referee.history):
            party.tell(party.members, message("party.undo_lapsed"))
        elif refusers := [each for each in voters if not self._is_asked(each)]:
            party.tell(party.others(refusers[0]), message("party.undo_refused", who=named(refusers[0].person)))
        elif voters:
            return
        else:
            party.seat_of(asker).table.undo()
            party.seat_of(asker).say("table.undone")
        party.state.undo = None
        for member in party.members:
            if self._is_asked(member):
                party.seat_of(member).dialogue.question = None
            party.table.prompt(party.seat_of(member))

    def _is_asked(self, member: Member) -> bool:
        question = self._party.seat_of(member).dialogue.question
        return bool(question and isinstance(question.intent, AllowUndo))
