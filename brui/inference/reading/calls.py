"""Checks the calls of a whole answer."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from pydantic_core import from_json

from brui.errors import ModelError
from brui.inference.model import ToolCall, new_call_id
from brui.values import MAX_DEPTH

MAX_CALLS = 1000
MAX_NAME_CHARS = 1000


class RawCall(NamedTuple):
    name: str
    arguments: str
    id: str = ""
    replay: Mapping[str, Any] = {}


def check_count(calls: int) -> None:
    if calls > MAX_CALLS:
        raise ModelError(f"The model made more than {MAX_CALLS} calls at once.")


def check_name(name: str) -> None:
    if not name or not isinstance(name, str):
        raise ModelError("The model made a call without a name.")
    if len(name) > MAX_NAME_CHARS:
        raise ModelError(f"The model made a call whose name is longer than {MAX_NAME_CHARS} characters.")


def whole_calls(raw_calls: Sequence[RawCall]) -> list[ToolCall]:
    """Arguments are never repaired: what is missing may be what mattered."""
    check_count(len(raw_calls))
    calls: dict[str, ToolCall] = {}
    for raw in raw_calls:
        check_name(raw.name)
        call_id = raw.id if raw.id and raw.id not in calls else new_call_id()
        calls[call_id] = ToolCall(raw.name, _parsed_arguments(raw), call_id, dict(raw.replay))
    return list(calls.values())


def _parsed_arguments(call: RawCall) -> dict[str, Any]:
    try:
        value = from_json(call.arguments.strip().encode() or b"{}", allow_inf_nan=False)
        if isinstance(value, str):  # encoded twice
            value = from_json(value, allow_inf_nan=False)
    except ValueError as error:
        raise ModelError(f"The model's arguments for {call.name!r} are cut off or not JSON: {error}.") from None
    if not isinstance(value, dict):
        raise ModelError(f"The model's arguments for {call.name!r} are not a JSON object.")
    if not _is_sound(value, MAX_DEPTH):
        raise ModelError(
            f"The model's arguments for {call.name!r} nest deeper than {MAX_DEPTH} levels, "
            "or hold a number that is out of range."
        )
    return value


def _is_sound(value: Any, depth: int) -> bool:
    if isinstance(value, dict | list):
        inner = value.values() if isinstance(value, dict) else value
        return depth > 0 and all(_is_sound(each, depth - 1) for each in inner)
    return not isinstance(value, float) or math.isfinite(value)
