"""Cuts a line into words and punctuation."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from parlour.language.phrases import Phrase, spellings
from parlour.text import fold

_LETTERS = r"(?:[^\W\d_]|[\u0300-\u036f])+"
_PIECE = re.compile(rf"{_LETTERS}(?:['’‘`´]{_LETTERS})*|\d+|\.{{2,}}|(?<!\w)-|-(?!\w)|[^\w\s'’‘`´-]")
_APOSTROPHE = re.compile("['’‘`´]")
_HYPHENED = re.compile(r"(?<=[^\W\d]-)\w(?!-)")


class Word(NamedTuple):
    text: str
    start: int  # where it stands in the line as typed
    end: int
    corrected: bool = False
    clitic: bool = False  # a letter that leans on the word before: "Plum's" has no compass point


def split(text: str, language: str, correct: Callable[[str], Phrase] = lambda word: (word,)) -> Iterator[Word]:
    written_out = spellings(language)
    for match in _PIECE.finditer(text):
        piece = "…" if match[0].startswith(("..", "…")) else fold(match[0])
        whole = _APOSTROPHE.sub("", piece)
        for part in filter(None, [whole] if whole in written_out else _APOSTROPHE.split(piece)):
            corrected = correct(part)
            for word in (word for near in corrected for word in written_out.get(near, (near,))):
                leans = _HYPHENED.match(text, match.start()) or (part != whole and not piece.startswith(part))
                yield Word(word, *match.span(), corrected != (part,), bool(leans) and len(word) == 1 and word.isalnum())
