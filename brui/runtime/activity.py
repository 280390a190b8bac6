"""What one call into the runtime works with, and how it is cancelled."""

import asyncio
from collections.abc import Callable, Coroutine, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from typing import Any

from brui.config import Configuration
from brui.events import ActionEvent
from brui.inference import Model
from brui.runtime.journal import Journal
from brui.runtime.listeners import Listener
from brui.runtime.options import Metadata
from brui.runtime.planner import Planner
from brui.runtime.record import Step
from brui.runtime.reply import Reply
from brui.runtime.setup.catalog import Catalog
from brui.runtime.setup.registry import Registry
from brui.store import Key
from brui.tracing import Attributes, span


@dataclass(frozen=True, slots=True)
class Application:
    """What all the runs of one `Setup` share."""

    config: Configuration
    catalog: Catalog
    registry: Registry
    model: Model
    model_names: tuple[str, str]
    """Its provider and its own name, for traces."""
    journal: Journal
    system_prompts: dict[bool, str]
    """By whether the run may act."""
    in_background: Callable[[Coroutine[Any, Any, None]], None]

    def model_span(self) -> AbstractContextManager[Attributes]:
        provider, name = self.model_names
        attributes = {"gen_ai.provider.name": provider, "gen_ai.request.model": name}
        return span("chat", name, attributes, remote=provider != "local")


class Cancelled(Exception):
    """The caller cancelled, and the run is at a point where it can stop."""


class Activity:
    """One call of `run`, `resume` or `undo`. It works in a task of its own, which only stops where that is safe."""

    def __init__(self, app: Application, key: Key, metadata: Metadata, listener: Listener) -> None:
        self.app = app
        self.key = key
        self.metadata = metadata
        self.listener = listener
        self.reply = Reply(listener)
        self.planner = Planner(app.catalog, app.registry, metadata.client_tools)
        self.task: asyncio.Task[Any]
        self._cancelled = False
        self._interruptible = False

    def cancel(self) -> None:
        """From any thread. The flag is set at once, so that no call starts while the interruption is on its way."""
        self._cancelled = True
        self.task.get_loop().call_soon_threadsafe(self._interrupt)

    def _interrupt(self) -> None:
        if self._interruptible:
            self._interruptible = False
            self.task.cancel()

    @contextmanager
    def interruptible(self) -> Iterator[None]:
        """Around a wait that has no side effects. Raises Cancelled."""
        if self._cancelled:
            raise Cancelled
        self._interruptible = True
        try:
            yield
        except asyncio.CancelledError:
            self.task.uncancel()
            raise Cancelled from None
        finally:
            self._interruptible = False

    async def checkpoint(self) -> None:
        """Between calls. A reader of the stream has seen all that came before, so leaving it there stops the run."""
        with self.interruptible():
            await asyncio.sleep(0)  # lets the caller's task act on a cancel that a callback has just given it
            if self.listener.queue:
                await self.listener.queue.join()
        if self._cancelled:
            raise Cancelled

    async def announce(self, kind: Any, *steps: Step) -> None:
        if not self.listener.is_deaf:
            for step in steps:
                await self.listener.emit(ActionEvent(kind, step.state()))
