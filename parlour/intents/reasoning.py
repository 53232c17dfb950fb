"""Reasoning on request: the odds, the why of a certainty, and the look back over a finished game."""

from collections.abc import Iterator

from parlour.deduction.odds import best_guess, chance_of, odds
from parlour.deduction.proof import explain, first_known
from parlour.intents.advice import Hint
from parlour.intents.debrief import Reasoning
from parlour.intents.questions import Question, world_of
from parlour.intents.slots import Kind, OnCard
from parlour.intents.whereabouts import the_way_to
from parlour.narration.messages import Message, entry, message, percent
from parlour.narration.proofs import bearing_on, unsettled, worded
from parlour.queries.answers import answer
from parlour.queries.grounds import grounds
from parlour.rules.cards import ENVELOPE, KINDS
from parlour.rules.events import Accused, Answered, Suggested
from parlour.rules.state import Phase
from parlour.seat.intent import Ask, Card, Cost, Done, Intent, Outcome, When, means
from parlour.seat.memory import REASONED
from parlour.seat.seat import Seat

CURT_PROOF = 2  # sentences


class Odds(Intent, frozen=True):
    cost, reasons = Cost.FREE, True
    kind: Kind | None = None  # for every card of it that is still open
    cards: tuple[Card, ...] = ()  # or for just these
    suspect: Card | None = None  # whose hand they would be in, in place of the envelope

    def perform(self, seat: Seat) -> Outcome:
        if seat.view.envelope:
            seat.say("event.envelope", **seat.view.envelope._asdict())
            return Done()
        known = odds(seat.knowledge)
        if self.cards:
            seat.tell(*(self._of_a_card(seat, str(seat.card(each))) for each in self.cards))
            return Done()
        seat.is_new(REASONED)
        if self.kind:
            left = sorted(filter(known.chance, seat.deck.kinds[self.kind]), key=known.chance, reverse=True)
            seat.say(
                "odds.each", parts=[message("odds.one", card=each, chance=percent(known.chance(each))) for each in left]
            )
            return Done()
        theory, parts = best_guess(seat.knowledge), []
        seat.dialogue.theory = theory._asdict()
        seat.mention(*reversed(theory))
        for kind, cards in seat.deck.kinds.items():
            best = [card for card in cards if known.chance(card) == max(map(known.chance, cards))]
            parts.append(message(f"odds.{kind}", cards=best, chance=percent(known.chance(best[0])), tied=len(best) > 1))
        chances = {card: known.chance(card) for card in seat.deck.cards}
        seat.tell(*[message("odds.words", parts=parts, picture="odds", chances=chances)] * (not seat.is_curt))
        chance = chance_of(theory, seat.knowledge)
        seat.say("odds.certain" if chance == 1 else "odds.best", chance=percent(chance), **theory._asdict())
        return Done()

    def _of_a_card(self, seat: Seat, card: str) -> Message:
        holder = seat.player(self.suspect)
        chance = percent(odds(seat.knowledge).chance(card, holder or ENVELOPE))
        seat.mention(card)
        return message("odds.held" if holder else "odds.card", card=card, holder=seat.who(holder or ""), chance=chance)


class Why(OnCard, frozen=True):
    cost, in_passing, reasons = Cost.FREE, True, True

    def perform(self, seat: Seat) -> Outcome:
        known, last, card = odds(seat.knowledge), seat.dialogue.last, self.which(seat)
        if isinstance(last, Question) and self.card in (None, "same", *last.query.named("what")):
            world = world_of(seat)
            seat.tell(*grounds(world, last.query, answer(world, last.query)))
            return Done()
        if reasons := list(_of_the_board(seat, card)):
            seat.tell(*reasons)
            return Done()
        if not card and seat.view.hands and not (isinstance(last, OnCard) and last.card):
            return means(Reasoning())
        if not card and isinstance(last, Hint) and not known.solution():
            seat.say("why.hint")
            return Done()
        if not card and isinstance(last, Odds | Hint):
            cards = [card for card in known.likeliest() if known.holder(card)]
            if len(cards) < len(KINDS):
                seat.say("why.odds", deals=known.deals)
        elif not (cards := [card] if card else [*filter(None, [seat.card("same")])]):
            return Ask("which_card", Why(), wants="card")
        for card in cards:
            if proof := explain(seat.knowledge, card):
                seat.say("why.proof", parts=list(worded(seat.view, proof))[-CURT_PROOF * seat.is_curt :])
            else:
                seat.tell(unsettled(seat.me, seat.knowledge, card), *bearing_on(seat.knowledge, card))
        return Done()


def _of_the_board(seat: Seat, card: str | None) -> Iterator[Message]:
    """ "Why am I in the study?" and "why can't I reach the lounge?" are not about the card."""
    public = seat.public
    calls = [each for each in seat.view.log if isinstance(each, Suggested) and each.theory.suspect == seat.me]
    if seat.me in public.summoned and calls and card in (seat.view.room, seat.me) and public.may_suggest:
        yield message("why.summoned", seat=calls[-1].seat, turn=calls[-1].turn)
    elif public.phase is Phase.MOVE and public.player == seat.me and card and card in seat.deck.rooms:
        is_out_of_reach = card not in (seat.view.room, *public.moves(public.throw or 0).rooms)
        yield from the_way_to(seat, card) if is_out_of_reach else ()


class Review(Intent, frozen=True):
    cost, when = Cost.FREE, When.GAME_OVER

    def perform(self, seat: Seat) -> Outcome:
        seat.tell(*hands_and_hindsight(seat))
        return Done()


def hands_and_hindsight(seat: Seat) -> Iterator[Message]:
    yield from (message("review.hand", seat=seat.who(holder), cards=cards) for holder, cards in seat.view.hands.items())
    if (turn := first_known(seat.knowledge)) is None:
        known = odds(seat.knowledge)
        yield message("review.never", cards=[card for card in seat.view.envelope or () if not known.holder(card)])
        return
    events = (event for event in seat.view.log if isinstance(event, Answered | Accused) and event.turn == turn)
    clues = [entry(seat.me, event) for event in events if not (isinstance(event, Accused) and event.right)]
    yield message("review.known", turn=turn, clues=clues)
