"""Writes a game down as it is played."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from datetime import date
from pathlib import Path

import msgspec

from parlour.language.reading import LONGEST_LINE
from parlour.narration.line import Line
from parlour.results import Results
from parlour.rules.setup import Setup
from parlour.saves.format import BadSave, Label, read_label
from parlour.saves.record import Record
from parlour.saves.shelf import SUFFIX, Shelf
from parlour.settings import Settings
from parlour.text import plain
from parlour.transcripts.play import Listening
from parlour.transcripts.runner import escaped, written
from parlour.transcripts.script import TITLE, USUAL, VERSION


class WatchedShelf(Shelf):
    """Of the saves that were there before, a recording gets the names that were met, and only the games loaded."""

    def __init__(self, home: Path) -> None:
        super().__init__(home)
        self.met: list[str] = []
        self._unmet, self._unopened = set(self.named.glob(f"*{SUFFIX}")), set(self.named.glob(f"*{SUFFIX}"))

    def path(self, name: str) -> Path:
        if (path := super().path(name)) in self._unmet:
            self._unmet.remove(path)
            with suppress(BadSave):
                read_label(text := self.text_of(path))
                self.met.append(text.strip().partition("\n")[0])
        return path

    def open(self, path: Path) -> Record:
        record = super().open(path)
        if path in self._unopened:
            self._unopened.remove(path)
            self.met.append(_on_one_line(self.text_of(path)))
        return record

    def put(self, text: str) -> None:
        self._unopened.discard(self.path(read_label(text).name))
        super().put(text)

    def labels(self) -> list[Label]:
        return [label for label in super().labels() if label.turn]

    def unfinished(self) -> list[Path]:
        return []


class Recorder:
    def __init__(self, path: Path, heading: Sequence[str]) -> None:
        self.path, self.fate = path, Listening()
        self._shelf: WatchedShelf | None = None
        with path.open("x" if path.is_file() and path.stat().st_size else "w", encoding="utf-8", newline="\n") as file:
            file.write("\n".join([f"{TITLE} {VERSION}", "style: exact", *heading, "---"]) + "\n")

    @staticmethod
    def header(
        settings: Settings,
        for_a_program: bool,
        seed: int,
        setup: Setup,
        resumed: str,
        story: int | None,
        puzzle: date | None,
        results: Results,
    ) -> list[str]:
        """All that the game begins from, so that it replays on any machine and any day."""
        usual, lines = asdict(USUAL), [*["mode: json"] * for_a_program, f"today: {date.today()}"]
        lines.append(f"resume: {_on_one_line(resumed)}" if resumed else f"seed: {seed}")
        lines += [f"story: {story}"] * (story is not None and not resumed) + [f"puzzle: {puzzle}"] * bool(puzzle)
        for key, value in asdict(settings).items():
            if value != usual[key]:
                text = str(value).lower() if isinstance(value, bool) else value
                lines.append(f"as: {' '.join(value)}" if key == "people" else f"{key}: {text}")
        if pinned := {part: value for part, value in vars(setup).items() if value}:
            lines.append(f"setup: {json.dumps(pinned)}")
        return lines + [f"record: {msgspec.json.encode(results).decode()}"] * bool(results.games or results.puzzles)

    @staticmethod
    def companion_header(settings: Settings, edition: str, resumed: str) -> list[str]:
        lines = ["mode: companion", *[f"edition: {edition}"] * bool(edition)]
        own = {key: value for key, value in vars(settings.preferences).items() if value != getattr(USUAL, key)}
        lines += [f"{key}: {value}" for key, value in ({"assist": settings.assist} | own).items()]
        return lines + [f"resume: {_on_one_line(resumed)}"] * bool(resumed)

    def watching(self, shelf: Shelf) -> Shelf:
        self._shelf = WatchedShelf(shelf.named.parent)
        return self._shelf

    def __call__(self, typed: str | None, reply: Sequence[Line]) -> None:
        if typed is not None:
            # A line that was too long must still be too long when it is read back.
            is_too_long, typed = len(typed) > LONGEST_LINE, plain(typed).strip()
            typed = typed[:LONGEST_LINE].ljust(LONGEST_LINE + 1, ".") if is_too_long else typed
        saves, steps = self._shelf.met if self._shelf else [], self.fate.heard
        lines = [] if typed is None else ["", f"> {typed}".rstrip()]
        lines += [*(f"= save {each}" for each in saves), *[f"= {'; '.join(steps)}"] * bool(steps)]
        del saves[:], steps[:]
        with self.path.open("a", encoding="utf-8", newline="\n") as file:
            file.write("\n".join([*lines, *map(escaped, written(reply))]) + "\n")


def _on_one_line(save: str) -> str:
    return save.replace("\n", "")
