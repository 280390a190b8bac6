"""Between plain and async code: calls the application's functions of either kind, and lets plain code wait."""

import asyncio
import atexit
import inspect
import logging
import os
import threading
from collections.abc import Awaitable, Callable, Coroutine
from concurrent.futures import Future
from contextlib import suppress
from contextvars import copy_context
from functools import cache, partial
from queue import SimpleQueue
from typing import Any

from brui.errors import UsageError

MAX_THREADS = 4096
_MAX_IDLE_THREADS = 32

_starting = threading.Lock()

type _Inbox = SimpleQueue[tuple[Callable[[], Any], asyncio.Future[Any]]]


class _Threads:
    """Has no queue: work begins at once or never, so nothing can start after it was given up."""

    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        """A forked child has none of its parent's threads."""
        self._idle: list[_Inbox] = []
        self._busy = 0
        self._changed = threading.Condition()

    def start[T](self, function: Callable[[], T]) -> asyncio.Future[T]:
        """Raises RuntimeError if there is no thread to be had."""
        future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        with self._changed:
            inbox = self._idle.pop() if self._idle else self._new_thread()
            self._busy += 1
        inbox.put((function, future))
        return future

    def wait_until_idle(self) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not self._busy)

    def _new_thread(self) -> _Inbox:
        if self._busy >= MAX_THREADS:
            raise RuntimeError(f"it was not started, because {MAX_THREADS:,} plain functions are running")
        inbox: _Inbox = SimpleQueue()
        threading.Thread(target=self._serve, args=[inbox], name="brui-action", daemon=True).start()
        return inbox

    def _serve(self, inbox: _Inbox) -> None:
        while self._serve_next(inbox):
            pass

    def _serve_next(self, inbox: _Inbox) -> bool:
        """Whether the thread stays. It is free before its caller hears of the end, so the next call can have it."""
        function, future = inbox.get()
        try:
            settle = partial(future.set_result, _guarded(function))
        except BaseException as error:
            settle = partial(future.set_exception, error)
        with self._changed:
            self._busy -= 1
            self._changed.notify_all()
            if stays := len(self._idle) < _MAX_IDLE_THREADS:
                self._idle.append(inbox)
        with suppress(RuntimeError):  # the loop has closed meanwhile
            future.get_loop().call_soon_threadsafe(lambda: future.cancelled() or settle())
        return stays


_threads = _Threads()
atexit.register(_threads.wait_until_idle)  # a function that is cut off would be left half done


def after_fork(reset: Callable[[], None]) -> None:
    """Has `reset` called in each forked child, on systems that fork."""
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=reset)


after_fork(_threads.forget)


async def in_thread[T](function: Callable[[], T]) -> T:
    return await _threads.start(partial(copy_context().run, function))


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
        if (returned := callback(*arguments)) is not None:  # this runs for each streamed word
            await awaited(returned)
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
            _threads.wait_until_idle()
            asyncio.run_coroutine_threadsafe(_wind_down(), loop).result()

    atexit.register(close_connections)
    return loop


async def _wind_down() -> None:
    if others := asyncio.all_tasks() - {asyncio.current_task()}:
        for task in others:
            task.cancel()
        await asyncio.wait(others, timeout=5)
    await asyncio.get_running_loop().shutdown_asyncgens()
