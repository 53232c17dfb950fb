"""Finds the two data folders, `grammar/` and `voices/`, and reads text as people save it."""

import codecs
from functools import cache
from pathlib import Path
from typing import Any

from parlour.cache import built_once


def folder(name: str) -> Path:
    """The folders sit inside an installed package, and beside a checked-out one."""
    package = Path(__file__).resolve().parent
    installed = package / name
    return installed if installed.is_dir() else package.parent / name


@cache
def languages() -> tuple[str, ...]:
    return tuple(sorted(path.parent.name for path in folder("voices").glob("*/language.toml")))


def read_text(path: Path) -> str:
    """Accepts a byte-order mark, UTF-16, the code page of an older Notepad, and any line ending."""
    raw = path.read_bytes()
    try:
        text = raw.decode(encoding_of(raw))
    except UnicodeError:
        text = raw.decode("cp1252")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def encoding_of(start: bytes) -> str:
    return "utf-16" if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"


def read_toml(path: Path) -> dict[str, Any]:
    """One of the game's own files."""
    return built_once(f"{path.parent.name}-{path.stem}", parse_toml, read_text(path))


def parse_toml(text: str) -> dict[str, Any]:
    import tomllib  # most starts need none

    return tomllib.loads(text)
