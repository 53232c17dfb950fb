"""The map, the notebook grid, the race and the bars of the odds. Each fits 80 by 24, and none depends on colour."""

from collections.abc import Iterator, Mapping
from itertools import product
from typing import Any

from parlour.narration.cells import Cell, Row, card_name, in_two_columns, side_by_side, token
from parlour.narration.line import Picture
from parlour.narration.messages import YOU, Message, message
from parlour.narration.phrasebook import Wording
from parlour.rules.board import Board, Place, Square, beside
from parlour.rules.cards import Deck
from parlour.rules.state import Phase, View

ARROWS = {"north": "^", "south": "v", "east": ">", "west": "<"}
MAP_ROWS = 22
BAR = 16


def draw(said: Message, view: View, word: Wording) -> Picture:
    match said.slots["picture"]:
        case "map":
            rows = _map(view, word)
        case "notebook" | "race":
            rows = said.slots["grid"].rows(word)
        case _:
            rows = _bars(said.slots["chances"], view.public.deck, word)
    return tuple(map(tuple, rows))


def chart(said: Message) -> dict[str, Any]:
    """The figures behind a picture. A client that draws has the map and the notebook already."""
    kind = said.slots["picture"]
    if kind == "race":
        return {"kind": kind, "left": dict(said.slots["grid"].left)}
    return {"kind": kind} | ({"chances": dict(said.slots["chances"])} if "chances" in said.slots else {})


def _map(view: View, word: Wording) -> list[Row]:
    public, board = view.public, view.public.board
    moves = public.moves(public.throw) if public.phase is Phase.MOVE and public.throw else None
    reach: set[Place] = {*moves.rooms, *moves.squares()} if moves else set()
    cells = {square: _floor(board, square, reach) for square in product(range(board.height), range(board.width))}
    for doorstep, door in board.doors.items():
        inside = beside(doorstep, door.inward)
        cells[inside] = (f"{cells[inside][0]} door", ARROWS[door.inward] * 2)
    busy = {place[0] for place in public.places.values() if not isinstance(place, str)}
    spare = sorted(
        (row for row in public.edition.spare_rows if row not in busy),
        key=lambda row: any(place[0] == row for place in reach),
    )
    shown = [row for row in range(board.height) if row not in spare[: board.height - MAP_ROWS]]
    for room in board.rooms:
        _furnish(cells, room, shown, ("*" if room in reach else "") + word.book.noun(room, "label"), view, word)
    for suspect in view.public.deck.suspects:
        if not isinstance(place := public.places[suspect], str):
            cells[place] = token(suspect, view, word)
    rows = [[("faint", f"{row:2} "), *(cells[row, column] for column in range(board.width))] for row in shown]
    return side_by_side(rows, list(_legend(view, word)), gap=2)


def _floor(board: Board, square: Square, reach: set[Place]) -> Cell:
    if square in board.corridor:
        return ("reach", "* ") if square in reach else ("faint", ". ")
    room = board.room_at.get(square)
    if not room:
        return "", "  "
    around = [beside(square, way) for way in ARROWS]
    inside = [(row, column) for row, column in around if 0 <= row < board.height and 0 <= column < board.width]
    style = "room lit" if room in reach else "room"
    return (f"{style} wall", "##") if any(board.room_at.get(near) != room for near in inside) else (style, "  ")


def _furnish(cells: dict[Square, Cell], room: str, shown: list[int], name: str, view: View, word: Wording) -> None:
    """Writes a room's name across it, with its occupants on the row below."""
    floor = [square for square, owner in view.public.board.room_at.items() if owner == room]
    rows = [row for row in shown if sum(square[0] == row for square in floor) >= 5]
    top = max([row for row in rows[:-1] if row <= view.public.edition.label_rows[room]] or rows[:1])
    style = "room lit" if name.startswith("*") else "room"
    pairs = [(style, name[index : index + 2].ljust(2)) for index in range(0, len(name), 2)]
    tokens = [
        token(suspect, view, word) for suspect in view.public.deck.suspects if view.public.places[suspect] == room
    ]
    for row, content in ((top, pairs), (rows[min(rows.index(top) + 1, len(rows) - 1)], tokens)):
        free = [square[1] for square in floor if square[0] == row and "door" not in cells[square][0]]
        start = max(0, (len(free) - len(content)) // 2)
        cells.update({(row, column): cell for column, cell in zip(free[start:], content, strict=False)})


def _legend(view: View, word: Wording) -> Iterator[Row]:
    for suspect in view.public.deck.suspects:
        yield [token(suspect, view, word), ("", " " + word.book.noun(YOU if suspect == view.me else suspect, "short"))]
    yield []
    yield from ([("", word(message(f"picture.{key}")))] for key in ("door", "reach", "north"))
    yield []
    yield [("", word(message("picture.passages")))]
    for one, other in view.public.board.passages.items():
        if str(one) < other:
            yield [("", f"{word.book.noun(str(one), 'label')} - {word.book.noun(other, 'label')}")]


def _bars(chances: Mapping[str, float], deck: Deck, word: Wording) -> list[Row]:
    def row(card: str) -> Row:
        share = min(max(round(100 * chances[card]), 1), 99 + (chances[card] == 1))
        return [card_name(card, word), ("bar", "#" * max(1, round(BAR * chances[card]))), ("", f" {share}%")]

    likely = {
        kind: sorted(filter(chances.get, cards), key=chances.__getitem__, reverse=True)
        for kind, cards in deck.kinds.items()
    }
    return in_two_columns({kind: [row(card) for card in cards] for kind, cards in likely.items()})
