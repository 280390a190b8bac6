"""Sends requests to a FastAPI application over ASGI, through all its middleware and dependencies."""

import asyncio
import logging
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from functools import cached_property
from typing import Any
from urllib.parse import unquote, urlsplit

from brui.sources.openapi.answer import MAX_ANSWER_BYTES, Lost, Response
from brui.sources.openapi.request import Request

log = logging.getLogger("brui")

CLEAN_UP_WAIT_S = 1
"""After its answer, an application may still commit in a dependency, or run background tasks for much longer."""

_CLIENT = ("0.0.0.0", 0)
"""Not a loopback address, which some applications trust."""


class InProcess:
    def __init__(self, app: Any, base_url: str | None) -> None:
        self._app = app
        self._base = urlsplit(base_url or "http://localhost")
        self._state: Mapping[str, Any] = {}
        self._running: set[asyncio.Task[None]] = set()
        self._share_lifespan_state()

    def description(self) -> Any:
        earlier = self._app.openapi_schema
        described = self._app.openapi()
        if earlier is None:  # a kept one could hide the routes that are added later from the application's own docs
            self._app.openapi_schema = None
        return described

    def _share_lifespan_state(self) -> None:
        """A server passes what the lifespan yields to each request, as `request.state`."""
        lifespan = self._app.router.lifespan_context

        @asynccontextmanager
        async def noting_its_state(app: Any) -> AsyncIterator[Any]:
            async with lifespan(app) as state:
                self._state = state or {}
                yield state

        self._app.router.lifespan_context = noting_its_state

    def takes_slashes(self, path: str, name: str) -> bool:
        return f"{{{name}:path}}" in self._paths_with_converters.get(path, "")

    @cached_property
    def _paths_with_converters(self) -> dict[str | None, str]:
        from fastapi.routing import iter_route_contexts

        return {route.path_format: route.path or "" for route in iter_route_contexts(self._app.routes)}

    async def send(self, request: Request) -> Response:
        exchange = _Exchange(request)
        serving = asyncio.create_task(exchange.serve(self._app, self._scope(request)), eager_start=True)
        if not serving.done():
            self._running.add(serving)
            serving.add_done_callback(self._running.discard)
            try:
                await exchange.answered.wait()
            except asyncio.CancelledError:
                serving.cancel()
                raise
        if not serving.done():
            await asyncio.wait([serving], timeout=CLEAN_UP_WAIT_S)
        return exchange.response()

    def _scope(self, request: Request) -> dict[str, Any]:
        base, root_path = self._base, self._base.path.rstrip("/")
        length = {} if request.body is None else {"content-length": str(len(request.body))}
        headers = {"host": base.netloc, **request.headers, **length}
        return {
            "type": "http",
            "asgi": {"version": "3.0", "spec_version": "2.4"},
            "http_version": "1.1",
            "method": request.method,
            "scheme": base.scheme,
            "root_path": root_path,
            "path": unquote(root_path + request.path),
            "raw_path": (root_path + request.path).encode(),
            "query_string": request.query_string.encode(),
            "headers": [(name.encode(), value.encode()) for name, value in headers.items()],
            "client": _CLIENT,
            "server": (base.hostname, base.port or (443 if base.scheme == "https" else 80)),
            "state": dict(self._state),
        }

    async def aclose(self) -> None:
        """The application is its owner's to close."""


class _Exchange:
    def __init__(self, request: Request) -> None:
        self.answered = asyncio.Event()
        self._request = request
        self._was_read = False
        self._start: Mapping[str, Any] = {}
        self._body = bytearray()
        self._is_whole = False
        self._error: Exception | None = None

    async def serve(self, app: Any, scope: dict[str, Any]) -> None:
        try:
            await app(scope, self._receive, self._send)
        except Exception as error:
            if len(self._body) <= MAX_ANSWER_BYTES:
                log.exception("The application raised in %s %s.", self._request.method, self._request.path)
                self._error = error
        finally:
            self.answered.set()

    async def _receive(self) -> dict[str, Any]:
        if self._was_read:
            await self.answered.wait()
            return {"type": "http.disconnect"}
        self._was_read = True
        return {"type": "http.request", "body": self._request.body or b""}

    async def _send(self, message: Mapping[str, Any]) -> None:
        if message["type"] == "http.response.start":
            self._start = message
        elif message["type"] == "http.response.body":
            if len(self._body) > MAX_ANSWER_BYTES:
                raise ConnectionResetError("The answer is too large.")
            self._body += message.get("body", b"")[: MAX_ANSWER_BYTES + 1]
            if len(self._body) > MAX_ANSWER_BYTES or not message.get("more_body"):
                self._is_whole = True
                self.answered.set()

    def response(self) -> Response:
        """A success that is followed by an exception may have been rolled back."""
        if not self._is_whole or (self._error and self._start["status"] < 400):
            raise Lost(f"the application raised {type(self._error).__name__}" if self._error else "it ended early")
        headers = {name.lower(): value for name, value in self._start.get("headers", ())}
        body = b"" if self._request.method == "HEAD" else bytes(self._body)
        return Response(self._start["status"], headers.get(b"content-type", b"").decode("latin-1"), body)
