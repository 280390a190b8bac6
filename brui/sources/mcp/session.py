"""One connection to an MCP server, on standard input and output or on HTTP."""

import asyncio
import logging
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import Any

import httpx2
from mcp import Client, ConnectionClosedError, StdioServerParameters, stdio_client, types
from mcp.client.streamable_http import streamable_http_client
from mcp_types.methods import is_input_required, validate_server_result
from pydantic import ValidationError

from brui.config import McpServer
from brui.values import cut, place

log = logging.getLogger("brui")

MAX_RESULT_BYTES = 64 * 2**20

# After these it is certain that the server did not run the tool.
_REFUSING_STATUSES = (401, 403, 429)


class InputRequired(Exception):
    """Since protocol 2026-07-28, a server that asks ends the request, and says how to go on with it."""

    def __init__(self, requests: dict[str, Any], request_state: str | None) -> None:
        self.requests = requests
        self.request_state = request_state


class OpenCall:
    """A request that is under way. An older server keeps it open while it asks."""

    def __init__(self) -> None:
        self.questions: asyncio.Queue[tuple[dict[str, Any], asyncio.Future[types.ElicitResult]]] = asyncio.Queue()
        self.is_asking = False


class Session:
    """One connection, held by a task, because the SDK insists that the task which opens it also closes it."""

    def __init__(self, server: McpServer) -> None:
        self._server = server
        self._connected: asyncio.Future[Client] = asyncio.get_running_loop().create_future()
        self._is_over = asyncio.Event()
        self._is_lost = False
        self._calls: set[OpenCall] = set()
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
    def in_use(self, call: OpenCall) -> Iterator[None]:
        """A lost session closes after its last call, so that each learns its own outcome."""
        self._calls.add(call)
        try:
            yield
        finally:
            self._calls.remove(call)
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
            async with Client(
                transport,
                mode=self._server.protocol,
                validate_tool_results=False,
                elicitation_callback=self._ask,
                middleware=[_read_leniently],
            ) as client:
                self._connected.set_result(client)
                await self._is_over.wait()
        except Exception as error:
            if not self._connected.done():
                self._connected.set_exception(error)
        finally:
            self._is_over.set()
            self._connected.cancel()

    async def _ask(self, context: Any, params: types.ElicitRequestParams) -> types.ElicitResult | types.ErrorData:
        """An older server does not say which call asks. A guess could show one user another's question."""
        candidates = [call for call in self._calls if not call.is_asking]
        if len(candidates) != 1:
            message = "It is not clear which call asks, since several are under way. Make the call again."
            return types.ErrorData(code=types.INVALID_REQUEST, message=message)
        [call], answer = candidates, asyncio.get_running_loop().create_future()
        call.is_asking = True
        call.questions.put_nowait((_as_json(params), answer))
        try:
            result: types.ElicitResult = await answer
        finally:
            call.is_asking = False
        return result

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


def never_arrived(error: Exception) -> bool:
    """The same causes can end the wait for an answer that had begun; the SDK's message tells the two apart."""
    is_unsent = isinstance(error.__cause__, _Refused | httpx2.ConnectError | httpx2.ConnectTimeout)
    return is_unsent and isinstance(error, ConnectionClosedError) and error.message.startswith("HTTP request failed")


async def _read_leniently(message: Any, send: Callable[[Any], Awaitable[dict[str, Any]]]) -> dict[str, Any]:
    """The SDK would refuse a whole list for one tool in it, and would wait for the user inside the call."""
    result = await send(message)
    if message.method == "tools/list" and isinstance(result.get("tools"), list):
        version = message.context.protocol_version
        mended = (_mended(tool) for tool in result["tools"] if isinstance(tool, dict))
        return {**result, "tools": [tool for tool in mended if _is_readable({**result, "tools": [tool]}, version)]}
    if message.method == "tools/call" and is_input_required(result):
        asking = types.InputRequiredResult.model_validate(result)
        requests = asking.input_requests or {}
        if requests and all(isinstance(each, types.ElicitRequest) for each in requests.values()):
            raise InputRequired({key: _as_json(each.params) for key, each in requests.items()}, asking.request_state)
    return result


def _mended(tool: dict[str, Any]) -> dict[str, Any]:
    """Many servers give a tool without arguments an empty schema. That of its result is never used."""
    schema = tool.get("inputSchema") or {}
    if isinstance(schema, dict):
        schema = {"type": "object"} | {key: value for key, value in schema.items() if value is not None}
    return {key: value for key, value in tool.items() if key != "outputSchema"} | {"inputSchema": schema}


def _is_readable(listing: dict[str, Any], version: str) -> bool:
    try:
        validate_server_result("tools/list", version, listing)
    except ValidationError as error:
        if not (own := [each for each in error.errors() if "tools" in each["loc"]]):
            return True  # the list itself is wrong, which the SDK reports
        name, where = cut(repr(listing["tools"][0].get("name")), 100), place(*own[0]["loc"])
        log.warning("The MCP tool %s is left out, because of its %s: %s", name, where.partition("].")[2], own[0]["msg"])
        return False
    return True


def _as_json(params: Any) -> dict[str, Any]:
    return dict(params.model_dump(mode="json", by_alias=True, exclude_none=True))
