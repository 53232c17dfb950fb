"""What the page draws beside the talk, from one seat's view."""

from typing import Any

from parlour.companion.companion import Companion
from parlour.companion.talk import Question
from parlour.companion.touches import Touches
from parlour.intents.notebook import grid_of
from parlour.rules.edition import load_edition, playable
from parlour.rules.state import Phase
from parlour.seat.examples import situation
from parlour.seat.seat import Seat
from parlour.server.touches import offers, on_card, on_room, sentence

FORMS = ("the", "short", "card")


def scene_of(seat: Seat) -> dict[str, Any]:
    company = seat.table.company
    people = [company.me, *company.others] if company else []
    scene = _names(seat) | {
        "situation": situation(seat),
        "people": [each._asdict() for each in people],
        "offers": offers(seat),
    }
    return scene if seat.is_gathering else scene | {"game": _game(seat)}


def scene_of_a_companion(companion: Companion) -> dict[str, Any]:
    seat, pad = companion.seat, companion.pad
    is_asked = bool(seat.dialogue.question)
    touches = Touches(pad, Question("again") if is_asked else companion.notebook.question, seat.preferences.lang)
    hand = [{"card": card, "is_asked": False, "say": sentence(seat, "seen", card=card)} for card in pad.hand]
    scene = _names(seat) | {"situation": "companion", "people": [], "offers": touches.offers()}
    if not pad.is_ready:
        return scene
    return scene | {"game": {"kind": "companion", "hand": hand, **_notebook(seat), "awaited": seat.public.player}}


def _names(seat: Seat) -> dict[str, Any]:
    """Whatever has no picture of its own is drawn as its initials."""
    deck, book = seat.deck, seat.book
    names = {
        each: {form: book.noun(seat.who(each) if each not in deck.cards else each, form) for form in FORMS}
        for each in (*deck.cards, *deck.persons)
    }
    drawn = {card for box in playable() for card in load_edition(box).deck.cards}
    drawn -= {name.id for name in deck.names if name.id not in deck.suspects}
    initials = {each: names[each]["short"][:2].title() for each in names if each not in drawn}
    return {"me": seat.me, "names": names, "initials": initials, "kinds": deck.kinds}


def _notebook(seat: Seat) -> dict[str, Any]:
    public, grid, others = seat.public, grid_of(seat), seat.public.after(seat.me)
    return {
        "seats": [
            {"suspect": each, "cards": "/".join(map(str, public.sizes_of(each))), "is_out": each in public.out}
            for each in public.seats
        ],
        "columns": (seat.me, *others),
        "notebook": {
            card: {"standing": grid.standing(card), "cells": [grid.entry(each, card) for each in others]}
            | {"is_mine": card in seat.view.hand}
            for card in seat.deck.cards
        },
        "notes": seat.notes.lines,
    }


def _game(seat: Seat) -> dict[str, Any]:
    view, public = seat.view, seat.public
    moves = public.moves(public.throw) if public.phase is Phase.MOVE and public.throw else None
    reach = list(moves.rooms) if moves else []
    if public.phase is Phase.TURN and view.place in seat.board.passages:
        reach.append(seat.board.passages[view.place])
    is_mine = public.player == seat.me
    return {
        "kind": "puzzle" if seat.table.puzzle else "game",
        **_notebook(seat),
        "awaited": None if public.phase is Phase.OVER else public.awaited,
        "winner": public.winner,
        "envelope": view.envelope,
        "throw": public.throw if moves else None,
        "places": dict(public.places),
        "squares": moves.squares() if moves and is_mine else [],
        "rooms": {
            room: {
                "steps": seat.board.distances_to(room)[view.place],
                "is_in_reach": is_mine and room in reach,
                "say": on_room(seat, room),
            }
            for room in seat.deck.rooms
        },
        "hand": [{"card": card, "is_asked": card in view.showable, "say": on_card(seat, card)} for card in view.hand],
    }
