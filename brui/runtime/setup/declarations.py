"""Adds to the written configuration what typed functions and tools from elsewhere declare."""

from collections.abc import Mapping
from typing import Any

from brui.config import Action, Configuration, Decision, Tool
from brui.errors import ConfigError
from brui.runtime.setup.signatures import Function


class Declarations:
    """Where both say something about a tool or an action, what is written wins."""

    def __init__(self, written: Configuration) -> None:
        self.functions: dict[str, Function | None] = {}
        self.actions = {action.name: action for action in written.actions}
        self.presumed_look_ups: set[str] = set()
        """Actions that are read-only by a convention, which nobody has vouched for."""
        self.instructions: list[str] = []
        """For the model, after those that are written."""
        self._written = written
        self._tools: list[Tool] = []
        self._decisions: list[Decision] = []
        self._written_tools = {tool.function.name for tool in written.tools}
        self._decided_tools = {decision.tool for decision in written.decisions}
        self._decided_actions = {name for decision in written.decisions for name in decision.actions}

    def written_fields(self, name: str) -> dict[str, Any]:
        return self.actions[name].model_dump(exclude_unset=True) if name in self.actions else {}

    def describe_action(self, name: str, fields: Mapping[str, Any]) -> None:
        """Raises ConfigError."""
        written = self.written_fields(name)
        given = Action.parse({**fields, "name": name}).model_dump(exclude_unset=True)
        if written.get("skip_confirmation"):
            given.pop("confirm", None)
        self.actions[name] = Action.parse(given | written)

    def is_decided(self, action: str) -> bool:
        return action in self._decided_actions

    def has_tool(self, name: str) -> bool:
        return name in self._written_tools

    def offer(self, name: str, tool: Tool | None) -> None:
        """Lets the model call the action by its name. `tool` is None where it is written. Raises ConfigError."""
        if name in self._decided_tools:
            raise ConfigError(f"the name {name!r} is taken by a tool that leads to other actions.")
        if tool:
            self._tools.append(tool)
        self.actions.setdefault(name, Action(name=name))
        self._decisions.append(Decision(tool=name, actions=(name,)))

    def adopt(self, tool: Tool, function: Function, fields: Mapping[str, Any]) -> None:
        """Makes a tool from elsewhere a tool, an action and a decision. Raises ConfigError."""
        name = tool.function.name
        if self.functions.setdefault(name, function) is not function:
            raise ConfigError(f"the name {name!r} is taken.")
        self.describe_action(name, fields)
        if not self.is_decided(name):
            self.offer(name, None if self.has_tool(name) else tool)

    def configuration(self) -> Configuration:
        written = self._written
        # Written actions keep their places, repeated names too, so that mistakes are reported at the right one.
        actions = [self.actions[action.name] for action in written.actions]
        names = {action.name for action in actions}
        actions += (action for name, action in self.actions.items() if name not in names)
        return written.model_copy(
            update={
                "tools": (*written.tools, *self._tools),
                "actions": tuple(actions),
                "instructions": "\n\n".join(filter(None, [written.instructions, *self.instructions])),
                "decisions": (*written.decisions, *self._decisions),
            }
        )
