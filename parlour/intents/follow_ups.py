"""Lines that lean on the answer before: the same of another card, the names behind a count, or all of it in brief."""

from collections.abc import Sequence

from parlour.deduction.odds import open_cards
from parlour.intents.debrief import Race
from parlour.intents.notebook import About, History, Holdings
from parlour.intents.preferences import Detail
from parlour.intents.questions import Question
from parlour.intents.reasoning import Odds
from parlour.intents.replies import amended
from parlour.intents.standing import Solutions, Standing
from parlour.intents.whereabouts import Reach
from parlour.queries.query import Query, Term
from parlour.seat.intent import Card, Cost, Done, Intent, Outcome, means, refuse
from parlour.seat.seat import Seat


class SameFor(Intent, frozen=True):
    """The grammar of questions reads most of these by itself."""

    cost, has_a_rule = Cost.FREE, False
    cards: tuple[Card, ...]

    def interpret(self, seat: Seat) -> Outcome:
        last, cards = seat.dialogue.last, [card for each in self.cards if (card := seat.card(each))]
        again = (_of_another(seat, last, card) if last and last.cost is Cost.FREE else None for card in cards)
        asked = [intent or _known_of(seat, card) for intent, card in zip(again, cards, strict=True)]
        return means(*asked) if asked else refuse("which_card")


def _known_of(seat: Seat, name: str) -> Intent:
    return About(card=name) if name in seat.deck.cards else Holdings(suspect=name)


def _of_another(seat: Seat, last: Intent, card: str) -> Intent | None:
    kind_of = {**dict.fromkeys(seat.deck.persons, "suspect"), **seat.deck.kind_of}
    if isinstance(last, Question):
        named = [term for term in last.query.terms if term.ids and term.ids != (seat.me,) and term.ids[0] in kind_of]
        alike = [term for term in named if kind_of[term.ids[0]] == kind_of[card]]
        fitting = alike or [term for term in named if term.role == "what" and card in seat.deck.cards]
        return Question(query=last.query.replacing(fitting[0], fitting[0].but(ids=(card,)))) if fitting else None
    if isinstance(last, Odds) and card in seat.deck.cards:
        return Odds(cards=(card,), suspect=last.suspect)
    if isinstance(last, History | Holdings) and card in seat.deck.persons:
        return last.but(suspect=card)
    if isinstance(last, Reach) and card in seat.deck.rooms:
        return Reach(room=card)
    return amended(seat, last, [card]) if card in seat.deck.cards else None


class WhichOnes(Intent, frozen=True):
    cost = Cost.FREE

    def interpret(self, seat: Seat) -> Outcome:
        last = seat.dialogue.last
        if isinstance(last, Odds) and not seat.is_puzzling:
            kinds = [kind for kind, left in open_cards(seat.knowledge).items() if len(left) > 1]
            return means(*(Odds().but(kind=kind) for kind in kinds)) if kinds else means(Standing())
        if isinstance(last, Question) and (query := _with_names(last.query)):
            return means(Question(query=query))
        is_of_the_answer = isinstance(last, Odds | Race | Standing) or (
            isinstance(last, Question) and last.query.relation == "solutions"
        )
        if is_of_the_answer or seat.preferences.assist == "deduce":
            return means(Solutions())
        return means(last) if last and last.cost is Cost.FREE else refuse("which_card")


def _with_names(query: Query) -> Query | None:
    if query.form == "how_many":
        return query.but(form="which")
    if query.relation == "showed" and query.asked and query.asked.role != "what" and not query.named("what"):
        terms: Sequence[Term] = [each for each in query.terms if each.role != "what" and each is not query.asked]
        return query.but(terms=(*terms, Term("what", quantifier="which")))
    vague = [each for each in query.terms if not each.ids and each.role in ("what", "who", "whom")]
    vague.sort(key=lambda each: each.role != "what")
    if query.asked or not vague:
        return None
    return query.replacing(vague[0], vague[0].but(quantifier="which")).but(form="which", limit=None, rival=None)


class Briefly(Intent, frozen=True):
    cost, in_passing = Cost.FREE, True
    leads_on: bool = False  # to the question that it is about

    def perform(self, seat: Seat) -> Outcome:
        last, seat.is_curt = seat.dialogue.last, True
        if self.leads_on:
            return Done()
        return means(last if last and last.cost is Cost.FREE else Detail(setting="brief"))
