"""Plays a transcript, and says where the game differs from it."""

import difflib
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from parlour.files import write_safely
from parlour.keyboard import Keyboard
from parlour.narration.line import Line
from parlour.results import RECORD, ResultsFile
from parlour.rules.edition import load_edition
from parlour.rules.setup import Setup, SetupError
from parlour.saves.format import BadSave, read_save
from parlour.saves.record import Record
from parlour.saves.shelf import Shelf
from parlour.table.door import Door
from parlour.table.storage import Storage
from parlour.table.table import Table
from parlour.transcripts.script import SIGNS, Exchange, Expectation, Malformed, Script, place_from

FACTS = "place PIECE, winner, player, awaiting, out, understood, answer, told SEAT and not told SEAT"


@dataclass(frozen=True)
class Failure:
    path: Path
    number: int
    typed: str | None
    expected: str
    actual: str

    def __str__(self) -> str:
        moment = "in the opening" if self.typed is None else f"after > {self.typed}"
        expected, actual = (text.replace("\n", "\n" + " " * 12) for text in (self.expected, self.actual))
        return f"{self.path}:{self.number}: {moment}\n  expected: {expected}\n  actual:   {actual}"


def written(lines: Sequence[Line]) -> list[str]:
    """A reply as a transcript holds it. Notices are about the machine, not the game."""
    return [line.text.strip() for line in lines if line.cue != "notice"]


def escaped(text: str) -> str:
    return "\\" * (text[:1] in SIGNS) + text


def _in_words(value: object) -> str:
    if isinstance(value, list):
        return " ".join(value) or "nothing"
    return "yes" if value is True else "no" if value is False else "absent" if value is None else str(value)


def _loose(text: str) -> str:
    return " ".join(text.casefold().translate(str.maketrans("“”„’", '"""\'')).split())


class Performance:
    """One run of a script, with a folder of its own for saves."""

    def __init__(self, script: Script) -> None:
        self.script = script
        self.failures: list[Failure] = []
        self.replies: list[list[str]] = []
        self._told: dict[str, list[str]] = defaultdict(list)
        with tempfile.TemporaryDirectory() as home:
            self._table = self._begin(Shelf(Path(home)))
            self._keyboard = Keyboard(self._table, handovers=not script.for_a_program)
            for exchange in script.exchanges:
                self._play(exchange)

    def _begin(self, shelf: Shelf) -> Door:
        script, edition = self.script, load_edition()
        try:
            for save in script.saves:
                shelf.put(save)
            setup = Setup.from_json(script.situation, edition)
            record = (
                read_save(script.resume, edition)
                if script.resume
                else Record.dealt(edition, script.settings, script.seed, setup, script.story)
            )
        except (SetupError, BadSave) as error:
            raise Malformed(script.path, script.exchanges[0].number, f"the header gives no game: {error}") from None
        storage = Storage(shelf, autosave=True, results_file=ResultsFile(shelf.named.parent / RECORD))
        return Table(record, script.settings, storage, for_a_program=script.for_a_program, puzzle=script.puzzle)

    def _play(self, exchange: Exchange) -> None:
        reply = written(self._keyboard.opening if exchange.typed is None else self._keyboard.say(exchange.typed))
        self.replies.append(reply)
        self._told[self._keyboard.holder] += reply
        for number, expected, actual in self._differences(exchange, reply):
            self.failures.append(Failure(self.script.path, number, exchange.typed, expected, actual))

    def _differences(self, exchange: Exchange, reply: list[str]) -> Iterator[tuple[int, str, str]]:
        whole = [wish for wish in exchange.expectations if not wish.sign]
        matcher = difflib.SequenceMatcher(None, [wish.text for wish in whole], reply, autojunk=False)
        for change, start, end, first, last in matcher.get_opcodes() if self.script.exact else ():
            if change != "equal":
                number = whole[min(start, len(whole) - 1)].number if whole else exchange.number
                yield (
                    number,
                    "\n".join(wish.text for wish in whole[start:end]) or "(nothing)",
                    "\n".join(reply[first:last]) or "(nothing)",
                )
        for wish in exchange.expectations:
            if wish.sign == "@":
                yield from self._fact(wish)
            elif wish.sign and (_loose(wish.text) in _loose(" ".join(reply))) != (wish.sign == "+"):
                yield wish.number, f"{'to find' if wish.sign == '+' else 'not to find'}: {wish.text}", "\n".join(reply)

    def _fact(self, wish: Expectation) -> Iterator[tuple[int, str, str]]:
        name, _, value = (part.strip() for part in wish.text.partition(":"))
        public = self._keyboard.status.view.public
        actual: object
        match name.lower().split():
            case ["place", piece] if piece in public.places:
                place = public.places[piece]
                actual = place if isinstance(place, str) else list(place)
                holds = actual == place_from(value)
            case [("winner" | "player" | "awaiting" | "out") as fact]:
                out = " ".join(seat for seat in public.seats if seat in public.out)
                actual = {**self._keyboard.status.to_json(), "player": public.player, "out": out}[fact] or "nobody"
                holds = set(str(actual).split()) == set(value.lower().replace(",", " ").split())
            case [("understood" | "answer") as fact]:
                actual = _in_words(self._keyboard.to_json().get(fact))
                holds = set(actual.split()) == set(value.lower().replace(",", " ").split())
            case [*negated, "told", seat] if seat in public.seats and negated in ([], ["not"]) and value:
                actual = "\n".join(self._all_told(seat))
                holds = (_loose(value) in _loose(actual)) != bool(negated)
            case _:
                cause = f"the facts are: {FACTS}"
                raise Malformed(self.script.path, wish.number, cause)
        if not holds:
            yield wish.number, wish.text, str(actual)

    def _all_told(self, seat: str) -> list[str]:
        """For a computer's seat, what a person sitting there would have been told."""
        return self._told[seat] if seat in self._table.people else written(self._table.since(seat, 0))


def replay(script: Script) -> list[Failure]:
    if not any(exchange.expectations for exchange in script.exchanges):
        raise Malformed(script.path, script.exchanges[0].number, "this transcript checks nothing")
    return Performance(script).failures


def update(script: Script) -> None:
    """Rewrites the whole-output lines. Checks, comments and the header stay as they are."""
    if not script.exact:
        return
    replies = dict(zip((exchange.number for exchange in script.exchanges), Performance(script).replies, strict=True))
    stale = {wish.number for exchange in script.exchanges for wish in exchange.expectations if not wish.sign}
    lines = []
    for number, line in enumerate(script.source, 1):
        lines += [] if number in stale else [line, *map(escaped, replies.get(number, ()))]
    if lines != script.source:
        write_safely(script.path, "\n".join(lines))
