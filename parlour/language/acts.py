"""What a sentence can mean."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from parlour.rules.board import DIRECTIONS
from parlour.rules.edition import load_edition

CARDS, KINDS = load_edition().deck.cards, load_edition().deck.kinds

# These change the game or can confirm a change, so only the grammar may produce them.
MOVES = ("roll", "move", "passage", "stay", "suggest", "accuse", "show", "cannot_show", "end_turn", "resign", "yes")
PARSED = (*MOVES, "cards", "pick")
QUESTIONS = (
    *("hand", "notebook", "about", "holdings", "history", "odds", "hint", "why"),
    *("look", "where", "reach", "map", "turn", "help", "review"),
)
TABLE = (
    *("note", "mark", "unmark", "repeat", "earlier", "later", "undo", "save", "load", "saves", "new_game"),
    *("play_as", "quit", "language", "speech", "detail", "option", "watch", "skip", "sound_check"),
)
HARMLESS = (*QUESTIONS, "no", "repeat", "earlier", "later", "saves")  # a misread one costs nothing
NOTHING = "nothing"  # what the network says when there is no act, or no more
SETTINGS = {
    "speech": ("on", "off", "stop", "faster", "slower", "louder", "quieter"),
    "detail": ("brief", "full"),
    "option": (
        *("facts", "deduce", "easy", "normal", "hard", "reader_on", "reader_off", "echo_on", "echo_off", "one_die"),
        *("two_dice", "first_scarlett", "first_highest", "stay_on", "stay_off", "any_on", "any_off"),
    ),
}
ACTS = (*PARSED, "no", *QUESTIONS, *TABLE)
# The slots that the network fills. It counts the legs of `steps`, finds the first of `cards`, and marks the `start`
# and `end` of a note or a name.
SLOTS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("suggest", "accuse"), tuple(KINDS)),
    **dict.fromkeys(("show", "cards", "about", "why", "where", "unmark"), ("card",)),
    **dict.fromkeys(("holdings", "history", "play_as"), ("suspect",)),
    **dict.fromkeys(("passage", "reach"), ("room",)),
    **dict.fromkeys(("language", *SETTINGS), ("setting",)),
    **dict.fromkeys(("note", "save", "load"), ("start", "end")),
    "move": ("room", "steps"),
    "mark": ("card", "suspect"),
    "notebook": ("kind",),
    "help": ("topic",),
}


@dataclass(frozen=True)
class Act:
    name: str
    slots: Mapping[str, Any] = field(default_factory=dict)

    def get(self, slot: str) -> Any:
        return self.slots.get(slot)

    def but(self, **slots: Any) -> "Act":
        return Act(self.name, {**self.slots, **slots})

    def to_json(self) -> dict[str, Any]:
        return {"act": self.name, **self.slots}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Act":
        return cls(data["act"], {slot: value for slot, value in data.items() if slot != "act"})


def checked_act(data: Mapping[str, Any]) -> Act:
    """An act from a file, or a `ValueError`."""
    act = Act.from_json(data)
    allowed = {**KINDS, "card": CARDS}
    cards = [(slot, act.get(slot)) for slot in allowed.keys() & act.slots.keys()] + [
        ("card", card) for card in act.get("cards") or ()
    ]
    steps = [way in DIRECTIONS and isinstance(count, int | None) for way, count in act.get("steps") or ()]
    kinds = {"text": str, "name": str, "index": int, "opponents": int, "door": int}
    typed = [type(act.get(slot)) is kind for slot, kind in kinds.items() if slot in act.slots]
    named = [card in (*allowed[slot], "me", "here", "same") for slot, card in cards]
    whole = {"pick": "index" in act.slots, "cards": bool(cards), "option": "setting" in act.slots}.get(act.name, True)
    whole &= act.name not in SETTINGS or act.get("setting") in (None, *SETTINGS[act.name])
    if act.name not in ACTS or not whole or not all([*steps, *typed, *named]):
        raise ValueError
    return act


@dataclass(frozen=True)
class Reading:
    acts: tuple[Act, ...] = ()
    guess: tuple[Act, ...] = ()  # to be offered, never done unasked
    why_not: str = ""  # why nothing was read, where that is known
    words: str = ""  # the words that were not followed

    def to_json(self) -> dict[str, Any]:
        extras = {"guess": [act.to_json() for act in self.guess], "why_not": self.why_not}
        return {"acts": [act.to_json() for act in self.acts], **{key: value for key, value in extras.items() if value}}
