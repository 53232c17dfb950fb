"""Writes a game down as it is played."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from datetime import date
from pathlib import Path

from parlour.language.reading import LONGEST_LINE
from parlour.narration.line import Line
from parlour.rules.setup import Setup
from parlour.saves.format import BadSave, read_label
from parlour.saves.shelf import SUFFIX, Shelf
from parlour.settings import Settings
from parlour.text import plain
from parlour.transcripts.runner import escaped, written
from parlour.transcripts.script import TITLE, USUAL, VERSION


def header(
    settings: Settings,
    shelf: Shelf,
    for_a_program: bool,
    seed: int,
    setup: Setup,
    resumed: str,
    story: int | None,
    puzzle: date | None,
) -> list[str]:
    """All that the game depends on, saved games included, so that it replays on any machine."""
    usual = asdict(USUAL)
    lines = [f"{TITLE} {VERSION}", "style: exact", *["mode: json"] * for_a_program]
    lines.append(f"resume: {_on_one_line(resumed)}" if resumed else f"seed: {seed}")
    lines += [f"story: {story}"] * (story is not None and not resumed) + [f"puzzle: {puzzle}"] * bool(puzzle)
    for key, value in asdict(settings).items():
        if value != usual[key]:
            lines.append(f"as: {' '.join(value)}" if key == "people" else f"{key}: {str(value).lower()}")
    if pinned := {part: value for part, value in vars(setup).items() if value}:
        lines.append(f"setup: {json.dumps(pinned)}")
    for path in sorted(shelf.named.glob(f"*{SUFFIX}")):
        with suppress(BadSave):
            read_label(save := shelf.text_of(path))
            lines.append(f"save: {_on_one_line(save)}")
    return [*lines, "---"]


def _on_one_line(save: str) -> str:
    return save.replace("\n", "")


class Recorder:
    def __init__(self, path: Path, heading: Sequence[str]) -> None:
        self.path = path
        path.write_text("\n".join(heading) + "\n", encoding="utf-8", newline="\n")

    def __call__(self, typed: str | None, reply: Sequence[Line]) -> None:
        if typed is not None:
            # A line that was too long must still be too long when it is read back.
            typed = (
                plain(typed).strip()
                if len(typed) <= LONGEST_LINE
                else plain(typed).strip()[:LONGEST_LINE].ljust(LONGEST_LINE + 1, ".")
            )
        lines = [*([] if typed is None else ["", f"> {typed}".rstrip()]), *map(escaped, written(reply))]
        with self.path.open("a", encoding="utf-8", newline="\n") as file:
            file.write("\n".join(lines) + "\n")
