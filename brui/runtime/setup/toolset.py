"""The tools of one run. `Compiled.toolset_for` settles them, and no stage looks anywhere else."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from brui.config import Action
from brui.runtime.journal.messages import Prompts
from brui.runtime.setup.binding import Binding
from brui.runtime.setup.caller_tools import CompiledTool
from brui.runtime.setup.catalog import Catalog, Route
from brui.runtime.setup.registry import Registry
from brui.runtime.setup.signatures import Function


@dataclass(slots=True)
class Toolset:
    offered: Sequence[Mapping[str, Any]]
    """What the model is shown. Runs with the same tools share one tuple, which models cache by its identity."""
    look_ups: frozenset[str]
    """The tools that change nothing."""
    names: str
    """Of all tools, with their actions' labels."""
    routes: Mapping[str, Route]
    """By tool."""
    actions: Mapping[str, Action]
    """Also those of withheld tools, which a stored run may have called."""
    withheld: frozenset[str]
    """The declared tools that this user may not use."""
    prompts: Prompts
    registry: Registry
    brought: Mapping[str, Registry]
    """For each of the caller's own tools."""
    client_tools: Mapping[str, Function] = field(default_factory=dict)

    def binding(self, tool: str, action: str, function: str) -> Binding | None:
        """How a call of `tool` would call one of `action`'s functions, if that is registered now."""
        return self.brought.get(tool, self.registry).find((tool, action), function, self.client_tools)


def select_tools(
    declared: Catalog, registry: Registry, refused: frozenset[str], brought: Sequence[CompiledTool]
) -> Toolset:
    """The declared tools that lead to no `refused` action, and then the caller's."""
    withheld = {tool for tool, route in declared.routes.items() if any(each.name in refused for each in route.actions)}
    # Only a stored run can hold a name that was declared since. Its calls must not reach the declared function.
    hidden = withheld | {tool.name for tool in brought}
    routes = {name: route for name, route in declared.routes.items() if name not in hidden}
    offered = [tool for tool in declared.tools if tool["function"]["name"] in routes]
    actions, look_ups = dict(declared.actions), declared.look_ups - hidden
    for own in (tool.catalog for tool in brought):
        routes |= own.routes
        offered += own.tools
        actions |= own.actions
        look_ups |= own.look_ups
    config = declared.config
    examples = tuple(each for each in config.examples if hidden.isdisjoint(call.name for call in each.calls))
    return Toolset(
        tuple(offered),
        look_ups,
        " ".join([declared.names, *(tool.catalog.names for tool in brought)]),
        routes,
        actions,
        frozenset(withheld),
        Prompts(config.model_copy(update={"examples": examples})),
        registry,
        {tool.name: tool.registry for tool in brought},
    )
