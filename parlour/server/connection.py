"""One client's socket. What is sent to it waits in a queue of its own, so a slow client holds up nobody."""

import asyncio
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from parlour.server.room import Client
from parlour.settings import Preferences
from parlour.wire import Message, Porch, Refusal, Update, encode

TRY_AGAIN = 1013  # a closing code
LAST_WORDS = 2.0  # seconds that a closing socket has for what is still to be sent


class Connection(Client):
    def __init__(self, socket: WebSocket, most_unsent: int) -> None:
        super().__init__("", False, Preferences.lang)
        self.address = socket.client.host if socket.client else ""
        self.is_open = True
        self._socket, self._most_unsent = socket, most_unsent
        self._unsent: asyncio.Queue[str | int] = asyncio.Queue()
        self._writing = asyncio.create_task(self._write())

    async def receive(self) -> str | bytes | None:
        """None once the socket has closed."""
        event = await self._socket.receive() if self.is_open else {}
        if not self.is_open or event.get("type") != "websocket.receive":
            return None
        data: str | bytes = event.get("text") or event.get("bytes") or ""
        return data

    def send(self, message: Message) -> None:
        if self._unsent.qsize() >= self._most_unsent:
            self.close(TRY_AGAIN)  # it will catch up by line number
        if not self.is_open:
            return
        self._unsent.put_nowait(encode(message))
        if isinstance(message, Update):
            self.lang = message.preferences.lang
        elif isinstance(message, Porch) or (isinstance(message, Refusal) and not message.reply):
            self.close()

    def close(self, code: int = 1000) -> None:
        if self.is_open:
            self.is_open = False
            self._unsent.put_nowait(code)

    async def finish(self) -> None:
        self.close()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._writing, LAST_WORDS)

    async def _write(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError, OSError):  # each means that the client has gone
            while isinstance(item := await self._unsent.get(), str):
                await self._socket.send_text(item)
            await self._socket.close(item)
        self.is_open = False
