"""One call of one of the application's functions, and what its end means for the step."""

import asyncio
import logging
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Literal

from brui.errors import ActionError, OutcomeUnknown, Retry
from brui.runtime.activity import Activity
from brui.runtime.options import Context
from brui.runtime.record import Call, Record, Step, StepChange
from brui.runtime.setup.binding import Binding
from brui.runtime.setup.templates import fill
from brui.threads import result_or_error
from brui.tracing import span
from brui.values import as_text, cut, json_form, valid_text

log = logging.getLogger("brui")

MAX_REASON_CHARS = 1000

Role = Literal["action", "undo", "preview"]
Attempt = asyncio.Task[tuple[Any, BaseException | None]]


class Invocation:
    """It changes no record: `run` returns the change, and the caller records it."""

    def __init__(self, activity: Activity, record: Record, call: Call, step: Step, role: Role) -> None:
        self._activity = activity
        self._record = record
        self._call = call
        self._step = step
        self._role = role
        # A stored run may outlive its action's place in the configuration.
        action = activity.app.catalog.actions.get(step.action)
        name = action and {"action": action.name, "undo": action.undo, "preview": action.preview}[role]
        self._name = name or ""
        self._binding = activity.planner.binding(call.tool, step.action, self._name)

    @property
    def is_possible(self) -> bool:
        """Whether its function is registered."""
        return self._binding is not None

    async def run(self) -> StepChange:
        assert self._binding
        tool = {"gen_ai.tool.name": self._name, "gen_ai.tool.call.id": self._call.id, "gen_ai.tool.type": "function"}
        with span("execute_tool", self._name, tool) as traced:
            change = await self._run_in_time(self._binding)
            if "error" in change:
                traced["error.type"] = "unknown" if change["status"] == "unknown" else "failed"
        return change

    async def _run_in_time(self, binding: Binding) -> StepChange:
        timeout_ms = self._activity.app.catalog.actions[self._step.action].timeout_ms
        running = asyncio.create_task(result_or_error(binding.call, self._step.arguments, self._context))
        await asyncio.wait([running], timeout=timeout_ms / 1000)
        if running.done():
            return self._outcome(running)
        error = f"{self._name} timed out after {timeout_ms:g} ms."
        if self._role == "preview":
            running.cancel()
            return {"status": "skipped", "error": error}
        # It is not cancelled: that would leave it half done, and a thread cannot be stopped anyway.
        self._activity.app.in_background(self._record_late(running))
        return {"status": "unknown", "error": error}

    async def _record_late(self, running: Attempt) -> None:
        await running
        late: StepChange = {"error": None, **self._outcome(running)}
        await self._activity.app.journal.amend(self._record.key, [replace(self._step, **late)])

    def _outcome(self, ended: Attempt) -> StepChange:
        value, raised = (None, OutcomeUnknown()) if ended.cancelled() else ended.result()
        failure = _failure(self._name, value, raised)
        if self._role == "preview":
            text = None if value is None else as_text(json_form(value)).strip()
            return {**failure, "status": "skipped"} if failure else {"preview": text}
        if isinstance(raised, OutcomeUnknown):
            return {**failure, "status": "unknown"}
        if self._role == "undo":
            return {**failure, "status": "done", "undo": "failed"} if failure else {"status": "undone"}
        kept: StepChange = {"result": json_form(value), "returned": (value,)}
        if failure:
            return {**failure, **kept, "status": "failed", "may_retry": isinstance(raised, Retry)}
        return {**kept, "status": "done", "message": self._message(kept["result"])}

    def _message(self, result: Any) -> str | None:
        step = self._step
        action = self._activity.app.catalog.actions[step.action]
        if not action.message or action.follow_up:
            return None
        return fill(action.message, step.defaults | step.arguments, result)

    def _context(self) -> Context:
        # Its own call comes last: parallel calls run the same actions, and each has to see its own results.
        calls = [*self._record.calls(), self._call]
        done = {step.action: (call, step) for call in calls for step in call.steps if step.status == "done"}
        return Context(
            run_id=self._record.key.id,
            action_id=self._step.id,
            subject=self._activity.metadata.subject,
            deps=self._activity.metadata.deps,
            results={name: self._result(*found) for name, found in done.items()},
            result=self._result(self._call, self._step) if self._role == "undo" else None,
        )

    def _result(self, call: Call, step: Step) -> Any:
        if step.returned:
            return step.returned[0]
        binding = self._activity.planner.binding(call.tool, step.action, step.action)
        return binding.restore(step.result) if binding else step.result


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
