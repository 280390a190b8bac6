"""One run: ask, plan, confirm, execute, reply."""

import logging
from collections.abc import Awaitable
from dataclasses import replace
from typing import Any

from brui.errors import BruiError, ModelError
from brui.events import Planned, Text, Thinking
from brui.inference import Completion, ToolCall
from brui.runtime import endings, leftovers, report
from brui.runtime.activity import Activity, Cancelled
from brui.runtime.asking import Prepared, ask, model_request, refuse_cut_off
from brui.runtime.confirmation import Confirmation
from brui.runtime.endings import Ending
from brui.runtime.executor import Executor
from brui.runtime.journal import Writer
from brui.runtime.planner import MAX_CORRECTIONS
from brui.runtime.record import Round, new_id

log = logging.getLogger("brui")

ANSWERED = Ending("done", accounts=False)


class Loop:
    """Each stage returns how the run ends, or None if it goes on."""

    def __init__(self, activity: Activity, writer: Writer, prepared: Prepared | None = None) -> None:
        self._activity = activity
        self._app = activity.app
        self._phrases = activity.app.config.phrases
        self._reply = activity.reply
        self._record = writer.record
        self._executor = Executor(activity, writer)
        self._prepared = prepared
        self._checks_for_leftovers = False
        """The reply is out, and the model is only asked whether a call remains."""
        self._answer_fields: dict[str, Any] = {}
        """What the provider wants back on its last message."""
        self._queued: set[str] = set()
        """The steps that were announced as pending, and so are owed a last event."""

    async def run(self) -> None:
        """Brings the record to its end, or to a question."""
        await self._rounds_after(self._round())

    async def resume(self, misfit: str | None) -> None:
        """The same, for a record whose last round has just got its answer."""
        await self._rounds_after(self._answered_round(misfit))

    async def _rounds_after(self, first: Awaitable[Ending | None]) -> None:
        try:
            ending = await first
            while ending is None:
                ending = await self._round()
        except Cancelled:
            ending = Ending("cancelled", "The run was cancelled.", self._phrases.cancelled)
        except Exception as error:
            if not isinstance(error, BruiError):
                log.exception("The run failed unexpectedly.")
            text = str(error) if isinstance(error, BruiError) else f"{type(error).__name__}: {error}"
            phrase = self._phrases.model_failed if isinstance(error, ModelError) else self._phrases.unavailable
            ending = Ending("done" if endings.actions_succeeded(self._record) else "failed", text, phrase)
        await self._end(ending)

    async def _round(self) -> Ending | None:
        record, phrases = self._record, self._phrases
        if record.request.call and record.rounds:
            return replace(self._as_planned(), accounts=True)
        if len(record.rounds) >= self._app.config.max_rounds:
            error = f"The model was not finished after {len(record.rounds)} rounds. Raise maxRounds if it needs more."
            return Ending("failed", error, phrases.too_many_rounds)
        if record.request.call:
            completion = Completion(calls=[ToolCall(*record.request.call)], all_calls_made=True)
        else:
            completion = await self._ask()
        if not completion.calls:
            return await self._answer(completion)
        if not record.request.acts:
            await self._reply.say(phrases.info_only, phrases.nothing_done)
            if completion.text.strip():
                return ANSWERED
            return Ending("failed", "The model made a call in Info mode, and gave no answer.", accounts=False)
        self._reply.end_passage(beside_calls=True)
        return await self._act(completion)

    async def _act(self, completion: Completion) -> Ending | None:
        record = self._record
        round = self._activity.planner.plan(completion, record)
        record.add(round)
        if round.problems:
            if sum(bool(each.problems) for each in record.rounds) <= MAX_CORRECTIONS:
                self._checks_for_leftovers = False
                return None
            return Ending("failed", " ".join(round.problems), self._phrases.not_understood)
        if not round.steps:  # the model repeats what is done
            return self._as_planned() if self._checks_for_leftovers else None
        if ending := await self._check_functions(round):
            return ending
        await self._activity.listener.emit(Planned([step.state() for step in round.steps]))
        return await Confirmation(self._activity, record).ask() or await self._execute(round)

    async def _ask(self) -> Completion:
        request = model_request(self._app, self._record)
        if self._checks_for_leftovers:
            request.messages[-1]["content"] += leftovers.QUESTION
        with self._activity.interruptible():
            completion = await ask(self._app, request, self._pass_on, self._prepared)
        self._record.state.usage += completion.usage
        refuse_cut_off(completion)
        return completion

    async def _pass_on(self, piece: Text | Thinking) -> None:
        if isinstance(piece, Thinking):
            await self._activity.listener.emit(piece)
        elif not self._checks_for_leftovers:
            await self._reply.write(piece.text)

    async def _answer(self, completion: Completion) -> Ending:
        text = completion.text.strip()
        if self._checks_for_leftovers:
            await self._reply.say(leftovers.for_the_user(text))
        elif not text:
            raise ModelError("The model's answer was empty. Try again, or choose another model.")
        self._answer_fields = dict(completion.replay)
        return self._as_planned()

    def _as_planned(self) -> Ending:
        """Whatever the model says, a call that it wanted and never got done is reported."""
        if unmet := self._record.unmet_calls():
            causes = (call.problem or next((step.error for step in call.steps if step.error), None) for call in unmet)
            return Ending("failed", next(filter(None, causes), f"The call of {unmet[0].tool} was never made good."))
        return ANSWERED

    async def _answered_round(self, misfit: str | None) -> Ending | None:
        round = self._record.rounds[-1]
        if misfit:
            return Ending("failed", f"The plan no longer fits the configuration. {misfit}", self._phrases.plan_changed)
        confirmation = Confirmation(self._activity, self._record)
        if ending := await self._check_functions(round) or await confirmation.check_answer():
            return ending
        await self._activity.listener.emit(Planned([step.state() for step in round.steps if step.status == "pending"]))
        return await self._execute(round)

    async def _check_functions(self, round: Round) -> Ending | None:
        unhandled = list(self._activity.planner.unhandled(round))
        for call in unhandled:
            await self._activity.listener.emit(call)
        if unhandled:
            error = f"No function is registered for {unhandled[0].action!r}. Register it before the run."
            return Ending("failed", error, self._phrases.unavailable)
        return None

    async def _execute(self, round: Round) -> Ending | None:
        self._queued = {step.id for step in round.steps if step.status == "pending"}
        self._checks_for_leftovers = False
        await self._executor.execute(round)
        if self._executor.blocked:
            return Ending("failed", self._executor.blocked, self._phrases.unavailable)
        troubled = [step for step in round.steps if step.status in ("failed", "unknown")]
        if fatal := [step for step in troubled if not step.may_retry]:
            undos = [step for step in round.steps if step.undo == "failed"]
            return Ending("failed", " ".join(str(step.error) for step in fatal + undos))
        if any(step.status == "declined" for step in round.steps):
            # After a no, the model is not asked again: it might raise the same request.
            return Ending("failed", troubled[0].error) if troubled else Ending("done")
        if troubled:
            await self._close_steps(None)  # each raised Retry, so the model may try again
            return None
        return await self._reply_with_messages(round)

    async def _reply_with_messages(self, round: Round) -> Ending | None:
        """Where they cover the whole round, they save the second model request."""
        record = self._record
        calls = [call for call in round.calls if call.steps]
        follow_up = any(self._app.catalog.actions[step.action].follow_up for step in round.steps)
        if follow_up or not all(any(step.message for step in call.steps) for call in calls):
            return None
        await self._reply.say(*report.messages(record))
        record.state.content = self._reply.content
        self._checks_for_leftovers = leftovers.are_possible(record, self._app.config)
        return None if self._checks_for_leftovers else self._as_planned()

    async def _close_steps(self, why: str | None) -> None:
        endings.close_steps(self._record, why)
        skipped = [step for step in self._record.steps() if step.id in self._queued and step.status == "skipped"]
        self._queued = set()
        await self._activity.announce("action_skipped", *skipped)

    async def _end(self, ending: Ending) -> None:
        record, state = self._record, self._record.state
        if ending.status == "suspended":
            pending = (step for step in record.rounds[-1].steps if step.status == "pending")
            await self._reply.say(*report.messages(record), report.question(pending, self._phrases))
            state.context, state.question_id = record.context, new_id()
        else:
            await self._close_steps(ending.error)
            if ending.accounts:
                await self._reply.say(ending.opening, *report.account(record, self._phrases))
        state.status, state.error, state.content = ending.status, ending.error, self._reply.content
        if closing := self._reply.closing:
            state.closing = {"role": "assistant", "content": closing, **self._answer_fields}
