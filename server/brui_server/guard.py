"""Wraps a route in the key check and the limits, and stops it when its caller hangs up."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import Message, Receive, Scope, Send

from brui_server.access import Access, Caller
from brui_server.config import Limits
from brui_server.errors import HttpError, busy

Handler = Callable[[Request], Awaitable[Response]]
Admit = Callable[[Request], Awaitable[Caller]]


class Slots:
    """Counts the work in progress, and refuses more than `size` of it at once."""

    def __init__(self, size: int, refusal: str) -> None:
        self._free = size
        self._refusal = refusal

    @contextmanager
    def take(self) -> Iterator[None]:
        if self._free <= 0:
            raise busy(self._refusal)
        self._free -= 1
        try:
            yield
        finally:
            self._free += 1


class Guard:
    def __init__(self, access: Access, limits: Limits) -> None:
        self.access = access
        self.limits = limits
        self.slots = Slots(
            limits.max_concurrent_requests,
            f"The server is at its limit of {limits.max_concurrent_requests} requests at once "
            "(limits.maxConcurrentRequests). Try again shortly.",
        )

    def route(self, method: str, path: str, handler: Handler, *, admit: Admit | None = None) -> Route:
        """`handler` finds the body already read, and the `Caller` in `request.scope["brui.caller"]`."""
        return Route(path, Guarded(self, handler, admit or self.access.admit), methods=[method])


@dataclass(frozen=True)
class Guarded:
    guard: Guard
    handler: Handler
    admit: Admit

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        limits = self.guard.limits
        request = Request(scope, _bounded(receive, limits))
        scope["brui.caller"] = await self.admit(request)
        declared = request.headers.get("content-length", "")
        if declared.isdecimal() and int(declared) > limits.max_body_bytes:
            raise _too_large(limits)
        with self.guard.slots.take():
            await request.body()
            await _until_hang_up(self._answer(request, receive, send), receive)

    async def _answer(self, request: Request, receive: Receive, send: Send) -> None:
        async def send_in_time(message: Message) -> None:
            try:
                async with asyncio.timeout(self.guard.limits.idle_timeout_ms / 1000):
                    await send(message)
            except TimeoutError, ConnectionError:
                # A caller that has stopped reading would otherwise hold its slot for ever.
                raise ClientDisconnect from None

        response = await self.handler(request)
        await response(request.scope, receive, send_in_time)


async def _until_hang_up(work: Awaitable[None], receive: Receive) -> None:
    async def watch() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        deadline.reschedule(0)

    try:
        async with asyncio.timeout(None) as deadline:
            watcher = asyncio.create_task(watch())
            try:
                await work
            finally:
                watcher.cancel()
    except TimeoutError:
        if deadline.expired():
            raise ClientDisconnect from None
        raise


def _bounded(receive: Receive, limits: Limits) -> Receive:
    size = 0

    async def receive_within_limits() -> Message:
        nonlocal size
        try:
            async with asyncio.timeout(limits.idle_timeout_ms / 1000):
                message = await receive()
        except TimeoutError:
            text = f"The request's body stalled for {limits.idle_timeout_ms} ms (limits.idleTimeoutMs)."
            raise HttpError(408, "request_timeout", text, {"Connection": "close"}) from None
        size += len(message.get("body", b""))
        if size > limits.max_body_bytes:
            raise _too_large(limits)
        return message

    return receive_within_limits


def _too_large(limits: Limits) -> HttpError:
    text = f"The request is larger than {limits.max_body_bytes:,} bytes (limits.maxBodyBytes). Send less."
    return HttpError(413, "request_too_large", text)
