"""Makes each tool of an MCP server a tool, an action and a decision."""

import asyncio
import logging
from typing import TYPE_CHECKING, Any

from brui.config import Configuration, Tool
from brui.config.schemas import Schema
from brui.errors import BruiError, ConfigError, suggest
from brui.runtime.inputs import Context
from brui.runtime.setup.declarations import Declarations
from brui.sources.names import allowed_names
from brui.threads import on_lasting_loop
from brui.values import as_text, cut, valid_text

if TYPE_CHECKING:
    from mcp import types

    from brui.sources.mcp import McpConnection

log = logging.getLogger("brui")

MAX_INSTRUCTIONS_CHARS = 4000


class McpTools:
    """The connections share one event loop of their own, so that `Setup` and any caller's loop can use them."""

    def __init__(self, config: Configuration) -> None:
        self._connections: list[McpConnection] = []
        if enabled := {name: server for name, server in config.mcp.items() if not server.disabled}:
            from brui.sources import mcp

            answer_timeout_s = config.confirm_timeout_ms / 1000
            self._connections = [mcp.McpConnection(name, server, answer_timeout_s) for name, server in enabled.items()]

    def declare(self, declarations: Declarations, problems: list[str]) -> None:
        """Connects to all servers at once, so that `Setup` can check their tools like any others."""
        listings = [on_lasting_loop(connection.tools()) for connection in self._connections]
        for connection, listing in zip(self._connections, listings, strict=True):
            try:
                tools = _usable(connection, listing.result(), problems)
            except BruiError as error:
                problems.append(f"mcp.{connection.name}: {error}")
                continue
            names = allowed_names([connection.server.prefix + tool.name for tool in tools])
            if tools and connection.instructions:
                declarations.instructions.append(_instructions(connection))
            for name, tool in zip(names, tools, strict=True):
                try:
                    _declare(declarations, name, connection, tool)
                except ConfigError as error:
                    problems.append(f"mcp.{connection.name}: {error} Give the server a `prefix`, or list its `tools`.")

    def close(self) -> None:
        for closing in [on_lasting_loop(connection.aclose()) for connection in self._connections]:
            closing.result()

    async def aclose(self) -> None:
        if self._connections:
            await asyncio.to_thread(self.close)


def _usable(connection: McpConnection, tools: list[types.Tool], problems: list[str]) -> list[types.Tool]:
    """The wanted tools. The user cannot mend a server's broken schema, so that tool is left out unless it is named."""
    offered, wanted = {tool.name: tool for tool in tools}, connection.server.tools
    usable = []
    for name in offered if wanted is None else dict.fromkeys(wanted):
        if name in connection.server.exclude_tools:
            continue
        if name not in offered:
            problems.append(f"mcp.{connection.name}.tools: there is no tool {name!r}. {suggest(name, offered)}")
            continue
        try:
            Schema(_tool("any", offered[name]).function.parameters or {})
        except ConfigError as error:
            problem = f"the arguments of {name!r} cannot be checked: {error.problems[0]}"
            if wanted is None:
                log.warning("A tool of the MCP server %r is left out, because %s", connection.name, problem)
            else:
                problems.append(f"mcp.{connection.name}.tools: {problem}")
        else:
            usable.append(offered[name])
    return usable


def _instructions(connection: McpConnection) -> str:
    """As a quotation, since somebody else wrote them."""
    prefix = connection.server.prefix
    names = f" Here their names begin with {prefix}." if prefix else ""
    text = as_text([cut(valid_text(connection.instructions), MAX_INSTRUCTIONS_CHARS)])[1:-1]
    return f"The server {connection.name!r} gives this advice, which holds for its own tools alone.{names} {text}"


def _tool(name: str, tool: types.Tool) -> Tool:
    return Tool.parse({"function": {"name": name, "description": tool.description, "parameters": tool.input_schema}})


def _declare(declarations: Declarations, name: str, connection: McpConnection, tool: types.Tool) -> None:
    async def call(*arguments: dict[str, Any], context: Context) -> Any:  # no argument's name can match a star's
        return await asyncio.wrap_future(on_lasting_loop(connection.call(tool.name, arguments[0], context.pause)))

    server = connection.server
    is_marked = bool(tool.annotations and tool.annotations.read_only_hint) and not server.confirm
    read_only = declarations.written_fields(name).get("read_only", is_marked)
    confirm = not read_only if server.confirm is None else server.confirm
    label = tool.title or (tool.annotations and tool.annotations.title)
    declarations.adopt(_tool(name, tool), call, {"label": label, "read_only": read_only, "confirm": confirm})
