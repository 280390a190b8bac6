"""One run: ask, plan, confirm, execute, reply."""

from collections.abc import Awaitable
from dataclasses import dataclass, replace

from brui.config import Configuration
from brui.config.phrases import Phrases
from brui.events import Planned
from brui.inference import Completion, ToolCall
from brui.runtime.journal.record import Record, Round
from brui.runtime.run.ask import ModelRequests, answer_to_the_part_left
from brui.runtime.run.channel import Channel
from brui.runtime.run.confirm import Confirmation
from brui.runtime.run.ending import Ending, broken_off, finished
from brui.runtime.run.execute import Executor
from brui.runtime.run.plan import Planner, is_out_of_corrections
from brui.runtime.run.remainder import Remainder
from brui.runtime.run.reply import Reply, messages_cover
from brui.runtime.run.task import Cancelled, RunTask
from brui.runtime.setup.toolset import Toolset


@dataclass(slots=True)
class Loop:
    """Brings a record to its end, or to a question. Each method gives the round to work on, or how the run ends."""

    record: Record
    config: Configuration
    phrases: Phrases
    tools: Toolset
    task: RunTask
    channel: Channel
    requests: ModelRequests
    planner: Planner
    confirmation: Confirmation
    executor: Executor
    reply: Reply

    async def run(self) -> None:
        await self._loop(self._ask_and_plan())

    async def resume(self, why_outdated: str | None) -> None:
        """For a record whose last round has just got its answer."""
        await self._loop(self._carry_out_answered(self.record.rounds[-1], why_outdated))

    async def _loop(self, first: Awaitable[Round | Ending]) -> None:
        try:
            upcoming = await first
            while isinstance(upcoming, Round):
                upcoming = await self._carry_out(upcoming)
            ending = upcoming
        except Cancelled:
            ending = Ending("cancelled", "The run was cancelled.", self.phrases.cancelled)
        except Exception as error:
            ending = broken_off(self.record, error, self.phrases, self._remainder())
        if ending.status != "suspended":
            await self.executor.skip_the_rest(ending.error)
            await self.executor.undo_unfinished_calls()
            await self.executor.end_lapsed_undos()
        await self.reply.close(ending)

    async def _carry_out(self, round: Round) -> Round | Ending:
        if round.problems and is_out_of_corrections(self.record):
            return Ending("failed", " ".join(round.problems), self.phrases.not_understood)
        if not round.steps:  # the model has to correct a call, or it repeats what is done
            return await self._ask_and_plan()
        if ending := await self._check_functions(round):
            return ending
        await self.confirmation.select_next_calls(round)
        await self._announce(round)
        ending = await self.confirmation.confirm(round) or await self.executor.execute(round)
        return ending or await self._reply_or_go_on(round)

    async def _carry_out_answered(self, round: Round, why_outdated: str | None) -> Round | Ending:
        if why_outdated:
            error = f"The plan no longer fits the configuration. {why_outdated}"
            return Ending("failed", error, self.phrases.plan_changed)
        if ending := await self._check_functions(round) or await self.confirmation.check_answer(round):
            return ending
        await self._announce(round)
        return await self.executor.execute(round) or await self._reply_or_go_on(round)

    async def _ask_and_plan(self) -> Round | Ending:
        record = self.record
        if record.request.call and record.rounds:  # there is no model to sum up
            return replace(finished(record), lists_outcomes=True)
        if ending := self._check_rounds():
            return ending
        if record.request.call:
            completion = Completion(calls=[ToolCall(*record.request.call)], all_calls_made=True)
        else:
            with self.task.interruptible():
                completion = await self.requests.ask(record, self.reply.pass_on)
            self.reply.correct_streamed_text(completion)
        if not completion.calls:
            return await self.reply.end_with_answer(completion)
        if not record.request.may_act and any(call.name not in self.tools.routes for call in completion.calls):
            return await self.reply.refuse_to_act(completion)
        self.reply.mark_text_as_beside_calls()
        return await self.planner.plan(completion, record)

    async def _reply_or_go_on(self, round: Round) -> Round | Ending:
        if round.has_work_left:
            return round
        if not messages_cover(round, self.tools):
            return await self._ask_and_plan()
        await self.reply.say_messages()
        if not round.all_calls_made and self._remainder().may_need_a_call():
            return await self._ask_for_more()
        return finished(self.record)

    async def _ask_for_more(self) -> Round | Ending:
        with self.task.interruptible():
            completion = await self.requests.ask_for_more(self.record, self.reply.pass_on_thinking)
        if not completion.calls:
            return await self.reply.end_with_afterword(answer_to_the_part_left(completion), completion)
        if ending := self._check_rounds():
            return ending
        round = await self.planner.plan(completion, self.record)
        only_repeats = not round.steps and not round.problems
        return await self._ask_for_more() if only_repeats else round

    def _remainder(self) -> Remainder:
        return Remainder(self.record, self.tools, self.phrases)

    def _check_rounds(self) -> Ending | None:
        if (rounds := len(self.record.rounds)) < self.config.max_rounds:
            return None
        error = f"The model was not finished after {rounds} rounds. Raise maxRounds if it needs more."
        return Ending("failed", error, self.phrases.too_many_rounds)

    async def _check_functions(self, round: Round) -> Ending | None:
        unhandled = list(self.planner.unhandled(round))
        for call in unhandled:
            await self.channel.emit(call)
        if unhandled:
            error = f"No function is registered for {unhandled[0].action!r}. Register it before the run."
            return Ending("failed", error, self.phrases.unavailable)
        return None

    async def _announce(self, round: Round) -> None:
        if self.channel.has_listeners:
            await self.channel.emit(Planned([step.state() for step in round.pending_steps]))
