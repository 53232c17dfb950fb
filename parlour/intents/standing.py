"""Summing up the case: what is certain, what is open, what is new, and since when."""

from collections.abc import Collection, Iterator

from parlour.deduction.knowledge import HoldsOne, Knowledge, Lacks
from parlour.deduction.odds import Odds, odds, open_cards, solutions, solutions_left
from parlour.deduction.proof import first_known
from parlour.intents.notebook import in_pieces, unseen_shows
from parlour.intents.slots import OnCard, OnSuspect
from parlour.intents.theories import Accuse
from parlour.narration.messages import Message, entry, message
from parlour.narration.proofs import cited, unsettled
from parlour.rules.cards import ENVELOPE
from parlour.seat.intent import Cost, Done, Intent, Outcome, When, means, refuse
from parlour.seat.memory import REASONED
from parlour.seat.seat import Seat

MOST_NAMED, MOST_SOLUTIONS, MOST_CLUES = 5, 8, 3


class Standing(Intent, frozen=True):
    cost, reasons = Cost.FREE, True

    def perform(self, seat: Seat) -> Outcome:
        known = odds(seat.knowledge)
        if seat.view.envelope:
            seat.say("event.envelope", **seat.view.envelope._asdict())
            return Done()
        seat.is_new(REASONED)
        if solution := known.solution():
            seat.say("standing.solved", **solution._asdict())
            seat.dialogue.theory = solution._asdict()
            if seat.may(When.MY_TURN) and not (seat.dialogue.question or seat.deck.people):
                seat.dialogue.offer = (Accuse(**solution._asdict()),)
                seat.say("standing.accuse")
            return Done()
        sure = [card for card in seat.deck.cards if known.holder(card) == ENVELOPE]
        lead = message("standing.sure", cards=sure) if sure else message("standing.nothing_sure")
        seat.say("standing.words", parts=[lead, *_left(seat)])
        seat.mention(*reversed(sure))
        seen = seat.knowledge.seen()
        if placed := placements(seat, known, [card for card in seat.deck.cards if card not in (*seen, *sure)]):
            seat.say("standing.also", parts=placed)
        return Done()


def _left(seat: Seat) -> Iterator[Message]:
    for kind, left in open_cards(seat.knowledge).items():
        if len(left) > MOST_NAMED:
            yield message(f"standing.many.{kind}", count=len(left))
        elif len(left) > 1:
            yield message(f"standing.few.{kind}", cards=left)


def placements(seat: Seat, known: Odds, cards: Collection[str]) -> list[Message]:
    """Who is sure to hold which of these."""
    held = {holder: [card for card in cards if known.holder(card) == holder] for holder in seat.knowledge.holders}
    return [message("notebook.holds", holder=seat.who(holder), cards=held[holder]) for holder in held if held[holder]]


def news_between(seat: Seat, before: Odds, after: Odds, cards: Collection[str]) -> list[Message]:
    """Which of these cards have been placed, or cleared without finding their holder."""
    placed = [card for card in cards if after.holder(card) and not before.holder(card)]
    cleared = [card for card in cards if before.chance(card) and not after.chance(card) and card not in placed]
    return placements(seat, after, placed) + [message("deduced.cleared", cards=cleared)] * bool(cleared)


class Solutions(Intent, frozen=True):
    cost, reasons = Cost.FREE, True

    def perform(self, seat: Seat) -> Outcome:
        count = solutions_left(seat.knowledge)
        if seat.view.envelope or count == 1:
            return means(Standing())
        if count > MOST_SOLUTIONS:
            seat.say("standing.too_many", count=count)
            return means(Standing())
        seat.is_new(REASONED)
        listed = [message("standing.solution", **each._asdict()) for each in solutions(seat.knowledge)]
        seat.say("standing.solutions", count=count, parts=listed)
        return Done()


class Clues(OnSuspect, frozen=True):
    """The cards that were shown out of sight."""

    cost = Cost.FREE

    def perform(self, seat: Seat) -> Outcome:
        named, page = seat.player(self.suspect, self.pronoun), seat.page()
        if named and named != seat.me:
            shows = [each for each in seat.knowledge.facts if isinstance(each, HoldsOne) and each.holder == named]
            told = [cited(seat.me, each, each.cards) for each in shows]
        else:
            clues = [each for other in seat.public.after(seat.me) for each in unseen_shows(seat, other, page)]
            told = [
                message("standing.clue", holder=each.holder, cards=page.possible(each), turn=each.turn)
                for each in clues
            ]
        told = told or [message("standing.no_clues")]
        seat.tell_in_pieces(in_pieces(told) if seat.is_by_ear else [told])
        return Done()


class Learned(Intent, frozen=True):
    """From one's own last suggestion on; at a real board, from the latest entry."""

    cost, reasons = Cost.FREE, True

    def perform(self, seat: Seat) -> Outcome:
        knowledge, answers = seat.knowledge, seat.view.answers
        if not answers:
            return refuse("nothing_learned")
        own = [each.turn for each in answers if each.seat == seat.me]
        start = seat.view.log[-1].turn if seat.deck.people else max(own, default=0)
        before, now = odds(knowledge.until(start - 1)), odds(knowledge)
        news = news_between(seat, before, now, seat.deck.cards)
        seat.say("standing.news", parts=news) if news else seat.say("standing.no_news")
        seat.tell(*list(_leads(seat, before, now, start))[-MOST_CLUES:])
        return Done()


def _leads(seat: Seat, before: Odds, now: Odds, start: int) -> Iterator[Message]:
    """What has been narrowed down, though not settled."""
    for answer in (each for each in seat.view.answers if each.turn >= start and each.seat != seat.me):
        doubted = [card for card in answer.theory if now.chance(card) and not now.holder(card)]
        if doubted and len(answer.passed) == len(seat.public.seats) - 1 and not seat.public.spare:
            yield message("standing.unanswered", seat=answer.seat, cards=doubted)
            return
    for fact in (each for each in seat.knowledge.facts if each.turn >= start):
        if isinstance(fact, HoldsOne) and fact.holder not in map(now.holder, fact.cards):
            cards = seat.page(reasoned=True).possible(fact)
            yield message("standing.clue", holder=fact.holder, cards=cards, turn=fact.turn)
        elif isinstance(fact, Lacks):
            cards = [card for card in fact.cards if before.chance(card, fact.holder) and not now.holder(card)]
            yield from [cited(seat.me, fact, cards)] * bool(cards)


class Since(OnCard, frozen=True):
    cost, reasons = Cost.FREE, True

    def perform(self, seat: Seat) -> Outcome:
        if not (card := self.which(seat)) or card not in seat.deck.cards:
            return refuse("which_card")

        def is_settled(knowledge: Knowledge) -> bool:
            return odds(knowledge).chance(card) in (0, 1)

        if card in seat.view.hand:
            seat.say("standing.since_the_deal", card=card)
        elif (turn := first_known(seat.knowledge, is_settled)) is None:
            seat.tell(unsettled(seat.me, seat.knowledge, card))
        else:
            seat.say("standing.since", card=card, turn=turn, is_in=bool(odds(seat.knowledge).chance(card)))
            seat.tell(*(entry(seat.me, each) for each in seat.view.answers if each.turn == turn))
        return Done()
