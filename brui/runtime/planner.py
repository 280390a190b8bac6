"""Turns the model's calls into a plan, or into the reasons why there is none. No side effects."""

from collections.abc import Iterator, Mapping
from typing import Any

from brui.config import Action
from brui.errors import suggest
from brui.events import UnhandledCall
from brui.inference import Completion
from brui.runtime.record import Call, Record, Round, Step, new_id
from brui.runtime.setup.binding import Binding
from brui.runtime.setup.catalog import Catalog, Route
from brui.runtime.setup.registry import Registry, function_names
from brui.runtime.setup.signatures import Function
from brui.values import json_copy

MAX_CORRECTIONS = 2


class Planner:
    def __init__(self, catalog: Catalog, registry: Registry, client_tools: Mapping[str, Function]) -> None:
        self.actions = catalog.actions
        self._catalog = catalog
        self._registry = registry
        self._client_tools = client_tools

    def plan(self, completion: Completion, record: Record) -> Round:
        calls = [Call(call.id, call.name, call.arguments) for call in completion.calls]
        done = [call for call in record.calls() if call.is_done and any(step.stands for step in call.steps)]
        for call in calls:
            if problem := self.problem(call.tool, call.arguments):
                call.problem = problem
                call.verdict = "invalid" if call.tool in self._catalog.routes else "no_such_tool"
            elif any(call.tool == each.tool and self._same(call, each) for each in done):
                call.verdict = "repeat"
        is_valid = not any(call.problem for call in calls)
        for call in calls:
            if call.verdict == "planned" and is_valid:
                call.steps = _steps(self._catalog.routes[call.tool], call.arguments)
            elif call.verdict == "planned":
                call.verdict = "held"
        changes_something = any(not step.read_only for call in calls for step in call.steps)
        return Round(completion.message(), calls, completion.all_calls_made, completion.doubt and changes_something)

    def _same(self, call: Call, done: Call) -> bool:
        """Spelling out a default, or going back to what the user corrected, does not make a new call."""
        defaults = self._catalog.routes[call.tool].schema.defaults
        earlier = (done.arguments, done.proposed)
        return any(each is not None and defaults | each == defaults | call.arguments for each in earlier)

    def problem(self, tool: str, arguments: dict[str, Any]) -> str | None:
        route = self._catalog.routes.get(tool)
        if route is None:
            return f"There is no tool named {tool!r}. {suggest(tool, self._catalog.routes)}"
        problems = route.schema.problems(arguments) or [
            problem
            for action in route.actions
            if (binding := self.binding(tool, action.name, action.name))
            for problem in binding.problems(arguments_of(action, arguments))
        ]
        return f"Invalid {'; '.join(problems)}." if problems else None

    def binding(self, tool: str, action: str, function: str) -> Binding | None:
        """How this caller's call of `tool` would call one of `action`'s functions, if that is registered."""
        return self._registry.find((tool, action), function, self._client_tools)

    def unhandled(self, round: Round) -> Iterator[UnhandledCall]:
        for call in round.calls:
            for step in (step for step in call.steps if step.status == "pending"):
                for name in function_names(self.actions[step.action]):
                    if self.binding(call.tool, step.action, name) is None:
                        yield UnhandledCall(call.id, call.tool, name, json_copy(call.arguments))

    def misfit(self, round: Round) -> str | None:
        """Why a stored plan is not what today's configuration would make of its calls."""
        for call in (call for call in round.calls if call.steps):
            if problem := self.problem(call.tool, call.arguments):
                return f"{call.tool}: {problem}"
            route = self._catalog.routes[call.tool]
            if list(map(_effect, call.steps)) != list(map(_effect, _steps(route, call.arguments))):
                return f"{call.tool} now leads to other actions, or gives them other arguments."
            for step, action in zip(call.steps, route.actions, strict=True):
                if action.confirm and not step.asks:
                    return f"{action.name} now needs a confirmation that was not asked for."
        return None


def arguments_of(action: Action, arguments: dict[str, Any]) -> dict[str, Any]:
    if action.args is None:
        return arguments
    return {name: arguments[name] for name in action.args if name in arguments}


def _steps(route: Route, arguments: dict[str, Any]) -> list[Step]:
    defaults = {name: value for name, value in route.schema.defaults.items() if value is not None}
    return [
        Step(
            new_id(),
            action.name,
            action.label or action.name,
            arguments_of(action, arguments),
            arguments_of(action, defaults),
            read_only=action.read_only,
            undo="possible" if action.undo else "none",
        )
        for action in route.actions
    ]


def _effect(step: Step) -> tuple[str, dict[str, Any]]:
    return step.action, step.defaults | step.arguments
