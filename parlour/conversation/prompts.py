"""What the player is asked, and what they could say, at each moment of a turn."""

from collections.abc import Iterator

from parlour.conversation.messages import Message, describe, message
from parlour.conversation.talk import Talk
from parlour.conversation.whereabouts import rooms_in_reach, two_nearest
from parlour.rules.board import PASSAGES, distances_to
from parlour.rules.cards import KINDS
from parlour.rules.engine import is_boxed_in
from parlour.rules.routes import nearest_rooms
from parlour.rules.state import Phase


def awaiting(talk: Talk) -> str:
    if talk.memory.question and talk.memory.question.kind != "again":
        return "answer"
    return talk.public.phase.value


def moment(talk: Talk) -> str:
    """Like `awaiting`, but fine enough to choose an example by."""
    question = talk.memory.question
    if question and question.kind not in ("again", "watch"):
        return "name" if question.wants not in ("", "door") else "answer"
    if talk.public.phase is not Phase.OVER and talk.public.awaited != talk.me:
        return "waiting"
    return "here" if talk.public.may_suggest and talk.public.phase is Phase.TURN else talk.public.phase.value


def example(talk: Talk, group: str = "example") -> Message:
    """One thing to say that fits this moment, or with the group "can", all that can be done."""
    seen, question = talk.knowledge.seen(), talk.memory.question
    cards = {kind: next(card for card in pack if card not in seen) for kind, pack in KINDS.items()}
    rooms = [room for room, _ in nearest_rooms(talk.view.place)]
    cards["room"] = next((room for room in rooms[:3] if room not in seen), rooms[0])
    card = cards.get(question.wants, cards["suspect"]) if question else next(iter(talk.view.showable), None)
    return message(f"{group}.{moment(talk)}", card=card, **cards)


def prompt(talk: Talk) -> Iterator[Message]:
    question, public = talk.memory.question, talk.public
    if question:
        described = [describe(act) for act in question.acts]
        yield message(f"ask.{question.kind}", acts=described, last=described[-1], **question.acts[0].slots)
    elif public.awaited != talk.me or public.phase is Phase.OVER:
        return
    elif cards := talk.view.showable:
        talk.memory.choices = ()
        yield message("prompt.card" if len(cards) > 1 else "prompt.sole_card", cards=cards, asker=public.player)
    elif public.phase is Phase.TURN:
        yield _opening(talk)
    elif public.phase is Phase.MOVE:
        yield message("prompt.more_steps") if talk.memory.path else message("prompt.move", reach=rooms_in_reach(talk))
    elif public.phase is Phase.SUGGESTION:
        yield _in_a_room(talk)
    else:
        yield message("prompt.end")


def _opening(talk: Talk) -> Message:
    place, goal = talk.view.place, talk.memory.goal
    parts = []
    if talk.public.may_suggest:
        parts.append(message("prompt.summoned" if talk.me in talk.public.summoned else "prompt.may_stay", room=place))
    elif isinstance(place, str):
        parts.append(message("prompt.in_room", room=place))
    if is_boxed_in(talk.public):
        return message("prompt.turn_boxed_in", parts=parts)
    if goal and goal != place and not talk.public.may_suggest:
        parts.append(
            message(
                "prompt.goal_by_passage" if PASSAGES.get(place) == goal else "prompt.goal",
                room=goal,
                steps=distances_to(goal)[place],
            )
        )
    else:
        parts.append(message("prompt.nearest", rooms=two_nearest(talk)))
        parts += [message("prompt.passage", room=PASSAGES[place])] if place in PASSAGES else []
    return message("prompt.turn_here" if talk.public.may_suggest else "prompt.turn", parts=parts)


def _in_a_room(talk: Talk) -> Message:
    intent = talk.memory.intent
    if intent and intent.get("room") == talk.view.room and len(intent.slots) > 1:
        talk.memory.offer = (intent,)
        return message("prompt.intent", act=describe(intent))
    return message("prompt.suggestion")
