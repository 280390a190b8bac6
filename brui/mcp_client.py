"""One MCP server's tools, on the official SDK."""

import asyncio
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from brui.config import McpServer
from brui.endpoints import without_secrets
from brui.errors import ActionError, BruiError, OutcomeUnknown, needs_extra

with needs_extra("mcp", "MCP"):
    import httpx2
    from mcp import Client, MCPError, StdioServerParameters, stdio_client, types
    from mcp.client.streamable_http import streamable_http_client

MAX_TOOLS = 2000

# After these answers it is certain that the server did not run the tool.
_REFUSALS = (types.INVALID_PARAMS, types.INVALID_REQUEST, types.METHOD_NOT_FOUND)


class McpConnection:
    """Belongs to one event loop. It connects on first use, and again after the connection was lost."""

    def __init__(self, name: str, server: McpServer) -> None:
        self._name = name
        self._server = server
        self._holder: asyncio.Task[None] | None = None
        self._connected: asyncio.Future[Client]

    async def tools(self) -> list[types.Tool]:
        """Raises BruiError."""
        tools: list[types.Tool] = []
        cursor = None
        try:
            async with asyncio.timeout(self._server.start_timeout_ms / 1000):
                client = await self._client()
                while len(tools) <= MAX_TOOLS:
                    page = await client.list_tools(cursor=cursor)
                    tools += page.tools
                    if not (cursor := page.next_cursor):
                        return tools
        except Exception as error:
            raise self._unreachable(error) from None
        raise BruiError(f"The MCP server {self._name!r} offers more than {MAX_TOOLS} tools.")

    async def call(self, tool: str, arguments: dict[str, Any]) -> Any:
        try:
            client = await self._client()
        except Exception as error:
            raise self._unreachable(error) from None
        try:
            result = await client.call_tool(tool, arguments)
        except Exception as error:
            if isinstance(error, MCPError) and error.code in _REFUSALS:
                raise ActionError(self._without_secrets(error.message)) from None
            if not isinstance(error, MCPError) or error.code == types.CONNECTION_CLOSED:
                await self.aclose()
            raise OutcomeUnknown(f"The MCP server {self._name!r} gave no result.") from error
        text = "\n".join(
            part.text if isinstance(part, types.TextContent) else f"[{part.type}]" for part in result.content
        )
        if result.is_error:
            raise ActionError(self._without_secrets(text))
        return text if result.structured_content is None else result.structured_content

    async def aclose(self) -> None:
        if holder := self._holder:
            self._holder = None
            holder.cancel()
            await asyncio.wait([holder])

    async def _client(self) -> Client:
        if self._holder is None or self._holder.done():
            self._connected = asyncio.get_running_loop().create_future()
            self._holder = asyncio.create_task(self._hold(self._connected))
        return await asyncio.shield(self._connected)

    async def _hold(self, connected: asyncio.Future[Client]) -> None:
        """The SDK insists that one and the same task opens and closes a connection."""
        try:
            async with self._connect() as client:
                connected.set_result(client)
                await asyncio.Event().wait()
        except Exception as error:
            if not connected.done():
                connected.set_exception(error)
        finally:
            connected.cancel()

    @asynccontextmanager
    async def _connect(self) -> AsyncIterator[Client]:
        server = self._server
        # A result that breaks its own output schema still means that the tool has run.
        if server.url:
            async with (
                httpx2.AsyncClient(headers=server.headers, timeout=httpx2.Timeout(30, read=None)) as http,
                Client(streamable_http_client(server.url, http_client=http), validate_tool_results=False) as client,
            ):
                yield client
        else:
            process = StdioServerParameters(
                command=str(server.command), args=list(server.args), env=server.env, cwd=server.cwd
            )
            async with Client(
                stdio_client(process, errlog=sys.__stderr__ or sys.stderr), validate_tool_results=False
            ) as client:
                yield client

    def _unreachable(self, error: BaseException) -> BruiError:
        while isinstance(error, BaseExceptionGroup):
            error = error.exceptions[0]
        cause = self._without_secrets(str(error) or type(error).__name__)
        fix = "its url and headers" if self._server.url else "its command, or raise startTimeoutMs"
        return BruiError(f"Cannot use the MCP server {self._name!r} ({cause}). Check {fix}.")

    def _without_secrets(self, text: str) -> str:
        query = [value for _, value in parse_qsl(urlsplit(self._server.url or "").query)]
        return without_secrets(text, [*self._server.headers.values(), *self._server.env.values(), *query])
