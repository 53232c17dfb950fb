"""What the page needs before any game: its words in one language, the cast and the board."""

from functools import cache
from typing import Any

from parlour import data
from parlour.language.reading import LONGEST_LINE
from parlour.narration.phrasebook import phrasebook
from parlour.rules.edition import Edition, load_edition, playable
from parlour.settings import CHOICES
from parlour.speech.tones import SOUNDS
from parlour.wire import VERSION


def cast_of(edition: Edition, language: str) -> dict[str, str]:
    return {suspect: phrasebook(language, edition.deck).noun(suspect) for suspect in edition.deck.suspects}


@cache
def house(language: str) -> dict[str, Any]:
    edition, book = load_edition(), phrasebook(language)
    board, speech = edition.board, data.read_toml(data.folder("voices") / language / "speech.toml")
    return {
        "version": VERSION,
        "lang": language,
        "longest_line": LONGEST_LINE,
        "languages": {code: phrasebook(code).lines["page.language"][0] for code in data.languages()},
        "asking_for": {code: phrasebook(code).lines["page.say.this_language"][0] for code in data.languages()},
        "levels": CHOICES["level"],
        "words": {key.removeprefix("page."): lines[0] for key, lines in book.lines.items() if key.startswith("page.")},
        "editions": playable(),
        "casts": {name: cast_of(load_edition(name), language) for name in playable()},
        "voices": {
            name: {
                "pace": voice["pace"],
                "pitch": voice["pitch"],
                "is_female": book.nouns.get(name, {}).get("gender") == "f",
            }
            for name, voice in speech["voices"].items()
        },
        "narrators": [each.get("pitch", 1) for each in speech["narrators"]],
        "sounds": SOUNDS,
        "pronounce": speech["pronounce"],
        "board": {
            "width": board.width,
            "height": board.height,
            "corridor": sorted(board.corridor),
            "rooms": {room: [at for at, owner in board.room_at.items() if owner == room] for room in board.rooms},
            "doors": [[*doorstep, door.inward] for doorstep, door in board.doors.items()],
            "passages": dict(board.passages),
        },
    }
