"""The application's functions by name. It is live: functions may come and go between calls."""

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
    return [name for name in (action.name, action.undo, action.preview) if name]


class Registry:
    def __init__(self, catalog: Catalog, functions: Mapping[str, Function | None], problems: list[str]) -> None:
        self._catalog = catalog
        self._bindings: dict[str, dict[Use, Binding]] = {}
        self._uses: defaultdict[str, list[Use]] = defaultdict(list, {name: [] for name in functions})
        for tool, route in catalog.routes.items():
            for action in route.actions:
                for name in function_names(action):
                    self._uses[name].append((tool, action.name))
        for number, action in enumerate(catalog.config.actions):
            for name in function_names(action):
                if name not in functions and action.type != "client":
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
        bindings = self._bind(name, function, self._uses[name])
        for tool, action_name in self._uses[name]:
            action = self._catalog.actions[action_name]
            if action.type == "client" and name != action.preview and has_an_empty_body(function):
                bindings.pop((tool, action_name), None)  # it only declares what the caller has to do
        if self._bindings.setdefault(name, bindings) is not bindings:
            raise UsageError(f"A function named {name!r} is already registered. Call its remover first.")

        def remove() -> None:
            if self._bindings.get(name) is bindings:
                del self._bindings[name]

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
