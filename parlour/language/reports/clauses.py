"""Has Lark find the clauses of a report, and picks those that together account for it best."""

import re
from collections.abc import Callable, Collection, Sequence
from functools import cache
from typing import NamedTuple

from lark import Tree
from lark import __version__ as lark_version
from lark.load_grammar import load_grammar

from parlour import data
from parlour.cache import built_once
from parlour.language.chart import Chart
from parlour.language.grammar import Grammar, interned
from parlour.language.lattice import Edge
from parlour.language.lexicon import Lexicon
from parlour.language.reports.tokens import Token, lists_of

STARTS = ("asking", "passing", "showing", "likewise", "nobody", "holding", "held", "more")
EACH_CLAUSE = 0.05  # in terminals read


class Clause(NamedTuple):
    rule: str
    tokens: Sequence[Token]
    start: int
    score: float
    tree: Tree[Edge]

    @property
    def end(self) -> int:
        return self.start + len(self.tokens)

    def parts(self, rule: str) -> list[list[Edge]]:
        return [list(each.scan_values(bool)) for each in self.tree.iter_subtrees_topdown() if each.data == rule]

    def values(self, rule: str, terminal: str) -> list[str]:
        return list(
            dict.fromkeys(edge.value for part in self.parts(rule) for edge in part if edge.terminal == terminal)
        )


class _Row(NamedTuple):
    """A lattice in which nothing can be passed over."""

    edges: list[dict[str, list[Edge]]]


def _compiled(rules: str) -> Grammar:
    rules = re.sub("//.*", "", rules)
    rules += "".join(f'\n{name}: "<{name}>"' for name in sorted(set(re.findall(r"\b[A-Z][A-Z_]+\b", rules))))
    _, productions, _ = load_grammar(rules + "\n", "<reports>", [], True)[0].compile(list(STARTS), set())
    return Grammar(interned(productions), STARTS, Lexicon({}, {}, {}, {}))


@cache
def grammar_of(language: str) -> Grammar:
    rules = data.read_text(data.folder("grammar") / "reports" / "reports.lark") + lists_of(language)["rules"]
    return built_once(f"{language}-report-rules", _compiled, rules, lark_version)


def clauses_in(tokens: Sequence[Token], language: str, rules: Collection[str]) -> list[Clause]:
    """Every reading of every stretch, in the order of their ends."""
    edges = [
        {"PAUSE": [], **{name: [Edge(name, value, at, at + 1)] for name, value in token.classes.items()}}
        for at, token in enumerate(tokens)
    ]
    worth = {edge: 1.0 for found in edges for each in found.values() for edge in each}
    chart = Chart(grammar_of(language).only(rules), _Row(edges), worth, {})
    return [
        Clause(each.rule, tokens[each.start : each.end], each.start, each.score, chart.tree(each))
        for each in chart.phrases
    ]


def best_cover(clauses: Sequence[Clause], size: int, worth: Callable[[Clause], float]) -> list[Clause]:
    best: list[tuple[float, list[Clause]]] = [(0, [])]
    for end in range(1, size + 1):
        ending = (each for each in clauses if each.end == end)
        longer = ((best[each.start][0] + worth(each) - EACH_CLAUSE, [*best[each.start][1], each]) for each in ending)
        best.append(max([best[-1], *longer], key=lambda cover: cover[0]))
    return best[-1][1]
