"""Turns the chosen phrases into intents, and says how well each accounts for its words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from lark import Tree

from parlour.intents import catalogue
from parlour.intents.preferences import OPTIONS, Option
from parlour.intents.slots import OnTheory
from parlour.language.chart import Phrase
from parlour.language.features import CARD_SLOTS, POINTERS
from parlour.language.fit import Account, Fit
from parlour.language.judge import Judge
from parlour.language.lattice import Edge, Lattice
from parlour.language.ranking import Ranking
from parlour.language.slots import Unsettled, intents_from, leaves
from parlour.seat.intent import Cost, Intent


@dataclass(frozen=True)
class Parse:
    tree: Tree[Edge]
    intents: list[Intent]
    barred: str  # why it is no request, if it is none
    words: set[int]  # those that it accounts for
    fit: Fit = Fit.DOUBTFUL

    @property
    def cost(self) -> Cost:
        return self.intents[0].cost if self.intents else Cost.FINAL

    def used(self, lattice: Lattice) -> set[int]:
        """Where each word begins in the line, of those that were read and not set aside."""
        aside = (edge for tree in self.tree.find_data("aside") for edge in leaves(tree))
        unused = {index for edge in aside for index in range(edge.start, edge.end)}
        return {lattice.words[index].start for index in self.words - unused}


def written(node: Tree[Edge] | Edge, lattice: Lattice) -> str:
    """Such as `move(GO'go' TO'to' ROOM'hall')`. A cue that is quoted in its rule has no name."""
    if isinstance(node, Tree):
        return f"{node.data}({' '.join(written(child, lattice) for child in node.children)})"
    return f"{'' if node.terminal.startswith('_') else node.terminal}'{lattice.typed(node.start, node.end)}'"


def parses_of(ranking: Ranking, lattice: Lattice, judge: Judge) -> list[Parse]:
    """Beside a clear request, one that is barred or only half there is chat, unless the network wants it."""
    found = list(_parses(ranking, lattice))
    worded = [parse for parse in found if not all(lattice.token_at[index].is_a("PAUSE") for index in parse.words)]
    parses = _fitted(worded or found, lattice)
    clear = [parse for parse in parses if parse.fit <= Fit.CLOSE and not _is_slight(parse, lattice)]
    kept = [parse for parse in parses if parse in clear or judge.wants(str(parse.tree.data))]
    parses = _fitted(kept, lattice) if kept and len(kept) < len(parses) else parses
    return [replace(parse, fit=max(parse.fit, Fit.LOOSE)) for parse in parses] if _clash(parses, lattice) else parses


def series_of(ranking: Ranking, lattice: Lattice) -> list[Parse]:
    """Settings of different kinds. Two of one kind are a correction or a choice, which their own rule must read."""
    try:
        parses = [
            Parse(tree, intents_from(catalogue()[str(tree.data)], tree, lattice), "", set(), Fit.WHOLE)
            for tree in ranking.series()
        ]
    except Unsettled:
        return []
    slots = [slot for parse in parses for intent in parse.intents for slot in _what_it_sets(intent)]
    return parses if len(set(slots)) == len(slots) and len({each.tree.data for each in parses}) > 1 else []


def _what_it_sets(intent: Intent) -> list[str]:
    if isinstance(intent, Option):
        return list(OPTIONS[intent.setting])
    return [f"{intent.act()} {slot}" for slot in intent.to_json() if slot != "act"]


def _clash(parses: Sequence[Parse], lattice: Lattice) -> bool:
    """Requests that are run together, or two of one family, may be a single one that was misread or put right."""
    requests = [parse.intents[0] for parse in parses if parse.intents and parse.intents[0].cost > Cost.SLIGHT]
    read = {index for parse in parses for index in parse.words}
    gaps = [range(max(one.words), min(other.words)) for one, other in pairwise(parses)]
    unread = sum(doubt for index, doubt in enumerate(lattice.doubt) if index not in read)
    is_chatty = not all(lattice.has("AND" if unread else "PAUSE", gap) for gap in gaps)
    families = [OnTheory if isinstance(each, OnTheory) else type(each) for each in requests if not each.listed]
    return len(parses) > 1 and bool(requests) and (is_chatty or len(set(families)) < len(families))


def _parses(ranking: Ranking, lattice: Lattice) -> Iterator[Parse]:
    for phrase in ranking.best():
        tree, barred = ranking.chart.tree(phrase), ranking.barred(phrase)
        named = (edge for edge in leaves(tree) if edge.terminal != "NEW_WORD")
        words = {index for edge in named for index in range(edge.start, edge.end)}
        try:
            intents = intents_from(catalogue()[phrase.rule], tree, lattice)
            yield _with_antecedents(Parse(tree, intents, barred, words), lattice, phrase)
        except Unsettled as unsettled:
            yield Parse(tree, [], barred or str(unsettled), words)


def _with_antecedents(parse: Parse, lattice: Lattice, phrase: Phrase) -> Parse:
    """In "I haven't seen the hall, so let's go there", the pronoun's card is in the same line."""
    intent, words = parse.intents[0], set(parse.words)
    cards = (token for token in lattice.tokens if token.card not in (None, *POINTERS))
    earlier = [token for token in cards if token.end < phrase.end and token.start not in words]
    for slot in (slot for slot in CARD_SLOTS if getattr(intent, slot, "") in _pointing(slot, intent)):
        named = [token for token in earlier if slot in ("card", str(token.card_class).lower())]
        if len({token.card for token in named}) == 1 and not getattr(intent, "again", False):
            intent = intent.but(**{slot: named[0].card})
            words.update(index for token in named for index in range(token.start, token.end))
    return replace(parse, intents=[intent, *parse.intents[1:]], words=words)


def _pointing(slot: str, intent: Intent) -> tuple[str | None, ...]:
    """The values that point back. "Rub that out" names no card, but "show one" does not mean the last."""
    return ("same", None) if slot == "card" and intent.cost is Cost.UNDOABLE else ("same",)


def _fitted(parses: Sequence[Parse], lattice: Lattice) -> list[Parse]:
    read = {index for parse in parses for index in parse.words}
    return [
        replace(parse, fit=Account(lattice, parse.tree, read).fit(parse.cost))
        if parse.intents and not parse.barred
        else parse
        for parse in parses
    ]


def _is_slight(parse: Parse, lattice: Lattice) -> bool:
    """A word or two out of a longer clause."""
    clause = lattice.clause_around(min(parse.words), max(parse.words) + 1)
    unread = sum(lattice.doubt[index] for index in clause if index not in parse.words)
    return sum(lattice.doubt[index] for index in parse.words) < 2 * unread
