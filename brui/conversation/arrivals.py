"""Tells when a socket's audio arrived, which on a server that is behind is earlier than when it is read.

Nothing records that time, so it is inferred. Audio that the reader had to wait for has only just arrived. Audio that
was already waiting is taken to have followed the piece before it in real time, or with no gap if it came in a burst.
"""

import asyncio
from typing import Literal

from brui.clock import Clock

_LATE_S = 0.1
_BURST_S = 0.5
_LAPS = 8
"""A message that is waiting in the socket reaches its reader within this many passes of the event loop."""


class Arrivals:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._state: Literal["waiting", "on time", "behind", "held back"] = "waiting"
        self._ahead_s = 0.0
        self._watch: asyncio.Handle | None = None
        self.latest_s = 0.0
        """When the latest piece arrived, in the clock's monotonic time."""

    def begin(self, duration_s: float) -> None:
        """For each piece, as soon as it is read."""
        self._stop_watching()
        now_s, due_s = self._clock.monotonic_s(), self.latest_s + duration_s
        if self._state == "waiting":
            self._state, self.latest_s, self._ahead_s = "on time", now_s, 0
            due_s = now_s + duration_s
        elif self._state == "on time" and now_s - due_s > _LATE_S:
            # The microphone was off, or the server is slow. The next piece tells which.
            self._state, self.latest_s = "behind", now_s
        elif self._state != "held back":
            self.latest_s = min(now_s, due_s)
        self._ahead_s += max(0, due_s - now_s)
        if self._ahead_s > _BURST_S:
            self.hold_back()

    def end(self) -> None:
        """When the reader goes back to the socket."""
        if self._state != "on time":
            self._count_down(_LAPS)

    def hold_back(self) -> None:
        """The reader pauses on purpose, and what is behind this piece may have come with it."""
        self._stop_watching()
        self._state = "held back"

    def _count_down(self, laps: int) -> None:
        if laps:
            self._watch = asyncio.get_running_loop().call_soon(self._count_down, laps - 1)
        else:
            self._state = "waiting"

    def _stop_watching(self) -> None:
        if self._watch:
            self._watch.cancel()
            self._watch = None
