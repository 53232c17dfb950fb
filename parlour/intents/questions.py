"""A question of fact. Its rules are those of grammar/queries/, and `parlour.queries` answers it."""

from parlour.intents.marks import marks_on
from parlour.intents.whereabouts import offer_rooms, the_way_to
from parlour.narration.messages import message
from parlour.queries.answers import Answer, answer
from parlour.queries.facts import ACTIONS, World
from parlour.queries.query import Query
from parlour.queries.replies import reply
from parlour.seat.intent import Cost, Done, Intent, Outcome
from parlour.seat.seat import Seat


def world_of(seat: Seat) -> World:
    return World(seat.view, reasons=seat.preferences.assist == "deduce")


class Question(Intent, frozen=True):
    cost, has_a_rule = Cost.FREE, False
    query: Query

    def perform(self, seat: Seat) -> Outcome:
        world, query = world_of(seat), self.query
        result = answer(world, query)
        seat.answers.append(result.value)
        seat.tell(reply(world, query, result))
        named = [each for term in reversed(query.terms) for each in term.ids if each != seat.me or term.role == "what"]
        seat.mention(*reversed(result.found[:3]), *named)
        if query.relation in ("suggested", "accused") and len(result.turns) == 1:
            for event in (each for each in world.theories() if each.turn in result.turns):
                seat.dialogue.theory = event.theory._asdict()
        self._add_what_helps(seat, world, result)
        return Done()

    def _add_what_helps(self, seat: Seat, world: World, result: Answer) -> None:
        query = self.query
        is_my_way = query.relation in ("distance", "reach") and query.named("who") == (seat.me,)
        rooms = [each for each in (*query.named("place"), *result.found) if each in seat.deck.rooms]
        if query.relation in ACTIONS and (refused := world.refusal(query.relation)):
            seat.tell(message(f"refused.{refused.reason}", **refused.details))
        elif is_my_way and rooms:
            offer_rooms(seat, rooms)
            if len(rooms) == 1 and rooms[0] != seat.view.place:
                seat.tell(*the_way_to(seat, rooms[0], with_steps=query.relation == "reach"))
        elif query.relation in ("holds", "open", "ruled_out"):
            seat.tell(*marks_on(seat, query.named("what")))
