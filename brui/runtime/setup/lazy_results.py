"""A function can return before its work is done: a generator behind a decorator, or a coroutine that nobody awaits."""

import inspect
from collections.abc import AsyncGenerator, Generator, Iterator
from itertools import islice
from typing import Any

from brui.errors import OutcomeUnknown
from brui.threads import in_thread

MAX_ITEMS = 100_000


async def run_to_its_end(result: Any) -> Any:
    """A coroutine's result, or a generator's items as a list. Anything else as it is."""
    while inspect.iscoroutine(result):
        result = await result
    if isinstance(result, Generator | map):
        lazy: Iterator[Any] = result
        result = _bounded(await in_thread(lambda: list(islice(lazy, MAX_ITEMS + 1))))
    elif isinstance(result, AsyncGenerator):
        items: list[Any] = []
        async for item in result:
            items.append(item)
            _bounded(items)
        result = items
    if isinstance(result, list) and result and all(map(inspect.iscoroutine, result)):
        return [await each for each in result]
    return result


def _bounded(items: list[Any]) -> list[Any]:
    if len(items) > MAX_ITEMS:
        raise OutcomeUnknown(f"It had not ended after {MAX_ITEMS:,} items.")
    return items
