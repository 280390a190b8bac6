"""Small tools that the tests of several packages share."""

import asyncio
import os

import pytest


def require(present, reason):
    """Skips a test whose program or model is missing. CI has to have them all."""
    if not present:
        if os.environ.get("CI"):
            pytest.fail(f"CI must provide this: {reason}")
        pytest.skip(reason)


async def until(condition):
    """Polls a plain or async condition. No outcome depends on how long that takes."""
    async with asyncio.timeout(20):
        while not (await found if asyncio.iscoroutine(found := condition()) else found):
            await asyncio.sleep(0.005)


async def skip_wait(clock, about_s):
    """Moves a ManualClock past a wait of at most this length, once something has begun one."""
    await until(lambda: clock.delays_s and clock.delays_s[0] <= about_s + 1e-6)
    clock.advance(about_s + 1e-6)


async def skipping_waits(clock, work, up_to_s):
    """The result of `work`, for which every wait of at most this length on a ManualClock is over at once."""
    task = asyncio.ensure_future(work)

    def is_done():
        if (delays := clock.delays_s) and delays[0] <= up_to_s + 1e-6:
            clock.advance(delays[0] + 1e-6)
        return task.done()

    await until(is_done)
    return task.result()


async def let_others_run():
    """Lets every other task go as far as it can without I/O or time."""
    for _ in range(200):
        await asyncio.sleep(0)
