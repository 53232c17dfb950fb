"""A save as text: one readable line, then the record, packed so that a glance gives nothing away."""

import base64
import json
import zlib
from dataclasses import dataclass

from parlour.rules.actions import Refused
from parlour.saves.migrations import migrated
from parlour.saves.record import Record, read_record, write_record
from parlour.text import plain

FORMAT, VERSION = "parlour-save", 2
LARGEST_FILE = 24_000_000  # bytes: enough for six people to fill their notes. A long game takes 5,000
LARGEST_RECORD = 48_000_000


class BadSave(Exception):
    """`cause` is foreign, newer, damaged, too_large or unreadable."""

    def __init__(self, cause: str, file: str = "") -> None:
        super().__init__(cause)
        self.cause = cause
        self.file = file


@dataclass(frozen=True)
class Label:
    name: str
    turn: int
    lang: str
    version: int = VERSION


def write_save(record: Record, name: str, lang: str) -> str:
    label = {"format": FORMAT, "version": VERSION, "name": name, "turn": record.referee.public.turn, "lang": lang}
    packed = zlib.compress(json.dumps(write_record(record), separators=(",", ":")).encode())
    return json.dumps(label) + "\n" + base64.encodebytes(packed).decode()


def _parts(text: str) -> tuple[Label, str]:
    text = text.strip()
    try:
        label, end = json.JSONDecoder().raw_decode(text)
    except (ValueError, RecursionError):
        raise BadSave("damaged" if FORMAT in text or not text else "foreign") from None
    if not isinstance(label, dict) or label.get("format") != FORMAT:
        raise BadSave("foreign")
    if type(label.get("version")) is int and label["version"] > VERSION:
        raise BadSave("newer")
    if [type(label.get(key)) for key in ("version", "name", "turn", "lang")] != [int, str, int, str]:
        raise BadSave("damaged")
    return Label(plain(label["name"]), label["turn"], label["lang"], label["version"]), text[end:]


def read_label(text: str) -> Label:
    return _parts(text)[0]


def read_save(text: str) -> Record:
    label, body = _parts(text)
    try:
        unpacker = zlib.decompressobj()
        record = unpacker.decompress(base64.b64decode(body), LARGEST_RECORD)
        if not unpacker.eof:
            raise BadSave("too_large" if unpacker.unconsumed_tail else "damaged")
        return read_record(migrated(json.loads(record), label.version))
    except (zlib.error, Refused, ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError):
        raise BadSave("damaged") from None
