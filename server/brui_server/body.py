"""Reads a request's body within the limits on its size, its time, its values and the sum of all bodies."""

import asyncio

from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.types import Message, Receive

from brui.values import MAX_MESSAGE_VALUES, MAX_VALUES, ValueCounter
from brui_server.config import Limits
from brui_server.errors import HttpError, bad_request
from brui_server.slots import Slots

SLOWEST_BYTES_PER_S = 32 * 2**10
_SMALL_BYTES = 64 * 2**10
"""This much of each body is outside the sum, so that large ones never keep an ordinary request out."""
_PIECE_BYTES = 256 * 2**10


class Body:
    """Its `receive` stands in for the ASGI server's."""

    def __init__(self, receive: Receive, limits: Limits, buffered: Slots) -> None:
        self.size = 0
        self._receive = receive
        self._limits = limits
        self._buffered = buffered
        self._subject: str | None = None
        self._reserved = 0
        self._values: ValueCounter | None = None
        self._max_bytes, self._size_limit = limits.max_body_bytes, "limits.maxBodyBytes"
        self._began_at = asyncio.get_running_loop().time()

    @property
    def values(self) -> int:
        return self._values.count if self._values else 0

    def expect(self, headers: Headers, subject: str | None, *, is_json: bool) -> None:
        """Refuses by the declared length, before a byte is read."""
        self._subject = subject
        if is_json:
            self._values = ValueCounter(MAX_MESSAGE_VALUES if subject else MAX_VALUES)
            if subject and (max_bytes := self._limits.per_user.max_json_bytes) < self._max_bytes:
                self._max_bytes, self._size_limit = max_bytes, "limits.perUser.maxJsonBytes"
        declared = headers.get("content-length", "")
        self._make_room(int(declared) if declared.isdecimal() else 0)

    def release(self) -> None:
        self._buffered.release(self._subject, self._reserved)
        self._reserved = 0

    async def receive(self) -> Message:
        message = await self._receive_in_time()
        data = message.get("body", b"")
        self.size += len(data)
        self._make_room(self.size)
        if self._values:
            try:
                for at in range(0, len(data), _PIECE_BYTES):
                    if at:
                        await asyncio.sleep(0)
                    self._values.feed(data[at : at + _PIECE_BYTES])
            except ValueError as error:
                raise bad_request(f"The body cannot be read: {error}. Send less.") from None
        return message

    async def _receive_in_time(self) -> Message:
        idle_ms, now = self._limits.idle_timeout_ms, asyncio.get_running_loop().time()
        # A byte now and then is never idle, so time has to be earned.
        earned_until = self._began_at + self.size / SLOWEST_BYTES_PER_S
        try:
            async with asyncio.timeout_at(min(now, earned_until) + idle_ms / 1000):
                return await self._receive()
        except TimeoutError:
            text = (
                f"The request's body stalled for {idle_ms} ms (limits.idleTimeoutMs), "
                f"or fell that far behind {SLOWEST_BYTES_PER_S:,} bytes a second."
            )
            raise HttpError(408, "request_timeout", text, {"Connection": "close"}) from None

    def _make_room(self, size: int) -> None:
        if size > self._max_bytes:
            text = f"The request is larger than {self._max_bytes:,} bytes ({self._size_limit}). Send less."
            raise HttpError(413, "request_too_large", text)
        if (more := size - _SMALL_BYTES - self._reserved) > 0:
            self._buffered.acquire(self._subject, more)
            self._reserved += more


async def in_pieces(request: Request) -> Request:
    """The same request, for a parser that must not get all of a large body in one go."""
    body, at = await request.body(), 0

    async def receive() -> Message:
        nonlocal at
        await asyncio.sleep(0)
        at += _PIECE_BYTES
        return {"type": "http.request", "body": body[at - _PIECE_BYTES : at], "more_body": at < len(body)}

    return Request(request.scope, receive)
