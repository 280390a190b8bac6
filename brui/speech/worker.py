"""Runs a model's slow calls off the event loop, and lets live speech go before the rest."""

import asyncio
import os
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import Context, ContextVar
from dataclasses import dataclass
from functools import cache

from brui.threads import after_fork

_PATIENCE_S = 5.0
"""How long one call in the background gives way in all, so that endless live speech cannot starve it."""


@dataclass(slots=True)
class _Call:
    patience_s: float
    is_abandoned: bool = False


class _LiveCalls:
    """Those that wait or run, on any worker: they all compete for the same cores."""

    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        self._count = 0
        self._changed = threading.Condition()

    def add(self, count: int) -> None:
        with self._changed:
            self._count += count
            self._changed.notify_all()

    def wait_until_none(self, timeout_s: float) -> float:
        """Gives the time that is left."""
        deadline = time.monotonic() + timeout_s
        with self._changed:
            self._changed.wait_for(lambda: not self._count, timeout_s)
        return deadline - time.monotonic()


_live = _LiveCalls()
after_fork(_live.forget)
_is_background = ContextVar("is_background", default=False)
_current: ContextVar[_Call | None] = ContextVar("current_call", default=None)


@contextmanager
def in_background() -> Iterator[None]:
    """What is recognised or spoken in here gives way to all that is not."""
    token = _is_background.set(True)
    try:
        yield
    finally:
        _is_background.reset(token)


def checkpoint() -> None:
    """For a worker's call, between its steps: gives way if it should, and ends it if nobody waits for it any more."""
    if call := _current.get():
        if call.patience_s > 0:
            call.patience_s = _live.wait_until_none(call.patience_s)
        if call.is_abandoned:
            raise CancelledError


def core_count() -> int:
    return os.process_cpu_count() or 1


class Worker:
    """Threads of its own, so that a queue for the model never starves the application's threads.

    Calls run in the order they came, from any event loop. One that is cancelled while it waits never runs.
    Those in the background have another queue, and other threads.
    """

    def __init__(self, name: str, threads: int = 1) -> None:
        self.threads = threads
        # One pool for each process, since a forked child has none of its parent's threads.
        self._pool_of = cache(lambda _pid, _is_background: ThreadPoolExecutor(threads, f"brui-{name}"))

    async def __call__[T, *Arguments](self, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        is_background = _is_background.get()
        call = _Call(_PATIENCE_S if is_background else 0)

        def run() -> T:
            _current.set(call)
            checkpoint()
            return function(*arguments)

        live = int(not is_background)
        _live.add(live)  # before it can start, or background work would slip past it
        try:
            future = self._pool_of(os.getpid(), is_background).submit(Context().run, run)
        except RuntimeError:  # there is no thread for it
            _live.add(-live)
            raise
        future.add_done_callback(lambda _: _live.add(-live))
        try:
            return await asyncio.wrap_future(future)
        finally:
            call.is_abandoned = True
