"""One run: ask, plan, confirm, execute, reply."""

import logging
from contextlib import aclosing
from dataclasses import dataclass, replace
from typing import Any

from brui.errors import BruiError, ModelError, UsageError
from brui.events import Planned, RunStatus, Text, Thinking
from brui.inference import Completion, ToolCall
from brui.runtime import endings, report
from brui.runtime.activity import Activity, Cancelled
from brui.runtime.approval import apply_approval, read_approval
from brui.runtime.asking import Prepared, model_request
from brui.runtime.executor import Executor
from brui.runtime.journal import Page
from brui.runtime.planner import MAX_CORRECTIONS, count_requests
from brui.runtime.record import Round, new_id
from brui.runtime.transcript import ANYTHING_LEFT, MORE

log = logging.getLogger("brui")

MAX_QUESTIONS = 5
"""How often one round is put to `on_confirm_actions` while its previews keep changing."""


@dataclass(frozen=True, slots=True)
class Ending:
    status: RunStatus
    error: str | None = None
    opening: str = ""
    """What the reply says before its account of the actions."""
    accounts: bool = True
    """False where the reply is complete as it stands."""


ANSWERED = Ending("done", accounts=False)


class Loop:
    def __init__(self, activity: Activity, page: Page, context: str | None, prepared: Prepared | None = None) -> None:
        self._activity = activity
        self._app = activity.app
        self._phrases = activity.app.config.phrases
        self._reply = activity.reply
        self._record = page.record
        self._executor = Executor(activity, page)
        self._context = context
        self._prepared = prepared
        self._checking = False
        """The reply is out, and the model is only asked whether a call remains."""
        self._answer_fields: dict[str, Any] = {}
        self._queued: set[str] = set()

    async def run(self, *, resuming: bool = False, misfit: str | None = None) -> None:
        """Brings the record to its end, or to a question. When resuming, the last round has its answer."""
        try:
            ending = await self._resume(misfit) if resuming else None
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
        round = self._activity.planner.plan(completion, record)
        record.add(round)
        if round.problems:
            if sum(bool(each.problems) for each in record.rounds) <= MAX_CORRECTIONS:
                self._checking = False
                return None
            return Ending("failed", " ".join(round.problems), phrases.not_understood)
        if not round.steps:  # the model repeats what is done
            return self._as_planned() if self._checking else None
        if ending := await self._check_functions(round):
            return ending
        await self._activity.listener.emit(Planned([step.state() for step in round.steps]))
        return await self._confirm(round) or await self._execute(round)

    async def _ask(self) -> Completion:
        request = model_request(self._app, self._record, self._context)
        if self._checking:
            request.messages[-1]["content"] += ANYTHING_LEFT
        completion = None
        with self._activity.interruptible(), self._app.model_span() as traced:
            stream = (self._prepared and self._prepared.take(request)) or self._app.model.stream(request)
            async with aclosing(stream) as events:
                async for event in events:
                    if isinstance(event, Text):
                        if not self._checking:
                            await self._reply.write(event.text)
                    elif isinstance(event, Thinking):
                        await self._activity.listener.emit(event)
                    else:
                        completion = event
                        traced["gen_ai.usage.input_tokens"] = event.usage.prompt_tokens
                        traced["gen_ai.usage.output_tokens"] = event.usage.completion_tokens
        if completion is None:
            raise ModelError("The model's stream ended without a Completion.")
        self._record.state.usage += completion.usage
        if completion.cut_off:
            raise ModelError("The model's answer was cut off by its token limit or a filter. Raise the limit.")
        return completion

    async def _answer(self, completion: Completion) -> Ending:
        text = completion.text.strip()
        if self._checking:
            await self._reply.say(text.partition(MORE)[2])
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

    async def _resume(self, misfit: str | None) -> Ending | None:
        round = self._record.rounds[-1]
        if misfit:
            return Ending("failed", f"The plan no longer fits the configuration. {misfit}", self._phrases.plan_changed)
        if ending := await self._check_functions(round) or await self._settle(round, is_answered=True):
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

    async def _confirm(self, round: Round) -> Ending | None:
        for step in round.steps:
            action = self._app.catalog.actions[step.action]
            step.asks = bool(action.confirm) or (self._activity.listener.confirms and not action.never_asks)
        if not any(step.asks for step in round.steps):
            return None
        return await self._preview(round) or await self._settle(round, is_answered=False)

    async def _settle(self, round: Round, *, is_answered: bool) -> Ending | None:
        """Asks until the user has approved the previews as they are now."""
        for _ in range(MAX_QUESTIONS):
            if not is_answered and (ending := await self._question(round)):
                return ending
            if all(step.status == "declined" for step in round.steps):
                return Ending("declined")
            shown = [step.preview for step in round.steps]
            if (ending := await self._preview(round)) or shown == [step.preview for step in round.steps]:
                return ending
            is_answered = False
        return Ending("failed", "The preview changed after every confirmation.", self._phrases.unavailable)

    async def _question(self, round: Round) -> Ending | None:
        if not self._activity.listener.confirms:
            return Ending("suspended")
        asked = [step.state() for step in round.steps if step.asks and step.status == "pending"]
        with self._activity.interruptible():
            answer = await self._activity.listener.confirm(asked)
        try:
            approval = read_approval(False if answer is None else answer)
            apply_approval(self._record, approval, self._activity.planner, self._app.catalog.actions)
        except UsageError as error:
            return Ending("failed", f"on_confirm_actions: {error}")
        return None

    async def _preview(self, round: Round) -> Ending | None:
        for call in round.calls:
            for step in (step for step in call.steps if step.asks and step.status == "pending"):
                with self._activity.interruptible():
                    self._record.change(step, **await self._executor.preview(call, step))
                if step.status != "pending":
                    return Ending("failed", step.error)
        return None

    async def _execute(self, round: Round) -> Ending | None:
        record = self._record
        self._queued = {step.id for step in round.steps if step.status == "pending"}
        self._checking = False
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
            await self._close_steps(None)
            return None
        calls = [call for call in round.calls if call.steps]
        follow_up = any(self._app.catalog.actions[step.action].follow_up for step in round.steps)
        if follow_up or not all(any(step.message for step in call.steps) for call in calls):
            return None
        await self._reply.say(*report.messages(record))
        record.state.content = self._reply.content
        self._checking = len(calls) == 1 and not round.all_calls_made and self._may_ask_for_more()
        return None if self._checking else self._as_planned()

    def _may_ask_for_more(self) -> bool:
        """Some models make one call at a time, so a sentence with more parts than calls is put to them again."""
        record = self._record
        made = sum(call.is_done and any(step.message or step.stands for step in call.steps) for call in record.calls())
        has_rounds_left = len(record.rounds) < self._app.config.max_rounds
        return has_rounds_left and made < count_requests(record.request.text, self._phrases.conjunctions)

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
            state.context, state.question_id = self._context, new_id()
        else:
            await self._close_steps(ending.error)
            if ending.accounts:
                await self._reply.say(ending.opening, *report.account(record, self._phrases))
        state.status, state.error, state.content = ending.status, ending.error, self._reply.content
        if closing := self._reply.closing:
            state.closing = {"role": "assistant", "content": closing, **self._answer_fields}
