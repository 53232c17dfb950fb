"""The one road to a move: the Lark grammar, tried on each run of clauses that could hold the act."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import chain, islice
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

MOST_TOKENS = 18  # that matter to one act; it bounds the parser's work
MOST_CLAUSES = 6
NAMES = (*CARD_CLASSES, "PERSON", "ME", "HERE", "THERE")
STEP_WORDS = ("DIRECTION", "NUMBER", "SQUARES")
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
        return [_phrase(child) for child in tree.children]

    def parses(self, act: str, clauses: Sequence[Clause]) -> Iterator[Parse]:
        """Each distinct way to read the act from neighbouring clauses, leaving out those that are barred."""
        allowed = ("", "negation") if act == "cannot_show" else ("",)
        live = [clause for clause in clauses if clause.barred in allowed]
        relevant = {clause: self._relevant(act, clause) for clause in live}
        anchors = [index for index, clause in enumerate(live) if not all(map(_is_slight, relevant[clause]))]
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
        tokens, names = [], self.classes[act].intersection(NAMES)
        for index, token in enumerate(clause.tokens):
            classes = self.classes[act].intersection(token.meanings)
            if classes.difference(PREPOSITIONS) or (classes and _leads_to(names, clause.tokens[index + 1 :])):
                tokens.append(token)
        return tokens


def _phrase(node: Tree[Leaf] | Leaf) -> tuple[str, list[int]]:
    """A rule's name, or none for a single word, and the positions of its words."""
    return (
        (str(node.data), [int(leaf) for leaf in node.scan_values(bool)])
        if isinstance(node, Tree)
        else ("", [int(node)])
    )


def _is_slight(token: Token) -> bool:
    return token.is_a("CORRECTION") and not token.is_a("NONE")


def _leads_to(names: frozenset[str], following: Sequence[Token]) -> bool:
    """Whether one of these names comes next, with nothing but fillers and strange words between."""
    telling = (
        token
        for token in following
        if token.is_a(*NAMES, *PREPOSITIONS) or (token.meanings and not token.is_a("FILLER"))
    )
    return any(token.is_a(*names) for token in islice(telling, 1))


def _classes_under(rule: str, parts: dict[str, set[str]]) -> frozenset[str]:
    found, waiting = {rule}, [rule]
    while waiting:
        waiting += (new := parts[waiting.pop()] - found)
        found |= new
    return frozenset(name for name in found if name.isupper())


def _joined(clauses: Sequence[list[Token]]) -> list[Token]:
    """Steps need the pauses between clauses. Beside a room, "down" and "right" are no steps."""
    tokens = [token for clause in clauses for token in clause]
    if any(token.is_a("ROOM") for token in tokens):
        return [token for token in tokens if token.is_a("TO", "WITH", "GO") or not token.is_a(*STEP_WORDS)]
    directions = [token for token in tokens if token.is_a("DIRECTION")]
    counted = bool(directions) and any(token.is_a("NUMBER") for token in tokens)
    if not counted and all(token.is_a("WITH", "YES", "NO") for token in directions):  # "w", "right" and "n"
        return tokens
    paused = ([replace(clause[0], text="", meanings={"PAUSE": ""}), *clause] for clause in clauses if clause)
    return list(chain(*paused))[1:]


def _trimmed(tokens: Sequence[Token]) -> list[Token]:
    """Without the fillers that open the request: "right, three north"."""
    start = next((index for index, token in enumerate(tokens) if not token.is_a("FILLER", "CORRECTION", "PAUSE")), 0)
    return list(tokens[start:])


@cache
def parser(language: str) -> Parser:
    return Parser(language)
