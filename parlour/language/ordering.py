"""Puts the intents of a line's wishes together, in the order in which they are best carried out."""

from collections.abc import Iterable, Sequence

from parlour.language.hearing import DEALS
from parlour.seat.intent import Cost, Intent, When

FAREWELLS = ("quit", "farewell")
REPLY, SETTING, PLAY, ON_ARRIVAL, DEAL, FAREWELL = range(6)
PLACES = (
    dict.fromkeys(("yes", "no", "undo", "briefly"), REPLY)
    | dict.fromkeys(DEALS, DEAL)
    | dict.fromkeys(FAREWELLS, FAREWELL)
)
ONCE = ("yes", "no", "show", "suggest", "hint", "unseen", "detail")  # in a line
# "No, an easy one", "one more, and then bed", "not that! The rope", "my son is joining, he is called Tom".
OVERRULES = {**dict.fromkeys(DEALS, ("no", *FAREWELLS)), "show": ("cannot_show",), "join": ("no", "call_me")}


def in_order(intents: Iterable[Intent], may_suggest: bool) -> tuple[Intent, ...]:
    ordered = sorted(dict.fromkeys(intents), key=lambda each: _place(each, may_suggest))
    acts = [each.act() for each in ordered]
    once = (each for at, each in enumerate(ordered) if each.act() not in ONCE or each.act() not in acts[:at])
    return tuple(_as_one_theory(each, ordered) for each in once if not is_overruled(each, ordered))


def is_overruled(intent: Intent, others: Sequence[Intent]) -> bool:
    is_chosen = "way" in intent.to_json() and intent.act() == "move" and any(each.act() == "choose" for each in others)
    return is_chosen or any(intent.act() in OVERRULES.get(each.act(), ()) for each in others)


def _place(intent: Intent, may_suggest: bool) -> int:
    if intent.act() == "suggest" and not may_suggest:
        return ON_ARRIVAL
    is_a_setting = intent.when is When.ANY_TIME and intent.cost is Cost.UNDOABLE and intent.act() != "choose"
    return PLACES.get(intent.act(), SETTING if is_a_setting else PLAY)


def _as_one_theory(intent: Intent, others: Sequence[Intent]) -> Intent:
    """ "The one that we know, with the rope" is one suggestion. Of two names, the later stands, unless it
    is only "the same"."""
    parts = (each.to_json() for each in others if each.act() == intent.act() == "suggest")
    slots = sorted((slot for part in parts for slot in part.items()), key=lambda slot: slot[1] != "same")
    return intent.but(**{slot: value for slot, value in slots if slot != "act"})
