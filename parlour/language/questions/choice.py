"""Chooses between a line's reading as questions of fact and its reading as other intents."""

from dataclasses import replace

from parlour.intents.questions import Question
from parlour.intents.theories import Suggest
from parlour.language.questions.context import Context
from parlour.language.questions.reader import Asked, read_question
from parlour.language.reading import Reading
from parlour.rules.state import Phase
from parlour.seat.intent import Cost, Intent

# These read out a whole page, which is no answer to a narrower question.
SUMMARIES = ("hand", "notebook", "about", "holdings", "history", "look", "where", "reach", "turn", "map", "odds")


def with_questions(reading: Reading, text: str, language: str, context: Context) -> Reading:
    asked = read_question(text, language, context)
    if asked.queries and _is_a_question(asked, reading, context):
        requests = tuple(intent for intent in reading.intents if intent.cost > Cost.SLIGHT)
        return Reading(tuple(Question(query=query) for query in asked.queries), offer=requests)
    if asked.is_narrow and reading.intents and all(intent.act() in SUMMARIES for intent in reading.intents):
        if not reading.is_whole:
            return Reading(words=asked.words, why_not="" if asked.words else "question")
    if asked.is_narrow and not reading.intents and all(intent.act() in SUMMARIES for intent in reading.guess):
        return replace(reading, guess=(), words=asked.words or reading.words)
    return reading


def _is_a_question(asked: Asked, reading: Reading, context: Context) -> bool:
    intents = reading.intents
    if asked.is_follow_up:
        return asked.is_led or (asked.is_marked and not _acts(intents))
    if any(isinstance(intent, Suggest) for intent in intents) and context.view.public.phase is Phase.SUGGESTION:
        return asked.queries[0].form != "whether"  # "was it Plum with the rope?" is how a suggestion is put
    if asked.is_worded:
        return not (asked.is_polite and _acts(intents))
    if asked.is_marked:
        return not _acts(intents)
    return all(intent.act() in SUMMARIES for intent in intents) and not _acts(reading.guess, but="mark")


def _acts(intents: tuple[Intent, ...], but: str = "") -> bool:
    return any(intent.cost > Cost.SLIGHT and intent.act() != but for intent in intents)
