"""Applies the user's answer to a planned round. No I/O."""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic_core import from_json, to_json

from brui.config import Action
from brui.errors import UsageError
from brui.events import ActionState
from brui.runtime.planner import Planner, arguments_of
from brui.runtime.record import Call, Record

Approval = bool | Sequence[ActionState | Mapping[str, Any] | str]
"""Yes, no, or the actions to keep: their states, `{"id": ..., "arguments": ...}`, or their ids."""

Kept = dict[str, dict[str, Any] | None]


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


def apply_approval(record: Record, answer: bool | Kept, planner: Planner) -> None:
    """Declines and edits the last round. Raises UsageError, having changed nothing, if the answer does not fit."""
    round, actions = record.rounds[-1], planner.actions
    calls = [call for call in round.calls if any(step.status == "pending" for step in call.steps)]
    if isinstance(answer, bool):
        dropped, edits = [] if answer else calls, []
    else:
        if stray := answer.keys() - {step.id for step in round.steps}:
            raise UsageError(f"The action {stray.pop()!r} is not part of the plan that is waiting.")
        dropped = [call for call in calls if not _is_kept(call, answer, actions)]
        edits = [(call, _edited(call, answer, planner)) for call in calls if _is_kept(call, answer, actions)]
    for call in dropped:
        for step in call.steps:
            record.change(step, status="declined")
    for call, arguments in edits:
        if arguments != call.arguments:
            if call.proposed is None:
                call.proposed = call.arguments
            call.arguments = arguments
            for step in call.steps:
                step.arguments = arguments_of(actions[step.action], arguments)
            record.change_last_round()


def _is_kept(call: Call, kept: Kept, actions: Mapping[str, Action]) -> bool:
    if any(step.asks for step in call.steps):
        return all(step.id in kept for step in call.steps if step.asks)
    # A suspended run lists these too, so leaving them out of the answer has to stop them.
    return any(step.id in kept for step in call.steps) or all(actions[step.action].never_asks for step in call.steps)


def _edited(call: Call, kept: Kept, planner: Planner) -> dict[str, Any]:
    """The call's arguments with each action's edits: an edit holds for all the actions of its call."""
    absent = object()
    changes: dict[str, Any] = {}
    for step in call.steps:
        if (edit := kept.get(step.id)) is None:
            continue
        if stray := edit.keys() - arguments_of(planner.actions[step.action], edit).keys():
            raise UsageError(f"{step.action} does not take the argument {stray.pop()!r}.")
        for name in {**step.arguments, **edit}:
            value = edit.get(name, absent)
            if value != step.arguments.get(name, absent) and changes.setdefault(name, value) != value:
                raise UsageError(f"The actions of one call were given different values for {name!r}.")
    arguments = {name: value for name, value in (call.arguments | changes).items() if value is not absent}
    if problem := planner.problem(call.tool, arguments):
        raise UsageError(f"The edited arguments do not fit. {problem}")
    return arguments
