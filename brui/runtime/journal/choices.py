"""Choices by the labels that their schema gives them: "Norway", where the argument is "47"."""

from collections.abc import Mapping
from typing import Any


def labels_of(arguments: Mapping[str, Any], schema: Mapping[str, Any] | None) -> dict[str, Any]:
    """Only for the arguments that have one. A list of choices gets a list of labels."""
    rules = schema.get("properties", {}) if schema else {}
    labelled = {name: _labelled(value, rules[name]) for name, value in arguments.items() if name in rules}
    return {name: label for name, label in labelled.items() if label != arguments[name]}


def _labelled(value: Any, rule: Any) -> Any:
    if not isinstance(rule, dict):
        return value
    if isinstance(value, list) and "items" in rule:
        return [_labelled(each, rule["items"]) for each in value]
    if "const" in rule and rule["const"] == value and isinstance(rule["const"], bool) == isinstance(value, bool):
        return rule.get("title") or value
    labels = (_labelled(value, branch) for branch in rule.get("anyOf") or rule.get("oneOf") or ())
    return next((label for label in labels if label != value), value)
