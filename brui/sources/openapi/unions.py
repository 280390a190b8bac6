"""Joins plain schemas. A join may allow more than the document does, since the API has the last word, but never less.

A plain schema has at most one `type`, no `$ref`, `allOf` or `const`, and says `nullable` if it takes null.
Schemas are shared, so none is ever changed.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

Plain = dict[str, Any]

MAX_CHOICES = 200
_MAX_SHAPES = 4
"""More alternative objects than this are shown as one, with the properties of all."""


def both(one: Plain, other: Plain) -> Plain:
    """For `allOf`. Where they disagree, `other` wins."""
    if not (one and other):
        return one or other
    joined = one | other
    if "properties" in one and "properties" in other:
        first, second = one["properties"], other["properties"]
        joined["properties"] = first | {name: both(first.get(name, {}), each) for name, each in second.items()}
    if "required" in one and "required" in other:
        joined["required"] = list(dict.fromkeys(one["required"] + other["required"]))
    return joined


def either(branches: Sequence[Plain], max_shapes: int = _MAX_SHAPES) -> Plain:
    """For `anyOf` and `oneOf`: one branch of each type is left, or a few objects."""
    if all(each == branches[0] for each in branches[1:]):
        return branches[0]
    flat = [inner for each in branches for inner in _alternatives(each)]
    by_type: defaultdict[str | None, list[Plain]] = defaultdict(list)
    for each in flat:
        by_type["object" if "required" in each else each.get("type")].append(each)
    takes_null = bool(by_type.pop("null", None)) or any(each.get("nullable") for each in (*branches, *flat))
    if any("enum" not in each for each in by_type.get(None, ())):
        return {}
    left = [each for kind, group in by_type.items() for each in _fewer(group, max_shapes if kind == "object" else 1)]
    joined = left[0] if len(left) == 1 else {"anyOf": left} if left else {}
    return joined | {"nullable": True} if takes_null else joined


def as_one_object(schema: Plain) -> Plain:
    """With the properties of its alternatives as its own, if they are all objects."""
    branches = schema.get("anyOf", ())
    if not branches or any(each.get("type", "object") != "object" for each in branches):
        return schema
    return both(either(branches, max_shapes=1), {key: value for key, value in schema.items() if key != "anyOf"})


def _alternatives(schema: Plain) -> list[Plain]:
    if "anyOf" not in schema:
        return [schema]
    return [as_one_object(schema)] if "properties" in schema else schema["anyOf"]


def _fewer(group: list[Plain], limit: int) -> list[Plain]:
    distinct: list[Plain] = []
    for each in group:
        if each not in distinct:
            distinct.append(each)
            if len(distinct) > limit:
                return [_widened(group)]
    return distinct


def _widened(group: list[Plain]) -> Plain:
    """One schema for several of one type."""
    first, *others = group
    wide = {key: value for key, value in first.items() if all(each.get(key) == value for each in others)}
    if all("enum" in each for each in group):
        choices = list({repr(choice): choice for each in group for choice in each["enum"]}.values())
        wide |= {"enum": choices} if len(choices) <= MAX_CHOICES else {}
    if all("items" in each for each in group):
        wide["items"] = either([each["items"] for each in group])
    by_name: defaultdict[str, list[Plain]] = defaultdict(list)
    for each in group:
        for name, inner in each.get("properties", {}).items():
            by_name[name].append(inner)
    if by_name:
        wide["properties"] = {
            name: _shared(inner, is_in_all=len(inner) == len(group)) for name, inner in by_name.items()
        }
        wide["required"] = [name for name in by_name if all(name in each.get("required", ()) for each in group)]
        wide.pop("additionalProperties", None)
        if any("additionalProperties" in each for each in group):
            wide["additionalProperties"] = {}
    return wide


def _shared(versions: list[Plain], *, is_in_all: bool) -> Plain:
    """A question shows the defaults that apply, and one alternative's need not."""
    joined = either(versions)
    return joined if is_in_all else without(joined, "default")


def without(schema: Plain, keyword: str) -> Plain:
    return {key: value for key, value in schema.items() if key != keyword} if keyword in schema else schema
