"""Wraps a route in the key check and the limits, and stops it when its caller hangs up."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from dataclasses import dataclass

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import Message, Receive, Scope, Send

from brui_server.access import Access, Caller
from brui_server.body import Body
from brui_server.config import Limits
from brui_server.shares import Shares
from brui_server.shares.pace import REQUEST_S, UPLOADED_BYTE_S, cost_s
from brui_server.slots import Slots

Handler = Callable[[Request], Awaitable[Response]]
Admit = Callable[[Request], Awaitable[Caller]]


class Guard:
    def __init__(self, access: Access, limits: Limits, shares: Shares) -> None:
        self.access = access
        self.limits = limits
        self.shares = shares
        self.slots = Slots(limits.max_concurrent_requests, "requests", "limits.maxConcurrentRequests")
        self.buffered = Slots(
            max(limits.max_buffered_bytes, limits.max_body_bytes),
            "bytes of large requests",
            "limits.maxBufferedBytes",
            least_per_user=limits.max_body_bytes,
        )

    def route(
        self,
        method: str,
        path: str,
        handler: Handler,
        *,
        admit: Admit | None = None,
        is_a_turn: bool = False,
        is_json: bool = True,
        slots: Slots | None = None,
    ) -> Route:
        """`handler` finds the body already read, and the `Caller` in `request.scope["brui.caller"]`.

        `is_a_turn` is for a route that works for a user outside any conversation, which counts its own turns.
        `slots` is a bound of the route's own.
        """
        guarded = Guarded(self, handler, admit or self.access.admit, is_a_turn, is_json, slots)
        return Route(path, guarded, methods=[method])


@dataclass(frozen=True)
class Guarded:
    guard: Guard
    handler: Handler
    admit: Admit
    is_a_turn: bool
    is_json: bool
    slots: Slots | None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        body = Body(receive, self.guard.limits, self.guard.buffered)
        request = Request(scope, body.receive)
        scope["brui.caller"] = caller = await self.admit(request)
        share = self.guard.shares.of(caller.subject)
        with ExitStack() as held:
            held.callback(body.release)
            if share:
                held.enter_context(share.request())
            body.expect(request.headers, caller.subject, is_json=self.is_json)
            held.enter_context(self.guard.slots.take())
            if self.slots:
                held.enter_context(self.slots.take(caller.subject))
            if share and share.tokens:
                await share.tokens.refresh()
            if share and self.is_a_turn:
                share.check_turn()
                share.count_turn()
            await request.body()
            if share:
                body_s = cost_s(body.size, body.values) if self.is_json else body.size * UPLOADED_BYTE_S
                await share.request_pace.wait_for(REQUEST_S + body_s)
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
