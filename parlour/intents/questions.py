"""A question of fact. Its rules are those of grammar/queries/, and `parlour.queries` answers it."""

from collections.abc import Iterator, Sequence

from parlour.deduction.knowledge import Holds, Lacks
from parlour.intents.marks import marks_on
from parlour.intents.notebook import beyond_the_facts, clues_to, shown_to, size_of
from parlour.intents.whereabouts import offer_rooms, surroundings, the_way_to, who_follows
from parlour.narration.messages import Message, entry, message
from parlour.narration.proofs import cited
from parlour.queries.answers import Answer, answer
from parlour.queries.facts import ACTIONS, World
from parlour.queries.query import Query
from parlour.queries.replies import reply
from parlour.rules.cards import ENVELOPE
from parlour.seat.intent import Cost, Done, Intent, Outcome
from parlour.seat.seat import Seat

MOST_ENTRIES = 4
DESCRIBED = ("holds", "open", "size", "distance")  # the questions that may be guessed at


def world_of(seat: Seat) -> World:
    return World(seat.view, seat.preferences.assist == "deduce", seat.is_puzzling)


class Question(Intent, frozen=True):
    cost, has_a_rule = Cost.FREE, False
    query: Query

    def describe(self) -> Message:
        named = (*self.query.named("what"), *self.query.named("place"), *self.query.named("who"))
        kind = self.query.asked.kind if self.query.asked else "card"
        key = f"act.ask.{self.query.relation}"
        return (
            message(key, card=named[0] if named else kind) if self.query.relation in DESCRIBED else super().describe()
        )

    def perform(self, seat: Seat) -> Outcome:
        world, query = world_of(seat), self.query
        result = answer(world, query)
        seat.answers.append(result.value)
        seat.tell(*_own_shows(seat, query) or [reply(world, query, result)])
        if seat.is_puzzling and query.relation in ("holds", "open", "ruled_out") and seat.is_new("unreasoned"):
            seat.say("puzzle.unreasoned")
        _remember(seat, world, query, result)
        seat.tell(*_of_the_way(seat, query, result), *_further(seat, world, query, result))
        return Done()


def _own_shows(seat: Seat, query: Query) -> list[Message]:
    """What one has shown is told player by player, whether the cards or the players were asked for."""
    is_own = (query.relation, query.form, query.named("who")) == ("showed", "which", (seat.me,))
    others = [term for term in query.terms if term.role != "who"]
    is_whole = all(term.role in ("what", "whom") and not term.ids for term in others)
    is_whole &= all(each.relation == "holds" for term in others for each in term.conditions)  # "of my cards"
    is_whole &= all(term.kind in ("card", "player", "holder") and {*term.excluded} <= {seat.me} for term in others)
    if not (is_own and is_whole) or query.order or query.negated or query.extreme or query.limit is not None:
        return []
    return [shown for other in seat.public.after(seat.me) for shown in shown_to(seat, other)]


def _remember(seat: Seat, world: World, query: Query, result: Answer) -> None:
    """For "it", "there" and "the same"."""
    named = [each for term in reversed(query.terms) for each in term.ids if each != seat.me or term.role == "what"]
    found = list(reversed(result.found[:3]))
    if query.asked and query.asked.role in ("who", "whom"):  # "she" is the one who was found, but "it" is the card
        seat.mention(*named, *found, *(card for card in query.named("what") if card not in seat.deck.suspects))
    else:
        seat.mention(*found, *named)
    if query.relation in ("suggested", "accused"):
        for event in (each for each in world.theories() if each.turn in result.turns[-1:]):
            seat.dialogue.theory = event.theory._asdict()


def _of_the_way(seat: Seat, query: Query, result: Answer) -> Iterator[Message]:
    rooms = [each for each in (*query.named("place"), *result.found) if each in seat.deck.rooms]
    if query.relation in ("distance", "reach") and query.named("who") == (seat.me,) and rooms:
        offer_rooms(seat, rooms)
        if len(rooms) == 1 and rooms[0] != seat.view.place:
            yield from the_way_to(seat, rooms[0], with_steps=query.relation == "reach")


def _evidence(seat: Seat, query: Query) -> Iterator[Message]:
    """Where one thing that was seen settles it. Anything longer waits for "why?"."""
    cards, holders = query.named("what"), query.named("who")
    facts = [fact for fact in seat.knowledge.facts if len(cards) == 1 and cards[0] in fact.cards]
    passes = [fact for fact in facts if isinstance(fact, Lacks) and (fact.holder,) == holders]
    for fact in ([fact for fact in facts if isinstance(fact, Holds)] or passes)[:1]:
        yield cited(seat.me, fact, cards)


def _less_is_left(seat: Seat, left: Sequence[str]) -> Iterator[Message]:
    """A list of what is left keeps to the facts, so it says where marks or reasoning would shorten it."""
    if marked := [card for card in left if seat.notes.marks.get(card, ENVELOPE) != ENVELOPE]:
        yield message("notebook.by_marks", cards=marked)
    yield from beyond_the_facts(seat, [card for card in left if card not in marked])


def _passes(seat: Seat, other: str) -> Iterator[Message]:
    passed = {card for each in seat.view.answers if other in each.passed for card in each.theory}
    yield message("holdings.passed", seat=other, cards=[card for card in seat.deck.cards if card in passed])


def _further(seat: Seat, world: World, query: Query, result: Answer) -> Iterator[Message]:
    """What a player who asks this would ask next."""
    asked, who = query.asked, query.named("who")
    is_broad = bool(asked) and query.form == "which" and len(query.terms) <= 2 and not query.negated
    is_of_cards = (
        is_broad and asked is not None and asked.role == "what" and asked == asked.but(kind="card", conditions=())
    )
    match query.relation:
        case relation if relation in ACTIONS and (refused := world.refusal(relation)):
            yield message(f"refused.{refused.reason}", **refused.details)
        case "holds" if is_of_cards and len(who) == 1 and who[0] in seat.public.after(seat.me) and not seat.view.hands:
            yield message("holdings.size", seat=who[0], size=size_of(seat, who[0]))
            yield from clues_to(seat, who[0], seat.page())
        case "open" if is_broad and not query.named("what"):
            yield from _less_is_left(seat, result.found)
        case "passed" if is_broad and asked and asked.role == "who" and len(query.terms) == 1 and not query.order:
            yield from (lack for other in result.found if other != seat.me for lack in _passes(seat, other))
        case "holds" | "open" | "ruled_out":
            yield from _evidence(seat, query)
            yield from marks_on(seat, query.named("what"))
        case "suggested" if is_of_cards and len(result.turns) <= MOST_ENTRIES:
            yield from (entry(seat.me, each) for each in world.theories() if each.turn in result.turns)
        case "passage" if is_broad and len(result.found) > 2:
            yield message("map.passages")
        case "at" if is_broad and who == (seat.me,):
            yield from surroundings(seat)
        case "turn" if is_broad:
            yield from who_follows(seat)
