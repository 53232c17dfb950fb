"""The player's own marks and notes. They are opinions, and never enter the reasoning."""

import re
from collections.abc import Callable, Collection

from parlour.deduction.page import Page
from parlour.intents.slots import OnCard, with_subject
from parlour.narration.messages import Message, message
from parlour.rules.cards import ENVELOPE
from parlour.seat.intent import Ask, Card, Cost, Done, Intent, Outcome, means, refuse
from parlour.seat.memory import Claim, Notes
from parlour.seat.seat import Seat
from parlour.text import fold

MOST_NOTES = 500


class Note(Intent, frozen=True):
    cost = Cost.UNDOABLE
    text: str | None = None

    def perform(self, seat: Seat) -> Outcome:
        if not self.text:
            return refuse("empty_note")
        if len(seat.notes.lines) >= MOST_NOTES:
            return refuse("notes_full", count=MOST_NOTES)
        seat.notes.lines.append(self.text)
        seat.say("notebook.noted", text=self.text)
        return Done()


class Mark(OnCard, frozen=True):
    cost, listed = Cost.UNDOABLE, "card"
    suspect: Card | None = None  # who holds it
    suspected: bool = False

    def perform(self, seat: Seat) -> Outcome:
        card = seat.card(self.card, "card", None if self.suspect == "same" else self.pronoun)
        holder = seat.player(self.suspect, self.pronoun)
        if not card:
            return Ask("which_card", self, wants="card")
        if holder == seat.me and card in seat.public.after(seat.me):
            card, holder = holder, card  # "put Scarlett down for Green", said by Scarlett
        elif holder == seat.me and card not in seat.view.hand:
            return refuse("not_held", card=card)
        seat.notes.marks[card] = holder or (ENVELOPE if self.suspected else "")
        _drop_claims(seat.notes, card, lambda claim: claim.holder == holder and not claim.has_one)
        seat.tell(mark_on(seat, card))
        return Done()

    def describe(self) -> Message:
        if self.card and self.suspect:
            return message("act.mark_for", card=self.card, holder=self.suspect)
        return with_subject(self, self.card)


class Unmark(OnCard, frozen=True):
    cost, listed = Cost.UNDOABLE, "card"
    suspect: Card | None = None  # only the marks in this player's column
    all: bool = False
    erase: bool = False  # a note
    number: int | None = None  # of that note, if it is not the last
    notes: bool = False  # every one

    def perform(self, seat: Seat) -> Outcome:
        card, notes = self.which(seat), seat.notes
        if self.notes:
            return self._every_note(seat)
        if self.erase and self.number is not None and not 1 <= self.number <= len(notes.lines):
            return refuse("no_such_note", number=self.number)
        if self.erase and card and not self.number:
            name = re.compile(rf"\b{re.escape(fold(seat.book.noun(card, 'short')))}")
            numbers = [number for number, line in enumerate(notes.lines, 1) if name.search(fold(line))]
            if notes.lines and not (numbers or card in notes.marks):
                return Ask("guess", Unmark(erase=True)) if notes.lines[1:] else means(Unmark(erase=True))
            return means(Unmark(erase=True, number=numbers[-1]) if numbers else Unmark(card=card))
        if self.erase and notes.lines:
            seat.say("notebook.erased", text=notes.lines.pop((self.number or 0) - 1))
        elif self.erase:
            seat.say("notebook.no_notes")
        elif self.all and not card:
            if (notes.marks or notes.claims) and not self.confirmed:
                return self.confirm("unmark_all")
            notes.marks, notes.claims = {}, []
            seat.say("notebook.no_marks")
        elif not card:
            return Ask("which_card", self, wants="card")
        else:
            holder, before = seat.player(self.suspect), marks_on(seat, [card])
            if holder in (None, notes.marks.get(card)):
                notes.marks.pop(card, None)
            _drop_claims(notes, card, lambda claim: holder in (None, claim.holder))
            seat.say("notebook.unmarked" if marks_on(seat, [card]) != before else "notebook.no_mark", card=card)
        return Done()

    def _every_note(self, seat: Seat) -> Outcome:
        if len(seat.notes.lines) > 1 and not self.confirmed:
            return self.confirm("erase_notes")
        seat.notes.lines = []
        seat.say("notebook.no_notes")
        return Done()

    def describe(self) -> Message:
        if self.notes:
            return message("act.erase_notes")
        if self.erase or (self.all and not self.card):
            return message("act.erase_note" if self.erase else "act.unmark_all")
        return with_subject(self, self.card)


def mark_on(seat: Seat, card: str) -> Message:
    holder = seat.notes.marks[card]
    key = {"": "marked", ENVELOPE: "suspected"}.get(holder, "marked_for")
    return message(f"notebook.{key}", card=card, holder=seat.who(holder))


def opinion_on(seat: Seat, claim: Claim) -> Message:
    key = "notebook.marked_one_of" if claim.has_one else "notebook.marked_lacking"
    return message(key, holder=seat.who(claim.holder), cards=claim.cards)


def marks_on(seat: Seat, cards: Collection[str]) -> list[Message]:
    claims = (claim for claim in seat.notes.claims if any(card in cards for card in claim.cards))
    return [mark_on(seat, card) for card in cards if card in seat.notes.marks] + [
        opinion_on(seat, each) for each in claims
    ]


def _drop_claims(notes: Notes, card: str, is_meant: Callable[[Claim], bool]) -> None:
    """ "One of these" says nothing without the card. "None of these" still holds of the others."""
    kept = []
    for claim in notes.claims:
        rest = tuple(each for each in claim.cards if each != card)
        if rest == claim.cards or not is_meant(claim):
            kept.append(claim)
        elif rest and not claim.has_one:
            kept.append(claim._replace(cards=rest))
    notes.claims = kept


def contradicted_marks(seat: Seat) -> set[str]:
    if not seat.notes.marks:
        return set()
    page = seat.page()
    return {card for card in page.marks if _is_contradicted(seat, page, card)}


def _is_contradicted(seat: Seat, page: Page, card: str) -> bool:
    holder = page.marks[card]
    if not holder:
        return page.holders.get(card) == ENVELOPE or (
            card not in page.holders and all((other, card) in page.lacks for other in seat.public.after(seat.me))
        )
    return (
        page.holders.get(card, holder) != holder
        or (holder, card) in page.lacks
        or (holder == seat.me and card not in seat.view.hand)
    )
