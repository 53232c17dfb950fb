"""Reads a line: the grammar finds what each stretch of it could mean, and the best that fit together are taken."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple

from parlour.intents import catalogue
from parlour.language import grammar
from parlour.language.answering import as_an_answer
from parlour.language.beside import with_beside
from parlour.language.chat import as_chat
from parlour.language.completion import completed
from parlour.language.judge import Judge
from parlour.language.lattice import Edge, Lattice
from parlour.language.names import named
from parlour.language.network import network
from parlour.language.parses import Parse, parses_of, series_of, written
from parlour.language.parts import by_parts
from parlour.language.policy import Decision, decide, is_worth_guessing
from parlour.language.questions.choice import with_questions
from parlour.language.questions.clauses import parser
from parlour.language.questions.vocabulary import vocabulary_of
from parlour.language.ranking import REPLIES, Ranking
from parlour.language.reading import DOUBT, LONGEST_LINE, Moment, Reading
from parlour.language.references import Unresolved, with_names
from parlour.language.slots import has_free_text
from parlour.language.spelling import Speller
from parlour.language.tagger import tagger
from parlour.language.topics import (
    as_a_correction,
    as_from_here,
    as_of_a_card,
    as_of_a_kind,
    as_of_a_rule,
    as_of_the_envelope,
    with_topics,
)
from parlour.language.weighing import with_wishes
from parlour.rules.cards import Deck
from parlour.rules.edition import load_edition
from parlour.seat.intent import Cost, Intent
from parlour.text import plain

MISSPELT = "zzyzxq"  # correcting any word loads the dictionary
NO_GAME = Moment()


class Language(NamedTuple):
    code: str
    grammar: grammar.Grammar
    speller: Speller


@cache
def _compiled(code: str) -> grammar.Grammar:
    ruled = {name: kind for name, kind in catalogue().items() if kind.has_a_rule}
    requests = [name for name, kind in ruled.items() if kind.cost > Cost.FREE and name not in REPLIES]
    return grammar.load(code, load_edition().deck, ruled, requests)


@lru_cache(maxsize=24)  # a server has a deck for each companion
def language_of(code: str, deck: Deck) -> Language:
    compiled = _compiled(code)
    return Language(code, compiled, Speller(code, named(compiled.lexicon, code, deck)))


def read(
    text: str, language: str = "en", deck: Deck | None = None, moment: Moment = NO_GAME, grammar_only: bool = False
) -> Reading:
    if len(text) > LONGEST_LINE:
        return Reading(why_not="too_long")
    text, deck = plain(text).strip(), deck or load_edition().deck
    if not text:
        return Reading(why_not="empty")
    if text.endswith(DOUBT):
        reading = read(text.replace(DOUBT, ""), language, deck, moment, grammar_only)
        harmless = all(intent.cost is Cost.FREE or intent.act() == "no" for intent in reading.intents)
        return reading if harmless else replace(reading, intents=(), guess=reading.intents)
    spoken = language_of(language, deck)
    lattice = Lattice(text, spoken.speller, moment.names, moment.is_saved, moment.people)
    return as_chat(spoken.grammar, lattice, moment, lambda: _line(lattice, spoken, deck, moment, grammar_only))


def _line(lattice: Lattice, spoken: Language, deck: Deck, moment: Moment, grammar_only: bool) -> Reading:
    text, language, speller = lattice.text, spoken.code, spoken.speller

    def read_part(part: str) -> Reading:
        return _sentence(Lattice(part, speller, (), moment.is_saved, moment.people), spoken, deck, moment, grammar_only)

    def is_chat(part: str) -> bool:
        return grammar_only or Judge(Lattice(part, speller), network(language), moment).hears_chat

    ranking = _ranking(lattice, spoken, moment, grammar_only)
    reading = _sentence(lattice, spoken, deck, moment, grammar_only, ranking)
    reading = by_parts(reading, lattice, moment, read_part)
    reading = as_an_answer(reading, ranking, lattice, moment, is_chat)
    reading = reading if grammar_only else with_wishes(reading, lattice, ranking.chart, moment, read_part)
    reading = as_a_correction(reading, lattice, moment)
    if any(intent.act() in ("language", "note", "save") for intent in reading.intents):
        return reading
    # A player may ask for a language in that language.
    for other in sorted({token.meanings.get("LANGUAGE", language) for token in lattice.tokens} - {language}):
        spoken = language_of(other, deck)
        asked = _sentence(Lattice(text, spoken.speller), spoken, deck, replace(moment, context=None), grammar_only)
        if [(intent.act(), getattr(intent, "setting", "")) for intent in asked.intents] == [("language", other)]:
            return asked
    return reading


def _ranking(lattice: Lattice, spoken: Language, moment: Moment, grammar_only: bool) -> Ranking:
    judge = Judge(lattice, None if grammar_only else network(spoken.code), moment)
    return Ranking(spoken.grammar, lattice, judge, moment)


def _sentence(
    lattice: Lattice, spoken: Language, deck: Deck, moment: Moment, grammar_only: bool, ranking: Ranking | None = None
) -> Reading:
    """As a request or as a question, once what stands for a name has been made one."""
    text, context = lattice.text, moment.context
    ranking = ranking or _ranking(lattice, spoken, moment, grammar_only)
    reading = _reading(ranking, lattice, ranking.judge, moment)
    if has_free_text(reading.intents):
        return reading
    try:
        filled = completed(text, moment.cards, spoken.speller, deck)
        filled = with_names(filled, spoken.code, context) if context else filled
    except Unresolved as words:
        return Reading(why_not="description", words=str(words))
    if filled != text:
        again = _sentence(Lattice(filled, spoken.speller), spoken, deck, replace(moment, cards=()), grammar_only)
        return replace(again, read=frozenset(word.start for word in lattice.words) if again.intents else frozenset())
    if foreign := _foreign_cards(lattice, reading, deck):
        return Reading(why_not="foreign", words=foreign)
    reading = as_of_a_card(with_topics(reading, lattice), lattice, moment)
    if context:
        reading = as_of_a_rule(with_questions(reading, text, spoken.code, context), lattice)
        reading = as_of_the_envelope(as_of_a_kind(as_from_here(reading, lattice, deck), lattice))
    return with_beside(reading, ranking, lattice, moment)


def strangeness(text: str, language: str, deck: Deck | None = None) -> int:
    """How many of the line's words are in no class."""
    speller = language_of(language, deck or load_edition().deck).speller
    return sum(not token.meanings for token in Lattice(text, speller).tokens)


def warming_up(language: str) -> Iterator[object]:
    """Loads, a piece at a time, what the first lines would have to wait for."""
    yield (loaded := language_of(language, load_edition().deck))
    yield network(language)
    yield tagger(language)
    yield vocabulary_of(language, load_edition().deck)
    yield parser()
    yield loaded.speller.correct(MISSPELT)


def _foreign_cards(lattice: Lattice, reading: Reading, deck: Deck) -> str:
    """The names of cards from other boxes, in a line that is about the game."""
    edges = [edge for found in lattice.edges for edge in found.get("FOREIGN", ()) if edge.value not in deck.cards]
    edges = [edge for edge in edges if not any(token.card for token in lattice.token_at[edge.start : edge.end])]
    is_a_move = any(
        token.card or token.is_a("GO", "SUGGEST", "ACCUSE", "SHOW", "DEED", "THINK") for token in lattice.tokens
    )
    is_asked = lattice.has("HOLD", range(len(lattice.words))) and lattice.has("OPENS_QUESTION", [0])
    is_bare = sum(map(lattice.is_weighty, range(len(lattice.words)))) <= sum(edge.end - edge.start for edge in edges)
    is_chat = any(intent.cost > Cost.FREE for intent in reading.intents) and not any(
        _shares_a_clause(lattice, edge) for edge in edges
    )
    longest = max(edges, key=lambda edge: edge.end - edge.start, default=None)
    return (
        lattice.typed(longest.start, longest.end)
        if longest and (is_a_move or is_asked or is_bare) and not is_chat
        else ""
    )


def _shares_a_clause(lattice: Lattice, edge: Edge) -> bool:
    clause = lattice.clause_around(edge.start, edge.end, "STOP", "QUESTION", "BUT")
    return any(
        lattice.token_at[index].card or lattice.token_at[index].is_a("GO", "SUGGEST", "ACCUSE") for index in clause
    )


def _reading(ranking: Ranking, lattice: Lattice, judge: Judge, moment: Moment) -> Reading:
    parses = parses_of(ranking, lattice, judge)
    found = _distinct(parses)
    intents, trees = tuple(found), tuple(written(parse.tree, lattice) for parse in found.values())
    read = {index for parse in parses for index in parse.words}
    chance = judge.chance(intents, read)
    fits = [(parse.cost, parse.fit) for parse in parses]
    decision = decide(fits, chance, moment.awaits(intents)) if intents else Decision.DECLINE
    if len(series := series_of(ranking, lattice)) > len(parses) * (decision is Decision.ACT):
        found = _distinct(series)
        trees = tuple(written(parse.tree, lattice) for parse in found.values())
        return Reading(tuple(found), trees=trees, read=frozenset(word.start for word in lattice.words))
    talk = ranking.talk()
    if talk and (decision is not Decision.ACT or talk.read.bit_count() > len(read)):
        return Reading(why_not=talk.rule)
    if decision is Decision.ACT:
        return Reading(intents, trees=trees, read=frozenset(at for parse in parses for at in parse.used(lattice)))
    why_not = next((parse.barred for parse in parses if parse.barred), "") or ranking.denial()
    is_barred = why_not == "choice" or (bool(why_not) and moment.context is not None and why_not != "question")
    if not is_barred and not judge.hears_chat:
        guess = judge.guess()
        likelier = judge.chance(guess) or 0
        is_other = [each.act() for each in guess] != [each.act() for each in intents] or decision is Decision.DECLINE
        if is_other and likelier > (chance or 0) and is_worth_guessing(likelier, moment.awaits(guess), guess):
            return Reading(guess=tuple(guess))
        if decision is Decision.ASK:
            return Reading(guess=intents, trees=trees)
    return Reading(why_not=why_not, words=lattice.strange_words())


def _distinct(parses: Sequence[Parse]) -> dict[Intent, Parse]:
    """Each intent with its parse. One that only repeats a part of another is dropped."""
    said = {intent: parse for parse in parses for intent in parse.intents}
    slots = {intent: intent.to_json().items() for intent in said}
    return {intent: said[intent] for intent, own in slots.items() if not any(own < other for other in slots.values())}
