"""Every table of one server. Each has a queue of its own, and its work is done on a thread, so none stalls another."""

import asyncio
import hashlib
import logging
import secrets
import sqlite3
from collections.abc import AsyncIterator, Callable, Coroutine, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from parlour.server.address import Address, is_loopback
from parlour.server.connection import TRY_AGAIN, Connection
from parlour.server.desk import Desk
from parlour.server.limits import DAY, Allowance, Limits, TurnedAway
from parlour.server.party import Dealer, secret_deal
from parlour.server.room import Client, Post, Room, new_state
from parlour.server.state import State
from parlour.server.store import Overtaken, Store
from parlour.server.updates import refusal
from parlour.wire import CODE_LENGTH, CODE_LETTERS, NEW_TABLE, Hello, Say, is_a_code

MINUTE = 60
log = logging.getLogger("parlour")


def secret_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


@dataclass
class Queue:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    room: Room | Desk | None = None
    connections: list[Connection] = field(default_factory=list)
    waiting: int = 0


class Hall:
    def __init__(
        self,
        store: Store,
        address: Address,
        limits: Limits,
        dealer: Dealer = secret_deal,
        new_code: Callable[[], str] = secret_code,
    ) -> None:
        self.address, self.limits, self.sockets = address, limits, 0
        self._store, self._dealer, self._new_code = store, dealer, new_code
        self._queues: dict[str, Queue] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._left: dict[tuple[str, str], object] = {}  # for each seat whose grace is running: its latest leaving
        self._lines = Allowance(2 * limits.lines_a_second, limits.lines_a_second)
        self._wrong_codes = Allowance(limits.wrong_codes, limits.wrong_codes / MINUTE)
        self._openings = Allowance(limits.openings, limits.openings / MINUTE)

    async def greet(self, code: str, connection: Connection, hello: Hello) -> str:
        """Returns the table's code, which a new table did not have."""
        connection.key = hashlib.sha256(hello.key.encode()).hexdigest()[:32]
        if code == NEW_TABLE:
            return await self._open(connection, hello)
        hello.opening, code = None, code.upper()
        async with self._turn_at(code) as queue:
            room = await self._room(code, queue) if is_a_code(code) else None
            is_known = bool(room and connection.key in room.keys)
            if not is_known and self._wrong_codes.left(connection.address) < 1:
                raise TurnedAway("too_many_codes")
            if not room:
                self._wrong_codes.take(connection.address)
                raise TurnedAway("no_table", days=round(self.limits.idle / DAY))
            if not self._lines.take((code, connection.key if is_known else connection.address)):
                raise TurnedAway("too_fast")
            await self._seat(code, queue, connection, partial(room.greet, connection, hello))
        return code

    async def say(self, code: str, connection: Connection, said: Say) -> None:
        if not self._lines.take((code, connection.key)):
            raise TurnedAway("too_fast")
        async with self._turn_at(code) as queue:
            if queue.room and connection.is_open:
                await self._do(queue, partial(queue.room.say, connection, said))

    def leave(self, code: str, connection: Connection) -> None:
        if (queue := self._queues.get(code)) and connection in queue.connections:
            queue.connections.remove(connection)
            self._later(self._miss(code, connection.key))

    async def sweep(self) -> None:
        """Closes the tables that nobody has used."""
        for code in await asyncio.to_thread(self._store.expire):
            async with self._turn_at(code) as queue:
                queue.room = None
                for connection in queue.connections:
                    connection.send(refusal(TurnedAway("expired"), connection.lang))
        for allowance in (self._lines, self._wrong_codes, self._openings):
            allowance.forget_the_full()

    async def _open(self, connection: Connection, hello: Hello) -> str:
        if not (hello.opening and hello.sit):
            raise TurnedAway("malformed", cause="a new table needs `opening` and `sit`")
        may_open = is_loopback(connection.address) or self._openings.take(connection.address)
        if not may_open or await asyncio.to_thread(self._store.count) >= self.limits.tables:
            raise TurnedAway("too_many_tables")
        state, code = new_state(hello.opening), self._new_code()
        while code in self._queues or await asyncio.to_thread(self._store.read, code) is not None:
            code = self._new_code()
        async with self._turn_at(code) as queue:
            room = queue.room = self._room_for(code, state, connection.key)
            await self._seat(code, queue, connection, partial(room.greet, connection, hello))
        return code

    async def _seat(self, code: str, queue: Queue, connection: Connection, greet: Callable[..., Post]) -> None:
        await self._do(queue, greet)
        if queue.room and connection.key in queue.room.keys:
            self._left.pop((code, connection.key), None)
            queue.connections.append(connection)
            windows = [each for each in queue.connections if each.key == connection.key and each.is_open]
            for oldest in windows[: -self.limits.windows]:
                oldest.send(refusal(TurnedAway("replaced"), oldest.lang))

    async def _room(self, code: str, queue: Queue) -> Room | Desk | None:
        if not queue.room and (room := await asyncio.to_thread(self._load, code)):
            queue.room = room
            for key in room.keys:  # who may have been there when the server stopped
                self._later(self._miss(code, key))
            await asyncio.sleep(0)  # for their grace to begin
        return queue.room

    def _load(self, code: str) -> Room | Desk | None:
        if not (found := self._store.read(code)):
            return None
        state, revision = found
        room = self._room_for(code, state, state.members[0].key)
        room.revision = revision
        return room

    def _room_for(self, code: str, state: State, host: str) -> Room | Desk:
        if state.notebook is not None:
            return Desk(self._store, self.limits, self.address.invitation(code), state)
        return Room(self._store, self.limits, self._dealer, self.address.invitation(code), state, host)

    async def _do(self, queue: Queue, work: Callable[[Sequence[Client]], Post]) -> None:
        """After a failure the table is read again from the database, where nothing has changed."""
        try:
            post = await asyncio.to_thread(work, [each for each in queue.connections if each.is_open])
        except TurnedAway:
            raise
        except Exception as error:
            queue.room = None
            for connection in queue.connections:
                asyncio.get_running_loop().call_soon(connection.close, TRY_AGAIN)
            if isinstance(error, Overtaken):
                raise
            log.exception("a table could not be changed")
            cause = (
                str(error) if isinstance(error, sqlite3.Error) else type(error).__name__
            )  # another could hold a card
            raise TurnedAway("failed", cause=cause) from None
        for client, message in post:
            assert isinstance(client, Connection)
            client.send(message)

    async def _miss(self, code: str, key: str) -> None:
        """A reload is no absence, so the table is told only after a while."""
        leaving = self._left[code, key] = object()
        async with self._kept(code):
            await asyncio.sleep(self.limits.grace)
            async with self._turn_at(code) as queue:
                if self._left.get((code, key)) is leaving and self._left.pop((code, key)) and queue.room:
                    await self._do(queue, partial(queue.room.call_the_roll, [key]))

    @asynccontextmanager
    async def _kept(self, code: str) -> AsyncIterator[Queue]:
        """A table stays in memory only while somebody is at it, or has just been."""
        queue = self._queues.setdefault(code, Queue())
        queue.waiting += 1
        try:
            yield queue
        finally:
            queue.waiting -= 1
            if not (queue.waiting or queue.connections):
                del self._queues[code]

    @asynccontextmanager
    async def _turn_at(self, code: str) -> AsyncIterator[Queue]:
        async with self._kept(code) as queue, queue.lock:
            yield queue

    def _later(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
