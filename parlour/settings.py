"""How a person likes to play, and the file in which that is remembered."""

import json
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from parlour import data
from parlour.bots import LEVELS
from parlour.files import write_safely
from parlour.rules.cards import KINDS
from parlour.rules.edition import DEFAULT, Edition, edition_named, load_edition
from parlour.rules.state import Options
from parlour.text import plain

VERSION = 1
LARGEST_FILE = 100_000  # bytes
RATES, VOLUMES, VOICES = range(80, 451), range(10, 101), range(1, 6)
LONGEST_NAME = 30  # characters
SEATS = 6
REMINDED: dict[str, Sequence[str]] = {"all": KINDS} | {kind: (kind,) for kind in KINDS}
REMINDED |= {f"no_{kind}": tuple(each for each in KINDS if each != kind) for kind in KINDS}
SAVED_PREFERENCES = ("assist", "lang", "name")  # those that go with a game
GAME_SETTINGS = ("edition", "opponents", "level", "dice", "first", "allow_stay", "accuse_after_any")


@dataclass(frozen=True)
class Preferences:
    """What each seat has of its own."""

    lang: str = "en"
    assist: str = "facts"
    detail: str = "full"
    tips: bool = True
    auto_show: bool = False  # the house chooses each card that is shown
    auto_repeat: bool = False  # or only one that the asker has seen already
    reminder: bool = False  # each turn begins with what is still possible
    reminded: str = "all"  # of which kinds
    rival_throws: bool = True  # the others' throws and walks are told
    distances: bool = True  # each turn begins with the nearest rooms
    terse: bool = True  # by ear, events are told in shorter words
    rounds: bool = False  # time is told in rounds, and not in turns
    coach: bool = False  # a win brings the offer of the next level
    adviser: str = "master"  # the level that gives the hints
    screen_reader: bool = False
    speak: bool = False
    echo: bool = False
    sounds: bool | None = None  # None: only for a player by ear
    voice: int = 1  # the narrator's
    rate: int = 180  # words a minute
    volume: int = 80  # percent
    name: str = ""  # by which the house calls the player

    @property
    def has_sounds(self) -> bool:
        return (self.screen_reader or self.speak) if self.sounds is None else self.sounds


@dataclass(frozen=True)
class Settings(Preferences):
    """The next deal, and the preferences that its seats begin with."""

    people: Sequence[str] = ("scarlett",)
    opponents: int | None = None  # three, or as many as there are seats for
    level: str = "normal"
    edition: str = DEFAULT
    dice: int | None = None  # as the edition has it
    first: str | None = None
    allow_stay: bool = False
    accuse_after_any: bool = False

    @property
    def preferences(self) -> Preferences:
        return Preferences(**{field.name: getattr(self, field.name) for field in fields(Preferences)})

    def own_part(self, seat: Preferences) -> dict[str, Any]:
        """What a save keeps of a seat's preferences: its language only where it is not the table's."""
        own = {"assist": seat.assist, "lang": seat.lang * (seat.lang != self.lang), "name": seat.name}
        return {key: value for key, value in own.items() if value}

    @property
    def options(self) -> Options:
        dice, first = (
            getattr(self, rule) or self.box.rules.get(rule, getattr(Options, rule)) for rule in ("dice", "first")
        )
        return Options(dice, first, self.allow_stay, self.accuse_after_any)

    @property
    def box(self) -> Edition:
        return load_edition(self.edition)


CHOICES: dict[str, Sequence[object]] = {
    "people": (*load_edition().deck.suspects, "orchid"),
    "opponents": range(6),
    "level": tuple(LEVELS),
    "assist": ("facts", "deduce"),
    "dice": (1, 2),
    "first": ("scarlett", "highest"),
    "lang": data.languages(),
    "adviser": ("hard", "master"),
    "detail": ("brief", "full"),
    "rate": RATES,
    "volume": VOLUMES,
    "voice": VOICES,
    **dict.fromkeys(("allow_stay", "accuse_after_any", "screen_reader", "speak", "echo"), (True, False)),
    **dict.fromkeys(("tips", "auto_show", "reminder", "rounds", "coach", "sounds"), (True, False)),
    **dict.fromkeys(("auto_repeat", "rival_throws", "distances", "terse"), (True, False)),
    "reminded": tuple(REMINDED),
}


def checked(key: str, value: Any) -> Any:
    """The value of a setting, or a `ValueError` that names the right choices."""
    if key == "name":
        if not isinstance(value, str) or len(value) > LONGEST_NAME:
            raise ValueError(f"name must be text of at most {LONGEST_NAME} characters")
        return plain(value)
    if key == "sounds" and value is None:
        return None
    if key == "edition":
        return load_edition(str(value)).name
    if key not in CHOICES:
        raise ValueError(f"{key!r:.40} is not a setting; choose from: {', '.join(CHOICES)}")
    choices = CHOICES[key]
    values = list(value) if key == "people" and isinstance(value, list | tuple) else [value]
    if not values or any(
        type(one) is not type(choices[0]) or one not in choices or values.count(one) > 1 for one in values
    ):
        listed = (
            f"{choices[0]} to {choices[-1]}" if isinstance(choices, range) else ", ".join(map(str, choices)).lower()
        )
        raise ValueError(f"{key} cannot be {value!r:.60}; choose {'different ones ' * (key == 'people')}from: {listed}")
    return tuple(values) if key == "people" else value


def user_folder(kind: str) -> Path:
    """Where `data` or `config` files live."""
    if home := os.environ.get("PARLOUR_HOME"):
        return Path(home)
    import platformdirs

    return Path(getattr(platformdirs, f"user_{kind}_dir")("parlour", appauthor=False))


class SettingsFile:
    """One `key = value` a line. A bad line is reported and skipped, and is never written over."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def read(self) -> tuple[dict[str, Any], list[str]]:
        """The settings found, and the mistakes."""
        values, mistakes = {}, []
        try:
            lines = self._lines()
        except (OSError, ValueError) as error:
            return {}, [f"{self.path}: {error}"]
        for number, line in enumerate(lines, 1):
            try:
                for key, value in _parsed(line).items():
                    if key == "edition":
                        values[key] = edition_named(str(value), self.path.parent)
                    elif key != "version":
                        values[key] = checked(key, value)
                    elif value != VERSION:
                        raise ValueError(f"this Parlour reads version {VERSION}, not {value!r:.20}")
            except ValueError as error:
                mistakes.append(f"{self.path}, line {number}: {error}")
        return values, mistakes

    def remember(self, changes: Mapping[str, Any]) -> None:
        lines = self._lines() or ["# Parlour's settings, one to a line. Flags win over them.", f"version = {VERSION}"]
        for key, value in changes.items():
            setting, pattern = (
                f"{key} = {json.dumps(value, ensure_ascii=False)}",
                re.compile(rf'\s*{key}\s*=(?:"(?:[^"\\]|\\.)*"|[^#])*?(\s*#.*)?$', re.IGNORECASE),
            )
            found = {index: match[1] or "" for index, line in enumerate(lines) if (match := pattern.match(line))}
            lines = [setting + found[index] if index in found else line for index, line in enumerate(lines)]
            lines += [] if found else [setting]
        write_safely(self.path, "\n".join(lines) + "\n")

    def _lines(self) -> list[str]:
        if not self.path.exists():
            return []
        if self.path.stat().st_size > LARGEST_FILE:
            raise ValueError(f"it is larger than {LARGEST_FILE:,} bytes")
        return data.read_text(self.path).rstrip().split("\n")


def _parsed(line: str) -> dict[str, Any]:
    """TOML, in any letter case, with quotes round a word optional."""
    is_a_name = re.match(r"\s*(name|edition)\s*=", line, re.IGNORECASE)
    lowered = is_a_name[0].lower() + line[is_a_name.end() :] if is_a_name else line.lower()
    for attempt in (lowered, re.sub(r"=\s*([^\W\d][\w.-]*)\s*(#.*)?$", r'= "\1"', lowered)):
        try:
            return {key.replace("-", "_"): value for key, value in data.parse_toml(attempt).items()}
        except (ValueError, RecursionError):
            continue
    raise ValueError('expected a setting such as: level = "hard"')
