"""The folders of saved games: those that were named, and those that saved themselves."""

import os
import re
import time
import zlib
from contextlib import suppress
from pathlib import Path

from parlour import data
from parlour.files import latest_first, write_safely
from parlour.saves.format import LARGEST_FILE, BadSave, Label, read_label, read_save
from parlour.saves.record import Record
from parlour.seat.controls import Unfinished
from parlour.text import fold

SUFFIX = ".parlour"
SCRIPTED, KEPT_AUTOSAVES = "-piped", 50
_RESERVED = re.compile(r"con|prn|aux|nul|(com|lpt)\d")  # by Windows, whatever the suffix


class Shelf:
    def __init__(self, home: Path) -> None:
        self.named = home / "saves"
        self.automatic = home / "autosaves"

    def path(self, name: str) -> Path:
        """Only letters and digits of a name reach the file system; a checksum tells the rest apart."""
        key = " ".join(fold(name).split())
        stem = "-".join(re.findall(r"[a-z0-9]+", key))[:40]
        if stem.replace("-", " ") != key or _RESERVED.fullmatch(stem):
            stem += f"_{zlib.crc32(key.encode()):08x}"
        return self.named / (stem + SUFFIX)

    def labels(self) -> list[Label]:
        labels = []
        for path in sorted(self.named.glob(f"*{SUFFIX}")):
            try:
                label = read_label(self.text_of(path))
                labels.append(label if self.path(label.name) == path else Label(path.stem, label.turn, label.lang))
            except BadSave:
                labels.append(Label(path.stem, 0, ""))
        return labels

    def new_autosave(self, by_a_script: bool = False) -> Path:
        """A file of this game's own, so that two games at once cannot collide. Only scripts' are cleared out."""
        with suppress(OSError):
            for path in latest_first(self.automatic, f"*{SCRIPTED}{SUFFIX}")[KEPT_AUTOSAVES:]:
                path.unlink()
        return (
            self.automatic / f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(4).hex()}{SCRIPTED * by_a_script}{SUFFIX}"
        )

    def unfinished(self) -> list[Path]:
        """The latest first."""
        return latest_first(self.automatic, f"*{SUFFIX}")

    def to_resume(self) -> list[Path]:
        """The latest unfinished game, after any later ones that are damaged. One never begun hides none."""
        paths, damaged = self.unfinished(), list[Path]()
        for path in paths:
            try:
                if self.open(path).is_begun:
                    return [*damaged, path]
            except BadSave:
                damaged.append(path)
        return [*damaged, *[path for path in paths if path not in damaged][:1]]

    def summary(self, path: Path) -> Unfinished | None:
        """None for a game that was never begun, or has just ended."""
        try:
            when = time.strftime("%Y-%m-%d %H:%M", time.localtime(path.stat().st_mtime))
            record = self.open(path)
        except OSError:
            return None
        except BadSave:
            return Unfinished(path.stem, when)
        return (
            Unfinished(path.stem, when, record.referee.people, record.referee.public.turn) if record.is_begun else None
        )

    def put(self, text: str) -> None:
        write_safely(self.path(read_label(text).name), text)

    @staticmethod
    def text_of(path: Path) -> str:
        try:
            if path.stat().st_size > LARGEST_FILE:
                raise BadSave("too_large", str(path))
            return data.read_text(path)
        except (OSError, UnicodeError) as error:
            raise BadSave("unreadable" if isinstance(error, OSError) else "damaged", str(path)) from None

    def open(self, path: Path) -> Record:
        try:
            return read_save(self.text_of(path))
        except BadSave as bad:
            raise BadSave(bad.cause, str(path)) from None
