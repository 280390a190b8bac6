"""Runs actions of `type: client` at the other end of one socket."""

import asyncio
from collections.abc import Callable, Iterable
from typing import Any
from uuid import uuid4

from brui.errors import ActionError, OutcomeUnknown
from brui.runtime import Context
from brui.syrinx.wire import BadMessage, ClientResult, Json, message


class ClientActions:
    def __init__(self, send: Callable[[Json], bool]) -> None:
        self._send = send
        self._calls: dict[str, asyncio.Future[ClientResult | None]] = {}
        self.handlers: dict[str, Callable[..., Any]] = {}
        """Changed in place, so that a running turn looks each handler up as it is now."""

    def offer(self, names: Iterable[str]) -> None:
        self.handlers.clear()
        self.handlers.update((name, self._handler(name)) for name in names)

    def resolve(self, result: ClientResult) -> None:
        if (call := self._calls.pop(result.call_id, None)) is None:
            raise BadMessage("This socket has no open call with that callId.")
        if not call.done():
            call.set_result(result)

    def close(self) -> None:
        self.handlers.clear()
        for call in self._calls.values():
            if not call.done():
                call.set_result(None)
        self._calls.clear()

    def _handler(self, name: str) -> Callable[..., Any]:
        # A parameter with the name of one of the tool's arguments would receive only that one.
        async def handler(all_arguments_: dict[str, Any], context_: Context) -> Any:
            call_id = f"call-{uuid4()}"
            call = message(
                "brui_tool_call", callId=call_id, name=name, arguments=all_arguments_, result=context_.result
            )
            if not self._send(call):
                raise ActionError("The page was closed first.")
            self._calls[call_id] = asyncio.get_running_loop().create_future()
            answer = await self._calls[call_id]
            if answer is None or answer.outcome == "unknown":
                raise OutcomeUnknown
            if answer.outcome == "failed":
                raise ActionError
            return answer.result

        return handler
