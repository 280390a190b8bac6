"""Stage 3: puts a planned round to the user, until a yes covers the previews as they are now."""

import logging
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from pydantic_core import from_json, to_json

from brui.config import Action
from brui.config.phrases import Phrases
from brui.config.schemas import in_time
from brui.errors import UsageError
from brui.events import ActionState
from brui.pause import Pause
from brui.runtime.journal.record import Call, Record, Round, Step
from brui.runtime.run.ending import Ending
from brui.runtime.run.functions import FunctionCaller
from brui.runtime.run.plan import Planner, arguments_of
from brui.runtime.run.task import RunTask
from brui.runtime.setup.toolset import Toolset
from brui.threads import call_function

log = logging.getLogger("brui")

MAX_QUESTIONS = 5
"""How often one action is put to `on_confirm_actions` while its preview keeps changing."""

Approval = bool | Sequence[ActionState | Mapping[str, Any] | str]
"""Yes, no, or the actions to keep: their states, `{"id": ..., "arguments": ...}`, or their ids."""

Kept = dict[str, dict[str, Any] | None]
"""The ids of the steps to keep, each with its edited arguments."""


class Confirmation:
    """Each method returns how the run ends, or None if the round may run."""

    def __init__(
        self,
        record: Record,
        tools: Toolset,
        functions: FunctionCaller,
        task: RunTask,
        phrases: Phrases,
        on_confirm: Callable[[list[ActionState]], Any] | None,
    ) -> None:
        """Without `on_confirm`, a question suspends the run."""
        self._record = record
        self._tools = tools
        self._functions = functions
        self._task = task
        self._phrases = phrases
        self._on_confirm = on_confirm
        self._times_asked: Counter[str] = Counter()

    async def select_next_calls(self, round: Round) -> None:
        """Marks what needs a yes, and defers the calls whose preview has to wait for a change before them."""
        if not round.pending_steps:
            self._record.take_up_deferred()
        calls = [call for call in round.calls if call.is_pending]
        answers: dict[str, bool] = {}
        for number, call in enumerate(calls):
            pending = [step for step in call.steps if step.status == "pending"]
            asking = [step for step in pending if await self._needs_approval(call, step, round, answers)]
            has_a_preview = any(self._tools.actions[step.action].preview for step in asking)
            # A doubt is about the plan as a whole, so it is one question. Each preview is still checked at its start.
            if has_a_preview and not round.doubted and any(earlier.changes_something for earlier in calls[:number]):
                self._record.defer(calls[number:])
                return
            for step in (step for step in asking if not step.pause):
                optional = arguments_of(self._tools.actions[step.action], self._tools.routes[call.tool].schema.optional)
                self._record.change(step, needs_approval=True, optional=optional, schema=self._schema_of(call, step))

    def _schema_of(self, call: Call, step: Step) -> dict[str, Any]:
        """The tool's own, with just the properties that this action takes."""
        functions = (tool["function"] for tool in self._tools.offered)
        declared: dict[str, Any] = next(
            (each.get("parameters", {}) for each in functions if each["name"] == call.tool), {}
        )
        schema = self._tools.routes[call.tool].schema
        properties = arguments_of(self._tools.actions[step.action], schema.properties)
        shared = {key: declared[key] for key in ("$defs", "definitions") if key in declared}
        return {"properties": properties, "required": [name for name in properties if name in schema.required]} | shared

    async def _needs_approval(self, call: Call, step: Step, round: Round, answers: dict[str, bool]) -> bool:
        """`answers` keeps what each action's `confirm` function has said, which holds for all of its calls."""
        action = self._tools.actions[step.action]
        if step.needs_approval or round.doubted or step.is_repeat:
            return True
        if not isinstance(action.confirm, str):
            return action.confirm or (self._on_confirm is not None and not action.never_asks)
        if action.name not in answers:
            with self._task.interruptible():
                answers[action.name] = await self._functions.wants_confirmation(call, step, action.confirm)
        return answers[action.name]

    async def confirm(self, round: Round) -> Ending | None:
        if not any(step.awaits_approval for step in round.steps):
            return None
        return await self._preview(round) or await self._ask_user(round) or await self.check_answer(round)

    async def check_answer(self, round: Round) -> Ending | None:
        """Once the round has an answer. Asks again if a preview is no longer what was shown."""
        while round.has_work_left:
            shown = [step.preview for step in round.steps]
            if ending := await self._preview(round):
                return ending
            if shown == [step.preview for step in round.steps]:
                return None
            if ending := await self._ask_user(round):
                return ending
        return Ending("declined")

    async def _ask_user(self, round: Round) -> Ending | None:
        if self._on_confirm is None:
            return Ending("suspended")
        self._times_asked.update(step.id for step in round.steps if step.awaits_approval)
        if max(self._times_asked.values()) > MAX_QUESTIONS:
            return Ending("failed", "The preview changed after every confirmation.", self._phrases.unavailable)
        asked = [step.state() for step in round.steps if step.awaits_approval]
        with self._task.interruptible():
            try:
                answer = await call_function(self._on_confirm, asked)
            except Exception:
                log.exception("on_confirm_actions raised, which counts as no.")
                answer = False
        try:
            approval = read_approval(False if answer is None else answer)
            if not isinstance(approval, bool):  # the callback was not shown the other calls, so it has not dropped them
                unasked = (call for call in round.calls if not any(step.awaits_approval for step in call.steps))
                approval = {step.id: None for call in unasked for step in call.steps} | approval
            await apply_approval(self._record, approval, self._tools)
        except UsageError as error:
            return Ending("failed", f"on_confirm_actions: {error}")
        return None

    async def _preview(self, round: Round) -> Ending | None:
        for call in round.calls:
            for step in (step for step in call.steps if step.awaits_approval):
                with self._task.interruptible():
                    self._record.change(step, **await self._functions.preview(call, step))
                if step.status != "pending":
                    return Ending("asked" if step.question else "failed", step.error)
        return None


def read_approval(answer: object) -> bool | Kept:
    """Strict, because a truthy "no" must not approve."""
    if isinstance(answer, bool):
        return answer
    if not isinstance(answer, list | tuple):
        raise UsageError(f"An approval is True, False or a list of the actions to keep, not {type(answer).__name__}.")
    kept: Kept = {}
    for each in answer:
        if isinstance(each, ActionState):
            each = {"id": each.id, "arguments": each.arguments}
        elif isinstance(each, str):
            each = {"id": each}
        if not (isinstance(each, Mapping) and isinstance(each.get("id"), str)):
            raise UsageError("Each action to keep needs the `id` that it was shown with.")
        if stray := each.keys() - ActionState.__dataclass_fields__.keys():
            raise UsageError(f"An action to keep has no key {stray.pop()!r}. Edits go in `arguments`.")
        try:
            arguments = from_json(to_json(each.get("arguments")), allow_inf_nan=False)
        except ValueError:
            arguments = False
        if not isinstance(arguments, dict | None):
            raise UsageError("Edited arguments should be a JSON object.")
        kept[each["id"]] = arguments
    return kept or False


async def apply_approval(record: Record, answer: bool | Kept, tools: Toolset) -> None:
    """Declines and edits the last round. Raises UsageError, having changed nothing, if the answer does not fit."""
    round, actions = record.rounds[-1], tools.actions
    answer, form_answers = _without_form_answers(answer, round)
    if answer is False:
        record.take_up_deferred()
    calls = [call for call in round.calls if call.is_pending]
    if isinstance(answer, bool):
        dropped, edits = [] if answer else calls, []
    else:
        if stray := answer.keys() - {step.id for step in round.steps}:
            raise UsageError(f"The action {stray.pop()!r} is not part of the plan that is waiting.")
        dropped = [call for call in calls if not _is_kept(call, answer, actions)]
        kept = [call for call in calls if call not in dropped]
        edits = await in_time(lambda: [(call, _edited(call, answer, tools)) for call in kept])
    for step, pause in form_answers:
        record.change(step, pause=pause)
    for call in dropped:
        for step in (step for step in call.steps if step.status == "pending"):
            record.change(step, status="declined")
    for call, arguments in edits:
        if arguments != call.arguments:
            if call.proposed is None:
                call.proposed = call.arguments
            call.arguments = arguments
            for step in call.steps:
                record.change(step, arguments=arguments_of(actions[step.action], arguments))
            record.change_last_round()


def _without_form_answers(answer: bool | Kept, round: Round) -> tuple[bool | Kept, list[tuple[Step, Pause]]]:
    """For a call that has paused, an edit fills the form that it has sent."""
    if isinstance(answer, bool):
        return answer, []
    rest, filled = dict(answer), []
    for step in round.pending_steps:
        if step.pause and (edit := answer.get(step.id)) is not None:
            changed = {key: value for key, value in edit.items() if (key, value) not in step.arguments.items()}
            if stray := changed.keys() - step.pause.fields.keys():
                raise UsageError(f"{step.action} has begun, and does not ask for {stray.pop()!r}.")
            rest[step.id] = None
            filled.append((step, replace(step.pause, answers=changed)))
    return rest, filled


def _is_kept(call: Call, kept: Kept, actions: Mapping[str, Action]) -> bool:
    if any(step.awaits_approval for step in call.steps):
        return all(step.id in kept for step in call.steps if step.awaits_approval)
    # A suspended run lists these too, so leaving them out of the answer has to stop them.
    return any(step.id in kept for step in call.steps) or all(actions[step.action].never_asks for step in call.steps)


def _edited(call: Call, kept: Kept, tools: Toolset) -> dict[str, Any]:
    """The call's arguments with each action's edits: an edit holds for all the actions of its call."""
    absent = object()
    changes: dict[str, Any] = {}
    for step in call.steps:
        if (edit := kept.get(step.id)) is None:
            continue
        if stray := edit.keys() - arguments_of(tools.actions[step.action], edit).keys():
            raise UsageError(f"{step.action} does not take the argument {stray.pop()!r}.")
        for name in {**step.arguments, **edit}:
            value = edit.get(name, absent)
            if value == step.arguments.get(name, absent):
                continue
            if changes.setdefault(name, value) != value:
                raise UsageError(f"The actions of one call were given different values for {name!r}.")
    arguments = {name: value for name, value in (call.arguments | changes).items() if value is not absent}
    for step in call.steps:
        if (step.started or step.pause) and step.arguments != arguments_of(tools.actions[step.action], arguments):
            raise UsageError(f"{step.action} has run already, so its arguments cannot be edited.")
    if problem := Planner(tools).problem(call.tool, arguments):
        raise UsageError(f"The edited arguments do not fit. {problem}")
    return arguments
