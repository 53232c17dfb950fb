"""The plain facts that a seat has seen, before any reasoning."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from parlour.rules.cards import ENVELOPE, TABLE, Deck
from parlour.rules.events import Accused, Answered, Event, Learned
from parlour.rules.state import View


@dataclass(frozen=True)
class Fact:
    holder: str
    cards: tuple[str, ...]
    turn: int = 0
    asker: str = ""  # the holder, where nobody asked


class Holds(Fact):
    """The holder has the card."""


class Lacks(Fact):
    """The holder has none of the cards."""


class HoldsOne(Fact):
    """The holder has at least one of the cards."""


class Wrong(Fact):
    """The holder accused these cards, and they are not all in the envelope."""


@dataclass(frozen=True)
class Knowledge:
    deck: Deck
    sizes: tuple[tuple[str, int], ...]
    me: str
    hand: tuple[str, ...]
    facts: tuple[Fact, ...]
    unsure: frozenset[str] = frozenset()  # these may hold one more than `sizes` says

    @classmethod
    def of(cls, view: View) -> "Knowledge":
        facts = (fact for fact in facts_in(view.log) if fact.holder != view.me or isinstance(fact, Wrong))
        public = view.public
        sizes = (*public.sizes.items(), *[(TABLE, public.spare)] * bool(public.spare))
        return cls(public.deck, sizes, view.me, view.hand, tuple(facts), public.unsure)

    @property
    def holders(self) -> tuple[str, ...]:
        return (*dict(self.sizes), ENVELOPE)

    def with_facts(self, facts: Iterable[Fact]) -> "Knowledge":
        return replace(self, facts=tuple(facts))

    def until(self, turn: int) -> "Knowledge":
        return self.with_facts(fact for fact in self.facts if fact.turn <= turn)

    def without_accusations(self) -> "Knowledge":
        """One's own, that is: as things stood before it was made."""
        return self.with_facts(fact for fact in self.facts if not (isinstance(fact, Wrong) and fact.holder == self.me))

    def seen(self) -> dict[str, str]:
        """Who holds each card that this seat has had before its eyes."""
        shown = {fact.cards[0]: fact.holder for fact in self.facts if isinstance(fact, Holds)}
        return {**dict.fromkeys(self.hand, self.me), **shown}


def facts_in(log: Iterable[Event]) -> Iterator[Fact]:
    for event in log:
        if isinstance(event, Answered):
            yield from (Lacks(seat, event.theory, event.turn, event.seat) for seat in event.passed)
            if event.shower and event.card:
                yield Holds(event.shower, (event.card,), event.turn, event.seat)
            elif event.shower:
                yield HoldsOne(event.shower, event.theory, event.turn, event.seat)
        elif isinstance(event, Accused) and not event.right:
            yield Wrong(event.seat, event.theory, event.turn)
        elif isinstance(event, Learned):
            kind = {"all": Holds, "one": HoldsOne, "none": Lacks}[event.has]
            groups = [(card,) for card in event.cards] if kind is Holds else [event.cards]
            yield from (kind(event.seat, cards, event.turn, event.seat) for cards in groups)
