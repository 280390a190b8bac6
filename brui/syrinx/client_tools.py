"""The Python client's handlers for actions of `type: client`."""

import inspect
import logging
from collections.abc import Callable
from functools import partial
from typing import Any

from brui.errors import ActionError, UsageError
from brui.runtime.run.outcomes import Ended
from brui.runtime.setup.lazy_results import run_to_its_end
from brui.syrinx.wire import Json, message
from brui.threads import call_function, result_or_error
from brui.values import json_form

log = logging.getLogger("brui")


class ClientTools:
    def __init__(self, on_change: Callable[[], None]) -> None:
        self._on_change = on_change
        self._entries: dict[str, tuple[Callable[..., Any]]] = {}
        """Each in a tuple of its own, by which a remover tells it from a later entry of the same function."""

    @property
    def names(self) -> list[str]:
        return list(self._entries)

    def register(self, name: str, handler: Callable[..., Any]) -> Callable[[], None]:
        if not callable(handler):
            raise UsageError(f"The handler of {name!r} should be a function.")
        if name in self._entries:
            raise UsageError(f"A client tool named {name!r} is already registered. Call its remover first.")
        entry = self._entries[name] = (handler,)
        self._on_change()

        def remove() -> None:
            if self._entries.get(name) is entry:
                del self._entries[name]
                self._on_change()

        return remove

    async def answer(self, call: Json) -> Json:
        """Runs a `brui_tool_call`, and gives its `brui_tool_result`."""
        answer = partial(message, "brui_tool_result", callId=call["callId"])
        if call["name"] not in self._entries:
            return answer(outcome="failed")
        [handler] = self._entries[call["name"]]
        arguments = [call["arguments"], call.get("result")] if _needs_two(handler) else [call["arguments"]]
        result, raised = await result_or_error(_run_whole, handler, *arguments)
        if isinstance(result, Exception):
            raised = result
        if raised is None:
            return answer(outcome="done", result=json_form(result))
        if isinstance(raised, ActionError):
            return answer(outcome="done", result={"success": False, "error": str(raised)})
        if Ended(call["name"], None, raised, call["arguments"]).may_have_taken_effect:
            return answer(outcome="unknown")
        log.error("The client tool %s raised.", call["name"], exc_info=raised)
        return answer(outcome="failed")


async def _run_whole(handler: Callable[..., Any], *arguments: Any) -> Any:
    return await run_to_its_end(await call_function(handler, *arguments))


def _needs_two(handler: Callable[..., Any]) -> bool:
    """An undo with a second parameter gets what its action returned."""
    try:
        inspect.signature(handler).bind(None)
    except (TypeError, ValueError) as error:  # the latter for a built-in without a signature
        return isinstance(error, TypeError)
    return False
