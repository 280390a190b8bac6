"""Shares the recogniser among a server's speakers, and knows when it has no room for more."""

import asyncio
from collections.abc import AsyncGenerator, Hashable
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from brui.clock import Clock
from brui.conversation.events import TurnRefused

FULL_S = 2.5
"""Once a sentence has waited this long for the recogniser, a new speaker is turned away."""
OVERFULL_S = 6
"""And now everyone is, unless they are answering a question."""
_CROWD = 4
"""With fewer waiting, it is the recogniser that is slow, and turning speakers away would help nobody."""
_AT_ONCE = 2


class Overloaded(TurnRefused):
    """The server has more speech than it can hear, through no fault of this user."""


class Capacity:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._places: WeakValueDictionary[Hashable, asyncio.Semaphore] = WeakValueDictionary()
        self._waiting: dict[object, float] = {}
        """Since when, oldest first."""

    def check(self, *, is_new: bool) -> None:
        """Raises Overloaded if a sentence that begins now should not be heard."""
        if len(self._waiting) >= _CROWD:
            waited_s = self._clock.monotonic_s() - next(iter(self._waiting.values()))
            if waited_s >= (FULL_S if is_new else OVERFULL_S):
                raise Overloaded("The server is full, and cannot listen just now. Try again shortly, or type.")

    @asynccontextmanager
    async def place_for(self, user: Hashable) -> AsyncGenerator[None]:
        """However many sockets a user has, only a few of their sentences stand in the common queue."""
        async with self._places.setdefault(user, asyncio.Semaphore(_AT_ONCE)):
            self._waiting[ticket := object()] = self._clock.monotonic_s()
            try:
                yield
            finally:
                del self._waiting[ticket]
