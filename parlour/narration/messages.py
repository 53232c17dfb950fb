"""What the house has to say, before it has any wording."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from parlour.rules.board import Board, Place
from parlour.rules.events import Accused, Answered, Unfinished

YOU = "you"


class Either(tuple[str, ...]):
    """Nouns that are joined by "or", whatever their line says, and take a verb as the last of them would."""


@dataclass(frozen=True)
class Message:
    key: str  # names a line in voices/<language>/
    slots: Mapping[str, Any] = field(default_factory=dict)


def message(key: str, /, **slots: Any) -> Message:
    return Message(key, slots)


def percent(share: float) -> Message:
    """Rounding must not turn a doubt into a certainty."""
    if 0 < share < 0.005 or 0.995 <= share < 1:
        return message("part.percent_under" if share < 0.5 else "part.percent_over")
    return message("part.percent", percent=round(100 * share))


def located(board: Board, place: Place) -> Message:
    if isinstance(place, str):
        return message("part.in_room", room=place)
    room, steps = board.nearest_rooms(place)[0]
    return message("part.in_corridor", room=room, steps=steps)


def entry(me: str, event: Answered | Accused) -> Message:
    """A line of the history."""
    common = {"turn": event.turn, "seat": YOU if event.seat == me else event.seat, **event.theory._asdict()}
    if isinstance(event, Accused):
        return message("history.accused", right=event.right, **common)
    return message("history.suggested", outcome=outcome(me, event), **common)


def outcome(me: str, answer: Answered) -> list[Message]:
    """Who passed and who showed."""
    if isinstance(answer, Unfinished):
        seats = [YOU if seat == me else seat for seat in answer.passed]
        return [*[message("answer.passed", seats=seats)] * bool(seats), message("pad.no_outcome")]
    if not answer.shower:
        return [message("answer.nobody")]
    asker, shower, *passed = (YOU if seat == me else seat for seat in (answer.seat, answer.shower, *answer.passed))
    key = "answer.unseen" if not answer.card else "answer.to_you" if asker == YOU else "answer.by_you"
    shown = message(key, asker=asker, shower=shower, card=answer.card)
    passed.sort(key=lambda seat: seat != YOU)
    return [message("answer.passed", seats=passed), shown] if passed else [shown]
