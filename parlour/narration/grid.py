"""The notebook as a grid, with what a careful player keeps on paper."""

from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_lowercase

from parlour.deduction.knowledge import Fact, HoldsOne, Lacks
from parlour.deduction.page import Page
from parlour.narration.cells import Row, card_name, in_two_columns, token
from parlour.narration.messages import message
from parlour.narration.phrasebook import Wording
from parlour.rules.cards import ENVELOPE
from parlour.rules.state import View

CELL = 3  # characters
LETTERS = ascii_lowercase.replace("o", "").replace("x", "")
STANDINGS = {"open": " ", "answer": "!", "cleared": "x", "circled": "?", "crossed": "/"}
SIGNS = {  # the style and the text of a cell: first the facts, then the player's own marks
    "unknown": ("faint", "."),
    "holds": ("tick", "X"),
    "lacks": ("faint", "-"),
    "has_seen": ("", "o"),
    "one_of": ("", "{}"),
    "ticked": ("mark", "?"),
    "denied": ("mark", "?-"),
    "guessed": ("mark", "?{}"),
}


@dataclass(frozen=True)
class Grid:
    view: View
    page: Page
    unseen: Sequence[Fact]  # shows that nothing accounts for yet
    supposed: Sequence[Fact]  # the player's own "one of these" and "none of these"

    def rows(self, word: Wording) -> list[Row]:
        public = self.view.public
        seats = (self.view.me, *public.after(self.view.me))
        tokens: Row = [("", " " * 18), *(part for seat in seats for part in (token(seat, self.view, word), ("", " ")))]
        sizes: Row = [("faint", f"  {word(message('picture.sizes')):16}")]
        sizes += [("faint", (str(public.sizes[seat]) + "+" * (seat in public.unsure)).ljust(CELL)) for seat in seats]
        rows = {
            kind: [tokens, sizes] * (kind != "weapon") + [self._row(card, seats, word) for card in cards]
            for kind, cards in self.view.public.deck.kinds.items()
        }
        legend: list[Row] = [[("faint", word(message(f"picture.{key}")))] for key in ("cells", "marks", "signs")]
        return [*in_two_columns(rows), [], *legend]

    def _row(self, card: str, seats: Sequence[str], word: Wording) -> Row:
        entries = (self.entry(seat, card) for seat in seats)
        cells = ((SIGNS[state][0], SIGNS[state][1].format(letters).ljust(CELL)) for state, letters in entries)
        name = card_name(card, word, "faint" if self.page.is_ruled_out(card) else "")
        return [("mark", STANDINGS[self.standing(card)] + " "), name, *cells]

    def standing(self, card: str) -> str:
        """One of `STANDINGS`."""
        if self.page.holders.get(card) == ENVELOPE:
            return "answer"
        if self.page.is_ruled_out(card):
            return "cleared"
        return {None: "open", ENVELOPE: "circled"}.get(self.page.marks.get(card), "crossed")

    def entry(self, seat: str, card: str) -> tuple[str, str]:
        """One of `SIGNS`, and the letters of any "one of these"."""
        page, view = self.page, self.view
        if page.holders.get(card) == seat:
            return "holds", ""
        if any((each.shower, each.seat, each.card) == (view.me, seat, card) for each in view.answers):
            return "has_seen", ""
        if page.marks.get(card) == seat:
            return "ticked", ""
        if (seat, card) in page.lacks or card in page.holders or seat == view.me:
            return "lacks", ""
        if any(isinstance(fact, Lacks) and fact.holder == seat and card in fact.cards for fact in self.supposed):
            return "denied", ""
        if letters := self._letters(self.unseen, seat, card):
            return "one_of", letters[-2:]
        letters = self._letters(self.supposed, seat, card)
        return "guessed" if letters else "unknown", letters[-1:]

    @staticmethod
    def _letters(facts: Sequence[Fact], seat: str, card: str) -> str:
        """Each "one of these" has a letter in its holder's column."""
        own = [fact for fact in facts if isinstance(fact, HoldsOne) and fact.holder == seat]
        return "".join(letter for letter, fact in zip(LETTERS, own, strict=False) if card in fact.cards)
