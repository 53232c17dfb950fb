"""The query that a page stands for, where the question's own words show which part of the page is wanted."""

from parlour.intents.notebook import About, Holdings, Notebook
from parlour.intents.whereabouts import Reach
from parlour.language.questions.signs import Asked
from parlour.queries.query import Query, Term
from parlour.rules.state import View
from parlour.seat.intent import Intent


def query_for(page: Intent, asked: Asked, view: View) -> Query | None:
    deck, counts = view.public.deck, asked.has("DET", "how_many")
    if asked.has("NOT") or asked.has("DET", "no") or asked.has("VERB", "showed", "saw", "suggested", "passed"):
        return None
    match page:
        case About(card=str(card)) if card in deck.cards and asked.has("WHO") and not counts:
            terms = (Term("who", kind="holder", quantifier="which"), Term("what", (card,)))
            return Query("holds", terms, "which", modality="possible" if asked.has("MODAL", "possible") else "")
        case Notebook(kind=str()) if page.kind and (asked.has("STATE", "open") or counts) and not asked.has("STATE", "ruled_out"):
            return Query("open", (Term("what", kind=page.kind, quantifier="which"),), "how_many" if counts else "which")
        case Holdings(suspect=str(seat)) if seat in view.public.seats and counts and not asked.has("MODAL"):
            return Query("size", (Term("who", (seat,)),), "measure", measured="number")
        case Reach(room=str(room)) if room in deck.rooms and counts:
            return Query("distance", (Term("who", (view.me,)), Term("place", (room,))), "measure", measured="number")
    return None
