"""Stage 2: turns the model's calls into a plan, or into the reasons why there is none. No side effects."""

from collections.abc import Iterator
from typing import Any

from brui.config import Action
from brui.config.schemas import in_time
from brui.errors import suggest
from brui.events import UnhandledCall
from brui.inference import Completion, ToolCall
from brui.runtime.journal.record import Call, Effect, Record, Round, Step, new_id
from brui.runtime.setup.catalog import Route
from brui.runtime.setup.registry import function_names
from brui.runtime.setup.toolset import Toolset
from brui.values import json_copy

MAX_CORRECTIONS = 2


class Planner:
    def __init__(self, tools: Toolset) -> None:
        self._tools = tools

    async def plan(self, completion: Completion, record: Record) -> Round:
        """Adds the answer to the record, as its last round."""
        calls = await in_time(lambda: list(map(self._checked, completion.calls)))
        if any(call.problem for call in calls):
            for call in (call for call in calls if not call.problem):
                call.verdict = "held"
        else:
            earlier = list(record.calls())
            for number, call in enumerate(calls):
                self._give_steps(call, earlier, calls[:number])
                _mark_what_was_done_before(call, record.request.done_before)
        changes_something = any(call.changes_something for call in calls)
        round = Round(completion.message(), calls, completion.all_calls_made, completion.doubt and changes_something)
        record.add(round)
        return round

    def _checked(self, made: ToolCall) -> Call:
        route = self._tools.routes.get(made.name)
        if route is None:
            problem = self.problem(made.name, made.arguments)
            return Call(made.id, made.name, made.arguments, verdict="no_such_tool", problem=problem)
        arguments, problems = route.schema.read(made.arguments)
        problem = self._invalid(made.name, arguments, problems)
        return Call(made.id, made.name, arguments, verdict="invalid" if problem else "planned", problem=problem)

    def _give_steps(self, call: Call, earlier: list[Call], before_it_in_its_round: list[Call]) -> None:
        """A first repeat goes back to the model. One that it insists on, or that follows a change, goes to the user."""
        same = [each for each in earlier if self._is_repeat_of(call, each)]
        done = [each for each in same if each.is_done and each.changes_something]
        if done:
            since = earlier[earlier.index(done[-1]) + 1 :]
            insists = any(each.verdict == "repeat" and each in same for each in since)
            changed_since = any(step.is_in_effect for each in since for step in each.steps)
            if not (insists or changed_since or any(each.changes_something for each in before_it_in_its_round)):
                call.verdict = "repeat"
                return
        call.steps = _steps(self._tools.routes[call.tool], call.arguments)
        for step in call.steps:
            step.is_repeat = bool(done)

    def _is_repeat_of(self, call: Call, done: Call) -> bool:
        """Spelling out a default, or going back to what the user corrected, does not make a new call."""
        if call.tool != done.tool:
            return False
        defaults = self._tools.routes[call.tool].schema.defaults
        earlier = (done.arguments, done.proposed)
        return any(each is not None and defaults | each == defaults | call.arguments for each in earlier)

    def problem(self, tool: str, arguments: dict[str, Any]) -> str | None:
        """On the event loop, ask through `in_time`."""
        route = self._tools.routes.get(tool)
        if route is None:
            return f"There is no tool named {tool!r}. {suggest(tool, self._tools.routes)}"
        return self._invalid(tool, arguments, route.schema.problems(arguments))

    def _invalid(self, tool: str, arguments: dict[str, Any], schema_problems: list[str]) -> str | None:
        problems = schema_problems or [
            problem
            for action in self._tools.routes[tool].actions
            if (binding := self._tools.binding(tool, action.name, action.name))
            for problem in binding.problems(arguments_of(action, arguments))
        ]
        return f"Invalid {'; '.join(problems)}." if problems else None

    def unhandled(self, round: Round) -> Iterator[UnhandledCall]:
        for call in round.calls:
            for step in (step for step in call.steps or call.deferred_steps if step.status == "pending"):
                for name in function_names(self._tools.actions[step.action]):
                    if self._tools.binding(call.tool, step.action, name) is None:
                        yield UnhandledCall(call.id, call.tool, name, json_copy(call.arguments))

    async def why_outdated(self, round: Round) -> str | None:
        """Why a stored plan is not what today's configuration would make of its calls."""
        return await in_time(lambda: self._why_outdated(round))

    def _why_outdated(self, round: Round) -> str | None:
        for call in round.calls:
            if not (steps := call.steps or call.deferred_steps):
                continue
            if call.tool in self._tools.withheld:
                return f"This user may no longer use {call.tool}."
            if problem := self.problem(call.tool, call.arguments):
                return f"{call.tool}: {problem}"
            route = self._tools.routes[call.tool]
            if [step.effect for step in steps] != [step.effect for step in _steps(route, call.arguments)]:
                return f"{call.tool} now leads to other actions, or gives them other arguments."
            for step, action in zip(call.steps, route.actions, strict=False):  # a deferred call is yet to ask
                if action.confirm is True and not step.needs_approval:
                    return f"{action.name} now needs a confirmation that was not asked for."
        return None


def is_out_of_corrections(record: Record) -> bool:
    return sum(bool(round.problems) for round in record.rounds) > MAX_CORRECTIONS


def arguments_of(action: Action, arguments: dict[str, Any]) -> dict[str, Any]:
    if action.args is None:
        return arguments
    return {name: arguments[name] for name in action.args if name in arguments}


def _steps(route: Route, arguments: dict[str, Any]) -> list[Step]:
    defaults = {name: value for name, value in route.schema.defaults.items() if value is not None}
    properties = route.schema.properties.items()
    titles = {name: each["title"] for name, each in properties if isinstance(each, dict) and "title" in each}
    return [
        Step(
            new_id(),
            action.name,
            action.label or action.name,
            arguments_of(action, arguments),
            arguments_of(action, defaults),
            read_only=action.read_only,
            undo="possible" if action.undo else "none",
            titles=arguments_of(action, titles),
        )
        for action in route.actions
    ]


def _mark_what_was_done_before(call: Call, done_before: list[Effect]) -> None:
    """With the answer to an Ask, a model may start the whole request over."""
    if done_before and any(step.effect in done_before or (step.action, None) in done_before for step in call.steps):
        for step in call.steps:
            step.is_repeat = True
