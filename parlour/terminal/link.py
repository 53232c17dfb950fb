"""A terminal's socket to a table. It comes back by itself, and sends a line again until that has been answered."""

import secrets
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from urllib.parse import urlsplit

import msgspec
from websockets.exceptions import InvalidStatus, WebSocketException
from websockets.sync.client import ClientConnection, connect

from parlour.wire import FROM_A_SERVER, NEW_TABLE, Hello, Refusal, Say, Update, encode

PING, LARGEST_MESSAGE = 10, 8_000_000
FIRST_PAUSE, LONGEST_PAUSE = 0.1, 2.0  # seconds between attempts
PASSING = ("too_fast", "too_many_sockets")  # refusals after which it is worth trying again
TROUBLE = (OSError, WebSocketException, msgspec.MsgspecError)


class Unreachable(Exception):
    pass


class Link:
    def __init__(self, address: str, code: str, hello: Hello) -> None:
        self._address, self._code, self._hello = address, code or NEW_TABLE, hello
        self._socket: ClientConnection | None = None
        self._pending: Say | None = None
        self._answered, self._is_closed = threading.Event(), False

    def open(self) -> Update:
        try:
            first = self._connect()
        except InvalidStatus as error:
            cause = f"HTTP {error.response.status_code}"
            raise Unreachable(
                f"{self._address} is no Parlour server, or does not answer to that name ({cause})"
            ) from None
        except (*TROUBLE, ValueError) as error:
            raise Unreachable(f"cannot reach {self._address}: {error}") from None
        if isinstance(first, Refusal):
            raise Unreachable(first.text)
        return first

    def follow(self, on_message: Callable[[Update | Refusal], None], on_touch: Callable[[bool], None]) -> None:
        """Gives every later message to `on_message`, on a thread of its own."""
        threading.Thread(target=self._follow, args=(on_message, on_touch), daemon=True).start()

    def say(self, text: str) -> None:
        """Returns once the reply has been given to `on_message`."""
        self._answered.clear()
        self._pending = Say(secrets.token_hex(8), text, self._hello.after)
        self._send_pending()
        while not (self._is_closed or self._answered.wait(LONGEST_PAUSE)):
            pass  # in slices, since Windows takes no Ctrl-C during one long wait

    def close(self) -> None:
        self._is_closed = True
        self._answered.set()
        if self._socket:
            self._socket.close()

    def _connect(self) -> Update | Refusal:
        parts = urlsplit(self._address)
        url = f"{parts.scheme.replace('http', 'ws')}://{parts.netloc}{parts.path}/socket/{self._code}"
        socket = connect(
            url, ping_interval=PING, ping_timeout=PING, close_timeout=1, max_size=LARGEST_MESSAGE, proxy=None
        )
        self._hello.pending = self._pending.id if self._pending else ""
        socket.send(encode(self._hello))
        self._socket = socket
        return self._receive(timeout=PING)

    def _receive(self, timeout: float | None = None) -> Update | Refusal:
        assert self._socket
        message = FROM_A_SERVER.decode(self._socket.recv(timeout))
        if isinstance(message, Update):
            self._code = message.code
            self._hello = Hello(self._hello.key, after=message.last, preferences={"lang": message.preferences.lang})
        return message if isinstance(message, Update | Refusal) else Refusal("no_seat", "The seat is no longer there.")

    def _send_pending(self) -> None:
        if self._socket and (pending := self._pending):
            with suppress(*TROUBLE):  # it is sent again with the next connection
                self._socket.send(encode(pending))

    def _follow(self, on_message: Callable[[Update | Refusal], None], on_touch: Callable[[bool], None]) -> None:
        try:
            while not self._is_closed:
                try:
                    message, is_first = self._receive(), False
                except TROUBLE:
                    if not (again := self._come_back(on_touch)):
                        return
                    message, is_first = again, True
                self._deliver(message, on_message)
                if is_first:
                    self._send_pending()
        finally:
            self.close()

    def _deliver(self, message: Update | Refusal, on_message: Callable[[Update | Refusal], None]) -> None:
        if isinstance(message, Refusal) and message.cause in PASSING:
            time.sleep(FIRST_PAUSE)
            self._send_pending()
            return
        is_awaited = bool(self._pending and message.reply == self._pending.id)
        if is_awaited or not message.reply:  # or else the line was sent twice, and this is the second reply
            on_message(message)
        if is_awaited:
            self._pending = None
            self._answered.set()
        elif isinstance(message, Refusal) and not message.reply:
            self.close()

    def _come_back(self, on_touch: Callable[[bool], None]) -> Update | Refusal | None:
        """The player is told only of a loss that lasts."""
        pause, is_told = FIRST_PAUSE, False
        while not self._is_closed:
            with suppress(*TROUBLE):
                first = self._connect()
                if is_told:
                    on_touch(True)
                return first
            if pause == LONGEST_PAUSE and not is_told:
                is_told = True
                on_touch(False)
            time.sleep(pause)
            pause = min(2 * pause, LONGEST_PAUSE)
        return None
