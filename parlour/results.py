"""The player's record of games and puzzles, and the file that keeps it."""

from collections.abc import Callable
from itertools import groupby
from pathlib import Path
from typing import Annotated, Literal, Protocol

import msgspec

from parlour import data
from parlour.files import write_safely

RECORD = "record.json"
FORMAT, VERSION = "parlour-record", 1
LARGEST_FILE = 5_000_000  # bytes: about 40,000 games
Count = Annotated[int, msgspec.Meta(ge=0)]


class BadRecord(Exception):
    """`cause` is damaged, newer or unreadable."""

    def __init__(self, cause: str, file: Path) -> None:
        super().__init__(f"{file} is {cause}")
        self.cause, self.file = cause, str(file)


class Played(msgspec.Struct, frozen=True):
    seed: int
    level: Literal["easy", "normal", "hard", "master"]
    won: bool
    rounds: Count
    suggestions: Count
    helped: bool = False  # a move was taken back, or the others all went out


class Attempt(msgspec.Struct):
    """At one day's puzzle."""

    tries: Count = 0
    hints: Count = 0
    outcome: Literal["open", "solved", "given_up"] = "open"


class Results(msgspec.Struct):
    format: str = FORMAT
    version: int = VERSION
    story: int | None = None  # the number of the last one told
    games: list[Played] = []  # in the order played
    puzzles: dict[str, Attempt] = {}  # by date

    def streaks(self) -> tuple[int, int]:
        """The present run of wins, and the longest."""
        runs = [len(list(run)) * won for won, run in groupby(game.won for game in self.games)]
        return runs[-1] if runs else 0, max(runs, default=0)


class ResultsKeeper(Protocol):
    def read(self) -> Results: ...

    def change(self, change: Callable[[Results], None]) -> None: ...


class ResultsFile:
    """It is read afresh for each change, since two games may be running. One that is damaged is never written over."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def read(self) -> Results:
        try:
            if self.path.stat().st_size > LARGEST_FILE:
                raise BadRecord("damaged", self.path)
            written = msgspec.json.decode(data.read_text(self.path), type=dict)
            if isinstance(version := written.get("version"), int) and version > VERSION:
                raise BadRecord("newer", self.path)
            if (written.get("format"), version) != (FORMAT, VERSION):
                raise BadRecord("damaged", self.path)
            return msgspec.convert(written, Results)
        except FileNotFoundError:
            return Results()
        except OSError:
            raise BadRecord("unreadable", self.path) from None
        except (msgspec.MsgspecError, ValueError, RecursionError):
            raise BadRecord("damaged", self.path) from None

    def change(self, change: Callable[[Results], None]) -> None:
        results = self.read()
        change(results)
        write_safely(self.path, msgspec.json.encode(results).decode() + "\n")
