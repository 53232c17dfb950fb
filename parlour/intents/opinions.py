"""The marks that say more than "has"."""

from typing import Literal

from parlour.deduction.odds import count_deals
from parlour.intents.marks import opinion_on
from parlour.narration.messages import Message, message
from parlour.seat.intent import Card, Cost, Done, Intent, Outcome, refuse
from parlour.seat.memory import Claim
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
