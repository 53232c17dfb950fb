"""One party while it is in memory, with the database behind it. Its methods run one at a time, off the event loop."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, fields, replace
from typing import Any

from parlour.narration.line import Line
from parlour.seat.company import Invitation
from parlour.seat.feed import KEPT
from parlour.server.limits import Limits, TurnedAway
from parlour.server.party import Dealer, Party
from parlour.server.state import Member, State
from parlour.server.store import Store, StoredResults
from parlour.server.updates import porch, refusal, update
from parlour.settings import GAME_SETTINGS, Preferences, Settings, checked
from parlour.wire import OWN_WORDS, Hello, Message, Opening, Say

OWN = tuple(field.name for field in fields(Preferences))


@dataclass(eq=False)
class Client:
    key: str
    is_a_page: bool
    lang: str


Post = list[tuple[Client, Message]]


def checked_among(given: dict[str, Any], known: Sequence[str]) -> dict[str, Any]:
    try:
        if strange := [key for key in given if key not in known]:
            raise ValueError(f"{strange[0]!r:.40} is not one of: {', '.join(known)}")
        return {key: checked(key, value) for key, value in given.items()}
    except ValueError as error:
        raise TurnedAway("malformed", cause=str(error)) from None


def new_state(opening: Opening) -> State:
    settings = Settings(**checked_among(opening.settings, GAME_SETTINGS))
    if not (settings.box.has_board or opening.companion):
        raise TurnedAway("malformed", cause="that edition is only for the companion")
    return State(settings, opening.friends, notebook="" if opening.companion else None)


class Room:
    def __init__(
        self, store: Store, limits: Limits, dealer: Dealer, invitation: Invitation, state: State, host: str
    ) -> None:
        self._store, self._limits, self.revision = store, limits, 0
        self.party = Party(state, invitation, StoredResults(store, host), dealer)
        for member in self.party.members:  # so that "say that again" has something to say
            feed, lines = self.party.seat_of(member).feed, self._lines(member, member.lines - KEPT)
            for is_latest in (False, True):
                told = (line for line in lines if line.speaker != OWN_WORDS)
                feed.add(line for line in told if (line.number > member.spoke_at) is is_latest)
                feed.take()

    @property
    def keys(self) -> list[str]:
        return [member.key for member in self.party.members]

    def greet(self, client: Client, hello: Hello, present: Sequence[Client]) -> Post:
        party, changes = self.party, checked_among(hello.changes, OWN)
        member = party.member(client.key)
        if client.key in party.state.removed:
            raise TurnedAway("removed")
        if not (member or hello.sit):
            return [(client, porch(party, client.lang))]
        after = hello.after if hello.after is not None else member.spoke_at if member else 0
        with self._change(client.key):
            if member:
                seat = party.seat_of(member)
                seat.preferences = replace(seat.preferences, **changes)
                party.come_back(member)
                if hello.after is None:
                    party.recap(member)
            else:
                checked_among({"people": hello.suspect} if hello.suspect else {}, ["people"])
                preferences = Preferences(**checked_among(hello.preferences, OWN) | changes)
                party.admit(client.key, hello.suspect, preferences, hello.opening.puzzle if hello.opening else None)
        member = member or party.members[-1]
        reply = hello.pending * (hello.pending in member.replies)
        return [
            (client, update(party, member, self._lines(member, after), client.is_a_page, reply)),
            *self._post(present),
        ]

    def say(self, client: Client, said: Say, present: Sequence[Client]) -> Post:
        party = self.party
        if not (member := party.member(client.key)):
            raise TurnedAway("removed")
        if said.id in member.replies:
            return [(client, update(party, member, [], client.is_a_page, said.id))]
        with self._change(client.key):
            party.say(member, said)
        reply = update(party, member, party.news[client.key], client.is_a_page, said.id)
        return [(client, reply), *self._post([each for each in present if each is not client])]

    def call_the_roll(self, keys: Sequence[str], present: Sequence[Client]) -> Post:
        """Tells the table of any of those members who has gone."""
        gone = set(keys) - {client.key for client in present}
        members = [member for member in self.party.members if member.key in gone and not member.is_away]
        if not members:
            return []
        with self._change(""):
            for member in members:
                self.party.go_away(member)
        return self._post(present)

    @contextmanager
    def _change(self, by: str) -> Iterator[None]:
        party = self.party
        with party.change(by):
            yield
        is_in_play = party.host.is_dealt_in and not party.table.referee.is_over
        life = self._limits.idle if is_in_play else self._limits.idle_unplayed
        self._store.write(party.invitation.code, self.revision + 1, party.state, party.news, life)
        self.revision += 1

    def _post(self, clients: Sequence[Client]) -> Post:
        """A seat that has no new lines is sent nothing, so it cannot even tell that another has spoken."""
        post: Post = []
        for client in clients:
            if not (member := self.party.member(client.key)):
                post.append((client, refusal(TurnedAway("removed"), client.lang)))
            elif lines := self.party.news.get(client.key):
                post.append((client, update(self.party, member, lines, client.is_a_page)))
        return post

    def _lines(self, member: Member, after: int) -> list[Line]:
        return self._store.lines(self.party.invitation.code, member.key, after)
