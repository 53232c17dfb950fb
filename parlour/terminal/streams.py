"""Standard input and output, made safe against bad bytes and poor terminals."""

import codecs
import io
import sys
import unicodedata
from collections.abc import Iterator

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
    """A pipe is read as UTF-8 on every system. What a terminal cannot show becomes the nearest ASCII."""
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding=None if sys.stdin.isatty() else "utf-8-sig", errors="replace")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=ERRORS)


def showable(text: str) -> str:
    encoding = sys.stdout.encoding or "ascii"
    return text.encode(encoding, ERRORS).decode(encoding)


def read_line(limit: int) -> str | None:
    """The next line, or None at the end. Of a longer line, just enough is kept to show that it is too long."""
    line = rest = sys.stdin.readline(limit + 2) if sys.stdin else ""
    while rest and not rest.endswith("\n"):
        rest = sys.stdin.readline(1 << 20)
    return line.removesuffix("\n") if line else None


def lines(limit: int) -> Iterator[str]:
    return iter(lambda: read_line(limit), None)


def write(text: str) -> None:
    sys.stdout.write(text)
    sys.stdout.flush()
