"""Throwing, walking, passages and staying put."""

from parlour.conversation.talk import Handler, Talk
from parlour.language.acts import Act
from parlour.rules.actions import Move, Passage, Refused, Roll, Suggest
from parlour.rules.board import DOORSTEPS, PASSAGES, Place, distances_to, outward
from parlour.rules.movement import Moves
from parlour.rules.routes import nearest_rooms, passage_is_best, step_towards
from parlour.rules.state import Phase

LONGEST_WALK = 13  # one more than any throw, so that a huge number is refused at once


def roll(talk: Talk, act: Act) -> None:
    talk.do(Roll())


def move(talk: Talk, act: Act) -> None:
    if talk.public.phase is not Phase.MOVE or talk.public.player != talk.me:
        talk.check(Passage if talk.view.place in PASSAGES else Roll)
    room = talk.memory.goal if act.get("onward") else talk.card(act, "room")
    if act.get("nearest"):
        room = nearest_rooms(talk.view.place)[0][0]
    if act.get("steps"):
        _walk(talk, act)
    elif room:
        _make_for(talk, room)
    else:
        talk.ask("room_to_go", Act("move"))


def _make_for(talk: Talk, room: str) -> None:
    place, dice = talk.view.place, talk.public.options.dice
    if room == place:
        raise Refused("already_there" if talk.public.phase is Phase.TURN else "reenter", room=room)
    talk.memory.goal = room
    if talk.public.phase is Phase.TURN and (passage_is_best(place, room, dice) or not talk.public.moves(1).near):
        if PASSAGES[place] != room and not talk.public.moves(1).near:
            raise Refused("doors_blocked")
        talk.do(Passage())
    else:
        talk.do(Move(step_towards(_thrown(talk), room, dice)))
    if talk.view.place == room:
        talk.memory.goal = None
    elif PASSAGES.get(talk.view.place) == room:
        talk.say("move.passage_next", room=room)
    else:
        talk.say("move.short", room=room, steps=distances_to(room)[talk.view.place])


def _thrown(talk: Talk) -> Moves:
    if talk.public.phase is Phase.TURN:
        talk.do(Roll())
    return talk.public.moves(talk.public.throw or 0)


def _walk(talk: Talk, act: Act) -> None:
    """Exact steps. Those that leave part of the throw unused are held until the rest is said."""
    moves = _thrown(talk)
    directions = [
        way for way, count in act.get("steps") for _ in range(1 if count is None else min(count, LONGEST_WALK))
    ]
    if not directions:
        raise Refused("no_steps")
    start = talk.memory.path or [moves.origin]
    paths = [moves.follow(start, directions)] if not isinstance(start[-1], str) else _ways_out(moves, directions)
    if len(paths) > 1 and act.get("door") is None:
        talk.memory.choices = tuple(act.but(door=door) for door in range(len(paths)))
        talk.ask("door_across" if directions[0] in ("north", "south") else "door_down", act)
        return
    path = paths[min(act.get("door") or 0, len(paths) - 1)]
    if isinstance(path[-1], str) or len(path) - 1 == moves.length:
        talk.do(Move(path[-1]))
    else:
        talk.memory.path = path
        talk.say("move.steps_left", steps=moves.length - len(path) + 1)


def _ways_out(moves: Moves, directions: list[str]) -> list[list[Place]]:
    """The paths that these steps could take from a room: one for each door that faces the first of them."""
    refusal = Refused("no_door", room=moves.origin, direction=directions[0], exits=exits_of(str(moves.origin)))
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


def exits_of(room: str) -> list[str]:
    return list(dict.fromkeys(outward(doorstep) for doorstep in DOORSTEPS[room]))


def passage(talk: Talk, act: Act) -> None:
    talk.check(Passage)
    named, other_end = talk.card(act, "room"), PASSAGES[talk.view.place]
    if named not in (None, other_end, talk.view.place):
        raise Refused("passage_elsewhere", room=other_end)
    talk.do(Passage())


def stay(talk: Talk, act: Act) -> None:
    if not talk.view.room and talk.public.phase in (Phase.TURN, Phase.MOVE):
        raise Refused("must_move")
    talk.check(Suggest)
    if talk.card(act, "room") not in (None, talk.view.room):
        raise Refused("not_there", room=talk.view.room)
    talk.say("move.stay", room=talk.view.room)


HANDLERS: dict[str, Handler] = {"roll": roll, "move": move, "passage": passage, "stay": stay}
