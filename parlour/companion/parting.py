"""Parts the news in a line from what it asks, so that a question does not hide a turn, nor a turn a question."""

import re
from typing import NamedTuple

from parlour.language.gists import ASIDES, REPORT
from parlour.language.hearing import FAINT, SURE, wishes_in
from parlour.language.lattice import Lattice
from parlour.language.reader import language_of
from parlour.language.reading import Moment
from parlour.language.wishes import Wish, Wishes
from parlour.rules.cards import Deck
from parlour.seat.intent import Cost

MOST_SENTENCES = 5
_SENTENCE = re.compile(r"[^.?!]+[.?!]*")
ORDERS = ("undo", "new_game", "quit", "save", "option", "detail", "speech", "sounds")


class Parted(NamedTuple):
    news: str
    asked: str = ""


def parted(text: str, language: str, deck: Deck, moment: Moment) -> Parted:
    """A sentence is parted only where it stands alone, as in dictation. Where the tagger is unsure, all may be news."""
    speller, sentences = language_of(language, deck).speller, _SENTENCE.findall(text)
    lines = [wishes_in(Lattice(each, speller), moment) for each in sentences[:MOST_SENTENCES]]
    if len(sentences) > 1:
        asked = [each for each, line in zip(sentences, lines, strict=False) if line and _only_asks(line)]
        return Parted("".join(each for each in sentences if each not in asked).strip(), "".join(asked).strip())
    if not (lines and (line := lines[0]) and _is_asked(last := line.found[-1])):
        return Parted(text)
    cut = line.lattice.words[last.words[0]].start if line.support([REPORT]) >= FAINT else 0
    return Parted(text[:cut].strip(), text[cut:])


def _only_asks(line: Wishes) -> bool:
    is_put = line.lattice.text.endswith("?") and any(each.label not in ASIDES for each in line.found)
    return line.support([REPORT]) < (SURE if is_put else FAINT) and (is_put or any(map(_is_asked, line.found)))


def _is_asked(wish: Wish) -> bool:
    is_for_the_notebook = wish.gist.cost is Cost.FREE or wish.gist.act in ORDERS
    return wish.chance >= SURE and wish.label not in (*ASIDES, REPORT, "other") and is_for_the_notebook
