"""A page, such as the notebook or the history, is no answer to a narrower question that could not be read."""

from collections.abc import Sequence
from itertools import pairwise

from parlour.intents.notebook import About, Holdings, Notebook
from parlour.intents.questions import Question
from parlour.intents.whereabouts import Look, Reach, Where
from parlour.language.questions.lexer import Terminal
from parlour.language.questions.signs import Asked
from parlour.language.questions.stretches import asks
from parlour.language.reading import Reading
from parlour.queries.facts import EVENTS
from parlour.queries.query import Query, Term
from parlour.rules.state import View
from parlour.seat.intent import Intent

PAGES = ("hand", "notebook", "about", "holdings", "history", "look", "where", "reach", "turn")
NAMINGS = ("cards", "suggest")  # a question may look like one of these, since they need no verb


def are(intents: Sequence[Intent], *acts: str) -> bool:
    return all(intent.act() in acts for intent in intents)


def instead_of_a_page(asked: Asked, reading: Reading, view: View) -> Reading | None:
    if not (asked.is_put or asked.is_led) or reading.why_not not in ("", "question") or asked.has("ADVICE"):
        return None
    lost = Reading(why_not="question_words" if asked.words else "question", words=asked.words)
    if not reading.intents:
        is_lost = are(reading.guess, *PAGES, *NAMINGS) and (asked.is_narrow or not reading.guess)
        return lost if is_lost and asked.is_of_the_game and asked.is_put else None
    slots = {str(value) for intent in reading.intents for value in intent.to_json().values()}
    passed = [each for each in asked.passed_over_by(reading) if each.value not in slots]
    if not are(reading.intents, *PAGES):
        return (
            lost
            if are(reading.intents, "help", "arrangements", *NAMINGS) and _is_of_the_record(asked, passed)
            else None
        )
    if asked.narrows(passed) or asked.counts(asked.every) or (asked.has("VERB", *EVENTS) and asked.is_specific):
        return lost
    query = _part_of(reading.intents[0], asked, view) if len(reading.intents) == 1 else None
    meant = (Question(query=query),) if query else reading.intents
    if asked.bears_on_it(passed) or (not query and asked.wants_one_fact):
        return Reading(guess=meant, words=asked.words, why_not="part" * bool(asked.words))
    return Reading(meant, trees=reading.trees, read=reading.read)


def _is_of_the_record(asked: Asked, passed: Sequence[Terminal]) -> bool:
    """A rule is no answer to how often something was done, or to whether it was."""
    is_done = any(asked.every and asked.every[0].type == "HAVE" and each.value in EVENTS for each in asked.every)
    return asked.counts(passed) or (is_done and not asked.has("MODAL"))


def _asks_where(asked: Asked) -> bool:
    return any(asks(word) and after.is_a("KIND", "place", "room") for word, after in pairwise(asked.every))


def _part_of(page: Intent, asked: Asked, view: View) -> Query | None:
    """Where the question's own words show which part of the page is wanted."""
    deck, counts = view.public.deck, asked.has("DET", "how_many")
    if asked.has("NOT") or asked.has("DET", "no") or asked.has("VERB", "showed", "saw", "suggested", "passed"):
        return None
    match page:
        case About(card=str(card)) if (
            card in deck.cards and asked.has("WHO") and not (counts or asked.has("DET", "any"))
        ):
            terms = (Term("who", kind="holder", quantifier="which"), Term("what", (card,)))
            return Query("holds", terms, "which", modality="possible" if asked.has("MODAL", "possible") else "")
        case Notebook(kind=str()) if (
            page.kind and (asked.has("STATE", "open") or counts) and not asked.has("STATE", "ruled_out")
        ):
            return Query("open", (Term("what", kind=page.kind, quantifier="which"),), "how_many" if counts else "which")
        case Holdings(suspect=str(seat)) if seat in view.public.seats and counts and not asked.has("MODAL"):
            return Query("size", (Term("who", (seat,)),), "measure", measured="number")
        case Look() if asked.has("WHO") and asked.has("NAME", "here", "me"):
            company = Term("who", kind="suspect", quantifier="which", excluded=(view.me,))
            return Query("at", (company, Term("whom", (view.me,))), "which")
        case Look() | Where() if asked.has("NAME", "i") and not asked.is_specific and _asks_where(asked):
            return Query("at", (Term("place", kind="place", quantifier="which"), Term("who", (view.me,))), "which")
        case Reach(room=str(room)) if room in deck.rooms and counts:
            return Query("distance", (Term("who", (view.me,)), Term("place", (room,))), "measure", measured="number")
    return None
