"""The JSON form of what a seat knows, as `parlour deduce` reads it and `parlour --json` writes it."""

from collections.abc import Sequence
from typing import Any

from parlour.deduction.knowledge import Knowledge, facts_in
from parlour.rules.cards import Deck, Theory, card_id
from parlour.rules.events import Accused, Answered, Event
from parlour.rules.state import View

Json = dict[str, Any]


class PositionError(ValueError):
    """A position that is malformed, as opposed to contradictory."""


def write_position(view: View) -> Json:
    events: list[Json] = []
    for event in view.log:
        if isinstance(event, Answered):
            asked = {"suggester": event.seat, "cards": list(event.theory), "passed": list(event.passed)}
            events.append({**asked, "shower": event.shower, "shown": event.card})
        elif isinstance(event, Accused) and not event.right:
            events.append({"accuser": event.seat, "cards": list(event.theory)})
    seats = [{"suspect": seat, "cards": size} for seat, size in view.public.sizes.items()]
    return {"seats": seats, "me": view.me, "hand": list(view.hand), "events": events}


def read_position(data: object, deck: Deck) -> Knowledge:
    entries = _field(data, "seats", list)
    sizes = {_one_of(_field(entry, "suspect", str), deck.suspects): _field(entry, "cards", int) for entry in entries}
    if len(sizes) != len(entries) or len(sizes) < 2:
        raise PositionError(f"'seats' must list 2 to {len(deck.suspects)} different suspects")
    if min(sizes.values()) < 0 or sum(sizes.values()) != deck.dealt:
        raise PositionError(f"the seats' 'cards' must add up to {deck.dealt}")
    seats = list(sizes)
    me = _one_of(_field(data, "me", str), seats)
    hand = tuple(_one_of(card, deck.cards) for card in _field(data, "hand", list))
    if len(set(hand)) != len(hand) or len(hand) != sizes[me]:
        raise PositionError(f"'hand' must list {sizes[me]} different cards, as 'seats' says of {me}")
    events = [_event(turn, event, seats, deck) for turn, event in enumerate(_field(data, "events", list), 1)]
    return Knowledge(deck, tuple(sizes.items()), me, hand, tuple(facts_in(events)))


def _event(turn: int, data: Any, seats: Sequence[str], deck: Deck) -> Event:
    theory: Theory | None = deck.theory_of([_one_of(card, deck.cards) for card in _field(data, "cards", list)])
    if not theory:
        raise PositionError(f"event {turn}: 'cards' must be one suspect, one weapon and one room")
    if "accuser" in data:
        return Accused(turn, _one_of(data["accuser"], seats), theory, right=False)
    passed = tuple(_one_of(seat, seats) for seat in _field(data, "passed", list))
    shower = None if data.get("shower") is None else _one_of(data["shower"], seats)
    shown = None if data.get("shown") is None else _one_of(data["shown"], theory)
    if shown and not shower:
        raise PositionError(f"event {turn}: a card is 'shown' but there is no 'shower'")
    return Answered(turn, _one_of(_field(data, "suggester", str), seats), theory, passed, shower, shown)


def _field(data: object, key: str, kind: type) -> Any:
    if not isinstance(data, dict) or key not in data:
        raise PositionError(f"expected an object with the key {key!r}")
    if type(data[key]) is not kind:
        raise PositionError(f"{key!r} must be {({list: 'a list', str: 'a string', int: 'a whole number'})[kind]}")
    return data[key]


def _one_of(value: object, choices: Sequence[str]) -> str:
    if not isinstance(value, str) or card_id(value, choices) not in choices:
        raise PositionError(f"{value!r:.40} is not one of: {', '.join(choices)}")
    return card_id(value, choices)
