"""One MCP server's tools, on the official SDK."""

import asyncio
import logging
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import Any

from brui.config import McpServer
from brui.errors import ActionError, BruiError, OutcomeUnknown, needs_extra
from brui.redaction import secrets_in, without_secrets

with needs_extra("mcp", "MCP"):
    import httpx2
    from mcp import (
        Client,
        ConnectionClosedError,
        MCPError,
        SessionNotFoundError,
        StdioServerParameters,
        stdio_client,
        types,
    )
    from mcp.client.streamable_http import streamable_http_client

log = logging.getLogger("brui")

MAX_TOOLS = 2000
MAX_RESULT_BYTES = 64 * 2**20

# After these answers it is certain that the server did not run the tool.
_REFUSING_CODES = (types.INVALID_PARAMS, types.INVALID_REQUEST, types.METHOD_NOT_FOUND)
_REFUSING_STATUSES = (401, 403, 429)
# The SDK gives one of those codes to these too, although the server has accepted the call.
_UNREADABLE = ("server answered a request with 202", "Unexpected content type")


class McpConnection:
    """It connects on first use, and again after the connection was lost."""

    def __init__(self, name: str, server: McpServer) -> None:
        self.name = name
        self.server = server
        self._sessions: list[_Session] = []
        """The last takes new calls. The others are lost, and may still have calls under way."""

    async def tools(self) -> list[types.Tool]:
        """Raises BruiError."""
        tools: list[types.Tool] = []
        cursor = None
        try:
            async with asyncio.timeout(self.server.start_timeout_ms / 1000):
                client = await self._live_session().client()
                while len(tools) <= MAX_TOOLS:
                    page = await client.list_tools(cursor=cursor)
                    tools += page.tools
                    if not (cursor := page.next_cursor):
                        return tools
        except Exception as error:
            raise self._unreachable(error) from None
        raise BruiError(f"The MCP server {self.name!r} offers more than {MAX_TOOLS} tools.")

    async def call(self, tool: str, arguments: dict[str, Any]) -> Any:
        """Raises OutcomeUnknown unless it is certain how the call ended, or that the server never ran it."""
        try:
            try:
                result = await self._send(tool, arguments)
            except SessionNotFoundError:  # the server has restarted or dropped an idle session, and ran nothing
                result = await self._send(tool, arguments)
        except BruiError:
            raise
        except Exception as error:
            raise self._failure(error) from None
        text = "\n".join(map(_text, result.content))
        if result.is_error:
            raise ActionError(self._without_secrets(text))
        return text if result.structured_content is None else result.structured_content

    async def aclose(self) -> None:
        await asyncio.gather(*(session.aclose() for session in self._sessions))

    async def _send(self, tool: str, arguments: dict[str, Any]) -> types.CallToolResult:
        session = self._live_session()
        try:
            async with asyncio.timeout(self.server.start_timeout_ms / 1000):
                client = await session.client()
        except Exception as error:
            await session.aclose()
            raise self._unreachable(error) from None
        with session.in_use():
            return await client.call_tool(tool, arguments)

    def _live_session(self) -> _Session:
        if not (self._sessions and self._sessions[-1].is_live):
            self._sessions = [*(each for each in self._sessions if not each.is_closed), _Session(self.server)]
        return self._sessions[-1]

    def _failure(self, error: Exception) -> BruiError:
        if isinstance(error, MCPError) and error.code in _REFUSING_CODES and not error.message.startswith(_UNREADABLE):
            return ActionError(self._without_secrets(error.message))
        if _never_arrived(error):
            return self._unreachable(error)
        log.warning("The MCP server %r gave no result: %s", self.name, self._without_secrets(str(error)))
        return OutcomeUnknown(f"The MCP server {self.name!r} gave no result.")

    def _unreachable(self, error: BaseException) -> BruiError:
        while isinstance(error, BaseExceptionGroup):
            error = error.exceptions[0]
        fix = "Check its url and headers" if self.server.url else "Check its command and cwd, and its standard error"
        if isinstance(error, TimeoutError):
            cause = f"no answer within {self.server.start_timeout_ms:g} ms"
            fix += ", or raise startTimeoutMs"
        else:
            source = error.__cause__ if isinstance(error, ConnectionClosedError) and error.__cause__ else error
            cause = self._without_secrets(str(source) or type(source).__name__)
        return BruiError(f"Cannot use the MCP server {self.name!r} ({cause}). {fix}.")

    def _without_secrets(self, text: str) -> str:
        server = self.server
        return without_secrets(text, [*server.headers.values(), *server.env.values(), *secrets_in(server.url or "")])


class _Session:
    """One connection, held by a task, because the SDK insists that the task which opens it also closes it."""

    def __init__(self, server: McpServer) -> None:
        self._server = server
        self._connected: asyncio.Future[Client] = asyncio.get_running_loop().create_future()
        self._is_over = asyncio.Event()
        self._is_lost = False
        self._calls = 0
        self._holder = asyncio.create_task(self._hold())

    @property
    def is_live(self) -> bool:
        return self._is_on_this_loop and not (self._is_lost or self._is_over.is_set())

    @property
    def is_closed(self) -> bool:
        return self._holder.done()

    @property
    def _is_on_this_loop(self) -> bool:
        """It is not in a forked child, which has to leave its parent's connection alone."""
        return self._holder.get_loop() is asyncio.get_running_loop()

    async def client(self) -> Client:
        return await asyncio.shield(self._connected)

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """A lost session closes after its last call, so that each learns its own outcome."""
        self._calls += 1
        try:
            yield
        finally:
            self._calls -= 1
            if self._is_lost and not self._calls:
                self._is_over.set()

    async def aclose(self) -> None:
        if self._is_on_this_loop:
            if not (self._connected.done() or self._is_over.is_set()):
                self._holder.cancel()
            self._is_over.set()
            await asyncio.wait([self._holder])

    async def _hold(self) -> None:
        transport = self._http() if self._server.url else self._stdio()
        try:
            # A result that breaks its own output schema still means that the tool has run.
            async with Client(transport, validate_tool_results=False) as client:
                self._connected.set_result(client)
                await self._is_over.wait()
        except Exception as error:
            if not self._connected.done():
                self._connected.set_exception(error)
        finally:
            self._is_over.set()
            self._connected.cancel()

    @asynccontextmanager
    async def _http(self) -> AsyncIterator[Any]:
        timeout = httpx2.Timeout(30, read=None)
        hooks: dict[str, list[Any]] = {
            "request": [self._limit_closing],
            "response": [self._check_session, _raise_refusal],
        }
        async with (
            httpx2.AsyncClient(headers=self._server.headers, timeout=timeout, event_hooks=hooks) as http,
            streamable_http_client(
                str(self._server.url),
                http_client=http,
                max_sse_event_size=MAX_RESULT_BYTES,
                keep_open_on_network_error=True,  # one call's broken request must not end those beside it
            ) as streams,
        ):
            yield streams

    async def _limit_closing(self, request: httpx2.Request) -> None:
        """A call may take any time, but the end of a session may not hold up the program's."""
        if request.method == "DELETE":
            request.extensions["timeout"] = httpx2.Timeout(self._server.close_timeout_ms / 1000).as_dict()

    async def _check_session(self, response: httpx2.Response) -> None:
        """For a session that it has forgotten, a server should answer 404. Many answer 400."""
        request = response.request
        if response.status_code in (400, 404) and request.method == "POST" and "mcp-session-id" in request.headers:
            self._is_lost = True
            if response.status_code == 400:
                raise _Refused("HTTP 400 Bad Request")

    @asynccontextmanager
    async def _stdio(self) -> AsyncIterator[Any]:
        server = self._server
        cwd = server.cwd and Path(server.cwd).expanduser()
        process = StdioServerParameters(
            command=str(server.command), args=list(server.args), env=server.env, cwd=cwd or None
        )
        async with stdio_client(process, errlog=sys.__stderr__ or sys.stderr) as (incoming, outgoing):
            yield _Watched(incoming, self._is_over), outgoing


class _Watched:
    """A server's messages. The SDK does not tell when they end, and a call sent after that would count as unknown."""

    def __init__(self, messages: Any, has_ended: asyncio.Event) -> None:
        self._messages = messages
        self._has_ended = has_ended

    def __aiter__(self) -> Any:
        return aiter(self._messages)

    async def __aenter__(self) -> _Watched:
        return self

    async def __aexit__(self, *_: object) -> None:
        self._has_ended.set()
        await self._messages.aclose()


class _Refused(httpx2.RequestError):
    """The SDK would report the HTTP status as the server's internal error."""


async def _raise_refusal(response: httpx2.Response) -> None:
    request = response.request
    # After a refused `server/discover`, the SDK still tries the older handshake.
    is_probe = request.headers.get("mcp-method") == "server/discover"
    if response.status_code in _REFUSING_STATUSES and request.method == "POST" and not is_probe:
        raise _Refused(f"HTTP {response.status_code} {response.reason_phrase}")


def _never_arrived(error: Exception) -> bool:
    """The same causes can end the wait for an answer that had begun; the SDK's message tells the two apart."""
    is_unsent = isinstance(error.__cause__, _Refused | httpx2.ConnectError | httpx2.ConnectTimeout)
    return is_unsent and isinstance(error, ConnectionClosedError) and error.message.startswith("HTTP request failed")


def _text(part: types.ContentBlock) -> str:
    match part:
        case types.TextContent(text=text) | types.EmbeddedResource(resource=types.TextResourceContents(text=text)):
            return text
        case types.ResourceLink(name=name, uri=uri):
            return f"{name}: {uri}"
    return f"[{part.type}]"
