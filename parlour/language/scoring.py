"""Labelled sentences, and how a reading of one is marked."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from parlour import data
from parlour.language.acts import MOVES, Act, Reading
from parlour.language.hints import HINTS


@dataclass(frozen=True)
class Case:
    text: str
    readings: list[list[Act]]  # each of them is right
    tag: str

    def accepts(self, acts: Sequence[Act]) -> bool:
        return any(len(acts) == len(right) and all(map(_same, acts, right)) for right in self.readings)

    def is_harmed_by(self, act: Act) -> bool:
        """A move that was not asked for, or has a card that was not named."""
        meant = [right for reading in self.readings for right in reading if right.name == act.name]
        within = (_marked(act).items() <= _marked(right).items() for right in meant)
        return act.name in MOVES and not any((_same(act, right) for right in meant) if act.name == "show" else within)

    def verdict(self, reading: Reading) -> str:
        if self.accepts(reading.acts):
            return "understood"
        if reading.guess and self.accepts(reading.guess):
            return "guessed"
        return "harmful" if any(map(self.is_harmed_by, reading.acts)) else "missed"


def read_cases(path: Path) -> list[Case]:
    rows = [json.loads(line) for line in data.read_text(path).split("\n") if line.strip()]
    return [
        Case(row["text"], [list(map(Act.from_json, acts)) for acts in [row["acts"], *row.get("also", [])]], row["tag"])
        for row in rows
    ]


def _marked(act: Act) -> dict[str, str]:
    implied = {("suggest", "room", "here")}
    slots = {slot: str(value) for slot, value in act.slots.items() if slot not in HINTS and act.name != "stay"}
    return {slot: value for slot, value in slots.items() if (act.name, slot, value) not in implied}


def _same(got: Act, right: Act) -> bool:
    ours, theirs = _marked(got), _marked(right)
    return (
        got.name == right.name
        and ours.keys() == theirs.keys()
        and all(_alike(slot, ours[slot], theirs[slot]) for slot in ours)
    )


def _alike(slot: str, got: str, right: str) -> bool:
    if slot not in ("text", "name"):
        return got == right
    ours, theirs = (set(re.findall(r"\w+", text.casefold())) for text in (got, right))
    return 2 * len(ours & theirs) >= max(len(ours), len(theirs))
