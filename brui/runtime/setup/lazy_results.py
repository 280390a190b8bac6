"""A function can return before its work is done: a generator, a coroutine that nobody awaits, or a lazy query."""

import inspect
from collections.abc import AsyncGenerator, Generator, Iterator
from itertools import islice
from typing import Any

from brui.errors import OutcomeUnknown
from brui.plain import is_unfetched
from brui.threads import in_thread

MAX_ITEMS = 100_000


def with_its_rows(result: Any) -> Any:
    """Call it in the function's own thread, to which a connection or a transaction may belong."""
    for query_set in _unfetched_in(result):
        len(query_set)  # it keeps the rows
    if isinstance(result, Iterator) and hasattr(result, "fetchall") and getattr(result, "description", None):
        return _bounded(list(islice(result, MAX_ITEMS + 1)))
    return result


def _unfetched_in(result: Any) -> list[Any]:
    return list(filter(is_unfetched, result.values() if isinstance(result, dict) else [result]))


async def run_to_its_end(result: Any) -> Any:
    """A coroutine's result, or a generator's items as a list. Anything else as it is."""
    while inspect.iscoroutine(result):
        result = await result
    if _unfetched_in(result):  # Django refuses to query on the event loop
        return await in_thread(lambda: with_its_rows(result))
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
