"""A description with no verb, which answers whatever the game is asking, and a move that depends on the throw."""

from parlour.intents.consent import Yes
from parlour.intents.describing import Way
from parlour.intents.games import Undo
from parlour.intents.moving import Move
from parlour.intents.replies import on_offer
from parlour.intents.theories import Accuse, Show, Suggest
from parlour.narration.messages import Message, message
from parlour.rules import actions
from parlour.rules.state import Phase
from parlour.seat.intent import Ask, Card, Cost, Done, Intent, Outcome, When, means, refuse
from parlour.seat.seat import Seat


class Choose(Intent, frozen=True):
    cost = Cost.UNDOABLE
    way: Way

    def interpret(self, seat: Seat) -> Outcome:
        question, public = seat.dialogue.question, seat.public
        if self.way == "other":
            return _the_other(seat)
        if self.way == "said":
            return _as_said(seat)
        if self.way in ("there", "back"):
            return means(Move(room="same") if self.way == "there" else Move(way="back"))
        if seat.view.showable:
            return means(Show(way=self.way))
        if question and isinstance(question.intent, Accuse):
            return refuse("accuse_by_name")
        is_suggesting = public.phase is Phase.SUGGESTION or (question and isinstance(question.intent, Suggest))
        if is_suggesting or self.way in ("theirs", "likeliest") or (self.way == "own" and public.may_suggest):
            return means(Suggest(way=self.way))
        return means(Move(way=self.way))


def _the_other(seat: Seat) -> Outcome:
    dialogue = seat.dialogue
    if dialogue.last_was_played and isinstance(dialogue.last, Move) and dialogue.passed_over and not dialogue.question:
        return Ask("instead", Undo(confirmed=True), dialogue.passed_over)
    refused = [dialogue.question.intent] if dialogue.question else [*dialogue.refused, *dialogue.offer]
    named = {value for intent in refused for value in intent.to_json().values() if value in seat.deck.cards}
    named = named or set(dialogue.mentioned[:1])
    others = [choice for choice in on_offer(seat) if named.isdisjoint(map(str, choice.to_json().values()))]
    return means(others[0]) if len(others) == 1 and len(on_offer(seat)) == 2 else refuse("which_other")


def _as_said(seat: Seat) -> Outcome:
    question, offer = seat.dialogue.question, seat.dialogue.offer
    same = dict.fromkeys(("suspect", "weapon", "room"), "same")
    if question and isinstance(question.intent, Accuse) and seat.dialogue.theory:
        return means(Accuse(again=True).but(**same))
    if offer:
        return means(Yes(as_advised=True))
    return means(Suggest(again=True).but(**same)) if seat.dialogue.theory else refuse("which_card")


class Plan(Intent, frozen=True):
    """Throws, and goes to the room if it is in reach."""

    cost, when = Cost.UNDOABLE, When.MY_TURN
    room: Card
    otherwise: Card | None = None

    def perform(self, seat: Seat) -> Outcome:
        room, public = seat.card(self.room, "room"), seat.public
        if public.phase is Phase.TURN and seat.board.passages.get(seat.view.place) == room:
            return means(Move(room=room))
        if public.phase is not Phase.MOVE:
            seat.do(actions.Roll())
        if room in seat.public.moves(seat.public.throw or 0).rooms:
            return means(Move(room=room))
        seat.say("move.out_of_reach", room=room, steps=seat.board.distances_to(str(room))[seat.view.place])
        return means(Move(room=self.otherwise)) if self.otherwise else Done(ends_line=True)

    def describe(self) -> Message:
        return message("act.plan_card", card=self.room)
