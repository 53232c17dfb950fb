"""What the page draws beside the talk, from one seat's view."""

from typing import Any

from parlour.intents.notebook import grid_of
from parlour.narration.phrasebook import phrasebook
from parlour.rules.state import Phase
from parlour.seat.examples import situation
from parlour.seat.seat import Seat
from parlour.server.touches import offers, on_card, on_room


def scene_of(seat: Seat) -> dict[str, Any]:
    company, book = seat.table.company, phrasebook(seat.preferences.lang)
    people = [company.me, *company.others] if company else []
    scene = {
        "me": seat.me,
        "situation": situation(seat),
        "names": {card: {form: book.noun(card, form) for form in ("the", "short", "card")} for card in seat.deck.cards},
        "kinds": seat.deck.kinds,
        "people": [person._asdict() for person in people],
        "offers": offers(seat),
    }
    return scene if seat.is_gathering else scene | {"game": _game(seat)}


def _game(seat: Seat) -> dict[str, Any]:
    view, public, grid = seat.view, seat.public, grid_of(seat)
    moves = public.moves(public.throw) if public.phase is Phase.MOVE and public.throw else None
    reach = list(moves.rooms) if moves else []
    if public.phase is Phase.TURN and view.place in seat.board.passages:
        reach.append(seat.board.passages[view.place])
    is_mine, seats = public.player == seat.me, (seat.me, *public.after(seat.me))
    return {
        "is_puzzle": bool(seat.table.puzzle),
        "seats": [
            {"suspect": each, "cards": public.sizes[each], "is_out": each in public.out} for each in public.seats
        ],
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
        "columns": seats,
        "notebook": {
            card: {"standing": grid.standing(card), "cells": [grid.entry(each, card) for each in seats[1:]]}
            | {"is_mine": card in view.hand}
            for card in seat.deck.cards
        },
        "notes": seat.notes.lines,
    }
