"""Derives tools, actions and decisions from typed functions."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar, overload

from pydantic import BaseModel, PydanticUserError
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue

from brui.config import Action, Configuration, Decision, Tool
from brui.errors import ConfigError
from brui.runtime.setup.signatures import Function, Signature, annotated_as

F = TypeVar("F", bound=Function)
Functions = Mapping[str, Function | None] | Iterable[Function]

_FIELDS = "__brui_action__"
_TOOL = "__brui_tool__"


@overload
def action(function: F, /) -> F: ...
@overload
def action(**fields: Any) -> Callable[[F], F]: ...
def action(function: Function | None = None, /, **fields: Any) -> Any:
    """Sets an action's fields on its function. `undo` and `preview` may be functions."""

    def mark(function: F) -> F:
        setattr(function, _FIELDS, fields)
        return function

    return mark if function is None else mark(function)


def declare_tool(function: Function, tool: Tool) -> None:
    """For a function whose tool is known already, and need not be derived."""
    setattr(function, _TOOL, tool)


def with_functions(
    config: Configuration, functions: Functions, outside: list[Function], problems: list[str]
) -> tuple[Configuration, dict[str, Function | None]]:
    """The configuration with what the functions add to it, and the functions by name."""
    named: dict[str, Function | None] = {}
    function: Function | None
    if isinstance(functions, Mapping):
        named.update(functions)
    elif isinstance(functions, Iterable) and not isinstance(functions, str):
        for function in functions:
            _add(named, function, problems)
    else:
        problems.append("functions: should be a dict of names to functions, or a list of functions.")
    listed = {} if isinstance(functions, Mapping) else dict(named)
    for function in outside:
        if named.setdefault(name := _name(function), function) is function:
            listed[name] = function
        else:
            problems.append(f"mcp: the name {name!r} is taken. Give the server a `prefix`, or list its `tools`.")

    actions = list(config.actions)
    position = {each.name: number for number, each in enumerate(actions)}
    for name, function in list(named.items()):
        if hasattr(function, _FIELDS) and (name in position or name in listed):
            configured = actions[position[name]].model_dump(exclude_unset=True) if name in position else {}
            if not (merged := _marked_action(name, function, configured, named, problems)):
                continue
            if name in position:
                actions[position[name]] = merged
            else:
                position[name] = len(actions)
                actions.append(merged)

    decided = {name for decision in config.decisions for name in decision.actions}
    # The model is not offered a function that is listed only to be an undo or a preview.
    helpers = {name for each in actions for name in (each.undo, each.preview)} - position.keys()
    tools, decisions = list(config.tools), list(config.decisions)
    declared = {tool.function.name for tool in tools}
    for name, function in listed.items():
        if function is None or name in decided or name in helpers:
            continue
        try:
            tools += [] if name in declared else [getattr(function, _TOOL, None) or _tool(name, function)]
        except ConfigError as error:
            problems += (f"functions[{name!r}]: {problem}" for problem in error.problems)
            continue
        actions += [] if name in position else [Action(name=name)]
        decisions.append(Decision(tool=name, actions=(name,)))
    update = {"tools": tuple(tools), "actions": tuple(actions), "decisions": tuple(decisions)}
    return config.model_copy(update=update), named


def _name(function: object) -> str:
    name: str = getattr(function, _FIELDS, {}).get("name") or getattr(function, "__name__", "")
    return name


def _add(named: dict[str, Function | None], function: Function, problems: list[str]) -> None:
    name = _name(function)
    if not name or name == "<lambda>":
        problems.append(f"functions: this {type(function).__name__} has no name. Define it with def, or pass a dict.")
    elif named.setdefault(name, function) != function:
        problems.append(f"functions: two functions are named {name!r}. Rename one with @brui.action(name=...).")


def _marked_action(
    name: str,
    function: Any,
    configured: dict[str, Any],
    named: dict[str, Function | None],
    problems: list[str],
) -> Action | None:
    fields = {**getattr(function, _FIELDS), "name": name}
    if configured.get("skip_confirmation"):
        fields.pop("confirm", None)
    for role in ("undo", "preview"):
        if callable(helper := fields.get(role)):
            owner = getattr(function, "__self__", None)
            if owner is not None and getattr(type(owner), _name(helper), None) is helper:
                helper = getattr(owner, _name(helper))  # it was named in the class body, before there was a self
            own_name = _name(helper)
            is_free = own_name.isidentifier() and named.get(own_name, helper) == helper
            fields[role] = own_name if is_free else f"{name}.{role}"
            named[fields[role]] = helper
    try:
        return Action.parse({**Action.parse(fields).model_dump(exclude_unset=True), **configured})
    except ConfigError as error:
        problems += (f"@brui.action on {name}: {problem}" for problem in error.problems)
        return None


class _LeanSchema(GenerateJsonSchema):
    """Without titles, which only repeat the names and cost tokens."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def generate(self, schema: Any, mode: Any = "validation") -> JsonSchemaValue:
        generated = super().generate(schema, mode)
        for each in (generated, *generated.get("$defs", {}).values()):
            each.pop("title", None)
        return generated


def _tool(name: str, function: Function) -> Tool:
    import docstring_parser

    signature = Signature(function)
    for parameter in signature.parameters:
        if signature.declared.parameters[parameter].annotation is inspect.Parameter.empty:
            raise ConfigError(f"the parameter {parameter!r} has no type. Annotate it, as in `{parameter}: str`.")
    docstring = docstring_parser.parse(inspect.getdoc(function) or "")
    described = {each.arg_name: each.description for each in docstring.params if each.description}
    lone = signature.lone
    model = lone and annotated_as(lone, BaseModel)
    try:
        if not (lone and model) or lone.name in model.model_fields:
            model = signature.as_model(described)
        parameters = model.model_json_schema(schema_generator=_LeanSchema)
    except PydanticUserError as error:
        raise ConfigError(
            f"a parameter has no JSON form ({error.message.splitlines()[0]}). "
            "Pass such objects as `deps`, and read them from a brui.Context parameter."
        ) from None
    description = (docstring.description or "").strip() or None
    return Tool.parse({"function": {"name": name, "description": description, "parameters": parameters}})
