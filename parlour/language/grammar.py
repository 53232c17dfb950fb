"""Compiles a language's Lark grammar and its word lists, for the cards and the intents that it is given."""

import json
from collections.abc import Collection, Iterable, Sequence
from copy import copy
from typing import Any, NamedTuple, Self

from lark import __version__ as lark_version
from lark.grammar import Rule, Symbol
from lark.load_grammar import load_grammar

from parlour import data
from parlour.cache import built_once
from parlour.language.lexicon import Lexicon
from parlour.language.phrases import card_names, folder_of
from parlour.rules.cards import Deck

# Classes that the tokeniser gives, and no word list.
BUILT_IN = ("PAUSE", "QUOTE", "AMEND", "WORD", "NEW_WORD", "REST", "OFFERED", "SAVED", "PERSON")
SERIES = "series"  # several intents that are read as one phrase
GROUPS = ("frame", "talk", "beside")  # rules that only list other rules, at which a parse may begin


class _Symbol(Symbol):
    """Each is made once, so it can be compared by identity. Lark's comparison by name is half of a parse's time."""

    __eq__, __hash__ = object.__eq__, object.__hash__

    def __init__(self, symbol: Symbol) -> None:
        self.name, self.is_term = str(symbol.name), symbol.is_term  # type: ignore[misc]


class _Rule(Rule):
    __eq__, __hash__ = object.__eq__, object.__hash__


def interned(rules: Sequence[Rule]) -> list[Rule]:
    symbols: dict[Symbol, Any] = {each: _Symbol(each) for rule in rules for each in (rule.origin, *rule.expansion)}
    return [
        _Rule(
            symbols[rule.origin],
            [symbols[each] for each in rule.expansion],
            0,
            rule.alias and str(rule.alias),
            rule.options,
        )
        for rule in rules
    ]


class Production(NamedTuple):
    rule: Rule
    first: int  # the terminals that it can begin with, a bit each
    needs: tuple[int, ...]  # the same for each later symbol


class Grammar:
    def __init__(self, rules: Sequence[Rule], intents: Sequence[str], lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.terminals = {symbol for rule in rules for symbol in rule.expansion if symbol.is_term}
        self.bits = {name: 1 << index for index, name in enumerate(sorted(each.name for each in self.terminals))}
        self.first = self._first_terminals(rules)
        self.productions: dict[Symbol, list[Production]] = {rule.origin: [] for rule in rules}
        for rule in rules:
            first, *needs = (self.first[symbol.name] for symbol in rule.expansion)
            self.productions[rule.origin].append(Production(rule, first, tuple(needs)))
        self.groups = {
            group: [rule.expansion[0].name for rule in rules if rule.origin.name == group] for group in GROUPS
        }
        named = {*intents, SERIES, *(name for names in self.groups.values() for name in names)}
        self.starts = [symbol for symbol in self.productions if symbol.name in named]

    def only(self, starts: Collection[str]) -> Self:
        """With a parse beginning at no other rule."""
        grammar = copy(self)
        grammar.starts = [symbol for symbol in self.starts if symbol.name in starts]
        return grammar

    def _first_terminals(self, rules: Sequence[Rule]) -> dict[str, int]:
        first, before = self.bits | {rule.origin.name: 0 for rule in rules}, None
        for rule in rules:
            if not rule.expansion:
                raise ValueError(f"the rule `{rule.origin.name}` can match no words at all")
        while first != before:
            before = dict(first)
            for rule in rules:
                first[rule.origin.name] |= first[rule.expansion[0].name]
        return first


def _compiled(sources: str) -> Grammar:
    rules, words, beside, cards, intents, requests = json.loads(sources)
    lists = data.parse_toml(words)
    classes, cues = lists["classes"] | lists["values"], lists["cues"]
    minor = {name: listed for text in beside for name, listed in data.parse_toml(text).items()}
    for kind, names in cards.items():
        classes[kind] = {**classes.get(kind, {}), **names}
    declared = dict.fromkeys([*classes, *cues, *minor, *BUILT_IN])
    rules += f"\n_request: {' | '.join(requests)}\n" + "".join(f'{name}: "<{name}>"\n' for name in declared)
    terminals, productions, _ = load_grammar(rules, "<grammar>", [], True)[0].compile(
        [*intents, SERIES, *GROUPS], set()
    )
    # Words in quotation marks are a cue of their own.
    cues |= {terminal.name: terminal.pattern.value for terminal in terminals if terminal.name not in declared}
    return Grammar(interned(productions), intents, Lexicon(classes, cues, lists["sound_alikes"], minor))


def load(language: str, deck: Deck, intents: Iterable[str], requests: Iterable[str]) -> Grammar:
    """`requests` are those of the intents that ask for something to be done."""
    folder, cards = folder_of(language), dict[str, dict[str, str]]()
    for name, card in card_names(language, deck).items():
        names = cards.setdefault(deck.kind_of[card].upper(), {})
        names[card] = f"{names.get(card, '')}, {' '.join(name)}"
    files = [*sorted(folder.glob("*.lark")), *sorted(folder.parent.glob("*.lark"))]
    rules, words = "\n".join(map(data.read_text, files)), data.read_text(folder / "words.toml")
    minor = [data.read_text(folder / name) for name in ("beside.toml", "asides.toml")]
    sources = json.dumps([rules, words, minor, cards, sorted(intents), sorted(requests)])
    return built_once(f"{language}-grammar", _compiled, sources, lark_version)
