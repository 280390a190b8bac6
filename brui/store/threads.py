"""Takes a database's blocking calls off the event loop, and gives each a deadline."""

import asyncio
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from brui.errors import StoreError

Job = tuple[Future[Any], Callable[[], Any]]

MAX_QUEUED_TIMEOUTS = 6
"""How many time-outs a call may spend in a queue that is moving."""
_IDLE_S = 60


class StoreThreads:
    """They are daemons, so that one which a stalled database holds cannot keep the process alive."""

    def __init__(self, name: str, most: int, timeout_s: float) -> None:
        self._name = name
        self._most = most
        self._timeout_s = timeout_s
        self._jobs: deque[Job] = deque()
        self._changed = threading.Condition()
        self._threads = self._idle = 0
        self._last_answer_at = 0.0

    async def call[T](self, work: Callable[[], T]) -> T:
        """Raises StoreError at the deadline. Work that has not begun by then never does."""
        future: Future[T] = Future()
        self._submit((future, work))
        answer = asyncio.wrap_future(future)
        try:
            for _ in range(MAX_QUEUED_TIMEOUTS):
                began_at, was_queued = time.monotonic(), not future.running()
                await asyncio.wait([answer], timeout=self._timeout_s)
                if future.done():
                    return future.result()
                if not (was_queued and self._last_answer_at > began_at):
                    break
        finally:
            future.cancel()
            if not answer.cancel() and not answer.cancelled():
                answer.exception()  # or asyncio would log it as never retrieved
        raise StoreError(
            f"The store {self._name} gave no answer in {self._timeout_s:g} s. Check its locks, or raise storeTimeoutMs."
        )

    def _submit(self, job: Job) -> None:
        with self._changed:
            while self._jobs and self._jobs[0][0].cancelled():
                self._jobs.popleft()
            if len(self._jobs) >= self._idle and self._threads < self._most:
                try:
                    threading.Thread(target=self._serve, name="brui-store", daemon=True).start()
                    self._threads += 1
                except RuntimeError as error:
                    if not self._threads:
                        raise StoreError(f"Cannot use the store {self._name}: {error}.") from None
            self._jobs.append(job)
            self._changed.notify()

    def _serve(self) -> None:
        while job := self._next_job():
            future, work = job
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(work())
                    self._last_answer_at = time.monotonic()
                except BaseException as error:
                    future.set_exception(error)

    def _next_job(self) -> Job | None:
        with self._changed:
            self._idle += 1
            has_come = self._changed.wait_for(lambda: self._jobs, _IDLE_S)
            self._idle -= 1
            if has_come:
                return self._jobs.popleft()
            self._threads -= 1
            return None
