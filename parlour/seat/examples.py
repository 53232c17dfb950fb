"""What a player could say at each moment of a turn."""

from parlour.narration.messages import Message, message
from parlour.rules.state import Phase
from parlour.seat.seat import Seat


def situation(seat: Seat) -> str:
    """Like the phase of the turn, but fine enough to choose an example by."""
    question, public = seat.dialogue.question, seat.public
    if question and not (question.is_at_the_end or question.kind == "watch"):
        return "name" if question.wants not in ("", "door") else "answer"
    if seat.is_gathering:
        return "gathering"
    if seat.is_puzzling:
        return "puzzle"
    if public.phase is not Phase.OVER and public.awaited != seat.me:
        return "waiting"
    return stage(seat)


def stage(seat: Seat) -> str:
    public = seat.public
    return "here" if public.may_suggest and public.phase is Phase.TURN else public.phase.value


def example(seat: Seat, group: str = "example") -> Message:
    """One thing to say that fits this moment, or with the group "can", all that can be done."""
    seen, question = seat.knowledge.seen(), seat.dialogue.question
    cards = {kind: next(card for card in pack if card not in seen) for kind, pack in seat.deck.kinds.items()}
    rooms = [room for room, _ in seat.board.nearest_rooms(seat.view.place)]
    cards["room"] = next((room for room in rooms[:3] if room not in seen), rooms[0])
    card = cards.get(question.wants, cards["suspect"]) if question else next(iter(seat.view.showable), None)
    return message(f"{group}.{situation(seat)}", card=card, **cards)
