"""The folders of saved games: those that were named, and those that saved themselves."""

import os
import re
import time
import zlib
from contextlib import suppress
from pathlib import Path

from parlour import data
from parlour.files import write_safely
from parlour.language.phrases import fold
from parlour.rules.edition import Edition
from parlour.saves.format import LARGEST_FILE, BadSave, Label, read_label, read_save
from parlour.saves.record import Record

SUFFIX = ".parlour"
KEPT_AUTOSAVES = 50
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

    def new_autosave(self) -> Path:
        """A file of this game's own, so that two games at once cannot collide. Clears out the oldest."""
        with suppress(OSError):
            for path in self.unfinished()[KEPT_AUTOSAVES:]:
                path.unlink()
        return self.automatic / f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(4).hex()}{SUFFIX}"

    def unfinished(self) -> list[Path]:
        """The latest first."""
        times = {}
        for path in self.automatic.glob(f"*{SUFFIX}"):
            with suppress(OSError):  # another game may have just ended
                times[path] = path.stat().st_mtime_ns
        return sorted(times, key=times.__getitem__, reverse=True)

    def to_resume(self, edition: Edition) -> list[Path]:
        """The latest unfinished game, if there is one. One that was never begun hides no other."""
        paths = self.unfinished()
        for path in paths:
            try:
                if self.open(path, edition).is_begun:
                    return [path]
            except BadSave:
                return [path]  # so that the player is told
        return paths[:1]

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

    def open(self, path: Path, edition: Edition) -> Record:
        try:
            return read_save(self.text_of(path), edition)
        except BadSave as bad:
            raise BadSave(bad.cause, str(path)) from None
