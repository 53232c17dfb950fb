"""Chooses between a line's reading as questions of fact and its reading as other intents."""

from collections.abc import Sequence

from parlour.intents.marks import Mark
from parlour.intents.questions import Question
from parlour.language.questions.context import Context
from parlour.language.questions.notes import marks_in
from parlour.language.questions.pages import query_for
from parlour.language.questions.reader import read_question
from parlour.language.questions.signs import Asked
from parlour.language.reading import Reading
from parlour.queries.facts import EVENTS
from parlour.queries.query import Query
from parlour.rules.cards import ENVELOPE, KINDS
from parlour.rules.state import Phase
from parlour.seat.intent import Cost, Intent

# These read out a whole page, which is no answer to a narrower question.
PAGES = ("hand", "notebook", "about", "holdings", "history", "look", "where", "reach", "turn")
SUMMARIES = (*PAGES, "map", "odds")
AMENDMENTS = ("cards", "move", "suggest", "repeat", "earlier", "later", "why", "help", "pick")  # how a follow-up may look
NAMINGS = ("cards", "suggest")  # a question may look like one of these, since they need no verb
STATES = ("holds", "size", "open", "ruled_out", "at", "passage", "doors", "distance", "reach", "turn", "seated")


def with_questions(reading: Reading, text: str, language: str, context: Context) -> Reading:
    asked = read_question(text, language, context)
    marks = () if asked.is_put and not asked.is_polite else marks_in(asked, context)
    if marks and _is_a_note(asked, reading, marks):
        return Reading(marks)
    if asked.queries and _is_a_question(asked, reading, context):
        is_offered = asked.asks_leave or _are(reading.intents, "choose") or (_are(reading.intents, "suggest") and context.view.public.may_suggest and _is_of_the_crime(asked.queries[0]))
        offer = tuple(each for each in reading.intents if each.cost > Cost.SLIGHT and is_offered)
        return Reading(tuple(Question(query=query) for query in asked.queries), offer=offer or marks)
    if not (asked.is_put or asked.is_led) or reading.why_not not in ("", "question") or asked.has("ADVICE"):
        return reading
    return _page_or_nothing(asked, reading, context) or reading


def _are(intents: Sequence[Intent], *acts: str) -> bool:
    return all(intent.act() in acts for intent in intents)


def _is_a_note(asked: Asked, reading: Reading, marks: Sequence[Intent]) -> bool:
    """A plain "Green has the rope" may be a dictated question, so it is answered, and the mark is only offered."""
    if asked.has("MARK", "note"):
        return len(marks) >= len(reading.intents) and not (_are(reading.intents, "mark") and len(reading.intents) == len(marks) and reading.intents and not asked.has("NOT") and not asked.has("OR"))
    is_of_the_answer = any(isinstance(mark, Mark) and not mark.suspect for mark in marks)
    is_an_opinion = asked.has("FILLER", "belief") or asked.has("MARK", "surely") or not _are(marks, "mark")
    return is_an_opinion and not is_of_the_answer and (_are(reading.intents, *SUMMARIES, "mark") or asked.has("HAVE"))


def _page_or_nothing(asked: Asked, reading: Reading, context: Context) -> Reading | None:
    """A page is the answer to another question if it passes over a name, a count or a condition."""
    lost = Reading(why_not="question_words" if asked.words else "question", words=asked.words)
    if not reading.intents:
        is_lost = _are(reading.guess, *PAGES, *NAMINGS) and (asked.is_narrow or not reading.guess)
        return lost if is_lost and asked.is_of_the_game and asked.is_put else None
    slots = {str(value) for intent in reading.intents for value in intent.to_json().values()}
    passed = [each for each in asked.every if each.at not in reading.read and each.value not in slots]
    if not _are(reading.intents, *PAGES):
        return lost if _are(reading.intents, "help", *NAMINGS) and asked.counts(passed) else None
    if asked.narrows(passed) or asked.counts(asked.every) or (asked.has("VERB", *EVENTS) and asked.is_specific):
        return lost
    query = query_for(reading.intents[0], asked, context.view) if len(reading.intents) == 1 else None
    meant = (Question(query=query),) if query else reading.intents
    return Reading(guess=meant) if asked.bears_on_it(passed) else Reading(meant)


def _is_a_question(asked: Asked, reading: Reading, context: Context) -> bool:
    intents, query = reading.intents, asked.queries[0]
    is_suggesting = context.view.public.phase is Phase.SUGGESTION
    if asked.is_follow_up:
        is_a_theory = any(len(each.to_json().keys() & KINDS) > 1 for each in intents)
        is_a_reply = not _are(intents, *SUMMARIES, *AMENDMENTS) or (bool(context.view.showable) and not asked.is_worded)
        is_a_move = is_suggesting or context.view.showable or any(each.value in context.deck.rooms for each in asked.every)
        is_plain = not (asked.has_strange_words or asked.is_an_outburst) and (asked.is_put or not is_a_move)
        return (asked.is_led or is_plain) and not (is_a_theory or is_a_reply)
    if not intents:
        return (asked.is_put and (asked.is_whole or asked.has("CORRECTION") or _are(reading.guess, *SUMMARIES, "help"))) or _is_dictated(asked, reading)
    if _are(intents, *SUMMARIES) or (_are(intents, "repeat") and asked.is_whole and asked.queries[0].form == "which" and query.order):
        return len(intents) <= len(asked.queries) or asked.is_whole
    if _are(intents, "help"):
        return asked.is_whole and asked.is_of_this_game
    if _are(intents, "choose"):
        return asked.is_whole and query.form != "whether"
    if asked.asks_leave:
        return not asked.is_polite and not (query.relation == "may_name" and is_suggesting)
    if _are(intents, "suggest") and _is_of_the_crime(query):
        return asked.is_put and not is_suggesting  # "was it Plum with the rope?"
    passed = [each for each in asked.every if each.at not in reading.read]
    is_misread = query.relation == "holds" or any(each.type in ("VERB", "STATE", "HAVE", "WHO") or each.value in ("how_many", "step") for each in passed)
    is_misread |= query.relation == "passage" and not asked.has("VERB") and not asked.has("NAME", "i")
    if query.form != "whether" and any(each.type in ("ORDER", "EXTREME") for each in passed):
        return asked.is_whole and len(intents) == 1  # "my first throw"
    is_misread |= query.relation == "showed" and not context.view.showable
    is_asked = asked.is_put or asked.is_past or (query.form == "measure" and query.relation == "distance")
    return asked.is_whole and is_asked and (is_misread or _are(intents, "cards")) and len(intents) == 1 and not asked.is_polite


def _is_dictated(asked: Asked, reading: Reading) -> bool:
    """With no sign of a question, it is one only if nothing else is likely."""
    query = asked.queries[0]
    if not asked.is_whole or asked.is_musing or asked.has_strange_words:
        return False
    if any(each.cost > Cost.SLIGHT and each.act() not in ("mark", "option") for each in reading.guess):
        return asked.is_past or (query.relation in STATES and (asked.is_a_statement or query.measured == "number"))
    if query.relation == "distance" and query.limit is not None:
        return True
    is_telegraphic = query.relation in EVENTS and bool(query.named("who")) and not asked.has("NAME", "i") and asked.has("VERB") and len(asked.stretches) == 1
    return (query.form != "whether" and len(asked.every) > 1 + (query.form == "measure")) or is_telegraphic or (query.relation in STATES and asked.is_specific and asked.is_a_statement) or asked.is_past


def _is_of_the_crime(query: Query) -> bool:
    return query.form == "whether" and (query.relation in ("open", "at") or query.named("who") == (ENVELOPE,))
