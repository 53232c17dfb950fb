"""The cards that a description comes to: "the closest", "one of my own", "he shot him"."""

from collections.abc import Sequence
from random import Random
from typing import Literal

from parlour.bots.adviser import Adviser
from parlour.deduction.odds import best_guess
from parlour.rules import actions
from parlour.rules.actions import Refused
from parlour.rules.events import Moved, Suggested
from parlour.rules.state import Phase
from parlour.seat.seat import Seat

# "Open" is not yet ruled out, "new" not yet visited, "seen" was shown before, and "any" is left to the house.
Way = Literal["nearest", "open", "new", "own", "any", "seen", "other", "said", "there", "back", "theirs", "likeliest"]
Means = Literal["shot", "stabbed", "strangled"]
WEAPONS: dict[Means, str] = {"shot": "revolver", "stabbed": "dagger", "strangled": "rope"}


def room_described(seat: Seat, way: Way, among: Sequence[str] = ()) -> str:
    """The nearest that fits, and so one within the throw if there is one."""
    public, page = seat.public, seat.page()
    been = [each.to for each in reversed(seat.view.log) if isinstance(each, Moved) and each.seat == seat.me]
    if way == "back":
        return _first([str(each) for each in been if each in {*seat.deck.rooms} - {seat.view.room}], way, "room")
    if way == "any":
        adviser = Adviser(seat.view, Random(0))
        action = adviser.decide()
        return adviser.destination(action if isinstance(action, actions.Move | actions.Passage) else actions.Roll())
    by_passage = [seat.board.passages.get(seat.view.place)] * bool(way != "nearest" or among)
    first = public.moves(public.throw or 0).rooms if public.phase is Phase.MOVE else by_passage
    rooms = sorted((room for room, _ in seat.board.nearest_rooms(seat.view.place)), key=lambda room: room not in first)
    fitting = {
        "open": [room for room in rooms if not page.is_struck(room)],
        "new": [room for room in rooms if room not in been and room not in seat.view.hand]
        or [room for room in rooms if room not in been],
        "own": [room for room in rooms if room in seat.view.hand],
    }
    return _first([room for room in fitting.get(way, rooms) if room in (among or rooms)], way, "room")


def card_described(seat: Seat, way: Way, kind: str) -> str:
    """A suspect or a weapon for a suggestion."""
    cards, page = seat.deck.kinds[kind], seat.page()
    if way == "own":
        return _first([card for card in cards if card in seat.view.hand], way, kind)
    if way == "any" and isinstance(advised := Adviser(seat.view, Random(0)).decide(), actions.Suggest):
        return str(advised.theory._asdict()[kind])
    named = [card for answer in seat.view.answers if answer.seat == seat.me for card in answer.theory]
    return _first(sorted((card for card in cards if not page.is_ruled_out(card)), key=named.count), way, kind)


def theory_described(seat: Seat, way: Way | None, asker: str | None) -> dict[str, str]:
    """The suspect and the weapon of another's suggestion, of the likeliest answer, or of what was just said."""
    others = [each for each in seat.view.log if isinstance(each, Suggested) and each.seat != seat.me]
    cards: dict[str, str] = {}
    if way == "theirs" and others:
        cards = ([each for each in others if each.seat == asker] or others)[-1].theory._asdict()
    elif way == "likeliest" and not seat.is_puzzling:
        cards = best_guess(seat.knowledge)._asdict()
    elif way == "said":
        cards = seat.dialogue.theory
    return {kind: card for kind, card in cards.items() if kind != "room"}


def shown_before(seat: Seat) -> str:
    """Of the cards that may be shown, the one that this asker has seen, or else the one that most have."""
    shown = [answer for answer in seat.view.answers if answer.shower == seat.me and answer.card in seat.view.showable]

    def fame(card: str) -> tuple[bool, int]:
        viewers = {answer.seat for answer in shown if answer.card == card}
        return seat.public.player in viewers, len(viewers)

    return _first(sorted((str(answer.card) for answer in reversed(shown)), key=fame, reverse=True), "seen", "card")


def _first(cards: Sequence[str], way: Way, kind: str) -> str:
    if not cards:
        raise Refused("none_own" if way == "own" else "none_seen" if way == "seen" else "none_fits", kind=kind)
    return cards[0]
