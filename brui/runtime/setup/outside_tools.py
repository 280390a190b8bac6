"""Makes the tools of MCP servers look like the application's own typed functions."""

import asyncio
import re
from typing import TYPE_CHECKING, Any

from brui.config import McpServer, Tool
from brui.errors import BruiError, suggest
from brui.runtime.blocking import on_lasting_loop
from brui.runtime.setup.signatures import Function
from brui.runtime.setup.typed import action, declare_tool

if TYPE_CHECKING:
    from mcp import types

    from brui.mcp_client import McpConnection


class OutsideTools:
    """Connects at once, so that `Setup` can check the tools like any others. The connections share one loop."""

    def __init__(self, servers: dict[str, McpServer], problems: list[str]) -> None:
        self.functions: list[Function] = []
        self._connections: dict[str, McpConnection] = {}
        if enabled := {name: server for name, server in servers.items() if not server.disabled}:
            from brui import mcp_client

            self._connections = {name: mcp_client.McpConnection(name, server) for name, server in enabled.items()}
        listings = {name: on_lasting_loop(connection.tools()) for name, connection in self._connections.items()}
        for name, listing in listings.items():
            try:
                offered = {tool.name: tool for tool in listing.result()}
            except BruiError as error:
                problems.append(f"mcp.{name}: {error}")
                continue
            for wanted in offered if servers[name].tools is None else servers[name].tools or ():
                if wanted in offered:
                    self.functions.append(_function(self._connections[name], servers[name], offered[wanted]))
                else:
                    problems.append(f"mcp.{name}.tools: there is no tool {wanted!r}. {suggest(wanted, offered)}")

    def close(self) -> None:
        for closing in [on_lasting_loop(connection.aclose()) for connection in self._connections.values()]:
            closing.result()

    async def aclose(self) -> None:
        if self._connections:
            await asyncio.to_thread(self.close)


def _function(connection: "McpConnection", server: McpServer, tool: "types.Tool") -> Function:
    async def call(*arguments: dict[str, Any]) -> Any:
        return await asyncio.wrap_future(on_lasting_loop(connection.call(tool.name, *arguments)))

    # MCP allows more characters in a name than OpenAI does.
    name = re.sub(r"[^A-Za-z0-9_-]", "_", server.prefix + tool.name)[:64]
    read_only = bool(tool.annotations and tool.annotations.read_only_hint)
    confirm = not read_only if server.confirm is None else server.confirm
    declare_tool(
        call, Tool.parse({"function": {"name": name, "description": tool.description, "parameters": tool.input_schema}})
    )
    return action(name=name, label=tool.title, read_only=read_only, confirm=confirm)(call)
