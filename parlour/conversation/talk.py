"""The means that every handler of an act has: one seat's view, a memory, and a way to speak."""

from collections.abc import Callable, Iterable
from typing import Any, Protocol

from parlour.conversation.memory import Memory, Question
from parlour.conversation.messages import YOU, Message
from parlour.deduction.knowledge import Knowledge
from parlour.language.acts import Act
from parlour.rules.actions import Action
from parlour.rules.cards import KIND_OF, KINDS, WOMEN
from parlour.rules.engine import check
from parlour.rules.events import Event
from parlour.rules.state import Public, View


class Room(Protocol):
    """As much of the game as a conversation may touch."""

    @property
    def deduces(self) -> bool: ...

    def view(self, seat: str) -> View: ...

    def do(self, seat: str, action: Action) -> None: ...


class Talk:
    def __init__(self, me: str, table: Room, memory: Memory) -> None:
        self.me = me
        self.table = table
        self.memory = memory
        self._outbox: list[tuple[int, Message]] = []

    @property
    def view(self) -> View:
        return self.table.view(self.me)

    @property
    def public(self) -> Public:
        return self.view.public

    @property
    def knowledge(self) -> Knowledge:
        return Knowledge.of(self.view)

    def check(self, kind: type[Action]) -> None:
        check(self.public, self.me, kind)

    def do(self, action: Action) -> None:
        self.table.do(self.me, action)
        self.memory.path, self.memory.choices = [], ()

    def tell(self, *messages: Message) -> None:
        self._outbox += [(len(self.view.log), message) for message in messages]

    def say(self, key: str, /, **slots: Any) -> None:
        self.tell(Message(key, slots))

    def ask(self, kind: str, *acts: Act) -> None:
        self.memory.question = Question(kind, acts)

    def confirmed(self, act: Act, question: str) -> bool:
        """Whether the player has said yes to this act. If not, asks."""
        if not act.get("confirmed"):
            self.ask(question, act.but(confirmed=True))
        return bool(act.get("confirmed"))

    def drain(self) -> list[Message | Event]:
        """All that this person has yet to hear, in the order in which it came about."""
        log, items = self.view.log, list[Message | Event]()
        for events_before, message in self._outbox:
            items += [*log[self.memory.heard : events_before], message]
            self.memory.heard = max(self.memory.heard, min(events_before, len(log)))
        items += log[self.memory.heard :]
        self.memory.heard, self._outbox = len(log), []
        return items

    def bystander(self) -> "Talk":
        """A talk with none of this person's news waiting in it."""
        return Talk(self.me, self.table, Memory())

    def unsaid(self) -> list[Message]:
        return [message for _, message in self._outbox]

    def who(self, seat: str) -> str:
        return YOU if seat == self.me else seat

    def whom(self, seats: Iterable[str]) -> list[str]:
        return [self.who(seat) for seat in seats]

    def card(self, act: Act, slot: str) -> str | None:
        """The card in a slot, with "me", "here" and pronouns resolved. None where the house cannot tell."""
        value: str | None = act.get(slot)
        if value == "same":
            return self._last_spoken_of(act, slot)
        return {"me": self.me, "here": self.view.room}.get(value or "", value)

    def theory_in(self, act: Act) -> dict[str, str]:
        """As much of a suspect, a weapon and a room as the act names or points at."""
        return {kind: card for kind in KINDS if (card := self.card(act, kind))}

    def _last_spoken_of(self, act: Act, slot: str) -> str | None:
        if act.get("again") and slot in self.memory.theory:
            return self.memory.theory[slot]
        cards = self.memory.mentioned
        if slot == "suspect" or act.get("gender"):
            asker = [self.public.pending.seat] if self.view.showable and self.public.pending else []
            cards = [card for card in asker + cards if KIND_OF[card] == "suspect"]
            cards = [card for card in cards if act.get("gender") in (None, "she" if card in WOMEN else "he")]
        return next((card for card in cards if slot not in KINDS or KIND_OF[card] == slot), None)


Handler = Callable[[Talk, Act], None]
