"""Where brui gets the time, and how it waits. Tests pass `brui.testing.ManualClock` in its place."""

import asyncio
import time
from collections.abc import Callable, Iterable
from typing import Any, Protocol


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock:
    """The machine's time. Another clock overrides the first four members."""

    skipped_s = 0.0
    """How much time this clock has skipped. A database adds it to its own."""

    def unix_s(self) -> float:
        return time.time()

    def monotonic_s(self) -> float:
        return time.monotonic()

    def call_later(self, delay_s: float, callback: Callable[[], object]) -> Timer:
        """Calls back on the running event loop."""
        return asyncio.get_running_loop().call_later(delay_s, callback)

    def unix_ms(self) -> int:
        return round(self.unix_s() * 1000)

    async def sleep(self, delay_s: float) -> None:
        await (self.wait_for_any((), delay_s) if delay_s > 0 else asyncio.sleep(0))

    async def wait_for_any(self, futures: Iterable[asyncio.Future[Any]], timeout_s: float) -> bool:
        """Whether one was done in time. None of them is cancelled."""
        watched = list(futures)
        woken = asyncio.get_running_loop().create_future()

        def wake(_: object = None) -> None:
            if not woken.done():
                woken.set_result(None)

        timer = self.call_later(timeout_s, wake)
        for future in watched:
            future.add_done_callback(wake)
        try:
            await woken
        finally:
            timer.cancel()
            for future in watched:
                future.remove_done_callback(wake)
        return any(future.done() for future in watched)

    async def wait_for_event(self, event: asyncio.Event, timeout_s: float) -> bool:
        """Whether it was set in time."""
        waiting = asyncio.create_task(event.wait())
        try:
            return await self.wait_for_any([waiting], timeout_s)
        finally:
            waiting.cancel()


SYSTEM_CLOCK = Clock()
