"""The routes."""

import asyncio
import io
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

import segno
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles

from parlour import data
from parlour.server.guard import Guard
from parlour.server.hall import Hall
from parlour.server.house import house
from parlour.server.sockets import attend
from parlour.wire import is_a_code

PAGE = Path(__file__).with_name("page")
SWEEP = 60  # seconds
# Windows may have other types for these in its registry, and a browser then refuses the files.
TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".woff2": "font/woff2"}


def app_for(hall: Hall) -> Starlette:
    async def page(request: Request) -> Response:
        """The same for every code, so it tells nobody which tables there are."""
        if not request.path_params.get("code", "new").isalpha():
            raise HTTPException(404)
        return FileResponse(PAGE / "index.html")

    async def words(request: Request) -> Response:
        if request.path_params["language"] not in data.languages():
            raise HTTPException(404)
        return JSONResponse(house(request.path_params["language"]))

    def qr_code(request: Request) -> Response:
        if not is_a_code(code := request.path_params["code"]):
            raise HTTPException(404)
        drawn = io.BytesIO()
        segno.make_qr(hall.address.invitation(code).link).save(drawn, kind="svg", light="#fff", omitsize=True)
        return Response(drawn.getvalue(), media_type=TYPES[".svg"])

    async def sweep() -> None:
        while True:
            await hall.sweep()
            await asyncio.sleep(min(SWEEP, hall.limits.idle_unplayed))

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        sweeping = asyncio.create_task(sweep())
        yield
        sweeping.cancel()

    for suffix, kind in TYPES.items():
        mimetypes.add_type(kind, suffix)
    routes = [
        Route("/", page),
        Route("/{code}", page),
        Route("/words/{language}.json", words),
        Route("/qr/{code}.svg", qr_code),
        Mount("/page", StaticFiles(directory=PAGE)),
        WebSocketRoute("/socket/{code}", partial(attend, hall)),
    ]
    middleware = [Middleware(Guard, address=hall.address), Middleware(GZipMiddleware)]
    return Starlette(routes=routes, middleware=middleware, lifespan=lifespan)
