"""Runs the evening: which game is on, who has the keyboard, and what each person hears."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any

from parlour.conversation import news
from parlour.conversation.memory import Memory
from parlour.conversation.messages import Message, message
from parlour.conversation.prompts import prompt
from parlour.conversation.talk import Talk
from parlour.files import write_safely
from parlour.language.acts import Act
from parlour.narration.line import NARRATOR, Line
from parlour.narration.phrasebook import Wording
from parlour.narration.story import Story
from parlour.rules.setup import Setup, choose_seats, deal
from parlour.saves.format import write_save
from parlour.saves.shelf import Shelf
from parlour.session import Session
from parlour.settings import Settings, SettingsFile
from parlour.table import Table

REMEMBERED_LINES = 200


@dataclass(frozen=True)
class Venue:
    """What the front end wants of the game."""

    shelf: Shelf
    autosave: bool = False
    settings_file: SettingsFile | None = None
    for_a_program: bool = False  # no handovers, and no pause once all the people are out


@dataclass
class Scrollback:
    """What one person has been told, for "say that again" and "the line before"."""

    lines: list[Line] = field(default_factory=list)
    last_reply: list[Line] = field(default_factory=list)
    cursor: int = 0

    def add(self, reply: list[Line]) -> None:
        self.lines = [*self.lines, *reply][-REMEMBERED_LINES:]
        self.last_reply, self.cursor = reply, len(self.lines) - 1


def new_session(settings: Settings, seed: int, setup: Setup) -> Session:
    seats = choose_seats(settings.people, settings.opponents, setup)
    levels = {seat: settings.level for seat in seats if seat not in settings.people}
    table = Table(deal(seats, settings.options, seed, setup), levels, seed, setup.throws)
    return Session(table, {seat: Memory() for seat in table.people}, settings.assist == "deduce")


class Host:
    def __init__(self, settings: Settings, venue: Venue) -> None:
        self.settings = settings
        self.venue = venue
        self.session: Session
        self.keyboard = ""  # whose words these are; empty while the keyboard is between two people
        self.scrollbacks: dict[str, Scrollback] = {}
        self.reply: list[Line] = []
        self.repeating = False  # the reply is an old one, and is not to be remembered again
        self.leaving = False
        self.kept: object = None  # the game's progress when it was last saved or loaded by name
        self.held: dict[str, list[Line]] = {}  # for a program: lines whose seat is not the next to speak
        self.autosave: Path | None = None
        self.warned = False

    @property
    def talk(self) -> Talk:
        return self.session.talks[self.keyboard or self.next_person]

    @property
    def next_person(self) -> str:
        awaited = self.session.table.public.awaited
        if awaited in self.session.talks and not self.session.is_over:
            return awaited
        return self.keyboard or next(iter(self.session.talks))

    @property
    def hands_over(self) -> bool:
        return len(self.session.talks) > 1 and not self.venue.for_a_program

    def open(self, session: Session, resumed: bool = False) -> None:
        """Puts a game on the table, in place of any other."""
        shared = bool(self.keyboard) and len(self.session.talks) + len(session.talks) > 2
        if self.keyboard:
            self.flush()
        self.session, self.keyboard, self.kept, self.held = session, "", None, {}
        if shared:  # whoever is next must see nothing of the last person's
            self.reply = []
            self.announce([message("handover.cleared")] if self.hands_over else [], cue="clear")
        self.scrollbacks = {seat: Scrollback() for seat in session.talks}
        session.asks_for_sole_card = self.hands_over
        if not resumed:
            self.announce(news.scene(session.table.public))
        for talk in session.talks.values():
            talk.tell(*(news.recap(talk) if resumed else news.introduction(talk)))
        if not session.all_are_out:
            session.settle()
        self.keyboard = "" if self.hands_over else self.next_person

    def open_another(self, **changes: Any) -> None:
        """The new seed follows from the old, so that a transcript can go on into a second game."""
        seed = Random(f"{self.session.table.seed}/next").getrandbits(48)
        self.change(**changes)
        self.open(new_session(self.settings, seed, Setup()))

    def change(self, **changes: Any) -> None:
        for key, value in changes.items():
            setattr(self.settings, key, value)
        try:
            if self.venue.settings_file and changes:
                self.venue.settings_file.remember(changes)
        except (OSError, ValueError) as error:
            self._warn(error)

    def announce(self, messages: Iterable[Message], cue: str = "") -> None:
        """Says something that everyone may hear."""
        word = Wording(self.settings.lang, self.session.table.seed)
        self.reply += [Line(NARRATOR, word(said), cue) for said in messages]

    def flush(self) -> None:
        """Words all that the person at the keyboard has yet to hear."""
        talk = self.talk
        wording = Wording(self.settings.lang, self.session.table.seed, talk.memory.said)
        self.reply += Story(talk.view, wording, brief=self.settings.detail == "brief").tell(talk.drain())

    def carry_on(self, prompting: bool) -> None:
        """After a line has been heard: lets the others play, then tells the news and asks for what comes next."""
        session = self.session
        if self.venue.for_a_program or not session.all_are_out:
            session.settle()
        if not self.hands_over and self.keyboard != self.next_person:
            self.held[self.keyboard], self.keyboard = self.reply, self.next_person
            self.reply = self.held.pop(self.keyboard, [])
        if not self.keyboard:
            self._call_next_person()
            return
        talk = self.talk
        news.tell_news(talk)
        if session.is_over:
            news.close(talk, session.taken_back)
        elif session.all_are_out and not talk.memory.question:
            talk.ask("watch", Act("watch"))
        if not self.leaving and (prompting or talk.memory.question or talk.view.showable):
            talk.tell(*prompt(talk), *(news.tip(talk) if self.settings.tips and self.settings.detail == "full" else ()))
        if self.keyboard != self.next_person and not talk.memory.question and not self.leaving:
            talk.say("handover.ready", seat=self.next_person)
        self.flush()

    def put_keyboard_down(self) -> None:
        self.keyboard = ""
        self.announce([message("handover.cleared")], cue="clear")
        self._call_next_person()

    def _call_next_person(self) -> None:
        if self.settings.speak or self.settings.screen_reader:
            self.announce([message("handover.overheard", own_voice=self.settings.speak)])
        self.announce([message("handover.call", seat=self.next_person)], cue="turn")

    def save_itself(self) -> None:
        if not self.venue.autosave:
            return
        self.autosave = self.autosave or self.venue.shelf.new_autosave()
        try:
            if self.session.is_over:
                self.autosave.unlink(missing_ok=True)
            else:
                write_safely(self.autosave, write_save(self.session, "", self.settings.lang))
        except OSError as error:
            self._warn(error)

    def close(self) -> None:
        """A game that was never begun must not crowd out the older ones."""
        if self.autosave and not self.session.is_begun and len(self.venue.shelf.unfinished()) > 1:
            self.autosave.unlink(missing_ok=True)

    def _warn(self, error: Exception) -> None:
        if not self.warned:
            self.announce([message("saves.cannot_write", cause=str(error))], cue="notice")
        self.warned = True
