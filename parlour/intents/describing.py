"""The cards that a description comes to: "the closest", "one of my own", "he shot him"."""

from collections.abc import Sequence
from random import Random
from typing import Literal

from parlour.bots.adviser import Adviser
from parlour.rules import actions
from parlour.rules.actions import Refused
from parlour.rules.events import Moved
from parlour.rules.state import Phase
from parlour.seat.seat import Seat

# "Open" is not yet ruled out, "seen" was shown before, and "any" is left to the house.
Way = Literal["nearest", "open", "own", "any", "seen", "other", "said", "there", "back"]
Means = Literal["shot", "stabbed", "strangled"]
WEAPONS: dict[Means, str] = {"shot": "revolver", "stabbed": "dagger", "strangled": "rope"}


def room_described(seat: Seat, way: Way) -> str:
    """The nearest that fits, and so one within the throw if there is one."""
    public, page = seat.public, seat.page()
    if way == "back":
        moves = (each for each in reversed(seat.view.log) if isinstance(each, Moved) and each.seat == seat.me)
        return _first([str(each.to) for each in moves if each.to in {*seat.deck.rooms} - {seat.view.room}], way, "room")
    if way == "any":
        adviser = Adviser(seat.view, Random(0))
        action = adviser.decide()
        return adviser.destination(action if isinstance(action, actions.Move | actions.Passage) else actions.Roll())
    by_passage = (
        [seat.board.passages[seat.view.place]] if way != "nearest" and seat.view.place in seat.board.passages else []
    )
    first = public.moves(public.throw or 0).rooms if public.phase is Phase.MOVE else by_passage
    rooms = sorted((room for room, _ in seat.board.nearest_rooms(seat.view.place)), key=lambda room: room not in first)
    fits = {"open": lambda room: not page.is_ruled_out(room), "own": seat.view.hand.__contains__}.get(way, bool)
    return _first([room for room in rooms if fits(room)], way, "room")


def card_described(seat: Seat, way: Way, kind: str) -> str:
    """A suspect or a weapon for a suggestion."""
    cards, page = seat.deck.kinds[kind], seat.page()
    if way == "own":
        return _first([card for card in cards if card in seat.view.hand], way, kind)
    if way == "any" and isinstance(advised := Adviser(seat.view, Random(0)).decide(), actions.Suggest):
        return str(advised.theory._asdict()[kind])
    named = [card for answer in seat.view.answers if answer.seat == seat.me for card in answer.theory]
    return _first(sorted((card for card in cards if not page.is_ruled_out(card)), key=named.count), way, kind)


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
