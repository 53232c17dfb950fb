"""Parts the news in a line from what it asks, so that a question does not hide a turn, nor a turn a question."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from parlour.language.gists import ASIDES, REPORT
from parlour.language.hearing import FAINT, PROBABLE, SURE, wishes_in
from parlour.language.lattice import Lattice
from parlour.language.reader import language_of
from parlour.language.reading import Moment
from parlour.language.wishes import Wish, Wishes
from parlour.rules.cards import Deck
from parlour.seat.intent import Cost

MOST_SENTENCES = 5
FEW_WORDS = 4
OF_CARDS = ("hint", "suppose", "bluff", "note")  # wishes that name cards as news does
_SENTENCE = re.compile(r"[^.?!]+[.?!]*")
ORDERS = ("undo", "new_game", "quit", "save", "option", "detail", "speech", "sounds")


class Parted(NamedTuple):
    news: str
    asked: str = ""
    is_no_news: bool = False  # the tagger is sure of that
    reply: str = ""  # "yes" or "no", where a question is open


def parted(text: str, language: str, deck: Deck, moment: Moment) -> Parted:
    """A sentence is parted only where it stands alone, as in dictation. Where the tagger is unsure, all may be news."""
    speller, sentences = language_of(language, deck).speller, _SENTENCE.findall(text)
    lines = [wishes_in(Lattice(each, speller), moment) for each in sentences[:MOST_SENTENCES]]
    whole = wishes_in(Lattice(text, speller), moment) if len(sentences) > 1 else next(iter(lines), None)
    reply = next((each.gist.act for each in whole.found if _is_a_reply(each)), "") if whole else ""
    if whole and _is_no_news(whole) and all(each.support([REPORT]) < FAINT for each in lines if each):
        return Parted("", text, is_no_news=True, reply=reply)
    return _parted(text, sentences, lines)._replace(reply=reply)


def _is_no_news(line: Wishes) -> bool:
    """A few words may answer the notebook's question, and a card is news unless it is plainly asked about."""
    has_cards = any(each.card in line.view.public.deck.cards for each in line.lattice.tokens)
    is_asked = any(each.gist.act in OF_CARDS and each.chance >= SURE for each in line.found)
    is_long = len(line.lattice.words) > FEW_WORDS
    return is_long and (is_asked or not has_cards) and line.support([REPORT]) < FAINT


def _is_a_reply(wish: Wish) -> bool:
    return wish.label in ("agree", "no") and wish.chance >= PROBABLE


def _parted(text: str, sentences: Sequence[str], lines: Sequence[Wishes | None]) -> Parted:
    if len(sentences) > 1:
        asked = [each for each, line in zip(sentences, lines, strict=False) if line and _only_asks(line)]
        talk = [each for each, line in zip(sentences, lines, strict=False) if line and _is_no_news(line)]
        return Parted(
            "".join(each for each in sentences if each not in (*asked, *talk)).strip(), "".join(asked).strip()
        )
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
