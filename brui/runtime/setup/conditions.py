"""Asks the application's functions that only say yes or no: `when`, `confirm` and `undo_while`."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any

from brui.clock import Clock
from brui.errors import UsageError
from brui.runtime.deps import RunPlain, with_deps
from brui.runtime.inputs import Context
from brui.threads import call_function, result_or_error

log = logging.getLogger("brui")


async def call_condition(function: Callable[..., Any] | None, context: Context, *arguments: Any) -> Any:
    """With the context as its last argument."""
    if function is None:
        raise UsageError("It is not registered.")

    async def call(deps: Any, run_plain: RunPlain) -> Any:
        return await call_function(function, *arguments, replace(context, deps=deps), run_plain=run_plain)

    return await with_deps(context.deps, call)


async def verdict(name: str, ask: Callable[[], Awaitable[Any]], timeout_ms: float, clock: Clock) -> bool | None:
    """None if the function raised or took too long. Each caller then takes the safe side."""

    async def truth() -> bool:
        return bool(await ask())

    task = asyncio.create_task(result_or_error(truth))
    try:
        if not await clock.wait_for_any([task], timeout_ms / 1000):
            log.error("%s timed out after %g ms.", name, timeout_ms)
            return None
    finally:
        task.cancel()
    answer, raised = (None, None) if task.cancelled() else task.result()
    if raised:
        log.error("%s raised.", name, exc_info=raised)
    return None if answer is None else bool(answer)
