"""The messages between a server and its clients, each one JSON object in a WebSocket frame."""

from datetime import date
from typing import Annotated, Any, Literal

import msgspec

from parlour.narration.line import Line
from parlour.settings import Preferences

VERSION = 1
NEW_TABLE = "new"  # in place of a code, in the socket's path
OWN_WORDS = "you"  # the speaker of a line that the player typed
CODE_LETTERS, CODE_LENGTH = "BCDFGHJKLMNPQRSTVWXZ", 6  # no vowels, so a code spells nothing
Number = Annotated[int, msgspec.Meta(ge=0, le=10**9)]


def is_a_code(text: str) -> bool:
    return len(text) == CODE_LENGTH and set(text) <= set(CODE_LETTERS)


class Message(msgspec.Struct, tag_field="type", tag=str.lower):
    pass


class Opening(msgspec.Struct):
    friends: Annotated[int, msgspec.Meta(ge=0, le=5)] | None = 0  # to wait for; with None, the host begins
    settings: dict[str, Any] = {}
    puzzle: date | None = None
    companion: bool = False


class Hello(Message):
    """The first message of every connection. The key is the client's own secret, and names its seat."""

    key: Annotated[str, msgspec.Meta(min_length=16, max_length=128)]
    version: int = VERSION
    client: Literal["page", "terminal"] = "terminal"
    after: Number | None = None  # the last line that it has; None asks for a recap
    pending: str = ""  # the id of a line whose reply never came
    sit: bool = False  # take a seat, if the key has none
    suspect: str | None = None
    preferences: dict[str, Any] = {}  # for a new seat
    changes: dict[str, Any] = {}  # preferences that hold for an old seat too
    opening: Opening | None = None


class Say(Message):
    id: Annotated[str, msgspec.Meta(min_length=1, max_length=40)]  # a line that is sent twice is done once
    text: str
    after: Number | None = None
    chat: bool = False


class Porch(Message):
    """What anybody with the code may know before taking a seat."""

    cast: dict[str, str]  # each suspect's name
    free: list[str]
    people: list[tuple[str, str]]  # name and suspect
    is_begun: bool


class Update(Message):
    lines: list[Line]
    last: int  # the number of the seat's latest line
    code: str
    invitation: str
    suspect: str
    edition: str
    preferences: Preferences
    status: dict[str, Any]  # as `--json` gives it
    bar: str  # the status line
    reply: str = ""  # the id of the line that this answers
    leaving: bool = False
    scene: dict[str, Any] | None = None  # for the page


class Refusal(Message):
    """Unless it answers a line, the connection then closes."""

    cause: str
    text: str
    reply: str = ""


def encode(message: Message) -> str:
    return msgspec.json.encode(message).decode()


FROM_A_CLIENT = msgspec.json.Decoder(Hello | Say)
FROM_A_SERVER = msgspec.json.Decoder(Porch | Update | Refusal)
