"""Talk with somebody who has not been dealt in. Their view is of no real game, so nothing may be asked of it."""

from dataclasses import replace

from parlour.intents.games import PlayAs
from parlour.intents.party import SitAs
from parlour.intents.preferences import Option
from parlour.language.reading import Reading
from parlour.seat.intent import Intent
from parlour.seat.seat import Seat
from parlour.table.conversation import converse

BEFORE_THE_DEAL = (
    *(
        "chat",
        "invite",
        "join",
        "begin",
        "rivals",
        "new_game",
        "present",
        "stand_in",
        "remove",
        "sit_as",
        "call_me",
        "quit",
    ),
    *("language", "speech", "detail", "option", "edition", "sound_check", "arrangements", "results", "help"),
    *("yes", "no", "repeat", "earlier", "later"),
)


def gather(seat: Seat, reading: Reading) -> None:
    intents, guess = (tuple(_before_the_deal(each, seat) for each in said) for said in (reading.intents, reading.guess))
    is_idle_yes = any(each.act() == "yes" for each in intents) and not (seat.dialogue.question or seat.dialogue.offer)
    if is_idle_yes or any(each.act() not in BEFORE_THE_DEAL for each in intents):
        seat.say("refused.no_question" if is_idle_yes else "refused.not_dealt")
    else:
        guess *= all(each.act() in BEFORE_THE_DEAL for each in guess)
        converse(seat, replace(reading, intents=intents, guess=guess, offer=()))
    if seat.is_gathering and seat.dialogue.question:
        seat.tell(seat.dialogue.question.message())


def _before_the_deal(intent: Intent, seat: Seat) -> Intent:
    """Choosing a suspect or a rule does not start the game."""
    if isinstance(intent, PlayAs) and intent.suspect and intent.suspect in seat.deck.suspects:
        return SitAs(suspect=intent.suspect)
    return intent.but(for_next=True) if isinstance(intent, Option) else intent
