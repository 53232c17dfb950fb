"""The one road to a move: the Lark grammar, tried on each run of clauses that could hold the act."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Any

from lark import Lark, Tree, UnexpectedInput
from lark import Token as Leaf
from lark.lexer import Lexer

from parlour import data
from parlour.language.acts import PARSED, Act
from parlour.language.clauses import PREPOSITIONS, Clause, tokens_of
from parlour.language.lexicon import CARD_CLASSES, lexicon
from parlour.language.slots import Phrase, act_from, with_antecedents
from parlour.language.tokens import Token

MOST_TOKENS = 24  # that matter to one act; it bounds the parser's work
MOST_CLAUSES = 6
NAMES = (*CARD_CLASSES, "PERSON", "ME", "HERE", "THERE")
Shape = tuple[frozenset[str], ...]


class _Classes(str):
    """A token type that equals each of a word's classes, so that the grammar chooses among them."""

    classes: frozenset[str]
    __hash__ = str.__hash__

    def __eq__(self, other: object) -> bool:
        return other in self.classes


class _ShapeLexer(Lexer):
    def __init__(self, configuration: object) -> None:
        pass

    def lex(self, shape: Any) -> Iterator[Leaf]:  # type: ignore[override]
        for index, classes in enumerate(shape):
            kind = _Classes("|".join(sorted(classes)))
            kind.classes = classes
            yield Leaf(kind, str(index))


@dataclass(frozen=True)
class Parse:
    act: Act
    clauses: Sequence[Clause]
    used: Sequence[Token]


class Parser:
    def __init__(self, language: str) -> None:
        words = lexicon(language)
        rules = data.read_text(words.folder.parent / "parts.lark") + data.read_text(words.folder / "sentences.lark")
        declared = " ".join(sorted(name for name in {*words.classes, "PAUSE"} if name in rules))
        self.lark = Lark(f"{rules}\n%declare {declared}", start=list(PARSED), lexer=_ShapeLexer)
        parts: dict[str, set[str]] = defaultdict(set)
        for rule in self.lark.rules:
            parts[rule.origin.name].update(part.name for part in rule.expansion)
        self.classes = {act: _classes_under(act, parts) for act in PARSED}
        self._phrases = lru_cache(maxsize=4096)(self._parse)

    def _parse(self, act: str, shape: Shape) -> list[tuple[str, list[int]]] | None:
        try:
            tree = self.lark.parse(shape, start=act)
        except UnexpectedInput:
            return None
        return [
            (str(child.data), [int(leaf) for leaf in child.scan_values(bool)])
            if isinstance(child, Tree)
            else ("", [int(child)])
            for child in tree.children
        ]

    def parses(self, act: str, clauses: Sequence[Clause]) -> Iterator[Parse]:
        """Each distinct way to read the act from neighbouring clauses, leaving out those that are barred."""
        allowed = ("", "negation") if act == "cannot_show" else ("",)
        live = [clause for clause in clauses if clause.barred in allowed]
        relevant = {clause: self._relevant(act, clause) for clause in live}
        anchors = [
            index for index, clause in enumerate(live) if any(not self._is_slight(token) for token in relevant[clause])
        ]
        anchors = anchors or [index for index, clause in enumerate(live) if relevant[clause]]
        ends = anchors if len(anchors) <= MOST_CLAUSES else [*anchors[:2], *anchors[-2:]]
        for first in ends:
            for last in (end for end in reversed(ends) if end >= first):
                run = live[first : last + 1]
                if parse := self._read(act, run, _joined([relevant[clause] for clause in run])):
                    yield replace(parse, act=with_antecedents(parse.act, parse.used, tokens_of(clauses)))

    def _read(self, act: str, run: Sequence[Clause], tokens: list[Token]) -> Parse | None:
        """Words that may be mere filler ("right", "sorry") are tried both ways."""
        bare = [token for token in tokens if not (token.is_a("FILLER", "CORRECTION") and not token.is_a(*PREPOSITIONS))]
        for used in dict.fromkeys([tuple(tokens), tuple(_trimmed(tokens)), tuple(bare)]):
            shape = tuple(self.classes[act].intersection(token.meanings) for token in used)
            if 0 < len(used) <= MOST_TOKENS and (found := self._phrases(act, shape)) is not None:
                phrases = [Phrase(name, [used[index] for index in indices]) for name, indices in found]
                read = act_from(act, phrases, tokens_of(run))
                return Parse(read, run, used) if read else None
        return None

    def _relevant(self, act: str, clause: Clause) -> list[Token]:
        """The words whose classes the act's rule mentions. A preposition counts only before a name."""
        tokens = []
        for index, token in enumerate(clause.tokens):
            classes = self.classes[act].intersection(token.meanings)
            following = next(
                (other for other in clause.tokens[index + 1 :] if other.meanings and not _is_link(other)), None
            )
            before_name = following is not None and following.is_a(*self.classes[act].intersection(NAMES))
            next_is_link = any(
                other.is_a(*PREPOSITIONS) and following and other.start < following.start
                for other in clause.tokens[index + 1 :]
            )
            if classes.difference(PREPOSITIONS) or (classes and before_name and not next_is_link):
                tokens.append(token)
        return tokens

    @staticmethod
    def _is_slight(token: Token) -> bool:
        return token.is_a("CORRECTION") and not token.is_a("NONE")


def _classes_under(rule: str, parts: dict[str, set[str]]) -> frozenset[str]:
    found, waiting = {rule}, [rule]
    while waiting:
        waiting += (new := parts[waiting.pop()] - found)
        found |= new
    return frozenset(name for name in found if name.isupper())


def _is_link(token: Token) -> bool:
    return token.is_a("FILLER", *PREPOSITIONS) and not token.is_a(*NAMES)


def _joined(clauses: Sequence[list[Token]]) -> list[Token]:
    """Steps need the pauses between clauses. Beside a room, "down" and "right" are no steps."""
    tokens = [token for clause in clauses for token in clause]
    if any(token.is_a("ROOM") for token in tokens):
        return [
            token
            for token in tokens
            if token.is_a("TO", "WITH", "GO") or not token.is_a("DIRECTION", "NUMBER", "SQUARES")
        ]
    if not any(
        (token.is_a("DIRECTION") and not token.is_a("WITH", "YES", "NO")) or token.is_a("NUMBER") for token in tokens
    ) or not any(token.is_a("DIRECTION") for token in tokens):
        return tokens
    return [
        token
        for clause in clauses
        if clause
        for token in (replace(clause[0], text="", meanings={"PAUSE": ""}), *clause)
    ][1:]


def _trimmed(tokens: Sequence[Token]) -> list[Token]:
    """Without the fillers that open the request: "right, three north"."""
    start = next((index for index, token in enumerate(tokens) if not token.is_a("FILLER", "CORRECTION", "PAUSE")), 0)
    return list(tokens[start:])


@cache
def parser(language: str) -> Parser:
    return Parser(language)
