"""Finds the arguments of an operation that reverses an action, or previews it. No I/O."""

from collections.abc import Mapping
from typing import Any

from brui.errors import ActionError
from brui.sources.openapi.document import PLACEHOLDER
from brui.sources.openapi.request import Layout, Slot


def arguments_for(helper: Layout, action: Layout | None, arguments: Mapping[str, Any], result: Any) -> dict[str, Any]:
    """From the action's arguments, and what they lack from its result. `action` is None unless it is an operation."""
    fields = result if isinstance(result, Mapping) else {}
    if "id" not in fields and isinstance(fields.get("data"), Mapping):  # the usual envelope
        fields = fields["data"]
    found = {}
    for name, slot in helper.slots.items():
        if slot.place == "path":
            candidates = _for_the_path(name, slot, helper, action, arguments, fields)
        else:
            candidates = [arguments.get(name), fields.get(slot.name) if slot.is_required else None]
        if (value := next((each for each in candidates if each is not None), None)) is not None:
            found[name] = value
        elif slot.is_required:
            raise ActionError(f"Neither its arguments nor its result say what {name} is.")
    return found


def _for_the_path(
    name: str,
    slot: Slot,
    helper: Layout,
    action: Layout | None,
    arguments: Mapping[str, Any],
    fields: Mapping[str, Any],
) -> list[Any]:
    """The surest first. A wrong value here would change another record."""
    placeholder = f"{{{slot.name}}}"
    if action and action.path.startswith(helper.path.partition(placeholder)[0] + placeholder):
        # After `POST /tasks/{id}/copy`, the argument names the original, and the result may name the copy or a job.
        deletes_it = helper.method == "DELETE" and helper.path.rstrip("/").endswith(placeholder)
        returned = fields.get("id") if slot.name.lower().endswith("id") else None
        if deletes_it and returned is not None and str(returned) != str(arguments.get(name)):
            raise ActionError(f"Its arguments and its result disagree about {name}.")
        return [arguments.get(name)]
    # In `/projects/{id}/tasks`, the id is a project's, and not that of `/tasks/{id}`.
    is_a_parents = slot.name == "id" and action is not None and "{id}/" in action.path.rstrip("/")
    is_the_new_records = slot.name.lower().endswith("id") and PLACEHOLDER.findall(helper.path)[-1] == slot.name
    return [
        fields.get(slot.name),
        None if is_a_parents else arguments.get(name),
        fields.get("id") if is_the_new_records else None,
    ]
