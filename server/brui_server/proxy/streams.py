"""Streamed replies: how one is sent, and how to tell whether a chat stream was whole."""

import json
import re
from collections.abc import AsyncGenerator, Mapping
from contextlib import aclosing, suppress
from typing import Any

from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from brui.config import ApiName
from brui.errors import BruiError
from brui.inference.assembler import failure_in
from brui.inference.responses.reader import ENDINGS, FAILURES
from brui.inference.transport.sse import DataLines
from brui_server.errors import as_http_error

_EVENT_HEADERS = {"content-type": "text/event-stream", "cache-control": "no-cache", "x-accel-buffering": "no"}

# Inside a JSON string quotes are escaped, so a model's text matches none of these.
_WORTH_PARSING = re.compile(rb'"(error"|finish_reason"\s*:\s*"|message_stop"|response\.(completed|incomplete|failed)")')
_ERROR_KEY = b'"error"'
_MENTIONS_ERROR = re.compile(rb'"error"(?!\s*:\s*null)')
_LAST_EVENTS = {"chat": (), "responses": ENDINGS, "anthropic": ("message_stop",)}


class ChatProgress:
    """Is fed the bytes of a chat stream, cut anywhere, and parses only the lines that may end it."""

    def __init__(self, choices: int = 1, api: ApiName = "chat") -> None:
        self.done = False
        self.failed = False
        self.mentions_error = False
        """Set before the line is whole, since its beginning is relayed before that."""
        self._choices = choices
        self._api = api
        self._finished: set[object] = set()
        self._lines = DataLines()
        self._tail = b""

    def feed(self, data: bytes) -> None:
        window = self._tail + data
        self.mentions_error = self.mentions_error or bool(_MENTIONS_ERROR.search(window))
        self._tail = window[-len(_ERROR_KEY) :]
        self._read(self._lines.feed(data))

    def close(self) -> bool:
        """Whether the stream was whole. Some servers send only finish reasons and others only [DONE]."""
        self._read(self._lines.close())
        return (self.done or len(self._finished) >= self._choices) and not self.failed

    def _read(self, payloads: list[bytes]) -> None:
        for payload in payloads:
            self.done = self.done or (payload == b"[DONE]" and self._api == "chat")
            if not self.done and _WORTH_PARSING.search(payload):
                # A line that is cut off or malformed ends nothing.
                with suppress(ValueError, TypeError, AttributeError, RecursionError):
                    self._note(json.loads(payload.decode(errors="replace")))

    def _note(self, chunk: dict[str, Any]) -> None:
        if failure_in(chunk) or chunk.get("type") in FAILURES:
            self.failed = self.mentions_error = True
        self.done = chunk.get("type") in _LAST_EVENTS[self._api]
        choices = chunk.get("choices") or ()
        self._finished.update(choice.get("index") or 0 for choice in choices if choice.get("finish_reason"))


def event(data: bytes) -> bytes:
    return b"data: " + data + b"\n\n"


class Stream(Response):
    """Server-sent events, sent piece by piece, no faster than the caller reads."""

    def __init__(
        self,
        first: bytes,
        rest: AsyncGenerator[bytes],
        headers: Mapping[str, str],
        status: int = 200,
        api: ApiName = "chat",
    ) -> None:
        """Having `first` in hand means that a failure before it could still get a status of its own."""
        self.status_code = status
        self.init_headers({**headers, **_EVENT_HEADERS})
        self._first = first
        self._rest = rest
        self._api = api

    async def pieces(self) -> AsyncGenerator[bytes]:
        """For a stream that is made of this one, and sent in its place."""
        async with aclosing(self._rest):
            yield self._first
            async for piece in self._rest:
                yield piece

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
                body = as_http_error(error).body()
                named = b"event: error\n" + event(b'{"type":"error",' + body[1:])
                last = gap + (event(body) if self._api == "chat" else named)
                await send({"type": "http.response.body", "body": last, "more_body": True})
                raise
        await send({"type": "http.response.body"})
