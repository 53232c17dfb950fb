"""Starts a server."""

import gc
import socket
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import uvicorn

from parlour import data
from parlour.language.reader import warming_up
from parlour.server.address import LOOPBACK
from parlour.server.app import app_for
from parlour.server.hall import Hall
from parlour.server.store import Store
from parlour.settings import user_folder

USUAL_PORT = 7275  # PARL, on a telephone
PING = 10  # seconds between pings, and for the answer; nginx closes a socket that is silent for 60
THREAD_SLICE = 0.001  # seconds for which one table's thread may keep the others waiting
SWEEPS = (5_000, 3, 300)  # the collector stops every table, so it works little and often, and seldom on everything
EVERY_INTERFACE = "0.0.0.0"


def open_store() -> Store:
    return Store(user_folder("data") / "tables.sqlite3")


def listen(port: int | None, lan: bool) -> socket.socket:
    """With no port, the usual one if it is free, so that links still work after a restart."""
    host = EVERY_INTERFACE if lan else LOOPBACK
    if port is None:
        with suppress(OSError):
            return socket.create_server((host, USUAL_PORT), backlog=2048)
    return socket.create_server((host, port or 0), backlog=2048)


def server_for(hall: Hall) -> uvicorn.Server:
    config = uvicorn.Config(
        app_for(hall),
        log_level="error",
        server_header=False,
        ws="websockets-sansio",
        ws_max_size=hall.limits.message,
        ws_ping_interval=PING,
        ws_ping_timeout=PING,
        ws_per_message_deflate=False,  # it takes more memory than a table does
        timeout_graceful_shutdown=1,
    )
    return uvicorn.Server(config)


def prepare_the_process(sockets: int) -> None:
    sys.setswitchinterval(THREAD_SLICE)
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (max(soft, min(2 * sockets, hard if hard > 0 else 2 * sockets)), hard)
            )
    for language in data.languages():
        list(warming_up(language))
    gc.set_threshold(*SWEEPS)
    gc.freeze()  # the grammars are not swept again


@contextmanager
def serving(hall: Hall, listener: socket.socket) -> Iterator[None]:
    """On a thread of its own."""
    server = server_for(hall)
    thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
    thread.start()
    try:
        yield
    finally:
        server.should_exit = True
        thread.join()
