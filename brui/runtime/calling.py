"""Runs the application's functions without holding up the event loop."""

import asyncio
import inspect
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import cache
from typing import Any


@cache
def _threads(pid: int) -> ThreadPoolExecutor:
    """A forked child needs its own. With asyncio's handful, an action could time out waiting for a thread."""
    return ThreadPoolExecutor(4096, "brui-action")


async def in_thread(function: Callable[[], Any]) -> Any:
    result = await asyncio.get_running_loop().run_in_executor(
        _threads(os.getpid()), copy_context().run, _guarded, function
    )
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
