"""Chooses, of all that the grammar found in a line, the phrases that together account for it best."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from lark import Tree

from parlour.intents import catalogue
from parlour.language.chart import Chart, Phrase
from parlour.language.grammar import SERIES, Grammar
from parlour.language.judge import Judge
from parlour.language.lattice import LIGHT, Edge, Lattice
from parlour.language.reading import Moment
from parlour.language.slots import Unsettled, intents_from, leaves
from parlour.seat.intent import Cost

REPLIES = ("yes", "no", "cards", "pick", "choose")  # beside another request they are chat
INEXACT = ("vague", "verbless", "text", "name")  # rules that would have read other words as well
FREE_TEXT = {"WORD": 0.6, "NEW_WORD": 0.5, "REST": 1.1}  # the share of a word's worth that each is given
# What a phrase loses, in words read:
EACH_INTENT = 0.8  # so that a line is not cut into more requests than it has
EACH_PAUSE = 0.15
NAMED_PAUSE = 0.01  # is gained instead, where a rule names the mark
SAME_CLAUSE = 0.8  # two requests with no pause between them
UNREAD = 0.45  # for each word of its clause that it passes over
UNTIMELY = 0.5  # the rules do not allow it now
FRAMED = 0.8
AWAITED = 1.5  # is gained instead, by a no to a question that is open
UNASKED = 9.0  # it answers a question that was not put
NEAR = 1.0  # the most words that may stand between a frame and a request in another clause
MOST_BESIDE = 3
Cover = tuple[float, list[Phrase]]
NO_COVER: Cover = (float("-inf"), [])


class Frame(NamedTuple):
    """A negation, a condition or the like. Its words and those of the requests within it are a bit each."""

    name: str
    own: int
    within: int


class Ranking:
    def __init__(self, grammar: Grammar, lattice: Lattice, judge: Judge, moment: Moment) -> None:
        self._groups, self._lattice, self.judge, self._moment = grammar.groups, lattice, judge, moment
        edges = (edge for found in lattice.edges for name in found.keys() & grammar.bits for edge in found[name])
        self.chart = Chart(grammar, lattice, {edge: self._worth(edge) for edge in edges}, judge.favours())
        self._frames = list(self._found_frames())
        ranked = catalogue().keys() - grammar.groups["beside"]
        phrases = [phrase for phrase in self.chart.phrases if phrase.rule in ranked]
        self._outreads = self._outreading(phrases)
        self._scored = [(self._score(phrase), phrase) for phrase in phrases]

    def best(self) -> list[Phrase]:
        """Those that do not overlap and score most together, in the order said."""
        judge = self.judge
        # The network's favour is had once for each intent, so a cover is kept for each set of those that it wants.
        covers: list[dict[frozenset[str], Cover]] = [{frozenset(): (0, [])}]
        for score, phrase in self._scored:  # in the order of their ends
            covers += [dict(covers[-1]) for _ in range(len(covers), phrase.end + 1)]
            wanted = {phrase.rule} if judge.wants(phrase.rule) else set()
            if not wanted and (phrase.rule in REPLIES or score <= 0):
                continue
            clause = self._lattice.clause_around(phrase.start, phrase.end)
            for had, (total, before) in covers[phrase.start].items():
                total += score + judge.favour(phrase.rule) * bool(wanted - had)
                total -= SAME_CLAUSE * bool(before and clause.start < before[-1].end)
                if total > covers[-1].get(had | wanted, NO_COVER)[0]:
                    covers[-1][had | wanted] = total, [*before, phrase]
        alone = [(score + max(0, judge.favour(phrase.rule)), [phrase]) for score, phrase in self._scored]
        together = (cover for cover in covers[-1].values() if cover[1])
        return max([*alone, *together], key=lambda cover: cover[0], default=NO_COVER)[1]

    def barred(self, phrase: Phrase) -> str:
        """The frame that makes the phrase no request, if there is one."""
        if catalogue()[phrase.rule].cost is Cost.FREE:
            return ""
        return next((name for name, own, within in self._frames if phrase.read & within and own & ~phrase.read), "")

    def denial(self) -> str:
        """In "don't roll", the first word alone may be read as a no."""
        return next((frame.name for frame in self._frames if frame.name == "negation"), "")

    def series(self) -> list[Tree[Edge]]:
        """The trees of several settings that between them read every word, with nothing to stop them."""
        line = range(len(self._lattice.words))
        found = (
            phrase for phrase in self.chart.phrases if phrase.rule == SERIES and self._unread(phrase, line) <= LIGHT[1]
        )
        best = max(
            (each for each in found if self._is_exact(each, but="name")), key=lambda each: each.score, default=None
        )
        return list(_members(self.chart.tree(best))) if best and not self._lattice.has("QUESTION", line) else []

    def beside(self) -> list[Phrase]:
        """Of what is said beside the play, the few that read most."""
        found = (each for each in self.chart.phrases if each.rule in self._groups["beside"] and not self.barred(each))
        return sorted(found, key=lambda phrase: -phrase.score)[:MOST_BESIDE]

    def talk(self) -> Phrase | None:
        """Talk that has a reply of its own, if the line is mostly that."""
        talk = [phrase for phrase in self.chart.phrases if phrase.rule in self._groups["talk"]]
        best = max(talk, key=lambda phrase: phrase.score, default=None)
        return best if best and self._unread(best, range(len(self._lattice.words))) <= best.score else None

    def _worth(self, edge: Edge) -> float:
        if self._lattice.token_at[edge.start].is_a("PAUSE") and edge.end == self._lattice.token_at[edge.start].end:
            return -EACH_PAUSE if edge.terminal == "PAUSE" else NAMED_PAUSE
        words = sum(self._lattice.worth[edge.start : edge.end])
        return words * FREE_TEXT.get(edge.terminal, 1) + self.judge.sway(edge)

    def _unread(self, phrase: Phrase, words: Iterable[int]) -> float:
        return sum(self._lattice.doubt[index] for index in words if not phrase.read >> index & 1)

    def _score(self, phrase: Phrase) -> float:
        moment, name = self._moment, phrase.rule
        clause = self._lattice.clause_around(phrase.start, phrase.end)
        unasked = (name == "no" and not moment.awaits_yes_or_no) or (name == "pick" and moment.choices == 0)
        return (
            phrase.score
            + self._favour(phrase)
            - EACH_INTENT
            - UNREAD * self._unread(phrase, range(len(self._lattice.words)) if name in REPLIES else clause)
            - UNTIMELY * (catalogue()[name].when not in moment.times)
            - FRAMED * bool(self.barred(phrase))
            - UNASKED * unasked
            + AWAITED * (name == "no" and len(self._lattice.words) == 1 and moment.choices is not None)
        )

    def _outreading(self, phrases: Sequence[Phrase]) -> list[Phrase]:
        """Those that read every word, where the network's choice does not, or as something that it has never met."""
        whole = [phrase for phrase in phrases if not self._unread(phrase, range(len(self._lattice.words)))]
        exact = [phrase for phrase in whole if self.judge.opinion and self._is_exact(phrase)]
        wanted = any(self.judge.wants(phrase.rule) for phrase in whole)
        return [phrase for phrase in exact if not wanted or self._is_new(phrase)]

    def _is_exact(self, phrase: Phrase, but: str = "") -> bool:
        return not any(node.data in INEXACT and node.data != but for node in self.chart.tree(phrase).iter_subtrees())

    def _is_new(self, phrase: Phrase) -> bool:
        try:
            return not self.judge.knows(intents_from(catalogue()[phrase.rule], self.chart.tree(phrase), self._lattice))
        except Unsettled:
            return False

    def _favour(self, phrase: Phrase) -> float:
        """What the network holds against it. One that outreads the network's choice is put level with that."""
        own = self.judge.favour(phrase.rule)
        return max(0, self.judge.most_favour()) - max(0, own) if phrase in self._outreads else min(0, own)

    def _found_frames(self) -> Iterator[Frame]:
        lattice, phrases = self._lattice, self.chart.phrases
        note = min((phrase.start for phrase in phrases if phrase.rule == "note"), default=len(lattice.words))
        for phrase in (phrase for phrase in phrases if phrase.rule in self._groups["frame"]):
            children = self.chart.tree(phrase).children
            own = [child for child in children if isinstance(child, Edge) and child.terminal not in ("PAUSE", "BREAK")]
            requests = (child for child in children if isinstance(child, Tree) and child.data == "request")
            within = [edge for request in requests for edge in leaves(request)]
            in_a_note = within[0].start < note < own[0].start  # what follows "note that" is the player's own text
            if not in_a_note and not self._is_distant(phrase, own[0], within):
                # A request that runs on into other clauses may have taken in one that the frame does not govern.
                nearest = within[0] if own[0].start < within[0].start else within[-1]
                clause = lattice.clause_around(nearest.start, nearest.end)
                governed = (
                    within
                    if phrase.rule in ("choice", "condition")
                    else [edge for edge in within if edge.start in clause]
                )
                yield Frame(phrase.rule, _bits(own), _bits(governed))

    def _is_distant(self, frame: Phrase, guard: Edge, within: list[Edge]) -> bool:
        """In another clause a guard with much to say is about that: "roll, I can't wait to see what I get"."""
        clause = self._lattice.clause_around(guard.start, guard.end)
        if frame.rule in ("condition", "question") or within[0].start in clause or within[-1].start in clause:
            return False
        beside = clause if guard.start > within[0].start else range(guard.end, clause.stop)
        return self._unread(frame, beside) > NEAR


def _members(series: Tree[Edge]) -> Iterator[Tree[Edge]]:
    for child in (child for child in series.children if isinstance(child, Tree)):
        yield from _members(child) if child.data == SERIES else [child]


def _bits(edges: Iterable[Edge]) -> int:
    return sum((1 << edge.end) - (1 << edge.start) for edge in edges)
