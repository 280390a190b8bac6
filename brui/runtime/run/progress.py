"""Carries one function's reports of progress from any thread to its run's channel, in order."""

import asyncio
import threading
from dataclasses import replace

from brui.clock import Clock
from brui.events import ActionProgress
from brui.runtime.journal.record import Step
from brui.runtime.run.channel import Channel

UNTHINNED_REPORTS = 200
PAUSE_S = 0.05
"""Past those first reports, only the latest of each pause is passed on, so that a tight loop floods nobody."""


class ProgressFeed:
    def __init__(self, step: Step, channel: Channel, clock: Clock) -> None:
        self._step = step
        self._status = step.status
        """The last reports may be passed on after the step has got its outcome."""
        self._channel = channel
        self._clock = clock
        self._loop = asyncio.get_running_loop()
        self._lock = threading.Lock()
        self._waiting: list[tuple[float, float | None, str | None]] = []
        self._reports = 0
        self._is_awake = False
        self._closed = self._loop.create_future()
        self._sender: asyncio.Task[None] | None = None

    def report(self, done: float, total: float | None, text: str | None) -> None:
        with self._lock:
            if self._closed.done():
                return
            self._reports += 1
            if self._reports > UNTHINNED_REPORTS and self._waiting:
                self._waiting.pop()
            self._waiting.append((done, total, text))
            if not self._is_awake:
                self._is_awake = True
                self._loop.call_soon_threadsafe(self._wake)

    async def close(self) -> None:
        """Passes on what is left. A function that outlives its time-out reports to nobody."""
        with self._lock:
            self._closed.set_result(None)
        await (self._sender if self._sender and not self._sender.done() else self._send())

    def _wake(self) -> None:
        if not self._closed.done():
            self._sender = asyncio.create_task(self._send())

    async def _send(self) -> None:
        while reports := self._take():
            for report in reports:
                await self._channel.emit(ActionProgress(replace(self._step, status=self._status).state(), *report))
            if self._reports > UNTHINNED_REPORTS:
                await self._clock.wait_for_any([self._closed], PAUSE_S)

    def _take(self) -> list[tuple[float, float | None, str | None]]:
        with self._lock:
            reports, self._waiting = self._waiting, []
            self._is_awake = bool(reports)
        return reports
