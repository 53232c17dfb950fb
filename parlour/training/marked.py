"""Reads lines whose wishes are labelled. docs/languages.md has both notations."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from parlour import data
from parlour.language.gists import ASKED, MOMENTS, OFFER, gists

_MARK = re.compile(r"\{(?P<gist>\w+): *|(?P<name>\[)|(?:=(?P<value>\w+))?(?P<named>])|(?P<wished>})")


class Span(NamedTuple):
    label: str  # a gist; or for a name, what it stands for, if that is not the card of that name
    letters: range


class Marked(NamedTuple):
    text: str
    moment: tuple[str, ...]  # none, where any that suits its gists will do
    wishes: tuple[Span, ...]
    names: tuple[Span, ...]
    is_exact: bool = True  # or else each wish is somewhere in its span, among talk

    @property
    def gists(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(each.label for each in self.wishes))


def read_marked(paths: Iterable[Path]) -> Iterator[Marked]:
    """A heading gives the moment of the lines below it, or in `gists/` their gists."""
    for path in paths:
        heading: tuple[str, ...] = ()
        for line in filter(None, map(str.strip, data.read_text(path).splitlines())):
            if line.startswith("## "):
                heading = tuple(re.split("[+ ]", line.removeprefix("## ")))
                continue
            marked = _marked(line, heading)
            if "gists" in path.parts[-3:]:
                wishes = tuple(Span(name, range(len(marked.text))) for name in heading)
                marked = marked._replace(moment=(), wishes=wishes, is_exact=False)
            if not heading or {*marked.gists} - gists().keys() or {*marked.moment} - {*MOMENTS, OFFER, ASKED}:
                raise ValueError(f"{path}: {line!r} has a gist or a moment that gists.toml has not")
            yield marked


def _marked(line: str, moment: tuple[str, ...]) -> Marked:
    text, wishes, names = "", list[Span](), list[Span]()
    gist, wish, name, at = "", 0, 0, 0
    for mark in _MARK.finditer(line):
        text, at = text + line[at : mark.start()], mark.end()
        if mark["gist"]:
            gist, wish = mark["gist"], len(text)
        elif mark["name"]:
            name = len(text)
        elif mark["named"]:
            names.append(Span(mark["value"] or "", range(name, len(text))))
        else:
            wishes.append(Span(gist, range(wish, len(text))))
    return Marked(text + line[at:], moment, tuple(wishes), tuple(names))
