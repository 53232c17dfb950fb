"""Reads a line. A move needs both the grammar and the judge; the loose reader has the questions and guesses."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from math import log

from parlour import data
from parlour.language.acts import MOVES, PARSED, Act, Reading
from parlour.language.clauses import CONTENT, Clause, divide, tokens_of
from parlour.language.features import line_features, parse_features
from parlour.language.hints import with_hints
from parlour.language.loose import loose_acts, note_text
from parlour.language.model import model
from parlour.language.parser import Parse, parser
from parlour.language.spelling import speller
from parlour.language.tokens import Token, tokenise
from parlour.text import plain

LONGEST_LINE = 1000  # characters
NOTHING, SEVERAL = "nothing", "several"
MOST_CLAUSES = 10  # in a line of several acts

# How sure the models must be. Be as bold as a mistake is cheap.
SURE_OF_MOVE = 0.85
SURE_OF_REPLY = 0.4
SURE_OF_QUESTION = 0.2
WORTH_A_GUESS = 0.08
WORTH_PARSING = 0.01
WORTH_DIVIDING = 0.25


def read(text: str, language: str = "en") -> Reading:
    if len(text) > LONGEST_LINE:
        return Reading(why_not="too_long")
    text = plain(text).strip()
    if not text:
        return Reading(why_not="empty")
    tokens = tokenise(text, language)
    reading = _Line(text, language, tokens).reading()
    if any(token.is_a("LANGUAGE") for token in tokens) and not any(
        act.name in ("language", "note", "save") for act in reading.acts
    ):
        return _asked_in_another_language(text, language) or reading
    return reading


def _asked_in_another_language(text: str, language: str) -> Reading | None:
    """A player may ask for a language in that language."""
    for other in set(data.languages()) - {language}:
        reading = _Line(text, other, tokenise(text, other)).reading()
        if reading.acts == (Act("language", {"setting": other}),):
            return reading
    return None


def warm_up(language: str) -> None:
    """Loads now what the first line would have to wait for."""
    parser(language)
    for name in ("topic", "judge"):
        model(language, name)


def candidates(language: str, clauses: Sequence[Clause], chances: dict[str, float]) -> Iterator[Parse]:
    likely = sorted((act for act in PARSED if chances.get(act, 0) >= WORTH_PARSING), key=chances.__getitem__)
    for act in likely[-3:]:
        yield from parser(language).parses(act, clauses)


def offers_a_choice(tokens: Sequence[Token]) -> bool:
    """ "Plum or Green", "roll or stay": the player has not chosen."""
    content = [
        token
        for token in tokens
        if token.is_a("OR", "NUMBER", "ORDINAL", "NO", *CONTENT) and not token.is_a("THINK", "FILLER")
    ]
    return any(token.is_a("OR") for token in content[1:-1])


@dataclass
class _Line:
    text: str
    language: str
    tokens: list[Token]

    def reading(self) -> Reading:
        clauses = divide(self.tokens)
        if not clauses:
            return Reading()
        if (start := self._note_start(clauses)) is not None:
            before = self._any(clauses[:start]) if start else Reading()
            note = Act("note", {"text": note_text(self._tokens_from(clauses[start]), self.text)})
            return (
                Reading(guess=(*before.guess, note))
                if before.guess and before.guess[0].name in MOVES
                else Reading((*before.acts, note))
            )
        return self._any(clauses)

    def _tokens_from(self, clause: Clause) -> list[Token]:
        return [token for token in self.tokens if token.start >= clause.tokens[0].start]

    def _note_start(self, clauses: Sequence[Clause]) -> int | None:
        """The clause that opens "note that …". What follows is the player's own text, whatever it says."""
        for index, clause in enumerate(clauses):
            opens = clause.words and clause.words[0].is_a("NOTE") and clause.barred not in ("quotation", "question")
            if (
                opens
                and note_text(self._tokens_from(clause), self.text)
                and self._chances(clauses[index:])["note"] > WORTH_A_GUESS
            ):
                return index
        return None

    def _chances(self, clauses: Sequence[Clause]) -> dict[str, float]:
        return model(self.language, "topic").chances(line_features(clauses))

    def _any(self, clauses: Sequence[Clause]) -> Reading:
        chances = self._chances(clauses)
        if chances[SEVERAL] > WORTH_A_GUESS / 4 and 1 < len(clauses) <= MOST_CLAUSES:
            score, runs = self._division(clauses)
            single = max(chance for label, chance in chances.items() if label != SEVERAL)
            if runs and (chances[SEVERAL] ** 0.5) * 2.718 ** (score / len(runs)) > single * WORTH_DIVIDING * 2:
                parts = [self._single(run, self._chances(run)) for run in runs]
                acts = tuple(act for part in parts for act in part.acts or part.guess)
                if all(part.acts or part.guess for part in parts):
                    return Reading(acts) if all(part.acts for part in parts) else Reading(guess=acts)
        return self._single(clauses, chances)

    def _division(self, clauses: Sequence[Clause]) -> tuple[float, list[Sequence[Clause]]]:
        """The likeliest way to cut the clauses into two or more runs with an act in each."""
        cuts = [index for index in range(1, len(clauses)) if not _corrects(clauses[index - 1], clauses[index])]

        @cache
        def best_from(start: int, previous: str) -> tuple[float, list[Sequence[Clause]]]:
            options: list[tuple[float, list[Sequence[Clause]]]] = [(-99, [])]
            for end in [cut for cut in cuts if cut > start] + [len(clauses)] * (start > 0):
                label, chance = topic(start, end)
                if label != previous or label not in PARSED:
                    score, runs = best_from(end, label) if end < len(clauses) else (0, [])
                    options.append((score + log(chance) + 0.15, [clauses[start:end], *runs]))
            return max(options, key=lambda option: option[0])

        @cache
        def topic(start: int, end: int) -> tuple[str, float]:
            chances = self._chances(clauses[start:end])
            banned = (NOTHING, SEVERAL, "cards", "pick", *(("yes", "no") if start else ()))
            label = max((label for label in chances if label not in banned), key=chances.__getitem__)
            return label, chances[label] * (0.5 if label in ("yes", "no") else 1) + 1e-9

        return best_from(0, "")

    def _single(self, clauses: Sequence[Clause], chances: dict[str, float]) -> Reading:
        reading = self._likeliest(clauses, chances)
        acts, guess = (tuple(with_hints(act, clauses) for act in acts) for acts in (reading.acts, reading.guess))
        return replace(reading, acts=acts, guess=guess)

    def _likeliest(self, clauses: Sequence[Clause], chances: dict[str, float]) -> Reading:
        rest = 1 - chances.pop(SEVERAL) + 1e-9
        chances = {label: chance / rest for label, chance in chances.items()}
        undecided = offers_a_choice(tokens_of(clauses))
        trust, parse = self._best_parse(clauses, chances) if not undecided else (0, None)
        doubtful = parse and any(token.doubtful for token in parse.used)
        if parse and not doubtful and trust >= (SURE_OF_MOVE if parse.act.name in MOVES else SURE_OF_REPLY):
            return Reading((parse.act,))
        label = max((label for label in chances if label != NOTHING), key=chances.__getitem__)
        acts = tuple(self._with_topic(act, clauses) for act in loose_acts(label, clauses, self.text))
        if label not in PARSED and chances[label] >= max(SURE_OF_QUESTION, chances[NOTHING], trust):
            return Reading(acts)
        barred = next((clause.barred for clause in clauses if clause.barred and clause.has(*CONTENT)), "")
        if parse and trust >= WORTH_A_GUESS and (label in PARSED or trust > chances[label]):
            return Reading(guess=(parse.act,))
        if chances[label] >= WORTH_A_GUESS * 2 and not undecided and label != "pick" and all(map(_is_whole, acts)):
            return Reading(guess=(parse.act,) if parse and parse.act.name == label else acts)
        strange = [self.text[token.start : token.end] for token in tokens_of(clauses) if not token.meanings]
        return Reading(why_not="choice" if undecided else barred, words=" ".join(dict.fromkeys(strange)))

    def _best_parse(self, clauses: Sequence[Clause], chances: dict[str, float]) -> tuple[float, Parse | None]:
        judge, common = model(self.language, "judge"), speller(self.language).common
        judged = [
            (judge.chances(parse_features(parse, clauses, chances[parse.act.name], common))["right"], parse)
            for parse in candidates(self.language, clauses, chances)
        ]
        return max(judged, key=lambda pair: pair[0], default=(0, None))

    def _with_topic(self, act: Act, clauses: Sequence[Clause]) -> Act:
        if act.name != "help":
            return act
        chances = model(self.language, "rules").chances(line_features(clauses))
        return act.but(topic=max(chances, key=chances.__getitem__))


def _is_whole(act: Act) -> bool:
    return act.slots != {"cards": []}


def _corrects(first: Clause, second: Clause) -> bool:
    """Whether "no, wait" stands between two clauses, so that they cannot be two acts."""
    return any(token.is_a("CORRECTION") for token in [*first.words[-1:], *second.words[:1]])
