"""One person's place at the table: the means that every intent has."""

from bisect import insort
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from parlour.deduction.knowledge import Knowledge
from parlour.deduction.page import Page
from parlour.narration.clock import rounds_of
from parlour.narration.messages import YOU, Message
from parlour.narration.phrasebook import Phrasebook, Wording, phrasebook
from parlour.narration.story import Story
from parlour.narration.tale import Tale
from parlour.rules import actions
from parlour.rules.actions import Action, Refused
from parlour.rules.board import Board
from parlour.rules.cards import Deck
from parlour.rules.engine import check
from parlour.rules.events import Event
from parlour.rules.state import Phase, Public, View
from parlour.seat.controls import Controls
from parlour.seat.feed import Feed
from parlour.seat.intent import Card, When
from parlour.seat.memory import Dialogue, Memory, Notes
from parlour.settings import Preferences

ACTION_AT: dict[When, type[Action]] = {
    When.MY_TURN: actions.Accuse,  # the one action that is open all through a turn
    When.SHOWING: actions.Show,
    When.IN_PLAY: actions.Resign,
}


class Seat:
    def __init__(self, me: str, preferences: Preferences, controls: Callable[["Seat"], Controls]) -> None:
        self.me = me
        self.preferences = preferences
        self.table = controls(self)
        self.memory = Memory()
        self.feed = Feed()
        self.is_guest = False
        self.style = 0  # decides which variant of each line comes first
        self.answers: list[object] = []  # to the questions of fact in the latest line
        self.pieces: Sequence[Sequence[Message]] = ()  # of the latest long answer
        self.piece = 0
        self.is_curt = False  # the latest line asked for very few words
        self._outbox: list[tuple[int, Message]] = []

    @property
    def view(self) -> View:
        return self.table.view

    @property
    def public(self) -> Public:
        return self.view.public

    @property
    def deck(self) -> Deck:
        return self.public.deck

    @property
    def board(self) -> Board:
        return self.public.board

    @property
    def knowledge(self) -> Knowledge:
        return Knowledge.of(self.view)

    @property
    def dialogue(self) -> Dialogue:
        return self.memory.dialogue

    @property
    def notes(self) -> Notes:
        return self.memory.notes

    @property
    def all_are_out(self) -> bool:
        return self.public.out.issuperset(self.table.people)

    @property
    def is_gathering(self) -> bool:
        """If so, its view is of no real game."""
        return bool(self.table.company and not self.table.company.me.is_dealt_in)

    @property
    def book(self) -> Phrasebook:
        return phrasebook(self.preferences.lang, self.deck)

    @property
    def tale(self) -> Tale:
        return Tale(self.table.story, self.deck)

    @property
    def is_by_ear(self) -> bool:
        return self.preferences.screen_reader or self.preferences.speak

    @property
    def is_terse(self) -> bool:
        return self.is_by_ear and self.preferences.terse

    @property
    def manners(self) -> tuple[str, ...]:
        return ("brief", "by_ear") if self.preferences.detail == "brief" else ("by_ear",) * self.is_terse

    @property
    def is_puzzling(self) -> bool:
        """If so, all the reasoning is the player's."""
        return bool(self.table.puzzle) and self.public.phase is not Phase.OVER

    @property
    def rounds(self) -> tuple[int, ...]:
        """The round of each turn, for a player who counts in those."""
        return rounds_of(self.view) if self.preferences.rounds and not (self.table.puzzle or self.deck.people) else ()

    def page(self, reasoned: bool = False) -> Page:
        reasoned = (reasoned or self.preferences.assist == "deduce") and not self.is_puzzling
        return Page.of(self.knowledge, self.notes.marks, reasoned)

    def is_new(self, news: str) -> bool:
        """True only the first time that it is asked in a game."""
        is_new = news not in self.memory.told.once
        self.memory.told.once += [news] * is_new
        return is_new

    def check(self, kind: type[Action]) -> None:
        check(self.public, self.me, kind)

    def require(self, when: When) -> None:
        """Raises `Refused` unless it is such a time."""
        over = self.public.phase is Phase.OVER
        if when in ACTION_AT:
            self.check(ACTION_AT[when])
        elif when is When.GAME_OVER and not over:
            raise Refused("not_over")
        elif when is When.WATCHING and (over or not self.all_are_out):
            raise Refused("game_over" if over else "still_playing")

    def may(self, when: When) -> bool:
        try:
            self.require(when)
        except Refused:
            return False
        return True

    def do(self, action: Action) -> None:
        self.table.do(action)
        self.dialogue.path, self.dialogue.choices = [], ()

    def tell(self, *messages: Message) -> None:
        """Two parts of a line may come to the same answer, which is given once."""
        told = [(len(self.view.log), message) for message in messages]
        self._outbox += told * any(each not in self._outbox for each in told)

    @contextmanager
    def as_curt_as_asked(self) -> Iterator[None]:
        """Where few words are wanted, only the first of all that is told meanwhile is kept, at its shortest."""
        start = len(self._outbox)
        yield
        for at, said in self._outbox[start : start + self.is_curt]:
            key = f"curt.{said.key}" if f"curt.{said.key}" in self.book.lines else said.key
            self._outbox[start:] = [(at, Message(key, said.slots))]
            self.dialogue.offer = self.dialogue.offer[:1]  # a yes must do no more than was said

    def tell_in_pieces(self, pieces: Sequence[Sequence[Message]], at: int = 0) -> None:
        """One now, and the others as they are asked for."""
        self.pieces, self.piece = pieces, at
        self.tell(*pieces[at] if pieces else (), *[Message("table.more")] * (at + 1 < len(pieces)))

    def tell_after(self, event: Event, message: Message) -> None:
        insort(self._outbox, (self.view.log.index(event) + 1, message), key=lambda each: each[0])

    def say(self, key: str, /, **slots: Any) -> None:
        self.tell(Message(key, slots))

    def narrate(self, with_events: bool = True) -> None:
        """Words all that this person has yet to hear, in the order in which it came about."""
        log, told, items = self.view.log, self.memory.told, list[Message | Event]()
        told.events = told.events if with_events else len(log)
        for events_before, message in self._outbox:
            items += [*log[told.events : events_before], message]
            told.events = max(told.events, min(events_before, len(log)))
        items += log[told.events :]
        told.events, self._outbox = len(log), []
        wording = Wording(self.preferences.lang, self.deck, self.style, told.lines, self.rounds, self.manners)
        is_brief = self.preferences.detail == "brief"
        story = Story(self.view, wording, is_brief, self.table.story, self.is_terse, self.preferences.rival_throws)
        self.feed.add(story.tell(items))

    def who(self, seat: str) -> str:
        return YOU if seat == self.me else seat

    def whom(self, seats: Iterable[str]) -> list[str]:
        return [self.who(seat) for seat in seats]

    def mention(self, *cards: object) -> None:
        for card in cards:
            if isinstance(card, str) and card in (*self.deck.cards, *self.deck.persons):
                self.dialogue.mentioned = [card, *(other for other in self.dialogue.mentioned if other != card)]

    def card(self, named: Card | None, kind: str = "card", pronoun: str | None = None) -> str | None:
        """With "me", "here" and pronouns resolved. None where the house cannot tell."""
        if named != "same":
            return {"me": self.me, "here": self.view.room}.get(named or "", named)
        cards = self.dialogue.mentioned
        if kind == "suspect" or pronoun:
            asker = [self.public.pending.seat] if self.view.showable and self.public.pending else []
            cast = self.public.edition.cast
            cards = [card for card in asker + cards if card in cast and pronoun in (None, cast[card].pronoun)]
        fitting = self.deck.persons if kind == "suspect" else self.deck.kinds.get(kind, self.deck.cards)
        return next((card for card in cards if card in fitting), None)

    def player(self, named: Card | None, pronoun: str | None = None) -> str | None:
        """Like `card`, for a suspect who must be in the game."""
        suspect, cast = self.card(named, "suspect", pronoun), self.public.edition.cast
        if named == "same" and suspect not in self.public.seats:  # "he" is no card that was only named
            heard = (*self.dialogue.mentioned, *(each.seat for each in reversed(self.view.answers)))
            players = (each for each in heard if each in self.public.after(self.me))
            return next((each for each in players if not pronoun or cast[each].pronoun in ("", pronoun)), None)
        if suspect and suspect not in self.public.seats:
            raise Refused("not_playing", suspect=suspect)
        return suspect
