"""Throwing, walking, passages and staying put."""

from collections.abc import Iterator
from typing import Literal

from parlour.intents.describing import Way, room_described
from parlour.intents.rereading import More
from parlour.intents.slots import with_subject
from parlour.narration.messages import Message, message
from parlour.rules import actions
from parlour.rules.actions import Refused
from parlour.rules.board import Place
from parlour.rules.movement import Moves
from parlour.rules.state import Phase
from parlour.seat.intent import Ask, Card, Cost, Done, Intent, Outcome, When, means, refuse
from parlour.seat.seat import Seat

LONGEST_WALK = 13  # one more than any throw, so that a huge number is refused at once
OF_A_ROOM = ("nearest", "open", "new", "own", "any", "back")
Direction = Literal["north", "east", "south", "west"]


class Roll(Intent, frozen=True):
    cost, when = Cost.UNDOABLE, When.MY_TURN

    def perform(self, seat: Seat) -> Outcome:
        seat.do(actions.Roll())
        return Done()


class Move(Intent, frozen=True):
    cost, when = Cost.UNDOABLE, When.MY_TURN
    room: Card | None = None
    steps: tuple[tuple[Direction, int | None], ...] = ()
    onward: bool = False  # to where the last move was bound
    nearest: bool = False
    way: Way | None = None
    among: tuple[Card, ...] = ()  # the rooms that it is to be the nearest of
    door: int | None = None  # of those that face the first step

    @property
    def is_described(self) -> bool:
        return not self.room and bool(self.nearest or self.among or self.way in OF_A_ROOM)

    def interpret(self, seat: Seat) -> Outcome | None:
        """With nowhere to keep going to, it is the reading that should go on."""
        is_bare = self == Move(onward=True) and not seat.dialogue.goal
        return means(More()) if is_bare and len(seat.pieces) > 1 else None

    def perform(self, seat: Seat) -> Outcome:
        if seat.public.phase is not Phase.MOVE:
            seat.check(actions.Passage if seat.view.place in seat.board.passages else actions.Roll)
        if self.steps:
            return self._walk(seat)
        goal, last = seat.dialogue.goal, seat.dialogue.last
        is_onward = (self.onward and not self.room) or (self.room == "same" and not (last and last.cost is Cost.FREE))
        offered = [each.room for each in seat.dialogue.choices if isinstance(each, Move) and self.room == "same"]
        room = (goal if is_onward else None) or (offered[0] if len(offered) == 1 else seat.card(self.room, "room"))
        if self.is_described:
            room = room_described(seat, self.way or "nearest", self.among)
        if not (room := room or (None if self.room else obvious_room(seat))):
            return Ask("room_to_go", Move(), wants="room")
        others = tuple(choice for choice in seat.dialogue.choices if choice != Move(room=room))
        seat.dialogue.passed_over = others if len(others) == 1 < len(seat.dialogue.choices) else ()
        return _make_for(seat, room)

    def _walk(self, seat: Seat) -> Outcome:
        """Exact steps. Those that leave part of the throw unused are held until the rest is said."""
        moves = _thrown(seat)
        ways = [way for way, count in self.steps for _ in range(1 if count is None else min(count, LONGEST_WALK))]
        if not ways:
            return refuse("no_steps")
        start = seat.dialogue.path or [moves.origin]
        paths = [moves.follow(start, ways)] if not isinstance(start[-1], str) else _ways_out(moves, [*ways])
        if len(paths) > 1 and self.door is None:
            seat.dialogue.choices = tuple(self.but(door=door) for door in range(len(paths)))
            return Ask("door_across" if ways[0] in ("north", "south") else "door_down", self, wants="door")
        path = paths[(self.door or 0) % len(paths)]
        if isinstance(path[-1], str) or len(path) - 1 == moves.length:
            seat.do(actions.Move(path[-1]))
        else:
            seat.dialogue.path = path
            seat.say("move.steps_left", steps=moves.length - len(path) + 1)
        return Done()

    def describe(self) -> Message:
        legs = [message("part.step", direction=way, count=1 if count is None else count) for way, count in self.steps]
        return message("act.steps", steps=legs) if legs else with_subject(self, self.room)


class Passage(Intent, frozen=True):
    cost, when = Cost.UNDOABLE, When.MY_TURN
    room: Card | None = None

    def perform(self, seat: Seat) -> Outcome:
        seat.check(actions.Passage)
        other_end = seat.board.passages[seat.view.place]
        if seat.card(self.room, "room") not in (None, other_end, seat.view.place):
            return refuse("passage_elsewhere", room=other_end)
        seat.do(actions.Passage())
        return Done()

    def describe(self) -> Message:
        return with_subject(self, self.room)


class Stay(Intent, frozen=True):
    cost, when = Cost.UNDOABLE, When.MY_TURN
    room: Card | None = None

    def perform(self, seat: Seat) -> Outcome:
        if not seat.view.room and seat.public.phase in (Phase.TURN, Phase.MOVE):
            return refuse("must_move")
        seat.check(actions.Suggest)
        if seat.card(self.room, "room") not in (None, seat.view.room):
            return refuse("not_there", room=seat.view.room)
        seat.say("move.stay", room=seat.view.room)
        return Done()


def obvious_room(seat: Seat) -> str | None:
    """Where "in I go" leads: to the room that the player was bound for, or the only one that the throw reaches."""
    public, goal = seat.public, seat.dialogue.goal
    if public.awaited != seat.me or public.phase not in (Phase.TURN, Phase.MOVE):
        return None
    rooms = public.moves(public.throw or 0).rooms if public.phase is Phase.MOVE else []
    if goal and goal != seat.view.place and not public.may_suggest and (goal in rooms or not rooms):
        return goal
    return rooms[0] if len(rooms) == 1 else None


def _make_for(seat: Seat, room: str) -> Outcome:
    place, public, passages = seat.view.place, seat.public, seat.board.passages
    if room == place:
        return refuse("already_there" if public.phase is Phase.TURN else "reenter", room=room)
    seat.dialogue.goal = room
    if public.phase is Phase.TURN and (public.routes.passage_is_best(place, room) or not public.moves(1).near):
        if passages[place] != room and not public.moves(1).near:
            return refuse("doors_blocked")
        seat.do(actions.Passage())
    else:
        moves = _thrown(seat)
        seat.tell(*obstacles(seat, room))
        seat.do(actions.Move(public.routes.step_towards(moves, room)))
    if seat.view.place == room:
        seat.dialogue.goal = None
    elif passages.get(seat.view.place) == room:
        seat.say("move.passage_next", room=room)
    else:
        seat.say("move.short", room=room, steps=seat.board.distances_to(room)[seat.view.place])
    return Done()


def obstacles(seat: Seat, room: str) -> Iterator[Message]:
    """Why a throw that would do on an empty board does not."""
    public, throw = seat.public, seat.public.throw or 0
    if seat.board.distances_to(room)[seat.view.place] <= throw and room not in public.moves(throw).rooms:
        pieces = [
            each for each in seat.deck.suspects if each != seat.me and public.places[each] in seat.board.doorsteps[room]
        ]
        yield message("move.blocked" if pieces else "move.detour", room=room, pieces=pieces)


def _thrown(seat: Seat) -> Moves:
    if seat.public.phase is Phase.TURN:
        seat.do(actions.Roll())
    return seat.public.moves(seat.public.throw or 0)


def _ways_out(moves: Moves, directions: list[str]) -> list[list[Place]]:
    """The paths that these steps could take from a room: one for each door that faces the first of them."""
    exits = moves.board.exits(str(moves.origin))
    refusal = Refused("no_door", room=moves.origin, direction=directions[0], exits=exits)
    paths: list[list[Place]] = []
    for doorstep in reversed(moves.doorsteps(directions[0])):
        try:
            if doorstep in moves.blocked:
                raise Refused("occupied", direction=directions[0])
            paths.insert(0, moves.follow([moves.origin, doorstep], directions[1:]))
        except Refused as refused:
            refusal = refused
    if not paths:
        raise refusal
    return paths
