"""Lets code without an event loop wait for the runtime."""

import asyncio
import atexit
import os
import threading
from collections.abc import Coroutine
from functools import cache
from typing import Any, TypeVar

from brui.errors import UsageError

T = TypeVar("T")

_starting = threading.Lock()


def wait_for(work: Coroutine[Any, Any, T]) -> T:
    """Runs `work` on one lasting loop, where connections stay open and late outcomes can still arrive."""
    if asyncio._get_running_loop() is not None:
        work.close()
        raise UsageError("run.sync would block the running event loop. Use `await run(...)` here.")
    with _starting:
        loop = _loop_of(os.getpid())  # a forked child has no thread to serve its parent's loop
    future = asyncio.run_coroutine_threadsafe(work, loop)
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
            asyncio.run_coroutine_threadsafe(loop.shutdown_asyncgens(), loop).result()

    atexit.register(close_connections)
    return loop
