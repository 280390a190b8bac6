"""Starting, resuming and undoing a run: who gets to act on a record, and what everyone else is told."""

import logging
from collections.abc import AsyncGenerator, Awaitable, Callable
from dataclasses import replace

from brui.config import Configuration
from brui.errors import StoreError, UsageError
from brui.events import Event, ExecutionResult, RunFinished, RunStarted, RunStatus, Usage
from brui.runtime.inputs import Events, Metadata, check_sentence, context_json
from brui.runtime.journal import wording
from brui.runtime.journal.history import read_history
from brui.runtime.journal.messages import ConversationHistory
from brui.runtime.journal.record import Record, Request, Step, new_id, run_key
from brui.runtime.journal.sdk_messages import chat_messages
from brui.runtime.journal.storage import Writer
from brui.runtime.run.ask import ModelRequests, Prepared
from brui.runtime.run.channel import Channel
from brui.runtime.run.confirm import Confirmation, Kept, apply_approval
from brui.runtime.run.execute import Executor
from brui.runtime.run.functions import FunctionCaller
from brui.runtime.run.loop import Loop
from brui.runtime.run.plan import Planner
from brui.runtime.run.reply import Reply, ReplyText
from brui.runtime.run.task import Cancelled, RunTask
from brui.runtime.setup.caller_tools import CompiledTool, check_caller_tools
from brui.runtime.setup.compiled import Compiled
from brui.runtime.setup.toolset import Toolset
from brui.store import Key, KeyIsSpent
from brui.tracing import span
from brui.values import valid_text

log = logging.getLogger("brui")

NOT_FOUND = "This subject has no run with that run_id. It may have been pruned."
RUN_ID_IS_TAKEN = "This run_id was used for another sentence. Give each request its own run_id."
NEEDS_QUESTION_ID = "The run has asked a further question. To answer it, pass its question_id to resume."

Operation = Callable[["Claim"], Awaitable[ExecutionResult]]
"""`Claim.start`, `Claim.resume` or `Claim.undo`, with its arguments."""


class Claim:
    """One caller's attempt to act on one run. If it wins the record, it puts the stages together."""

    def __init__(
        self, operation: Operation, setup: Compiled, key: Key, metadata: Metadata, events: Events, running: set[RunTask]
    ) -> None:
        self._operation = operation
        self._setup = setup
        self._journal = setup.journal
        self._phrases = setup.config.phrases.for_user(metadata.locale, metadata.time_zone)
        self._brought = check_caller_tools(setup.config, metadata.tools)
        self._requests: ModelRequests | None = None
        self._key = key
        self._metadata = metadata
        self._on_confirm = events.on_confirm_actions
        self._channel = Channel(events)
        self._text = ReplyText(self._channel)
        self._task = RunTask(key, self._channel, running)

    async def result(self) -> ExecutionResult:
        return await self._task.result(self._perform)

    def events(self) -> AsyncGenerator[Event]:
        return self._task.events(self._perform)

    async def start(self, record: Record, prepared: Prepared | None = None) -> ExecutionResult:
        try:
            if problem := input_problem(self._setup.config, record):
                return await self._refuse(problem, self._phrases.nothing_done)
            tools = await self._setup.toolset_for(record, self._metadata)
            writer = self._journal.begin(record)
            while not await writer.save():
                earlier = await self._journal.open(self._key)
                if earlier and earlier.record.request.text != record.request.text:
                    return await self._refuse(RUN_ID_IS_TAKEN, self._phrases.nothing_done)
                if earlier and earlier.record.is_busy:
                    earlier = await self._open_when_idle()
                if earlier and not earlier.record.may_run_again:
                    return await self._replay(earlier.record)
                writer.length = earlier.length if earlier else 0
            return await self._work_on(writer, self._loop(writer, tools, prepared).run())
        finally:
            if prepared:
                prepared.discard()

    async def resume(self, approval: bool | Kept, question_id: str | None, context: str | None) -> ExecutionResult:
        writer = await self._journal.open(self._key)
        if writer and writer.record.awaits_answer_to(question_id):
            record, state = writer.record, writer.record.state
            self._adopt(record.request)
            await self._restore_history(record)
            tools = await self._setup.toolset_for(record, self._metadata)
            why_outdated = await Planner(tools).why_outdated(record.rounds[-1]) if approval else None
            try:
                if not why_outdated:
                    await apply_approval(record, approval, tools)
            except UsageError as error:  # the question stands, so that the answer can be corrected
                await self._text.say(str(error))
                return replace(await self._replay(record), error=str(error), content=self._text.content)
            record.context = context or state.context
            state.status, state.content, state.closing, state.context = "running", "", None, None
            if await writer.save():
                return await self._work_on(writer, self._loop(writer, tools).resume(why_outdated))
        # This answer was to an earlier question, so it is never applied to one that the winner has raised since.
        if writer := await self._open_when_idle():
            result = await self._replay(writer.record)
            return replace(result, error=NEEDS_QUESTION_ID) if writer.record.is_asking and not question_id else result
        return await self._refuse(NOT_FOUND, self._phrases.not_found)

    async def undo(self) -> ExecutionResult:
        while writer := await self._open_when_idle():
            record = writer.record
            self._adopt(record.request)
            if record.state.status == "suspended":
                error = "The run is waiting for an answer. Resume it first."
                return await self._refuse(error, self._phrases.undo_must_wait)
            if not any(step.is_undoable for step in record.steps()):
                return await self._undo_result(record)
            record.state.undoing = True
            if await writer.save():
                await self._work_on(writer, self._undo_calls(writer))
                return await self._undo_result(record)
        return await self._refuse(NOT_FOUND, self._phrases.not_found)

    def _adopt(self, request: Request) -> None:
        _take_preferences(request, self._metadata, self._brought)
        self._phrases = self._setup.config.phrases.for_user(request.locale, request.time_zone)

    async def _restore_history(self, record: Record) -> None:
        history = self._metadata.conversation_history
        if isinstance(history, ConversationHistory):
            record.request.history = read_history(history.before(self._key.id), self._setup.config.max_history_chars)
        else:
            await self._journal.restore_history(record)

    def _loop(self, writer: Writer, tools: Toolset, prepared: Prepared | None = None) -> Loop:
        setup, record, task, channel = self._setup, writer.record, self._task, self._channel
        functions = FunctionCaller(record, tools, self._metadata, setup)
        self._requests = ModelRequests(setup.model, setup.model_name, tools, prepared)
        return Loop(
            record,
            setup.config,
            self._phrases,
            tools,
            task,
            channel,
            self._requests,
            Planner(tools),
            Confirmation(record, tools, functions, task, self._phrases, self._on_confirm),
            Executor(writer, tools, functions, task, channel, self._phrases),
            Reply(record, self._text, channel, self._phrases),
        )

    async def _perform(self) -> ExecutionResult:
        await self._channel.emit(RunStarted(self._key.id))
        with span("invoke_agent", "brui", {"gen_ai.agent.name": "brui", "gen_ai.provider.name": "brui"}) as traced:
            try:
                result = await self._operation(self)
            except Cancelled:
                result = await self._refuse("Stopped waiting for the run.", self._phrases.cancelled, "cancelled")
            except KeyIsSpent as error:
                result = await self._refuse(str(error), self._phrases.handled_before)
            except StoreError as error:
                result = await self._refuse(str(error), self._phrases.unavailable)
            usage = self._requests.usage if self._requests else Usage()
            if (usage, usage.model) != (result.usage, result.usage.model):  # an earlier result has counted the rest
                result = replace(result, usage=usage)
            traced |= {"brui.run.id": result.run_id, "brui.run.status": result.status}
            if result.status == "failed":
                traced["error.type"] = "failed"
        await self._channel.emit(RunFinished(result))
        return result

    async def _work_on(self, writer: Writer, work: Awaitable[None]) -> ExecutionResult:
        """Does the work on a record that this claim has won, and records its end."""
        try:
            await work
            await self._journal.record_end(writer, "outcome")
        except StoreError as error:
            log.error("The end of run %s is not recorded yet. %s", self._key.id, error)
            writer.record.state.error = writer.record.state.error or str(error)
            self._journal.in_background(self._journal.record_end(writer, "background"))
        finally:
            writer.abandon()
        return self._journal.result_of(writer.record)

    async def _undo_calls(self, writer: Writer) -> None:
        record = writer.record
        tools = await self._setup.whole_toolset_for(record, self._metadata)
        functions = FunctionCaller(record, tools, self._metadata, self._setup)
        executor = Executor(writer, tools, functions, self._task, self._channel, self._phrases)
        possible = [step for step in record.steps() if step.undo == "possible"]
        for call in reversed(list(record.calls())):
            await executor.undo(call, on_request=True)
        tried = [step for step in reversed(possible) if step.undo not in ("possible", "lapsed")]
        record.add_to_reply(wording.outcomes(tried, self._phrases))
        record.state.undoing = False

    async def _undo_result(self, record: Record) -> ExecutionResult:
        """Done only if nothing of the run is in effect. The run's own status stays as it was."""
        steps = [step for step in record.steps() if step.is_in_effect or step.status in ("undone", "unknown")][::-1]
        shown = [replace(step, undo="failed") if step.is_in_effect else step for step in steps]
        sentences = wording.outcomes(shown, self._phrases)
        await self._text.say(*sentences or [self._phrases.nothing_to_undo])
        left = [step for step in steps if step.status != "undone"]
        return replace(
            self._journal.result_of(record),
            status="failed" if left else "done",
            options=[],
            content=self._text.content,
            error=" ".join(map(_why_not_undone, left)) or None,
        )

    async def _open_when_idle(self) -> Writer | None:
        with self._task.interruptible():
            return await self._journal.open_when_idle(self._key)

    async def _replay(self, record: Record) -> ExecutionResult:
        await self._text.say(record.state.content)
        return self._journal.result_of(record)

    async def _refuse(self, error: str, content: str, status: RunStatus = "failed") -> ExecutionResult:
        """A result that no record stands behind. The caller's history passes through it."""
        await self._text.say(content)
        history = chat_messages(self._metadata.conversation_history)
        return ExecutionResult(status, self._text.content, self._key.id, error, messages=history)


def _why_not_undone(step: Step) -> str:
    if step.undo == "lapsed":
        return f"The undo of {step.action} no longer applies."
    return step.error or f"{step.action} {'has no undo' if step.undo == 'none' else 'was not undone'}."


def new_record(config: Configuration, text: str, metadata: Metadata, unix_s: float) -> Record:
    check_sentence(text)
    history = read_history(metadata.conversation_history, config.max_history_chars)
    request = Request(valid_text(text), history, metadata.interaction_mode == "Act", unix_s)
    request.has_callers_id = metadata.run_id is not None
    _take_preferences(request, metadata, check_caller_tools(config, metadata.tools))
    key = run_key(metadata.subject, metadata.run_id or new_id())
    record = Record(key, request, context=context_json(metadata))
    if isinstance(metadata.conversation_history, ConversationHistory):
        record.stores_history, request.previous_run = False, metadata.conversation_history.last_recorded_run
        request.done_before = list(metadata.conversation_history.done_before)
    return record


def _take_preferences(request: Request, metadata: Metadata, brought: list[CompiledTool]) -> None:
    """What a resume or an undo leaves out stays as the run began. So does each tool that it began with."""
    known = {tool["name"] for tool in request.tools}
    request.tools += (tool.declaration for tool in brought if tool.name not in known)
    request.instructions = valid_text(metadata.instructions) if metadata.instructions else request.instructions
    request.locale = metadata.locale or request.locale
    request.time_zone = metadata.time_zone or request.time_zone


def input_problem(config: Configuration, record: Record) -> str | None:
    text = record.request.text
    if not text.strip():
        return "The sentence is empty."
    if (size := len(text) + len(record.context or "")) > config.max_input_chars:
        return (
            f"The sentence and its context are too long: {size:,} characters, and the limit is "
            f"{config.max_input_chars:,}. Send less, or raise maxInputChars."
        )
    return None
