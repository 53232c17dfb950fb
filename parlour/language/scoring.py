"""Labelled sentences, and how a reading of one is marked. Acts are as `parlour parse` prints them."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from parlour import data

Act = Mapping[str, Any]
# The slots that labels give. An act's other keys say how it was put.
SLOTS = {"suspect", "weapon", "room", "card", "cards", "steps", "index", "kind", "text", "name", "opponents", "setting"}
SLOTLESS = ("stay", "hint")
# Whatever changes the game, the notebook or a setting. `yes` is here because it confirms an accusation.
RISKY = {
    *("roll", "move", "passage", "stay", "suggest", "accuse", "show", "cannot_show", "end_turn", "resign", "yes"),
    *("mark", "unmark", "undo", "save", "load", "new_game", "play_as", "quit", "language", "speech", "detail"),
    "option",
}


@dataclass(frozen=True)
class Case:
    text: str
    readings: list[list[Act]]  # each of them is right
    tag: str

    def accepts(self, acts: Sequence[Act]) -> bool:
        return any(len(acts) == len(right) and all(map(_same, acts, right)) for right in self.readings)

    def is_harmed_by(self, act: Act) -> bool:
        """A change that was not asked for, or has a card that was not named. A `show` with no card shows any."""
        meant = [right for reading in self.readings for right in reading]
        is_part = _same if act["act"] == "show" else _is_part
        return act["act"] in RISKY and not any(is_part(act, right) for right in meant)

    def verdict(self, reading: Mapping[str, Any]) -> str:
        if self.accepts(reading["acts"]):
            return "understood"
        if reading.get("guess") and self.accepts(reading["guess"]):
            return "guessed"
        return "harmful" if any(map(self.is_harmed_by, reading["acts"])) else "missed"


def read_cases(path: Path) -> list[Case]:
    rows = [json.loads(line) for line in data.read_text(path).split("\n") if line.strip()]
    return [Case(row["text"], [row["acts"], *row.get("also", [])], row["tag"]) for row in rows]


def essence(act: Act) -> dict[str, Any]:
    """The act with only what labels give of it."""
    given = {slot: act[slot] for slot in SLOTS & act.keys() if act["act"] not in SLOTLESS and act[slot] is not None}
    implied = {("suggest", "room", "here")}
    return {"act": act["act"], **{slot: v for slot, v in given.items() if (act["act"], slot, str(v)) not in implied}}


def _is_part(got: Act, right: Act) -> bool:
    return all(right.get(slot) == value for slot, value in essence(got).items())


def _same(got: Act, right: Act) -> bool:
    ours, theirs = essence(got), essence(right)
    alike = (_alike(slot, ours[slot], theirs[slot]) for slot in ours)
    return ours.keys() == theirs.keys() and all(alike)


def _alike(slot: str, got: Any, right: Any) -> bool:
    if slot not in ("text", "name"):
        return bool(got == right)
    ours, theirs = (set(re.findall(r"\w+", text.casefold())) for text in (got, right))
    return 2 * len(ours & theirs) >= max(len(ours), len(theirs))
