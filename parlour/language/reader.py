"""Reads a line. A move needs both the grammar and the judge; the loose reader has the questions and guesses."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from parlour import data
from parlour.language.acts import MOVES, NOTHING, PARSED, SEVERAL, Act, Reading
from parlour.language.clauses import CONTENT, Clause, tokens_of
from parlour.language.division import Chances, Run, division_features, divisions, for_one_act
from parlour.language.features import line_features, parse_features
from parlour.language.guards import divide, offers_a_choice
from parlour.language.hints import with_hints
from parlour.language.lexicon import lexicon
from parlour.language.loose import loose_acts, note_text, stated_holding
from parlour.language.model import model
from parlour.language.parser import Parse, parser
from parlour.language.risks import risk_of
from parlour.language.spelling import speller
from parlour.language.tokens import Token, tokenise
from parlour.rules.cards import ROOMS
from parlour.text import plain

LONGEST_LINE = 1000  # characters
LONGEST_SPEECH = 40  # words and phrases: beyond this, a move is only ever guessed at

# How sure the models must be. For a move, see `Risk`.
SURE_OF_QUESTION = 0.2
SURE_OF_DIVISION = 0.35
SURE_OF_SEVERAL_MOVES = 0.7
SURE_OF_RULE = 0.25
WORTH_A_GUESS = 0.08
WORTH_PARSING = 0.01


def read(text: str, language: str = "en") -> Reading:
    if len(text) > LONGEST_LINE:
        return Reading(why_not="too_long")
    text = plain(text).strip()
    if not text:
        return Reading(why_not="empty")
    tokens = tokenise(text, language)
    reading = _Line(text, language, tokens).reading()
    settled = any(act.name in ("language", "note", "save") for act in reading.acts)
    if not settled and any(token.is_a("LANGUAGE") for token in tokens):
        return _asked_in_another_language(text, language) or reading
    return reading


def _asked_in_another_language(text: str, language: str) -> Reading | None:
    """A player may ask for a language in that language."""
    for other in sorted(set(data.languages()) - {language}):
        reading = _Line(text, other, tokenise(text, other)).reading()
        if reading.acts == (Act("language", {"setting": other}),):
            return reading
    return None


def warm_up(language: str) -> None:
    """Loads now what the first line would have to wait for."""
    parser(language)
    for name in ("topic", "judge", "divider"):
        model(language, name)


def candidates(language: str, clauses: Sequence[Clause], chances: Chances) -> Iterator[Parse]:
    likely = sorted((act for act in PARSED if chances[act] >= WORTH_PARSING), key=chances.__getitem__)
    for act in likely[-3:] if len(tokens_of(clauses)) <= LONGEST_SPEECH else ():
        yield from parser(language).parses(act, clauses)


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
        return note_text(rest, self.text) if for_one_act(self._chances(onward))["note"] > WORTH_A_GUESS / 2 else None

    def _chances(self, clauses: Sequence[Clause]) -> Chances:
        return model(self.language, "topic").chances(line_features(clauses))

    def _acts_in(self, clauses: Sequence[Clause]) -> Reading:
        if not clauses:
            return Reading()
        chances = self._chances(clauses)
        if len(tokens_of(clauses)) > LONGEST_SPEECH:
            return self._single(clauses, for_one_act(chances))
        ways = [
            (model(self.language, "divider").chances(division_features(runs, chances))["right"], runs)
            for runs in divisions(clauses, chances, self._chances)
        ]
        trust, runs = max(ways, key=lambda way: way[0], default=(0, []))
        if trust >= SURE_OF_DIVISION and not offers_a_choice(tokens_of(clauses)):
            return self._several(
                runs, sure=trust >= SURE_OF_SEVERAL_MOVES or all(run.label not in MOVES for run in runs)
            )
        single = self._single(clauses, for_one_act(chances))
        return (
            self._several(runs, sure=False)
            if trust >= WORTH_A_GUESS and not single.acts and trust > 1 - chances[SEVERAL]
            else single
        )

    def _several(self, runs: Sequence[Run], sure: bool) -> Reading:
        acts: list[Act] = []
        for run in runs:
            part = self._single(run.clauses, for_one_act(self._chances(run.clauses)))
            found = [_following(acts[-1], act) if acts else act for act in part.acts or part.guess]
            if not found or found[0].name != run.label.partition(":")[0]:
                found, part = loose_acts(run.label, run.clauses, self.text), Reading()
            sure &= bool(part.acts) or run.label not in PARSED
            acts += [act for act in found if act not in acts[-1:] or act.name == "undo"]
        return Reading(tuple(acts)) if sure else Reading(guess=tuple(acts))

    def _single(self, clauses: Sequence[Clause], chances: Chances) -> Reading:
        reading = self._likeliest(clauses, chances)
        acts, guess = (tuple(self._finished(act, clauses) for act in acts) for acts in (reading.acts, reading.guess))
        return replace(reading, acts=acts, guess=guess)

    def _likeliest(self, clauses: Sequence[Clause], chances: Chances) -> Reading:
        undecided = offers_a_choice(tokens_of(clauses))
        trust, parse = self._best_parse(clauses, chances) if not undecided else (0, None)
        if parse and trust >= risk_of(parse, clauses, lexicon(self.language).glue).value:
            return Reading((parse.act,))
        label = max((label for label in chances if label != NOTHING), key=chances.__getitem__)
        acts = tuple(loose_acts(label, clauses, self.text))
        if label not in PARSED and chances[label] >= max(SURE_OF_QUESTION, chances[NOTHING], trust):
            return Reading(acts)
        if holding := stated_holding(clauses):
            return Reading(guess=(holding,))
        outdone = (
            parse and parse.act.name == label and trust < SURE_OF_DIVISION and len(acts[0].slots) > len(parse.act.slots)
        )
        if parse and trust >= WORTH_A_GUESS and not outdone and (label == parse.act.name or trust > chances[label]):
            return Reading(guess=(parse.act,))
        nameless = label == "pick" or (label == "cards" and not acts[0].get("cards"))
        if chances[label] >= WORTH_A_GUESS and not nameless and not (undecided and label in PARSED):
            keeps_steps = parse and parse.act.name == label and parse.act.get("steps")
            return Reading(guess=(parse.act,) if parse and keeps_steps else acts)
        barred = next((clause.barred for clause in clauses if clause.barred and clause.has(*CONTENT)), "")
        strange = [self.text[token.start : token.end] for token in tokens_of(clauses) if not token.meanings]
        return Reading(why_not="choice" if undecided else barred, words=" ".join(dict.fromkeys(strange)))

    def _best_parse(self, clauses: Sequence[Clause], chances: Chances) -> tuple[float, Parse | None]:
        def trust(parse: Parse) -> float:
            features = parse_features(parse, clauses, chances[parse.act.name], speller(self.language).common)
            return model(self.language, "judge").chances(features)["right"]

        judged = [(trust(parse), parse) for parse in candidates(self.language, clauses, chances)]
        return max(judged, key=lambda pair: pair[0], default=(0, None))

    def _finished(self, act: Act, clauses: Sequence[Clause]) -> Act:
        if act.name != "help":
            return with_hints(act, clauses)
        chances = model(self.language, "rules").chances(line_features(clauses))
        topic = max(chances, key=chances.__getitem__)
        return act.but(topic=topic) if chances[topic] >= SURE_OF_RULE else act


def _following(previous: Act, act: Act) -> Act:
    """What an act means straight after another in the same line."""
    if previous.name == "roll" and act.name == "cards" and act.get("cards")[0] in ROOMS:
        return Act("move", {"room": act.get("cards")[0]})
    if (
        previous.name in ("move", "passage")
        and act.name == "suggest"
        and act.get("room") == "same"
        and not act.get("again")
    ):
        return Act(act.name, {slot: value for slot, value in act.slots.items() if slot != "room"})
    return act
