"""`Setup` and the runtime that it returns: thin views of one stream of events."""

from collections.abc import AsyncGenerator, Callable, Mapping
from functools import partial
from typing import Any, Self

from brui.config import ConfigSource, Configuration
from brui.errors import UsageError
from brui.events import Event, ExecutionResult
from brui.inference import Completion, Model
from brui.runtime import operations
from brui.runtime.activity import Activity, Operation
from brui.runtime.application import Application
from brui.runtime.approval import Approval, read_approval
from brui.runtime.asking import Prepared, model_request
from brui.runtime.intake import context_json, input_problem, new_record
from brui.runtime.options import Events, EventsLike, Metadata, MetadataLike, check_id, read_options
from brui.runtime.planner import Planner
from brui.runtime.record import run_key
from brui.runtime.rehearsal import rehearse
from brui.runtime.running import Running
from brui.runtime.setup.signatures import Function
from brui.runtime.setup.typed import Functions
from brui.store import Key
from brui.threads import wait_for
from brui.values import as_text, json_form


def Setup(config: ConfigSource, functions: Functions = (), *, model: Model | None = None) -> "Runtime":
    """Checks the configuration against the functions, raising one ConfigError that lists every mistake."""
    return Runtime(config, functions, model=model)


class Runtime:
    def __init__(self, config: ConfigSource, functions: Functions = (), *, model: Model | None = None) -> None:
        self._app = Application(config, functions, model)
        self._running = Running()
        self.config: Configuration = self._app.config
        """With the tools, actions and decisions that come from typed functions and MCP servers."""
        self.journal = self._app.journal

    async def __call__(
        self,
        text: str,
        metadata: MetadataLike = None,
        events: EventsLike = None,
        *,
        prepared: Prepared | None = None,
    ) -> ExecutionResult:
        """Failures of the model or of an action come back in the result; they are not raised."""
        return await self._running.result(self._start(text, metadata, events, prepared))

    def sync(self, text: str, metadata: MetadataLike = None, events: EventsLike = None) -> ExecutionResult:
        """For code without an event loop. Callbacks are called in another thread."""
        return wait_for(self(text, metadata, events))

    def stream(
        self,
        text: str,
        metadata: MetadataLike = None,
        events: EventsLike = None,
        *,
        prepared: Prepared | None = None,
    ) -> AsyncGenerator[Event, None]:
        """The run's events, from RunStarted to RunFinished. Closing the stream cancels the run."""
        return self._running.events(self._start(text, metadata, events, prepared))

    async def call(
        self, tool: str, arguments: Mapping[str, Any], metadata: MetadataLike = None, events: EventsLike = None
    ) -> ExecutionResult:
        """Runs one tool call without a model, with the same validation, confirmation, undo and journal."""
        call = tool, json_form(dict(arguments))
        return await self._running.result(self._start(f"{tool} {as_text(call[1])}", metadata, events, call=call))

    async def resume(
        self,
        run_id: str,
        approve: Approval,
        metadata: MetadataLike = None,
        events: EventsLike = None,
        *,
        question_id: str | None = None,
    ) -> ExecutionResult:
        """Answers a suspended run's question. A yes runs the stored plan, never a new one.

        With the suspended result's `question_id`, the answer counts for that question alone.
        """
        return await self._running.result(self._resume(run_id, approve, question_id, metadata, events))

    def stream_resume(
        self,
        run_id: str,
        approve: Approval,
        metadata: MetadataLike = None,
        events: EventsLike = None,
        *,
        question_id: str | None = None,
    ) -> AsyncGenerator[Event, None]:
        return self._running.events(self._resume(run_id, approve, question_id, metadata, events))

    async def undo(self, run_id: str, metadata: MetadataLike = None, events: EventsLike = None) -> ExecutionResult:
        """Reverses a finished run's actions, last first. It succeeds only if nothing of the run stands."""
        return await self._running.result(self._activity(run_id, metadata, events, operations.undo))

    def stream_undo(
        self, run_id: str, metadata: MetadataLike = None, events: EventsLike = None
    ) -> AsyncGenerator[Event, None]:
        return self._running.events(self._activity(run_id, metadata, events, operations.undo))

    async def get(self, run_id: str, metadata: MetadataLike = None) -> ExecutionResult | None:
        """The result so far, or None if this subject has no such run."""
        stored = await self.journal.open(_key(run_id, metadata))
        return self._app.result_of(stored.record) if stored else None

    def cancel(self, run_id: str, metadata: MetadataLike = None) -> None:
        """Stops a run of this process between its calls. Its caller still gets the result."""
        self._running.cancel(_key(run_id, metadata))

    def register(self, name: str, function: Function) -> Callable[[], None]:
        """Adds a function under a free name. The remover that it returns only ever removes this one."""
        return self._app.registry.register(name, function)

    def prepare(self, text: str, metadata: MetadataLike = None) -> Prepared:
        """Asks the model now for a run that may follow. Pass it as `prepared=`, or `discard()` it."""
        record = new_record(self.config, text, read_options(Metadata, metadata))
        is_fit = not input_problem(self.config, record)
        return Prepared(self._app.model, model_request(self._app, record) if is_fit else None)

    async def plan(
        self, text: str, metadata: MetadataLike = None, *, results: Mapping[str, Any] | None = None
    ) -> Completion:
        """The model's first valid answer. Nothing is run or recorded. Raises ModelError.

        `results` maps tools to what they would return. An answer that calls only those gets them, and the model is
        asked again.
        """
        options = read_options(Metadata, metadata)
        record = new_record(self.config, text, options)
        if problem := input_problem(self.config, record):
            raise UsageError(problem)
        planner = Planner(self._app.catalog, self._app.registry, options.client_tools)
        return await rehearse(self._app, planner, record, results or {})

    async def aclose(self, *, wait_s: float = 2) -> None:
        """Cancels this event loop's runs, lets their started calls finish, and closes the model and the store.

        Actions that have timed out get `wait_s` to deliver their outcome.
        """
        await self._running.stop_on_this_loop()
        await self._app.aclose(wait_s)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.aclose()

    def _start(
        self,
        text: str,
        metadata: MetadataLike,
        events: EventsLike,
        prepared: Prepared | None = None,
        call: tuple[str, Any] | None = None,
    ) -> Activity:
        options = read_options(Metadata, metadata)
        record = new_record(self.config, text, options)
        record.request.call = call
        return self._activity(
            record.key.id, options, events, partial(operations.start, record=record, prepared=prepared)
        )

    def _resume(
        self, run_id: str, approve: Approval, question_id: str | None, metadata: MetadataLike, events: EventsLike
    ) -> Activity:
        options = read_options(Metadata, metadata)
        approval, context = read_approval(approve), context_json(options)
        resume = partial(operations.resume, approval=approval, question_id=question_id, context=context)
        return self._activity(run_id, options, events, resume)

    def _activity(self, run_id: str, metadata: MetadataLike, events: EventsLike, operation: Operation) -> Activity:
        options = read_options(Metadata, metadata)
        return Activity(self._app, _key(run_id, options), options, read_options(Events, events), operation)


def _key(run_id: str, metadata: MetadataLike) -> Key:
    check_id("run_id", run_id)
    return run_key(read_options(Metadata, metadata).subject, run_id)
