"""A `deps` that yields: it is entered before each of the application's functions, and left after it."""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable, Generator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncContextDecorator, ContextDecorator, asynccontextmanager, contextmanager
from contextvars import copy_context
from dataclasses import dataclass
from functools import partial
from typing import Any

from brui.threads import in_thread

RunPlain = Callable[[Callable[[], Any]], Awaitable[Any]]
Work = Callable[[Any, RunPlain], Awaitable[Any]]
"""Takes the deps, and the way to call a plain function."""


@dataclass(frozen=True, slots=True)
class YieldingDeps:
    """Stands in a run's metadata for the value that `begin()` yields."""

    begin: Callable[[], Any]


def yields(value: object) -> bool:
    """Whether it is a generator, or what `@contextmanager` makes of one. None of its code has run then."""
    return isinstance(value, Generator | AsyncGenerator | ContextDecorator | AsyncContextDecorator)


async def with_deps(deps: Any, work: Work) -> Any:
    """The generator sees what the work raises, so that it can roll back, but cannot turn that into a success."""
    if not isinstance(deps, YieldingDeps):
        return await work(deps, in_thread)
    begun = manager = deps.begin()
    if isinstance(begun, AsyncGenerator):
        manager = asynccontextmanager(lambda: begun)()
    elif isinstance(begun, Generator):
        manager = contextmanager(lambda: begun)()
    if hasattr(manager, "__aenter__"):
        return await _between(manager.__aenter__, manager.__aexit__, work, in_thread)
    # One thread for all three, since a connection or a transaction may belong to the thread that began it.
    thread, variables = ThreadPoolExecutor(1, "brui-deps"), copy_context()

    def in_that_thread(function: Callable[..., Any], *arguments: Any) -> Awaitable[Any]:
        return asyncio.wrap_future(thread.submit(variables.run, partial(function, *arguments)))

    try:
        enter, leave = partial(in_that_thread, manager.__enter__), partial(in_that_thread, manager.__exit__)
        return await _between(enter, leave, work, in_that_thread)
    finally:
        thread.shutdown(wait=False)


async def _between(
    enter: Callable[[], Awaitable[Any]], leave: Callable[..., Awaitable[Any]], work: Work, run_plain: RunPlain
) -> Any:
    value = await enter()
    try:
        result = await work(value, run_plain)
    except BaseException as error:
        await leave(type(error), error, error.__traceback__)
        raise
    await leave(None, None, None)
    return result
