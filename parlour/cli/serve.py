"""`parlour serve`: serves the page and its tables."""

import socket
import threading
import webbrowser
from argparse import Namespace
from contextlib import closing

from parlour.cli.arguments import UsageError
from parlour.server.address import Address, public_url
from parlour.server.hall import Hall
from parlour.server.limits import Limits
from parlour.server.running import listen, open_store, prepare_the_process, server_for
from parlour.server.store import BadDatabase, Store

PORTS = range(65536)


def run(arguments: Namespace) -> int:
    try:
        public = public_url(arguments.url) if arguments.url else ""
    except ValueError as error:
        raise UsageError(f"--url cannot be {arguments.url!r:.80}: {error}") from None
    if arguments.port not in (None, *PORTS):
        raise UsageError(f"--port cannot be {arguments.port}: choose from {PORTS[0]} to {PORTS[-1]}")
    store, listener, hall = open_hall(arguments.port, arguments.lan, public)
    with closing(store), listener:
        prepare_the_process(hall.limits.sockets)
        address = hall.address
        print(f"{address.local}/")
        is_local = address.for_friends == address.local
        print("For friends on this network, add --lan." if is_local else f"Friends come to {address.for_friends}/")
        print("Ctrl-C stops the server. The tables are kept.", flush=True)
        if not arguments.no_browser:
            threading.Thread(target=webbrowser.open, args=(f"{address.local}/",), daemon=True).start()
        server_for(hall).run([listener])
    return 0


def open_hall(port: int | None, lan: bool, public: str = "") -> tuple[Store, socket.socket, Hall]:
    try:
        store = open_store()
        listener = listen(port, lan)
    except BadDatabase as error:
        raise OSError(error) from None
    except OSError as error:
        raise OSError(f"cannot listen on port {port}: {error.strerror}. Choose another with --port") from None
    return store, listener, Hall(store, Address(listener.getsockname()[1], lan, public), Limits())
