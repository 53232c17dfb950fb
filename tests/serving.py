"""Servers and clients for tests. Everything listens on loopback, on a port that the test has chosen."""

import json
import os
import signal
import socket
import subprocess
import sys
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path

from support import COMMAND, DEAL, UK
from websockets.sync.client import connect

from parlour.rules.setup import Setup
from parlour.saves.record import Record
from parlour.server.address import Address
from parlour.server.hall import Hall
from parlour.server.limits import Limits
from parlour.server.running import listen, prepare_the_process, server_for, serving
from parlour.server.store import Store

PATIENCE = 30  # seconds
FOUR = ("scarlett", "mustard", "white", "green")
IN_THE_LOUNGE = {**DEAL, "throws": [9] * 20}


def dealing(setup=None, seed=1):
    return lambda settings, story: Record.dealt(settings, seed, Setup.from_json(setup or {}, UK), story or 0)


@contextmanager
def server(folder, public="", lan=False, limits=None, **more):
    listener, store = listen(0, lan=False), Store(Path(folder) / "tables.sqlite3")
    hall = Hall(store, Address(listener.getsockname()[1], lan, public), limits or Limits(lines_a_second=1000), **more)
    with closing(store), serving(hall, listener):
        yield hall


@contextmanager
def served(*flags):
    """The real command, and its address."""
    process = subprocess.Popen([*COMMAND, "serve", "--no-browser", *flags], stdout=subprocess.PIPE, text=True)
    try:
        yield process.stdout.readline().strip()
    finally:
        process.kill()
        process.wait()


class Client:
    """It keeps every frame that it is sent."""

    def __init__(self, hall, name):
        self.address, self.name = hall.address.local.replace("http", "ws"), name
        self.frames, self.lines, self.latest, self.ids = [], [], {}, count()

    def connect(self, code, headers=None, **hello):
        self.socket = connect(f"{self.address}/socket/{code}", additional_headers=headers, proxy=None, close_timeout=1)
        hello = {"key": self.name.ljust(16, "-"), "client": "page", "after": len(self.lines), **hello}
        return self.send({"type": "hello", **hello})

    def open(self, friends=0, suspect="scarlett", lang="en", puzzle=None, **settings):
        opening = {"friends": friends, "settings": settings, "puzzle": puzzle}
        self.join("new", suspect, lang, opening=opening)
        return self

    def join(self, code, suspect=None, lang="en", **hello):
        preferences = {"name": self.name, "lang": lang, "tips": False}
        return self.connect(code, sit=True, suspect=suspect, preferences=preferences, **hello)

    def send(self, message):
        self.socket.send(message if isinstance(message, str | bytes) else json.dumps(message))
        return self.receive()

    def receive(self):
        self.frames.append(self.socket.recv(PATIENCE))
        message = json.loads(self.frames[-1])
        if message["type"] == "update":
            self.latest = message
            self.lines += message["lines"]
        return message

    def say(self, text, **more):
        """All that was told since the client last looked, up to the reply."""
        said, before = {"type": "say", "id": str(next(self.ids)), "text": text, **more}, len(self.lines)
        message = self.send(said)
        while message.get("reply") != said["id"]:
            message = self.receive()
        return message.get("text") or "\n".join(
            each["text"] for each in self.lines[before:] if each["speaker"] != "you"
        )

    def hears(self, words):
        while not any(words in line["text"] for line in self.receive().get("lines", ())):
            pass

    @property
    def code(self):
        return self.latest["code"]

    @property
    def status(self):
        return self.latest["status"]


def table_of(hall, *names, **settings):
    """People in the first seats, dealt in, and with all their news read."""
    host = Client(hall, names[0]).open(len(names) - 1, **settings)
    clients = [host, *(Client(hall, name) for name in names[1:])]
    for client, suspect in zip(clients[1:], FOUR[1:], strict=False):
        client.join(host.code, suspect)
    for client in clients:
        client.say("")
    return clients


def serve_and_be_killed(folder):
    """Prints its port. For each line of input it kills the server, and starts another from a warm process."""
    listener = listen(0, lan=False)
    prepare_the_process(sockets=100)
    print(listener.getsockname()[1], flush=True)
    while True:
        if not (child := os.fork()):
            address, limits = Address(listener.getsockname()[1]), Limits(lines_a_second=1000, grace=3600)
            hall = Hall(Store(Path(folder) / "tables.sqlite3"), address, limits, dealing())
            server_for(hall).run([socket.socket(fileno=os.dup(listener.fileno()))])
        asked = sys.stdin.readline()
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
        if not asked:
            return
        print(flush=True)


if __name__ == "__main__":
    serve_and_be_killed(sys.argv[1])
