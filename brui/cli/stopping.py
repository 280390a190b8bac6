"""Lets SIGTERM stop a command as gently as Ctrl-C does."""

import asyncio
import signal
from collections.abc import Awaitable

import typer

LATE_OUTCOME_WAIT_S = 15


class Stoppable:
    """Either signal cancels the work, which lets a started action finish."""

    def __init__(self) -> None:
        self._signal = signal.SIGINT

    @property
    def exit_code(self) -> int:
        """Of a command that was stopped, as shells spell it."""
        return 128 + self._signal

    def run[T](self, work: Awaitable[T]) -> T:
        try:
            return asyncio.run(self._until_signal(work))
        except asyncio.CancelledError:
            if self._signal != signal.SIGTERM:
                raise
            raise typer.Exit(self.exit_code) from None

    async def _until_signal[T](self, work: Awaitable[T]) -> T:
        task, loop = asyncio.current_task(), asyncio.get_running_loop()
        assert task

        def stop(*_: object) -> None:
            if self._signal != signal.SIGTERM and not task.done():  # a second cancel would cut the waiting short
                self._signal = signal.SIGTERM
                loop.call_soon_threadsafe(task.cancel)

        earlier = signal.signal(signal.SIGTERM, stop)
        try:
            return await work
        finally:
            signal.signal(signal.SIGTERM, earlier)
