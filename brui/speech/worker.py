"""Runs a model's slow calls off the event loop."""

import asyncio
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import TypeVar, TypeVarTuple

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Worker:
    """Threads of its own, so that a queue for the model never starves the application's threads.

    Calls run in the order they came, from any event loop. One that is cancelled while it waits never runs.
    """

    def __init__(self, name: str, threads: int = 1) -> None:
        # One pool for each process, since a forked child has none of its parent's threads.
        self._pool_of = cache(lambda _pid: ThreadPoolExecutor(threads, f"brui-{name}"))

    async def __call__(self, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        return await asyncio.wrap_future(self._pool_of(os.getpid()).submit(function, *arguments))
