"""Checks Host and Origin before anything else, and gives every response a strict content policy."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from parlour.server.address import Address

POLICY = (
    "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'"
)
HEADERS = {
    "content-security-policy": POLICY,
    "x-content-type-options": "nosniff",
    "referrer-policy": "no-referrer",  # the path holds the table's code
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-cache",
}
STRANGE_HOST = "Parlour does not answer to that name. Start it with --url and the address that players use."
STRANGE_ORIGIN = "Parlour takes requests only from its own page."


class Guard:
    def __init__(self, app: ASGIApp, address: Address) -> None:
        self._app, self._address = app, address

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
        elif not (complaint := self._complaint(Headers(scope=scope))):
            await self._app(self._unprefixed(scope), receive, with_headers)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})  # which the client gets as a 403
        else:
            await PlainTextResponse(complaint, 403)(scope, receive, with_headers)

    def _complaint(self, headers: Headers) -> str:
        """Only a browser sends an Origin, and only a browser can be tricked into coming."""
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        if not self._address.answers_to(host):
            return STRANGE_HOST
        return STRANGE_ORIGIN if origin is not None and not self._address.is_own_page(origin, host) else ""

    def _unprefixed(self, scope: Scope) -> Scope:
        """A proxy may take the public address's prefix off, or leave it on."""
        prefix = self._address.prefix
        return {**scope, "root_path": prefix} if prefix and f"{scope['path']}/".startswith(f"{prefix}/") else scope
