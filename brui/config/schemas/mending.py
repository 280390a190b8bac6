"""Reads arguments as they were meant, where a schema refuses how they are written.

Some servers' call parsers give every value as text, and some models write null for each argument that they leave out.
Asking again changes neither. Only a value that was refused is touched, so the text "10" stays where text is allowed.
"""

from collections import defaultdict
from itertools import pairwise
from typing import Any

from jsonschema import Draft202012Validator, ValidationError
from pydantic_core import from_json, to_json

from brui.values import check_size

LEFT_OUT = object()

Mends = dict[tuple[int | str, ...], Any]
"""The value that was meant, by its path."""


def mends_for(error: ValidationError) -> Mends:
    """Empty if the mistake is a real one."""
    path, value = tuple(error.absolute_path), error.instance
    if not path and not error.context:
        return {}
    if value is None:
        is_a_property = ("properties", path[-1]) in pairwise(error.absolute_schema_path)
        return {path: LEFT_OUT} if is_a_property and isinstance(path[-1], str) else {}
    if error.context:
        return _mends_for_a_branch(error.context)
    if not isinstance(value, str) or "propertyNames" in error.absolute_schema_path:
        return {}
    try:
        meant = from_json(value, allow_inf_nan=False)
        check_size(meant)
    except ValueError:
        return {}
    # What JSON can spell and a float cannot hold, such as 1e999, does not come back the same.
    is_exact = from_json(to_json(meant, inf_nan_mode="null")) == meant
    return {path: meant} if is_exact and _is_wanted(meant, error) else {}


def _mends_for_a_branch(errors: list[ValidationError]) -> Mends:
    """For the first alternative that has no real mistake."""
    branches: defaultdict[Any, list[Mends]] = defaultdict(list)
    for error in errors:
        branches[next(iter(error.relative_schema_path), None)].append(mends_for(error))
    return next(
        ({at: it for each in found for at, it in each.items()} for found in branches.values() if all(found)), {}
    )


def _is_wanted(meant: Any, error: ValidationError) -> bool:
    rule: Any = error.validator_value
    match error.validator:
        case "type":
            kinds = [rule] if isinstance(rule, str) else rule
            return any(Draft202012Validator.TYPE_CHECKER.is_type(meant, kind) for kind in kinds)
        case "enum":
            return not isinstance(meant, str) and meant in rule
        case "const":
            return not isinstance(meant, str) and meant == rule
    return False


def apply_mends(arguments: dict[str, Any], mends: Mends) -> None:
    for (*way, last), meant in mends.items():
        holder: Any = arguments
        for step in way:
            holder = holder[step]
        if meant is LEFT_OUT:
            del holder[last]
        else:
            holder[last] = meant
