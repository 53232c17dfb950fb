"""The type of everything that a player can mean, and of what comes of it. `parlour.intents` has the intents."""

import re
from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from typing import TYPE_CHECKING, Any, ClassVar, Self

import msgspec

from parlour.narration.messages import Message, message

if TYPE_CHECKING:
    from parlour.seat.seat import Seat

Card = str  # a card's id, or a pointer: "me", "here" or "same"


class Cost(IntEnum):
    """What it costs the player if the house does this by mistake."""

    FREE = auto()  # a question
    SLIGHT = auto()  # a name or a number, which changes nothing by itself
    UNDOABLE = auto()  # a move, a mark, a save or a setting
    FINAL = auto()  # a card that has been seen, or the yes to an accusation


class Who(Enum):
    ANYONE = auto()  # even while nobody has taken a shared keyboard
    PLAYER = auto()
    HOST = auto()  # no guest, since it reaches the files or everybody's game


class When(Enum):
    ANY_TIME = auto()
    MY_TURN = auto()
    SHOWING = auto()  # a card is awaited from this seat
    IN_PLAY = auto()  # this seat is not yet out
    WATCHING = auto()  # all the people are out, and the computers play on
    GAME_OVER = auto()


def _snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower()


class Intent(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="act", tag=_snake_case):
    """The fields are the slots. The grammar's rule, and the act of `parlour parse`, have the class's name."""

    cost: ClassVar[Cost]
    who: ClassVar[Who] = Who.PLAYER
    when: ClassVar[When] = When.ANY_TIME
    listed: ClassVar[str] = ""  # a slot that one sentence may give several values, for an intent each
    in_passing: ClassVar[bool] = False  # it leaves the last offer and the last intent as they were
    reasons: ClassVar[bool] = False  # it tells what follows from the facts, which in a puzzle is the player's work
    has_a_rule: ClassVar[bool] = True  # of its own name; a question of fact has a whole grammar instead

    confirmed: bool = False  # the player has said yes to it

    @classmethod
    def act(cls) -> str:
        return str(cls.__struct_config__.tag)

    def interpret(self, seat: "Seat") -> "Outcome | None":
        """What it comes to at this moment, if that is not itself. This changes nothing."""
        return None

    def perform(self, seat: "Seat") -> "Outcome":
        raise NotImplementedError

    def opposite(self) -> "Intent | None":
        """What takes it back, if it is a setting with two states."""
        return None

    def describe(self) -> Message:
        """In words, for "Did you mean …?" and for what was left undone."""
        return message(f"act.{self.act()}")

    def but(self, **slots: Any) -> Self:
        return msgspec.structs.replace(self, **slots)

    def to_json(self) -> dict[str, Any]:
        written: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self))
        return written

    def confirm(self, question: str) -> "Ask":
        return Ask(question, self.but(confirmed=True))


@dataclass(frozen=True)
class Done:
    instead: tuple[Intent, ...] = ()  # what it stood for, which is still to be carried out
    ends_line: bool = False
    prompts: bool = False  # the player needs to hear again what is awaited


@dataclass(frozen=True)
class Ask:
    """A question to the player. `intent` is what a yes does, or what lacks the card that is asked for."""

    kind: str  # its line is `ask.<kind>`
    intent: Intent
    then: tuple[Intent, ...] = ()
    wants: str = ""  # what it asks to be named, or nothing if it asks for a yes or a no

    @property
    def intents(self) -> tuple[Intent, ...]:
        return (self.intent, *self.then)

    @property
    def is_at_the_end(self) -> bool:
        """It asks what to do next, and holds nothing up."""
        return self.kind in ("again", "again_harder", "after_puzzle")

    def message(self) -> Message:
        acts = [intent.describe() for intent in self.intents]
        return message(f"ask.{self.kind}", acts=acts, last=acts[-1], **self.intent.to_json())


@dataclass(frozen=True)
class Refuse:
    reason: Message


Outcome = Done | Ask | Refuse


def means(*intents: Intent) -> Done:
    return Done(intents)


def refuse(reason: str, /, **details: Any) -> Refuse:
    return Refuse(message(f"refused.{reason}", **details))
