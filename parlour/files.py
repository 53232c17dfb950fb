"""Writes a file so that a crash at any moment leaves either the old one or the new one."""

import os
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

DRAFT, OLD_DRAFT = ".parlour-draft", 60  # seconds, after which its writer must have died
TRIES, PAUSE = 20, 0.02


def write_safely(path: Path, text: str) -> None:
    path = path.resolve()  # a link stays a link
    path.parent.mkdir(parents=True, exist_ok=True)
    _tidy(path.parent)
    draft = path.with_name(f".{path.name}.{os.urandom(6).hex()}{DRAFT}")
    try:
        with draft.open("w", encoding="utf-8", newline="\n") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        _replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)
    with suppress(OSError):  # Windows cannot open a folder, and needs no such step
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _replace(draft: Path, path: Path) -> None:
    """Windows refuses while another has the file open."""
    for _ in range(TRIES):
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(PAUSE)
    draft.replace(path)


@cache
def _tidy(folder: Path) -> None:
    for draft in (*folder.glob(f".*{DRAFT}"), *folder.glob(".*.parlour.*.draft")):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > OLD_DRAFT:
                draft.unlink()


def latest_first(folder: Path, pattern: str) -> list[Path]:
    times = {}
    for path in folder.glob(pattern):
        with suppress(OSError):  # another game may have just ended
            times[path] = path.stat().st_mtime_ns
    return sorted(times, key=times.__getitem__, reverse=True)
