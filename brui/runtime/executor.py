"""Runs planned actions and their undos. Each is recorded before it starts, and none is started twice."""

import asyncio
import logging
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import Any, Literal

from brui.config import Action
from brui.errors import ActionError, OutcomeUnknown, Retry, StoreError
from brui.runtime.activity import Activity
from brui.runtime.calling import attempt
from brui.runtime.journal import Page
from brui.runtime.options import Context
from brui.runtime.record import Call, Round, Step
from brui.runtime.setup.binding import Binding
from brui.runtime.setup.templates import fill
from brui.runtime.values import as_text, cut, json_form, valid_text
from brui.tracing import span

log = logging.getLogger("brui")

MAX_REASON_CHARS = 1000

Role = Literal["name", "undo", "preview"]
Attempt = asyncio.Task[tuple[Any, BaseException | None]]
Outcome = dict[str, Any]
"""New values for a step's fields."""


class Executor:
    def __init__(self, activity: Activity, page: Page) -> None:
        self._activity = activity
        self._app = activity.app
        self._page = page
        self._record = page.record
        self.blocked: str | None = None
        """Why the journal refuses to record a start, so that nothing more may start."""

    async def execute(self, round: Round) -> None:
        """Stops after the first call that is not done, leaving the rest pending. Raises Cancelled between calls."""
        calls = [call for call in round.calls if call.steps and call.steps[0].status == "pending"]
        await self._activity.announce("action_pending", *(step for call in calls for step in call.steps))
        for together, neighbours in groupby(calls, self._is_parallel):
            group = list(neighbours)
            for batch in [group] if together else [[call] for call in group]:
                await self._activity.checkpoint()
                await (asyncio.gather(*map(self._run_call, batch)) if batch[1:] else self._run_call(batch[0]))
                if not all(call.is_done for call in batch):
                    return

    def _is_parallel(self, call: Call) -> bool:
        actions = self._app.catalog.actions
        return all(step.read_only or actions[step.action].parallel for step in call.steps)

    async def _run_call(self, call: Call) -> None:
        for step in call.steps:
            await self._run_step(call, step)
            if step.status == "failed":
                await self.undo(call)
                if step.may_retry and any(each.stands or each.status == "unknown" for each in call.steps):
                    self._record.change(step, may_retry=False)
            if step.status != "done":
                return

    async def _run_step(self, call: Call, step: Step) -> None:
        if binding := self._binding(call, step, "name"):
            if not await self._record_start(step, {"started": True}):
                return
            await self._activity.announce("action_start", step)
            outcome = await self._call(binding, call, step, "name")
        else:
            outcome = {"status": "failed", "error": f"The function {step.action!r} is no longer registered."}
        await self._record_outcome(step, outcome)
        await self._activity.announce("action_complete" if step.status == "done" else "action_error", step)

    async def undo(self, call: Call) -> None:
        """Reverses the call's finished actions, last first. An undo that fails does not stop the others."""
        for step in reversed(call.steps):
            if not step.is_undoable:
                continue
            if (binding := self._binding(call, step, "undo")) is None:
                self._record.change(step, error=f"No function to undo {step.action!r} is registered.")
            elif await self._record_start(step, {"undo": "started"}):
                await self._record_outcome(step, await self._call(binding, call, step, "undo"))
            else:
                return
            await self._activity.announce("action_undone" if step.status == "undone" else "action_undo_error", step)

    async def preview(self, call: Call, step: Step) -> Outcome:
        """The step's `preview`, or its failure."""
        if not self._app.catalog.actions[step.action].preview:
            return {"preview": None}
        if binding := self._binding(call, step, "preview"):
            return await self._call(binding, call, step, "preview")
        return {"status": "skipped", "error": f"No function to preview {step.action!r} is registered."}

    def _binding(self, call: Call, step: Step, role: Role) -> Binding | None:
        action = self._app.catalog.actions.get(step.action)
        if action is None or call.tool not in self._app.catalog.routes or not (name := getattr(action, role)):
            return None
        return self._activity.planner.binding(name, call.tool, action)

    async def _record_start(self, step: Step, mark: Outcome) -> bool:
        if self.blocked:
            return False
        before = {name: getattr(step, name) for name in mark}
        self._record.change(step, **mark)
        self._page.deadlines[step.id] = time.monotonic() + self._app.catalog.actions[step.action].timeout_ms / 1000
        try:
            if await self._page.save():
                return True
            self.blocked = "Another process took this one for dead, and ended the run."
        except StoreError as error:
            self.blocked = str(error)
        del self._page.deadlines[step.id]
        self._record.change(step, **before)
        return False

    async def _record_outcome(self, step: Step, outcome: Outcome) -> None:
        self._page.deadlines.pop(step.id, None)
        self._record.change(step, **outcome)
        with suppress(StoreError):  # the change stays due, and the next start or the run's end reports the outage
            await self._page.save("outcome")

    async def _call(self, binding: Binding, call: Call, step: Step, role: Role) -> Outcome:
        action = self._app.catalog.actions[step.action]
        name = getattr(action, role)
        attributes = {"gen_ai.tool.name": name, "gen_ai.tool.call.id": call.id, "gen_ai.tool.type": "function"}
        with span("execute_tool", name, attributes) as traced:
            outcome = await self._call_in_time(binding, call, step, action, role)
            if "error" in outcome:
                traced["error.type"] = "unknown" if outcome["status"] == "unknown" else "failed"
        return outcome

    async def _call_in_time(self, binding: Binding, call: Call, step: Step, action: Action, role: Role) -> Outcome:
        context = partial(self._context, call, step, role)
        running = asyncio.create_task(
            attempt(lambda: binding.prepare(step.arguments, context), is_async=binding.is_async)
        )
        await asyncio.wait([running], timeout=action.timeout_ms / 1000)
        if running.done():
            return self._outcome(running, step, action, role)
        error = f"{getattr(action, role)} timed out after {action.timeout_ms:g} ms."
        if role == "preview":
            running.cancel()
            return {"status": "skipped", "error": error}
        # It is not cancelled: that would leave it half done, and a thread cannot be stopped anyway.
        self._app.in_background(self._record_late(running, step, action, role))
        return {"status": "unknown", "error": error}

    async def _record_late(self, running: Attempt, step: Step, action: Action, role: Role) -> None:
        await running
        late: Outcome = {"error": None, **self._outcome(running, step, action, role)}
        await self._app.journal.amend(self._record.key, [replace(step, **late)])

    def _outcome(self, ended: Attempt, step: Step, action: Action, role: Role) -> Outcome:
        value, raised = (None, OutcomeUnknown()) if ended.cancelled() else ended.result()
        failure = _failure(getattr(action, role), value, raised)
        if role == "preview":
            text = None if value is None else as_text(json_form(value)).strip()
            return {**failure, "status": "skipped"} if failure else {"preview": text}
        if isinstance(raised, OutcomeUnknown):
            return {**failure, "status": "unknown"}
        if role == "undo":
            return {**failure, "status": "done", "undo": "failed"} if failure else {"status": "undone"}
        kept = {"result": json_form(value), "returned": (value,)}
        if failure:
            return {**failure, **kept, "status": "failed", "may_retry": isinstance(raised, Retry)}
        message = None
        if action.message and not action.follow_up:
            message = fill(action.message, step.defaults | step.arguments, kept["result"])
        return {**kept, "status": "done", "message": message}

    def _context(self, call: Call, step: Step, role: Role) -> Context:
        done = {
            each.action: (owner, each)
            for owner in self._record.calls()
            for each in owner.steps
            if each.status == "done"
        }
        # Parallel calls run the same actions side by side, and each has to see its own results.
        done |= {each.action: (call, each) for each in call.steps if each.status == "done"}
        return Context(
            run_id=self._record.key.id,
            action_id=step.id,
            subject=self._activity.metadata.subject,
            deps=self._activity.metadata.deps,
            results={name: self._result(*found) for name, found in done.items()},
            result=self._result(call, step) if role == "undo" else None,
        )

    def _result(self, call: Call, step: Step) -> Any:
        if step.returned:
            return step.returned[0]
        binding = self._binding(call, step, "name")
        return binding.restore(step.result) if binding else step.result


def _failure(name: str, value: Any, raised: BaseException | None) -> Outcome:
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
