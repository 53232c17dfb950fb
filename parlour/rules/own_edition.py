"""Reads the players' own names for the cards. docs/editions.md describes the file."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from parlour.rules.cards import KINDS, Name
from parlour.text import fold

VERSION = 1
LONGEST, LONGEST_NAME, MOST_NICKNAMES = 4000, 30, 8  # characters, characters, and for each card
CARDS_OF_A_KIND = range(2, 16)
ONE_LINE = " | "  # stands for a line break, where an edition is carried in a setting or a save
HEADINGS = {
    **dict.fromkeys(("suspect", "suspects", "people", "characters", "cast", "suspecti"), "suspect"),
    **dict.fromkeys(("weapon", "weapons", "arme"), "weapon"),
    **dict.fromkeys(("room", "rooms", "places", "camere"), "room"),
}
PRONOUNS = {"he": "he", "el": "he", "she": "she", "ea": "she"}
_NAME = re.compile(r"\w[\w '’.&-]*")


class Card(NamedTuple):
    line: int
    old: str  # the card that it renames, as typed; or nothing, in a whole list
    name: Name


@dataclass
class OwnEdition:
    base: str = ""
    base_line: int = 0
    cards: dict[str, list[Card]] = field(default_factory=dict)  # by kind


def mistake(line: int, cause: object) -> ValueError:
    return ValueError(f"line {line}: {cause}")


def id_of(text: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", re.sub("['’]|^the ", "", fold(text))))


def name_of(text: str, *nicknames: str, pronoun: str = "") -> Name:
    for each in (text, *nicknames):
        if not (_NAME.fullmatch(each) and id_of(each)) or len(each) > LONGEST_NAME:
            raise ValueError(f"{each[:40]!r} cannot be a name: use up to {LONGEST_NAME} letters, digits and spaces")
    if len(nicknames) > MOST_NICKNAMES:
        raise ValueError(f"a card can have {MOST_NICKNAMES} nicknames, and each card needs a line of its own")
    return Name(id_of(text), text, nicknames, pronoun)


def lines_of(text: str) -> list[str]:
    """With no comments and no bullets. A blank line is kept, so that the numbers stay right."""
    return [" ".join(line.partition("#")[0].split()).lstrip("-*• ") for line in re.split(r"[\n|]", text)]


def on_one_line(text: str) -> str:
    return ONE_LINE.join(filter(None, lines_of(text)))


def read_own_edition(text: str) -> OwnEdition:
    if len(on_one_line(text)) > LONGEST:
        raise ValueError(f"an edition can have {LONGEST:,} characters, apart from its comments")
    own, kind = OwnEdition(), ""
    for number, line in enumerate(lines_of(text), 1):
        try:
            kind = _read_line(own, number, line, kind)
        except ValueError as error:
            raise mistake(number, error) from None
    if not any(own.cards.values()):
        raise mistake(1, "no card is named. Begin with a heading such as `suspects:`, and give a name a line")
    return own


def _read_line(own: OwnEdition, number: int, line: str, kind: str) -> str:
    """Returns the kind of card that the next line is under."""
    folded = fold(line)
    if heading := HEADINGS.get(folded.strip("[]: ")):
        if heading in own.cards:
            raise ValueError(f"the {heading}s have a heading already")
        own.cards[heading] = []
        return heading
    if title := re.fullmatch(r"parlour edition (\d{1,9})", folded):
        if int(title[1]) != VERSION:
            raise ValueError(f"this Parlour reads version {VERSION}, not {title[1]}")
    elif base := re.fullmatch(r"based on ?[:=]? ?(.+)", folded):
        own.base, own.base_line = base[1].replace(" ", "-"), number
    elif line and (not kind or ":" in line):
        raise ValueError(f"expected a heading on a line of its own: {', '.join(f'`{each}s:`' for each in KINDS)}")
    elif line:
        own.cards[kind].append(_card(number, line))
    return kind


def _card(number: int, line: str) -> Card:
    old, _, names = line.rpartition("=")
    marked = re.search(rf"\(({'|'.join(PRONOUNS)})\)", names, re.IGNORECASE)
    names = names.replace(marked[0], "") if marked else names
    text, *nicknames = (each.strip(' "“”') for each in re.split("[,;]", names))
    pronoun = PRONOUNS[marked[1].lower()] if marked else ""
    return Card(number, old.strip(), name_of(text, *filter(None, nicknames), pronoun=pronoun))
