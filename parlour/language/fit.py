"""How well a tree accounts for the words of its line: what it has passed over, and where."""

from collections.abc import Collection
from enum import IntEnum, auto

from lark import Tree

from parlour.language.features import POINTERS
from parlour.language.lattice import Edge, Lattice
from parlour.language.tokens import Token
from parlour.seat.intent import Cost

GUARDS = ("NOT", "IF", "REPORT", "UNREAL", "RETRACT", "OR", "LIKE_ACCUSE")
VERBS = ("ROLL", "GO", "PASSAGE", "STAY", "SUGGEST", "ACCUSE", "SHOW", "RESIGN")
UNCHECKED = ("REST", "WORD", "NEW_WORD", "PAUSE")  # any word would have done, so these are no evidence
# What a word that is passed over counts for. One that leads in may undo the request, and the next may be its object.
LEADING, WITHIN, NEXT, TRAILING = 1.0, 0.6, 0.8, 0.35
JOINED, ELSEWHERE = 0.5, 0.06  # in another clause: after "and" it may be a second request
# A fit is close while those words weigh no more than this share of the evidence, the first word apart.
TOLERANCE = {Cost.FREE: 0.9, Cost.SLIGHT: 0.25, Cost.UNDOABLE: 0.45, Cost.FINAL: 0.4}
QUESTION_TOLERANCE = 3.0  # where a question is put as one
LIGHT, MOST_CHAT = 0.2, 0.3
FIRST_WORD = 0.7
LONGEST_NAME = 3  # words


class Fit(IntEnum):
    WHOLE = auto()  # every word that matters is read
    CLOSE = auto()
    LOOSE = auto()
    DOUBTFUL = auto()  # what was passed over may undo the request


class Account:
    """`read` are the words that any tree of the line accounts for."""

    def __init__(self, lattice: Lattice, tree: Tree[Edge], read: Collection[int]) -> None:
        self.lattice, self.tree = lattice, tree
        self.edges = list(tree.scan_values(bool))
        checked = (edge for edge in self.edges if edge.terminal not in UNCHECKED)
        self.own = [index for edge in checked for index in range(edge.start, edge.end)]
        self.clause = lattice.clause_around(self.own[0], self.own[-1] + 1 - lattice.has("PAUSE", self.own[1:][-1:]))
        self.passed = {index: token for index, token in enumerate(lattice.token_at) if index not in read}
        self.beside = [token for index, token in self.passed.items() if index in self.clause and not token.is_idle]

    def fit(self, cost: Cost) -> Fit:
        guarded = cost > Cost.FREE and any(token.is_a(*GUARDS) for token in self.beside)
        if (
            guarded
            or self._is_somebodys_room()
            or self._has("vague")
            or self._has("tentative")
            or any(self.lattice.token_at[index].doubtful for index in self.own)
        ):
            return Fit.DOUBTFUL
        if self._has("verbless") or (cost > Cost.FREE and self._drops_something()):
            return Fit.LOOSE
        if cost > Cost.SLIGHT and self._is_asked() and not self.lattice.has("POLITE", range(len(self.lattice.words))):
            return Fit.LOOSE
        if not (doubt := self.doubt()):
            return Fit.WHOLE
        if cost is Cost.FINAL and self._is_bare() and any(map(self.lattice.is_weighty, self.passed)):
            return Fit.LOOSE
        opens = self.lattice.has("OPENS_QUESTION", self.clause) or self.lattice.has("OPENS_TELLING", self.clause)
        tolerance = QUESTION_TOLERANCE if cost is Cost.FREE and (opens or self._is_asked()) else TOLERANCE[cost]
        return Fit.CLOSE if doubt <= tolerance * (self.evidence() - FIRST_WORD) else Fit.LOOSE

    def evidence(self) -> float:
        return sum(self.lattice.worth[index] for index in self.own if not self.lattice.token_at[index].is_a("PAUSE"))

    def doubt(self) -> float:
        lattice, first, last = self.lattice, self.own[0], self.own[-1]
        following = next((index for index in self.passed if index > last and lattice.is_weighty(index)), None)

        def weight(index: int) -> float:
            if index not in self.clause:
                start = lattice.clause_around(index, index).start
                return JOINED if index > last and lattice.token_at[start - 1].is_a("AND") else ELSEWHERE
            return LEADING if index < first else WITHIN if index < last else NEXT if index == following else TRAILING

        weights = [
            (weight(index), 1 if lattice.is_weighty(index) else LIGHT) for index in self.passed if lattice.doubt[index]
        ]
        chat = sum(size * place for place, size in weights if place == ELSEWHERE)
        return min(chat, MOST_CHAT) + sum(size * place for place, size in weights if place != ELSEWHERE)

    def _has(self, rule: str) -> bool:
        return any(self.tree.find_data(rule))

    def _is_bare(self) -> bool:
        return not any(self.lattice.token_at[index].card for index in self.own) and self.evidence() < 2

    def _drops_something(self) -> bool:
        """A card, a step, another verb or second thoughts: any of them may be what the player meant."""

        def is_step(token: Token) -> bool:
            return token.is_a("DIRECTION", "NUMBER", "COUNT_ALIKE") and not token.is_idle

        terminals, passed = [edge.terminal for edge in self.edges], self.passed.values()
        later = [token for index, token in self.passed.items() if index > self.own[0] and self.lattice.doubt[index]]
        names = [edge.value for edge in self.edges if self.lattice.token_at[edge.start].card]
        return (
            any(token.card not in (None, *names, *POINTERS) for token in passed)
            or ("DIRECTION" in terminals and any(map(is_step, passed)))
            or any(
                token.is_a("ASK") or (token.is_a(*VERBS) and self.lattice.is_weighty(token.start))
                for token in self.beside
            )
            or (any(token.is_a("AMEND") for token in later[:-1]) and bool(names))
            or (not names and not {"ME", "PRONOUN"}.isdisjoint(terminals) and bool(self.beside))
            or terminals.count("WORD") > LONGEST_NAME
        )

    def _is_somebodys_room(self) -> bool:
        """ "I am off to my kitchen" is not in the game."""
        rooms = [edge for edge in self.edges if edge.terminal == "ROOM" and self.tree.data == "move"]
        beside = [
            index for edge in rooms for index in (edge.start - 1, edge.end) if 0 <= index < len(self.lattice.words)
        ]
        return self.lattice.has("MY", beside)

    def _is_asked(self) -> bool:
        """A request that is put as a question may be a question about it."""
        end = self.lattice.clause_around(self.clause.start, self.clause.stop, "STOP", "QUESTION").stop
        is_led = any(self.lattice.doubt[index] for index in range(self.clause.start, self.own[0]))
        marked = self.lattice.has("QUESTION", [end] if end in self.passed else self.own[-1:] * is_led)
        return marked or self.lattice.has("MAY_I", self.clause)
