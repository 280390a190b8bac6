"""Reads what a Python function takes and returns."""

import dis
import inspect
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cached_property, partial
from inspect import Parameter
from types import SimpleNamespace, UnionType
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints

from pydantic import BaseModel, ConfigDict, Field, create_model

from brui.errors import ConfigError
from brui.runtime.inputs import Context

Function = Callable[..., Any]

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
            self.declared = inspect.signature(function)
        except ValueError:  # some built-ins have none
            self.declared = inspect.signature(lambda arguments: None)
        self.parameters: dict[str, Parameter] = {}
        """Those that take arguments, with their annotations resolved."""
        self.context: str | None = None
        self.star: dict[Any, str] = {}
        """The names of `*args` and `**kwargs`, by their kind."""
        preset = function.keywords if isinstance(function, partial) else ()
        for name, parameter in self.declared.parameters.items():
            if parameter.kind in (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD):
                self.star[parameter.kind] = name
            elif name not in preset:
                annotation = self._resolve(parameter.annotation, name)
                if Context in alternatives(annotation):
                    self.context = name
                else:
                    self.parameters[name] = parameter.replace(annotation=annotation)

    @property
    def lone(self) -> Parameter | None:
        return next(iter(self.parameters.values())) if len(self.parameters) == 1 else None

    @property
    def returns(self) -> Any:
        with suppress(ConfigError):
            return self._resolve(self.declared.return_annotation, "return")
        return Any

    def _resolve(self, annotation: Any, name: str) -> Any:
        if annotation is Parameter.empty:
            return Any
        target = inspect.unwrap(self.function.func if isinstance(self.function, partial) else self.function)
        scope = getattr(target, "__globals__", None) or vars(inspect.getmodule(target) or inspect)
        try:
            holder = SimpleNamespace(__annotations__={name: annotation})
            return get_type_hints(holder, scope, include_extras=True)[name]
        except NameError as error:
            raise ConfigError(f"the annotation of {name} fails: {error}. Define it at the top of the module.") from None

    @cached_property
    def model(self) -> type[BaseModel]:
        """Made once, since one function may serve hundreds of tools."""
        return self.as_model()

    def as_model(self, descriptions: Mapping[str, str] | None = None) -> type[BaseModel]:
        """A model whose fields, in order, have the parameters' names as aliases."""
        fields: dict[str, Any] = {}
        # Neutral field names, because a parameter may be called `json`, `schema` or `_id`.
        for number, (name, parameter) in enumerate(self.parameters.items()):
            about: dict[str, Any] = {"description": descriptions[name]} if descriptions and name in descriptions else {}
            default = ... if parameter.default is Parameter.empty else parameter.default
            fields[f"field_{number}"] = (Annotated[parameter.annotation, Field(alias=name, **about)], default)
        config = ConfigDict(extra="forbid", arbitrary_types_allowed=True, coerce_numbers_to_str=True)
        return create_model("Arguments", __config__=config, **fields)


def has_an_empty_body(function: Function) -> bool:
    """Whether it holds no more than a docstring, `pass`, `...` or the return of a constant."""
    code = getattr(inspect.unwrap(function), "__code__", None)
    return code is not None and all(each.opname in _IDLE_OPERATIONS for each in dis.get_instructions(code))


def alternatives(annotation: Any) -> list[Any]:
    """The types behind `Annotated` and unions, without their parameters."""
    origin = get_origin(annotation)
    if origin is Annotated:
        return alternatives(get_args(annotation)[0])
    if origin in (Union, UnionType):
        return [kind for each in get_args(annotation) if each is not type(None) for kind in alternatives(each)]
    return [origin or annotation]


def annotated_as(parameter: Parameter, base: type) -> Any:
    """The parameter's class, if that is a `base`."""
    match alternatives(parameter.annotation):
        case [type() as kind] if issubclass(kind, base):
            return kind
    return None
