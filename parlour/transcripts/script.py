"""Reads the text of a transcript."""

import json
import re
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path
from typing import Any

from parlour import data
from parlour.rules.setup import Setup
from parlour.settings import CHOICES, Settings, checked
from parlour.transcripts.play import steps_in

TITLE, VERSION = "Parlour transcript", 2
LARGEST_FILE = 5_000_000  # bytes
SIGNS = ">!+@#=\\"  # a line of output that begins with one of these is written after a backslash
MODES = ("json", "companion", "shared")
DEALING = ("seed", "envelope", "throws", "hand", "place")
WORDS = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}
USUAL = Settings(adviser="hard")  # so that a game that followed the hints before there was a master still replays


class Malformed(ValueError):
    def __init__(self, path: Path, number: int, cause: object) -> None:
        super().__init__(f"{path}:{number}: {cause}")


@dataclass(frozen=True)
class Expectation:
    number: int
    sign: str  # "+" must appear, "!" must not, "@" a fact, "" a line of the whole output
    text: str


@dataclass
class Exchange:
    number: int
    typed: str | None  # None for the opening
    expectations: list[Expectation] = field(default_factory=list)
    steps: list[str] = field(default_factory=list)  # the dice and the computers' moves
    saves: list[str] = field(default_factory=list)  # that are there from now on


@dataclass
class Script:
    path: Path
    source: list[str]
    version: int = VERSION
    exact: bool = False
    seed: int = 1
    story: int | None = None
    puzzle: date | None = None
    today: date | None = None
    mode: str = ""
    record: str = ""
    given: dict[str, object] = field(default_factory=dict)  # each header so far
    settings: Settings = USUAL
    situation: dict[str, Any] = field(default_factory=dict)  # as `--setup` takes it
    resume: str = ""
    saves: list[str] = field(default_factory=list)
    exchanges: list[Exchange] = field(default_factory=list)


def read_script(path: Path) -> Script:
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise ValueError(f"the file is larger than {LARGEST_FILE:,} bytes")
        script = Script(path, data.read_text(path).split("\n"))
    except (OSError, ValueError) as error:
        raise Malformed(path, 1, error) from None
    lines = [
        (number, line.strip()) for number, line in enumerate(script.source, 1) if line.strip()[:1] not in ("", "#")
    ]
    for index, (number, line) in enumerate(lines or [(1, "")]):
        try:
            if index == 0:
                script.version = _title(line)
            elif script.exchanges:
                _body(script, number, line)
            elif re.fullmatch("-{3,}", line):
                script.exchanges.append(Exchange(number, None))
            else:
                _header(script, line)
        except (ValueError, RecursionError) as error:
            raise Malformed(path, number, error) from None
    if not script.exchanges:
        raise Malformed(path, lines[-1][0], "the header must end with a line of three dashes")
    return script


def _title(line: str) -> int:
    match = re.fullmatch(rf"{TITLE}\s+(\d+)", line, re.IGNORECASE)
    if not match:
        raise ValueError(f"the first line must be: {TITLE} {VERSION}")
    if not 1 <= int(match[1]) <= VERSION:
        raise ValueError(f"this Parlour reads versions 1 to {VERSION}, not {match[1]}")
    return int(match[1])


def _body(script: Script, number: int, line: str) -> None:
    sign, rest = line[0], line[1:].strip()
    if sign == ">":
        script.exchanges.append(Exchange(number, rest))
    elif sign == "=" and script.version > 1 and rest.lower().startswith("save "):
        script.exchanges[-1].saves.append(rest.partition(" ")[2])
    elif sign == "=" and script.version > 1:
        script.exchanges[-1].steps += steps_in(rest)
    elif sign in "!+@":
        if not rest:
            raise ValueError(f"nothing follows {sign}")
        script.exchanges[-1].expectations.append(Expectation(number, sign, rest))
    else:
        script.exchanges[-1].expectations.append(
            Expectation(number, "" if script.exact else "+", line.removeprefix("\\"))
        )


def place_from(text: str) -> Any:
    """`hall`, or `17, 3`."""
    return [int(number) for number in re.findall(r"\d+", text)] or text.lower()


def _header(script: Script, line: str) -> None:
    name, colon, text = (part.strip() for part in line.partition(":"))
    key, _, subject = name.lower().replace("-", "_").partition(" ")
    key, words = {"as": "people"}.get(key, key), text.lower().replace(",", " ").split()
    if not colon or not words:
        raise ValueError("expected a header such as `seed: 1`, or three dashes to end the header")
    values: list[Any] = [int(word) if re.fullmatch(r"-?\d+", word) else WORDS.get(word, word) for word in words]
    if key not in ("setup", "save"):
        _give(script, f"{key} {subject}".strip(), words)
    if key == "name":
        script.settings = replace(script.settings, name=checked(key, text))
    elif key == "edition":
        script.settings = replace(script.settings, edition=checked(key, text if "|" in text else text.lower()))
    elif key in CHOICES:
        value = checked(key, values if key == "people" or values[1:] else values[0])
        script.settings = replace(script.settings, **{key: value})
    elif key == "style" and words in (["exact"], ["checks"]):
        script.exact = words == ["exact"]
    elif key == "mode" and text.lower() in MODES:
        script.mode = text.lower()
    elif key in ("seed", "story") and [type(value) for value in values] == [int]:
        setattr(script, key, values[0])
    elif key in ("puzzle", "today"):
        setattr(script, key, date.fromisoformat(text))
    elif key in ("envelope", "throws"):
        script.situation[key] = values
    elif key in ("hand", "place"):
        script.situation.setdefault(f"{key}s", {})[subject.strip()] = words if key == "hand" else place_from(text)
    elif key == "setup":
        _setup(script, Setup.from_json(json.loads(text), script.settings.box))
    elif key in ("resume", "record"):
        setattr(script, key, text)
    elif key == "save":
        script.saves.append(text)
    else:
        raise ValueError(f"`{line[:60]}` is not understood: docs/transcripts.md lists the headers and their values")
    Setup.from_json(script.situation, script.settings.box)


def _give(script: Script, header: str, value: object) -> None:
    """No header may undo another."""
    if script.given.setdefault(header, value) != value:
        raise ValueError(f"`{header}` has been given already")
    dealing = [each for each in script.given if each.split()[0] in DEALING]
    if dealing and ("resume" in script.given or script.given.get("mode") == ["companion"]):
        raise ValueError(f"`{dealing[0]}` would do nothing, since this transcript deals no game")


def _setup(script: Script, setup: Setup) -> None:
    for part, value in ((part, value) for part, value in vars(setup).items() if value):
        for seat, each in value.items() if isinstance(value, dict) else [("", value)]:
            _give(script, f"{part.removesuffix('s')} {seat}" if seat else part, each)
        script.situation[part] = script.situation.get(part, {}) | value if isinstance(value, dict) else value
