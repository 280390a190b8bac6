"""Lets code without an event loop wait for the runtime."""

import asyncio
import atexit
import os
import threading
from collections.abc import Coroutine
from concurrent.futures import Future
from functools import cache
from typing import Any, TypeVar

from brui.errors import UsageError

T = TypeVar("T")

_starting = threading.Lock()


def on_lasting_loop(work: Coroutine[Any, Any, T]) -> Future[T]:
    """Runs `work` on a loop that lasts as long as the process, where connections stay open."""
    with _starting:
        loop = _loop_of(os.getpid())  # a forked child has no thread to serve its parent's loop
    return asyncio.run_coroutine_threadsafe(work, loop)


def wait_for(work: Coroutine[Any, Any, T]) -> T:
    if asyncio._get_running_loop() is not None:
        work.close()
        raise UsageError("run.sync would block the running event loop. Use `await run(...)` here.")
    future = on_lasting_loop(work)
    try:
        return future.result()
    finally:
        future.cancel()  # after Ctrl-C


@cache
def _loop_of(pid: int) -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="brui-sync", daemon=True).start()

    def close_connections() -> None:
        if os.getpid() == pid:
            asyncio.run_coroutine_threadsafe(_wind_down(), loop).result()

    atexit.register(close_connections)
    return loop


async def _wind_down() -> None:
    if others := asyncio.all_tasks() - {asyncio.current_task()}:
        for task in others:
            task.cancel()
        await asyncio.wait(others, timeout=5)
    await asyncio.get_running_loop().shutdown_asyncgens()
