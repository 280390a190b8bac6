"""The application's functions by name. It is live: functions may come and go between calls."""

import inspect
from collections import defaultdict
from collections.abc import Callable, Mapping

from brui.config import Action
from brui.errors import ConfigError, UsageError, suggest
from brui.runtime.setup.binding import Binding
from brui.runtime.setup.catalog import Catalog
from brui.runtime.setup.signatures import Function, Signature, has_an_empty_body

Use = tuple[str, str]
"""A tool and one of its actions."""


def function_names(action: Action) -> list[str]:
    return [name for name in (action.name, action.undo, action.preview, action.undo_while) if name]


def condition_names(action: Action) -> dict[str, tuple[str, ...]]:
    """Its `when` and its `confirm` function, each with its parameters. They take no arguments of the tool."""
    named = ((action.when, ("context",)), (action.confirm, ("calls", "context")))
    return {name: parameters for name, parameters in named if isinstance(name, str)}


class Registry:
    def __init__(self, catalog: Catalog, functions: Mapping[str, Function | None], problems: list[str]) -> None:
        self._catalog = catalog
        self._bindings: dict[str, dict[Use, Binding]] = {}
        self._uses: defaultdict[str, list[Use]] = defaultdict(list, {name: [] for name in functions})
        self.functions: dict[str, Function] = {}
        self._parameters = {
            name: each for action in catalog.actions.values() for name, each in condition_names(action).items()
        }
        for tool, route in catalog.routes.items():
            for action in route.actions:
                for name in function_names(action):
                    self._uses[name].append((tool, action.name))
        for number, action in enumerate(catalog.config.actions):
            if action.undo_while and not action.undo:
                problems.append(f"actions[{number}].undoWhile: the action has no undo. Give it one, or remove this.")
            for name in [*(function_names(action) if action.type != "client" else ()), *condition_names(action)]:
                if name not in functions:
                    problems.append(
                        f"actions[{number}]: there is no function {name!r}. {suggest(name, map(str, functions))} "
                        f"Add it to the functions, as None if it is registered later."
                    )
        if functions and not catalog.config.tools and not catalog.actions and not problems:
            problems.append(
                "functions: no tool leads to them. Pass them as a list to derive the tools from their types, "
                "or write tools, actions and decisions in the configuration."
            )
        for name, function in functions.items():
            try:
                if function is not None:
                    self.register(name, function)
            except ConfigError as error:
                problems += error.problems

    def register(self, name: str, function: Function) -> Callable[[], None]:
        if name not in self._uses:
            raise UsageError(f"No action uses a function named {name!r}. {suggest(name, self._uses)}")
        if name in self._parameters:
            _check_condition(name, function, self._parameters[name])
        bindings = (
            self._bind(name, function, self._uses[name]) if self._uses[name] or name not in self._parameters else {}
        )
        for tool, action_name in self._uses[name]:
            action = self._catalog.actions[action_name]
            if action.type == "client" and name in (action.name, action.undo) and has_an_empty_body(function):
                bindings.pop((tool, action_name), None)  # it only declares what the caller has to do
        if self._bindings.setdefault(name, bindings) is not bindings:
            raise UsageError(f"A function named {name!r} is already registered. Call its remover first.")
        self.functions[name] = function

        def remove() -> None:
            if self._bindings.get(name) is bindings:
                del self._bindings[name], self.functions[name]

        return remove

    def find(self, use: Use, name: str, client_tools: Mapping[str, Function]) -> Binding | None:
        if name in client_tools and use in self._uses.get(name, ()) and self._catalog.actions[use[1]].type == "client":
            return self._bind(name, client_tools[name], [use])[use]
        return self._bindings.get(name, {}).get(use)

    def _bind(self, name: str, function: Function, uses: list[Use]) -> dict[Use, Binding]:
        routes, actions = self._catalog.routes, self._catalog.actions
        try:
            signature = Signature(function)
            return {
                (tool, action): Binding(signature, routes[tool].offer(actions[action]), takes_all=action == name)
                for tool, action in uses
            }
        except ConfigError as error:
            raise ConfigError(*(f"functions[{name!r}]: {problem}" for problem in error.problems)) from None


def _check_condition(name: str, function: Function, parameters: tuple[str, ...]) -> None:
    """Calling a generator function gives something true, whatever it would yield."""
    try:
        inspect.signature(function).bind(*parameters)
        fits = not (inspect.isgeneratorfunction(function) or inspect.isasyncgenfunction(function))
    except TypeError, ValueError:
        fits = False
    if not fits:
        raise ConfigError(f"functions[{name!r}]: should take ({', '.join(parameters)}), and return true or false.")
