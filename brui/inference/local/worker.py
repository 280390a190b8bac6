"""The model's own process. It and its parent exchange pickled `(number, message)` pairs over its standard streams."""

import logging
import os
import pickle
import sys
import threading
from collections import deque
from concurrent.futures import CancelledError, ThreadPoolExecutor
from datetime import datetime
from functools import partial
from logging.handlers import QueueHandler
from types import SimpleNamespace
from typing import IO, TYPE_CHECKING, Any, NamedTuple

from brui.errors import BruiError, ModelError
from brui.inference.local.names import ENCODER
from brui.inference.model import ModelRequest

if TYPE_CHECKING:
    from brui.inference.local.responder import Responder

log = logging.getLogger("brui")


class Job(NamedTuple):
    request: ModelRequest
    now: datetime


class InTurns[T]:
    """A queue in which users take turns, so that one with many requests holds another up by one."""

    def __init__(self) -> None:
        self._queues: dict[str | None, deque[T]] = {}
        self._served_last: str | None = None
        self._lock = threading.Lock()

    def add(self, subject: str | None, item: T) -> None:
        with self._lock:
            self._queues.setdefault(subject, deque()).append(item)

    def take(self) -> T:
        with self._lock:
            if self._served_last in self._queues:
                self._queues[self._served_last] = self._queues.pop(self._served_last)
            self._served_last, queue = next(iter(self._queues.items()))
            if len(queue) == 1:
                del self._queues[self._served_last]
            return queue.popleft()


def write(pipe: IO[bytes], number: int, message: Any) -> None:
    pipe.write(pickle.dumps((number, message)))
    pipe.flush()


def main(name: str) -> None:
    # Whatever a library prints must not get between the answers.
    to_parent = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    to_the_parents_log: Any = SimpleNamespace(put_nowait=partial(write, to_parent, -1))
    log.addHandler(QueueHandler(to_the_parents_log))
    log.setLevel(logging.DEBUG)
    log.propagate = False
    worker, thread = _Worker(name, to_parent), ThreadPoolExecutor(1)
    waiting: InTurns[tuple[int, Job, threading.Event]] = InTurns()
    cancellations: dict[int, threading.Event] = {}
    while True:
        try:
            number, job = pickle.load(sys.stdin.buffer)
        except EOFError, pickle.UnpicklingError:
            os._exit(0)  # The parent is gone. An orderly exit would wait for a download to end.
        if job:
            cancellations[number] = threading.Event()
            waiting.add(job.request.subject, (number, job, cancellations[number]))
            thread.submit(lambda: worker.answer(*waiting.take()))
        elif cancelled := cancellations.pop(number, None):
            cancelled.set()


class _Worker:
    def __init__(self, name: str, to_parent: IO[bytes]) -> None:
        self._name, self._to_parent = name, to_parent
        self._responder: Responder | None = None

    def answer(self, number: int, job: Job, cancelled: threading.Event) -> None:
        emit = partial(write, self._to_parent, number)
        try:
            self._responder = self._responder or _load(self._name)
            if not cancelled.is_set():
                self._responder.engine.cancelled = cancelled
                self._responder.respond(job.request, job.now, emit)
        except BruiError as error:
            emit(error)
        except CancelledError:
            pass
        except Exception:
            log.exception("The embedded model failed unexpectedly.")
            emit(ModelError("The embedded model failed. The log has the cause."))


def _load(name: str) -> Responder:
    from brui.inference.local.files import cache_folder, find_model
    from brui.inference.local.responder import Responder

    files, prefixes = find_model(name), cache_folder() / "prefixes"
    if files.is_dir():
        from brui.inference.local.onnx.engine import OnnxEngine

        find_model(ENCODER)  # now, so that no later request needs the network
        return Responder(OnnxEngine(files, prefixes))
    from brui.inference.local.llama.engine import LlamaEngine

    return Responder(LlamaEngine(files, prefixes))
