"""`Setup` and the runtime that it returns: thin views of one stream of events."""

import asyncio
import logging
from collections.abc import AsyncGenerator, Awaitable, Callable, Coroutine, Mapping
from contextlib import aclosing
from contextvars import ContextVar
from typing import Any, Self

from brui.config import ConfigSource, Configuration
from brui.errors import ConfigError, ModelError, UsageError
from brui.events import Event, ExecutionResult
from brui.inference import Completion, Model, open_model
from brui.runtime import operations
from brui.runtime.activity import Activity, Application
from brui.runtime.approval import Approval, read_approval
from brui.runtime.asking import Prepared, context_json, input_problem, model_request, new_record
from brui.runtime.blocking import wait_for
from brui.runtime.journal import Journal
from brui.runtime.listeners import Listener
from brui.runtime.options import Events, EventsLike, Metadata, MetadataLike, check_id, read_options
from brui.runtime.planner import MAX_CORRECTIONS, Planner
from brui.runtime.record import new_id, run_key
from brui.runtime.setup.catalog import Catalog, load_configuration
from brui.runtime.setup.outside_tools import OutsideTools
from brui.runtime.setup.registry import Registry
from brui.runtime.setup.signatures import Function
from brui.runtime.setup.typed import Functions, with_functions
from brui.runtime.transcript import result_of, system_prompt
from brui.runtime.values import as_text, json_form
from brui.store import Key, open_store

log = logging.getLogger("brui")

stand_in_model: ContextVar[Model | None] = ContextVar("stand_in_model", default=None)
"""Lets a command that asks no model load an application without that model's key or extra."""

Job = tuple[Key, Metadata, Callable[[Activity], Awaitable[ExecutionResult]]]


def Setup(config: ConfigSource, functions: Functions = (), *, model: Model | None = None) -> "Runtime":
    """Checks the configuration against the functions, raising one ConfigError that lists every mistake."""
    return Runtime(config, functions, model=model)


class Runtime:
    def __init__(self, config: ConfigSource, functions: Functions = (), *, model: Model | None = None) -> None:
        problems: list[str] = []
        written = load_configuration(config, problems)
        self._outside = OutsideTools(written.mcp, problems)
        try:
            self._app = self._assemble(written, functions, model or stand_in_model.get(), problems)
        except BaseException:
            self._outside.close()
            raise
        self.config: Configuration = self._app.config
        """With the tools, actions and decisions that come from typed functions and MCP servers."""
        self.journal = self._app.journal
        self._activities: set[Activity] = set()
        self._background: set[asyncio.Task[None]] = set()

    def _assemble(
        self, written: Configuration, functions: Functions, model: Model | None, problems: list[str]
    ) -> Application:
        config, named = with_functions(written, functions, self._outside.functions, problems)
        catalog = Catalog(config, problems)
        registry = Registry(catalog, named, problems)
        if model is not None and not hasattr(model, "stream"):
            problems.append("model: should be a model object, such as brui.OpenAIModel(client, name).")
        names = type(model).__name__, str(getattr(model, "name", type(model).__name__))
        try:
            journal = Journal(open_store(config.store, config.keep_runs_days), config)
            if model is None and (config.inference or not problems):
                model, names = open_model(config.inference)
        except ConfigError as error:
            problems += error.problems
        if problems or model is None:
            raise ConfigError(*problems)
        prompts = {acts: system_prompt(config, acts=acts) for acts in (True, False)}
        return Application(config, catalog, registry, model, names, journal, prompts, self._in_background)

    async def __call__(
        self,
        text: str,
        metadata: MetadataLike = None,
        events: EventsLike = None,
        *,
        prepared: Prepared | None = None,
    ) -> ExecutionResult:
        """Failures of the model or of an action come back in the result; they are not raised."""
        return await self._result(self._start(text, metadata, prepared), events)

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
        return self._events(self._start(text, metadata, prepared), events)

    async def call(
        self, tool: str, arguments: Mapping[str, Any], metadata: MetadataLike = None, events: EventsLike = None
    ) -> ExecutionResult:
        """Runs one tool call without a model, with the same validation, confirmation, undo and journal."""
        call = tool, json_form(dict(arguments))
        return await self._result(self._start(f"{tool} {as_text(call[1])}", metadata, None, call), events)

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
        return await self._result(self._resume(run_id, approve, question_id, metadata), events)

    def stream_resume(
        self,
        run_id: str,
        approve: Approval,
        metadata: MetadataLike = None,
        events: EventsLike = None,
        *,
        question_id: str | None = None,
    ) -> AsyncGenerator[Event, None]:
        return self._events(self._resume(run_id, approve, question_id, metadata), events)

    async def undo(self, run_id: str, metadata: MetadataLike = None, events: EventsLike = None) -> ExecutionResult:
        """Reverses a finished run's actions, last first. It succeeds only if nothing of the run stands."""
        return await self._result((*_identify(run_id, metadata), operations.undo), events)

    def stream_undo(
        self, run_id: str, metadata: MetadataLike = None, events: EventsLike = None
    ) -> AsyncGenerator[Event, None]:
        return self._events((*_identify(run_id, metadata), operations.undo), events)

    async def get(self, run_id: str, metadata: MetadataLike = None) -> ExecutionResult | None:
        """The result so far, or None if this subject has no such run."""
        page = await self.journal.open(_identify(run_id, metadata)[0])
        return result_of(page.record, self.config.max_result_chars) if page else None

    def cancel(self, run_id: str, metadata: MetadataLike = None) -> None:
        """Stops a run of this process between its calls. Its caller still gets the result."""
        key = _identify(run_id, metadata)[0]
        for activity in list(self._activities):
            if activity.key == key:
                activity.cancel()

    def register(self, name: str, function: Function) -> Callable[[], None]:
        """Adds a function under a free name. The remover that it returns only ever removes this one."""
        return self._app.registry.register(name, function)

    def prepare(self, text: str, metadata: MetadataLike = None) -> Prepared:
        """Asks the model now for a run that may follow. Pass it as `prepared=`, or `discard()` it."""
        record, context = new_record(self._app, run_key(None, ""), text, read_options(Metadata, metadata))
        is_fit = not input_problem(self._app, text, context)
        return Prepared(self._app.model, model_request(self._app, record, context) if is_fit else None)

    async def plan(self, text: str, metadata: MetadataLike = None) -> Completion:
        """The model's first valid answer. Nothing is run or recorded. Raises ModelError."""
        options = read_options(Metadata, metadata)
        record, context = new_record(self._app, run_key(None, ""), text, options)
        if problem := input_problem(self._app, text, context):
            raise UsageError(problem)
        planner = Planner(self._app.catalog, self._app.registry, options.client_tools)
        for _ in range(1 + MAX_CORRECTIONS):
            async with aclosing(self._app.model.stream(model_request(self._app, record, context))) as events:
                [completion] = [event async for event in events if isinstance(event, Completion)]
            record.add(planner.plan(completion, record))
            if not record.rounds[-1].problems:
                return completion
        raise ModelError(f"The model made no valid call. {' '.join(record.rounds[-1].problems)}")

    async def aclose(self, *, wait_s: float = 2) -> None:
        """Cancels this event loop's runs, lets their started calls finish, and closes the model and the store.

        Actions that have timed out get `wait_s` to deliver their outcome.
        """
        loop = asyncio.get_running_loop()
        if activities := [each for each in list(self._activities) if each.task.get_loop() is loop]:
            for activity in activities:
                activity.cancel()
            await asyncio.wait([activity.task for activity in activities])
        if late := [task for task in list(self._background) if task.get_loop() is loop]:
            for task in (await asyncio.wait(late, timeout=wait_s))[1]:
                task.cancel()
        await self._outside.aclose()
        await self._app.model.aclose()
        await self.journal.store.aclose()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.aclose()

    def _start(
        self, text: str, metadata: MetadataLike, prepared: Prepared | None, call: tuple[str, Any] | None = None
    ) -> Job:
        options = read_options(Metadata, metadata)
        key = run_key(options.subject, options.run_id or new_id())
        record, context = new_record(self._app, key, text, options)
        record.request.call = call

        async def start(activity: Activity) -> ExecutionResult:
            try:
                return await operations.start(activity, record, context, prepared)
            finally:
                if prepared:
                    prepared.discard()

        return key, options, start

    def _resume(self, run_id: str, approve: Approval, question_id: str | None, metadata: MetadataLike) -> Job:
        key, options = _identify(run_id, metadata)
        approval, context = read_approval(approve), context_json(options)
        return key, options, lambda activity: operations.resume(activity, approval, question_id, context)

    def _launch(self, job: Job, listener: Listener) -> Activity:
        key, metadata, operation = job
        activity = Activity(self._app, key, metadata, listener)
        activity.task = asyncio.create_task(operations.perform(activity, operation))
        self._activities.add(activity)
        activity.task.add_done_callback(lambda _: self._activities.discard(activity))
        return activity

    async def _result(self, job: Job, events: EventsLike) -> ExecutionResult:
        activity = self._launch(job, Listener(read_options(Events, events)))
        try:
            result: ExecutionResult = await asyncio.shield(activity.task)
            return result
        finally:
            await _stop(activity)

    async def _events(self, job: Job, events: EventsLike) -> AsyncGenerator[Event, None]:
        queue: asyncio.Queue[Event | None] = asyncio.Queue()
        activity = self._launch(job, Listener(read_options(Events, events), queue))
        activity.task.add_done_callback(lambda _: queue.put_nowait(None))
        try:
            while event := await queue.get():
                yield event
                queue.task_done()
            activity.task.result()
        finally:
            await _stop(activity)

    def _in_background(self, work: Coroutine[Any, Any, None]) -> None:
        def forget(task: asyncio.Task[None]) -> None:
            self._background.discard(task)
            if not task.cancelled() and (error := task.exception()):
                log.error("An outcome could not be recorded. %s", error)

        task = asyncio.create_task(work)
        self._background.add(task)
        task.add_done_callback(forget)


def _identify(run_id: str, metadata: MetadataLike) -> tuple[Key, Metadata]:
    check_id("run_id", run_id)
    options = read_options(Metadata, metadata)
    return run_key(options.subject, run_id), options


async def _stop(activity: Activity) -> None:
    """When the caller leaves early, the call that has started still finishes and is recorded."""
    if not activity.task.done():
        activity.cancel()
        await asyncio.wait([activity.task])
