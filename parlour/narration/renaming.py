"""An edition's names, put into a language's nouns and lines."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from parlour.rules.cards import Deck, Name
from parlour.rules.edition import load_edition

Nouns = dict[str, dict[str, str]]
FORMS = ("the", "dative", "card", "short")
LONGEST_LABEL = 10  # characters, on the map
DESCRIPTIONS = ("room", "look", "evidence")  # of the usual card, which a renamed room or weapon is not


def nouns_of(language: Mapping[str, Any], deck: Deck) -> Nouns:
    nouns: Nouns = language["nouns"] | language["styles"].get(deck.style, {})
    people = (person for person in deck.people if person.id not in (*deck.suspects, "me"))
    for name in (*deck.names, *people):
        article = "" if name.id in deck.persons else language["own_names"]["article"]
        nouns[name.id] = _noun(name, article, nouns.get(name.id, {}) if name.id in deck.suspects else {})
    return nouns


def _noun(name: Name, article: str, usual: Mapping[str, str]) -> dict[str, str]:
    short = re.sub(f"(?i)^{article}", "", name.text)
    is_owned = re.match(r"\w+['’]s ", short)  # "Dad's shed"
    gender = {"she": "f", "he": "m"}.get(name.pronoun) or usual.get("gender", "m")
    return {"the": article * (not is_owned) + short, "short": short, "label": short[:LONGEST_LABEL], "gender": gender}


def lines_of(lines: Mapping[str, list[str]], said: Mapping[str, str], deck: Deck) -> dict[str, list[str]]:
    """`said` gives the new words for each of the usual ones."""
    said = {**said, **{_capital(old): _capital(new) for old, new in said.items() if old[0].islower()}}
    said = {old: new for old, new in said.items() if old != new}
    things = [name.id for name in deck.names if name.id not in deck.suspects]
    kept = {key: lines[key] for key in lines.keys() - {f"{part}.{card}" for part in DESCRIPTIONS for card in things}}
    if not said:
        return kept
    # A slot's name is no prose, so it is matched first, and kept.
    pattern = re.compile(rf"\{{\w+|\b(?:{'|'.join(map(re.escape, sorted(said, key=len, reverse=True)))})\b")
    return {key: [pattern.sub(lambda old: said.get(old[0], old[0]), each) for each in kept[key]] for key in kept}


def replaced(deck: Deck) -> Iterator[tuple[str, str]]:
    """Each usual card that the lines may mention, with the one that stands in its place."""
    usual = load_edition().deck
    for kind, cards in usual.kinds.items():
        if len(deck.kinds[kind]) == len(cards):
            yield from zip(cards, deck.kinds[kind], strict=True)
        else:
            yield from ((card, card if card in deck.cards else deck.kinds[kind][0]) for card in cards)


def _capital(text: str) -> str:
    return text[0].upper() + text[1:]
