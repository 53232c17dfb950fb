"""The life of one socket: a greeting, and then lines."""

import asyncio

import msgspec
from starlette.websockets import WebSocket

from parlour.server.connection import TRY_AGAIN, Connection
from parlour.server.hall import Hall
from parlour.server.limits import TurnedAway
from parlour.server.store import Overtaken
from parlour.server.updates import refusal
from parlour.settings import CHOICES
from parlour.wire import FROM_A_CLIENT, VERSION, Hello, Say


async def attend(hall: Hall, socket: WebSocket) -> None:
    await socket.accept()
    connection, code = Connection(socket, hall.limits.unsent), socket.path_params["code"]
    hall.sockets += 1
    try:
        if hall.sockets > hall.limits.sockets:
            raise TurnedAway("too_many_sockets")
        if hello := await asyncio.wait_for(_hello(connection), hall.limits.greeting):
            code = await hall.greet(code, connection, hello)
            await _lines(hall, code, connection)
    except TurnedAway as turned_away:
        connection.send(refusal(turned_away, connection.lang))
    except (TimeoutError, Overtaken):
        connection.close(TRY_AGAIN)
    finally:
        hall.sockets -= 1
        hall.leave(code, connection)
        await connection.finish()


async def _next(connection: Connection) -> Hello | Say | None:
    data = await connection.receive()
    try:
        return None if data is None else FROM_A_CLIENT.decode(data)
    except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
        raise TurnedAway("malformed", cause=str(error)[:100]) from None


async def _hello(connection: Connection) -> Hello | None:
    hello = await _next(connection)
    if isinstance(hello, Say):
        raise TurnedAway("malformed", cause="the first message must be a `hello`")
    if hello:
        language = (hello.preferences | hello.changes).get("lang")
        connection.lang = str(language) if language in CHOICES["lang"] else connection.lang
        connection.is_a_page = hello.client == "page"
        if hello.version != VERSION:
            raise TurnedAway("version")
    return hello


async def _lines(hall: Hall, code: str, connection: Connection) -> None:
    while said := await _next(connection):
        if isinstance(said, Hello):
            raise TurnedAway("malformed", cause="only the first message may be a `hello`")
        try:
            await hall.say(code, connection, said)
        except TurnedAway as turned_away:
            connection.send(refusal(turned_away, connection.lang, said.id))
