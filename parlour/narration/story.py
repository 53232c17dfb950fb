"""Tells one seat what has happened. An opponent's turn takes three lines at most."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from parlour.narration import pictures
from parlour.narration.line import NARRATOR, Line
from parlour.narration.messages import YOU, Message, message, outcome
from parlour.narration.phrasebook import Wording
from parlour.rules.events import (
    Accused,
    Answered,
    BoxedIn,
    Event,
    Moved,
    Resigned,
    Rolled,
    SteppedAside,
    Suggested,
    Won,
)
from parlour.rules.state import View

CUES = {
    "prompt.turn": "turn",
    "prompt.turn_here": "turn",
    "prompt.turn_boxed_in": "turn",
    "prompt.card": "card",
    "prompt.sole_card": "card",
}


class Story:
    def __init__(self, view: View, wording: Wording, brief: bool) -> None:
        self.view = view
        self.word = wording
        self.brief = brief

    def tell(self, items: Sequence[Message | Event]) -> list[Line]:
        lines: list[Line] = []
        for turn, group in groupby(items, lambda item: item.turn if isinstance(item, Event) else None):
            run = list(group)
            lines += self._turn([item for item in run if isinstance(item, Event)]) if turn else []
            lines += [self._line(item) for item in run if isinstance(item, Message)]
        return lines

    def _line(self, said: Message) -> Line:
        picture = pictures.draw(said, self.view, self.word) if "picture" in said.slots else ()
        return Line(NARRATOR, self.word(said), said.slots.get("cue") or CUES.get(said.key, ""), picture)

    def _say(self, key: str, /, **slots: Any) -> Line:
        return Line(NARRATOR, self.word(message(key, **slots)))

    def _colour(self, key: str) -> str:
        return "" if self.brief else self.word.fresh(key)

    def _turn(self, events: Sequence[Event]) -> Iterator[Line]:
        if self.brief and any(isinstance(event, Suggested) and event.seat != self.view.me for event in events):
            events = [
                event for event in events if not isinstance(event, Rolled | Moved)
            ]  # the suggestion names the room
        throw = next((event.total for event in events if isinstance(event, Rolled)), None)
        moved = any(isinstance(event, Moved) for event in events)
        lines = [
            line for event in events if not (isinstance(event, Rolled) and moved) for line in self._event(event, throw)
        ]
        for speaker, run in groupby(lines, lambda line: line.speaker):
            if text := " ".join(filter(None, (line.text for line in run))):
                yield Line(speaker, text)
        if isinstance(events[-1], Won):
            yield from self._ending(events[-1])

    def _event(self, event: Event, throw: int | None) -> Iterator[Line]:
        mine = event.seat == self.view.me
        seat = YOU if mine else event.seat
        match event:
            case Rolled():
                yield self._say("event.rolled", seat=seat, throw=event.total)
            case Moved():
                way = "passage" if event.by_passage else "room" if isinstance(event.to, str) else "corridor"
                yield self._say(f"event.{way}{'_thrown' * bool(throw)}", seat=seat, throw=throw, room=event.to)
                if mine and isinstance(event.to, str):
                    yield Line(NARRATOR, self._colour(f"room.{event.to}"))
            case Suggested() if mine:
                yield self._say("event.you_suggest", **event.theory._asdict())
            case Suggested():
                said = message(
                    "event.suggests", seat=seat, remark=self._colour(f"{seat}.suggests"), **event.theory._asdict()
                )
                yield Line(seat, self.word(said).replace(" ”", "”"))
                if event.summoned and event.theory.suspect == self.view.me:
                    yield self._say("event.summoned", room=event.theory.room)
            case Answered():
                yield self._say("event.answered", parts=outcome(self.view.me, event))
                if mine and event.shower and (remark := self._colour(f"{event.shower}.shows")):
                    yield self._speech(event.shower, remark)
            case Accused():
                yield self._say("event.accuses", seat=seat, **event.theory._asdict())
                if not event.right:
                    yield self._say("event.you_are_wrong" if mine else "event.wrong", seat=seat)
            case Resigned():
                yield self._say("event.resigned", seat=seat)
            case SteppedAside():
                yield self._say("event.stepped_aside", seat=seat, room=event.room)
            case BoxedIn():
                yield self._say("event.boxed_in", seat=seat)
        if mine and isinstance(event, Accused | Resigned) and self.view.envelope and not self.view.public.winner:
            yield self._say("event.envelope", **self.view.envelope._asdict())

    def _speech(self, suspect: str, words: str) -> Line:
        return Line(suspect, self.word(message("event.speech", seat=suspect, remark=words)))

    def _ending(self, won: Won) -> Iterator[Line]:
        mine, cards = won.seat == self.view.me, won.envelope._asdict()
        yield self._say("event.envelope", **cards)
        if won.envelope.suspect == self.view.me:
            yield self._say("event.it_was_you")
        yield self._speech(won.envelope.suspect, self.word(message(f"{won.envelope.suspect}.confesses", **cards)))
        yield self._say(
            "event.won_by_default" if won.by_default else "event.you_win" if mine else "event.won",
            seat=YOU if mine else won.seat,
        )
