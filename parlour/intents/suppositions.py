"""Reasoning from a supposition, or from all one's marks as if they were right. Nothing is changed by it."""

from typing import Literal

from parlour.deduction.knowledge import Fact, Holds, Lacks
from parlour.deduction.odds import count_deals, odds, open_cards
from parlour.intents.slots import OnSuspect
from parlour.intents.standing import news_between
from parlour.narration.messages import message
from parlour.rules.cards import ENVELOPE
from parlour.seat.intent import Card, Cost, Done, Outcome, refuse
from parlour.seat.memory import Notes
from parlour.seat.seat import Seat


class Suppose(OnSuspect, frozen=True):
    """That these cards are with a player, or else in the envelope, or that they are not. With none, the marks."""

    cost, reasons = Cost.FREE, True
    cards: tuple[Card, ...] = ()
    has: Literal["all", "none"] = "all"

    def perform(self, seat: Seat) -> Outcome:
        if not (cards := [card for each in self.cards if (card := seat.card(each)) and card in seat.deck.cards]):
            return refuse("which_card") if self.cards else self._of_the_marks(seat)
        holder, knowledge = seat.player(self.suspect, self.pronoun) if self.suspect else ENVELOPE, seat.knowledge
        if not holder:
            return refuse("which_player")
        facts = [(Holds if self.has == "all" else Lacks)(holder, (card,)) for card in cards]
        believed, slots = knowledge.with_facts([*knowledge.facts, *facts]), {"holder": seat.who(holder), "cards": cards}
        supposed = message(f"suppose.has_{self.has}", **slots)
        if not count_deals(believed):
            seat.say("suppose.cannot_be", supposed=supposed)
        elif count_deals(believed) == count_deals(knowledge):
            seat.say("suppose.known", supposed=supposed)
        else:
            others = [card for card in seat.deck.cards if card not in cards or (self.has == "none" and self.suspect)]
            parts = news_between(seat, odds(knowledge), odds(believed), others)
            seat.say("suppose.then" if parts else "suppose.no_more", supposed=supposed, parts=parts)
            seat.say("suppose.would_leave", **open_cards(believed))
        return Done()

    def _of_the_marks(self, seat: Seat) -> Outcome:
        supposed, knowledge = facts_of(seat.notes), seat.knowledge
        if not supposed:
            return refuse("nothing_marked")
        believed = knowledge.with_facts([*knowledge.facts, *supposed])
        if not count_deals(believed):
            culprits = [
                fact
                for fact in supposed
                if count_deals(believed.with_facts(f for f in believed.facts if f is not fact))
            ]
            cards = list(dict.fromkeys(card for fact in culprits or supposed for card in fact.cards))
            seat.say("suppose.impossible", cards=cards)
            return Done()
        if count_deals(believed) == count_deals(knowledge):
            seat.say("suppose.borne_out")
        else:
            unmarked = [card for card in seat.deck.cards if card not in seat.notes.marks]
            parts = news_between(seat, odds(knowledge), odds(believed), unmarked)
            seat.say("suppose.follows", parts=parts) if parts else seat.say("suppose.nothing")
        seat.say("suppose.left", **open_cards(believed))
        return Done()


def facts_of(notes: Notes) -> list[Fact]:
    """A plain cross says only that the card is not the answer."""
    marked = (Holds(holder, (card,)) if holder else Lacks(ENVELOPE, (card,)) for card, holder in notes.marks.items())
    return [*marked, *(claim.fact for claim in notes.claims)]
