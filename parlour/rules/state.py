"""The whole truth of a game, and one seat's share of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from parlour.rules.board import Board, Place
from parlour.rules.cards import Deck, Theory
from parlour.rules.edition import Edition
from parlour.rules.events import Accused, Answered, Event, Resigned
from parlour.rules.movement import Moves
from parlour.rules.routes import Routes, routes


class Phase(StrEnum):
    TURN = "turn"
    MOVE = "move"
    SUGGESTION = "suggestion"
    CARD = "card"
    END = "end"
    OVER = "over"


@dataclass(frozen=True)
class Options:
    dice: int = 2
    first: str = "scarlett"
    allow_stay: bool = False
    accuse_after_any: bool = False


@dataclass(frozen=True)
class Public:
    """What lies open on the table."""

    edition: Edition
    options: Options
    sizes: Mapping[str, int]  # the seats, clockwise, and how many cards each holds
    places: Mapping[str, Place]  # every token and every weapon
    player: str  # whose turn it is
    contest: tuple[tuple[str, int], ...] = ()  # the throws for first turn
    turn: int = 1
    phase: Phase = Phase.TURN
    throw: int | None = None
    summoned: frozenset[str] = frozenset()
    out: frozenset[str] = frozenset()
    pending: Answered | None = None  # a suggestion that waits for its card
    winner: str | None = None
    spare: int = 0  # at a real board: the cards that were dealt to nobody
    unsure: frozenset[str] = frozenset()  # and the seats that may hold one more than `sizes` says

    @property
    def deck(self) -> Deck:
        return self.edition.deck

    @property
    def board(self) -> Board:
        return self.edition.board

    @property
    def routes(self) -> Routes:
        return routes(self.board, self.options.dice)

    @property
    def seats(self) -> tuple[str, ...]:
        return tuple(self.sizes)

    @property
    def awaited(self) -> str:
        """The seat that must act next."""
        return self.pending.shower if self.pending and self.pending.shower else self.player

    def after(self, seat: str) -> tuple[str, ...]:
        """The other seats, clockwise."""
        index = self.seats.index(seat)
        return self.seats[index + 1 :] + self.seats[:index]

    def sizes_of(self, holder: str) -> tuple[int, ...]:
        """How many cards it may be holding."""
        least = self.sizes.get(holder, self.spare)
        return (least, least + 1) if holder in self.unsure else (least,)

    def room_of(self, piece: str) -> str | None:
        place = self.places[piece]
        return place if isinstance(place, str) else None

    def blocked_for(self, seat: str) -> frozenset[Place]:
        return frozenset(place for piece, place in self.places.items() if piece != seat and not isinstance(place, str))

    def moves(self, throw: int) -> Moves:
        """Where a throw could take the player whose turn it is."""
        return Moves(self.board, self.places[self.player], throw, self.blocked_for(self.player))

    @property
    def may_suggest(self) -> bool:
        """Whether the player whose turn it is may suggest now."""
        if self.phase is Phase.TURN and self.room_of(self.player):
            return self.player in self.summoned or self.options.allow_stay
        return self.phase is Phase.SUGGESTION


@dataclass(frozen=True)
class View:
    """All that one seat knows. Computer players, answers and narration get nothing else."""

    me: str
    public: Public
    hand: tuple[str, ...]
    log: tuple[Event, ...]
    envelope: Theory | None = None  # once this seat has looked inside
    hands: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # once the game is over

    @property
    def place(self) -> Place:
        return self.public.places[self.me]

    @property
    def room(self) -> str | None:
        return self.public.room_of(self.me)

    @property
    def answers(self) -> list[Answered]:
        return [event for event in self.log if isinstance(event, Answered)]

    def has_learned_since(self, events: int) -> bool:
        waiting = self.public.pending is not None  # who passed is already known
        return waiting or any(isinstance(event, Answered | Accused | Resigned) for event in self.log[events:])

    @property
    def showable(self) -> tuple[str, ...]:
        """The cards with which this seat must now answer a suggestion."""
        pending = self.public.pending
        return (
            tuple(card for card in pending.theory if card in self.hand) if pending and pending.shower == self.me else ()
        )

    @property
    def shown_before(self) -> tuple[str, ...]:
        """Those of them that the asker has seen."""
        seen = {each.card for each in self.answers if each.seat == self.public.player}
        return tuple(card for card in self.showable if card in seen)


@dataclass(frozen=True)
class State:
    public: Public
    envelope: Theory
    hands: Mapping[str, tuple[str, ...]]
    log: tuple[Event, ...] = ()

    def view(self, seat: str) -> View:
        """The one place where secrets are taken out."""
        over = self.public.phase is Phase.OVER
        return View(
            me=seat,
            public=self.public,
            hand=self.hands[seat],
            log=tuple(event.seen_by(seat) for event in self.log),
            envelope=self.envelope if over or seat in self.public.out else None,
            hands=self.hands if over else {},
        )
