"""The game's own questions, marks and settings, as far as they make sense with no board and no referee."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, NoReturn

from parlour.intents.house import Examine
from parlour.intents.listening import KEYS, Letter
from parlour.intents.notebook import About, Holdings
from parlour.intents.preferences import OPTIONS, Option
from parlour.intents.questions import Question
from parlour.language.reports.tokens import ME
from parlour.rules.actions import Refused
from parlour.rules.cards import Deck
from parlour.rules.state import View
from parlour.seat.intent import Intent
from parlour.seat.seat import Seat

ANY_TIME = (
    *("language", "speech", "detail", "sound_check", "repeat", "earlier", "later", "quit", "sounds", "voice"),
    *("hide", "briefly"),
)
ONCE_SET_UP = (
    "hand",
    "notebook",
    "about",
    "holdings",
    "odds",
    "why",
    "note",
    "mark",
    "unmark",
    "opinion",
    "suppose",
    "more",
    "race",
    "unseen",
    "bluff",
    *("harping", "standing", "solutions", "clues", "learned", "since", "same_for", "which_ones", "spell"),
)
OF_THE_PAD = (
    *("holds", "size", "open", "ruled_out", "exists", "solutions", "suggested", "accused", "passed", "answered"),
    *("unanswered", "showed", "turn", "after", "before", "is_asked", "seated", "in_play", "out"),
)
RULES = (  # those that hold at any table
    *("signs", "passing", "bluffing", "unanswered", "private", "own_cards", "own_room", "shown", "strategy", "chances"),
    *("difference", "hand_worth", "envelope", "holding", "wrong", "suggest_room", "keeps_card", "display", "house"),
    *("same_card", "marks", "reentering", "passage", "summoned", "waiting", "players_guilty", "guessing"),
)
OWN_RULES = {"accuse": "accusing", "accuse_anywhere": "accusing", "saving": "keeps_itself", "pause": "pause"}
OWN_OPTIONS = ("assist", "screen_reader", "echo")


def as_meant(intent: Intent, deck: Deck) -> Intent:
    """The grammar takes a player's name for a suspect's, but it is no card."""
    if isinstance(intent, Letter):
        return KEYS[intent.key]
    named = [each for each in (getattr(intent, "card", None), *getattr(intent, "cards", ())) if each in deck.persons]
    people = [each for each in named if each not in deck.cards]
    if people and intent.act() != "same_for":
        return Holdings(suspect=people[0])
    return About(card=intent.card) if isinstance(intent, Examine) and intent.card else intent


def is_borrowed(intent: Intent, is_ready: bool) -> bool:
    if isinstance(intent, Question):
        return is_ready and all(part.relation in OF_THE_PAD for part in intent.query.parts())
    if isinstance(intent, Option):
        return OPTIONS[intent.setting].keys() <= {*OWN_OPTIONS}
    return intent.act() in ANY_TIME or (is_ready and intent.act() in ONCE_SET_UP)


class PadControls:
    """As much of `Controls` as those intents use."""

    company = puzzle = None
    people, story, saves_itself, has_unsaved_play = (ME,), 0, True, False

    def __init__(self, seat: Seat, view: Callable[[], View], remember: Callable[[Mapping[str, Any]], None]) -> None:
        self._seat, self._view, self._remember = seat, view, remember
        self.is_leaving = False

    @property
    def view(self) -> View:
        return self._view()

    def change(self, *, only_me: bool = False, **settings: Any) -> None:
        self._seat.preferences = replace(self._seat.preferences, **settings)
        self._remember({key: value for key, value in settings.items() if key != "assist"})  # that is the game's

    def leave(self) -> None:
        self.is_leaving = True

    def __getattr__(self, name: str) -> NoReturn:
        raise Refused("no_pieces")
