"""The tools that a caller brings to a run. Each becomes a tool, a decision and an action of `type: client`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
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


@dataclass(frozen=True, slots=True, eq=False)
class CompiledTool:
    name: str
    declaration: dict[str, Any]
    """What the journal keeps of it."""
    size: int
    catalog: Catalog
    registry: Registry


def compile_tool(declaration: dict[str, Any]) -> CompiledTool:
    """Raises UsageError."""
    name, encoded = declaration["name"], to_json(declaration).decode()
    if len(encoded) > MAX_TOOL_CHARS:
        raise UsageError(f"The tool {name!r} has {len(encoded):,} characters, and the limit is {MAX_TOOL_CHARS:,}.")
    try:
        return _compiled(encoded)
    except ConfigError as error:
        cause = error.problems[0].partition(": ")[2]
        raise UsageError(f"The tool {name!r} cannot be used: {cut(cause, 300)}") from None


def check_caller_tools(config: Configuration, tools: Sequence[CallerTool | Mapping[str, Any]]) -> list[CompiledTool]:
    """Raises UsageError."""
    compiled = [compile_tool(tool.model_dump(exclude_defaults=True)) for tool in read_caller_tools(tools)]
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


@lru_cache(maxsize=256)  # a page sends the same tools with each turn
def _compiled(encoded: str) -> CompiledTool:
    tool = CallerTool.model_validate_json(encoded)
    action = tool.model_dump(include={"name", "read_only", "label", "message", "undo"})
    config = Configuration.parse(
        {
            "tools": [{"function": tool.model_dump(include={"name", "description", "parameters"})}],
            "actions": [{**action, "type": "client", "confirm": not tool.read_only}],
            "decisions": [{"tool": tool.name, "actions": [tool.name]}],
        }
    )
    problems: list[str] = []
    catalog = Catalog(config, problems)
    if problems:
        raise ConfigError(*problems)
    declaration = tool.model_dump(exclude_defaults=True)
    return CompiledTool(tool.name, declaration, len(encoded), catalog, Registry(catalog, {}, problems))
