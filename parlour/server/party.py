"""The people round one shared table: who comes, who goes, and what each is told. It touches no socket."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import date
from functools import partial
from secrets import randbits

from parlour.intents.consent import Yes
from parlour.intents.party import Chat, Invite, named
from parlour.language.reading import LONGEST_LINE, Reading
from parlour.narration.line import Line
from parlour.narration.messages import Message, message
from parlour.results import ResultsKeeper
from parlour.rules.actions import Refused
from parlour.rules.edition import Edition
from parlour.rules.setup import Setup
from parlour.saves.record import Record
from parlour.seat.company import Invitation
from parlour.seat.seat import Seat
from parlour.server.gathering import gather
from parlour.server.hosted import HostedTable, MemberControls
from parlour.server.limits import TurnedAway
from parlour.server.state import Member, State
from parlour.server.undoing import Undoing
from parlour.settings import Preferences, Settings
from parlour.table import news
from parlour.table.conversation import read_for
from parlour.text import plain
from parlour.wire import OWN_WORDS, Say

KEPT_REMOVALS = 50
Dealer = Callable[[Settings, int | None], Record]


def secret_deal(settings: Settings, story: int | None) -> Record:
    return Record.dealt(settings, randbits(63), Setup(), randbits(20) if story is None else story)


class Party:
    """Whatever changes it is done inside `change`, which leaves each member's new lines in `news`."""

    def __init__(self, state: State, invitation: Invitation, results: ResultsKeeper, dealer: Dealer) -> None:
        self.state, self.invitation, self._results, self._dealer = state, invitation, results, dealer
        self.news: dict[str, list[Line]] = {}
        self.undoing = Undoing(self)
        self._seats: dict[str, Seat] = {}
        members, state.members = state.members, []
        self.table = HostedTable(self, state.settings, results)
        for member in members:
            self._add(member)
        if state.game:
            self.table.restore(state)

    @property
    def members(self) -> list[Member]:
        return self.state.members

    @property
    def host(self) -> Member:
        return self.members[0]

    @property
    def box(self) -> Edition:
        """That of the next deal."""
        return self.table.settings.box

    @property
    def free_suspects(self) -> list[str]:
        taken = [self.box.seat_of(member.suspect) for member in self.members]
        return [suspect for suspect in self.box.deck.suspects if suspect not in taken]

    def member(self, key: str) -> Member | None:
        return next((member for member in self.members if member.key == key), None)

    def playing(self, suspect: str) -> Member:
        return next(member for member in self.members if member.suspect == suspect)

    def others(self, member: Member) -> list[Member]:
        return [each for each in self.members if each is not member]

    def seat_of(self, member: Member) -> Seat:
        return self._seats[member.key]

    def tell(self, members: Iterable[Member], *said: Message) -> None:
        for member in members:
            self.seat_of(member).tell(*said)

    @contextmanager
    def change(self, by: str) -> Iterator[None]:
        asked = {key: seat.dialogue.question for key, seat in self._seats.items()}
        self.news = {}
        yield
        self.table.go_on()
        self.undoing.settle()
        self.table.go_on()
        for member in self.members:
            seat = self.seat_of(member)
            self.table.since(seat.me, 0) if member.is_dealt_in else seat.narrate()
            self._add_news(member, seat.feed.take())
            member.preferences = seat.preferences
            if member.key != by and seat.dialogue.question != asked.get(member.key):
                member.asked_at = member.lines
        self.table.keep_in(self.state)

    def admit(self, key: str, suspect: str | None, preferences: Preferences, puzzle: date | None = None) -> None:
        suspect = suspect and self.box.seat_of(suspect)
        if suspect not in (None, *self.free_suspects) or not self.free_suspects:
            raise TurnedAway("taken" if self.free_suspects else "full")
        member = Member(key, suspect or self.free_suspects[0], preferences, is_host=not self.members)
        self.tell(self.members, message("party.came", who=named(member.person)))
        seat, friends = self._add(member), self.state.friends
        is_complete = friends is not None and len(self.members) > friends and not self.host.is_dealt_in
        if not member.is_host:
            seat.say("party.welcome", suspect=member.suspect, who=named(self.host.person))
            seat.tell(*[message("party.late" if self.host.is_dealt_in else "party.not_begun")] * (not is_complete))
            self.tell([self.host] * self.host.is_dealt_in, message("party.deal_them_in"))
        elif not is_complete:
            seat.say("party.opened", suspect=member.suspect)
            Invite().perform(seat)
            seat.say("party.waits_for" if friends else "party.host_begins", count=friends)
        if is_complete:
            self.deal(puzzle)

    def deal(self, puzzle: date | None = None) -> None:
        table, people = self.table, tuple(self.box.seat_of(member.suspect) for member in self.members)
        wanted, is_rematch = table.settings.opponents, bool(table.seats and table.referee.is_over and not table.puzzle)
        opponents = None if wanted is None else min(max(wanted, 2 - len(people)), len(self.free_suspects))
        for member in self.members:
            seat = self.seat_of(member)
            seat.narrate()
            seat.preferences = replace(seat.preferences, tips=seat.preferences.tips and not is_rematch)
            member.is_dealt_in, member.suspect = True, self.box.seat_of(member.suspect)
        last = self._results.read().story
        settings = replace(table.settings, people=people, opponents=opponents)
        self.state.undo = None
        table.start(self._dealer(settings, None if last is None else last + 1), puzzle)

    def say(self, member: Member, said: Say) -> None:
        seat, text = self.seat_of(member), plain(said.text[: LONGEST_LINE + 1]).strip()
        is_chat = said.chat and len(said.text) <= LONGEST_LINE
        reading = Reading((Chat(text=text),)) if is_chat else read_for(seat, said.text)
        if text and not any(isinstance(each, Chat) and each.text and self.others(member) for each in reading.intents):
            self._add_news(member, [Line(OWN_WORDS, text)])
        member.spoke_at, name = member.lines, seat.preferences.name
        self.table.leaving, seat.answers = False, []
        is_stale = said.after is not None and said.after < member.asked_at
        if is_stale and any(isinstance(intent, Yes) for intent in reading.intents):
            seat.say("party.crossed")
            self.table.prompt(seat)
        elif member.is_dealt_in:
            self.table.act(seat, reading)
        else:
            gather(seat, reading)
        if seat.preferences.name != name:
            self.tell(self.others(member), message("party.renamed", suspect=member.suspect, name=seat.preferences.name))
        reply = self.table.reply_to(seat, reading)
        if not (reply.understood or seat.dialogue.question or reading.why_not == "too_long") and self.others(member):
            seat.dialogue.offer = (Chat(text=text),)
            seat.say("party.how_to_chat" if seat.is_new("chat") else "party.pass_it_on")
        member.note_reply(said.id, reply)

    def chat(self, member: Member, text: str) -> None:
        self.tell(self.members, message("party.says", who=named(member.person), text=text, cue="chat"))

    def reseat(self, member: Member, suspect: str) -> None:
        if suspect != member.suspect:
            if suspect not in self.free_suspects:
                raise Refused("seat_taken", suspect=suspect)
            self.tell(self.others(member), message("party.reseated", who=named(member.person), suspect=suspect))
            member.suspect = self.seat_of(member).me = suspect
        self.tell([member], message("party.you_are", suspect=suspect))

    def recap(self, member: Member) -> None:
        seat = self.seat_of(member)
        if member.is_dealt_in:
            news.recap(seat)
            seat.memory.told.once = [each for each in seat.memory.told.once if not each.startswith("waiting")]
            self.table.prompt(seat)
        else:
            seat.say("party.you_are", suspect=member.suspect)
            seat.say("party.late" if self.host.is_dealt_in else "party.not_begun")

    def come_back(self, member: Member) -> None:
        if member.is_away:
            member.is_away = member.has_stand_in = False
            self.tell(self.others(member), message("party.back", who=named(member.person)))

    def go_away(self, member: Member) -> None:
        member.is_away = True
        self.tell(self.others(member), message("party.away", who=named(member.person)))
        if member.is_dealt_in and self.table.awaited == member.suspect:
            self.tell(self.others(member), message("party.awaited_away", suspect=member.suspect))

    def stand_in(self, member: Member) -> None:
        member.has_stand_in, self.seat_of(member).dialogue.question = True, None
        self.tell(self.members, message("party.stood_in", who=named(member.person)))

    def remove(self, member: Member) -> None:
        self.members.remove(member)
        self._seats.pop(member.key).dialogue.question = None
        self.state.removed = [*self.state.removed, member.key][-KEPT_REMOVALS:]
        self.tell(self.members, message("party.removed", who=named(member.person)))

    def _add(self, member: Member) -> Seat:
        seat = self._seats[member.key] = Seat(member.suspect, member.preferences, partial(MemberControls, self, member))
        seat.is_guest = not member.is_host
        self.members.append(member)
        return seat

    def _add_news(self, member: Member, lines: list[Line]) -> None:
        self.news.setdefault(member.key, []).extend(member.numbered(lines))
