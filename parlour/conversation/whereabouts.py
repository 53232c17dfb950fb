"""Answers about the house, the tokens and the turn."""

from collections.abc import Iterable

from parlour.conversation.messages import Message, message
from parlour.conversation.moving import exits_of
from parlour.conversation.talk import Handler, Talk
from parlour.language.acts import Act
from parlour.rules.board import PASSAGES, Place, bearing, distances_to
from parlour.rules.cards import KIND_OF, ROOMS, SUSPECTS
from parlour.rules.routes import chances, nearest_rooms
from parlour.rules.state import Phase


def located(place: Place) -> Message:
    if isinstance(place, str):
        return message("part.in_room", room=place)
    room, steps = nearest_rooms(place)[0]
    return message("part.in_corridor", room=room, steps=steps)


def _bearings(place: Place, count: int) -> list[Message]:
    return [
        message("part.room_lies", room=room, steps=steps, direction=bearing(place, room))
        for room, steps in nearest_rooms(place)[:count]
    ]


def _is_moving(talk: Talk) -> bool:
    return talk.public.phase is Phase.MOVE and talk.public.player == talk.me


def offer_rooms(talk: Talk, rooms: Iterable[str]) -> None:
    """Makes these what "the second one" picks from."""
    talk.memory.choices = tuple(Act("move", {"room": room}) for room in rooms)


def two_nearest(talk: Talk) -> list[Message]:
    near = dict(nearest_rooms(talk.view.place)[:2])
    offer_rooms(talk, near)
    return [message("part.room_at", room=room, steps=steps) for room, steps in near.items()]


def rooms_in_reach(talk: Talk) -> Message:
    throw = talk.public.throw or 0
    rooms = talk.public.moves(throw).rooms
    if not rooms:
        return message("reach.none", throw=throw, rooms=two_nearest(talk))
    offer_rooms(talk, rooms)
    if len(rooms) == 1:
        talk.memory.mention(rooms[0])
    return message("reach.rooms", rooms=rooms, throw=throw)


def look(talk: Talk, act: Act) -> None:
    place = talk.view.place
    if not isinstance(place, str):
        talk.say("look.corridor", rooms=_bearings(place, 3))
        return
    talk.say("look.room", room=place, exits=exits_of(place))
    talk.say("look.passage", room=PASSAGES[place]) if place in PASSAGES else talk.say("look.no_passage")
    company = [piece for piece, where in talk.public.places.items() if where == place and piece != talk.me]
    talk.say("look.company", pieces=company) if company else talk.say("look.alone")


def _placed(talk: Talk, piece: str) -> Message:
    return message("where.piece", piece=talk.who(piece), place=located(talk.public.places[piece]))


def where(talk: Talk, act: Act) -> None:
    card = talk.card(act, "card")
    if card and KIND_OF[card] == "room":
        pieces = talk.whom(piece for piece, place in talk.public.places.items() if place == card)
        talk.say("where.room" if pieces else "where.empty_room", room=card, pieces=pieces)
        reach(talk, Act("reach", {"room": card}))
    elif card:
        talk.tell(_placed(talk, card))
        talk.memory.mention(talk.public.places[card], card)
    else:
        talk.tell(*(_placed(talk, suspect) for suspect in SUSPECTS))


def reach(talk: Talk, act: Act) -> None:
    place, room = talk.view.place, talk.card(act, "room")
    if room == place:
        talk.say("refused.already_there", room=room)
    elif room:
        _how_far(talk, room)
    elif _is_moving(talk):
        talk.tell(rooms_in_reach(talk))
    else:
        talk.say("reach.nearest", rooms=_bearings(place, 4))
        offer_rooms(talk, dict(nearest_rooms(place)[:4]))
        talk.memory.mention(nearest_rooms(place)[0][0])
        if place in PASSAGES:
            talk.say("look.passage", room=PASSAGES[place])


def _how_far(talk: Talk, room: str) -> None:
    place, steps = talk.view.place, distances_to(room)[talk.view.place]
    talk.memory.mention(room)
    talk.say("reach.room", room=room, steps=steps, direction=bearing(place, room))
    chance = sum(share for total, share in chances(talk.public.options.dice).items() if total >= steps)
    if _is_moving(talk):
        throw = talk.public.throw or 0
        talk.say("reach.enough", enough=room in talk.public.moves(throw).rooms, throw=throw)
    elif PASSAGES.get(place) == room:
        talk.say("reach.by_passage")
    elif chance:
        talk.say("reach.chance", percent=round(100 * chance))


def board(talk: Talk, act: Act) -> None:
    place = talk.view.place
    parts = [_placed(talk, talk.me), *([rooms_in_reach(talk)] if _is_moving(talk) else [])]
    parts.append(message("reach.nearest", rooms=_bearings(place, len(ROOMS))))
    parts += [message("map.doors", exits=exits_of(place))] if isinstance(place, str) else []
    parts += [message("map.passages"), *(_placed(talk, suspect) for suspect in SUSPECTS if suspect != talk.me)]
    talk.say("map.words", parts=parts, picture="map")


def turn(talk: Talk, act: Act) -> None:
    public = talk.public
    if public.winner:
        talk.say("turn.over", winner=talk.who(public.winner))
        return
    playing = [seat for seat in public.after(public.player) if seat not in public.out]
    talk.say("turn.whose", turn=public.turn, player=talk.who(public.player), next=talk.whom(playing))
    if public.out:
        talk.say("turn.out", seats=talk.whom(seat for seat in public.seats if seat in public.out))


HANDLERS: dict[str, Handler] = {"look": look, "where": where, "reach": reach, "map": board, "turn": turn}
