"""A companion's notebook as a file, and the folder that holds those."""

import os
import time
from pathlib import Path
from typing import Any

import msgspec

from parlour.companion.pad import Pad
from parlour.companion.talk import Question
from parlour.files import latest_first
from parlour.saves.format import BadSave
from parlour.saves.memories import read_memory, write_memory
from parlour.saves.shelf import Shelf
from parlour.seat.memory import Memory
from parlour.text import plain

FORMAT, VERSION = "parlour-companion", 1


class Notebook(msgspec.Struct):
    pad: Pad = Pad()
    earlier: list[Pad] = []  # as it stood before each of the last few changes
    question: Question | None = None
    memory: dict[str, Any] = {}  # the player's own marks, and what the talk has been about
    format: str = FORMAT
    version: int = VERSION


def write_notebook(notebook: Notebook, memory: Memory) -> str:
    notebook.memory = write_memory(memory)
    return msgspec.json.encode(notebook).decode() + "\n"


def read_notebook(text: str) -> tuple[Notebook, Memory]:
    try:
        written = msgspec.json.decode(text, type=dict)
        if written.get("format") != FORMAT:
            raise BadSave("foreign")
        if written["version"] > VERSION:
            raise BadSave("newer")
        notebook = msgspec.convert(written, Notebook)
        pads = [notebook.pad, *notebook.earlier]
        if not all(pad.is_sound and all(each.text == plain(each.text) for each in pad.people) for pad in pads):
            raise BadSave("damaged")
        if notebook.question and not notebook.question.suits(notebook.pad):
            notebook.question = None
        return notebook, read_memory(notebook.memory, notebook.pad.box)
    except (msgspec.MsgspecError, ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError):
        raise BadSave("damaged") from None


class Drawer:
    """A file for each game, and one for each box that was made by talking. None is ever thrown away."""

    def __init__(self, home: Path) -> None:
        self.folder, self.boxes = home / "companion", home / "editions"

    def new_path(self) -> Path:
        return self.folder / f"{_stamp()}.json"

    def new_box(self) -> Path:
        return self.boxes / f"{_stamp()}.txt"

    def latest(self, but: Path | None = None) -> Path | None:
        return next((path for path in latest_first(self.folder, "*.json") if path != but), None)

    def open(self, path: Path) -> tuple[Notebook, Memory]:
        try:
            return read_notebook(Shelf.text_of(path))
        except BadSave as bad:
            raise BadSave(bad.cause, str(path)) from None


def _stamp() -> str:
    return f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}"
