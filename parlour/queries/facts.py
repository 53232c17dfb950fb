"""Each relation as a list of facts, made from one seat's view and nothing else."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, partial
from itertools import product
from math import inf
from typing import NamedTuple

from parlour.deduction.knowledge import Holds, Knowledge, Lacks
from parlour.deduction.odds import Odds, count_deals, odds, solutions_left
from parlour.deduction.page import Page
from parlour.queries.query import CORRIDOR, Query
from parlour.rules import actions
from parlour.rules.actions import Refused
from parlour.rules.cards import ENVELOPE, TABLE
from parlour.rules.engine import check
from parlour.rules.events import Accused, Answered, Event, Moved, Rolled, Suggested, Unfinished
from parlour.rules.state import Phase, View

ACTIONS: dict[str, type[actions.Action]] = {
    "may_roll": actions.Roll,
    "may_pass": actions.Passage,
    "may_suggest": actions.Suggest,
    "may_accuse": actions.Accuse,
    "may_end": actions.EndTurn,
}


class Fact(NamedTuple):
    roles: Mapping[str, Collection[str]]
    certain: bool = True


def fact(certain: bool = True, **roles: str | int | Collection[str]) -> Fact:
    return Fact({role: (str(v),) if isinstance(v, str | int) else v for role, v in roles.items()}, certain)


class World:
    """Unless the notebook `reasons`, a list of what is left keeps to what was seen. In a puzzle, every answer does."""

    def __init__(self, view: View, reasons: bool, is_a_puzzle: bool = False) -> None:
        self.is_a_puzzle = is_a_puzzle
        self.view, self.reasons, self.public, self.deck = view, reasons, view.public, view.public.deck
        deck, seats = self.deck, view.public.seats
        self.kinds: dict[str, Sequence[str]] = {
            **deck.kinds,
            "card": deck.cards,
            "player": seats,
            "holder": (*seats, *[TABLE] * bool(view.public.spare), ENVELOPE),
            "piece": (*deck.suspects, *deck.weapons),
            "place": (*deck.rooms, CORRIDOR),
            "turn": [str(turn) for turn in range(1, view.public.turn + 1)],
        }

    @cached_property
    def knowledge(self) -> Knowledge:
        seen = Knowledge.of(self.view)
        revealed = {**self.view.hands, ENVELOPE: self.view.envelope or ()}
        more = (Holds(holder, (card,)) for holder, cards in revealed.items() for card in cards if holder != seen.me)
        return seen.with_facts([*seen.facts, *more])

    @cached_property
    def odds(self) -> Odds:
        if not self.is_a_puzzle:
            return odds(self.knowledge)
        page, others = Page.of(self.knowledge, {}, reasoned=False), (*self.public.after(self.view.me), ENVELOPE)
        unseen = {card: {each: 1 for each in others if (each, card) not in page.lacks} for card in self.deck.cards}
        return Odds(self.deck, len(others), unseen | {card: {holder: 1} for card, holder in page.holders.items()})

    def is_sure_of(self, card: str) -> bool:
        return card in self.knowledge.seen() if self.is_a_puzzle else len(self.odds.counts[card]) == 1

    def facts(self, query: Query) -> list[Fact]:
        return list(RELATIONS[query.relation](self, query))

    def theories(self) -> list[Answered | Accused]:
        return [event for event in self.view.log if isinstance(event, Answered | Accused)]

    def one_must_hold(self, facts: Sequence[Fact]) -> bool:
        """Of holdings that are each in doubt: whether no deal does without them all."""
        denied = (Lacks(holder, tuple(each.roles["what"])) for each in facts for holder in each.roles["who"])
        return not self.is_a_puzzle and not count_deals(self.knowledge.with_facts([*self.knowledge.facts, *denied]))

    def refusal(self, relation: str) -> Refused | None:
        try:
            check(self.public, self.view.me, ACTIONS[relation])
        except Refused as refused:
            return refused
        return None


Relation = Callable[[World, Query], Iterator[Fact]]


def _holds(world: World, _: Query) -> Iterator[Fact]:
    for card, holders in world.odds.counts.items():
        yield from (fact(world.is_sure_of(card), who=holder, what=card) for holder in holders)


def _size(world: World, _: Query) -> Iterator[Fact]:
    return (fact(who=seat, number=size) for seat, size in world.public.sizes.items())


def _standing(ruled_out: bool, world: World, query: Query) -> Iterator[Fact]:
    is_reasoned = world.reasons or not query.asked or bool(world.view.envelope)
    page = Page.of(world.knowledge, {}, is_reasoned and not world.is_a_puzzle)
    return (fact(what=card) for card in world.deck.cards if page.is_ruled_out(card) == ruled_out)


def _solutions(world: World, _: Query) -> Iterator[Fact]:
    yield fact(number=solutions_left(world.knowledge, most_tried=inf))


def _theories(kind: type[Suggested | Accused], world: World, _: Query) -> Iterator[Fact]:
    for event in world.view.log:
        if isinstance(event, kind):
            yield fact(turn=event.turn, who=event.seat, what=event.theory, place=event.theory.room)


def _responses(passing: bool, world: World, _: Query) -> Iterator[Fact]:
    waiting = [world.public.pending] if world.public.pending and passing else []  # those passes have been heard
    for each in (*world.view.answers, *waiting):
        for seat in each.passed if passing else filter(None, [each.shower]):
            yield fact(turn=each.turn, who=seat, whom=each.seat, what=each.theory, place=each.theory.room)


def _unanswered(world: World, _: Query) -> Iterator[Fact]:
    for each in (each for each in world.view.answers if not (each.shower or isinstance(each, Unfinished))):
        yield fact(turn=each.turn, who=each.seat, what=each.theory, place=each.theory.room)


def _showed(world: World, query: Query) -> Iterator[Fact]:
    """A card was surely shown, even where the seat cannot tell which."""
    is_any_card = all(
        not (t.ids or t.conditions or t.excluded) and t.kind == "card" for t in query.terms if t.role == "what"
    )
    is_any_card &= not (query.asked and query.asked.role == "what")
    for each in world.view.answers:
        if each.shower:
            cards = [each.card] if each.card else [card for card in each.theory if world.odds.chance(card, each.shower)]
            is_sure = bool(each.card) or (len(cards) == 1 and not world.is_a_puzzle)
            roles = {"turn": str(each.turn), "who": each.shower, "whom": each.seat, "place": each.theory.room}
            yield from (fact(is_sure or is_any_card, what=card, **roles) for card in cards)


def _summoned(world: World, _: Query) -> Iterator[Fact]:
    for event in world.view.log:
        if isinstance(event, Suggested) and event.summoned:
            yield fact(turn=event.turn, who=event.seat, whom=event.theory.suspect, place=event.theory.room)


def _arrivals(log: Sequence[Event]) -> dict[int, Moved]:
    return {event.turn: event for event in log if isinstance(event, Moved) and isinstance(event.to, str)}


def _threw(world: World, _: Query) -> Iterator[Fact]:
    arrivals = _arrivals(world.view.log)
    for event in world.view.log:
        if isinstance(event, Rolled):
            place = str(arrivals[event.turn].to) if event.turn in arrivals else CORRIDOR
            yield fact(turn=event.turn, who=event.seat, number=event.total, place=place)


def _went(by_passage: bool, world: World, _: Query) -> Iterator[Fact]:
    for event in _arrivals(world.view.log).values():
        if event.by_passage or not by_passage:
            yield fact(turn=event.turn, who=event.seat, place=str(event.to))


def _played(world: World, _: Query) -> Iterator[Fact]:
    turns = {event.turn: event.seat for event in reversed(world.view.log) if event.turn < world.public.turn}
    return (fact(turn=turn, who=turns[turn]) for turn in sorted(turns))


def _at(world: World, _: Query) -> Iterator[Fact]:
    places = world.public.places
    for place in dict.fromkeys(places.values()):
        pieces = [piece for piece in places if places[piece] == place]
        yield fact(who=pieces, whom=pieces, place=place if isinstance(place, str) else CORRIDOR)


def _distance(world: World, query: Query) -> Iterator[Fact]:
    """From a piece or a room, to a piece or a room. No place is the nearest to itself."""
    places = {**{room: room for room in world.deck.rooms}, **world.public.places}
    terms = [*query.terms, *filter(None, [query.rival])]
    origins, targets = (
        [each for term in terms if term.role == role for each in term.ids or world.kinds[term.kind] if each in places]
        for role in ("who", "place")
    )
    for origin, target in product(origins, targets):
        steps = world.public.board.distances_to(places[target]).get(places[origin])
        if steps is not None and not (query.asked and target in (origin, places[origin])):
            yield fact(who=origin, place=target, number=steps)


def _reach(world: World, query: Query) -> Iterator[Fact]:
    """With the dice as they lie, or else with the best throw or a passage."""
    public, board = world.public, world.public.board
    for seat in public.seats:
        place = public.places[seat]
        rooms = [room for room, steps in board.nearest_rooms(place) if steps <= 6 * public.options.dice]
        rooms += [board.passages[place]] if place in board.passages else []
        is_moving = seat == public.player and public.phase is Phase.MOVE
        yield fact(who=seat, place=public.moves(public.throw or 0).rooms if is_moving else rooms)
        if query.negated and query.asked and isinstance(place, str):  # the room that one is in is not out of reach
            yield fact(who=seat, place=place)


def _doors(world: World, _: Query) -> Iterator[Fact]:
    return (fact(place=room, number=len(steps)) for room, steps in world.public.board.doorsteps.items())


def _passage(world: World, _: Query) -> Iterator[Fact]:
    return (fact(who=str(room), place=other) for room, other in world.public.board.passages.items())


def _turn(world: World, _: Query) -> Iterator[Fact]:
    if world.public.phase is not Phase.OVER:
        yield fact(who=world.public.player, number=world.public.turn)


def _neighbour(side: int, world: World, _: Query) -> Iterator[Fact]:
    for seat in world.public.seats:
        with suppress(IndexError):
            yield fact(who=[each for each in world.public.after(seat) if each not in world.public.out][side], whom=seat)


def _is_asked(world: World, _: Query) -> Iterator[Fact]:
    for asker in world.public.seats:
        yield from (fact(turn=rank, who=seat, whom=asker) for rank, seat in enumerate(world.public.after(asker)))


def _seats(out: Collection[bool], world: World, _: Query) -> Iterator[Fact]:
    return (fact(who=seat) for seat in world.public.seats if (seat in world.public.out) in out)


def _may(world: World, query: Query) -> Iterator[Fact]:
    if not world.refusal(query.relation):
        yield fact(who=world.view.me)


def _may_name(world: World, _: Query) -> Iterator[Fact]:
    yield fact(who=world.view.me, what=[*world.kinds["piece"], *filter(None, [world.view.room])])


def _must(ways_out: Sequence[str], world: World, _: Query) -> Iterator[Fact]:
    is_due = world.public.player == world.view.me and world.public.phase in (Phase.TURN, Phase.MOVE)
    if is_due and all(map(world.refusal, ways_out)):
        yield fact(who=world.view.me)


RELATIONS: dict[str, Relation] = {
    "holds": _holds,
    "size": _size,
    "open": partial(_standing, False),
    "ruled_out": partial(_standing, True),
    "exists": lambda world, _: (fact(what=card) for card in world.deck.cards),
    "solutions": _solutions,
    "suggested": partial(_theories, Suggested),
    "accused": partial(_theories, Accused),
    "passed": partial(_responses, True),
    "answered": partial(_responses, False),
    "unanswered": _unanswered,
    "showed": _showed,
    "summoned": _summoned,
    "threw": _threw,
    "went": partial(_went, False),
    "took_passage": partial(_went, True),
    "played": _played,
    "at": _at,
    "distance": _distance,
    "reach": _reach,
    "doors": _doors,
    "passage": _passage,
    "turn": _turn,
    "after": partial(_neighbour, 0),
    "before": partial(_neighbour, -1),
    "is_asked": _is_asked,
    "seated": partial(_seats, (True, False)),
    "me": lambda world, _: iter([fact(who=world.view.me)]),
    "in_play": partial(_seats, (False,)),
    "out": partial(_seats, (True,)),
    **dict.fromkeys(ACTIONS, _may),
    "may_name": _may_name,
    "must_move": partial(_must, ("may_suggest", "may_end")),
    "must_roll": partial(_must, ("may_suggest", "may_end", "may_pass")),
}
EVENTS = (
    "suggested",
    "unanswered",
    "accused",
    "passed",
    "answered",
    "showed",
    "summoned",
    "threw",
    "went",
    "took_passage",
    "played",
)
