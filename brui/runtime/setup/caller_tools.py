"""The tools that a caller brings to a run. Each becomes a tool, a decision and an action of `type: client`."""

from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any

from pydantic_core import to_json

from brui.config import CallerTool, Configuration
from brui.config.schemas import in_time
from brui.errors import ConfigError, UsageError
from brui.runtime.inputs import MAX_CALLER_TOOLS, read_caller_tools
from brui.runtime.setup.catalog import Catalog
from brui.runtime.setup.registry import Registry
from brui.values import cut

MAX_TOOL_CHARS = 50_000
MAX_TOTAL_CHARS = 200_000


class CompiledTool:
    """Its schema is checked at its first use, which may take long. `compile_in_time` does that off the event loop."""

    def __init__(self, encoded: str) -> None:
        self._tool = CallerTool.model_validate_json(encoded)
        self.name = self._tool.name
        self.declaration = self._tool.model_dump(exclude_defaults=True)
        """What the journal keeps of it."""
        self.size = len(encoded)

    @cached_property
    def catalog(self) -> Catalog:
        """Raises UsageError."""
        tool = self._tool
        action = tool.model_dump(include={"name", "read_only", "label", "message", "undo"})
        problems: list[str] = []
        try:
            config = Configuration.parse(
                {
                    "tools": [{"function": tool.model_dump(include={"name", "description", "parameters"})}],
                    "actions": [{**action, "type": "client", "confirm": not tool.read_only}],
                    "decisions": [{"tool": tool.name, "actions": [tool.name]}],
                }
            )
            catalog = Catalog(config, problems)
        except ConfigError as error:
            problems += error.problems
        if problems:
            raise UsageError(f"The tool {tool.name!r} cannot be used: {cut(problems[0].partition(': ')[2], 300)}")
        return catalog

    @cached_property
    def registry(self) -> Registry:
        return Registry(self.catalog, {}, [])


_tool_for = lru_cache(maxsize=256)(CompiledTool)  # a page sends the same tools with each turn


def _sized(declaration: dict[str, Any]) -> CompiledTool:
    name, encoded = declaration["name"], to_json(declaration).decode()
    if len(encoded) > MAX_TOOL_CHARS:
        raise UsageError(f"The tool {name!r} has {len(encoded):,} characters, and the limit is {MAX_TOOL_CHARS:,}.")
    return _tool_for(encoded)


async def compile_in_time(declarations: Sequence[dict[str, Any]]) -> tuple[CompiledTool, ...]:
    """Raises UsageError."""
    if tools := tuple(map(_sized, declarations)):
        await in_time(lambda: [tool.registry for tool in tools])
    return tools


def check_caller_tools(config: Configuration, tools: Sequence[CallerTool | Mapping[str, Any]]) -> list[CompiledTool]:
    """All but their schemas. Raises UsageError."""
    compiled = [_sized(tool.model_dump(exclude_defaults=True)) for tool in read_caller_tools(tools)]
    if not compiled:
        return []
    declared = {tool.function.name for tool in config.tools} | {action.name for action in config.actions}
    for tool in compiled:
        if tool.name in declared:
            raise UsageError(f"The tool {tool.name!r} has a name that the application has declared. Rename it.")
    if (size := sum(tool.size for tool in compiled)) > MAX_TOTAL_CHARS:
        raise UsageError(f"The tools have {size:,} characters, and the limit is {MAX_TOTAL_CHARS:,}.")
    return compiled


async def usable_tools(config: Configuration, given: Sequence[Any]) -> tuple[list[CallerTool], list[str]]:
    """For a server: those of a client's tools that it accepts, and why it leaves out the others."""
    if given and not config.page_tools:
        return [], ["This application takes no tools from a client. Set pageTools: true in its configuration."]

    def sort_out() -> tuple[list[CallerTool], list[str]]:
        usable: dict[str, CallerTool] = {}
        problems, room = [], MAX_TOTAL_CHARS
        for each in given[:MAX_CALLER_TOOLS]:
            try:
                [tool] = read_caller_tools([each])
                [compiled] = check_caller_tools(config, [tool])
                _ = compiled.registry
            except UsageError as error:
                problems.append(str(error).replace("tools[0]", "A tool cannot be used"))
                continue
            if tool.name in usable:
                problems.append(f"The tool {tool.name!r} is given twice.")
            elif compiled.size > room:
                problems.append(f"With {tool.name!r}, the tools pass the limit of {MAX_TOTAL_CHARS:,} characters.")
            else:
                usable[tool.name], room = tool, room - compiled.size
        if len(given) > MAX_CALLER_TOOLS:
            problems.append(f"Only the first {MAX_CALLER_TOOLS} tools are used.")
        return list(usable.values()), problems

    return await in_time(sort_out)
