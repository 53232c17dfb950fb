"""Everything that a player can mean: a module for each family, with its types and what they do."""

import pkgutil
from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module
from typing import Any

import msgspec

from parlour.queries.query import Query
from parlour.queries.soundness import is_sound
from parlour.rules.cards import Deck
from parlour.seat.intent import Intent

POINTERS = ("me", "here", "same")


def _descendants(kind: type[Intent]) -> Iterator[type[Intent]]:
    for child in kind.__subclasses__():
        yield child
        yield from _descendants(child)


@cache
def catalogue() -> dict[str, type[Intent]]:
    """The intents of every module here, by name. A class with no cost only holds what several share."""
    for module in pkgutil.iter_modules(__path__):
        import_module(f"{__name__}.{module.name}")
    return {kind.act(): kind for kind in _descendants(Intent) if hasattr(kind, "cost")}


def from_json(written: Mapping[str, Any], deck: Deck) -> Intent:
    """An intent from a file, or a `ValueError`."""
    try:
        intent = msgspec.convert(written, catalogue()[written["act"]])
    except (msgspec.ValidationError, KeyError) as error:
        raise ValueError(error) from None
    packs = {**deck.kinds, "suspect": deck.persons, "card": deck.cards}
    named = [(slot, getattr(intent, slot, None)) for slot in packs]
    for slot, card in [
        *named,
        *(("card", card) for card in getattr(intent, "cards", ())),
        *(("suspect", each) for each in getattr(intent, "friends", ())),
        *(("room", each) for each in getattr(intent, "among", ())),
        ("room", getattr(intent, "otherwise", None)),
        ("suspect", getattr(intent, "after", None)),
    ]:
        if card not in (None, *POINTERS, *packs[slot]):
            raise ValueError(f"{card!r} is no {slot}")
    if isinstance(query := getattr(intent, "query", None), Query) and not is_sound(query, deck):
        raise ValueError("that is no question")
    return intent
