"""The notebook as a grid, with what a careful player keeps on paper."""

from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_lowercase

from parlour.deduction.knowledge import Fact, HoldsOne, Lacks
from parlour.deduction.page import Page
from parlour.narration.cells import Cell, Row, card_name, in_two_columns, token
from parlour.narration.messages import message
from parlour.narration.phrasebook import Wording
from parlour.rules.cards import ENVELOPE
from parlour.rules.state import View

CELL = 3  # characters
LETTERS = ascii_lowercase.replace("o", "").replace("x", "")


@dataclass(frozen=True)
class Grid:
    view: View
    page: Page
    unseen: Sequence[Fact]  # shows that nothing accounts for yet
    supposed: Sequence[Fact]  # the player's own "one of these" and "none of these"

    def rows(self, word: Wording) -> list[Row]:
        seats = (self.view.me, *self.view.public.after(self.view.me))
        tokens: Row = [("", " " * 18), *(part for seat in seats for part in (token(seat, self.view, word), ("", " ")))]
        sizes: Row = [("faint", f"  {word(message('picture.sizes')):16}")]
        sizes += [("faint", str(self.view.public.sizes[seat]).ljust(CELL)) for seat in seats]
        rows = {
            kind: [tokens, sizes] * (kind != "weapon") + [self._row(card, seats, word) for card in cards]
            for kind, cards in self.view.public.deck.kinds.items()
        }
        legend: list[Row] = [[("faint", word(message(f"picture.{key}")))] for key in ("cells", "marks", "signs")]
        return [*in_two_columns(rows), [], *legend]

    def _row(self, card: str, seats: Sequence[str], word: Wording) -> Row:
        page, sign = self.page, {None: " ", ENVELOPE: "?"}.get(self.page.marks.get(card), "/")
        sign = "!" if page.holders.get(card) == ENVELOPE else "x" if page.is_ruled_out(card) else sign
        cells = ((style, text.ljust(CELL)) for style, text in (self._cell(seat, card) for seat in seats))
        return [("mark", sign + " "), card_name(card, word, "faint" if page.is_ruled_out(card) else ""), *cells]

    def _cell(self, seat: str, card: str) -> Cell:
        page, view = self.page, self.view
        if page.holders.get(card) == seat:
            return "tick", "X"
        if any((each.shower, each.seat, each.card) == (view.me, seat, card) for each in view.answers):
            return "", "o"
        if page.marks.get(card) == seat:
            return "mark", "?"
        if (seat, card) in page.lacks or card in page.holders or seat == view.me:
            return "faint", "-"
        if letters := self._letters(self.unseen, seat, card):
            return "", letters[-2:]
        if letters := self._letters(self.supposed, seat, card):
            return "mark", "?" + letters[-1]
        is_denied = any(
            isinstance(fact, Lacks) and fact.holder == seat and card in fact.cards for fact in self.supposed
        )
        return ("mark", "?-") if is_denied else ("faint", ".")

    @staticmethod
    def _letters(facts: Sequence[Fact], seat: str, card: str) -> str:
        """Each "one of these" has a letter in its holder's column."""
        own = [fact for fact in facts if isinstance(fact, HoldsOne) and fact.holder == seat]
        return "".join(letter for letter, fact in zip(LETTERS, own, strict=False) if card in fact.cards)
