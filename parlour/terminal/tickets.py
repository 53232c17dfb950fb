"""The keys to the seats that this home has taken at other people's tables, a file each."""

import secrets
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import msgspec

from parlour import data
from parlour.files import write_safely

VERSION = 1


class Ticket(msgspec.Struct):
    key: str = msgspec.field(default_factory=lambda: secrets.token_urlsafe(24))
    servers: list[str] = []  # by name and not by port, which may change. No other is ever given the key
    suspects: list[str] = []  # that which was asked for, and that which the table gave
    version: int = VERSION


class Tickets:
    def __init__(self, home: Path) -> None:
        self._folder = home / "seats"

    def find(self, address: str, code: str, suspect: str | None) -> Ticket | None:
        """The latest, where several people share a home and none is named."""
        for path in sorted(self._folder.glob(f"{code}-*.json"), key=lambda path: -path.stat().st_mtime_ns):
            with suppress(OSError, ValueError, msgspec.MsgspecError):
                ticket = msgspec.json.decode(data.read_text(path), type=Ticket)
                if urlsplit(address).hostname in ticket.servers and suspect in (None, *ticket.suspects):
                    return ticket
        return None

    def keep(self, ticket: Ticket, code: str, addresses: list[str], suspect: str | None) -> None:
        ticket.servers = sorted({*ticket.servers, *(urlsplit(each).hostname or "" for each in addresses)})
        ticket.suspects = sorted({*ticket.suspects, *filter(None, [suspect])})
        self._folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        write_safely(self._path(ticket, code), msgspec.json.encode(ticket).decode() + "\n")

    def drop(self, ticket: Ticket, code: str) -> None:
        self._path(ticket, code).unlink(missing_ok=True)

    def _path(self, ticket: Ticket, code: str) -> Path:
        return self._folder / f"{code}-{ticket.key.encode()[:4].hex()}.json"
