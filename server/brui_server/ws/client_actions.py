"""Runs actions of `type: client` at the other end of a socket."""

import asyncio
from collections.abc import Callable, Iterable
from typing import Any
from uuid import uuid4
from weakref import WeakSet

from brui.clock import Clock
from brui.errors import ActionError, OutcomeUnknown
from brui.runtime import Context
from brui.syrinx.wire import BadMessage, ClientResult, Json, message

RELOAD_S = 8


class Page:
    """A conversation's sockets, one after another. A call that is not sent yet goes to the one that is there now."""

    def __init__(self, clock: Clock, action_timeouts_s: Iterable[float]) -> None:
        self.clock = clock
        # An action that timed out while it waited here would count as unknown, although it was never sent.
        self.reload_s = min([RELOAD_S, *(timeout_s / 2 for timeout_s in action_timeouts_s)])
        self._socket: ClientActions | None = None
        self._earlier: WeakSet[ClientActions] = WeakSet()
        self._changed = asyncio.Event()

    def show_through(self, socket: ClientActions) -> None:
        self._socket = socket
        # A turn that began before a reload may think for long, and plans with what the page has by then.
        for earlier in self._earlier:
            earlier.handlers.update(socket.handlers)
        changed, self._changed = self._changed, asyncio.Event()
        changed.set()

    def leave(self, socket: ClientActions) -> None:
        if self._socket is socket:
            self._socket = None
        self._earlier.add(socket)
        self.clock.call_later(self.reload_s, lambda: self._end_wait_for_reload(socket))

    def _end_wait_for_reload(self, earlier: ClientActions) -> None:
        earlier.handlers.clear()
        earlier.handlers.update(self._socket.handlers if self._socket else {})

    async def socket_with(self, handler: str) -> ClientActions:
        """Waits for a page that is reloading. Raises ActionError."""
        ends_at = self.clock.monotonic_s() + self.reload_s
        while not (self._socket and handler in self._socket.handlers):
            if not await self.clock.wait_for_event(self._changed, ends_at - self.clock.monotonic_s()):
                raise ActionError("The page was closed first.")
        return self._socket


class ClientActions:
    """Those of one socket."""

    def __init__(self, send: Callable[[Json], bool]) -> None:
        self._send = send
        self._page: Page | None = None
        self._is_closed = False
        self._calls: dict[str, asyncio.Future[ClientResult | None]] = {}
        self.handlers: dict[str, Callable[..., Any]] = {}
        """Changed in place, so that a running turn looks each handler up as it is now."""

    def serve(self, page: Page) -> None:
        self._page = page
        page.show_through(self)

    def offer(self, names: Iterable[str]) -> None:
        self.handlers.clear()
        self.handlers.update((name, self._handler(name)) for name in names)
        if self._page and not self._is_closed:
            self._page.show_through(self)

    def resolve(self, result: ClientResult) -> None:
        if (call := self._calls.pop(result.call_id, None)) is None:
            raise BadMessage("This socket has no open call with that callId.")
        if not call.done():
            call.set_result(result)

    def close(self) -> None:
        """Its running turns may plan with its handlers a little longer, as the page may only be reloading."""
        self._is_closed = True
        if self._page:
            self._page.leave(self)
        for call in self._calls.values():
            if not call.done():
                call.set_result(None)
        self._calls.clear()

    def _handler(self, name: str) -> Callable[..., Any]:
        # A parameter with the name of one of the tool's arguments would receive only that one.
        async def handler(all_arguments_: dict[str, Any], context_: Context) -> Any:
            assert self._page
            socket = await self._page.socket_with(name)
            return await socket._call(name, all_arguments_, context_.result)

        return handler

    async def _call(self, name: str, arguments: dict[str, Any], undone_result: Any) -> Any:
        call_id = f"call-{uuid4()}"
        if not self._send(
            message("brui_tool_call", callId=call_id, name=name, arguments=arguments, result=undone_result)
        ):
            raise ActionError("The page was closed first.")
        self._calls[call_id] = asyncio.get_running_loop().create_future()
        answer = await self._calls[call_id]
        if answer is None or answer.outcome == "unknown":
            raise OutcomeUnknown
        if answer.outcome == "failed":
            raise ActionError
        return answer.result
