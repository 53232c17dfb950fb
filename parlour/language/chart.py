"""Runs Lark's Earley parser over a lattice of words, and finds the best tree of every rule over every stretch.

Lark predicts, completes and builds the forest. The scanner is ours, as with Lark's own dynamic lexer: a terminal may
span several words, and a rule may pass over words, but never over a pause.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from lark import Tree
from lark.grammar import Rule, Symbol
from lark.parsers import earley, earley_common
from lark.parsers.earley_forest import SymbolNode

from parlour.language.grammar import Grammar
from parlour.language.lattice import Edge

Item: Any = earley_common.Item  # which has no types
MOST_ITEMS = 2500  # bounds the work on one line: what is left of it is then not read
PRIORITY = 0.1  # of a word, for each step of a rule's priority


class Edges(Protocol):
    @property
    def edges(self) -> Sequence[Mapping[str, Sequence[Edge]]]:
        """At each word, by terminal."""


class _OrderedSet(dict[Any, None]):
    """Ties must fall the same way on every run, and Lark's own ordered set is slow."""

    add = dict.setdefault


class _Node(SymbolNode):
    Set = _OrderedSet  # type: ignore[assignment]


class _Best(NamedTuple):
    score: float
    read: int  # the words, a bit each
    family: Any  # the packed node of Lark's forest


class Phrase(NamedTuple):
    """A stretch of the line that one rule has read."""

    rule: str
    start: int
    end: int
    score: float
    read: int
    node: SymbolNode


class _Predictions(dict[Symbol, Sequence[Rule]]):
    """The productions that the next word can begin and the later words could finish. Each is given once."""

    def __init__(self, grammar: Grammar, next_word: int, later_words: int) -> None:
        self.grammar, self.next_word, self.later_words = grammar, next_word, later_words

    def __missing__(self, symbol: Symbol) -> Sequence[Rule]:
        self[symbol], next_word = (), self.next_word
        productions = self.grammar.productions[symbol] if self.grammar.first[symbol.name] & next_word else ()
        fits = self.later_words.__and__
        return [rule for rule, first, needs in productions if first & next_word and all(map(fits, needs))]


class Chart(earley.Parser):
    """`worth` is what reading each edge adds to a tree's score, and `favour` what each rule or alias adds."""

    predictions: Any

    def __init__(
        self, grammar: Grammar, lattice: Edges, worth: Mapping[Edge, float], favour: Mapping[str, float]
    ) -> None:
        self.TERMINALS, self.NON_TERMINALS = grammar.terminals, grammar.productions.keys()  # type: ignore[assignment]
        self.SymbolNode = _Node
        self._grammar, self._lattice, self._favour = grammar, lattice, favour
        self._best: dict[object, _Best] = {
            edge: _Best(score, (1 << edge.end) - (1 << edge.start), None) for edge, score in worth.items()
        }
        self._best[None] = _Best(0, 0, None)
        self._columns: list[Any] = []
        self.phrases = list(self._parse_lattice())

    def _parse_lattice(self) -> Iterator[Phrase]:
        grammar, edges = self._grammar, [*self._lattice.edges, {}]
        begins = [sum(grammar.bits.get(name, 0) for name in found) for found in edges]
        later = [0] * len(edges)
        for index in reversed(range(len(edges) - 1)):
            later[index] = later[index + 1] | begins[index + 1]
        starts, items = {symbol.name for symbol in grammar.starts}, 0
        scanned = defaultdict[int, list[tuple[Item, Edge]]](list)
        waiting: dict[Item, Item] = {}
        for index, found in enumerate(edges):
            for item in self._complete(index, scanned.pop(index, [])):
                items += 1
                if not item.is_complete:
                    rival = waiting.setdefault(item, item)
                    if rival is not item and self._best_of(item.node).score >= self._best_of(rival.node).score:
                        waiting[item] = item
                elif item.s.name in starts and self._best_of(item.node).family.rule is item.rule:
                    score, read, _ = self._best_of(item.node)
                    yield Phrase(item.s.name, item.start, index, score, read, item.node)
            if items < MOST_ITEMS:
                self.predictions = _Predictions(grammar, begins[index], later[index])
                ready = [item for item in waiting.values() if grammar.first[item.expect.name] & begins[index]]
                for item in self._predict(index, begins[index], ready):
                    for edge in found.get(item.expect.name, ()):
                        scanned[edge.end].append((item, edge))
            if "PAUSE" in found:
                waiting = {}

    def _complete(self, index: int, scanned: Sequence[tuple[Item, Edge]]) -> list[Item]:
        """The items that end here."""
        column, to_scan, nodes = _OrderedSet(), _OrderedSet(), dict[Any, SymbolNode]()
        self._columns.append(column)
        for item, edge in scanned:
            advanced = item.advance()
            label = (advanced.s, item.start, index)
            advanced.node = nodes.get(label) or nodes.setdefault(label, _Node(*label))  # type: ignore[no-untyped-call]
            advanced.node.add_family(advanced.s, item.rule, edge.start, item.node, edge)
            (to_scan if advanced.expect in self.TERMINALS else column).add(advanced)
        self.predictions = defaultdict(list)
        self.predict_and_complete(index, to_scan, self._columns, [{}] * (index + 1), nodes)  # type: ignore[no-untyped-call]
        return [*column, *to_scan]

    def _predict(self, index: int, begins: int, ready: Sequence[Item]) -> list[Item]:
        """The items that want a terminal here: those that were waiting, and those of any rule that may begin."""
        column, to_scan = _OrderedSet(), _OrderedSet()
        self._columns[index] = column
        starts = (symbol for symbol in self._grammar.starts if self._grammar.first[symbol.name] & begins)
        begun = (Item(rule, 0, index) for symbol in starts for rule in self.predictions[symbol])
        for item in (*ready, *begun):
            (to_scan if item.expect.is_term else column).add(item)
        self.predict_and_complete(index, to_scan, self._columns, [], {})  # type: ignore[no-untyped-call]
        return list(to_scan)

    def _best_of(self, node: Any) -> _Best:
        if best := self._best.get(node):
            return best
        for family in node:
            left, right, rule = self._best_of(family.left), self._best_of(family.right), family.rule
            score = left.score + right.score
            if not node.is_intermediate:
                score += self._favour.get(rule.alias or rule.origin.name, 0) + PRIORITY * (rule.options.priority or 0)
            if not best or score > best.score:
                best = _Best(score, left.read | right.read, family)
        assert best
        self._best[node] = best
        return best

    def tree(self, phrase: Phrase) -> Tree[Edge]:
        (tree,) = self._branches(phrase.node)
        assert isinstance(tree, Tree)
        return tree

    def _branches(self, node: Any) -> list[Tree[Edge] | Edge]:
        """As in Lark's own trees, a rule whose name begins with an underscore is replaced by its children."""
        if not isinstance(node, SymbolNode):
            return [node] if node else []
        family = self._best[node].family
        children, name = self._branches(family.left) + self._branches(family.right), family.rule.origin.name
        return children if node.is_intermediate or name[0] == "_" else [Tree(str(family.rule.alias or name), children)]
