"""`Setup` and the runtime that it returns: thin views of one stream of events."""

import math
from collections.abc import AsyncGenerator, Callable, Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from functools import partial
from typing import Any, Self

from brui.clock import SYSTEM_CLOCK, Clock
from brui.config import ConfigSource, Configuration
from brui.errors import UsageError
from brui.events import Event, ExecutionResult
from brui.inference import Completion, Model, ModelName, ModelRequest
from brui.runtime.inputs import Events, EventsLike, Metadata, MetadataLike, check_id, context_json, read_options
from brui.runtime.journal.record import Record, run_key
from brui.runtime.run.ask import ModelRequests, Prepared
from brui.runtime.run.claims import Claim, Operation, input_problem, new_record
from brui.runtime.run.confirm import Approval, read_approval
from brui.runtime.run.execute import end_lapsed_undos
from brui.runtime.run.functions import FunctionCaller
from brui.runtime.run.plan import Planner
from brui.runtime.run.rehearse import rehearse
from brui.runtime.run.task import RunTask, stop
from brui.runtime.setup.compiled import Compiled
from brui.runtime.setup.signatures import Function
from brui.runtime.setup.toolset import Toolset
from brui.runtime.setup.typed import Functions
from brui.store import Key
from brui.threads import wait_for
from brui.values import as_text, json_copy, json_form


def Setup(
    config: ConfigSource, functions: Functions = (), *, model: Model | None = None, clock: Clock = SYSTEM_CLOCK
) -> Runtime:
    """Checks the configuration against the functions, raising one ConfigError that lists every mistake."""
    return Runtime(config, functions, model=model, clock=clock)


class Runtime:
    def __init__(
        self,
        config: ConfigSource,
        functions: Functions = (),
        *,
        model: Model | None = None,
        clock: Clock = SYSTEM_CLOCK,
    ) -> None:
        self._setup = Compiled(config, functions, model, clock=clock)
        self._running: set[RunTask] = set()
        self.clock = clock
        self.config: Configuration = self._setup.config
        """With the tools, actions and decisions that come from typed functions and MCP servers."""
        self.journal = self._setup.journal

    async def __call__(
        self,
        text: str,
        metadata: MetadataLike = None,
        events: EventsLike = None,
        *,
        prepared: Prepared | None = None,
    ) -> ExecutionResult:
        """Failures of the model or of an action come back in the result; they are not raised."""
        return await self._start(text, metadata, events, prepared).result()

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
    ) -> AsyncGenerator[Event]:
        """The run's events, from RunStarted to RunFinished. Closing the stream cancels the run."""
        return self._start(text, metadata, events, prepared).events()

    async def call(
        self, tool: str, arguments: Mapping[str, Any], metadata: MetadataLike = None, events: EventsLike = None
    ) -> ExecutionResult:
        """Runs one tool call without a model, with the same validation, confirmation, undo and journal."""
        call = tool, json_form(dict(arguments))
        return await self._start(f"{tool} {as_text(call[1])}", metadata, events, call=call).result()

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

        The answer counts only for the question that `question_id` names, or without one, for the run's first.
        """
        return await self._resume(run_id, approve, question_id, metadata, events).result()

    def stream_resume(
        self,
        run_id: str,
        approve: Approval,
        metadata: MetadataLike = None,
        events: EventsLike = None,
        *,
        question_id: str | None = None,
    ) -> AsyncGenerator[Event]:
        return self._resume(run_id, approve, question_id, metadata, events).events()

    async def undo(self, run_id: str, metadata: MetadataLike = None, events: EventsLike = None) -> ExecutionResult:
        """Reverses a finished run's actions, last first. It succeeds only if nothing of the run stands."""
        return await self._claim(run_id, metadata, events, Claim.undo).result()

    def stream_undo(
        self, run_id: str, metadata: MetadataLike = None, events: EventsLike = None
    ) -> AsyncGenerator[Event]:
        return self._claim(run_id, metadata, events, Claim.undo).events()

    async def get(self, run_id: str, metadata: MetadataLike = None) -> ExecutionResult | None:
        """The result so far, or None if this subject has no such run."""
        if not (stored := await self.journal.open(_key(run_id, metadata))):
            return None
        await self.journal.restore_history(stored.record)
        await self._end_lapsed_undos(stored.record, metadata)
        return self.journal.result_of(stored.record)

    async def review_undo(self, run_id: str, metadata: MetadataLike = None) -> None:
        """Asks the `undo_while` of a finished run's actions, and records which undos no longer apply."""
        stored = await self.journal.open(_key(run_id, metadata))
        is_finished = stored and not (stored.record.is_busy or stored.record.is_asking)
        if stored and is_finished and await self._end_lapsed_undos(stored.record, metadata):
            await stored.save()  # if another writer came first, the undo itself asks again

    async def runs(
        self, subject: str | None = None, since: datetime | float | None = None, limit: int = 100
    ) -> list[ExecutionResult]:
        """The latest runs of one subject, or of all, newest first. `since` is a datetime or a Unix time."""
        if subject is not None:
            check_id("subject", subject)
        if not isinstance(since, datetime | int | float | None):
            raise UsageError(f"since should be a datetime or a Unix time, not {type(since).__name__}.")
        if not (isinstance(limit, int) and 0 <= limit < 2**31):
            raise UsageError(f"limit should be a number of runs, not {limit!r}.")
        # A result's `started_at` is rounded to a microsecond, and has to find its own run.
        since_s = since.timestamp() - 1e-6 if isinstance(since, datetime) else -math.inf if since is None else since
        records = await self.journal.latest(limit, subject=subject, since_s=since_s)
        return list(map(self.journal.result_of, records))

    async def forget(self, subject: str) -> None:
        """Erases a user's runs and conversations from the store. A run of theirs starts no further action."""
        check_id("subject", subject)
        for task in list(self._running):
            if task.key.subject == subject:
                task.cancel()
        await self.journal.store.erase(subject)

    async def tools(self, metadata: MetadataLike = None) -> list[Mapping[str, Any]]:
        """The tools that this user would be offered now, in OpenAI's shape."""
        options = read_options(Metadata, metadata)
        return json_copy(list((await self._setup.toolset_for(self._new_record("", options), options)).offered))

    @contextmanager
    def using_model[M: Model](self, model: M) -> Iterator[M]:
        """For tests. The runs that begin or resume meanwhile ask this model, in every thread."""
        setup = self._setup
        own = setup.model, setup.model_name
        setup.model, setup.model_name = model, ModelName.of(model)
        try:
            yield model
        finally:
            setup.model, setup.model_name = own

    def cancel(self, run_id: str, metadata: MetadataLike = None) -> None:
        """Stops a run of this process between its calls. Its caller still gets the result."""
        key = _key(run_id, metadata)
        for task in list(self._running):
            if task.key == key:
                task.cancel()

    def register(self, name: str, function: Function) -> Callable[[], None]:
        """Adds a function under a free name. The remover that it returns only ever removes this one."""
        return self._setup.registry.register(name, function)

    def prepare(self, text: str, metadata: MetadataLike = None) -> Prepared:
        """Asks the model now for a run that may follow. Pass it as `prepared=`, or `discard()` it."""
        options = read_options(Metadata, metadata)
        record = self._new_record(text, options)

        async def write() -> ModelRequest | None:
            if input_problem(self.config, record):
                return None
            return self._model_requests(await self._setup.toolset_for(record, options)).request_for(record)

        return Prepared(self._setup.model, write, record.request.at)

    async def plan(
        self, text: str, metadata: MetadataLike = None, *, results: Mapping[str, Any] | None = None
    ) -> Completion:
        """The model's first valid answer. Nothing is run or recorded. Raises ModelError.

        `results` maps tools to what they would return. An answer that calls only those gets them, and the model is
        asked again.
        """
        options = read_options(Metadata, metadata)
        record = self._new_record(text, options)
        if problem := input_problem(self.config, record):
            raise UsageError(problem)
        tools = await self._setup.toolset_for(record, options)
        return await rehearse(
            record, self._model_requests(tools), Planner(tools), results or {}, self.config.max_rounds
        )

    async def aclose(self, *, wait_s: float = 2) -> None:
        """Cancels this event loop's runs, lets their started calls finish, and closes the model and the store.

        Actions that have timed out get `wait_s` to deliver their outcome.
        """
        await stop(*(task for task in list(self._running) if task.is_on_this_loop))
        await self._setup.aclose(wait_s)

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
    ) -> Claim:
        options = read_options(Metadata, metadata)
        record = self._new_record(text, options)
        record.request.call = call
        return self._claim(record.key.id, options, events, partial(Claim.start, record=record, prepared=prepared))

    def _resume(
        self, run_id: str, approve: Approval, question_id: str | None, metadata: MetadataLike, events: EventsLike
    ) -> Claim:
        options = read_options(Metadata, metadata)
        approval, context = read_approval(approve), context_json(options)
        resume = partial(Claim.resume, approval=approval, question_id=question_id, context=context)
        return self._claim(run_id, options, events, resume)

    def _claim(self, run_id: str, metadata: MetadataLike, events: EventsLike, operation: Operation) -> Claim:
        options, callbacks = read_options(Metadata, metadata), read_options(Events, events)
        return Claim(operation, self._setup, _key(run_id, options), options, callbacks, self._running)

    async def _end_lapsed_undos(self, record: Record, metadata: MetadataLike) -> bool:
        options = read_options(Metadata, metadata)
        tools = await self._setup.whole_toolset_for(record, options)
        return await end_lapsed_undos(record, FunctionCaller(record, tools, options, self._setup))

    def _new_record(self, text: str, metadata: Metadata) -> Record:
        return new_record(self.config, text, metadata, self.clock.unix_s())

    def _model_requests(self, tools: Toolset) -> ModelRequests:
        return ModelRequests(self._setup.model, self._setup.model_name, tools)


def _key(run_id: str, metadata: MetadataLike) -> Key:
    check_id("run_id", run_id)
    return run_key(read_options(Metadata, metadata).subject, run_id)
