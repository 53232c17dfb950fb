"""All that the companion has been told of one game. Nothing that follows from it is kept here."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any, Literal, Self

import msgspec

from parlour.language.reports.tokens import ME
from parlour.rules.cards import ENVELOPE, TABLE, Deck, Name, Theory
from parlour.rules.edition import DEFAULT, Character, Edition, load_edition

PLAYERS, MOST_ENTRIES = range(2, 11), 500


class Value(msgspec.Struct, frozen=True, omit_defaults=True):
    def but(self, **changes: Any) -> Self:
        return msgspec.structs.replace(self, **changes)


class Turn(Value, frozen=True, tag=True):
    asker: str
    cards: Theory
    passed: tuple[str, ...] = ()  # as told; the seating may imply more
    shown: tuple[tuple[str, str | None], ...] = ()  # who showed, and what if that was seen
    nobody: bool = False
    number: int = 0

    @property
    def is_open(self) -> bool:
        return not (self.shown or self.nobody)


class Accusation(Value, frozen=True, tag=True):
    accuser: str
    cards: Theory
    right: bool = False
    number: int = 0


class Holding(Value, frozen=True, tag=True):
    holder: str
    cards: tuple[str, ...]
    has: Literal["all", "one", "none"]
    number: int = 0


Entry = Turn | Accusation | Holding


class Pad(Value, frozen=True):
    people: tuple[Name, ...] = ()  # in the order of play
    edition: str = ""
    hand: tuple[str, ...] = ()
    sizes: tuple[tuple[str, int], ...] = ()  # of the other hands, as far as they were told
    spare: int | None = None  # the cards that were dealt to nobody; None until the deal is settled
    everyone_answers: bool = False
    entries: tuple[Entry, ...] = ()
    idle: str = ""  # the last to have had a turn with no suggestion, since the latest entry

    @property
    def box(self) -> Edition:
        return _with_people(self.edition or DEFAULT, self.people)

    @property
    def deck(self) -> Deck:
        return self.box.deck

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(person.id for person in self.people) or (ME,)

    @property
    def is_ready(self) -> bool:
        return self.spare is not None

    @property
    def is_solved(self) -> bool:
        return any(isinstance(each, Accusation) and each.right for each in self.entries)

    @property
    def turns(self) -> list[Turn]:
        return [entry for entry in self.entries if isinstance(entry, Turn)]

    def has_the_names_of(self, other: "Pad") -> bool:
        """So that what is remembered of the one still makes sense of the other."""
        return {*self.deck.cards, *self.deck.persons} == {*other.deck.cards, *other.deck.persons}

    def after(self, player: str) -> tuple[str, ...]:
        at = self.players.index(player)
        return self.players[at + 1 :] + self.players[:at]

    def entry(self, number: int) -> Entry | None:
        return next((entry for entry in self.entries if entry.number == number), None)

    def with_entry(self, entry: Entry) -> "Pad":
        """In the place of any of its number. With none, it takes the next."""
        entry = entry.but(number=entry.number or 1 + max((each.number for each in self.entries), default=0))
        entries = tuple(sorted((*self.without(entry.number).entries, entry), key=lambda each: each.number))
        return self.but(entries=entries, idle=self.idle * bool(self.entry(entry.number) or isinstance(entry, Holding)))

    def without(self, number: int) -> "Pad":
        return self.but(entries=tuple(entry for entry in self.entries if entry.number != number))

    def passed(self, turn: Turn) -> tuple[str, ...]:
        """Whoever sits before the last to have answered has answered too."""
        others, shown = self.after(turn.asker), dict(turn.shown)
        last = max((others.index(each) for each in shown or turn.passed), default=-1)
        is_whole_round = turn.nobody or (shown and self.everyone_answers)
        asked = others if is_whole_round else () if self.everyone_answers else others[: last + 1]
        return tuple(each for each in others if each in (*asked, *turn.passed) and each not in shown)

    def hand_sizes(self) -> tuple[Mapping[str, int], frozenset[str]]:
        """The least that each holds, and those who may hold one more. The cards were dealt as evenly as they go."""
        known = {**dict(self.sizes), ME: len(self.hand)}
        rest = [each for each in self.players if each not in known]
        least, over = divmod(self.deck.dealt - (self.spare or 0) - sum(known.values()), len(rest) or 1)
        return {each: known.get(each, least) for each in self.players}, frozenset(rest if over else ())

    @property
    def adds_up(self) -> bool:
        sizes, unsure = self.hand_sizes()
        return min(sizes.values()) >= 0 and (bool(unsure) or sum(sizes.values()) + (self.spare or 0) == self.deck.dealt)

    @property
    def is_sound(self) -> bool:
        """For one from a file, which may hold anything."""
        players, cards = set(self.players), set(self.deck.cards)
        numbers = [0, *(entry.number for entry in self.entries)]
        is_seated = len(players) == len(self.people) in PLAYERS and ME in players and self.adds_up
        return (
            (
                is_seated
                if self.is_ready
                else not self.entries and len(players) == max(1, len(self.people)) and ME in players
            )
            and len(set(self.hand) & cards) == len(self.hand)
            and {*dict(self.sizes), self.idle or ME} <= players
            and (self.spare or 0) >= 0
            and numbers == sorted(set(numbers))
            and all(self._fits(entry) for entry in self.entries)
        )

    def _fits(self, entry: Entry) -> bool:
        if isinstance(entry, Holding):
            holders = (*self.players, ENVELOPE, *[TABLE] * bool(self.spare))
            return entry.holder in holders and bool(entry.cards) and set(entry.cards) <= set(self.deck.cards)
        if not (self.deck.fits(entry.cards) and actor(entry) in self.players):
            return False
        return isinstance(entry, Accusation) or (
            {*entry.passed, *dict(entry.shown)} <= set(self.after(entry.asker))
            and all(card in (None, *entry.cards) for _, card in entry.shown)
        )


def actor(entry: Entry) -> str:
    return entry.holder if isinstance(entry, Holding) else entry.asker if isinstance(entry, Turn) else entry.accuser


@lru_cache(maxsize=64)
def _with_people(edition: str, people: tuple[Name, ...]) -> Edition:
    box = load_edition(edition, for_a_game=False)
    others = tuple(person for person in people if person.id not in (ME, *box.deck.suspects))
    cast = {**box.cast, **{person.id: Character(person.pronoun) for person in others}}
    return replace(box, deck=replace(box.deck, people=(Name(ME, ""), *others)), cast=cast)
