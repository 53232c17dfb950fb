"""What a table keeps on disk: its own save, the named ones, the settings and the record."""

from collections.abc import Callable, Mapping
from datetime import date
from pathlib import Path
from typing import Any

from parlour.files import write_safely
from parlour.results import Attempt, BadRecord, Played, Results, ResultsKeeper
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
        results_file: ResultsKeeper | None = None,
        by_a_script: bool = False,
    ) -> None:
        self.shelf = shelf
        self.is_stale = True
        self.path = shelf.new_autosave(by_a_script) if autosave else None
        self._by_a_script = by_a_script
        self._settings_file, self._resumed = settings_file, resumed
        self._results_file, self._noted = results_file, object()
        self._kept: object = None  # the game's progress when it was last saved or loaded by name
        self._trouble, self._record_trouble, self._trouble_is_told = "", "", False  # of the save, and of the rest

    @property
    def is_safe(self) -> bool:
        return bool(self.path) and not self._trouble

    def new_trouble(self) -> str:
        """Why the disk cannot be written to, the first time that it is asked."""
        trouble, was_told = self._trouble or self._record_trouble, self._trouble_is_told
        self._trouble_is_told = bool(trouble)
        return "" if was_told else trouble

    def opened(self) -> None:
        self._kept, self.is_stale = None, True

    def unfinished(self) -> list[Path]:
        """The other games that saved themselves."""
        return [path for path in self.shelf.unfinished() if path not in (self.path, self._resumed)]

    def take_over(self, left: Record, resumed: Path) -> None:
        """The game that is left keeps its file."""
        self.close(left)
        self.path, self._resumed = self.path and self.shelf.new_autosave(self._by_a_script), resumed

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
            self.is_stale, self._resumed, self._trouble = False, None, ""
        except OSError as error:
            self._trouble = str(error)

    def remember(self, changes: Mapping[str, Any]) -> None:
        try:
            if self._settings_file and changes:
                self._settings_file.remember(changes)
                self._record_trouble = ""
        except (OSError, ValueError) as error:
            self._record_trouble = str(error)

    def results(self) -> Results:
        return self._results_file.read() if self._results_file else Results()

    def has_result(self, seed: int) -> bool:
        try:
            return any(game.seed == seed for game in self.results().games)
        except BadRecord:
            return False

    def attempt_at(self, day: date) -> Attempt:
        try:
            return self.results().puzzles.get(day.isoformat(), Attempt())
        except BadRecord:
            return Attempt()

    def note_story(self, story: int) -> None:
        self._note(("story", story), lambda results: setattr(results, "story", story))

    def note_attempt(self, day: date, attempt: Attempt) -> None:
        self._note(repr((day, attempt)), lambda results: results.puzzles.update({day.isoformat(): attempt}))

    def note_game(self, played: Played) -> None:
        """A deal's first result stands."""

        def add(results: Results) -> None:
            results.games += [played] * all(game.seed != played.seed for game in results.games)

        self._note(played, add)

    def _note(self, what: object, change: Callable[[Results], None]) -> None:
        try:
            if self._results_file and what != self._noted:
                self._noted = what
                self._results_file.change(change)
                self._record_trouble = ""
        except (BadRecord, OSError) as error:
            self._record_trouble = str(error)

    def close(self, record: Record) -> None:
        """A game that was never begun must not crowd out the older ones."""
        if self.path and not record.is_begun and len(self.shelf.unfinished()) > 1:
            self.path.unlink(missing_ok=True)
