"""Derives tools, actions and decisions from typed functions."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar, overload

from pydantic import BaseModel, PydanticUserError
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue

from brui.config import Tool
from brui.errors import ConfigError
from brui.runtime.setup.declarations import Declarations
from brui.runtime.setup.signatures import Function, Signature, annotated_as

F = TypeVar("F", bound=Function)
Functions = Mapping[str, Function | None] | Iterable[Function]

_FIELDS = "__brui_action__"


@overload
def action[F: Function](function: F, /) -> F: ...
@overload
def action(**fields: Any) -> Callable[[F], F]: ...
def action(function: Function | None = None, /, **fields: Any) -> Any:
    """Sets an action's fields on its function. `undo` and `preview` may be functions."""

    def mark(function: F) -> F:
        setattr(function, _FIELDS, fields)
        return function

    if not (function is None or callable(function)):
        raise ConfigError('@brui.action takes its fields by name, as in @brui.action(message="Done.").')
    return mark if function is None else mark(function)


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
        if hasattr(function, _FIELDS) and (name in listed or name in declarations.actions):
            try:
                declarations.describe_action(name, _marked_fields(name, function, named))
            except ConfigError as error:
                problems += (f"@brui.action on {name}: {problem}" for problem in error.problems)
    _offer(declarations, listed, problems)


def _offer(declarations: Declarations, listed: dict[str, Function], problems: list[str]) -> None:
    actions = declarations.actions
    # The model is not offered a function that is listed only to be an undo or a preview.
    helpers = {name for each in actions.values() for name in (each.undo, each.preview)} - actions.keys()
    for name, function in listed.items():
        if name not in helpers and not declarations.is_decided(name):
            try:
                declarations.offer(name, None if declarations.has_tool(name) else _tool(name, function))
            except ConfigError as error:
                problems += (f"functions[{name!r}]: {problem}" for problem in error.problems)


def _name(function: object) -> str:
    name: str = getattr(function, _FIELDS, {}).get("name") or getattr(function, "__name__", "")
    return name


def _by_name(functions: Iterable[Function], problems: list[str]) -> dict[str, Function]:
    named: dict[str, Function] = {}
    for function in functions:
        name = _name(function)
        if not name or name == "<lambda>":
            kind = type(function).__name__
            problems.append(f"functions: this {kind} has no name. Define it with def, or pass a dict.")
        elif named.setdefault(name, function) != function:
            problems.append(f"functions: two functions are named {name!r}. Rename one with @brui.action(name=...).")
    return named


def _marked_fields(name: str, function: Any, named: dict[str, Function | None]) -> dict[str, Any]:
    """What `@action` set. An undo or a preview that is a function is added to `named`, and replaced by its name."""
    fields = dict(getattr(function, _FIELDS))
    for role in ("undo", "preview"):
        if callable(helper := fields.get(role)):
            owner = getattr(function, "__self__", None)
            if owner is not None and getattr(type(owner), _name(helper), None) is helper:
                helper = getattr(owner, _name(helper))  # it was named in the class body, before there was a self
            own_name = _name(helper)
            is_free = own_name.isidentifier() and named.get(own_name, helper) == helper
            fields[role] = own_name if is_free else f"{name}.{role}"
            named[fields[role]] = helper
    return fields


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
