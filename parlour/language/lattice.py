"""A line as the grammar sees it: at each word, every class of the phrases that begin there."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from parlour.language.lexicon import ALONE, OPENS
from parlour.language.spelling import Speller
from parlour.language.tokens import Token, tokenise
from parlour.text import fold

# What reading a word is worth, and what passing over it costs.
IDLE, LIGHT, PLAIN, CARD = (0.3, 0.0), (0.6, 0.25), (1.0, 1.0), (1.5, 1.5)
_TYPED_NAME = re.compile(r"""(?<!\S)(["“„«'](?P<quoted>[^"”»]*\w[^"”»]*)["”»']|(?P<marked>\w+([./:_#]\w+)+))[.!]?$""")
LONGEST_NAME = 5  # words of a person's or a saved game's name that are looked for


class Edge(NamedTuple):
    terminal: str
    value: str
    start: int
    end: int


class Lattice:
    """`offered` are names that the grammar may take as they stand, since the game has just listed them.

    `people` are the other people's own names, each with its seat.
    """

    def __init__(
        self,
        text: str,
        speller: Speller,
        offered: Sequence[str] = (),
        is_saved: Callable[[str], bool] | None = None,
        people: Sequence[tuple[str, str]] = (),
    ) -> None:
        self.text, self.language, self._speller = text, speller.language, speller
        self.words, self.tokens = tokenise(text, speller)
        self.token_at = [token for token in self.tokens for _ in range(token.start, token.end)]
        self.edges: list[dict[str, list[Edge]]] = [{} for _ in self.words]
        texts, cues = tuple(word.text for word in self.words), speller.lexicon.cues
        cued = (
            Edge(name, value, start, end)
            for start in range(len(texts))
            for end, meanings in cues.at(texts, start)
            for name, value in meanings.items()
            if self._is_placed(speller.lexicon.placed.get(name), start, end)
        )
        classed = (
            Edge(name, value, each.start, each.end) for each in self.tokens for name, value in each.meanings.items()
        )
        for edge in (*classed, *cued, *self._free_text(offered), *self._people(people)):
            self.edges[edge.start].setdefault(edge.terminal, []).append(edge)
        for edge in self._saves(is_saved) if is_saved else ():
            self.edges[edge.start].setdefault(edge.terminal, []).append(edge)
        weights = [self._weights(index) for index in range(len(texts))]
        self.worth, self.doubt = [worth for worth, _ in weights], [doubt for _, doubt in weights]
        for index, found in enumerate(self.edges):
            if self.is_weighty(index) and "GAME" not in found:
                found["NEW_WORD"] = [Edge("NEW_WORD", "", index, index + 1)]

    def typed(self, start: int, end: int) -> str:
        return self.text[self.words[start].start : self.words[end - 1].end]

    def likest_card(self, classes: Sequence[str]) -> str | None:
        """Where some card was surely meant: the one whose name is most like a run of strange words."""
        runs = (self.tokens[start : start + size] for size in (1, 2, 3) for start in range(len(self.tokens) - size + 1))
        nameless = (run for run in runs if not (run[0].is_idle or run[-1].is_idle or any(token.card for token in run)))
        strange = (
            run for run in nameless if any(self.words[each.start].corrected or not each.meanings for each in run)
        )
        return self._speller.likest_card((fold(self.typed(run[0].start, run[-1].end)) for run in strange), classes)

    def strange_words(self) -> str:
        """As typed, from the first word that no list has to the last."""
        unlisted = (index for index, token in enumerate(self.token_at) if not token.meanings and self.is_weighty(index))
        strange = [index for index in unlisted if self.edges[index].keys() <= {"REST", "WORD", "NEW_WORD"}]
        return self.typed(strange[0], strange[-1] + 1) if strange else ""

    def is_weighty(self, index: int) -> bool:
        return self.doubt[index] > LIGHT[1]

    def has(self, terminal: str, words: Iterable[int]) -> bool:
        return any(terminal in self.edges[index] for index in words)

    def clause_around(self, start: int, end: int, *pauses: str) -> range:
        """The words from the pause before to the pause after."""
        pauses = pauses or ("PAUSE",)
        while start > 0 and not self.token_at[start - 1].is_a(*pauses):
            start -= 1
        while end < len(self.words) and not self.token_at[end].is_a(*pauses):
            end += 1
        return range(start, end)

    def _is_placed(self, placing: str | None, start: int, end: int) -> bool:
        if placing == ALONE:
            return all(token.is_a("PAUSE") for token in self.token_at[:start] + self.token_at[end:])
        if placing != OPENS:
            return True
        token, before = self.token_at[start], self.token_at[self.clause_around(start, end).start : start]
        in_an_idiom = token.is_idle and token.end - token.start > end - start  # "how do you say"
        return not in_an_idiom and all(token.is_idle or token.is_a("CORRECTION") for token in before)

    def _free_text(self, offered: Sequence[str]) -> Iterator[Edge]:
        for index, token in enumerate(self.token_at):
            if self.words[index].text[0].isalnum():
                yield Edge("REST", "", index, len(self.words))
            if not token.is_a("PAUSE", "QUOTE"):
                yield Edge("WORD", "", index, index + 1)
        whole = fold(self.text).rstrip(".! ")
        yield from (Edge("OFFERED", name, 0, len(self.words)) for name in offered if self.words and fold(name) == whole)

    def _people(self, people: Sequence[tuple[str, str]]) -> Iterator[Edge]:
        """Whoever calls themselves "Library" or "Yes" must not take those words from the others."""
        seats = {fold(name): seat for name, seat in people if name}
        for start in range(len(self.words) if seats else 0):
            for end in range(start + 1, min(len(self.words), start + LONGEST_NAME) + 1):
                seat, tokens = seats.get(fold(self.typed(start, end))), self.token_at[start:end]
                is_taken = any(each.card or each.is_a("YES", "NO") for each in tokens)
                if seat and not (is_taken and not self.words[start].corrected):
                    yield Edge("PERSON", seat, start, end)

    def _saves(self, is_saved: Callable[[str], bool]) -> Iterator[Edge]:
        """After "load", the name of a saved game is no guess, whatever its words are."""
        size = len(self.words)
        yield from self._as_typed()
        first = next((edge.end for found in self.edges for edge in found.get("LOAD", ())), size)
        for start in range(first, min(size, first + LONGEST_NAME)):
            for end in range(start + 1, min(size, start + LONGEST_NAME) + 1):
                if is_saved(name := self.typed(start, end)):
                    yield Edge("SAVED", name, start, end)

    def _as_typed(self) -> Iterator[Edge]:
        """Nor is a name in quotation marks, or one with marks inside it, after "save" or "load"."""
        verb = next((edge for found in self.edges for name in ("SAVE", "LOAD") for edge in found.get(name, ())), None)
        found = _TYPED_NAME.search(self.text, self.words[verb.end - 1].end) if verb else None
        inside = [at for at, word in enumerate(self.words) if found and found.start() <= word.start < found.end()]
        if found and inside:
            yield Edge("SAVED", (found["quoted"] or found["marked"]).strip(), inside[0], inside[-1] + 1)

    def _weights(self, index: int) -> tuple[float, float]:
        token: Token = self.token_at[index]
        if token.card:
            size = token.end - token.start
            return CARD[0] / size, CARD[1] / size
        if token.is_idle:
            return IDLE
        is_light = any(edge.end == index + 1 for edge in self.edges[index].get("LIGHT", ()))
        return LIGHT if is_light else PLAIN
