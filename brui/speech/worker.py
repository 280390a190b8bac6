"""Runs a model's slow calls off the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Worker:
    """Threads of its own, so that a queue for the model never starves the application's threads.

    Calls run in the order they came, from any event loop. One that is cancelled while it waits never runs.
    """

    def __init__(self, name: str, threads: int = 1) -> None:
        self._pool = ThreadPoolExecutor(threads, f"brui-{name}")

    async def __call__(self, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        return await asyncio.wrap_future(self._pool.submit(function, *arguments))
