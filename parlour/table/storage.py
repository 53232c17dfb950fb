"""What a table keeps on disk: its own save, the named ones and the settings."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from parlour.files import write_safely
from parlour.saves.format import write_save
from parlour.saves.record import Record
from parlour.saves.shelf import Shelf
from parlour.settings import SettingsFile


class Storage:
    """`resumed` is the file that the game came from. It goes once the game has one of its own."""

    def __init__(
        self,
        shelf: Shelf,
        autosave: bool = False,
        settings_file: SettingsFile | None = None,
        resumed: Path | None = None,
    ) -> None:
        self.shelf = shelf
        self.is_stale = True
        self.path = shelf.new_autosave() if autosave else None
        self._settings_file, self._resumed = settings_file, resumed
        self._kept: object = None  # the game's progress when it was last saved or loaded by name
        self._trouble, self._trouble_is_told = "", False

    @property
    def is_safe(self) -> bool:
        return bool(self.path) and not self._trouble

    def new_trouble(self) -> str:
        """Why the disk cannot be written to, the first time that it is asked."""
        trouble = "" if self._trouble_is_told else self._trouble
        self._trouble_is_told = bool(self._trouble)
        return trouble

    def opened(self) -> None:
        self._kept, self.is_stale = None, True

    def keep(self, record: Record) -> None:
        self._kept = record.progress

    def would_lose(self, record: Record) -> bool:
        finished = record.referee.is_over or record.referee.all_are_out
        return record.is_begun and not finished and self._kept != record.progress

    def save(self, record: Record, name: str, lang: str) -> None:
        self.shelf.put(write_save(record, name, lang))
        self.keep(record)

    def save_itself(self, record: Record, lang: str) -> None:
        if not (self.path and self.is_stale):
            return
        try:
            if record.referee.is_over:
                self.path.unlink(missing_ok=True)
            else:
                write_safely(self.path, write_save(record, "", lang))
            if self._resumed:
                self._resumed.unlink(missing_ok=True)
            self.is_stale, self._resumed = False, None
        except OSError as error:
            self._trouble = str(error)

    def remember(self, changes: Mapping[str, Any]) -> None:
        try:
            if self._settings_file and changes:
                self._settings_file.remember(changes)
        except (OSError, ValueError) as error:
            self._trouble = str(error)

    def close(self, record: Record) -> None:
        """A game that was never begun must not crowd out the older ones."""
        if self.path and not record.is_begun and len(self.shelf.unfinished()) > 1:
            self.path.unlink(missing_ok=True)
