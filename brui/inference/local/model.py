"""The embedded model's face to the event loop.

The model runs in a child process, since its libraries keep the interpreter's lock for seconds while they load.
"""

import asyncio
import itertools
import logging
import os
import pickle
import subprocess
import sys
import threading
import weakref
from collections.abc import AsyncGenerator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import datetime
from importlib.util import find_spec
from pathlib import Path

from brui.errors import BruiError, ModelError, needs_extra
from brui.inference.framing import latest_sentence
from brui.inference.local import worker
from brui.inference.local.names import DEFAULT_MODEL
from brui.inference.model import Completion, ModelEvent, ModelRequest

_LIBRARIES = (
    *("onnxruntime", "onnx", "llguidance", "xllamacpp", "gguf", "tokenizers", "safetensors", "ml_dtypes"),
    *("huggingface_hub", "filelock", "platformdirs", "psutil", "text_to_num", "pint", "dateutil"),
)

Answer = ModelEvent | BruiError


class LocalModel:
    """A model on this machine. It loads on first use, or again after a crash, and serves one request at a time.

    `name` is a hub repository, `owner/repo:file.gguf`, or the path of a GGUF file. `clock` gives the local time, in
    place of the one that a request tells.
    """

    def __init__(self, name: str = DEFAULT_MODEL, clock: Callable[[], datetime] | None = None) -> None:
        with needs_extra("local", "The embedded model"):
            for library in _LIBRARIES:
                if not find_spec(library):
                    raise ModuleNotFoundError(name=library)
        self.name, self._clock = name, clock
        self._child: _Child | None = None
        self._starting = threading.Lock()
        self._numbers = itertools.count()

    async def stream(self, request: ModelRequest) -> AsyncGenerator[ModelEvent]:
        answers: asyncio.Queue[Answer] = asyncio.Queue()
        loop, number = asyncio.get_running_loop(), next(self._numbers)
        with self._starting:
            if self._child is None or not self._child.is_usable:
                self._child = _Child(self.name)
                weakref.finalize(self, self._child.stop)
            child = self._child
            child.listeners[number] = lambda answer: loop.call_soon_threadsafe(answers.put_nowait, answer)
        now = self._clock() if self._clock else latest_sentence(request.messages).now or datetime.now()
        child.send(number, worker.Job(request, now))
        try:
            while not isinstance(answer := await answers.get(), Completion):
                if isinstance(answer, BruiError):
                    raise answer
                yield answer
            yield answer
        finally:
            del child.listeners[number]
            child.send(number, None)
            if child is not self._child and not child.listeners:
                child.stop()

    async def aclose(self) -> None:
        """Frees the memory once the requests before it are answered. A later request loads the model again."""
        with self._starting:
            child, self._child = self._child, None
        if child and child.is_usable and not child.listeners:
            child.stop()
            await asyncio.to_thread(child.process.wait)


class _Child:
    def __init__(self, name: str) -> None:
        start = (
            f"import sys; sys.path.append(sys.argv[2]); import {worker.__name__} as worker; worker.main(sys.argv[1])"
        )
        command = [sys.executable, "-P", "-c", start, name, str(Path(__file__).parents[3])]
        # In a session of its own it misses Ctrl-C, and so can finish the open streams.
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True)
        self.listeners: dict[int, Callable[[Answer], object]] = {}
        self._parent, self._has_ended = os.getpid(), False
        self._writer = ThreadPoolExecutor(1, "brui-model-writer")
        threading.Thread(target=self._read, name="brui-model-reader", daemon=True).start()

    @property
    def is_usable(self) -> bool:
        """After a fork it belongs to the parent."""
        return not self._has_ended and self._parent == os.getpid()

    def stop(self) -> None:
        if self.is_usable:
            self.process.kill()

    def send(self, number: int, job: worker.Job | None) -> None:
        """None cancels. A thread does the writing, since the child may read nothing while it loads."""
        with suppress(RuntimeError):  # The interpreter is shutting down.
            self._writer.submit(self._write, number, job)

    def _write(self, number: int, job: worker.Job | None) -> None:
        assert self.process.stdin
        try:
            worker.write(self.process.stdin, number, job)
        except OSError, ValueError:
            self._tell(number, _died())
        except pickle.PicklingError, TypeError, AttributeError, RecursionError:
            self._tell(number, ModelError("The embedded model takes only plain data in a request.", status=400))

    def _read(self) -> None:
        assert self.process.stdout
        try:
            with suppress(EOFError, OSError, pickle.UnpicklingError), self.process:
                while True:
                    number, message = pickle.load(self.process.stdout)
                    if not isinstance(message, logging.LogRecord):
                        self._tell(number, message)
                    elif (logger := logging.getLogger(message.name)).isEnabledFor(message.levelno):
                        logger.handle(message)
        finally:
            self._has_ended = True
            for number in list(self.listeners):
                self._tell(number, _died())

    def _tell(self, number: int, answer: Answer) -> None:
        with suppress(KeyError, RuntimeError):  # The caller has left, or its loop is closed.
            self.listeners[number](answer)


def _died() -> ModelError:
    return ModelError(
        "The embedded model's process ended, perhaps for lack of memory. The next request starts it anew."
    )
