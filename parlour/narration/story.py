"""Tells one seat what has happened. An opponent's turn takes three lines at most."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from parlour.narration import pictures
from parlour.narration.line import NARRATOR, Line
from parlour.narration.messages import YOU, Message, message, outcome
from parlour.narration.phrasebook import Wording
from parlour.narration.tale import Tale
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

QUIP_EVERY = 3  # turns, for a player by ear
CUES = {
    "prompt.turn": "turn",
    "prompt.turn_here": "turn",
    "prompt.turn_boxed_in": "turn",
    "prompt.card": "card",
    "prompt.sole_card": "card",
}


class Story:
    def __init__(
        self, view: View, wording: Wording, brief: bool, tale: int = 0, by_ear: bool = False, throws: bool = True
    ) -> None:
        self.view = view
        self.word = wording
        self.brief, self.by_ear, self.throws = brief, by_ear, throws
        self.tale = Tale(tale, view.public.deck)

    def tell(self, items: Sequence[Message | Event]) -> list[Line]:
        lines: list[Line] = []
        for turn, group in groupby(items, lambda item: item.turn if isinstance(item, Event) else None):
            run = list(group)
            events = [item for item in run if isinstance(item, Event)]
            told = list(self._turn(events)) if turn else []
            told[:1] = [replace(line, sounds=tuple(filter(None, map(self._sound_of, events)))) for line in told[:1]]
            if told and self._opens_a_turn(events[0]):
                told[0] = replace(told[0], opens_turn=True)
            lines += told
            lines += [self._line(item) for item in run if isinstance(item, Message)]
        return lines

    def _sound_of(self, event: Event) -> str:
        """Only what the listener does or is shown has a sound, so that each means one thing."""
        if isinstance(event, Won) or event.seat != self.view.me:
            return "end" * isinstance(event, Won)
        heard = {"dice": isinstance(event, Rolled), "card": isinstance(event, Answered) and event.card}
        return "door" if isinstance(event, Moved) and isinstance(event.to, str) else next(filter(heard.get, heard), "")

    def _opens_a_turn(self, event: Event) -> bool:
        """Of another player. The prompt opens one's own."""
        return event.seat != self.view.me and event == next(each for each in self.view.log if each.turn == event.turn)

    def _line(self, said: Message) -> Line:
        cue = said.slots.get("cue") or CUES.get(said.key) or "asks" * said.key.startswith(("prompt.", "ask."))
        line = Line(said.slots.get("speaker", NARRATOR), self.word(said), cue)
        line = replace(line, sounds=said.slots.get("sounds", (cue,) if cue in ("turn", "card") else ()))
        if "picture" not in said.slots:
            return line
        return replace(line, picture=pictures.draw(said, self.view, self.word), chart=pictures.chart(said))

    def _say(self, key: str, /, **slots: Any) -> Line:
        return Line(NARRATOR, self.word(message(key, **slots)))

    def _colour(self, key: str) -> str:
        return "" if self.brief else self.word.fresh(key)

    def _turn(self, events: Sequence[Event]) -> Iterator[Line]:
        events = self._worth_telling(events)
        throw = next((event.total for event in events if isinstance(event, Rolled)), None)
        moved = any(isinstance(event, Moved) for event in events)
        told = (event for event in self._without_old_passes(events) if not (isinstance(event, Rolled) and moved))
        lines = [*(line for event in told for line in self._event(event, throw)), *self._passes_so_far(events)]
        for speaker, run in groupby(lines, lambda line: line.speaker):
            joined = list(run)
            if text := " ".join(filter(None, (line.text for line in joined))):
                yield Line(speaker, text, gist="".join(line.gist for line in joined))
        if events and isinstance(events[-1], Won):
            yield from self._ending(events[-1])

    def _passes_so_far(self, events: Sequence[Event]) -> Iterator[Line]:
        """Whoever must choose a card hears first who has passed."""
        pending = self.view.public.pending
        if pending and pending.passed and self.view.showable and events and events[-1].turn == pending.turn:
            yield self._say("answer.passed", seats=list(pending.passed))

    def _without_old_passes(self, events: Sequence[Event]) -> Sequence[Event]:
        """They were told before the card was chosen."""
        if events and isinstance(first := events[0], Answered) and first.shower == self.view.me:
            return [replace(first, passed=()), *events[1:]]
        return events

    def _worth_telling(self, events: Sequence[Event]) -> Sequence[Event]:
        """Another's suggestion names the room, so the way there can be left out."""
        has_suggested = any(isinstance(event, Suggested) for event in events)
        if events[0].seat == self.view.me:
            return events
        if not self.throws or (self.brief and has_suggested):
            return [event for event in events if not isinstance(event, Rolled | Moved)]
        if self.by_ear and has_suggested:
            return [event for event in events if not isinstance(event, Moved) or event.by_passage]
        return events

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
                yield from self._called(event)
            case Suggested():
                said = message("event.suggests", seat=seat, remark=self._remark_on(event), **event.theory._asdict())
                yield Line(seat, self.word(said).replace(" ”", "”"))
                if event.summoned and event.theory.suspect == self.view.me:
                    yield self._say("event.summoned", room=event.theory.room)
                yield from self._called(event)
            case Answered():
                told = self._say("event.answered", parts=outcome(self.view.me, event))
                yield (
                    replace(told, gist=self._say("event.gist", parts=outcome(self.view.me, event)).text)
                    if mine
                    else told
                )
                yield from self._evidence(event) if mine else ()
            case Accused():
                yield self._say("event.accuses", seat=seat, **event.theory._asdict())
                if not event.right:
                    yield self._say("event.you_are_wrong" if mine else "event.wrong", seat=seat)
                    if not (mine or self.brief):
                        yield self._say("event.speech", seat=seat, remark=message(f"{seat}.errs"))
            case Resigned():
                yield self._say("event.resigned", seat=seat)
            case SteppedAside():
                yield self._say("event.stepped_aside", seat=seat, room=event.room)
            case BoxedIn():
                yield self._say("event.boxed_in", seat=seat)
        if mine and isinstance(event, Accused | Resigned) and self.view.envelope and not self.view.public.winner:
            yield self._say("event.envelope", **self.view.envelope._asdict())

    def _called(self, event: Suggested) -> Iterator[Line]:
        """Or that player's next turn would seem to begin in the wrong room."""
        suspect, public = event.theory.suspect, self.view.public
        if event.summoned and suspect in public.seats and suspect != self.view.me and not (self.brief or self.by_ear):
            yield self._say("event.other_summoned", seat=suspect)

    def _remark_on(self, event: Suggested) -> str:
        occasion = {event.seat: "names_self", self.view.me: "names_you"}.get(event.theory.suspect)
        if occasion and (remark := self._colour(f"{event.seat}.{occasion}")):
            return remark
        return "" if self.by_ear and event.turn % QUIP_EVERY else self._colour(f"{event.seat}.suggests")

    def _evidence(self, answer: Answered) -> Iterator[Line]:
        """Why the card that was shown is not the answer, and what its holder has to say."""
        own = (each for each in self.view.answers if each.seat == answer.seat and each.turn < answer.turn)
        is_new = answer.card not in (each.card for each in own)
        if is_new and not (self.brief or self.by_ear) and f"evidence.{answer.card}" in self.word.book.lines:
            yield self._say(f"evidence.{answer.card}")
        is_quiet = self.by_ear and answer.turn % QUIP_EVERY
        if (
            answer.shower
            and not is_quiet
            and (remark := self._colour(f"{answer.shower}.{'shows' if is_new else 'shows_again'}"))
        ):
            yield self._speech(answer.shower, remark)

    def _speech(self, suspect: str, words: str) -> Line:
        return Line(suspect, self.word(message("event.speech", seat=suspect, remark=words)))

    def _ending(self, won: Won) -> Iterator[Line]:
        mine, cards = won.seat == self.view.me, won.envelope._asdict()
        yield self._say("event.envelope", **cards)
        if won.envelope.suspect == self.view.me:
            yield self._say("event.it_was_you", variant=self.tale.number)
        yield self._speech(won.envelope.suspect, self.word(self.tale.confession(won.envelope)))
        if won.envelope.suspect == won.seat and not won.by_default:
            yield self._say("event.caught_yourself" if mine else "event.caught_self", seat=won.seat)
        yield self._say(
            "event.won_by_default" if won.by_default else "event.you_win" if mine else "event.won",
            seat=YOU if mine else won.seat,
        )
