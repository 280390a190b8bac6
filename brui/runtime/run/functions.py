"""Calls the application's functions. It changes no step: it returns each change, for its caller to record."""

import asyncio
from dataclasses import replace
from functools import partial
from typing import Any, Literal, NamedTuple

from brui.config import Action
from brui.errors import Ask, OutcomeUnknown, Retry
from brui.pause import Pause, Paused
from brui.plain import Succeeded, WithText
from brui.runtime.deps import RunPlain, with_deps
from brui.runtime.inputs import Context, Metadata
from brui.runtime.journal.record import Call, Record, Step, StepChange
from brui.runtime.run.channel import Channel
from brui.runtime.run.outcomes import MAX_REASON_CHARS, Ended
from brui.runtime.run.progress import ProgressFeed
from brui.runtime.setup.binding import Binding
from brui.runtime.setup.compiled import Compiled, run_context
from brui.runtime.setup.conditions import call_condition, verdict
from brui.runtime.setup.templates import fill, shows_result
from brui.runtime.setup.toolset import Toolset
from brui.threads import result_or_error
from brui.tracing import span
from brui.values import as_text, cut, json_copy, json_form, valid_text

MAX_OPTIONS = 50
MAX_OPTION_CHARS = 200

Role = Literal["action", "undo", "preview", "undo_while"]
FunctionTask = asyncio.Task[tuple[Any, BaseException | None]]


class StepFunction(NamedTuple):
    """A step's own function, or one that its action names."""

    call: Call
    step: Step
    action: Action
    role: Role
    name: str
    binding: Binding


class FunctionCaller:
    def __init__(self, record: Record, tools: Toolset, metadata: Metadata, setup: Compiled) -> None:
        self._record = record
        self._tools = tools
        self._metadata = metadata
        self._setup = setup
        self._journal = setup.journal

    def find(self, call: Call, step: Step, role: Role) -> StepFunction | None:
        """None if it is not registered. A stored run may also outlive its action's place in the configuration."""
        if not (action := self._tools.actions.get(step.action)):
            return None
        name = action.name if role == "action" else getattr(action, role)
        if name and (binding := self._tools.binding(call.tool, step.action, name)):
            return StepFunction(call, step, action, role, name, binding)
        return None

    async def preview(self, call: Call, step: Step) -> StepChange:
        if step.pause:
            return {"preview": step.pause.question}
        if not self._tools.actions[step.action].preview:
            return {"preview": None}
        if preview := self.find(call, step, "preview"):
            return await self.run(preview)
        return {"status": "skipped", "error": f"No function to preview {step.action!r} is registered."}

    async def refused_action(self, call: Call) -> str | None:
        """One of the call's actions whose `when` gives false now."""
        for step in call.steps:
            action = self._tools.actions.get(step.action)
            if action and action.when and not await self._setup.allows(action, self._context(call, step)):
                return action.name
        return None

    async def wants_confirmation(self, call: Call, step: Step, name: str) -> bool:
        """What the `confirm` function of this name says about all of the run's calls of the step's action."""
        steps = (each for made in self._record.calls() for each in made.steps or made.deferred_steps)
        calls = [
            json_copy(each.defaults | each.arguments)
            for each in steps
            if each.action == step.action and each.status in ("pending", "done", "unknown")
        ]
        ask = partial(call_condition, self._tools.registry.functions.get(name), self._context(call, step), calls)
        return await verdict(name, ask, self._tools.actions[step.action].timeout_ms, self._journal.clock) is not False

    async def undo_applies(self, call: Call) -> bool | None:
        """Whether each `undo_while` of the call still holds. None if that could not be found out."""
        for step in (step for step in call.steps if step.is_undoable):
            if (action := self._tools.actions.get(step.action)) and action.undo_while:
                check, clock = self.find(call, step, "undo_while"), self._journal.clock
                applies = (
                    await verdict(check.name, partial(self._call, check), action.timeout_ms, clock) if check else None
                )
                if not applies:
                    return applies
        return True

    def progress_feed(self, step: Step, channel: Channel) -> ProgressFeed:
        return ProgressFeed(step, channel, self._journal.clock)

    async def run(self, function: StepFunction, feed: ProgressFeed | None = None) -> StepChange:
        name, call_id = function.name, function.call.id
        attributes = {"gen_ai.tool.name": name, "gen_ai.tool.call.id": call_id, "gen_ai.tool.type": "function"}
        with span("execute_tool", name, attributes) as traced:
            change = await self._run_in_time(function, feed)
            if "error" in change:
                traced["error.type"] = "unknown" if change["status"] == "unknown" else "failed"
        return change

    async def _call(self, function: StepFunction, feed: ProgressFeed | None = None) -> Any:
        call, step = function.call, function.step

        def context(deps: Any) -> Context:
            result = self._result(call, step) if function.role in ("undo", "undo_while") else None
            pause = step.pause if function.role == "action" else None
            return replace(
                self._context(call, step),
                deps=deps,
                result=result,
                on_progress=feed.report if feed else None,
                pause=pause and replace(pause, is_accepted=step.status == "pending"),
            )

        async def call_with(deps: Any, run_plain: RunPlain) -> Any:
            return await function.binding.call(step.arguments, partial(context, deps), run_plain=run_plain)

        return await with_deps(self._metadata.deps, call_with)

    async def _run_in_time(self, function: StepFunction, feed: ProgressFeed | None) -> StepChange:
        timeout_ms = function.action.timeout_ms
        running = asyncio.create_task(result_or_error(self._call, function, feed))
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
        if "pause" not in late:  # the run has ended, and can ask nothing more
            await self._journal.amend(self._record.key, [replace(function.step, **late)])

    def _context(self, own: Call, step: Step) -> Context:
        # Its own call comes last: parallel calls run the same actions, and each has to see its own results.
        calls = [*self._record.calls(), own]
        done = {each.action: (call, each) for call in calls for each in call.steps if each.status == "done"}
        results = {name: self._result(*found) for name, found in done.items()}
        return replace(run_context(self._record, self._metadata), action_id=step.id, results=results)

    def _result(self, call: Call, step: Step) -> Any:
        if step.returned:
            return step.returned[0]
        binding = self._tools.binding(call.tool, step.action, step.action)
        return binding.restore(step.result) if binding else step.result

    def _outcome(self, function: StepFunction, task: FunctionTask) -> StepChange:
        value, raised = (None, OutcomeUnknown()) if task.cancelled() else task.result()
        if isinstance(raised, Ask) and function.role != "undo":
            return _asked(raised)
        if isinstance(raised, Paused) and function.role == "action":
            return _paused(raised.pause)
        value, text_beside = (value.value, value.text) if isinstance(value, WithText) else (value, None)
        ended = Ended(
            function.name, value.value if isinstance(value, Succeeded) else value, raised, function.step.arguments
        )
        is_look_up = function.role == "preview" or function.step.read_only
        failure: StepChange = {} if isinstance(value, Succeeded) else ended.failure(is_look_up=is_look_up)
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
        return {**kept, "status": "done", "message": message, "hint": text_beside}

    def _hides_its_result(self, function: StepFunction) -> bool:
        """Whether the user would be told of a success, with neither them nor the model seeing the result."""
        has_a_message = any(_message_of(self._tools.actions[step.action]) for step in function.call.steps)
        return has_a_message and not shows_result(_message_of(function.action) or "")


def _asked(ask: Ask) -> StepChange:
    question = cut(valid_text(ask.question.strip()), MAX_REASON_CHARS)
    options = [cut(valid_text(option), MAX_OPTION_CHARS) for option in ask.options[:MAX_OPTIONS]]
    choices = f" The choices are {as_text(options)}." if options else ""
    hint = (
        f"It asked the user: {as_text(question)}{choices} "
        "When they answer, make this call again with their answer, and then the calls that were skipped."
    )
    return {"status": "skipped", "question": question, "options": options, "hint": hint}


def _paused(pause: Pause) -> StepChange:
    """The step waits for a yes again, like one whose preview has changed."""
    question: StepChange = {"needs_approval": True, "preview": pause.question, "optional": pause.fields}
    return {**question, "status": "pending", "started": False, "pause": pause}


def _message_of(action: Action) -> str | None:
    return None if action.follow_up else action.message or None
