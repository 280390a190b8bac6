"""Runs planned actions and their undos. Each is recorded before it starts, and none is started twice."""

import asyncio
import time
from contextlib import suppress
from itertools import groupby

from brui.errors import StoreError
from brui.runtime.activity import Activity
from brui.runtime.invocation import Invocation
from brui.runtime.journal import Writer
from brui.runtime.record import Call, Round, Step, StepChange


class Executor:
    def __init__(self, activity: Activity, writer: Writer) -> None:
        self._activity = activity
        self._app = activity.app
        self._writer = writer
        self._record = writer.record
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
        action = Invocation(self._activity, self._record, call, step, "action")
        if action.is_possible:
            if not await self._record_start(step, {"started": True}, or_else={"started": False}):
                return
            await self._activity.announce("action_start", step)
            outcome = await action.run()
        else:
            outcome = {"status": "failed", "error": f"The function {step.action!r} is no longer registered."}
        await self._record_outcome(step, outcome)
        await self._activity.announce("action_complete" if step.status == "done" else "action_error", step)

    async def undo(self, call: Call) -> None:
        """Reverses the call's finished actions, last first. An undo that fails does not stop the others."""
        for step in reversed(call.steps):
            if not step.is_undoable:
                continue
            undo = Invocation(self._activity, self._record, call, step, "undo")
            if not undo.is_possible:
                self._record.change(step, error=f"No function to undo {step.action!r} is registered.")
            elif await self._record_start(step, {"undo": "started"}, or_else={"undo": "possible"}):
                await self._record_outcome(step, await undo.run())
            else:
                return
            await self._activity.announce("action_undone" if step.status == "undone" else "action_undo_error", step)

    async def _record_start(self, step: Step, mark: StepChange, *, or_else: StepChange) -> bool:
        """Whether the function may be called: the journal has its start."""
        if self.blocked:
            return False
        self._record.change(step, **mark)
        self._writer.deadlines[step.id] = time.monotonic() + self._app.catalog.actions[step.action].timeout_ms / 1000
        try:
            if await self._writer.save():
                return True
            self.blocked = "Another process took this one for dead, and ended the run."
        except StoreError as error:
            self.blocked = str(error)
        del self._writer.deadlines[step.id]
        self._record.change(step, **or_else)
        return False

    async def _record_outcome(self, step: Step, outcome: StepChange) -> None:
        self._writer.deadlines.pop(step.id, None)
        self._record.change(step, **outcome)
        with suppress(StoreError):  # the change stays due, and the next start or the run's end reports the outage
            await self._writer.save("outcome")
