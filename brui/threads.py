"""Between plain and async code: calls the application's functions of either kind, and lets plain code wait."""

import asyncio
import atexit
import inspect
import logging
import os
import threading
from collections.abc import Awaitable, Callable, Coroutine
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from functools import cache, partial
from typing import Any, TypeVar

from brui.errors import UsageError

T = TypeVar("T")

_starting = threading.Lock()


async def in_thread[T](function: Callable[[], T]) -> T:
    return await asyncio.get_running_loop().run_in_executor(_pool(os.getpid()), copy_context().run, _guarded, function)


async def call_function(
    function: Callable[..., Any], *arguments: Any, run_plain: Callable[[Callable[[], Any]], Awaitable[Any]] = in_thread
) -> Any:
    """Awaits an async function. A plain one goes to a thread, so that it does not hold up the event loop."""
    call = partial(function, *arguments)
    return await awaited(call() if is_async(function) else await run_plain(call))


async def result_or_error(function: Callable[..., Any], *arguments: Any) -> tuple[Any, BaseException | None]:
    """What the function returned, or what it raised. `sys.exit()` in an action fails that action alone."""
    try:
        return await call_function(function, *arguments), None
    except (Exception, SystemExit) as error:
        return None, error


async def notify(callback: Callable[..., object], *arguments: Any, log: logging.Logger, name: str) -> None:
    """Calls a plain or async callback on the event loop. One that raises is logged, and changes nothing."""
    try:
        await awaited(callback(*arguments))
    except asyncio.CancelledError:
        if is_being_cancelled():
            raise
        log.info("The callback for %s awaited another task, which was cancelled.", name)
    except Exception:
        log.exception("The callback for %s raised.", name)


async def awaited(value: Any) -> Any:
    return await value if inspect.isawaitable(value) else value


def is_async(function: Callable[..., Any]) -> bool:
    while isinstance(function, partial):
        function = function.func
    return inspect.iscoroutinefunction(function) or inspect.iscoroutinefunction(type(function).__call__)


def is_being_cancelled() -> bool:
    task = asyncio.current_task()
    return task is not None and task.cancelling() > 0


@cache
def _pool(pid: int) -> ThreadPoolExecutor:
    """A forked child needs its own. With asyncio's handful, an action could time out waiting for a thread."""
    return ThreadPoolExecutor(4096, "brui-action")


def _guarded[T](function: Callable[[], T]) -> T:
    try:
        return function()
    except StopIteration as error:  # a future cannot carry it, and would never finish
        raise RuntimeError("the function raised StopIteration") from error


def on_lasting_loop[T](work: Coroutine[Any, Any, T]) -> Future[T]:
    """Runs `work` on a loop that lasts as long as the process, where connections stay open."""
    with _starting:
        loop = _loop_of(os.getpid())  # a forked child has no thread to serve its parent's loop
    return asyncio.run_coroutine_threadsafe(work, loop)


def wait_for[T](work: Coroutine[Any, Any, T]) -> T:
    if _has_running_loop():
        work.close()
        raise UsageError("run.sync would block the running event loop. Use `await run(...)` here.")
    future = on_lasting_loop(work)
    try:
        return future.result()
    finally:
        future.cancel()  # after Ctrl-C


def _has_running_loop() -> bool:
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return False
    return True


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
