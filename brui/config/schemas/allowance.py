"""Bounds the time of a schema check. Both the schema and the value may be a stranger's."""

import time
from collections.abc import Callable
from contextvars import ContextVar

from brui.threads import in_thread

ON_THE_LOOP_S = 0.01
IN_A_THREAD_S = 2.0
"""Of processor time, so that a busy machine refuses no more than an idle one."""
_STRETCH_S = 0.0005


class TooSlow(Exception):
    """The check was given up, so nothing is known about the value."""


class _NeedsThread(BaseException):
    """It passes every handler on its way to `in_time`."""


class _Allowance:
    def __init__(self, *, is_on_the_loop: bool) -> None:
        self.is_on_the_loop = is_on_the_loop
        self.next_look = time.perf_counter() + (ON_THE_LOOP_S if is_on_the_loop else 0)
        self.end = 0.0 if is_on_the_loop else time.thread_time() + IN_A_THREAD_S


_allowance: ContextVar[_Allowance | None] = ContextVar("allowance", default=None)
_in_threads: set[_Allowance] = set()


async def in_time[T](check: Callable[[], T]) -> T:
    """Does `check` at once. If that takes more than a moment, it starts again in a thread, so it may change nothing."""
    token = _allowance.set(_Allowance(is_on_the_loop=True))
    try:
        return check()
    except _NeedsThread:
        pass
    finally:
        _allowance.reset(token)

    def check_in_a_thread() -> T:
        _allowance.set(allowance := _Allowance(is_on_the_loop=False))
        _in_threads.add(allowance)
        try:
            return check()
        finally:
            _in_threads.remove(allowance)

    return await in_thread(check_in_a_thread)


def tick() -> None:
    """For each small step of a check. Raises TooSlow. Outside `in_time`, as in `Setup`, there is no limit."""
    allowance = _allowance.get()
    if allowance and time.perf_counter() > allowance.next_look:
        leave_the_loop()
        if time.thread_time() > allowance.end:
            raise TooSlow
        # Or the event loop would wait 5 ms for the interpreter after each of its system calls. Where there are
        # many checks, they rest longer, so that together they leave it half of the time.
        time.sleep(_STRETCH_S * max(0.2, 2 * (len(_in_threads) - 1)))
        allowance.next_look = time.perf_counter() + _STRETCH_S


def leave_the_loop() -> None:
    """For a step that may have to wait."""
    if (allowance := _allowance.get()) and allowance.is_on_the_loop:
        raise _NeedsThread


def charge(seconds: float) -> None:
    """Counts processor time that another process has spent on this check."""
    if allowance := _allowance.get():
        allowance.end -= seconds
        allowance.next_look = 0
