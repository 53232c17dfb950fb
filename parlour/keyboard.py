"""One keyboard, which one person has or several pass round."""

from typing import Any

from parlour.language.reading import Reading
from parlour.narration.line import NARRATOR, Line
from parlour.narration.messages import message
from parlour.narration.phrasebook import Wording
from parlour.rules.edition import Edition
from parlour.seat.intent import Who
from parlour.settings import Preferences
from parlour.table.door import Door, Reply, Status

READY = ("yes", "end_turn")  # what may be said, besides nothing at all, to put the keyboard down


class Keyboard:
    """With no `handovers`, as for a program, it goes straight to whoever must speak next."""

    def __init__(self, table: Door, handovers: bool = True) -> None:
        self._table, self._handovers = table, handovers
        self.holder = ""  # whose words these are; empty while it is between two people
        self.leaving = False
        self._reply = Reply("")
        self._read: dict[str, int] = {}  # the number of the last line that each person has been shown
        self._game = 0
        self.opening = self._begin() + self._go_on()

    @property
    def seat(self) -> str:
        """The holder, or whoever is to take it up."""
        return self.holder or self._next_person

    @property
    def status(self) -> Status:
        return self._table.status(self.seat)

    @property
    def preferences(self) -> Preferences:
        return self.status.preferences

    @property
    def edition(self) -> Edition:
        return self.status.view.public.edition

    @property
    def bar(self) -> str:
        return self.status.bar if self.holder else self._line("status.handover").text

    @property
    def waits_for_enter(self) -> bool:
        return self.holder != self._next_person

    def to_json(self) -> dict[str, Any]:
        """Where the game stands, and what came of the latest line."""
        return self.status.to_json() | self._reply.to_json()

    def say(self, text: str) -> list[Line]:
        self.leaving, self._reply = False, Reply(self.seat)
        if not self.holder:
            return self._between_people(text)
        if self.waits_for_enter and not self.status.is_asked and _is_ready(self._table.read(self.holder, text)):
            self.holder = ""
            return [self._line("handover.cleared", "clear"), *self._go_on()]
        alone, number = len(self._table.people) == 1, self._read[self.holder]
        reply = self._reply = self._table.say(self.holder, text)
        self.holder, self.leaving = reply.seat, reply.leaving
        if self.status.game == self._game and self.leaving and self._hands_over:  # no hand may stay on the screen
            return [self._line("handover.cleared", "clear"), *self._go_on()[-1:]]
        if self.status.game == self._game:
            return self._go_on()
        if alone and len(self._table.people) == 1:
            self._game, self._read = self.status.game, {self.holder: number}
            return self._go_on()
        # Whoever is next must see nothing of the last person's.
        cleared = [self._line("handover.cleared", "clear")] if self._handovers else []
        return cleared + self._begin() + self._go_on()

    @property
    def parting(self) -> list[Line]:
        """For when it is left without a word."""
        return [self._line("handover.cleared", "clear")] * (self._hands_over and not self.leaving)

    def prefer(self, **preferences: Any) -> None:
        self._table.prefer(self.seat, **preferences)

    def close(self) -> None:
        self._table.close()

    @property
    def _hands_over(self) -> bool:
        return self._handovers and len(self._table.people) > 1

    @property
    def _next_person(self) -> str:
        return self._table.awaited or self.holder or self._table.people[0]

    def _begin(self) -> list[Line]:
        """The lines that open a game for everybody are shown once."""
        self.holder, began = "", {person: self._table.status(person).began for person in self._table.people}
        scenes = {person: self._table.since(person, number, public=True) for person, number in began.items()}
        self._read = {person: began[person] + len(scene) for person, scene in scenes.items()}
        self._game = self.status.game
        return scenes[self.seat]

    def _go_on(self) -> list[Line]:
        if not self._hands_over:
            self.holder = self._next_person
        if not self.holder:
            own = self.preferences
            warning = [self._line("handover.overheard", own_voice=own.speak)] * (own.speak or own.screen_reader)
            return [
                *warning,
                self._line(f"handover.call{'_named' * bool(own.name)}", "turn", seat=self.seat, name=own.name),
            ]
        lines = self._table.since(self.holder, self._read[self.holder])
        self._read[self.holder] += len(lines)
        if self.waits_for_enter and not self.status.is_asked and not self.leaving:
            lines.append(self._line("handover.ready", seat=self._next_person))
        return lines

    def _between_people(self, text: str) -> list[Line]:
        """Settings can be changed without hearing the private lines that wait. Anything else takes the keyboard."""
        reading = self._table.read(self.seat, text)
        meant = reading.intents + reading.guess
        if not meant or any(intent.who is not Who.ANYONE for intent in meant):
            self.holder = self.seat
            return [self._line("handover.taken", seat=self.holder), *self._go_on()]
        reply, lines = self._table.say_in_public(self.seat, text)
        self.leaving = reply.leaving
        return lines if self.leaving else lines + self._go_on()

    def _line(self, key: str, cue: str = "", **slots: Any) -> Line:
        return Line(NARRATOR, Wording(self.preferences.lang, self.edition.deck)(message(key, **slots)), cue)


def _is_ready(reading: Reading) -> bool:
    return reading.why_not == "empty" or any(intent.act() in READY for intent in reading.intents[:1])
