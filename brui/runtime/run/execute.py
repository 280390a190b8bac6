"""Stage 4: runs planned actions and their undos. Each is recorded before it starts, and none is started twice."""

import asyncio
import logging
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import groupby
from typing import Any, Literal, NamedTuple

from brui.config import Action
from brui.config.phrases import Phrases
from brui.errors import ActionError, OutcomeUnknown, Retry, StoreError
from brui.runtime.inputs import Context, Metadata
from brui.runtime.journal.record import Call, Record, Round, Step, StepChange
from brui.runtime.journal.storage import Journal, Writer
from brui.runtime.run.channel import Channel
from brui.runtime.run.ending import Ending
from brui.runtime.run.task import RunTask
from brui.runtime.setup.binding import Binding
from brui.runtime.setup.templates import fill
from brui.runtime.setup.toolset import Toolset
from brui.threads import result_or_error
from brui.tracing import span
from brui.values import as_text, cut, json_form, valid_text

log = logging.getLogger("brui")

MAX_REASON_CHARS = 1000

Role = Literal["action", "undo", "preview"]
FunctionTask = asyncio.Task[tuple[Any, BaseException | None]]


class Executor:
    def __init__(
        self,
        writer: Writer,
        tools: Toolset,
        functions: FunctionCaller,
        task: RunTask,
        channel: Channel,
        phrases: Phrases,
    ) -> None:
        self._writer = writer
        self._record = writer.record
        self._tools = tools
        self._functions = functions
        self._task = task
        self._channel = channel
        self._phrases = phrases
        self._queued: list[Step] = []
        """Those that were announced as pending, and so are owed a last event."""
        self._journal_problem: str | None = None
        """Once a start could not be recorded, nothing more may start."""

    async def execute(self, round: Round) -> Ending | None:
        """None if the run may go on. Raises Cancelled between calls."""
        self._queued = round.pending_steps
        await self._channel.emit_steps("action_pending", *self._queued)
        await self._run_until_one_is_not_done(round)
        if self._journal_problem:
            return Ending("failed", self._journal_problem, self._phrases.unavailable)
        troubled = [step for step in round.steps if step.status in ("failed", "unknown")]
        if fatal := [step for step in troubled if not step.may_retry]:
            failed_undos = [step for step in round.steps if step.undo == "failed"]
            return Ending("failed", " ".join(str(step.error) for step in fatal + failed_undos))
        if any(step.status == "declined" for step in round.steps):
            # After a no, the model is not asked again: it might raise the same request.
            return Ending("failed", troubled[0].error) if troubled else Ending("done")
        if troubled:  # each raised Retry, so the model may try again
            await self.skip_the_rest(None)
        return None

    async def skip_the_rest(self, why: str | None) -> None:
        self._record.close_open_steps(why)
        queued, self._queued = self._queued, []
        await self._channel.emit_steps("action_skipped", *(step for step in queued if step.status == "skipped"))

    async def undo(self, call: Call) -> None:
        """Reverses the call's finished actions, last first. An undo that fails does not stop the others."""
        for step in reversed(call.steps):
            if not step.is_undoable:
                continue
            if not (undo := self._functions.find(call, step, "undo")):
                self._record.change(step, error=f"No function to undo {step.action!r} is registered.")
            elif await self._record_start(undo, {"undo": "started"}, or_else={"undo": "possible"}):
                await self._record_outcome(step, await self._functions.run(undo))
            else:
                return
            await self._channel.emit_steps("action_undone" if step.status == "undone" else "action_undo_error", step)

    async def _run_until_one_is_not_done(self, round: Round) -> None:
        calls = [call for call in round.calls if call.steps and call.steps[0].status == "pending"]
        for are_parallel, neighbours in groupby(calls, self._is_parallel):
            group = list(neighbours)
            batches = [group] if are_parallel else [[call] for call in group]
            for batch in batches:
                await self._task.checkpoint()
                if len(batch) == 1:
                    await self._run_call(batch[0])
                else:
                    await asyncio.gather(*map(self._run_call, batch))
                if not all(call.is_done for call in batch):
                    return

    def _is_parallel(self, call: Call) -> bool:
        return all(step.read_only or self._tools.actions[step.action].parallel for step in call.steps)

    async def _run_call(self, call: Call) -> None:
        for step in call.steps:
            await self._run_step(call, step)
            if step.status == "failed":
                await self.undo(call)
                if step.may_retry and any(each.is_in_effect or each.status == "unknown" for each in call.steps):
                    self._record.change(step, may_retry=False)
            if step.status != "done":
                return

    async def _run_step(self, call: Call, step: Step) -> None:
        if action := self._functions.find(call, step, "action"):
            if not await self._record_start(action, {"started": True}, or_else={"started": False}):
                return
            await self._channel.emit_steps("action_start", step)
            outcome = await self._functions.run(action)
        else:
            outcome = {"status": "failed", "error": f"The function {step.action!r} is no longer registered."}
        await self._record_outcome(step, outcome)
        await self._channel.emit_steps("action_complete" if step.status == "done" else "action_error", step)

    async def _record_start(self, function: StepFunction, mark: StepChange, *, or_else: StepChange) -> bool:
        """Whether the function may be called: the journal has its start."""
        if self._journal_problem:
            return False
        self._record.change(function.step, **mark)
        self._writer.hold_during(function.step, function.action.timeout_ms / 1000)
        try:
            if await self._writer.save():
                return True
            self._journal_problem = "Another process took this one for dead, and ended the run."
        except StoreError as error:
            self._journal_problem = str(error)
        self._writer.stop_holding(function.step)
        self._record.change(function.step, **or_else)
        return False

    async def _record_outcome(self, step: Step, outcome: StepChange) -> None:
        self._writer.stop_holding(step)
        self._record.change(step, **outcome)
        with suppress(StoreError):  # the change stays due, and the next start or the run's end reports the outage
            await self._writer.save("outcome")


class StepFunction(NamedTuple):
    """A step's own function, its undo or its preview."""

    call: Call
    step: Step
    action: Action
    role: Role
    name: str
    binding: Binding


class FunctionCaller:
    """Calls the application's functions. It changes no step: `run` returns the change, for its caller to record."""

    def __init__(self, record: Record, tools: Toolset, metadata: Metadata, journal: Journal) -> None:
        self._record = record
        self._tools = tools
        self._subject = metadata.subject
        self._deps = metadata.deps
        self._journal = journal

    def find(self, call: Call, step: Step, role: Role) -> StepFunction | None:
        """None if it is not registered. A stored run may also outlive its action's place in the configuration."""
        if not (action := self._tools.actions.get(step.action)):
            return None
        name = {"action": action.name, "undo": action.undo, "preview": action.preview}[role]
        if name and (binding := self._tools.binding(call.tool, step.action, name)):
            return StepFunction(call, step, action, role, name, binding)
        return None

    async def run(self, function: StepFunction) -> StepChange:
        name, call_id = function.name, function.call.id
        attributes = {"gen_ai.tool.name": name, "gen_ai.tool.call.id": call_id, "gen_ai.tool.type": "function"}
        with span("execute_tool", name, attributes) as traced:
            change = await self._run_in_time(function)
            if "error" in change:
                traced["error.type"] = "unknown" if change["status"] == "unknown" else "failed"
        return change

    async def _run_in_time(self, function: StepFunction) -> StepChange:
        timeout_ms = function.action.timeout_ms
        running = asyncio.create_task(
            result_or_error(function.binding.call, function.step.arguments, lambda: self._context(function))
        )
        if await self._journal.clock.wait_for_any([running], timeout_ms / 1000):
            return _outcome(function, running)
        error = f"{function.name} timed out after {timeout_ms:g} ms."
        if function.role == "preview":
            running.cancel()
            return {"status": "skipped", "error": error}
        # It is not cancelled: that would leave it half done, and a thread cannot be stopped anyway.
        self._journal.in_background(self._record_late(function, running))
        return {"status": "unknown", "error": error}

    async def _record_late(self, function: StepFunction, running: FunctionTask) -> None:
        await running
        late: StepChange = {"error": None, **_outcome(function, running)}
        await self._journal.amend(self._record.key, [replace(function.step, **late)])

    def _context(self, function: StepFunction) -> Context:
        # Its own call comes last: parallel calls run the same actions, and each has to see its own results.
        calls = [*self._record.calls(), function.call]
        done = {step.action: (call, step) for call in calls for step in call.steps if step.status == "done"}
        return Context(
            run_id=self._record.key.id,
            action_id=function.step.id,
            subject=self._subject,
            deps=self._deps,
            results={name: self._result(*found) for name, found in done.items()},
            result=self._result(function.call, function.step) if function.role == "undo" else None,
        )

    def _result(self, call: Call, step: Step) -> Any:
        if step.returned:
            return step.returned[0]
        binding = self._tools.binding(call.tool, step.action, step.action)
        return binding.restore(step.result) if binding else step.result


def _outcome(function: StepFunction, ended: FunctionTask) -> StepChange:
    value, raised = (None, OutcomeUnknown()) if ended.cancelled() else ended.result()
    failure = _failure(function.name, value, raised)
    if function.role == "preview":
        text = None if value is None else as_text(json_form(value)).strip()
        return {**failure, "status": "skipped"} if failure else {"preview": text}
    if isinstance(raised, OutcomeUnknown):
        return {**failure, "status": "unknown"}
    if function.role == "undo":
        return {**failure, "status": "done", "undo": "failed"} if failure else {"status": "undone"}
    kept: StepChange = {"result": json_form(value), "returned": (value,)}
    if failure:
        return {**failure, **kept, "status": "failed", "may_retry": isinstance(raised, Retry)}
    return {**kept, "status": "done", "message": _message(function.action, function.step, kept["result"])}


def _message(action: Action, step: Step, result: Any) -> str | None:
    if not action.message or action.follow_up:
        return None
    return fill(action.message, step.defaults | step.arguments, result)


def _failure(name: str, value: Any, raised: BaseException | None) -> StepChange:
    """`error` for the application and `reason` for the user, or nothing if the function succeeded."""
    if isinstance(raised, ActionError | OutcomeUnknown):
        reason = valid_text(str(raised))
    elif raised is not None:
        log.error("%s raised.", name, exc_info=raised)
        return {"error": valid_text(f"{name} raised {type(raised).__name__}: {raised}")}
    elif isinstance(value, Mapping) and not value.get("success", not value.get("error")):
        reason = as_text(json_form(value.get("error") or value.get("message") or ""))
    else:
        return {}
    return {
        "error": reason or f"{name} did not succeed.",
        "reason": cut(reason.strip(), MAX_REASON_CHARS) or None,
    }
