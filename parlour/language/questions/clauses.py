"""Parses a question's terminals with Lark, and turns the tree into clauses of phrases."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from io import BytesIO
from typing import Any

from lark import Lark, Token, Tree, UnexpectedInput
from lark import __version__ as lark_version
from lark.lexer import Lexer

from parlour import data
from parlour.cache import built_once
from parlour.language.questions.classes import for_the_parser
from parlour.language.questions.lexer import Terminal

WH = ("which", "how_many")
CARDS = ("card", "suspect", "weapon", "room")
THINGS = (*CARDS, "who", "player", "piece", "place")


class Unread(Exception):
    """The words do not come to one query."""


@dataclass(eq=False)
class Phrase:
    at: int  # where it stands in the line
    prep: str = ""
    det: str = ""  # which, how_many, any, all or no
    ids: list[str] = field(default_factory=list)
    joined: str = ""  # and, or, or both
    kind: str = ""
    sense: str = ""  # card or token, where the words say which a name means
    owner: "Phrase | None" = None
    order: int = 0
    number: int | None = None
    state: str = ""
    is_oblique: bool = False  # a second preposition follows the first: "than to the hall"
    case: str = ""  # subject or object, where a pronoun shows it

    @property
    def is_asked(self) -> bool:
        return self.det in WH

    @property
    def is_empty(self) -> bool:
        return not (self.ids or self.kind or self.det or self.state or self.owner) and self.number is None

    @property
    def asks(self) -> bool:
        """Itself or by its owner: "whose turn"."""
        return self.is_asked or bool(self.owner and self.owner.is_asked)


@dataclass
class Clause:
    link: str = ""  # to the clause before: that, when, if, and, or
    phrases: list[Phrase] = field(default_factory=list)
    words: list[tuple[str, str, int]] = field(default_factory=list)  # the others: class, value and place

    def values(self, word_class: str) -> list[str]:
        return [value for name, value, _ in self.words if name == word_class]

    def places(self, word_class: str) -> list[int]:
        return [at for name, _, at in self.words if name == word_class]

    def has(self, word_class: str, *values: str) -> bool:
        return any(not values or value in values for value in self.values(word_class))

    def of_kind(self, *kinds: str) -> list[Phrase]:
        return [phrase for phrase in self.phrases if phrase.kind in kinds]

    def with_prep(self, *preps: str) -> list[Phrase]:
        return [phrase for phrase in self.phrases if phrase.prep in preps]

    def mark(self, mark: str) -> None:
        self.words.append(("MARK", mark, -1))

    def unmark(self, *marks: str) -> None:
        self.words = [word for word in self.words if word[0] != "MARK" or word[1] not in marks]

    def drop(self, *phrases: Phrase) -> None:
        self.phrases = [phrase for phrase in self.phrases if phrase not in phrases]

    def absorb(self, other: "Clause") -> None:
        self.phrases, self.words = [*self.phrases, *other.phrases], [*self.words, *other.words]


class _Given(Lexer):
    def __init__(self, _: object) -> None: ...

    def lex(self, terminals: Iterable[Terminal]) -> Iterator[Token]:  # type: ignore[override]
        return (Token(each.type, each.value, start_pos=at) for at, each in enumerate(terminals))


def _compiled(rules: str) -> bytes:
    saved = BytesIO()
    Lark(rules, start="question", parser="lalr", lexer=_Given).save(saved)
    return saved.getvalue()


@cache
def parser() -> Lark:
    rules = data.read_text(data.folder("grammar") / "queries" / "queries.lark")
    return Lark.load(BytesIO(built_once("queries", _compiled, rules, lark_version)))


def clauses_of(terminals: list[Terminal]) -> list[Clause]:
    given: Any = list(for_the_parser(terminals))
    fronted = given[0].type == "LINK" if given else False
    try:
        tree = parser().parse([Terminal("MARK"), *given] if fronted else given)
    except UnexpectedInput:
        raise Unread from None
    return [_clause(node) for node in tree.children]


def _clause(node: Any) -> Clause:
    link, body = ("", [node]) if node.data == "clause" else (node.children[0].value, node.children[1:])
    clause = Clause(link)
    for part in (part for each in body for part in each.children):
        if isinstance(part, Tree):
            clause.phrases.append(_phrase(part))
        else:
            clause.words.append((part.type, part.value, part.start_pos))
    return clause


def _phrase(node: Tree[Token]) -> Phrase:
    phrase = Phrase(next(node.scan_values(lambda _: True)).start_pos or 0)
    for index, child in enumerate(node.children):
        if not isinstance(child, Tree):
            _add_word(phrase, child, is_first=index == 0)
        elif child.data == "names":
            _add_names(phrase, child)
        elif child.data == "part":
            _add_part(phrase, _phrase(child))
        else:
            phrase.owner = _phrase(child)
    return phrase


def _add_word(phrase: Phrase, word: Token, is_first: bool) -> None:
    match word.type, word.value:
        case "OF" | "CASE", _ if is_first:
            phrase.prep = {"OF": "among", "CASE": "dative"}[word.type]
        case "OWNER" | "OWNER_AFTER", "who":
            phrase.det, phrase.kind = "which", "who"
        case "OWNER" | "OWNER_AFTER", value:
            phrase.ids = [value]
        case "CARD" | "CARD_OF" | "TOKEN" | "TOKEN_OF", _:
            phrase.sense = word.type.partition("_")[0].lower()
            phrase.kind = phrase.kind or ("" if phrase.ids else {"card": "card", "token": "piece"}[phrase.sense])
        case "OBLIQUE", _:
            phrase.is_oblique = True
        case "BOTH", _:
            phrase.joined = "both"
        case "ORDER" | "NUMBER", value:
            setattr(phrase, word.type.lower(), int(value))
        case "PREP" | "DET" | "KIND" | "STATE", value:
            setattr(phrase, word.type.lower(), value)


def _add_names(phrase: Phrase, names: Any) -> None:
    phrase.kind = "" if phrase.sense else phrase.kind
    for word in names.children:
        if word.type == "NAME":
            phrase.ids.append(word.value)
        elif word.type == "CORRECTION":
            phrase.ids.pop()
        elif word.type == "OR" or (word.type == "AND" and not phrase.joined):
            phrase.joined = word.type.lower()


def _add_part(phrase: Phrase, part: Phrase) -> None:
    """ "Which of my cards" is one phrase. In "the hand of Green", what follows is the owner."""
    is_whole = phrase.kind in ("", "who", "card", "piece", "player", "suspect", "weapon", "room") or not (
        part.ids or part.kind
    )
    if not is_whole and (part.ids or part.kind == "who") and not part.owner:
        phrase.owner = part
        part.prep = ""
        return
    if part.number is not None and phrase.kind in ("throw", "number", "step"):  # "a throw of eight"
        phrase.number = part.number
    if phrase.number == 1 and not phrase.det:
        phrase.det, phrase.number = "any", None
    if phrase.kind == "card" and part.kind == "player":  # "anything, out of the others"
        raise Unread
    if phrase.kind in ("", "card", "who") or not part.kind:
        phrase.kind = "" if part.ids and not phrase.is_asked and phrase.kind != "who" else part.kind or phrase.kind
    for name in ("det", "ids", "joined", "sense", "owner", "order", "state"):
        setattr(phrase, name, getattr(phrase, name) or getattr(part, name))
