"""A companion on the server, for a phone beside a real board. It has one seat, and the methods of a `Room`."""

from collections.abc import Sequence
from dataclasses import replace

from parlour.companion.companion import Companion
from parlour.companion.saving import read_notebook
from parlour.language.reading import LONGEST_LINE
from parlour.language.reports.tokens import ME
from parlour.narration.line import Line
from parlour.rules.edition import DEFAULT
from parlour.seat.company import Invitation
from parlour.server.limits import Limits, TurnedAway
from parlour.server.room import OWN, Client, Post, checked_among
from parlour.server.scene import scene_of_a_companion
from parlour.server.state import Member, State
from parlour.server.store import Store
from parlour.server.updates import for_a_client
from parlour.settings import Preferences
from parlour.text import plain
from parlour.wire import OWN_WORDS, Hello, Say, Update


class Desk:
    def __init__(self, store: Store, limits: Limits, invitation: Invitation, state: State) -> None:
        self._store, self._limits, self._invitation, self._state, self.revision = store, limits, invitation, state, 0
        edition = "" if state.settings.edition == DEFAULT else state.settings.edition
        self._companion = Companion(state.members[0].preferences if state.members else Preferences(), edition)
        if state.notebook:
            self._companion.open(*read_notebook(state.notebook))

    @property
    def keys(self) -> list[str]:
        return [member.key for member in self._state.members]

    def greet(self, client: Client, hello: Hello, present: Sequence[Client]) -> Post:
        seat, members = self._companion.seat, self._state.members
        if members and client.key not in self.keys:
            raise TurnedAway("private")
        if not members:
            seat.preferences = replace(Preferences(**checked_among(hello.preferences, OWN)), assist="deduce")
            members.append(Member(client.key, ME, seat.preferences, is_host=True))
            self._companion.welcome()
        seat.preferences = replace(seat.preferences, **checked_among(hello.changes, OWN))
        self._keep([])
        after = members[0].spoke_at if hello.after is None else hello.after
        lines = self._store.lines(self._invitation.code, client.key, after)
        return [(client, self._update(client, lines, hello.pending * (hello.pending in members[0].replies)))]

    def say(self, client: Client, said: Say, present: Sequence[Client]) -> Post:
        (member,) = self._state.members
        if said.id in member.replies:
            return [(client, self._update(client, [], said.id))]
        text = plain(said.text[: LONGEST_LINE + 1]).strip()
        member.note_reply(said.id, self._companion.say(ME, said.text))
        member.spoke_at = member.lines + bool(text)
        lines = self._keep([Line(OWN_WORDS, text)] * bool(text))
        return [(each, self._update(each, lines, said.id * (each is client))) for each in {client, *present}]

    def call_the_roll(self, keys: Sequence[str], present: Sequence[Client]) -> Post:
        return []

    def _keep(self, own: list[Line]) -> list[Line]:
        (member,), companion = self._state.members, self._companion
        companion.since(ME, 0)
        lines = member.numbered([*own, *companion.seat.feed.take()])
        member.preferences, self._state.notebook = (
            companion.seat.preferences,
            companion.text * bool(companion.pad.people),
        )
        self._store.write(self._invitation.code, self.revision + 1, self._state, {member.key: lines}, self._limits.idle)
        self.revision += 1
        return lines

    def _update(self, client: Client, lines: Sequence[Line], reply: str) -> Update:
        (member,), status = self._state.members, self._companion.status(ME)
        outcome = dict(member.replies.get(reply, {"understood": True}))
        return Update(
            lines=for_a_client(lines, client.is_a_page),
            last=member.lines,
            code=self._invitation.code,
            invitation=self._invitation.link,
            suspect=ME,
            edition=self._companion.pad.box.name,
            preferences=member.preferences,
            leaving=outcome.pop("leaving", False),
            status=status.to_json() | outcome,
            bar=status.bar,
            reply=reply,
            scene=scene_of_a_companion(self._companion) if client.is_a_page else None,
        )
