"""The database. A line's effects are written in one transaction, before anybody hears of them."""

import sqlite3
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import msgspec

from parlour.narration.line import Line
from parlour.results import Results
from parlour.server.limits import DAY
from parlour.server.state import State

VERSION = 1
KEPT_LINES = 1_000  # for each seat
KEPT_RECORDS = 400 * DAY
SCHEMA = f"""
BEGIN;
CREATE TABLE tables (code TEXT PRIMARY KEY, revision INTEGER, expires REAL, state BLOB);
CREATE INDEX expiry ON tables (expires);
CREATE TABLE lines (
    code TEXT REFERENCES tables ON DELETE CASCADE, member TEXT, number INTEGER, line BLOB,
    PRIMARY KEY (code, member, number)
) WITHOUT ROWID;
CREATE TABLE records (member TEXT PRIMARY KEY, expires REAL, results BLOB);
PRAGMA user_version = {VERSION};
COMMIT;
"""


class BadDatabase(Exception):
    pass


class Overtaken(Exception):
    """Another process has changed the table since it was read."""


class Store:
    def __init__(self, path: Path) -> None:
        self._lock = threading.Lock()
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(mode=0o600)  # it holds every hand
            self._db = sqlite3.connect(path, check_same_thread=False)
            self._prepare()
        except (sqlite3.Error, OSError, BadDatabase) as error:
            raise BadDatabase(f"{path} cannot be used: {error}. It has been left as it is") from None

    def _prepare(self) -> None:
        (version,) = self._db.execute("PRAGMA user_version").fetchone()
        if version > VERSION:
            raise BadDatabase(f"a newer Parlour wrote it (version {version})")
        if not version and self._db.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise BadDatabase("it is another program's database")
        # A commit then survives the death of the process without waiting for the disk.
        self._db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON;")
        if not version:
            self._db.executescript(SCHEMA)

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with self._lock, self._db:
            yield self._db

    def count(self) -> int:
        with self._transaction() as db:
            return int(db.execute("SELECT count(*) FROM tables").fetchone()[0])

    def read(self, code: str) -> tuple[State, int] | None:
        """A table, and its revision."""
        with self._transaction() as db:
            found = db.execute("SELECT state, revision FROM tables WHERE code = ?", (code,)).fetchone()
        return (msgspec.json.decode(found[0], type=State), found[1]) if found else None

    def write(self, code: str, revision: int, state: State, lines: Mapping[str, Sequence[Line]], life: float) -> None:
        """Revision 1 makes the table. Pictures are not kept: their words are."""
        row = {"code": code, "revision": revision, "expires": time.time() + life, "state": msgspec.json.encode(state)}
        told = [
            (code, member, line.number, msgspec.json.encode(replace(line, picture=())))
            for member, own in lines.items()
            for line in own
        ]
        oldest = [(code, member, own[-1].number - KEPT_LINES) for member, own in lines.items() if own]
        with self._transaction() as db:
            written = db.execute(
                """INSERT INTO tables VALUES (:code, :revision, :expires, :state) ON CONFLICT (code) DO UPDATE
                SET revision = :revision, expires = :expires, state = :state WHERE revision = :revision - 1""",
                row,
            )
            if not written.rowcount:
                raise Overtaken(code)
            db.executemany("INSERT INTO lines VALUES (?, ?, ?, ?)", told)
            db.executemany("DELETE FROM lines WHERE code = ? AND member = ? AND number <= ?", oldest)

    def lines(self, code: str, member: str, after: int) -> list[Line]:
        with self._transaction() as db:
            query = "SELECT line FROM lines WHERE code = ? AND member = ? AND number > ? ORDER BY number"
            rows = db.execute(query, (code, member, after)).fetchall()
        return [msgspec.json.decode(line, type=Line) for (line,) in rows]

    def expire(self) -> list[str]:
        """Returns the codes of the tables that have gone."""
        now = (time.time(),)
        with self._transaction() as db:
            codes = [code for (code,) in db.execute("SELECT code FROM tables WHERE expires < ?", now)]
            db.execute("DELETE FROM tables WHERE expires < ?", now)
            db.execute("DELETE FROM records WHERE expires < ?", now)
        return codes

    def results(self, member: str) -> Results:
        with self._transaction() as db:
            found = db.execute("SELECT results FROM records WHERE member = ?", (member,)).fetchone()
        return msgspec.json.decode(found[0], type=Results) if found else Results()

    def put_results(self, member: str, results: Results) -> None:
        row = (member, time.time() + KEPT_RECORDS, msgspec.json.encode(results))
        with self._transaction() as db:
            db.execute("INSERT OR REPLACE INTO records VALUES (?, ?, ?)", row)

    def close(self) -> None:
        with self._lock:
            self._db.close()


class StoredResults:
    """The record of one host, who is known only by their key."""

    def __init__(self, store: Store, member: str) -> None:
        self._store, self._member = store, member

    def read(self) -> Results:
        return self._store.results(self._member)

    def change(self, change: Callable[[Results], None]) -> None:
        results = self.read()
        change(results)
        self._store.put_results(self._member, results)
