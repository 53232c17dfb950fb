"""The race, drawn: for each player, the solutions still open after each round."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil, log

from parlour.narration.cells import Row
from parlour.narration.messages import YOU, message
from parlour.narration.phrasebook import Wording

NAME, COLUMN, MOST_ROUNDS = 10, 5, 12


@dataclass(frozen=True)
class Race:
    me: str
    left: Mapping[str, Sequence[int]]  # for each seat: at the deal, and then after each round

    @property
    def every(self) -> int:
        """Of a long game, only so often is a round shown."""
        return ceil((len(self.left[self.me]) - 1) / MOST_ROUNDS)

    @property
    def rounds(self) -> list[int]:
        last = len(self.left[self.me]) - 1
        return [*range(0, last, self.every), last]

    def rows(self, word: Wording) -> list[Row]:
        """A line of figures for each player, under a line of bars whose scale is logarithmic."""
        most = max(counts[0] for counts in self.left.values())
        heads = "".join(f"{each or word(message('race.deal')):>{COLUMN}}" for each in self.rounds)
        rows: list[Row] = [
            [("", word(message("race.title")))],
            [("faint", f"{word(message('race.round')):{NAME}}{heads}")],
        ]
        for seat, counts in self.left.items():
            name = word.book.noun(YOU if seat == self.me else seat, "short").capitalize()
            bars = ("#" * round((COLUMN - 1) * log(counts[each] + 0.3) / log(most + 1)) for each in self.rounds)
            rows.append([(seat, f"{name:{NAME}}"), ("", "".join(f"{counts[each]:>{COLUMN}}" for each in self.rounds))])
            rows.append([("", " " * NAME), ("bar", "".join(f"{bar:>{COLUMN}}" for bar in bars))])
        return rows
