"""The one road to a move: the Lark grammar, tried on each run of clauses that could hold the act."""

import re
from collections.abc import Collection, Container, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import chain, islice, starmap
from typing import Any

from lark import Lark, Tree, UnexpectedInput
from lark import Token as Leaf
from lark import __version__ as lark_version
from lark.lexer import Lexer
from lark.load_grammar import Grammar, GrammarBuilder

from parlour import data
from parlour.cache import built_once
from parlour.language.acts import Act
from parlour.language.clauses import PREPOSITIONS, Clause, tokens_of
from parlour.language.lexicon import CARD_CLASSES, folder_of
from parlour.language.slots import Phrase, act_from
from parlour.language.tokens import Token

MOST_TOKENS = 18  # that matter to one act; it bounds the parser's work
LONGEST_SPEECH = 40  # words and phrases: beyond this, a move is only ever guessed at
MOST_CLAUSES, MOST_RUNS = 6, 7
NAMES = (*CARD_CLASSES, "PERSON", "ME", "HERE", "THERE")
STEP_WORDS = ("DIRECTION", "NUMBER", "SQUARES")
_COMMENT, _NAME = re.compile(r"//.*"), re.compile(r"[^\W\d]\w*")
_RULE = re.compile(r"^(\w+).*(\s+\|.*)*", re.MULTILINE)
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
    """The grammar of one act. Each is built when it is first needed, which keeps the start quick."""

    def __init__(self, language: str, act: str) -> None:
        folder = folder_of(language)
        source = data.read_text(folder.parent / "parts.lark") + data.read_text(folder / "sentences.lark")
        rules = {rule[1]: rule[0] for rule in _RULE.finditer(_COMMENT.sub("", source))}
        names = _names_under(act, rules)
        self.act, self.classes = act, frozenset(filter(str.isupper, names))
        needed = "\n".join(rule for name, rule in rules.items() if name in names)
        needed += f"\n%declare {' '.join(sorted(self.classes))}"
        self.lark = Lark(built_once(f"{language}-{act}", _loaded, needed, lark_version), start=act, lexer=_ShapeLexer)
        self._phrases = lru_cache(maxsize=1024)(self._parse)

    def _parse(self, shape: Shape) -> list[tuple[str, list[int]]] | None:
        try:
            tree = self.lark.parse(shape)
        except UnexpectedInput:
            return None
        return [_phrase(child) for child in tree.children]

    def parses(
        self, clauses: Sequence[Clause], naming: Collection[str] = (), ignoring: Container[Token] = ()
    ) -> Iterator[Parse]:
        """Each distinct way to read the act from neighbouring clauses, leaving out those that are barred.

        Only runs of clauses that name all these cards are tried, which saves much of the work.
        """
        if len(tokens_of(clauses)) > LONGEST_SPEECH:
            return
        allowed = ("", "negation") if self.act == "cannot_show" else ("",)
        live = [clause for clause in clauses if clause.barred in allowed]
        relevant = {
            clause: self._relevant([token for token in clause.tokens if token not in ignoring]) for clause in live
        }
        anchors = [index for index, clause in enumerate(live) if not all(map(_is_slight, relevant[clause]))]
        anchors = anchors or [index for index, clause in enumerate(live) if relevant[clause]]
        ends = anchors if len(anchors) <= MOST_CLAUSES else [*anchors[:2], *anchors[-2:]]
        runs = (live[first : last + 1] for first in ends for last in reversed(ends) if last >= first)
        worded = ((run, _joined([relevant[clause] for clause in run])) for run in runs)
        promising = ((run, tokens) for run, tokens in worded if {token.card for token in tokens}.issuperset(naming))
        yield from filter(None, starmap(self._read, islice(promising, MOST_RUNS)))

    def _read(self, run: Sequence[Clause], tokens: list[Token]) -> Parse | None:
        """Words that may be mere filler ("right", "sorry") are tried both ways."""
        bare = [token for token in tokens if not (token.is_a("FILLER", "CORRECTION") and not token.is_a(*PREPOSITIONS))]
        for used in dict.fromkeys([tuple(tokens), tuple(_trimmed(tokens)), tuple(bare)]):
            shape = tuple(self.classes.intersection(token.meanings) for token in used)
            if 0 < len(used) <= MOST_TOKENS and (found := self._phrases(shape)) is not None:
                phrases = [Phrase(name, [used[index] for index in indices]) for name, indices in found]
                read = act_from(self.act, phrases, tokens_of(run))
                return Parse(read, run, used) if read else None
        return None

    def _relevant(self, words: Sequence[Token]) -> list[Token]:
        """The words whose classes the act's rule mentions. A preposition counts only before a name."""
        tokens, names = [], self.classes.intersection(NAMES)
        for index, token in enumerate(words):
            classes = self.classes.intersection(token.meanings)
            if classes.difference(PREPOSITIONS) or (classes and _leads_to(names, words[index + 1 :])):
                tokens.append(token)
        return tokens


def _loaded(source: str) -> Grammar:
    builder = GrammarBuilder()
    builder.load_grammar(source)
    return builder.build()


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


def _names_under(rule: str, rules: dict[str, str]) -> set[str]:
    """The rules and classes that a rule is made of."""
    found, waiting = {rule}, [rule]
    while waiting:
        waiting += (new := set(_NAME.findall(rules.get(waiting.pop(), ""))) - found)
        found |= new
    return found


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
def parser(language: str, act: str) -> Parser:
    return Parser(language, act)
