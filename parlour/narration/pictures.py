"""The map, the notebook grid and the bars of the odds. Each fits 80 by 24, and none depends on colour."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest

from parlour.conversation.messages import YOU, Message, message
from parlour.conversation.notebook import Page
from parlour.narration.line import Picture
from parlour.narration.phrasebook import Wording
from parlour.rules.board import CELLS, CORRIDOR, DOORS, GRID, PASSAGES, ROOM_AT, Place, Square, beside
from parlour.rules.cards import ENVELOPE, KINDS, ROOMS, SUSPECTS
from parlour.rules.state import Phase, View

Cell = tuple[str, str]  # style and text
Row = list[Cell]
ARROWS = {"north": "^", "south": "v", "east": ">", "west": "<"}
# Rows with no door in them, left out in this order while nobody stands there, so that the map fits the window.
SPARE_ROWS = (0, 24, 23, 22, 11, 10, 3, 2, 1)
MAP_ROWS = 22
NAME_ROWS = dict(zip(ROOMS, (3, 3, 2, 13, 10, 15, 20, 19, 22), strict=True))
BAR = 16


def draw(said: Message, view: View, word: Wording) -> Picture:
    match said.slots["picture"]:
        case "map":
            rows = _map(view, word)
        case "notebook":
            rows = _notebook(said.slots["page"], view, word)
        case _:
            rows = _bars(said.slots["chances"], word)
    return tuple(map(tuple, rows))


def _side_by_side(left: Sequence[Row], right: Sequence[Row], gap: int = 3) -> list[Row]:
    def width(row: Row) -> int:
        return sum(len(text) for _, text in row)

    edge = max(map(width, left)) + gap
    return [
        [*one, ("", " " * (edge - width(one))), *other]
        for one, other in zip_longest(left, right, fillvalue=list[Cell]())
    ]


def _map(view: View, word: Wording) -> list[Row]:
    public = view.public
    moves = public.moves(public.throw) if public.phase is Phase.MOVE and public.throw else None
    reach: set[Place] = {*moves.rooms, *moves.squares()} if moves else set()
    cells = {square: _floor(square, reach) for square in CELLS}
    for doorstep, door in DOORS.items():
        inside = beside(doorstep, door.inward)
        cells[inside] = (f"{cells[inside][0]} door", ARROWS[door.inward] * 2)
    busy = {place[0] for place in public.places.values() if not isinstance(place, str)}
    spare = sorted(
        (row for row in SPARE_ROWS if row not in busy), key=lambda row: any(place[0] == row for place in reach)
    )
    shown = [row for row in range(len(GRID)) if row not in spare[: len(GRID) - MAP_ROWS]]
    for room in ROOMS:
        _furnish(cells, room, shown, ("*" if room in reach else "") + word.book.noun(room, "label"), view, word)
    for suspect in SUSPECTS:
        if not isinstance(place := public.places[suspect], str):
            cells[place] = _token(suspect, view, word)
    board = [[("faint", f"{row:2} "), *(cells[row, column] for column in range(len(GRID[0])))] for row in shown]
    return _side_by_side(board, list(_legend(view, word)), gap=2)


def _floor(square: Square, reach: set[Place]) -> Cell:
    if square in CORRIDOR:
        return ("reach", "* ") if square in reach else ("faint", ". ")
    room = ROOM_AT.get(CELLS[square])
    if not room:
        return "", "  "
    around = [CELLS.get(beside(square, way)) for way in ARROWS]
    style = "room lit" if room in reach else "room"
    return (f"{style} wall", "##") if any(mark not in (CELLS[square], None) for mark in around) else (style, "  ")


def _furnish(cells: dict[Square, Cell], room: str, shown: list[int], name: str, view: View, word: Wording) -> None:
    """Writes a room's name across it, with its occupants on the row below."""
    rows = [row for row in shown if sum(ROOM_AT.get(mark) == room for mark in GRID[row]) >= 5]
    top = max([row for row in rows[:-1] if row <= NAME_ROWS[room]] or rows[:1])
    style = "room lit" if name.startswith("*") else "room"
    pairs = [(style, name[index : index + 2].ljust(2)) for index in range(0, len(name), 2)]
    tokens = [_token(suspect, view, word) for suspect in SUSPECTS if view.public.places[suspect] == room]
    for row, content in ((top, pairs), (rows[min(rows.index(top) + 1, len(rows) - 1)], tokens)):
        free = [
            column
            for column, mark in enumerate(GRID[row])
            if ROOM_AT.get(mark) == room and "door" not in cells[row, column][0]
        ]
        start = max(0, (len(free) - len(content)) // 2)
        cells.update({(row, column): cell for column, cell in zip(free[start:], content, strict=False)})


def _token(suspect: str, view: View, word: Wording) -> Cell:
    return f"token {suspect}", "@@" if suspect == view.me else word.book.noun(suspect, "short")[:2]


def _legend(view: View, word: Wording) -> Iterator[Row]:
    for suspect in SUSPECTS:
        yield [_token(suspect, view, word), ("", " " + word.book.noun(YOU if suspect == view.me else suspect, "short"))]
    yield []
    yield from ([("", word(message(f"picture.{key}")))] for key in ("door", "reach", "north"))
    yield []
    yield [("", word(message("picture.passages")))]
    for one, other in PASSAGES.items():
        if str(one) < other:
            yield [("", f"{word.book.noun(str(one), 'label')} - {word.book.noun(other, 'label')}")]


def _name(card: str, word: Wording, style: str = "") -> Cell:
    return style or card, word.book.noun(card, "short").ljust(16)


def _in_two_columns(rows: Mapping[str, list[Row]]) -> list[Row]:
    return _side_by_side([*rows["suspect"], [], *rows["weapon"]], rows["room"])


def _notebook(page: Page, view: View, word: Wording) -> list[Row]:
    seats = (view.me, *view.public.after(view.me))

    def cell(seat: str, card: str) -> Cell:
        if page.holders.get(card) == seat:
            return "tick", "X  "
        if page.marks.get(card) == seat:
            return "mark", "?  "
        return (
            ("faint", "-  ")
            if (seat, card) in page.lacks or card in page.holders or seat == view.me
            else ("faint", ".  ")
        )

    def row(card: str) -> Row:
        sign = (
            "!"
            if page.holders.get(card) == ENVELOPE
            else "x"
            if page.is_ruled_out(card)
            else {None: " ", ENVELOPE: "?"}.get(page.marks.get(card), "/")
        )
        return [
            ("mark", sign + " "),
            _name(card, word, "faint" if page.is_ruled_out(card) else ""),
            *(cell(seat, card) for seat in seats),
        ]

    heading: Row = [("", " " * 18), *(part for seat in seats for part in (_token(seat, view, word), ("", " ")))]
    rows = {kind: [heading] * (kind != "weapon") + [row(card) for card in cards] for kind, cards in KINDS.items()}
    return [*_in_two_columns(rows), [], *([("faint", word(message(f"picture.{key}")))] for key in ("cells", "signs"))]


def _bars(chances: Mapping[str, float], word: Wording) -> list[Row]:
    def row(card: str) -> Row:
        share = min(max(round(100 * chances[card]), 1), 99 + (chances[card] == 1))
        return [_name(card, word), ("bar", "#" * max(1, round(BAR * chances[card]))), ("", f" {share}%")]

    likely = {
        kind: sorted(filter(chances.get, cards), key=chances.__getitem__, reverse=True) for kind, cards in KINDS.items()
    }
    return _in_two_columns({kind: [row(card) for card in cards] for kind, cards in likely.items()})
