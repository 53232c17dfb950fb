"""Deals a game from a seed, keeping to whatever a `Setup` pins."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, count
from random import Random
from typing import Any

from parlour.rules.board import Place
from parlour.rules.cards import Deck, Theory, card_id
from parlour.rules.edition import Edition
from parlour.rules.engine import open_turn
from parlour.rules.state import Options, Public, State


class SetupError(ValueError):
    """A game that cannot be set up as asked."""


@dataclass(frozen=True)
class Setup:
    envelope: Theory | None = None
    hands: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    places: Mapping[str, Place] = field(default_factory=dict)
    throws: tuple[int, ...] = ()

    @classmethod
    def from_json(cls, data: object, edition: Edition) -> "Setup":
        deck = edition.deck
        parts = _table(data, "a setup", ("envelope", "hands", "places", "throws"))
        envelope = deck.theory_of(_cards(parts["envelope"], "the envelope", deck)) if "envelope" in parts else None
        if "envelope" in parts and not envelope:
            raise SetupError("the envelope must hold one suspect, one weapon and one room")
        hands = _table(parts.get("hands", {}), "hands", deck.suspects)
        places = _table(parts.get("places", {}), "places", deck.suspects + deck.weapons)
        throws = parts.get("throws", [])
        if not isinstance(throws, list | tuple) or any(type(total) is not int for total in throws):
            raise SetupError("throws must be a list of whole numbers")
        return cls(
            envelope,
            {seat: _cards(hand, f"the hand of {seat}", deck) for seat, hand in hands.items()},
            {piece: _place(piece, place, edition) for piece, place in places.items()},
            tuple(throws),
        )


def _table(data: object, what: str, keys: Sequence[str]) -> dict[str, Any]:
    if not isinstance(data, Mapping):
        raise SetupError(f"{what} must be an object with keys from: {', '.join(keys)}")
    table = {card_id(key, keys): value for key, value in data.items()}
    for key in table:
        if key not in keys:
            raise SetupError(f"{key!r} is not known in {what}; choose from: {', '.join(keys)}")
    return table


def _cards(data: object, what: str, deck: Deck) -> tuple[str, ...]:
    if not isinstance(data, list | tuple):
        raise SetupError(f"{what} must be a list of cards")
    cards = tuple(card_id(card, deck.cards) for card in data)
    for card in cards:
        if card not in deck.cards:
            raise SetupError(f"{card!r} in {what} is not a card; choose from: {', '.join(deck.cards)}")
    return cards


def _place(piece: str, data: object, edition: Edition) -> Place:
    deck = edition.deck
    if isinstance(data, str) and data.lower() in deck.rooms:
        return data.lower()
    is_pair = isinstance(data, list | tuple) and [type(part) for part in data] == [int, int]
    if is_pair and isinstance(data, list | tuple) and tuple(data) in edition.board.corridor and piece in deck.suspects:
        return data[0], data[1]
    raise SetupError(f"{piece} cannot stand on {data!r}: give a room or, for a suspect, a corridor's [row, column]")


def throw(dice: int, stream: str) -> int:
    chance = Random(stream)
    return sum(chance.randint(1, 6) for _ in range(dice))


def choose_seats(deck: Deck, people: Sequence[str], opponents: int | None, setup: Setup) -> tuple[str, ...]:
    """The people, those with pinned hands, and then the first suspects that nobody has claimed."""
    seats = list(dict.fromkeys([*people, *setup.hands]))
    if opponents is None:
        all_dealt = sum(map(len, setup.hands.values())) == deck.dealt
        wanted = len(seats) if all_dealt else max(len(seats), min(len(people) + 3, len(deck.suspects)))
    else:
        wanted = len(people) + opponents
    if not 2 <= wanted <= len(deck.suspects):
        raise SetupError(f"a game has 2 to {len(deck.suspects)} seats, people and opponents together, not {wanted}")
    if len(seats) > wanted:
        raise SetupError(f"the setup and the people need {len(seats)} seats, but the game has {wanted}")
    seats += [suspect for suspect in deck.suspects if suspect not in seats][: wanted - len(seats)]
    return tuple(sorted(seats, key=deck.suspects.index))


def deal(edition: Edition, seats: Sequence[str], options: Options, seed: int, setup: Setup) -> State:
    deck = edition.deck
    for total in setup.throws:
        if not options.dice <= total <= 6 * options.dice:
            raise SetupError(f"{total} cannot be thrown: throws run from {options.dice} to {6 * options.dice}")
    throws = chain(setup.throws, (throw(options.dice, f"{seed}/contest/{index}") for index in count()))
    first, contest = _contest(seats, throws) if options.first == "highest" else (seats[0], ())
    chance = Random(f"{seed}/deal")
    sizes = _sizes(deck, seats, first, setup)
    envelope, hands = _cards_out(deck, sizes, setup, chance)
    weapons = dict(zip(deck.weapons, chance.sample(deck.rooms, len(deck.weapons)), strict=True))
    places: dict[str, Place] = {**edition.board.starts, **weapons}
    places.update(setup.places)
    for place, tokens in Counter(places.values()).items():
        if tokens > 1 and not isinstance(place, str):
            raise SetupError(f"two tokens cannot share the square {list(place)}")
    return open_turn(State(Public(edition, options, sizes, places, first, contest), envelope, hands))


def _contest(seats: Sequence[str], throws: Iterator[int]) -> tuple[str, tuple[tuple[str, int], ...]]:
    thrown: list[tuple[str, int]] = []
    while len(seats) > 1:
        totals = {seat: next(throws) for seat in seats}
        thrown += totals.items()
        seats = [seat for seat in seats if totals[seat] == max(totals.values())]
    return seats[0], tuple(thrown)


def _sizes(deck: Deck, seats: Sequence[str], first: str, setup: Setup) -> dict[str, int]:
    """D5: the longer hands go to the first players, unless the setup has pinned them elsewhere."""
    least, spare = divmod(deck.dealt, len(seats))
    order = [*seats[seats.index(first) :], *seats[: seats.index(first)]]
    order.sort(key=lambda seat: len(setup.hands.get(seat, ())) <= least)
    sizes = {seat: least + (order.index(seat) < spare) for seat in seats}
    for seat, hand in setup.hands.items():
        if len(hand) > sizes[seat]:
            raise SetupError(f"{seat} is given {len(hand)} cards, but holds {sizes[seat]} with {len(seats)} seats")
    return sizes


def _cards_out(
    deck: Deck, sizes: Mapping[str, int], setup: Setup, chance: Random
) -> tuple[Theory, dict[str, tuple[str, ...]]]:
    pinned = Counter(chain(setup.envelope or (), *setup.hands.values()))
    for card, times in pinned.items():
        if times > 1:
            raise SetupError(f"{card} is dealt {times} times")
    free = {kind: [card for card in cards if card not in pinned] for kind, cards in deck.kinds.items()}
    for kind, cards in free.items():
        if not cards and not setup.envelope:
            raise SetupError(f"the hands leave no {kind} for the envelope")
    envelope = setup.envelope or Theory(*(chance.choice(cards) for cards in free.values()))
    pack = [card for card in chain(*free.values()) if card not in envelope]
    chance.shuffle(pack)
    hands = {}
    for seat, size in sizes.items():
        held = setup.hands.get(seat, ())
        hands[seat] = tuple(sorted([*held, *(pack.pop() for _ in range(size - len(held)))], key=deck.cards.index))
    return envelope, hands
