"""Joins tools, decisions and actions into routes, and finds where they do not fit together."""

from collections.abc import Iterator
from dataclasses import dataclass

from brui.config import Action, Configuration
from brui.config.schemas import Schema
from brui.errors import ConfigError, suggest
from brui.runtime.setup.binding import Offer
from brui.runtime.setup.templates import template_problems


@dataclass(frozen=True, slots=True)
class Route:
    """What a call of one tool does."""

    schema: Schema
    actions: list[Action]
    description: str

    def offer(self, action: Action) -> Offer:
        names = self.schema.properties or self.schema.required if action.args is None else action.args
        return Offer(tuple(names), self.schema.required, self.schema.defaults)


class Catalog:
    def __init__(self, config: Configuration, problems: list[str]) -> None:
        self.config = config
        self.tools = tuple(tool.model_dump(exclude_none=True) for tool in config.tools)
        self.actions = {action.name: action for action in config.actions}
        self.routes: dict[str, Route] = {}
        tool_names = [tool.function.name for tool in config.tools]
        problems += _repeats("tools", tool_names)
        problems += _repeats("actions", [action.name for action in config.actions])
        for number, tool in enumerate(config.tools):
            try:
                schema = Schema(tool.function.parameters or {})
            except ConfigError as error:
                problems += (f"tools[{number}].function.parameters: {problem}" for problem in error.problems)
            else:
                self.routes[tool.function.name] = Route(schema, [], tool.function.description or "")
        problems += self._decide(tool_names)
        self.names = " ".join([*tool_names, *(action.label or "" for action in config.actions)])
        self.look_ups = frozenset(
            tool for tool, route in self.routes.items() if all(action.read_only for action in route.actions)
        )
        problems += self._action_problems()
        problems += self._example_problems(tool_names)

    def _decide(self, tool_names: list[str]) -> Iterator[str]:
        for number, decision in enumerate(self.config.decisions):
            route = self.routes.get(decision.tool)
            if route is None and decision.tool not in tool_names:
                fix = suggest(decision.tool, tool_names)
                yield f"decisions[{number}].tool: there is no tool {decision.tool!r}. {fix}"
            for name in decision.actions:
                if name not in self.actions:
                    yield f"decisions[{number}].actions: there is no action {name!r}. {suggest(name, self.actions)}"
                elif route and self.actions[name] in route.actions:
                    yield f"decisions[{number}].actions: {name!r} would run twice for one call. Name it once."
                elif route:
                    route.actions.append(self.actions[name])
        decided = {decision.tool for decision in self.config.decisions}
        for number, name in enumerate(tool_names):
            if name not in decided:
                yield f"tools[{number}]: a call of {name!r} would do nothing. Add a decision for it."

    def _action_problems(self) -> Iterator[str]:
        position = {action.name: number for number, action in enumerate(self.config.actions)}
        for tool, route in self.routes.items():
            for action in route.actions:
                where, known = f"actions[{position[action.name]}]", route.schema.properties
                for name in action.args or ():
                    if known and name not in known and name not in self._arguments_for(action):
                        yield f"{where}.args: the tool {tool!r} has no argument {name!r}. {suggest(name, known)}"
                for problem in template_problems(action.message or "", route.offer(action).names):
                    yield f"{where}.message: {problem}"

    def _arguments_for(self, action: Action) -> Iterator[str]:
        """An action that serves several tools may name arguments that only some of them have."""
        for route in self.routes.values():
            if any(each is action for each in route.actions):
                yield from route.schema.properties

    def _example_problems(self, tool_names: list[str]) -> Iterator[str]:
        for number, example in enumerate(self.config.examples):
            for call in example.calls:
                if route := self.routes.get(call.name):
                    yield from (f"examples[{number}]: {each}." for each in route.schema.problems(call.arguments))
                elif call.name not in tool_names:
                    yield f"examples[{number}]: there is no tool {call.name!r}. {suggest(call.name, tool_names)}"


def _repeats(section: str, names: list[str]) -> Iterator[str]:
    first: dict[str, int] = {}
    for number, name in enumerate(names):
        if first.setdefault(name, number) != number:
            yield f"{section}[{number}]: the name {name!r} is taken by {section}[{first[name]}]. Rename one."
