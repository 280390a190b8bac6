"""Runs the application's functions without holding up the event loop."""

import asyncio
import inspect
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import Any

# Threads start on demand. With asyncio's handful, an action could time out while it waited for one.
_threads = ThreadPoolExecutor(4096, "brui-action")


async def in_thread(function: Callable[[], Any]) -> Any:
    result = await asyncio.get_running_loop().run_in_executor(_threads, copy_context().run, _guarded, function)
    return await result if inspect.isawaitable(result) else result


def _guarded(function: Callable[[], Any]) -> Any:
    try:
        return function()
    except StopIteration as error:  # a future cannot carry it, and would never finish
        raise RuntimeError("the function raised StopIteration") from error


async def attempt(prepare: Callable[[], Callable[[], Any]], *, is_async: bool) -> tuple[Any, BaseException | None]:
    """What the prepared call returned, or what it raised. `sys.exit()` in an action fails that action alone."""
    try:
        call = prepare()
        return await (call() if is_async else in_thread(call)), None
    except (Exception, SystemExit) as error:
        return None, error
