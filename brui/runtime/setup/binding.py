"""Settles, once, how a function is called with an action's arguments."""

from collections.abc import Awaitable, Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from inspect import Parameter
from typing import Any

from pydantic import BaseModel, PydanticUserError, TypeAdapter, ValidationError
from pydantic_core import to_json

from brui.errors import ConfigError, suggest
from brui.runtime.inputs import Context
from brui.runtime.setup.lazy_results import run_to_its_end, with_its_rows
from brui.runtime.setup.signatures import (
    Signature,
    annotated_as,
    has_a_plain_default,
    input_name,
    plain_name,
    usable_types,
)
from brui.threads import call_function, in_thread
from brui.values import json_copy, place


@dataclass(frozen=True, slots=True)
class Offer:
    """The arguments that one tool gives to one action."""

    names: Collection[str]
    required: Collection[str]
    defaults: Mapping[str, Any]


class Binding:
    def __init__(self, signature: Signature, offer: Offer, *, takes_all: bool) -> None:
        """Raises ConfigError if the two do not fit. An undo or a preview need not take all arguments."""
        self._signature = signature
        self._offer = offer
        self._whole: str | None = None
        """The parameter that receives all the arguments as one object."""
        self._model: type[BaseModel] | None = None
        self._takes_others = False
        lone = signature.lone
        if lone and plain_name(lone.name) not in map(plain_name, offer.names):
            self._model = annotated_as(lone, BaseModel)
            is_a_setting = not offer.names and has_a_plain_default(lone) and lone.default is not None
            if self._model or annotated_as(lone, Mapping) or (lone.annotation is Any and not is_a_setting):
                self._whole = lone.name
        elif not signature.parameters and list(signature.star) == [Parameter.VAR_POSITIONAL]:
            self._whole = signature.star[Parameter.VAR_POSITIONAL]
        if self._whole is None:
            self._model = signature.model
            self._takes_others = Parameter.VAR_KEYWORD in signature.star and bool(signature.others)
        elif self._model:
            with usable_types():
                self._model.model_rebuild()
            self._takes_others = self._model.model_config.get("extra") == "allow"
        self._may_be_left_out = bool(self._whole and self._model and lone and has_a_plain_default(lone))
        self._fields = {
            input_name(name, each): each for name, each in (self._model.model_fields if self._model else {}).items()
        }
        by_plain_name = {plain_name(name): name for name in self._fields}
        self._field_of = {
            name: field
            for name in offer.names
            if (field := name if name in self._fields else by_plain_name.get(plain_name(name)))
        }
        if self._model and (problems := list(self._mismatches(takes_all))):
            raise ConfigError(*problems)

    def _mismatches(self, takes_all: bool) -> Iterator[str]:
        offer = self._offer
        argument_of = {field: name for name, field in self._field_of.items()}
        for name in offer.names:
            if name not in self._field_of and takes_all and not self._takes_others:
                yield f"has no parameter for the argument {name!r}. Add one, or leave it out of the action's args."
        for field, about in self._fields.items():
            if not about.is_required():
                continue
            if field not in argument_of:
                yield f"needs {field!r}, which is not among its arguments. {suggest(field, offer.names)}"
            elif self._may_be_left_out:
                continue
            elif argument_of[field] not in offer.required and argument_of[field] not in offer.defaults:
                yield f"needs {field!r}, which the model may leave out. Give it a default, or make it required."

    def problems(self, arguments: dict[str, Any]) -> list[str]:
        """Why the arguments do not convert to the annotations."""
        try:
            if self._model:
                self._convert(arguments)
        except ValidationError as error:
            return [f"{place('arguments', *each['loc'])}: {each['msg']}" for each in error.errors()[:5]]
        return []

    async def call(
        self,
        arguments: dict[str, Any],
        context: Callable[[], Context],
        run_plain: Callable[[Callable[[], Any]], Awaitable[Any]] = in_thread,
    ) -> Any:
        def run_and_fetch(call: Callable[[], Any]) -> Awaitable[Any]:
            return run_plain(lambda: with_its_rows(call()))

        return await run_to_its_end(await call_function(self._prepare(arguments, context), run_plain=run_and_fetch))

    def _prepare(self, arguments: dict[str, Any], context: Callable[[], Context]) -> Callable[[], Any]:
        """The call, ready to be made, on a copy of the arguments."""
        signature = self._signature
        values = self._convert(json_copy(arguments))
        if signature.context:
            values[signature.context] = context()
        return signature.call_with(values)

    def _convert(self, arguments: dict[str, Any]) -> dict[str, Any]:
        """The value of each parameter."""
        signature = self._signature
        if self._model is None:
            assert self._whole
            return {self._whole: arguments if signature.parameters else (arguments,)}
        if self._may_be_left_out and not arguments:
            return {}
        # Only declared arguments reach a parameter: the model cannot set one that the schema does not offer.
        given = {field: arguments[name] for name, field in self._field_of.items() if name in arguments}
        for name, default in self._offer.defaults.items():
            if (field := self._field_of.get(name)) and self._fields[field].is_required():
                given.setdefault(field, default)
        others = self._others(arguments) if self._takes_others else {}
        if self._whole:
            return {self._whole: self._model.model_validate_json(to_json(others | given))}
        converted = self._model.model_validate_json(to_json(given))
        values = {
            name: getattr(converted, field)
            for (name, parameter), field in zip(signature.parameters.items(), self._model.model_fields, strict=True)
            if field in converted.model_fields_set or not has_a_plain_default(parameter)
        }
        return (signature.others.validate_json(to_json(others)) if others else {}) | values

    def _others(self, arguments: dict[str, Any]) -> dict[str, Any]:
        """Those for `**kwargs` or an open model. None of them can stand in for a field, or for what is preset."""
        signature = self._signature
        assert self._model
        own = self._model.model_fields if self._whole else [*signature.declared.parameters, *signature.preset]
        taken = {*self._field_of, *self._fields, *own} - {*signature.star.values()}
        return {key: value for key, value in arguments.items() if key not in taken}

    def restore(self, stored_result: Any) -> Any:
        """A result from the journal as the function returned it, as far as its annotation tells."""
        try:
            return self._result_type.validate_python(stored_result)
        except PydanticUserError, ValidationError:
            return stored_result

    @cached_property
    def _result_type(self) -> TypeAdapter[Any]:
        return TypeAdapter(self._signature.returns)
