"""Plays a transcript, and says where the game differs from it."""

import difflib
import re
import tempfile
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from parlour.files import write_safely
from parlour.narration.line import Line
from parlour.results import RECORD
from parlour.rules.actions import Refused
from parlour.rules.setup import SetupError
from parlour.saves.format import BadSave
from parlour.saves.shelf import Shelf
from parlour.text import fold
from parlour.transcripts.play import PlayingBack, Strayed
from parlour.transcripts.script import SIGNS, Exchange, Expectation, Malformed, Script, place_from
from parlour.transcripts.stages import STAGES, Heard, NoSpeaker, Stage

QUOTES, ALIKE = "\"'“”„‘’`", str.maketrans("“”„’şţ", '"""\'șț')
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
    return " ".join(unicodedata.normalize("NFKC", text).casefold().translate(ALIKE).split())


def _is_in(wanted: str, text: str) -> bool:
    """A number is never found inside a longer one."""
    wanted = _loose(wanted)
    before, after = (edge * end.isdigit() for edge, end in ((r"(?<!\d)", wanted[:1]), (r"(?!\d)", wanted[-1:])))
    return bool(re.search(before + re.escape(wanted) + after, _loose(text)))


def _may_be_in(unwanted: str, text: str) -> bool:
    """However it was meant: quotation marks, a comment or a missing accent must not keep a check from firing."""
    bare = unwanted.partition(" #")[0].strip().strip(QUOTES)
    return _is_in(unwanted, text) or bool(
        bare and _is_in(fold(bare), fold(text)) and not _differs_in_accents(bare, text)
    )


def _differs_in_accents(bare: str, text: str) -> bool:
    """One that has accents of its own is meant with just those."""
    return not bare.isascii() and not _is_in(bare, text)


class Performance:
    """One run of a script, with a folder of its own for saves."""

    def __init__(self, script: Script) -> None:
        self.script = script
        self.failures: list[Failure] = []
        self.replies: list[list[str]] = []
        self._told: dict[str, list[str]] = defaultdict(list)
        self._knowable: dict[str, dict[str, None]] = defaultdict(dict)
        self._fate, wishes = PlayingBack(), (wish for each in script.exchanges for wish in each.expectations)
        self._follows_seats = any(wish.sign == "@" and "told" in wish.text.lower() for wish in wishes)
        with tempfile.TemporaryDirectory() as home:
            self._home = Path(home)
            for exchange in script.exchanges:
                if not self._play(exchange):
                    break

    def _play(self, exchange: Exchange) -> bool:
        """Returns whether the play can go on."""
        self._fate.cue(exchange.steps)
        try:
            heard = self._heard(exchange)
            if self._fate.waiting:
                raise Strayed(self._fate.waiting[0], "a person's turn to speak")
        except (Strayed, Refused) as stray:
            expected, actual = stray.args if isinstance(stray, Strayed) else ("moves within the rules", stray.reason)
            self.failures.append(Failure(self.script.path, exchange.number, exchange.typed, expected, actual))
            return False
        self.replies.append(reply := written(heard.get(self._stage.speaker, [])))
        for seat, lines in heard.items():
            self._told[seat] += written(lines)
        for seat in self._stage.public.seats if self._follows_seats else ():  # an undo must not unsay anything
            self._knowable[seat] |= dict.fromkeys(written(list(self._stage.knowable(seat))))
        for number, expected, actual in self._differences(exchange, reply):
            self.failures.append(Failure(self.script.path, number, exchange.typed, expected, actual))
        return True

    def _heard(self, exchange: Exchange) -> Heard:
        script, is_first = self.script, exchange.typed is None
        try:
            for save in (*script.saves * is_first, *exchange.saves):
                Shelf(self._home).put(save)
            if is_first:
                if script.record:
                    write_safely(self._home / RECORD, script.record)
                self._stage: Stage = STAGES.get(script.mode, Stage)(script, self._home, self._fate)
            return self._stage.say(exchange.typed)
        except (SetupError, BadSave) as error:
            raise Malformed(script.path, exchange.number, f"this gives no game: {error}") from None
        except NoSpeaker as error:
            raise Malformed(script.path, exchange.number, error) from None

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
            elif wish.sign and (_is_in if wish.sign == "+" else _may_be_in)(wish.text, " ".join(reply)) != (
                wish.sign == "+"
            ):
                yield wish.number, f"{'to find' if wish.sign == '+' else 'not to find'}: {wish.text}", "\n".join(reply)

    def _fact(self, wish: Expectation) -> Iterator[tuple[int, str, str]]:
        name, _, value = (part.strip() for part in wish.text.partition(":"))
        public = self._stage.public
        actual: object
        match name.lower().split():
            case ["place", piece] if piece in public.places:
                place = public.places[piece]
                actual = place if isinstance(place, str) else list(place)
                holds = actual == place_from(value)
            case [("winner" | "player" | "awaiting" | "out") as fact]:
                out = " ".join(seat for seat in public.seats if seat in public.out)
                actual = {"winner": None, **self._stage.to_json(), "player": public.player, "out": out}[
                    fact
                ] or "nobody"
                holds = set(str(actual).split()) == set(value.lower().replace(",", " ").split())
            case [("understood" | "answer") as fact]:
                actual = _in_words(self._stage.to_json().get(fact))
                holds = set(actual.split()) == set(value.lower().replace(",", " ").split())
            case [*negated, "told", seat] if seat in public.seats and negated in ([], ["not"]) and value:
                is_a_computer = seat not in self._told and not (self._stage.table and seat in self._stage.table.seats)
                actual = "\n".join(
                    [*self._told.get(seat, []), *(self._knowable[seat] if negated or is_a_computer else ())]
                )
                holds = not _may_be_in(value, actual) if negated else _is_in(value, actual)
            case _:
                cause = f"the facts are: {FACTS}"
                raise Malformed(self.script.path, wish.number, cause)
        if not holds:
            yield wish.number, wish.text, str(actual)


def replay(script: Script) -> list[Failure]:
    if not any(exchange.expectations for exchange in script.exchanges):
        raise Malformed(script.path, script.exchanges[0].number, "this transcript checks nothing")
    return Performance(script).failures


def update(script: Script) -> None:
    """Rewrites the whole-output lines. Checks, comments and the header stay as they are."""
    if not script.exact:
        return
    played = Performance(script).replies
    if len(played) < len(script.exchanges):
        return  # it has strayed, which a replay will say
    replies = dict(zip((exchange.number for exchange in script.exchanges), played, strict=True))
    stale = {wish.number for exchange in script.exchanges for wish in exchange.expectations if not wish.sign}
    lines = []
    for number, line in enumerate(script.source, 1):
        lines += [] if number in stale else [line, *map(escaped, replies.get(number, ()))]
    if lines != script.source:
        write_safely(script.path, "\n".join(lines))
