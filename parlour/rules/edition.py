"""What is in the box: the cards, the cast and the board, from a file in `editions/` or from the players' own."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from parlour import data
from parlour.rules.board import Board, Door, Place
from parlour.rules.cards import ENVELOPE, TABLE, Deck, Name, card_id
from parlour.rules.own_edition import (
    CARDS_OF_A_KIND,
    Card,
    OwnEdition,
    id_of,
    mistake,
    on_one_line,
    read_own_edition,
)

DEFAULT = "uk"
LARGEST_FILE = 100_000  # bytes
RESERVED = (ENVELOPE, TABLE, "corridor", "you", "me", "here", "same", "narrator")  # ids that mean something else


class Character(NamedTuple):
    pronoun: str  # he or she
    colour: str = ""


@dataclass(frozen=True, eq=False)
class Edition:
    name: str  # or, for the players' own, all its text on one line
    deck: Deck
    cast: Mapping[str, Character]
    board: Board
    label_rows: Mapping[str, int]  # where the map writes each room's name
    spare_rows: tuple[int, ...]  # what the map may leave out
    rules: Mapping[str, Any] = field(default_factory=dict)  # where they differ from the usual
    has_board: bool = True  # if not, `board` is another box's, and only the companion can use the edition

    def seat_of(self, suspect: str) -> str:
        """Dr Orchid sits where Mrs White does."""
        casts = (load_edition(name).deck.suspects for name in (self.name, *built_in()))
        return self.deck.suspects[next(cast.index(suspect) for cast in casts if suspect in cast)]


@cache
def built_in() -> tuple[str, ...]:
    return tuple(sorted(sorted(path.stem for path in data.folder("editions").glob("*.toml")), key=DEFAULT.__ne__))


def playable() -> list[str]:
    return [name for name in built_in() if load_edition(name).has_board]


@lru_cache(maxsize=64)
def load_edition(name: str = DEFAULT, for_a_game: bool = True) -> Edition:
    """It opens no file of the player's, so the name may come from anybody."""
    if name in built_in():
        return _built_in(name)
    if "|" not in name:
        raise ValueError(f"{name[:40]!r} is no edition; choose from: {', '.join(built_in())}, or give a file")
    return _own(name, read_own_edition(name), for_a_game)


def edition_named(typed: str, folder: Path = Path()) -> str:
    """For a flag or a setting, which may name a file."""
    path = folder / Path(typed).expanduser()
    if typed.lower() in built_in() or not (path.suffix or path.exists()):
        return load_edition(typed.lower()).name
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise ValueError(f"it is larger than {LARGEST_FILE:,} bytes")
        text = data.read_text(path)
        return _own(on_one_line(text), read_own_edition(text), for_a_game=False).name
    except UnicodeError:
        raise ValueError(f"{path}: save it as UTF-8") from None
    except (OSError, ValueError) as error:
        raise ValueError(f"{path}, {error}" if str(error).startswith("line") else f"{path}: {error}") from None


@cache
def _built_in(name: str) -> Edition:
    box = data.read_toml(data.folder("editions") / f"{name}.toml")
    if name != DEFAULT:
        box = data.read_toml(data.folder("editions") / f"{DEFAULT}.toml") | box
    suspects, rooms = box["suspects"], box["rooms"]
    deck = Deck(tuple(suspects), tuple(box["weapons"]), tuple(rooms), box.get("style", ""))
    cast = {suspect: Character(**character) for suspect, character in suspects.items()}
    if isinstance(rooms, list):
        return replace(_built_in(DEFAULT), name=name, deck=deck, cast=cast, rules=box["rules"], has_board=False)
    label_rows = {room: plan["label_row"] for room, plan in rooms.items()}
    return Edition(name, deck, cast, _board(box), label_rows, tuple(box["spare_rows"]), box.get("rules", {}))


def _board(box: Mapping[str, Any]) -> Board:
    marks = {str(number): suspect for number, suspect in enumerate(box["suspects"], 1)}
    marks |= {room["letter"]: name for name, room in box["rooms"].items()}
    doors = {
        (row, column): Door(name, way) for name, room in box["rooms"].items() for row, column, way in room["doors"]
    }
    passages: dict[Place, str] = {start: end for pair in box["passages"] for start, end in (pair, pair[::-1])}
    return Board(box["grid"].split(), marks, doors, passages)


def _own(name: str, own: OwnEdition, for_a_game: bool) -> Edition:
    """In a game a whole list only renames, since the board and the story belong to the cards that it replaces."""
    if (own.base or DEFAULT) not in built_in():
        raise mistake(own.base_line, f"it can be based on: {', '.join(built_in())}")
    base, names = _built_in(own.base or DEFAULT), dict[int, Name]()
    packs = dict(base.deck.kinds)
    for kind, cards in ((kind, cards) for kind, cards in own.cards.items() if cards):
        if any(card.old for card in cards):
            names |= {card.line: card.name._replace(id=_renamed(card, packs[kind])) for card in cards}
            continue
        if len(cards) not in CARDS_OF_A_KIND:
            raise mistake(cards[-1].line, f"a whole list has {CARDS_OF_A_KIND[0]} to {CARDS_OF_A_KIND[-1]} {kind}s")
        if not (for_a_game and len(cards) == len(packs[kind])):
            packs[kind] = tuple(card.name.id for card in cards)
        names |= {card.line: card.name._replace(id=each) for card, each in zip(cards, packs[kind], strict=True)}
    deck = Deck(packs["suspect"], packs["weapon"], packs["room"], base.deck.style, tuple(names.values()))
    _check_distinct(names, deck)
    cast = {each: base.cast.get(each, Character("")) for each in deck.suspects}
    cast |= {
        each.id: cast[each.id]._replace(pronoun=each.pronoun) for each in deck.names if each.pronoun and each.id in cast
    }
    return replace(base, name=name, deck=deck, cast=cast, has_board=base.has_board and deck.kinds == base.deck.kinds)


def _renamed(card: Card, pack: Sequence[str]) -> str:
    typed = id_of(card.old)
    for old in (typed, typed.rpartition("_")[2]):  # with its title or without
        if (old := card_id(old, pack)) in pack:
            return old
    cause = (
        f"{card.old[:40]!r} is not one of"
        if card.old
        else "other lines here rename a card, so this needs `CARD = ` first, with one of"
    )
    raise mistake(card.line, f"{cause}: {', '.join(pack).replace('_', ' ')}")


def _check_distinct(names: Mapping[int, Name], deck: Deck) -> None:
    named = [name.id for name in names.values()]
    taken = {card: card for card in deck.cards if card not in named} | dict.fromkeys(RESERVED, "")
    for at, (line, name) in enumerate(names.items()):
        if name.id in named[:at] or deck.cards.count(name.id) > 1:
            raise mistake(line, "that card is there twice")
        for each in (name.text, *name.nicknames):
            if taken.setdefault(id_of(each), name.id) != name.id:
                raise mistake(line, f"{each!r} already means something else")
