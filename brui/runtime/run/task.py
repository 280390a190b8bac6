"""Each run, resume or undo has a task of its own, so that a caller who leaves never cuts an action short."""

import asyncio
from collections.abc import AsyncGenerator, Callable, Coroutine, Iterator
from contextlib import contextmanager
from typing import Any

from brui.events import Event, ExecutionResult
from brui.runtime.run.channel import Channel
from brui.store import Key

Work = Callable[[], Coroutine[Any, Any, ExecutionResult]]


class Cancelled(Exception):
    """The caller cancelled, and the run is at a point where it can stop."""


class RunTask:
    """It stops only at a checkpoint, or in a wait that is marked as interruptible."""

    def __init__(self, key: Key, channel: Channel, running: set[RunTask]) -> None:
        """It is in `running` while it runs."""
        self.key = key
        self._channel = channel
        self._running = running
        self._task: asyncio.Task[ExecutionResult]
        self.is_cancelled = False
        self._is_interruptible = False

    async def result(self, work: Work) -> ExecutionResult:
        self._start(work)
        try:
            return await asyncio.shield(self._task)
        finally:
            await stop(self)

    async def events(self, work: Work) -> AsyncGenerator[Event]:
        stream = self._channel.open_stream()
        self._start(work)
        self._task.add_done_callback(lambda _: stream.put_nowait(None))
        try:
            while event := await stream.get():
                yield event
                stream.task_done()
            self._task.result()
        finally:
            await stop(self)

    @property
    def is_on_this_loop(self) -> bool:
        return self._task.get_loop() is asyncio.get_running_loop()

    def cancel(self) -> None:
        """From any thread. The flag is set at once, so that no call starts while the interruption is on its way."""
        self.is_cancelled = True
        self._task.get_loop().call_soon_threadsafe(self._interrupt)

    @contextmanager
    def interruptible(self) -> Iterator[None]:
        """Around a wait that has no side effects. Raises Cancelled."""
        self.raise_if_cancelled()
        self._is_interruptible = True
        try:
            yield
        except asyncio.CancelledError:
            self._task.uncancel()
            raise Cancelled from None
        finally:
            self._is_interruptible = False

    async def checkpoint(self) -> None:
        """Between calls. A reader of the stream has seen all that came before, so leaving it there stops the run."""
        with self.interruptible():
            await asyncio.sleep(0)  # lets the caller's task act on a cancel that a callback has just given it
            await self._channel.wait_for_reader()
        self.raise_if_cancelled()

    def raise_if_cancelled(self) -> None:
        if self.is_cancelled:
            raise Cancelled

    def _start(self, work: Work) -> None:
        self._task = asyncio.create_task(work())
        self._running.add(self)
        self._task.add_done_callback(lambda _: self._running.discard(self))

    def _interrupt(self) -> None:
        if self._is_interruptible:
            self._is_interruptible = False
            self._task.cancel()


async def stop(*tasks: RunTask) -> None:
    """A call that has started still finishes and is recorded."""
    if unfinished := [each for each in tasks if not each._task.done()]:
        for each in unfinished:
            each.cancel()
        await asyncio.wait([each._task for each in unfinished])
