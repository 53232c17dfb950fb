"""Standard input and output, made safe against bad bytes and poor terminals."""

import codecs
import io
import os
import sys
import unicodedata
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import TextIO, cast

from parlour.data import encoding_of

_PLAINER = dict(zip("“”„‘’–—…", ['"', '"', '"', "'", "'", "-", "-", "..."], strict=True))
ERRORS = "parlour.nearest"


def _nearest(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    letters = (_PLAINER.get(char, char) for char in error.object[error.start : error.end])
    return "".join(
        unicodedata.normalize("NFKD", char).encode("ascii", "ignore").decode() or "?" for char in letters
    ), error.end


codecs.register_error(ERRORS, _nearest)


def prepare() -> None:
    """A pipe is UTF-8 on every system. What a terminal cannot show becomes the nearest ASCII."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name) or Path(os.devnull).open("w")  # noqa: SIM115
        if isinstance(stream, io.TextIOWrapper):
            is_chosen = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=None if is_chosen else "utf-8", errors=ERRORS)
        setattr(sys, name, stream)


@cache
def _prepared(stream: TextIO) -> TextIO:
    """Only when the first line is wanted, since telling UTF-16 means waiting for it."""
    if isinstance(stream, io.TextIOWrapper):
        is_piped = not stream.isatty() and isinstance(stream.buffer, io.BufferedReader)
        encoding = encoding_of(cast(io.BufferedReader, stream.buffer).peek(2)) if is_piped else None
        stream.reconfigure(encoding=encoding, errors="replace", newline=None)
    return stream


def showable(text: str) -> str:
    encoding = sys.stdout.encoding or "ascii"
    return text.encode(encoding, ERRORS).decode(encoding)


def read_line(limit: int) -> str | None:
    """The next line, or None at the end. Of a longer line, just enough is kept to show that it is too long."""
    line = rest = _prepared(sys.stdin).readline(limit + 2) if sys.stdin else ""
    while rest and not rest.endswith("\n"):
        rest = sys.stdin.readline(1 << 20)
    return line.removesuffix("\n") if line else None


def lines(limit: int) -> Iterator[str]:
    return iter(lambda: read_line(limit), None)


def write(text: str) -> None:
    sys.stdout.write(text)
    sys.stdout.flush()
