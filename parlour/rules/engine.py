"""Checks an action and carries it out. Rule numbers are those of docs/rules.md."""

from dataclasses import replace
from typing import Any

from parlour.rules.actions import Accuse, Action, EndTurn, Move, Passage, Refused, Resign, Roll, Show, Suggest
from parlour.rules.board import Place
from parlour.rules.cards import Theory
from parlour.rules.events import (
    Accused,
    Answered,
    BoxedIn,
    Event,
    Moved,
    Resigned,
    Rolled,
    SteppedAside,
    Suggested,
    Won,
)
from parlour.rules.state import Phase, Public, State


def check(public: Public, seat: str, kind: type[Action]) -> None:
    """Refuses a kind of action that is not open to a seat now. It needs no secret, so anyone may ask."""
    if public.phase is Phase.OVER:
        raise Refused("game_over")
    if kind is Show:
        if public.phase is not Phase.CARD or public.awaited != seat:
            raise Refused("nothing_to_show")
    elif public.phase is Phase.CARD and public.awaited == seat and kind is not Resign:
        raise Refused("must_show")
    elif seat in public.out:
        raise Refused("out")
    elif kind is Resign:
        return
    elif public.player != seat or public.phase is Phase.CARD:
        raise Refused("not_your_turn")
    elif kind in (Roll, Passage, Move):
        _check_movement(public, kind)
    elif kind is Suggest:
        _check_suggestion(public)
    elif kind is EndTurn and public.phase in (Phase.TURN, Phase.MOVE) and not is_boxed_in(public):
        raise Refused("must_move")


def _check_movement(public: Public, kind: type[Action]) -> None:
    if public.phase in (Phase.SUGGESTION, Phase.END):
        raise Refused("already_moved")
    if kind is Move:
        if public.phase is Phase.TURN:
            raise Refused("throw_first")
    elif public.phase is Phase.MOVE:
        raise Refused("already_thrown", throw=public.throw)
    elif is_boxed_in(public):
        raise Refused("boxed_in")
    elif kind is Passage and public.places[public.player] not in public.board.passages:
        raise Refused("no_passage")
    elif kind is Roll and not public.moves(1).near:
        raise Refused("doors_blocked")


def _check_suggestion(public: Public) -> None:
    if not public.room_of(public.player):
        raise Refused("in_corridor")
    if not public.may_suggest:
        reasons = {Phase.TURN: "must_leave", Phase.MOVE: "thrown_must_leave"}
        raise Refused(reasons.get(public.phase, "no_more_suggestions"))


def is_boxed_in(public: Public) -> bool:
    return public.places[public.player] not in public.board.passages and not public.moves(1).near


def apply(state: State, seat: str, action: Action) -> State:
    """The state after an action. Raises `Refused`, and never alters the state that it is given."""
    public = state.public
    check(public, seat, type(action))
    match action:
        case Roll(total):
            if not public.options.dice <= total <= 6 * public.options.dice:
                raise Refused("impossible_throw")
            return _with(state, Rolled(public.turn, seat, total), phase=Phase.MOVE, throw=total)
        case Move(to):
            if not public.moves(public.throw or 0).allows(to):
                raise Refused("out_of_reach")
            return _arrive(state, Moved(public.turn, seat, to))
        case Passage():
            return _arrive(state, Moved(public.turn, seat, public.board.passages[public.places[seat]], by_passage=True))
        case Suggest(theory):
            return _suggest(state, theory)
        case Show(card):
            return _show(state, seat, card)
        case Accuse(theory):
            return _accuse(state, theory)
        case Resign():
            return _put_out(_with(state, Resigned(public.turn, seat)), seat)
        case EndTurn():
            return _next_turn(state)


def open_turn(state: State) -> State:
    """D16: a player who is boxed in goes straight to the end of the turn, unless a suggestion is open."""
    public = state.public
    if not is_boxed_in(public):
        return state
    return _with(state, BoxedIn(public.turn, public.player), phase=Phase.TURN if public.may_suggest else Phase.END)


def _with(state: State, *events: Event, **changes: Any) -> State:
    return replace(state, public=replace(state.public, **changes), log=state.log + events)


def _placed(state: State, place: Place, *pieces: str) -> dict[str, Place]:
    return {**state.public.places, **dict.fromkeys(pieces, place)}


def _arrive(state: State, moved: Moved) -> State:
    phase = Phase.SUGGESTION if isinstance(moved.to, str) else Phase.END
    return _with(state, moved, places=_placed(state, moved.to, moved.seat), phase=phase)


def _suggest(state: State, theory: Theory) -> State:
    public, seat = state.public, state.public.player
    if not public.deck.fits(theory):
        raise Refused("malformed_theory")
    if theory.room != public.room_of(seat):
        raise Refused("wrong_room", room=public.room_of(seat))
    fetched = public.places[theory.suspect] != theory.room
    others = public.after(seat)
    shower = next((other for other in others if set(theory) & set(state.hands[other])), None)
    answer = Answered(public.turn, seat, theory, others[: others.index(shower)] if shower else others, shower)
    state = _with(
        state,
        Suggested(public.turn, seat, theory, fetched),
        places=_placed(state, theory.room, theory.suspect, theory.weapon),
        summoned=public.summoned | {theory.suspect} if fetched else public.summoned,
    )
    return _with(state, phase=Phase.CARD, pending=answer) if shower else _with(state, answer, phase=Phase.END)


def _show(state: State, seat: str, card: str) -> State:
    pending = state.public.pending
    assert pending
    if card not in state.hands[seat]:
        raise Refused("not_held", card=card)
    if card not in pending.theory:
        raise Refused("not_named", card=card)
    state = _with(state, replace(pending, card=card), phase=Phase.END, pending=None)
    may_accuse = state.public.options.accuse_after_any and pending.seat not in state.public.out
    return state if may_accuse else _next_turn(state)


def _accuse(state: State, theory: Theory) -> State:
    if not state.public.deck.fits(theory):
        raise Refused("malformed_theory")
    seat, right = state.public.player, theory == state.envelope
    state = _with(state, Accused(state.public.turn, seat, theory, right))
    return _win(state, seat, by_default=False) if right else _put_out(state, seat)


def _put_out(state: State, seat: str) -> State:
    state = _with(state, out=state.public.out | {seat})
    public, place = state.public, state.public.places[seat]
    if not isinstance(place, str) and place in public.board.doors:  # R25
        room = public.board.doors[place].room
        state = _with(state, SteppedAside(public.turn, seat, room), places=_placed(state, room, seat))
    left = [other for other in public.seats if other not in public.out]
    if len(left) == 1:  # R26
        return _win(state, left[0], by_default=True)
    return _next_turn(state) if seat == public.player and not public.pending else state


def _win(state: State, seat: str, by_default: bool) -> State:
    won = Won(state.public.turn, seat, state.envelope, by_default)
    return _with(state, won, phase=Phase.OVER, winner=seat, pending=None, throw=None)


def _next_turn(state: State) -> State:
    public = state.public
    player = next(seat for seat in public.after(public.player) if seat not in public.out)
    summoned = public.summoned - {public.player}  # D18: good for one turn only
    return open_turn(_with(state, player=player, turn=public.turn + 1, phase=Phase.TURN, throw=None, summoned=summoned))
