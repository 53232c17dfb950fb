"""What the house has to say, before it has any wording."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from parlour.language.acts import Act
from parlour.rules.cards import KINDS
from parlour.rules.events import Answered

YOU = "you"


@dataclass(frozen=True)
class Message:
    key: str  # names a line in voices/<language>/
    slots: Mapping[str, Any] = field(default_factory=dict)


def message(key: str, /, **slots: Any) -> Message:
    return Message(key, slots)


def describe(act: Act) -> Message:
    """An act in words, for "Did you mean …?" and for what was left undone."""
    parts = [message(f"part.{kind}", card=act.get(kind)) for kind in KINDS if act.get(kind)]
    if act.name in ("suggest", "accuse"):
        return message(f"act.{act.name}_cards", parts=parts) if parts else message(f"act.{act.name}")
    if act.get("steps"):
        return message(
            "act.steps",
            steps=[
                message("part.step", direction=way, count=1 if count is None else count)
                for way, count in act.get("steps")
            ],
        )
    if act.name in ("speech", "detail", "option", "language") and act.get("setting"):
        return message(f"act.setting.{act.get('setting')}")
    if act.name in ("note", "unmark") and (act.get("erase") or act.get("all")):
        return message("act.erase_note" if act.get("erase") else "act.unmark_all")
    if act.name in ("save", "load") and act.get("name"):
        return message(f"act.{act.name}_named", name=act.get("name"))
    subject = act.get("cards") or act.get("card") or act.get("suspect") or act.get("room")
    if subject and act.name in ("move", "passage", "show", "cards", "about", "mark", "unmark", "play_as"):
        return message(f"act.{act.name}_card", card=subject)
    return message(f"act.{act.name}")


def outcome(me: str, answer: Answered) -> list[Message]:
    """Who passed and who showed."""
    if not answer.shower:
        return [message("answer.nobody")]
    asker, shower, *passed = (YOU if seat == me else seat for seat in (answer.seat, answer.shower, *answer.passed))
    key = "answer.unseen" if not answer.card else "answer.to_you" if asker == YOU else "answer.by_you"
    shown = message(key, asker=asker, shower=shower, card=answer.card)
    passed.sort(key=lambda seat: seat != YOU)
    return [message("answer.passed", seats=passed), shown] if passed else [shown]
