"""Answers about the house, the tokens and the turn."""

from collections.abc import Iterable, Iterator, Sequence

from parlour.intents.moving import Move, obstacles
from parlour.intents.notebook import in_pieces
from parlour.intents.slots import OnCard
from parlour.narration.clock import rounds_of
from parlour.narration.messages import Message, located, message
from parlour.queries.query import CORRIDOR
from parlour.rules.routes import chances
from parlour.rules.state import Phase
from parlour.seat.intent import Card, Cost, Done, Intent, Outcome
from parlour.seat.seat import Seat

FEW = 4  # rooms, each of which may be given its short cut


class Look(Intent, frozen=True):
    cost = Cost.FREE

    def perform(self, seat: Seat) -> Outcome:
        place = seat.view.place
        if isinstance(place, str):
            seat.say("look.room", room=place, exits=seat.board.exits(place))
            seat.tell(*_in_the_room(seat, place))
        else:
            seat.say("look.corridor", rooms=_bearings(seat, 3))
        return Done()


class Where(OnCard, frozen=True):
    cost = Cost.FREE

    def perform(self, seat: Seat) -> Outcome:
        card = self.which(seat)
        if card in seat.deck.rooms:
            pieces = seat.whom(piece for piece, place in seat.public.places.items() if place == card)
            seat.say("where.room" if pieces else "where.empty_room", room=card, pieces=pieces)
            return Reach(room=card).perform(seat)
        if card:
            seat.mention(seat.public.places[card], card)
            seat.answers.append([seat.public.room_of(card) or CORRIDOR])
        seat.tell(*(_placed(seat, piece) for piece in ([card] if card else seat.deck.suspects)))
        return Done()


class Reach(Intent, frozen=True):
    cost = Cost.FREE
    room: Card | None = None
    among: tuple[Card, ...] = ()  # several rooms
    open: bool = False  # or all those that are not ruled out
    every: bool = False
    bound_for: bool = False  # or the one that the player is making for, or else the nearest

    def perform(self, seat: Seat) -> Outcome:
        place, room = seat.view.place, seat.card(self.room or next(iter(self.among), None), "room")
        room = room or ((seat.dialogue.goal or seat.board.nearest_rooms(place)[0][0]) if self.bound_for else None)
        if self.open or self.every or self.among[1:]:
            page = seat.page()
            rooms = [each for each in seat.deck.rooms if (each != place if self.every else not page.is_struck(each))]
            _compare(seat, self.among or rooms, self.open)
        elif room == place:
            seat.say("refused.already_there", room=room)
        elif room:
            seat.mention(room)
            seat.tell(*the_way_to(seat, room))
        elif _is_moving(seat):
            seat.tell(rooms_in_reach(seat))
        else:
            nearest = [room for room, _ in seat.board.nearest_rooms(place)[:4]]
            seat.say("reach.nearest", rooms=_bearings(seat, len(nearest)))
            offer_rooms(seat, nearest)
            seat.mention(nearest[0])
            if place in seat.board.passages:
                seat.say("look.passage", room=seat.board.passages[place])
        return Done()


def _compare(seat: Seat, rooms: Sequence[str], are_open: bool) -> None:
    place, public = seat.view.place, seat.public
    steps = {room: count for room, count in seat.board.nearest_rooms(place) if room in rooms}
    parts = [message("part.room_at", room=room, steps=count) for room, count in steps.items()]
    seat.tell(*[message("reach.open" if are_open else "reach.nearest", rooms=parts)] * bool(parts))
    if len(steps) == 2 and not _is_moving(seat):
        seat.tell(*(message("reach.chance_of", room=room, percent=_in_one_throw(seat, steps[room])) for room in steps))
    if place in rooms:
        seat.say("reach.open_here" if are_open else "refused.already_there", room=place)
    if _is_moving(seat):
        near = [room for room in public.moves(public.throw or 0).rooms if room in rooms]
        seat.say("reach.rooms" if near else "reach.none_of_them", rooms=near, throw=public.throw)
    elif seat.board.passages.get(place) in rooms:
        seat.say("look.passage", room=seat.board.passages[place])
    seat.tell(*(cut for room in steps if len(steps) <= FEW for cut in _short_cut(seat, room)))
    offer_rooms(seat, steps)
    seat.mention(*reversed(steps))


class Map(Intent, frozen=True):
    cost = Cost.FREE

    def perform(self, seat: Seat) -> Outcome:
        place, others = seat.view.place, (suspect for suspect in seat.deck.suspects if suspect != seat.me)
        parts = [_placed(seat, seat.me), *([rooms_in_reach(seat)] if _is_moving(seat) else [])]
        if seat.is_by_ear:
            return _map_in_pieces(seat, parts)
        parts.append(message("reach.nearest", rooms=_bearings(seat, len(seat.deck.rooms))))
        parts += [message("map.doors", exits=seat.board.exits(place))] if isinstance(place, str) else []
        parts += [message("map.passages"), *(_placed(seat, suspect) for suspect in others)]
        seat.say("map.words", parts=parts, picture="map")
        return Done()


def _map_in_pieces(seat: Seat, parts: list[Message]) -> Done:
    """Outwards from the player, three rooms at a time, and then where the others are."""
    place, (near, *farther) = seat.view.place, in_pieces(_bearings(seat, len(seat.deck.rooms)))
    parts += [message("map.doors", exits=seat.board.exits(place))] if isinstance(place, str) else []
    first = message("map.words", parts=[*parts, message("reach.nearest", rooms=list(near))], picture="map")
    rooms = [[message("map.farther", rooms=list(each))] for each in farther]
    others = [_placed(seat, suspect) for suspect in seat.deck.suspects if suspect != seat.me]
    seat.tell_in_pieces([[first], *rooms, [message("map.passages")], *in_pieces(others)])
    return Done()


class Turn(Intent, frozen=True):
    cost = Cost.FREE
    so_far: bool = False  # how long the game has lasted

    def perform(self, seat: Seat) -> Outcome:
        public = seat.public
        if self.so_far:
            seat.say("turn.so_far", count=rounds_of(seat.view)[-1])
            return Done()
        if public.winner:
            seat.say("turn.over", winner=seat.who(public.winner))
            return Done()
        playing = [other for other in public.after(public.player) if other not in public.out]
        seat.say("turn.whose", turn=public.turn, player=seat.who(public.player), next=seat.whom(playing))
        if public.out:
            seat.say("turn.out", seats=seat.whom(other for other in public.seats if other in public.out))
        return Done()


def surroundings(seat: Seat) -> Iterator[Message]:
    place = seat.view.place
    if isinstance(place, str):
        yield message("map.doors", exits=seat.board.exits(place))
        yield from _in_the_room(seat, place)
    else:
        yield message("reach.nearest", rooms=_bearings(seat, 3))


def _in_the_room(seat: Seat, room: str) -> Iterator[Message]:
    passages = seat.board.passages
    yield message("look.passage", room=passages[room]) if room in passages else message("look.no_passage")
    company = [piece for piece, where in seat.public.places.items() if where == room and piece != seat.me]
    yield message("look.company", pieces=company) if company else message("look.alone")


def who_follows(seat: Seat) -> Iterator[Message]:
    public = seat.public
    if not public.winner:
        yield message(
            "turn.then", next=seat.whom(other for other in public.after(public.player) if other not in public.out)
        )


def two_nearest(seat: Seat) -> list[Message]:
    near = dict(seat.board.nearest_rooms(seat.view.place)[:2])
    offer_rooms(seat, near)
    return [message("part.room_at", room=room, steps=steps) for room, steps in near.items()]


def rooms_in_reach(seat: Seat) -> Message:
    throw = seat.public.throw or 0
    rooms = seat.public.moves(throw).rooms
    if not rooms:
        return message("reach.none", throw=throw, rooms=two_nearest(seat))
    offer_rooms(seat, rooms)
    if len(rooms) == 1:
        seat.mention(rooms[0])
    return message("reach.rooms", rooms=rooms, throw=throw)


def offer_rooms(seat: Seat, rooms: Iterable[str]) -> None:
    """Makes these what "the second one" picks from."""
    seat.dialogue.choices = tuple(Move(room=room) for room in rooms)


def _bearings(seat: Seat, count: int) -> list[Message]:
    return [
        message("part.room_lies", room=room, steps=steps, direction=seat.board.bearing(seat.view.place, room))
        for room, steps in seat.board.nearest_rooms(seat.view.place)[:count]
    ]


def _is_moving(seat: Seat) -> bool:
    return seat.public.phase is Phase.MOVE and seat.public.player == seat.me


def _placed(seat: Seat, piece: str) -> Message:
    return message("where.piece", piece=seat.who(piece), place=located(seat.board, seat.public.places[piece]))


def the_way_to(seat: Seat, room: str, with_steps: bool = True) -> Iterator[Message]:
    place, board = seat.view.place, seat.board
    steps = board.distances_to(room)[place]
    key = "reach.room" if with_steps else "reach.direction"
    yield message(key, room=room, steps=steps, direction=board.bearing(place, room))
    if _is_moving(seat):
        throw = seat.public.throw or 0
        yield message("reach.enough", enough=room in seat.public.moves(throw).rooms, throw=throw)
        yield from obstacles(seat, room)
    elif board.passages.get(place) == room:
        yield message("reach.by_passage")
    elif percent := _in_one_throw(seat, steps):
        yield message("reach.chance", percent=percent)
    yield from _short_cut(seat, room)


def _short_cut(seat: Seat, room: str) -> Iterator[Message]:
    place, board = seat.view.place, seat.board
    via = seat.public.routes.short_cut(place, room)
    if not via or (via == place and (_is_moving(seat) or board.passages[via] == room)):
        return
    end = board.passages[via]
    legs = [message("reach.leg", room=via, steps=board.distances_to(via)[place])] * (via != place)
    legs.append(message("reach.passage_leg", room=end))
    legs += [message("reach.leg", room=room, steps=board.distances_to(room)[end])] * (end != room)
    yield message("reach.short_cut", room=room, legs=legs)


def _in_one_throw(seat: Seat, steps: int) -> int:
    return round(100 * sum(share for total, share in chances(seat.public.options.dice).items() if total >= steps))
