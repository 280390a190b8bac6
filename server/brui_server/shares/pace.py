"""Keeps what one user sends to a tenth of the event loop's time, by reading it later."""

import asyncio
from collections.abc import Callable
from time import monotonic

from brui.values import MAX_MESSAGE_VALUES

_PART_OF_THE_LOOP = 0.1
_BURST_S = 0.06
# Generous estimates of the time that it takes to read, check and pass on each of these.
MESSAGE_S = 100e-6
REQUEST_S = 500e-6
TURN_S = 1e-3
UPLOADED_BYTE_S = 5e-9
_BYTE_S = 25e-9
_VALUE_S = 1e-6


class Allowance:
    """It fills at a steady rate up to `size`, and may be overdrawn."""

    def __init__(self, size: float, per_s: float, now_s: Callable[[], float] = monotonic) -> None:
        self._size = self._left = size
        self._per_s = per_s
        self._now_s = now_s
        self._filled_at = now_s()

    def wait_s(self, amount: float = 0) -> float:
        """Until `amount` is left."""
        now = self._now_s()
        self._left = min(self._size, self._left + (now - self._filled_at) * self._per_s)
        self._filled_at = now
        return max(0, amount - self._left) / self._per_s

    def spend(self, amount: float) -> float:
        """Gives the time until all that was spent before this is paid off."""
        wait_s = self.wait_s()
        self._left -= amount
        return wait_s


class Pace:
    """It goes by the machine's time, since that is what it shares out."""

    def __init__(self, scale: float) -> None:
        self._allowance = Allowance(_BURST_S * scale, _PART_OF_THE_LOOP * scale)

    def charge(self, cost_s: float) -> None:
        """For work that could not wait, or less than 0 for work that was spared. The user's next message notices."""
        self._allowance.spend(cost_s)

    async def wait_for(self, cost_s: float, on_wait: Callable[[], None] | None = None) -> None:
        """Returns when work of this cost may begin. If that is not at once, `on_wait` is called first."""
        if wait_s := self._allowance.spend(cost_s):
            if on_wait:
                on_wait()
            await asyncio.sleep(wait_s)


def cost_s(size: int, values: int = 0) -> float:
    """Of JSON."""
    return size * _BYTE_S + min(values, MAX_MESSAGE_VALUES) * _VALUE_S
