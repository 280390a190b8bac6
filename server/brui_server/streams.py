"""Streamed replies: how one is sent, and how to tell whether a chat stream was whole."""

import re
from collections.abc import AsyncGenerator, Mapping
from contextlib import aclosing

from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from brui.errors import BruiError
from brui_server.errors import as_http_error

_EVENT_HEADERS = {"content-type": "text/event-stream", "cache-control": "no-cache", "x-accel-buffering": "no"}

# Inside a JSON string quotes and line breaks are escaped, so a model's text can match none of these.
_DONE = re.compile(rb"data: ?\[DONE\](?<![^\r\n]data: \[DONE\])(?<![^\r\n]data:\[DONE\])")
_FINISH_REASON = re.compile(rb'"finish_reason" ?: ?"[^"]')
_ERROR = re.compile(rb'"error" ?: ?["{]')
_OVERLAP = 32


class ChatProgress:
    """Is fed the bytes of a chat stream, cut anywhere, and notices its end without parsing it."""

    def __init__(self) -> None:
        self.done = False
        self.failed = False
        self._finish_reason = False
        self._tail = b""

    def feed(self, data: bytes) -> None:
        window = self._tail + data
        # A match that lies within the old tail was judged before, with what preceded it in view.
        self.done = self.done or any(match.end() > len(self._tail) for match in _DONE.finditer(window))
        self.failed = self.failed or bool(_ERROR.search(window))
        self._finish_reason = self.done or self._finish_reason or bool(_FINISH_REASON.search(window))
        self._tail = window[-_OVERLAP:]

    @property
    def whole(self) -> bool:
        """Some servers send only a finish reason and others only [DONE], so either will do."""
        return self.done or self._finish_reason


def event(data: bytes) -> bytes:
    return b"data: " + data + b"\n\n"


class Stream(Response):
    """Server-sent events, sent piece by piece, no faster than the caller reads."""

    def __init__(
        self, first: bytes, rest: AsyncGenerator[bytes, None], headers: Mapping[str, str], status: int = 200
    ) -> None:
        """Having `first` in hand means that a failure before it could still get a status of its own."""
        self.status_code = status
        self.init_headers({**headers, **_EVENT_HEADERS})
        self._first = first
        self._rest = rest

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        piece = self._first
        async with aclosing(self._rest):
            await send({"type": "http.response.start", "status": self.status_code, "headers": self.raw_headers})
            try:
                await send({"type": "http.response.body", "body": piece, "more_body": True})
                async for piece in self._rest:
                    await send({"type": "http.response.body", "body": piece, "more_body": True})
            except BruiError as error:
                # The event tells clients that read errors why. The others notice the dropped connection.
                gap = b"" if piece.endswith(b"\n\n") else b"\n\n"
                last = gap + event(as_http_error(error).body())
                await send({"type": "http.response.body", "body": last, "more_body": True})
                raise
        await send({"type": "http.response.body"})
