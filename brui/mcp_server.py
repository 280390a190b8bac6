"""Serves an application's tools over MCP, through the same decisions, confirmation, undo and journal."""

import logging
import sys
from contextlib import redirect_stdout
from importlib.metadata import version
from typing import Any

from brui.errors import needs_extra
from brui.events import ExecutionResult
from brui.runtime import Metadata, Runtime

with needs_extra("mcp", "MCP"):
    from mcp import MCPError, types
    from mcp.server import Server, ServerRequestContext
    from mcp.server.stdio import stdio_server
    from mcp_types.version import MODERN_PROTOCOL_VERSIONS

log = logging.getLogger("brui")

# A field that must be set, because some clients accept a form without fields unasked.
_YES_OR_NO = {
    "type": "object",
    "properties": {"confirm": {"type": "boolean", "title": "Yes, go ahead"}},
    "required": ["confirm"],
}
_CANNOT_ASK = "This needs the user's confirmation, and this MCP client cannot ask for it (it lacks elicitation)."


def create_server(run: Runtime, metadata: Metadata | None = None) -> Server[Any]:
    tools = types.ListToolsResult(tools=_tools(run))

    async def list_tools(_context: ServerRequestContext[Any], _params: object) -> types.ListToolsResult:
        return tools

    async def answer(run_id: str, question_id: str | None, reply: object) -> ExecutionResult:
        is_accepted = isinstance(reply, types.ElicitResult) and reply.action == "accept"
        is_yes = is_accepted and (getattr(reply, "content", None) or {}).get("confirm") is True
        return await run.resume(run_id, is_yes, metadata, question_id=question_id)

    async def call_tool(
        context: ServerRequestContext[Any], params: types.CallToolRequestParams
    ) -> types.CallToolResult | types.InputRequiredResult:
        if params.request_state:
            question_id, _, run_id = params.request_state.partition(":")
            result = await answer(run_id, question_id, (params.input_responses or {}).get("confirm"))
        else:
            result = await run.call(params.name, params.arguments or {}, metadata)
        while result.status == "suspended":
            if not _can_ask(context):
                return _tool_result(await answer(result.run_id, result.question_id, None), _CANNOT_ASK)
            if context.protocol_version in MODERN_PROTOCOL_VERSIONS:  # the client calls again, with the answer
                form = types.ElicitRequestFormParams(message=result.content, requested_schema=_YES_OR_NO)
                return types.InputRequiredResult(
                    input_requests={"confirm": types.ElicitRequest(params=form)},
                    request_state=f"{result.question_id}:{result.run_id}",
                )
            result = await answer(result.run_id, result.question_id, await _elicit(context, result.content))
        return _tool_result(result)

    return Server(
        "brui",
        version=version("brui"),
        instructions=run.config.instructions or None,
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )


async def serve_stdio(run: Runtime, metadata: Metadata | None = None) -> None:
    server = create_server(run, metadata)
    async with stdio_server() as (incoming, outgoing):
        with redirect_stdout(sys.stderr):  # what the application prints is seen at once, and none waits in a buffer
            async with run:
                await server.run(incoming, outgoing, server.create_initialization_options())


def _tools(run: Runtime) -> list[types.Tool]:
    changing = {action.name for action in run.config.actions if not action.read_only}
    changes = {decision.tool for decision in run.config.decisions if changing.intersection(decision.actions)}
    return [
        types.Tool(
            name=tool.name,
            description=tool.description,
            input_schema={"type": "object", **(tool.parameters or {})},
            annotations=types.ToolAnnotations(read_only_hint=tool.name not in changes),
        )
        for tool in (each.function for each in run.config.tools)
    ]


def _can_ask(context: ServerRequestContext[Any]) -> bool:
    capabilities = context.session.client_capabilities
    elicitation = capabilities.elicitation if capabilities else None
    return elicitation is not None and (elicitation.form is not None or elicitation.url is None)


async def _elicit(context: ServerRequestContext[Any], question: str) -> types.ElicitResult | None:
    try:
        return await context.session.elicit_form(question, _YES_OR_NO, context.request_id)
    except MCPError as error:
        log.warning("The MCP client could not ask its user, which counts as no: %s", error.message)
        return None


def _tool_result(result: ExecutionResult, *notes: str) -> types.CallToolResult:
    """The reply, and the results as a model may see them. `result.error` stays on this side, in the log."""
    if result.error:
        log.warning("Run %s: %s", result.run_id, result.error)
    outcomes = [message["content"] for message in result.messages if message["role"] == "tool"]
    parts = [types.TextContent(text=text) for text in (result.content, *(notes or outcomes))]
    return types.CallToolResult(content=list(parts), is_error=not result.success)
