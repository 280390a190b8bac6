"""The tools of one run. `Compiled.toolset_for` settles them, and no stage looks anywhere else."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from brui.config import Action
from brui.runtime.setup.binding import Binding
from brui.runtime.setup.catalog import Route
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
    registry: Registry
    client_tools: Mapping[str, Function]

    def binding(self, tool: str, action: str, function: str) -> Binding | None:
        """How a call of `tool` would call one of `action`'s functions, if that is registered now."""
        return self.registry.find((tool, action), function, self.client_tools)
