"""Reads a line. The network proposes acts, and answers for questions and guesses. A move needs the grammar too."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import prod

from parlour import intents
from parlour.language.acts import HARMLESS, MOVES, NOTHING, PARSED, Act, Reading
from parlour.language.agreement import Proposal, confirmed
from parlour.language.clauses import CONTENT, Clause, tokens_of
from parlour.language.features import words_in
from parlour.language.guards import divide, offers_a_choice
from parlour.language.hints import with_hints
from parlour.language.loose import loose_acts, misspelt_cards, note_text, stated_holding
from parlour.language.network import Opinion, Verdict, network
from parlour.language.parser import parser
from parlour.language.reading import Moment
from parlour.language.reading import Reading as IntentReading
from parlour.language.risks import Risk
from parlour.language.spelling import speller
from parlour.language.tokens import Token, tokenise
from parlour.rules.edition import load_edition
from parlour.saves.migrations import act_from_1
from parlour.text import plain

LONGEST_LINE = 1000  # characters
MISSPELT = "zzyzxq"  # mending any word loads the dictionary
LONGEST_REQUEST = 25  # words and phrases, for a change of language
OPENING = 8  # the words that show whether a note has begun
DOUBT = "(?)"  # at the end of a line, as speech that was not heard clearly has it: nothing is done unasked
WORTH_A_GUESS = 0.05
WORTH_A_DOUBT = 0.2  # the same for all but a question, where the guards have barred part of the line


def read(text: str, language: str = "en", deck: object = None, moment: Moment | None = None) -> IntentReading:
    name = text[:LONGEST_LINE].strip().casefold()
    listed = [Act("load", {"name": each}) for each in (moment.names if moment else ()) if each.casefold() == name]
    found = Reading(tuple(listed[:1])) if listed else _read(text, language)
    acts, guess = (
        tuple(intents.from_json(act_from_1(act.to_json()), load_edition().deck) for act in each)
        for each in (found.acts, found.guess)
    )
    return IntentReading(acts, guess, found.why_not, found.words)


def _read(text: str, language: str) -> Reading:
    if len(text) > LONGEST_LINE:
        return Reading(why_not="too_long")
    text = plain(text).strip()
    if not text:
        return Reading(why_not="empty")
    if text.endswith(DOUBT):
        reading = _read(text.replace(DOUBT, ""), language)
        return reading if all(act.name in HARMLESS for act in reading.acts) else Reading(guess=reading.acts)
    tokens = tokenise(text, language)
    reading = _Line(text, language, tokens).reading()
    settled = len(tokens) > LONGEST_REQUEST or any(act.name in ("language", "note", "save") for act in reading.acts)
    named = {token.meanings["LANGUAGE"] for token in tokens if token.is_a("LANGUAGE")} - {language}
    return reading if settled else _asked_in_another_language(text, named) or reading


def _asked_in_another_language(text: str, named: set[str]) -> Reading | None:
    """A player may ask for a language in that language."""
    for other in sorted(named):
        reading = _Line(text, other, tokenise(text, other)).reading()
        if reading.acts == (Act("language", {"setting": other}),):
            return reading
    return None


def warming_up(language: str) -> Iterator[object]:
    """Loads, a piece at a time, what the first lines would have to wait for."""
    yield network(language)
    yield from (parser(language, act) for act in PARSED)
    yield speller(language).mend(MISSPELT)


def _aside(tokens: Sequence[Token]) -> str:
    """Talk that asks for no act, but deserves a reply of its own."""
    if any(token.is_a("VICTIM") for token in tokens) and not any(token.card for token in tokens):
        return "victim"
    pleasant = any(token.is_a("PLEASANTRY") for token in tokens)
    return "pleasantry" if pleasant and all(token.is_idle or token.is_a("PLEASANTRY") for token in tokens) else ""


def _only_repeats(act: Act, before: Act) -> bool:
    return act.name == before.name != "undo" and act.slots.items() <= before.slots.items()


@dataclass
class _Line:
    text: str
    language: str
    tokens: list[Token]

    def reading(self) -> Reading:
        clauses = divide(self.tokens)
        for index, clause in enumerate(clauses):
            if text := self._note_in(clause, clauses[index:]):
                before, note = self._acts_in(clauses[:index]), Act("note", {"text": text})
                unsure = before.guess and before.guess[0].name in MOVES
                return Reading(guess=(*before.guess, note)) if unsure else Reading((*before.acts, note))
        return self._acts_in(clauses)

    def _note_in(self, clause: Clause, onward: Sequence[Clause]) -> str | None:
        """What follows "note that" is the player's own text, whatever it says."""
        if not (clause.words and clause.words[0].is_a("NOTE")) or clause.barred == "question":
            return None
        rest = [token for token in self.tokens if token.start >= clause.tokens[0].start]
        opening = network(self.language).verdict(words_in(onward)[:OPENING])
        least = Risk.TABLE.value if clause.words[0].mended else WORTH_A_GUESS
        return note_text(rest, self.text) if opening.first["note"] > least else None

    def _acts_in(self, clauses: Sequence[Clause]) -> Reading:
        if not (words := words_in(clauses)):
            return Reading()
        verdict = network(self.language).verdict(words)
        reading, holding = self._weighed(verdict, clauses), stated_holding(clauses)
        if not reading.acts and (aside := _aside(tokens_of(clauses))):
            return Reading(why_not=aside)
        unclear = [act.name for act in reading.acts] in ([], ["suggest"]) and len(reading.guess) < 2
        return Reading(guess=(holding,)) if holding and unclear else reading

    def _weighed(self, verdict: Verdict, clauses: Sequence[Clause]) -> Reading:
        names = [opinion.name for opinion in verdict.opinions]
        if offers_a_choice(clauses) and set(names) & set(PARSED):
            return Reading(why_not="choice")
        barred = next((clause.barred for clause in clauses if clause.barred and clause.has(*CONTENT)), "")
        unlikely = verdict.first[names[0]] < (WORTH_A_DOUBT if barred and names[0] not in HARMLESS else WORTH_A_GUESS)
        refused = barred == "negation" and names[0] not in HARMLESS and verdict.first[NOTHING] > verdict.first[names[0]]
        if unlikely or refused or (len(names) > 2 and verdict.chance < WORTH_A_GUESS):
            return self._lost(clauses, barred)
        proposals = [self._proposal(opinion, clauses, alone=len(names) == 1) for opinion in verdict.opinions]
        if not all(proposal.acts for proposal in proposals):
            return self._lost(clauses, barred)
        said = [act for proposal in proposals for act in proposal.acts]
        acts = (said[0], *(act for before, act in pairwise(said) if not _only_repeats(act, before)))
        trust = verdict.chance * prod(proposal.chance for proposal in proposals)
        sure = trust >= max(verdict.first[NOTHING], *(proposal.risk.value for proposal in proposals))
        return Reading(acts) if sure else Reading(guess=acts)

    def _proposal(self, opinion: Opinion, clauses: Sequence[Clause], alone: bool) -> Proposal:
        tokens = tokens_of(clauses)
        garbled = bool(misspelt_cards(opinion, tokens, self.language))
        may_parse = opinion.name in PARSED and not garbled
        if may_parse and (proposal := confirmed(opinion, clauses, self.language, alone)):
            return proposal
        acts = [with_hints(act, clauses) for act in loose_acts(opinion, clauses, self.text, self.language)]
        if opinion.name in HARMLESS:
            return Proposal(acts, 1, Risk.QUESTION)
        return Proposal(acts, 1, Risk.GUESS_ONLY if opinion.name in PARSED or garbled else Risk.TABLE)

    def _lost(self, clauses: Sequence[Clause], barred: str) -> Reading:
        strange = [token for token in tokens_of(clauses) if not token.meanings]
        words = self.text[strange[0].start : strange[-1].end] if strange else ""
        return Reading(why_not="choice" if offers_a_choice(clauses) else barred, words=words)
