"""What every request passes through, whatever its route: origin check, CORS, error shape and monitoring."""

import asyncio
from contextlib import AsyncExitStack
from time import perf_counter

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.responses import Response
from starlette.routing import Router
from starlette.types import Message, Receive, Scope, Send

from brui.errors import BruiError
from brui_server.access import Access
from brui_server.errors import HttpError, as_http_error
from brui_server.monitor import Monitor, log

_OPENINGS = {
    "http.response.start": None,
    "websocket.http.response.start": None,
    "websocket.accept": 101,
    "websocket.close": 403,
}
_ON_EVERY_REPLY = [(b"x-content-type-options", b"nosniff"), (b"vary", b"Origin")]


class Gateway:
    """The ASGI application."""

    def __init__(self, router: Router, access: Access, monitor: Monitor, cleanup: AsyncExitStack) -> None:
        self.router = router
        self.cleanup = cleanup
        self._access = access
        self._monitor = monitor

    async def aclose(self) -> None:
        """Unloads the models. Only a mounted application needs the call, as it hears of no shutdown."""
        await self.cleanup.aclose()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # With an "app" in the scope, the router raises its 405 instead of answering in plain text.
        scope.setdefault("app", self)
        if scope["type"] == "lifespan":
            await self.router(scope, receive, send)
            return
        record = self._monitor.begin(scope)
        added_headers = list(_ON_EVERY_REPLY)

        async def reply(message: Message) -> None:
            if record.status is None and message["type"] in _OPENINGS:
                record.status = message.get("status") or _OPENINGS[message["type"]]
                record.answered_s = perf_counter()
                message = {**message, "headers": [*message.get("headers", ()), *added_headers]}
            await send(message)

        try:
            headers = Headers(scope=scope)
            self._access.check_source(scope, headers)
            if origin := headers.get("origin"):
                added_headers += _cors_headers(origin, listed=origin in self._access.origins)
            app = _preflight(headers) if scope.get("method") == "OPTIONS" else self.router
            await app(scope, receive, reply)
        except ClientDisconnect:
            record.error = "hung_up"
        except asyncio.CancelledError:
            record.error = "stopped"
            if record.status is None:
                stopped = HttpError(503, record.error, "The server stopped before the reply began. Try again.")
                await stopped.response()(scope, receive, reply)
            raise
        except Exception as raised:
            error = _for_caller(raised)
            record.error = error.code
            # Once a reply has begun, leaving it unfinished makes the server drop the connection.
            if record.status is None:
                await error.response()(scope, receive, reply)
        finally:
            self._monitor.end(scope, record)


def _for_caller(error: Exception) -> HttpError:
    if isinstance(error, BruiError | HTTPException):
        return as_http_error(error)
    log.error("A request failed unexpectedly.", exc_info=error)
    return HttpError(500, "internal_error", "The server failed. Its log has the cause.")


def _cors_headers(origin: str, *, listed: bool) -> list[tuple[bytes, bytes]]:
    headers = [
        (b"access-control-allow-origin", origin.encode("latin-1")),
        (b"access-control-expose-headers", b"Retry-After, Retry-After-Ms, X-Request-Id"),
    ]
    if listed:
        headers.append((b"access-control-allow-credentials", b"true"))
    return headers


def _preflight(headers: Headers) -> Response:
    return Response(
        headers={
            "Access-Control-Allow-Methods": "POST, GET, DELETE, OPTIONS",
            "Access-Control-Allow-Headers": headers.get("access-control-request-headers", "Content-Type"),
            "Access-Control-Max-Age": "600",
        }
    )
