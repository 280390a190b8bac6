"""Makes each operation of an HTTP API a tool, an action and a decision."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from brui.config import Api
from brui.config.phrases import Phrases
from brui.errors import ConfigError
from brui.runtime.inputs import Context
from brui.runtime.setup.declarations import Declarations
from brui.runtime.setup.signatures import Function
from brui.runtime.setup.typed import Functions
from brui.values import json_form

if TYPE_CHECKING:
    from brui.sources.openapi import Operation


class ApiTools:
    def __init__(self) -> None:
        self._operations: list[Operation] = []

    def take_from(self, items: Functions) -> Functions:
        """Keeps the operations of `Setup`'s list, and gives the rest back."""
        if isinstance(items, Mapping | str) or not isinstance(items, Iterable):
            return items
        listed: list[Any] = list(items)
        if all(map(callable, listed)):  # a program without an API never imports its reader
            return listed
        from brui.sources.openapi import Operation

        listed = [each for item in listed for each in (item if isinstance(item, list) else [item])]
        self._operations += (each for each in listed if isinstance(each, Operation))
        return [each for each in listed if not isinstance(each, Operation)]

    def declare(
        self, apis: Mapping[str, Api], phrases: Phrases, declarations: Declarations, problems: list[str]
    ) -> None:
        for name, api in apis.items():
            try:
                self._operations += _operations_of(api)
            except ConfigError as error:
                problems += (f"openapi.{name}.{problem}" for problem in error.problems)
        for operation in self._operations:
            try:
                _declare(declarations, operation, phrases)
            except ConfigError as error:
                problems.append(f"openapi: {error} Give the API a `prefix`, or leave that out of `include`.")
        if self._operations:
            _connect_helpers(declarations, {each.name: each for each in self._operations}, phrases, problems)

    async def aclose(self) -> None:
        for service in {each.service for each in self._operations}:
            await service.transport.aclose()


def _operations_of(api: Api) -> list[Operation]:
    from brui.sources.openapi import openapi

    return openapi(api.document, base_url=api.base_url, headers=api.headers, include=api.include, prefix=api.prefix)


def _declare(declarations: Declarations, operation: Operation, phrases: Phrases) -> None:
    name, actions = operation.name, declarations.actions

    async def call(*arguments: dict[str, Any], context: Context) -> Any:
        is_write, timeout_s = not actions[name].read_only, actions[name].timeout_ms / 1000
        return await operation.service.call(
            operation.layout,
            arguments[0],
            context,
            phrases.for_user(context.locale),
            key=context.action_id,
            is_write=is_write,
            timeout_s=timeout_s,
        )

    written = declarations.written_fields(name)
    # Whoever has a GET confirmed, or undone, knows that it changes something.
    is_presumed = operation.layout.is_a_read and not (written.get("confirm") or written.get("undo"))
    read_only = written.get("read_only", is_presumed)
    declarations.adopt(
        operation.tool, call, {"label": operation.label, "read_only": read_only, "confirm": not read_only}
    )
    if read_only and "read_only" not in written:
        declarations.presumed_look_ups.add(name)


def _connect_helpers(
    declarations: Declarations, operations: Mapping[str, Operation], phrases: Phrases, problems: list[str]
) -> None:
    """An operation that is named as an undo or a preview needs other arguments, and another key, than its action."""
    for action in list(declarations.actions.values()):
        for role, name in (("undo", action.undo), ("preview", action.preview), ("undo_while", action.undo_while)):
            if name and name in operations:
                if role != "undo" and not (name in declarations.actions and declarations.actions[name].read_only):
                    problems.append(
                        f"actions: the {role} of {action.name!r} would run {name!r} unasked. Name a look-up."
                    )
                if (
                    role == "undo"
                    and name == action.name
                    and operations[name].layout.method in ("PUT", "PATCH", "DELETE")
                ):
                    problems.append(f"actions: the undo of {name!r} would send the same values again. Name a function.")
                own_name = f"{action.name}.{role}"
                helper = _helper(operations[name], operations.get(action.name), role, action.timeout_ms / 1000, phrases)
                declarations.functions[own_name] = helper
                declarations.actions[action.name] = declarations.actions[action.name].model_copy(
                    update={role: own_name}
                )


def _helper(operation: Operation, of: Operation | None, role: str, timeout_s: float, phrases: Phrases) -> Function:
    from brui.sources.openapi.undoing import arguments_for

    async def call(*arguments: dict[str, Any], context: Context) -> Any:
        own = arguments_for(operation.layout, of.layout if of else None, arguments[0], json_form(context.result))
        key = f"{context.action_id}-{role}"
        return await operation.service.call(
            operation.layout,
            own,
            context,
            phrases.for_user(context.locale),
            key=key,
            is_write=role == "undo",
            timeout_s=timeout_s,
        )

    return call
