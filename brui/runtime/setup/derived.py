"""A tool's description and schema, from its function's docstring and types."""

import inspect
import math
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from inspect import Parameter
from typing import Any, get_type_hints

from pydantic import BaseModel, RootModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue

from brui.config import Tool
from brui.errors import ConfigError
from brui.runtime.setup.annotations import extras_in
from brui.runtime.setup.callables import Function, docstring_of
from brui.runtime.setup.docstrings import split_docstring
from brui.runtime.setup.signatures import Signature, annotated_as, as_model, input_name, plain_name, usable_types

_JSON_TYPES = (bool, int, float, str, list, dict)


def tool_for(name: str, function: Function) -> Tool:
    """Raises ConfigError."""
    if not re.fullmatch(r"[A-Za-z0-9_.-]{1,64}", name):
        raise ConfigError("models take names of 64 ASCII letters, digits, _ and -. Use @brui.action(name=...).")
    signature = Signature(function)
    _check_stars(signature)
    flat = _lone_model(signature)
    fields = flat.model_fields if flat else {}
    names = {*signature.declared.parameters, *signature.parameters, *signature.preset, *fields}
    description, described = split_docstring(docstring_of(function), names)
    with usable_types():
        if flat and (lone := signature.lone):
            schema = _with_an_object_on_top(flat.model_json_schema(schema_generator=_ForModels))
            description = _joined("\n\n", description, described.pop(lone.name, ""), *_notes(lone.annotation))
            described = {input_name(key, fields[key]): text for key, text in described.items() if key in fields}
            if lone.default is not Parameter.empty:
                schema.pop("required", None)
        else:
            schema = _schema_of_parameters(signature, described)
            described = {}
    for key, text in described.items():
        _describe(schema, key, [text])
    return Tool.parse({"function": {"name": name, "description": description or None, "parameters": schema}})


def _check_stars(signature: Signature) -> None:
    if not (name := signature.star.get(Parameter.VAR_POSITIONAL)):
        return
    if signature.star_type(Parameter.VAR_POSITIONAL) is not Any:
        raise ConfigError(f"a call has no place for *{name}. Take a list instead, as in `{name}: list[str]`.")
    if not signature.parameters and Parameter.VAR_KEYWORD in signature.star:
        raise ConfigError(
            f"it takes only *{name} and keywords, so its arguments are unknown. "
            "If a decorator made it, give that functools.wraps."
        )


def _lone_model(signature: Signature) -> type[BaseModel] | None:
    """The only parameter's model, if its fields are the tool's arguments."""
    lone = signature.lone
    model: type[BaseModel] | None = annotated_as(lone, BaseModel) if lone else None
    if not (lone and model) or issubclass(model, RootModel):
        return None
    names = (plain_name(input_name(key, field)) for key, field in model.model_fields.items())
    return None if plain_name(lone.name) in names else model


def _schema_of_parameters(signature: Signature, described: Mapping[str, str]) -> JsonSchemaValue:
    offered = dict(_offered(signature))
    model = as_model(offered, others=_type_of_others(signature))
    schema = model.model_json_schema(schema_generator=_ForModels)
    for (name, parameter), (key, field) in zip(offered.items(), model.model_fields.items(), strict=True):
        _describe(schema, input_name(key, field), [described.get(name, ""), *_notes(parameter.annotation)])
    return schema


def _offered(signature: Signature) -> Iterator[tuple[str, Parameter]]:
    """Without an annotation, a default tells the type. One such as `clock=time.time` is not the model's to set."""
    for name, parameter in signature.parameters.items():
        declared, default = signature.declared.parameters.get(name), parameter.default
        if not declared or declared.annotation is not Parameter.empty:
            yield name, parameter
        elif default is Parameter.empty:
            fix = "Pass the method of an object." if name == "self" else f"Annotate it, as in `{name}: str`."
            raise ConfigError(f"the parameter {name!r} has no type. {fix}")
        elif not name.startswith("_") and (default is None or type(default) in (*_JSON_TYPES, parameter.annotation)):
            yield name, parameter.replace(annotation=Any if default is None else type(default))


def _type_of_others(signature: Signature) -> Any:
    """What `**kwargs` lets the model add. Untyped beside other parameters, it is seldom meant for the model."""
    if Parameter.VAR_KEYWORD not in signature.star:
        return None
    kind = signature.star_type(Parameter.VAR_KEYWORD)
    return None if kind in (Any, object) and signature.parameters else kind


def _with_an_object_on_top(schema: JsonSchemaValue) -> JsonSchemaValue:
    """For a model that contains itself, pydantic writes only a reference there."""
    if reference := schema.pop("$ref", None):
        top = schema["$defs"][reference.rpartition("/")[2]]
        return {**top, "properties": dict(top.get("properties", {})), **schema}
    return schema


def _notes(annotation: Any) -> Iterator[str]:
    """Texts in `Annotated`, plain or as `Doc(...)`. pydantic passes over both."""
    for extra in extras_in(annotation):
        if isinstance(text := getattr(extra, "documentation", extra), str):
            yield inspect.cleandoc(text)


def _describe(schema: JsonSchemaValue, name: str, texts: Iterable[str]) -> None:
    properties = schema.get("properties", {})
    if name in properties and (text := _joined(" ", properties[name].get("description", ""), *texts)):
        properties[name] = {**properties[name], "description": text}


def _joined(separator: str, *texts: str) -> str:
    return separator.join(dict.fromkeys(filter(None, texts)))


class _ForModels(GenerateJsonSchema):
    """With every note, and without the titles that only repeat names and cost tokens."""

    ignored_warning_kinds = {"skipped-choice", "non-serializable-default"}  # noqa: RUF012

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def generate(self, schema: Any, mode: Any = "validation") -> JsonSchemaValue:
        generated = super().generate(schema, mode)
        for each in (generated, *generated.get("$defs", {}).values()):
            each.pop("title", None)
        return generated

    def default_schema(self, schema: Any) -> JsonSchemaValue:
        if isinstance(default := schema.get("default"), float) and not math.isfinite(default):
            return self.generate_inner(schema["schema"])
        return super().default_schema(schema)

    def model_schema(self, schema: Any) -> JsonSchemaValue:
        generated = super().model_schema(schema)
        for name, field in schema["cls"].model_fields.items():
            _describe(generated, input_name(name, field), _notes(field.rebuild_annotation()))
        return generated

    def dataclass_schema(self, schema: Any) -> JsonSchemaValue:
        return _with_notes(super().dataclass_schema(schema), schema["cls"])

    def named_tuple_schema(self, schema: Any) -> JsonSchemaValue:
        """It is a list, in which only the names tell a latitude from a longitude."""
        names = ", ".join(field["name"] for field in schema["fields"])
        return super().named_tuple_schema(schema) | {"description": f"[{names}]"}

    def typed_dict_schema(self, schema: Any) -> JsonSchemaValue:
        return _with_notes(super().typed_dict_schema(schema), schema.get("cls"))


def _with_notes(schema: JsonSchemaValue, kind: Any) -> JsonSchemaValue:
    with suppress(NameError, TypeError):  # pydantic also finds names in the function that defined the class
        for name, annotation in get_type_hints(kind, include_extras=True).items():
            _describe(schema, name, _notes(annotation))
    return schema
