"""Reads what a Python function takes and returns."""

import dis
import inspect
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import date, time, timedelta
from decimal import Decimal
from enum import Enum
from functools import cached_property, partial
from inspect import Parameter
from typing import Annotated, Any, NotRequired, ReadOnly, Required, Unpack, get_args, get_origin, get_type_hints

from pydantic import AliasChoices, BaseModel, ConfigDict, Field, PydanticUserError, TypeAdapter, create_model
from pydantic.fields import FieldInfo
from pydantic_core import SchemaError

from brui.errors import ConfigError
from brui.runtime.inputs import Context
from brui.runtime.setup.annotations import alternatives, extras_in, resolve
from brui.runtime.setup.callables import Function as Function
from brui.runtime.setup.callables import declared_signature, innermost, passes_keywords_on, preset_names

_LEFT_OUT = object()
_TOLD_BY_A_DEFAULT = (Enum, date, time, timedelta, Decimal)
_CONVERSION = ConfigDict(arbitrary_types_allowed=True, coerce_numbers_to_str=True)
_USE_DEPS = "Pass such objects as `deps`, and read them from a brui.Context parameter."
_IDLE_OPERATIONS = {
    *("RESUME", "NOP", "POP_TOP", "LOAD_CONST", "LOAD_SMALL_INT", "RETURN_CONST", "RETURN_VALUE"),
    *("RETURN_GENERATOR", "CALL_INTRINSIC_1", "RERAISE"),  # every async function has these
}


class Signature:
    def __init__(self, function: Function) -> None:
        if not callable(function):
            raise ConfigError(f"should be a function, not {type(function).__name__}.")
        if inspect.isgeneratorfunction(function) or inspect.isasyncgenfunction(function):
            raise ConfigError("is a generator, so calling it would do nothing. Return its result instead.")
        self.function = function
        try:
            self.declared = declared_signature(function)
        except ValueError:
            if hasattr(innermost(function), "__code__"):
                raise ConfigError("is a partial with arguments that its function lacks. Remove those.") from None
            self.declared = inspect.signature(lambda arguments, /: None)  # some built-ins have none
        self.parameters: dict[str, Parameter] = {}
        """Those that take arguments, with their annotations resolved."""
        self.context: str | None = None
        self.star: dict[Any, str] = {}
        """The names of `*args` and `**kwargs`, by their kind."""
        self.preset = preset_names(function)
        self._passes_keywords_on = passes_keywords_on(function)
        for name, parameter in self.declared.parameters.items():
            if parameter.kind in (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD):
                self.star[parameter.kind] = name
            elif name not in self.preset:
                annotation = parameter.annotation
                if annotation is Parameter.empty and isinstance(parameter.default, _TOLD_BY_A_DEFAULT):
                    annotation = type(parameter.default)
                self._add(parameter.replace(annotation=resolve(annotation, name, function)))
        if get_origin(unpacked := self.star_type(Parameter.VAR_KEYWORD)) is Unpack:
            del self.star[Parameter.VAR_KEYWORD]
            keys = _keys_as_parameters(*get_args(unpacked))
            self.parameters |= {name: each for name, each in keys if name not in self.preset}

    def _add(self, parameter: Parameter) -> None:
        if any(map(_is_injected, [parameter.default, *extras_in(parameter.annotation)])):
            raise ConfigError(f"only FastAPI can fill {parameter.name!r}. Use brui.openapi(app). Or else: {_USE_DEPS}")
        if Context in alternatives(parameter.annotation):
            self.context = parameter.name
        elif not has_a_plain_default(parameter) or _has_a_json_form(parameter.annotation):
            self.parameters[parameter.name] = parameter

    @property
    def lone(self) -> Parameter | None:
        """The only parameter, which may take all the arguments as one object."""
        only = next(iter(self.parameters)) if len(self.parameters) == 1 else ""
        return self.parameters[only] if only in self.declared.parameters else None

    @property
    def returns(self) -> Any:
        with suppress(ConfigError):
            return resolve(self.declared.return_annotation, "return", self.function)
        return Any

    def star_type(self, kind: Any) -> Any:
        with suppress(ConfigError, KeyError):
            return resolve(self.declared.parameters[self.star[kind]].annotation, self.star[kind], self.function)
        return Any

    @cached_property
    def model(self) -> type[BaseModel]:
        """For converting arguments. Made once, since one function may serve hundreds of tools."""
        # The function supplies its own defaults, which pydantic would copy.
        parameters = {
            name: each.replace(default=_LEFT_OUT) if has_a_plain_default(each) else each
            for name, each in self.parameters.items()
        }
        with usable_types():
            return as_model(parameters)

    @cached_property
    def others(self) -> TypeAdapter[dict[str, Any]]:
        """For converting what goes to `**kwargs`."""
        with usable_types():
            return TypeAdapter(dict[str, self.star_type(Parameter.VAR_KEYWORD)], config=_CONVERSION)  # type: ignore[misc,arg-type]

    def call_with(self, values: dict[str, Any]) -> partial[Any]:
        """By keyword wherever Python allows that, so that a decorator finds the arguments by name."""
        star = values.pop(self.star[Parameter.VAR_POSITIONAL], ()) if self._fills_the_star(values) else ()
        by_position = [
            values.pop(name, each.default)
            for name, each in self.declared.parameters.items()
            if each.kind is Parameter.POSITIONAL_ONLY
            or (each.kind is Parameter.POSITIONAL_OR_KEYWORD and (star or not self._passes_keywords_on))
        ]
        return partial(self.function, *by_position, *star, **values)

    def _fills_the_star(self, values: dict[str, Any]) -> bool:
        return list(self.star) == [Parameter.VAR_POSITIONAL] and self.star[Parameter.VAR_POSITIONAL] in values


def as_model(parameters: Mapping[str, Parameter], others: Any = None) -> type[BaseModel]:
    """A model whose fields, in order, have the parameters' names as aliases. `others` is the type of further keys."""
    fields: dict[str, Any] = {}
    # Neutral field names, because a parameter may be called `json`, `schema` or `_id`.
    for number, (name, parameter) in enumerate(parameters.items()):
        annotation = Annotated[parameter.annotation, Field(alias=name)]  # type: ignore[name-defined]
        has_a_default = parameter.default is not Parameter.empty
        fields[f"field_{number}"] = (annotation, parameter.default) if has_a_default else annotation
    if others is not None:
        fields["__pydantic_extra__"] = dict[str, others]
    config: ConfigDict = {**_CONVERSION, "extra": "forbid" if others is None else "allow"}
    return create_model("Arguments", __config__=config, **fields)


@contextmanager
def usable_types() -> Iterator[None]:
    """Words pydantic's refusal of an annotation."""
    try:
        yield
    except PydanticUserError as error:
        cause = error.message.splitlines()[0]
        if error.code == "class-not-fully-defined":
            raise ConfigError(f"has a type that is incomplete: {cause}") from None
        raise ConfigError(f"a parameter has no JSON form ({cause}). {_USE_DEPS}") from None
    except (SchemaError, TypeError, NameError) as error:
        cause = str(error).strip().splitlines()[-1].strip()
        raise ConfigError(
            f"pydantic cannot use a parameter's type ({cause}). Simplify it, or write the tool's schema in `tools`."
        ) from None


def has_a_plain_default(parameter: Parameter) -> bool:
    return parameter.default is not Parameter.empty and not isinstance(parameter.default, FieldInfo)


def _has_a_json_form(annotation: Any) -> bool:
    if annotation is Any or all(kind in (str, int, float, bool) for kind in alternatives(annotation)):
        return True
    try:
        TypeAdapter(tuple[annotation], config=_CONVERSION).json_schema()
    except PydanticUserError as error:
        return error.code != "invalid-for-json-schema"
    except SchemaError:  # a Protocol
        return not any(getattr(kind, "_is_protocol", False) for kind in alternatives(annotation))
    except TypeError, NameError:
        pass  # reported with the other parameters' mistakes
    return True


def _is_injected(value: object) -> bool:
    """`Depends(...)`. The model must not be asked for what it would give, such as the signed-in user."""
    return type(value).__module__.startswith("fastapi") and hasattr(value, "dependency")


def _keys_as_parameters(typed_dict: Any) -> Iterator[tuple[str, Parameter]]:
    with usable_types():
        hints = get_type_hints(typed_dict, include_extras=True)
    for key, annotation in hints.items():
        is_required = key in typed_dict.__required_keys__  # which misses the marks in annotations that are text
        while (mark := get_origin(annotation)) in (Required, NotRequired, ReadOnly):
            is_required = is_required if mark is ReadOnly else mark is Required
            [annotation] = get_args(annotation)
        default = Parameter.empty if is_required else _LEFT_OUT
        yield key, Parameter("key", Parameter.KEYWORD_ONLY, default=default, annotation=annotation)


def has_an_empty_body(function: Function) -> bool:
    """Whether it holds no more than a docstring, `pass`, `...` or the return of a constant."""
    code = getattr(innermost(function), "__code__", None)
    return code is not None and all(each.opname in _IDLE_OPERATIONS for each in dis.get_instructions(code))


def annotated_as(parameter: Parameter, base: type) -> Any:
    """The parameter's class, if that is a `base`."""
    match alternatives(parameter.annotation):
        case [type() as kind] if issubclass(kind, base):
            return kind
    return None


def input_name(name: str, field: FieldInfo) -> str:
    alias = field.validation_alias
    choices = alias.choices if isinstance(alias, AliasChoices) else [alias]
    return next((choice for choice in choices if isinstance(choice, str)), name)


def plain_name(name: str) -> str:
    """The same for `fullName`, `full_name` and `full-name`, and for `from` and `from_`."""
    return name.replace("_", "").replace("-", "").lower()
