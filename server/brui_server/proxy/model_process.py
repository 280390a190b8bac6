"""A model in a child process.

xllamacpp keeps the interpreter's lock for the seconds in which it loads a model, so on a thread it would stop
every route. Parent and child exchange pickled `(number, message)` pairs over the child's standard streams.
"""

import asyncio
import itertools
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import AsyncGenerator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing, suppress
from functools import cache, partial
from typing import IO, Any

from brui.errors import BruiError, ModelError
from brui.inference.model import Completion, Model, ModelEvent, ModelRequest
from brui.providers import create_provider
from brui_server.monitor import log

Answer = ModelEvent | BruiError


class ModelProcess:
    """Starts its child on first use, and again if that one has died."""

    def __init__(self, provider: str, name: str) -> None:
        self._command = [sys.executable, "-P", "-c", f"import {__name__} as this; this.main()", provider, name]
        self._child: _Child | None = None
        self._numbers = itertools.count()

    async def stream(self, request: ModelRequest) -> AsyncGenerator[ModelEvent, None]:
        if self._child is None or self._child.has_ended:
            self._child = _Child(self._command)
        child, number = self._child, next(self._numbers)
        answers: asyncio.Queue[Answer] = asyncio.Queue()
        loop = asyncio.get_running_loop()
        child.listeners[number] = lambda answer: loop.call_soon_threadsafe(answers.put_nowait, answer)
        child.send(number, request)
        try:
            while not isinstance(answer := await answers.get(), Completion):
                if isinstance(answer, BruiError):
                    raise answer
                yield answer
            yield answer
        finally:
            del child.listeners[number]
            child.send(number, None)

    async def aclose(self) -> None:
        child, self._child = self._child, None
        if child:
            child.process.kill()
            await asyncio.to_thread(child.process.wait)


class _Child:
    def __init__(self, command: list[str]) -> None:
        # In a session of its own it misses Ctrl-C, and so can finish the open streams.
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True)
        self.listeners: dict[int, Callable[[Answer], object]] = {}
        self.has_ended = False
        self._writer = ThreadPoolExecutor(1, "brui-model-writer")
        threading.Thread(target=self._read, name="brui-model-reader", daemon=True).start()

    def send(self, number: int, request: ModelRequest | None) -> None:
        """None cancels. A thread does the writing, since the child reads nothing while it loads."""
        self._writer.submit(self._write, number, request)

    def _write(self, number: int, request: ModelRequest | None) -> None:
        assert self.process.stdin
        try:
            _write(self.process.stdin, number, request)
        except (OSError, ValueError):
            self._tell(number, _died())

    def _read(self) -> None:
        assert self.process.stdout
        try:
            with suppress(EOFError, OSError, pickle.UnpicklingError), self.process:
                while True:
                    self._tell(*pickle.load(self.process.stdout))
        finally:
            self.has_ended = True
            for number in list(self.listeners):
                self._tell(number, _died())

    def _tell(self, number: int, answer: Answer) -> None:
        with suppress(KeyError, RuntimeError):  # The caller has left, or its loop is closed.
            self.listeners[number](answer)


def _died() -> ModelError:
    return ModelError(
        "The embedded model's process ended, perhaps for lack of memory. The next request starts it anew."
    )


def _write(pipe: IO[bytes], number: int, message: Any) -> None:
    pipe.write(pickle.dumps((number, message)))
    pipe.flush()


def main() -> None:
    # Whatever a library prints must not get between the answers.
    to_parent = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    asyncio.run(_serve(cache(partial(create_provider, sys.argv[1], name=sys.argv[2])), to_parent))


async def _serve(model: Callable[[], Model], to_parent: IO[bytes]) -> None:
    async def answer(number: int, request: ModelRequest) -> None:
        try:
            async with aclosing(model().stream(request)) as events:
                async for event in events:
                    _write(to_parent, number, event)
        except BruiError as error:
            _write(to_parent, number, error)
        except Exception:
            log.exception("The embedded model failed unexpectedly.")
            _write(to_parent, number, ModelError("The embedded model failed. The server's log has the cause."))

    tasks: dict[int, asyncio.Task[None]] = {}
    while True:
        try:
            number, request = await asyncio.to_thread(pickle.load, sys.stdin.buffer)
        except (EOFError, pickle.UnpicklingError):
            os._exit(0)  # The parent is gone. An orderly exit would wait for a download to end.
        if request is None:
            tasks.pop(number).cancel()
        else:
            tasks[number] = asyncio.create_task(answer(number, request))
