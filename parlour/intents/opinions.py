"""The marks that say more than "has", and reasoning from all one's marks as if they were right."""

from typing import Literal

from parlour.deduction.knowledge import Fact, Holds, Lacks
from parlour.deduction.odds import Odds, count_deals, odds
from parlour.intents.marks import opinion_on
from parlour.narration.messages import Message, message
from parlour.rules.cards import ENVELOPE
from parlour.seat.intent import Card, Cost, Done, Intent, Outcome, refuse
from parlour.seat.memory import Claim, Notes
from parlour.seat.seat import Seat

MOST_CLAIMS = 200


class Opinion(Intent, frozen=True):
    """Read as a statement by the grammar of questions."""

    cost, has_a_rule = Cost.UNDOABLE, False
    suspect: Card
    cards: tuple[Card, ...]
    has: Literal["none", "one"]

    @property
    def claim(self) -> Claim:
        return Claim(self.suspect, self.cards, self.has == "one")

    def perform(self, seat: Seat) -> Outcome:
        seat.player(self.suspect)
        notes = seat.notes
        if len(notes.claims) >= MOST_CLAIMS:
            return refuse("notes_full", count=MOST_CLAIMS)
        if self.has == "none":
            notes.marks = {card: by for card, by in notes.marks.items() if by != self.suspect or card not in self.cards}
        notes.claims += [self.claim] * (self.claim not in notes.claims)
        seat.tell(opinion_on(seat, self.claim))
        if not seat.is_puzzling and not count_deals(
            seat.knowledge.with_facts([*seat.knowledge.facts, self.claim.fact])
        ):
            seat.say("notebook.claim_contradicted")
        return Done()

    def describe(self) -> Message:
        return message("act.mark_card", card=self.cards)


class Suppose(Intent, frozen=True):
    cost = Cost.FREE

    def perform(self, seat: Seat) -> Outcome:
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
        after, marked = odds(believed), set(seat.notes.marks)
        parts = _news(seat, odds(knowledge), after, marked)
        seat.say("suppose.follows", parts=parts) if parts else seat.say("suppose.nothing")
        left = {kind: [card for card in cards if after.chance(card)] for kind, cards in seat.deck.kinds.items()}
        seat.say("suppose.left", **left)
        return Done()


def facts_of(notes: Notes) -> list[Fact]:
    """A plain cross says only that the card is not the answer."""
    marked = (Holds(holder, (card,)) if holder else Lacks(ENVELOPE, (card,)) for card, holder in notes.marks.items())
    return [*marked, *(claim.fact for claim in notes.claims)]


def _news(seat: Seat, before: Odds, after: Odds, marked: set[str]) -> list[Message]:
    cards = [card for card in seat.deck.cards if card not in marked or not seat.notes.marks[card]]
    placed = {card: holder for card in cards if (holder := after.holder(card)) and not before.holder(card)}
    cleared = [
        card for card in cards if before.chance(card) and not after.chance(card) and card not in {*placed, *marked}
    ]
    parts = [
        message("notebook.holds", holder=seat.who(holder), cards=[card for card in placed if placed[card] == holder])
        for holder in dict.fromkeys(placed.values())
    ]
    return parts + [message("deduced.cleared", cards=cleared)] * bool(cleared)
