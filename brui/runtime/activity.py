"""One call of `run`, `resume` or `undo`: what it works with, its first and last event, and how it is cancelled."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

from brui.errors import StoreError
from brui.events import ActionEvent, ActionEventType, ExecutionResult, RunFinished, RunStarted, RunStatus
from brui.runtime.application import Application
from brui.runtime.listeners import Listener
from brui.runtime.options import Events, Metadata
from brui.runtime.planner import Planner
from brui.runtime.record import Step
from brui.runtime.reply import Reply
from brui.store import Key
from brui.tracing import span

Operation = Callable[["Activity"], Awaitable[ExecutionResult]]


class Cancelled(Exception):
    """The caller cancelled, and the run is at a point where it can stop."""


class Activity:
    """It works in a task of its own, which only stops where that is safe."""

    def __init__(self, app: Application, key: Key, metadata: Metadata, events: Events, operation: Operation) -> None:
        self.app = app
        self.key = key
        self.metadata = metadata
        self.listener = Listener(events)
        self.reply = Reply(self.listener)
        self.planner = Planner(app.catalog, app.registry, metadata.client_tools)
        self.task: asyncio.Task[ExecutionResult]
        self._operation = operation
        self._cancelled = False
        self._interruptible = False

    async def perform(self) -> ExecutionResult:
        phrases = self.app.config.phrases
        await self.listener.emit(RunStarted(self.key.id))
        with span("invoke_agent", "brui", {"gen_ai.agent.name": "brui", "gen_ai.provider.name": "brui"}) as traced:
            try:
                result = await self._operation(self)
            except Cancelled:
                result = await self.refuse("Stopped waiting for the run.", phrases.cancelled, "cancelled")
            except StoreError as error:
                result = await self.refuse(str(error), phrases.unavailable)
            traced |= {"brui.run.id": result.run_id, "brui.run.status": result.status}
            if result.status == "failed":
                traced["error.type"] = "failed"
        await self.listener.emit(RunFinished(result))
        return result

    async def refuse(self, error: str, content: str, status: RunStatus = "failed") -> ExecutionResult:
        """A result that no record stands behind. The caller's history passes through it."""
        await self.reply.say(content)
        history = [dict(message) for message in self.metadata.conversation_history]
        return ExecutionResult(status, self.reply.content, self.key.id, error, messages=history)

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

    async def announce(self, kind: ActionEventType, *steps: Step) -> None:
        if not self.listener.is_deaf:
            for step in steps:
                await self.listener.emit(ActionEvent(kind, step.state()))
