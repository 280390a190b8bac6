"""The embedded model's face to the event loop."""

import asyncio
import threading
from collections.abc import AsyncGenerator, Callable
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from typing import TYPE_CHECKING

from brui.errors import needs_extra
from brui.inference.model import Completion, ModelEvent, ModelRequest

if TYPE_CHECKING:
    from brui.inference.local.responder import Responder

DEFAULT_MODEL = "HuggingFaceTB/SmolLM2-1.7B-Instruct"


class LocalModel:
    """A model on llama.cpp in this process. It loads on first use and serves one request at a time.

    `name` is a hub repository, `owner/repo:file.gguf`, or the path of a GGUF file.
    """

    def __init__(self, name: str = DEFAULT_MODEL) -> None:
        with needs_extra("local", "The embedded model"):
            for library in ("xllamacpp", "gguf", "huggingface_hub", "filelock", "platformdirs"):
                if not find_spec(library):
                    raise ModuleNotFoundError(name=library)
        self.name = name
        self._responder: Responder | None = None
        self._worker = ThreadPoolExecutor(1, "brui-model")

    async def stream(self, request: ModelRequest) -> AsyncGenerator[ModelEvent, None]:
        loop = asyncio.get_running_loop()
        events: asyncio.Queue[ModelEvent | Exception] = asyncio.Queue()
        cancelled = threading.Event()

        def emit(event: ModelEvent | Exception) -> None:
            try:
                loop.call_soon_threadsafe(events.put_nowait, event)
            except RuntimeError:  # The loop is closed.
                cancelled.set()

        job = self._worker.submit(self._respond, request, emit, cancelled)
        try:
            while True:
                event = await events.get()
                if isinstance(event, Exception):
                    raise event
                yield event
                if isinstance(event, Completion):
                    return
        finally:
            cancelled.set()
            job.cancel()

    async def aclose(self) -> None:
        """Frees the memory once the requests before it are answered. A later request loads the model again."""
        if self._responder:
            await asyncio.wrap_future(self._worker.submit(setattr, self, "_responder", None))

    def _respond(
        self, request: ModelRequest, emit: Callable[[ModelEvent | Exception], None], cancelled: threading.Event
    ) -> None:
        try:
            self._responder = self._responder or self._load(cancelled)
            self._responder.engine.cancelled = cancelled
            self._responder.respond(request, emit)
        except Exception as error:
            emit(error)

    def _load(self, cancelled: threading.Event) -> "Responder":
        from brui.inference.local.engine import Engine
        from brui.inference.local.files import cache_folder, find_model
        from brui.inference.local.responder import Responder

        return Responder(Engine(find_model(self.name, cancelled), cache_folder() / "prefixes"))
