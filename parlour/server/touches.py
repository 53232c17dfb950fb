"""The sentence that a touch says at each moment. It then goes through the grammar like any other."""

from collections.abc import Iterable, Iterator
from typing import Any

from parlour.intents.theories import Accuse
from parlour.narration.messages import message
from parlour.narration.phrasebook import Wording
from parlour.rules.cards import KINDS
from parlour.rules.engine import is_boxed_in
from parlour.seat.examples import situation
from parlour.seat.seat import Seat

MOST_ROOMS = 3
Offer = dict[str, Any]


def sentence(seat: Seat, key: str, **slots: Any) -> str:
    return Wording(seat.preferences.lang, seat.deck)(message(f"touch.{key}", **slots))


def on_room(seat: Seat, room: str) -> str:
    if "room" in _wanted(seat):
        return sentence(seat, "name", card=room)
    if room == seat.view.place:
        return sentence(seat, "look")
    return sentence(seat, "go" if situation(seat) in ("turn", "here", "move") else "how_far", room=room)


def on_card(seat: Seat, card: str) -> str:
    if card in seat.view.showable:
        return sentence(seat, "show", card=card)
    is_wanted = seat.deck.kind_of[card] in _wanted(seat)
    return sentence(seat, "name" if is_wanted else "seen", card=card)


def _wanted(seat: Seat) -> tuple[str, ...]:
    """The kinds of card whose bare name would answer the prompt."""
    question, now = seat.dialogue.question, situation(seat)
    if now == "name" and question:
        is_accusing = isinstance(question.intent, Accuse)
        return KINDS[: 2 + is_accusing] if question.wants == "cards" else (question.wants,)
    return KINDS[:2] if now == "suggestion" else ()


def offers(seat: Seat) -> list[Offer]:
    """The replies that are worth a button."""
    return list(_offers(seat, situation(seat)))


def _offers(seat: Seat, now: str) -> Iterator[Offer]:
    question, company = seat.dialogue.question, seat.table.company
    if wanted := [kind for kind in _wanted(seat)[:1] if kind in KINDS]:
        yield from _cards(seat, "name", seat.deck.kinds[wanted[0]])
    elif now == "card":
        yield from _cards(seat, "show", seat.view.showable)
    elif now in ("turn", "here", "move") and not is_boxed_in(seat.public):
        yield from _ways(seat, now)
    is_host = not seat.is_guest
    keys = {
        "gathering": ["begin"] * is_host + ["invite", "rules"],
        "turn": ["end_turn"] * is_boxed_in(seat.public) + ["accuse", "hint"],
        "here": ["suggest", "accuse", "hint"],
        "move": ["hint"],
        "suggestion": ["accuse", "hint"],
        "end": ["accuse", "end_turn", "hint"],
        "name": ["never_mind"],
        "answer": ["first", "second"] if question and question.wants else ["yes", "no"],
        "waiting": ["watch", "skip"] if question else ["odds", "history"],
        "puzzle": ["accuse", "puzzle_hint"],
        "over": ["resume"] if seat.table.puzzle else ["again"] * is_host + ["debrief", "reasoning"],
    }.get(now, [])
    if now == "over" and question and question.kind == "again_harder":
        keys = ["yes", *keys]
    for key in ["do_that"] * bool(seat.dialogue.offer and not question) + keys:
        yield {"say": sentence(seat, key), "label": sentence(seat, key)}
    for person in company.others if company and now == "waiting" else ():
        if person.is_away and person.suspect == seat.public.awaited:
            yield dict.fromkeys(("say", "label"), sentence(seat, "stand_in", suspect=person.suspect))


def _ways(seat: Seat, now: str) -> Iterator[Offer]:
    """The room that was being made for, then those within reach, and then the nearest."""
    public, place, goal = seat.public, seat.view.place, seat.dialogue.goal
    if now == "move":
        in_reach = public.moves(public.throw or 0).rooms
    else:
        in_reach = [seat.board.passages[place]] if place in seat.board.passages else []
        yield {"say": sentence(seat, "roll"), "label": sentence(seat, "roll")}
    rooms = dict.fromkeys([*filter(None, [goal]), *in_reach, *(room for room, _ in seat.board.nearest_rooms(place))])
    yield from _cards(seat, "go", [room for room in rooms if room != place][: max(MOST_ROOMS, len(in_reach))])


def _cards(seat: Seat, key: str, cards: Iterable[str]) -> Iterator[Offer]:
    book, page = seat.book, seat.page()
    for card in cards:
        yield {
            "say": sentence(seat, key, card=card, room=card),
            "label": book.noun(card, "short"),
            "card": card,
            "is_cleared": key != "show" and page.is_ruled_out(card),
        }
