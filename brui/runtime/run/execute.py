"""Stage 4: runs planned actions and their undos. Each is recorded before it starts, and none is started twice."""

import asyncio
from contextlib import suppress
from itertools import groupby

from brui.config.phrases import Phrases
from brui.errors import StoreError
from brui.runtime.journal.record import Call, Record, Round, Step, StepChange
from brui.runtime.journal.storage import Writer
from brui.runtime.run.channel import Channel
from brui.runtime.run.ending import Ending
from brui.runtime.run.functions import FunctionCaller, StepFunction
from brui.runtime.run.outcomes import MAX_REASON_CHARS
from brui.runtime.run.task import RunTask
from brui.runtime.setup.toolset import Toolset
from brui.values import cut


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
        """None if the run may go on. A step whose preview has changed stays pending. Raises Cancelled."""
        announced, self._queued = {step.id for step in self._queued}, round.pending_steps
        await self._channel.emit_steps("action_pending", *(step for step in self._queued if step.id not in announced))
        await self._run_until_one_is_not_done(round)
        if self._journal_problem:
            return Ending("failed", self._journal_problem, self._phrases.unavailable)
        troubled = [step for step in round.steps if step.error and step.status in ("failed", "unknown", "skipped")]
        if fatal := [step for step in troubled if not step.may_retry]:
            failed_undos = [step for step in round.steps if step.undo == "failed"]
            return Ending("failed", " ".join(str(step.error) for step in fatal + failed_undos))
        if self._record.asking_step:
            return Ending("asked")
        if any(step.pause and step.pause.wanted for step in round.pending_steps):
            # A value is no yes, so the later calls are no part of this question.
            self._record.defer([call for call in round.calls if call.is_pending and not call.has_begun])
        if troubled:  # each raised Retry, so the model may try again
            await self.skip_the_rest(None)
        elif round.has_work_left:
            self._task.raise_if_cancelled()
            return None
        if any(step.status == "declined" for step in round.steps):
            # After a no, the model is not asked again: it might raise the same request.
            return Ending("failed", troubled[0].error) if troubled else Ending("done")
        return None

    async def undo_unfinished_calls(self) -> None:
        """A call that stopped half way for a question, and did not go on, is taken back like one that failed."""
        for call in self._record.calls():
            stopped_at = next((step for step in call.steps if step.status != "done"), None)
            if (
                stopped_at
                and (stopped_at.preview or stopped_at.question)
                and stopped_at.status in ("declined", "skipped")
            ):
                await self.undo(call)

    async def end_lapsed_undos(self) -> None:
        await end_lapsed_undos(self._record, self._functions)

    async def skip_the_rest(self, why: str | None) -> None:
        self._record.close_open_steps(why)
        await self._release_paused_calls()
        queued, self._queued = self._queued, []
        await self._channel.emit_steps("action_skipped", *(step for step in queued if step.status == "skipped"))

    async def _release_paused_calls(self) -> None:
        """Each is told that it gets no yes. What it then says is passed on, since it may have done a part."""
        for call in self._record.calls():
            for step in (step for step in call.steps if step.pause and step.status in ("declined", "skipped")):
                action = self._functions.find(call, step, "action")
                if action and not step.started and await self._record_start(action, {"started": True}, or_else={}):
                    said = (await self._functions.run(action)).get("result")
                    said = said.get("result") if isinstance(said, dict) else said  # as the Python SDK wraps a text
                    words = cut(said.strip(), MAX_REASON_CHARS) if isinstance(said, str) else ""
                    await self._record_outcome(step, {"reason": words or None})

    async def undo(self, call: Call, *, on_request: bool = False) -> None:
        """Reverses the call's finished actions, last first. An undo that fails does not stop the others.

        Only one that somebody requests has conditions. A call that has just failed is always taken back.
        """
        refusal = await self._why_no_undo(call) if on_request else None
        for step in reversed(call.steps):
            if not step.is_undoable:
                continue
            if refusal:
                self._record.change(step, **refusal)
            elif not (undo := self._functions.find(call, step, "undo")):
                self._record.change(step, error=f"No function to undo {step.action!r} is registered.")
            elif await self._record_start(undo, {"undo": "started", "error": None}, or_else={"undo": "possible"}):
                await self._run_and_record(undo)
            else:
                return
            await self._channel.emit_steps("action_undone" if step.status == "undone" else "action_undo_error", step)

    async def _why_no_undo(self, call: Call) -> StepChange | None:
        """It holds for the whole call: releasing goods whose payment stands would be worse than no undo."""
        if not any(step.is_undoable for step in call.steps):
            return None
        if refused := await self._functions.refused_action(call):
            return {"error": f"This user may not undo {refused} now."}
        if (applies := await self._functions.undo_applies(call)) is None:
            return {"error": f"It could not be found out whether {call.tool} can still be undone."}
        return None if applies else {"undo": "lapsed"}

    async def _run_until_one_is_not_done(self, round: Round) -> None:
        calls = [call for call in round.calls if call.is_pending]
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
                    if all(call.is_done or not call.steps[0].started for call in batch):
                        self._task.raise_if_cancelled()
                    return

    def _is_parallel(self, call: Call) -> bool:
        if any(self._has_a_preview(step) for step in call.steps):  # its neighbours could change what was shown
            return False
        return all(step.read_only or self._tools.actions[step.action].parallel for step in call.steps)

    def _has_a_preview(self, step: Step) -> bool:
        return step.needs_approval and bool(self._tools.actions[step.action].preview)

    async def _run_call(self, call: Call) -> None:
        for step in (step for step in call.steps if step.status != "done"):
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
            if not await self._may_still_start(call, step):
                self._writer.stop_holding(step)
                self._record.change(step, started=False)
                return
            await self._channel.emit_steps("action_start", step)
            await self._run_and_record(action)
        else:
            error = f"The function {step.action!r} is no longer registered."
            await self._record_outcome(step, {"status": "failed", "error": error})
        if not step.question and step.status != "pending":  # one that asks is announced with the other skipped ones
            await self._channel.emit_steps("action_complete" if step.status == "done" else "action_error", step)

    async def _run_and_record(self, function: StepFunction) -> None:
        feed = self._functions.progress_feed(function.step, self._channel) if self._channel.has_listeners else None
        await self._record_outcome(function.step, await self._functions.run(function, feed))
        if feed:
            await feed.close()

    async def _may_still_start(self, call: Call, step: Step) -> bool:
        """Recording the start may have taken long, so this is the last word before the function is called."""
        if step is call.steps[0] and (refused := await self._functions.refused_action(call)):
            self._record.change(step, status="skipped", error=f"This user may not use {refused} now.")
            return False
        if self._has_a_preview(step):
            now = await self._functions.preview(call, step)
            if now != {"preview": step.preview}:
                self._record.change(step, **now)
                return False
        return not (self._task.is_cancelled and step is call.steps[0])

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


async def end_lapsed_undos(record: Record, functions: FunctionCaller) -> bool:
    """Marks the steps of the calls for which an `undo_while` gives false. Whether there were any."""
    calls = [call for call in record.calls() if await functions.undo_applies(call) is False]
    lapsed = [step for call in calls for step in call.steps if step.is_undoable]
    for step in lapsed:
        record.change(step, undo="lapsed")
    return bool(lapsed)
