"""Calls the application's functions. It changes no step: it returns each change, for its caller to record."""

import asyncio
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from brui.config import Action
from brui.errors import OutcomeUnknown, Retry
from brui.runtime.inputs import Context, Metadata
from brui.runtime.journal.record import Call, Record, Step, StepChange
from brui.runtime.journal.storage import Journal
from brui.runtime.run.outcomes import Ended
from brui.runtime.setup.binding import Binding
from brui.runtime.setup.templates import fill, shows_result
from brui.runtime.setup.toolset import Toolset
from brui.threads import result_or_error
from brui.tracing import span
from brui.values import as_text, json_form

Role = Literal["action", "undo", "preview"]
FunctionTask = asyncio.Task[tuple[Any, BaseException | None]]


class StepFunction(NamedTuple):
    """A step's own function, its undo or its preview."""

    call: Call
    step: Step
    action: Action
    role: Role
    name: str
    binding: Binding


class FunctionCaller:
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

    async def preview(self, call: Call, step: Step) -> StepChange:
        if not self._tools.actions[step.action].preview:
            return {"preview": None}
        if preview := self.find(call, step, "preview"):
            return await self.run(preview)
        return {"status": "skipped", "error": f"No function to preview {step.action!r} is registered."}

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
            return self._outcome(function, running)
        error = f"{function.name} timed out after {timeout_ms:g} ms."
        if function.role == "preview":
            running.cancel()
            return {"status": "skipped", "error": error}
        # It is not cancelled: that would leave it half done, and a thread cannot be stopped anyway.
        self._journal.in_background(self._record_late(function, running))
        return {"status": "unknown", "error": error}

    async def _record_late(self, function: StepFunction, running: FunctionTask) -> None:
        await running
        late: StepChange = {"error": None, **self._outcome(function, running)}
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
            locale=self._record.request.locale,
            time_zone=self._record.request.time_zone,
            results={name: self._result(*found) for name, found in done.items()},
            result=self._result(function.call, function.step) if function.role == "undo" else None,
        )

    def _result(self, call: Call, step: Step) -> Any:
        if step.returned:
            return step.returned[0]
        binding = self._tools.binding(call.tool, step.action, step.action)
        return binding.restore(step.result) if binding else step.result

    def _outcome(self, function: StepFunction, task: FunctionTask) -> StepChange:
        value, raised = (None, OutcomeUnknown()) if task.cancelled() else task.result()
        ended = Ended(function.name, value, raised, function.step.arguments)
        is_look_up = function.role == "preview" or function.step.read_only
        failure = ended.failure(is_look_up=is_look_up)
        if function.role == "preview":
            text = None if ended.value is None else as_text(json_form(ended.value)).strip()
            return {**failure, "status": "skipped"} if failure else {"preview": text}
        if isinstance(ended.raised, OutcomeUnknown) or (not is_look_up and ended.may_have_taken_effect):
            return {**failure, "status": "unknown"}
        is_a_hidden_false = ended.value is False and (function.role == "undo" or self._hides_its_result(function))
        if is_a_hidden_false and not is_look_up:
            failure = {"error": f"{function.name} returned False."}
        if function.role == "undo":
            return {**failure, "status": "done", "undo": "failed"} if failure else {"status": "undone"}
        kept: StepChange = {"result": json_form(ended.value), "returned": (ended.value,)}
        if failure:
            return {**failure, **kept, "status": "failed", "may_retry": isinstance(ended.raised, Retry)}
        step, template = function.step, None if is_a_hidden_false else _message_of(function.action)
        message = template and fill(template, step.defaults | step.arguments, kept["result"])
        return {**kept, "status": "done", "message": message}

    def _hides_its_result(self, function: StepFunction) -> bool:
        """Whether the user would be told of a success, with neither them nor the model seeing the result."""
        has_a_message = any(_message_of(self._tools.actions[step.action]) for step in function.call.steps)
        return has_a_message and not shows_result(_message_of(function.action) or "")


def _message_of(action: Action) -> str | None:
    return None if action.follow_up else action.message or None
