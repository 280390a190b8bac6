"""One MCP server's tools, on the official SDK."""

import asyncio
import logging
import secrets
from dataclasses import dataclass
from typing import Any

from brui.config import McpServer
from brui.config.schemas import in_time
from brui.errors import ActionError, BruiError, ConfigError, OutcomeUnknown, needs_extra
from brui.pause import Pause, Paused
from brui.redaction import secrets_in, without_secrets

with needs_extra("mcp", "MCP"):
    from mcp import ConnectionClosedError, MCPError, SessionNotFoundError, types

    from brui.sources.mcp.forms import Form
    from brui.sources.mcp.results import text_of, value_of
    from brui.sources.mcp.session import InputRequired, OpenCall, Session, never_arrived

log = logging.getLogger("brui")

MAX_TOOLS = 2000

# After these answers it is certain that the server did not run the tool.
_REFUSING_CODES = (
    *(types.INVALID_PARAMS, types.INVALID_REQUEST, types.METHOD_NOT_FOUND),
    *(types.URL_ELICITATION_REQUIRED, types.MISSING_REQUIRED_CLIENT_CAPABILITY),
)
# The SDK gives one of those codes to these too, although the server has accepted the call.
_UNREADABLE = ("server answered a request with 202", "Unexpected content type")
# From the Python SDK, for `ctx.elicit` on a connection of the newer protocol. The tool has begun by then.
_CANNOT_ASK = "Cannot send 'elicitation/create'"


@dataclass(slots=True)
class _Waiting:
    """An open call whose question is with the user."""

    call: OpenCall
    result: asyncio.Task[types.CallToolResult]
    answer: asyncio.Future[types.ElicitResult]
    expiry: asyncio.TimerHandle | None = None


class McpConnection:
    """It connects on first use, and again after the connection was lost."""

    def __init__(self, name: str, server: McpServer, answer_timeout_s: float) -> None:
        self.name = name
        self.server = server
        self.instructions = ""
        """What the server wants a model to know. It is read with the tools."""
        self._answer_timeout_s = answer_timeout_s
        self._sessions: list[Session] = []
        """The last takes new calls. The others are lost, and may still have calls under way."""
        self._waiting: dict[str, _Waiting] = {}

    async def tools(self) -> list[types.Tool]:
        """Raises BruiError."""
        tools: list[types.Tool] = []
        cursor = None
        try:
            async with asyncio.timeout(self.server.start_timeout_ms / 1000):
                client = await self._live_session().client()
                self.instructions = (client.instructions or "").strip()
                while len(tools) <= MAX_TOOLS:
                    page = await client.list_tools(cursor=cursor)
                    tools += page.tools
                    if not (cursor := page.next_cursor):
                        return tools
        except Exception as error:
            raise self._unreachable(error) from None
        raise BruiError(f"The MCP server {self.name!r} offers more than {MAX_TOOLS} tools.")

    async def call(self, tool: str, arguments: dict[str, Any], pause: Pause | None = None) -> Any:
        """Raises OutcomeUnknown unless it is certain how the call ended, or that the server never ran it.

        Raises Paused if the server asks. With that `pause` and its answer, the same call goes on.
        """
        try:
            result = await (self._go_on(tool, arguments, pause) if pause else self._request(tool, arguments))
        except InputRequired as asking:
            state = {"requests": asking.requests, "request_state": asking.request_state, "responses": {}}
            raise await self._next_question(state) from None
        except BruiError:
            raise
        except Exception as error:
            raise self._failure(error) from None
        if result.is_error:
            raise ActionError(self._without_secrets(text_of(result)))
        return value_of(result)

    async def aclose(self) -> None:
        await asyncio.gather(*(session.aclose() for session in self._sessions))

    async def _request(self, tool: str, arguments: dict[str, Any], **answers: Any) -> types.CallToolResult:
        call = OpenCall()

        async def send() -> types.CallToolResult:
            try:
                return await self._send(call, tool, arguments, answers)
            except SessionNotFoundError:  # the server has restarted or dropped an idle session, and ran nothing
                return await self._send(call, tool, arguments, answers)

        result = asyncio.create_task(send())
        result.add_done_callback(lambda task: task.cancelled() or task.exception())  # nobody may come back for it
        return await self._follow(call, result)

    async def _follow(self, call: OpenCall, result: asyncio.Task[types.CallToolResult]) -> types.CallToolResult:
        """To its end, or to its next question."""
        question = asyncio.create_task(call.questions.get())
        try:
            await asyncio.wait([result, question], return_when=asyncio.FIRST_COMPLETED)
        except asyncio.CancelledError:
            result.cancel()
            raise
        finally:
            question.cancel()
        if result.done():
            return result.result()
        request, answer = question.result()
        key = secrets.token_hex(16)
        self._waiting[key] = _Waiting(call, result, answer)
        self._keep_waiting(key)
        raise await self._next_question({"requests": {key: request}, "waiting": key, "responses": {}})

    def _keep_waiting(self, key: str) -> None:
        """For as long as the runtime takes an answer, counted from the latest question."""

        def give_up() -> None:
            if not (answer := self._waiting.pop(key).answer).done():
                answer.set_result(types.ElicitResult(action="cancel"))

        if waiting := self._waiting.get(key):
            if waiting.expiry:
                waiting.expiry.cancel()
            waiting.expiry = asyncio.get_running_loop().call_later(self._answer_timeout_s, give_up)

    async def _next_question(self, state: dict[str, Any]) -> Paused | OutcomeUnknown:
        try:
            return await in_time(lambda: Form(state["requests"][_unanswered(state)[0]]).question(state, {}))
        except ConfigError as error:
            log.warning("The MCP server %r sent a form that cannot be used: %s", self.name, error)
            return OutcomeUnknown(f"The MCP server {self.name!r} asked something that could not be shown.")

    async def _go_on(self, tool: str, arguments: dict[str, Any], pause: Pause) -> types.CallToolResult:
        state = pause.state
        self._keep_waiting(state.get("waiting", ""))
        first, *others = _unanswered(state)
        if pause.is_accepted:
            request = state["requests"][first]
            content = None if "url" in request else await in_time(lambda: Form(request).content(pause))
            responses = {**state["responses"], first: {"action": "accept", "content": content}}
            if others:
                raise await self._next_question({**state, "responses": responses})
        else:
            responses = {key: {"action": "decline"} for key in state["requests"]}
        answers = {key: types.ElicitResult.model_validate(each) for key, each in responses.items()}
        if "waiting" not in state:
            return await self._request(tool, arguments, input_responses=answers, request_state=state["request_state"])
        waiting = self._waiting.pop(first, None)
        if waiting and waiting.expiry:
            waiting.expiry.cancel()
        if not waiting or waiting.answer.done() or waiting.result.done():
            # It has begun, so it is not sent again.
            raise OutcomeUnknown(f"The MCP server {self.name!r} was no longer waiting for the answer.")
        waiting.answer.set_result(answers[first])
        return await self._follow(waiting.call, waiting.result)

    async def _send(
        self, call: OpenCall, tool: str, arguments: dict[str, Any], answers: dict[str, Any]
    ) -> types.CallToolResult:
        session = self._live_session()
        try:
            async with asyncio.timeout(self.server.start_timeout_ms / 1000):
                client = await session.client()
        except Exception as error:
            await session.aclose()
            raise self._unreachable(error) from None
        with session.in_use(call):
            return await client.call_tool(tool, arguments, **answers)

    def _live_session(self) -> Session:
        if not (self._sessions and self._sessions[-1].is_live):
            self._sessions = [*(each for each in self._sessions if not each.is_closed), Session(self.server)]
        return self._sessions[-1]

    def _failure(self, error: Exception) -> BruiError:
        if isinstance(error, MCPError) and error.message.startswith(_CANNOT_ASK) and self.server.protocol == "auto":
            return BruiError(f"The tool asks in MCP's older way. Set `protocol: legacy` for the server {self.name!r}.")
        if isinstance(error, MCPError) and error.code in _REFUSING_CODES and not error.message.startswith(_UNREADABLE):
            return ActionError(" ".join([self._without_secrets(error.message), *_sign_in_steps(error)]))
        if never_arrived(error):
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


def _unanswered(state: dict[str, Any]) -> list[str]:
    return [key for key in state["requests"] if key not in state["responses"]]


def _sign_in_steps(error: MCPError) -> list[str]:
    """Where the user has to go first. The server made these addresses for them to see."""
    match error.code, error.data:
        case types.URL_ELICITATION_REQUIRED, {"elicitations": [*steps]}:
            return [
                str(each[key]) for each in steps if isinstance(each, dict) for key in ("message", "url") if key in each
            ]
    return []
