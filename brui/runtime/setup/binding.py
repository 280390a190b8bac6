"""Settles, once, how a function is called with an action's arguments."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from inspect import BoundArguments, Parameter
from typing import Any

from pydantic import AliasChoices, BaseModel, PydanticUserError, TypeAdapter, ValidationError
from pydantic.fields import FieldInfo
from pydantic_core import to_json

from brui.errors import ConfigError, suggest
from brui.runtime.inputs import Context
from brui.runtime.setup.lazy_results import run_to_its_end
from brui.runtime.setup.signatures import Signature, annotated_as
from brui.threads import call_function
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
        if lone and _plain(lone.name) not in map(_plain, offer.names):
            self._model = annotated_as(lone, BaseModel)
            if self._model or lone.annotation is Any or annotated_as(lone, Mapping):
                self._whole = lone.name
        elif not signature.parameters and list(signature.star) == [Parameter.VAR_POSITIONAL]:
            self._whole = signature.star[Parameter.VAR_POSITIONAL]
        if self._whole is None:
            try:
                self._model = signature.model
            except PydanticUserError as error:
                raise ConfigError(f"has an annotation that cannot be used: {error.message}") from None
            self._takes_others = Parameter.VAR_KEYWORD in signature.star
        self._fields = {
            _input_name(name, each): each for name, each in (self._model.model_fields if self._model else {}).items()
        }
        by_plain_name = {_plain(name): name for name in self._fields}
        self._field_of = {
            name: field
            for name in offer.names
            if (field := name if name in self._fields else by_plain_name.get(_plain(name)))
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

    async def call(self, arguments: dict[str, Any], context: Callable[[], Context]) -> Any:
        return await run_to_its_end(await call_function(self._prepare(arguments, context)))

    def _prepare(self, arguments: dict[str, Any], context: Callable[[], Context]) -> Callable[[], Any]:
        """The call, ready to be made, on a copy of the arguments."""
        signature = self._signature
        values = self._convert(json_copy(arguments))
        if signature.context:
            values[signature.context] = context()
        bound = BoundArguments(signature.declared, values)
        bound.apply_defaults()
        return partial(signature.function, *bound.args, **bound.kwargs)

    def _convert(self, arguments: dict[str, Any]) -> dict[str, Any]:
        """The value of each parameter."""
        signature = self._signature
        if self._model is None:
            assert self._whole
            return {self._whole: arguments if signature.parameters else (arguments,)}
        # Only declared arguments reach a parameter: the model cannot set one that the schema does not offer.
        given = {field: arguments[name] for name, field in self._field_of.items() if name in arguments}
        for name, default in self._offer.defaults.items():
            if (field := self._field_of.get(name)) and self._fields[field].is_required():
                given.setdefault(field, default)
        converted = self._model.model_validate_json(to_json(given))
        if self._whole:
            return {self._whole: converted}
        values = {
            name: value
            for (name, parameter), value in zip(signature.parameters.items(), vars(converted).values(), strict=True)
            if name in given or isinstance(parameter.default, FieldInfo) or parameter.default is Parameter.empty
        }
        if self._takes_others:
            taken = self._field_of.keys() | signature.declared.parameters.keys()
            values[signature.star[Parameter.VAR_KEYWORD]] = {
                key: arguments[key] for key in arguments if key not in taken
            }
        return values

    def restore(self, stored_result: Any) -> Any:
        """A result from the journal as the function returned it, as far as its annotation tells."""
        try:
            return self._result_type.validate_python(stored_result)
        except PydanticUserError, ValidationError:
            return stored_result

    @cached_property
    def _result_type(self) -> TypeAdapter[Any]:
        return TypeAdapter(self._signature.returns)


def _input_name(name: str, field: FieldInfo) -> str:
    alias = field.validation_alias
    choices = alias.choices if isinstance(alias, AliasChoices) else [alias]
    return next((choice for choice in choices if isinstance(choice, str)), name)


def _plain(name: str) -> str:
    """The same for `fullName`, `full_name` and `full-name`, and for `from` and `from_`."""
    return name.replace("_", "").replace("-", "").lower()
