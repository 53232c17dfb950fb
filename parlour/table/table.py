"""One table of seats, through one game after another."""

from collections.abc import Collection
from dataclasses import replace
from datetime import date
from functools import partial
from typing import Any

from parlour.daily import Daily, daily
from parlour.fate import Fate
from parlour.language.reading import Reading
from parlour.narration.line import NARRATOR, Line
from parlour.narration.messages import message
from parlour.narration.phrasebook import Wording
from parlour.referee import Referee
from parlour.results import Attempt
from parlour.rules.edition import load_edition
from parlour.saves.record import Record
from parlour.seat.examples import situation
from parlour.seat.intent import Who
from parlour.seat.seat import Seat
from parlour.settings import Preferences, Settings
from parlour.table import news
from parlour.table.controls import SeatControls
from parlour.table.conversation import converse, read_for
from parlour.table.door import Reply, Status
from parlour.table.loading import Loading
from parlour.table.outcome import result_of
from parlour.table.puzzle import record_of
from parlour.table.storage import Storage


class Table:
    """Clients know it only as a `Door`.

    People who are `together` share a keyboard, and with it their preferences. `guests` have neither the host's files
    nor the game's settings. A table `for_a_program` shows a sole card unasked, and plays on once all people are out.
    """

    def __init__(
        self,
        record: Record,
        settings: Settings,
        storage: Storage,
        *,
        together: bool = True,
        for_a_program: bool = False,
        guests: Collection[str] = (),
        puzzle: date | None = None,
        can_serve: bool = False,
        fate: Fate | None = None,
    ) -> None:
        self.fate, self.today = fate or Fate(), date.today
        self.loading = Loading(self)
        self.settings, self.storage = settings, storage
        self.together, self.for_a_program, self.can_serve = together, for_a_program, can_serve
        self.referee: Referee
        self.seats: dict[str, Seat] = {}
        self.leaving = False
        self._games = 0
        self._began: dict[str, int] = {}
        self._due: dict[str, bool] = {}  # the seats that have news waiting, and whether each is to be prompted
        self.story = 0
        self.puzzle: tuple[Daily, Attempt] | None = None
        self._waiting = record  # the game, while a puzzle is open
        self.open_puzzle(puzzle) if puzzle else self.open(record)
        for guest in guests:
            self.seats[guest].is_guest = True

    @property
    def people(self) -> list[str]:
        return list(self.seats)

    @property
    def awaited(self) -> str | None:
        if asked := self.loading.awaited:
            return asked
        awaited = self.referee.public.awaited
        return awaited if awaited in self.seats and not self.referee.is_over else None

    def say(self, seat: str, text: str) -> Reply:
        return self.act(self.seats[seat], self.read(seat, text))

    def act(self, speaker: Seat, reading: Reading) -> Reply:
        shared, own = self._shared(), self._own(speaker)
        self.leaving, speaker.answers, speaker.is_curt = False, [], False
        smooth = converse(speaker, reading)
        self.loading.settle()
        moved = shared != self._shared() or own != self._own(speaker)
        if moved or not speaker.feed.repeating:
            speaker.feed.repeating = False
            self._settle()
            self._due[speaker.me] = moved or not smooth or self._due.get(speaker.me, False)
        if shared != self._shared():
            self._due |= dict.fromkeys(self.seats, True)
        self.storage.is_stale = True
        return self.reply_to(speaker, reading)

    def reply_to(self, speaker: Seat, reading: Reading) -> Reply:
        question, answers = speaker.dialogue.question, speaker.answers
        understood = bool(reading.intents or reading.why_not == "empty") and not (question and question.kind == "guess")
        return Reply(speaker.me, self.leaving, understood, answers[0] if len(answers) == 1 else None)

    def since(self, seat: str, number: int, public: bool = False) -> list[Line]:
        listener = self.seats[seat]
        if not public:
            if seat in self._due:
                news.brief(listener, self.referee.taken_back, prompting=self._due.pop(seat), leaving=self.leaving)
                self.storage.is_stale = True
            listener.narrate()
        self._store()
        if not listener.is_guest and (cause := self.storage.new_trouble()):
            warning = Wording(listener.preferences.lang)(message("saves.cannot_write", cause=cause))
            listener.feed.add([Line(NARRATOR, warning, "notice", public=public)])
        if not public:
            listener.feed.end_reply()
        return [line for line in listener.feed.lines[number:] if line.public or not public]

    def status(self, seat: str) -> Status:
        asked = self.seats[seat]
        question = asked.dialogue.question
        awaiting = "answer" if question and not question.is_at_the_end else asked.public.phase.value
        return Status(
            asked.view,
            asked.preferences,
            awaiting,
            situation(asked),
            bool(question),
            self._games,
            self._began[seat],
            asked.rounds,
        )

    def read(self, seat: str, text: str) -> Reading:
        return read_for(self.seats[seat], text)

    def say_in_public(self, seat: str, text: str) -> tuple[Reply, list[Line]]:
        bystander, self.leaving = self._new_seat(seat, self.seats[seat].preferences), False
        bystander.is_guest, bystander.memory.told.events = self.seats[seat].is_guest, len(bystander.view.log)
        intents = (intent for intent in self.read(seat, text).intents if intent.who is Who.ANYONE)
        if allowed := tuple(intent.but(confirmed=True) for intent in intents):
            converse(bystander, Reading(allowed))
        bystander.narrate()
        return Reply(seat, self.leaving), bystander.feed.lines

    def prefer(self, seat: str, **preferences: Any) -> None:
        self.seats[seat].table.change(**preferences)

    def close(self) -> None:
        self.storage.close(self.game)

    @property
    def record(self) -> Record:
        memories = {name: seat.memory for name, seat in self.seats.items()}
        own = {name: self.settings.own_part(seat.preferences) for name, seat in self.seats.items()}
        return Record(self.referee, memories, own, is_new=False, story=self.story)

    @property
    def game(self) -> Record:
        """That on the table, or else that which waits for the puzzle."""
        return self._waiting if self.puzzle else self.record

    def open_puzzle(self, day: date, opener: Seat | None = None, quietly: bool = False) -> None:
        for seat in self.seats.values():
            seat.narrate()
        self._waiting, edition = self.game if self.seats else self._waiting, load_edition()  # the same for everybody
        made = daily(day, edition.deck)
        self.open(record_of(made, edition), opener, made.me, (made, self.storage.attempt_at(day)), quietly)

    def close_puzzle(self, opener: Seat, quietly: bool) -> None:
        self.open(self._waiting, opener, self._waiting.referee.people[0], quietly=quietly)

    def open(
        self,
        record: Record,
        opener: Seat | None = None,
        suspect: str = "",
        puzzle: tuple[Daily, Attempt] | None = None,
        quietly: bool = False,
    ) -> None:
        """Puts a game on the table, in place of any other. Whoever opens it goes on as that suspect."""
        for seat in self.seats.values():
            seat.narrate()
        staying = {name: seat for name, seat in self.seats.items() if seat is not opener}
        staying |= {suspect: opener} if opener else {}
        self.referee, self.seats, self.story, self.puzzle = record.referee, {}, record.story, puzzle
        if not puzzle:
            self.settings = replace(self.settings, edition=self.referee.public.edition.name)
        if record.is_new and not puzzle and self.story != self.referee.seed:
            self.storage.note_story(self.story)
        self.referee.fate = self.fate
        self.loading.note(self.referee)
        self.referee.asks_for_sole_card = len(record.memories) > 1 and not self.for_a_program
        for name, memory in record.memories.items():
            given = self.settings.preferences  # whose name is that of the first to sit down
            given = replace(given, name="") if self.seats or staying else given
            seat = self.seats[name] = staying.get(name) or self._new_seat(name, given)
            memory.told.once += news.tips_heard(seat, but=memory.told.once)
            seat.me, seat.memory, seat.style = name, memory, self._style
            seat.preferences = replace(seat.preferences, **record.preferences.get(name, {}))
            seat.feed.forget()
            self._began[name] = len(seat.feed.lines)
            if not quietly:
                news.welcome(seat, record.is_new)
        self._games += 1
        self._due = dict.fromkeys(self.seats, True)
        self.storage.opened()
        self._settle()

    @property
    def _style(self) -> int:
        return self.referee.seed

    def _store(self) -> None:
        if self.puzzle:
            self.storage.note_attempt(self.puzzle[0].day, self.puzzle[1])
            return
        self.storage.save_itself(self.record, self.settings.lang)
        if played := result_of(self.referee):
            self.storage.note_game(played)

    def _new_seat(self, suspect: str, preferences: Preferences) -> Seat:
        return Seat(suspect, preferences, partial(SeatControls, self))

    def _settle(self) -> None:
        self.referee.shown_for = [name for name, seat in self.seats.items() if seat.preferences.auto_show]
        self.referee.repeated_for = [name for name, seat in self.seats.items() if seat.preferences.auto_repeat]
        if self.for_a_program or not self.referee.all_are_out:
            self.referee.play_on(waiting_for={name for name, seat in self.seats.items() if seat.dialogue.question})

    def _shared(self) -> object:
        return self._games, self.referee.public

    @staticmethod
    def _own(seat: Seat) -> object:
        return seat.preferences.lang, list(seat.dialogue.path)
