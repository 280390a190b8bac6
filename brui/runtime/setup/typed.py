"""Declares tools, actions and decisions for typed functions."""

from collections.abc import Iterable, Mapping
from typing import Any

from brui.config import Action
from brui.errors import ConfigError
from brui.runtime.setup.callables import Function, name_of, owner_of
from brui.runtime.setup.declarations import Declarations
from brui.runtime.setup.decorator import fields_on
from brui.runtime.setup.derived import tool_for

Functions = Mapping[str, Function | None] | Iterable[Function]

_ROLES = ("undo", "undo_while", "preview", "when", "confirm")
"""The fields of an action that can name another function."""


def declare_functions(declarations: Declarations, functions: Functions, problems: list[str]) -> None:
    """Functions in a dict serve the written actions. Those in a list are also offered to the model."""
    named = declarations.functions
    listed: dict[str, Function] = {}
    if isinstance(functions, Mapping):
        named.update(functions)
    elif isinstance(functions, Iterable) and not isinstance(functions, str):
        listed = _by_name(functions, problems)
        named.update(listed)
    else:
        problems.append("functions: should be a dict of names to functions, or a list of functions.")
    for name, function in list(named.items()):
        if fields_on(function) is not None and (name in listed or name in declarations.actions):
            try:
                declarations.describe_action(name, _marked_fields(name, function, named))
            except ConfigError as error:
                problems += (f"@brui.action on {name}: {problem}" for problem in error.problems)
    _offer(declarations, listed, problems)


def _offer(declarations: Declarations, listed: dict[str, Function], problems: list[str]) -> None:
    actions = declarations.actions
    # The model is not offered a function that is listed only to serve an action, such as its undo.
    helpers = {getattr(each, role) for each in actions.values() for role in _ROLES} - actions.keys()
    for name, function in listed.items():
        if name not in helpers and not declarations.is_decided(name):
            try:
                declarations.offer(name, None if declarations.has_tool(name) else tool_for(name, function))
            except ConfigError as error:
                problems += (f"functions[{name!r}]: {problem}" for problem in error.problems)


def _name(function: object) -> str:
    return str((fields_on(function) or {}).get("name") or name_of(function))


def _by_name(functions: Iterable[Function], problems: list[str]) -> dict[str, Function]:
    named: dict[str, Function] = {}
    for function in functions:
        name = _name(function)
        if not callable(function):
            problems.append(f"functions: a {type(function).__name__} cannot be called. List its methods instead.")
        elif not name:
            problems.append("functions: a lambda has no name. Define it with def, or pass a dict.")
        elif named.setdefault(name, function) != function:
            problems.append(f"functions: two functions are named {name!r}. Rename one with @brui.action(name=...).")
    return named


def _marked_fields(name: str, function: Any, named: dict[str, Function | None]) -> dict[str, Any]:
    """What `@action` set. A function among those fields is added to `named`, and replaced by its name."""
    fields = dict(fields_on(function) or {})
    for role in (*_ROLES, "undoWhile"):
        if callable(helper := fields.get(role)):
            owner = owner_of(function)
            if owner is not None and getattr(type(owner), _name(helper), None) is helper:
                helper = getattr(owner, _name(helper))  # it was named in the class body, before there was a self
            own_name = _name(helper)
            is_free = own_name.isidentifier() and named.get(own_name, helper) == helper
            if is_free and role == "confirm":  # a function called `no` must not switch the question off
                is_free = Action(name=name, confirm=own_name).confirm == own_name
            fields[role] = own_name if is_free else f"{name}.{role}"
            named[fields[role]] = helper
    return fields
