"""Serves an application's tools over MCP, through the same decisions, confirmation, undo and journal."""

import logging
import math
import sys
from contextlib import redirect_stdout
from importlib.metadata import version
from typing import Any

from brui.errors import needs_extra
from brui.events import ActionState, ExecutionResult
from brui.runtime import Events, Metadata, Runtime
from brui.runtime.inputs import MetadataLike, read_caller_tools, read_options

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


def create_server(run: Runtime, metadata: MetadataLike = None) -> Server[Any]:
    instructions = [run.config.instructions, read_options(Metadata, metadata).instructions]

    async def list_tools(_context: ServerRequestContext[Any], _params: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=await _tools(run, metadata))

    async def answer(events: Events, run_id: str, question_id: str | None, reply: object) -> ExecutionResult:
        is_accepted = isinstance(reply, types.ElicitResult) and reply.action == "accept"
        is_yes = is_accepted and (getattr(reply, "content", None) or {}).get("confirm") is True
        return await run.resume(run_id, is_yes, metadata, events, question_id=question_id)

    async def call_tool(
        context: ServerRequestContext[Any], params: types.CallToolRequestParams
    ) -> types.CallToolResult | types.InputRequiredResult:
        events = _reporting_progress(context)
        if params.request_state:
            question_id, _, run_id = params.request_state.partition(":")
            result = await answer(events, run_id, question_id, (params.input_responses or {}).get("confirm"))
        else:
            result = await run.call(params.name, params.arguments or {}, metadata, events)
        while result.status == "suspended":
            if not _can_ask(context):
                return _tool_result(await answer(events, result.run_id, result.question_id, None), _CANNOT_ASK)
            if context.protocol_version in MODERN_PROTOCOL_VERSIONS:  # the client calls again, with the answer
                form = types.ElicitRequestFormParams(message=result.content, requested_schema=_YES_OR_NO)
                return types.InputRequiredResult(
                    input_requests={"confirm": types.ElicitRequest(params=form)},
                    request_state=f"{result.question_id}:{result.run_id}",
                )
            result = await answer(events, result.run_id, result.question_id, await _elicit(context, result.content))
        return _tool_result(result)

    return Server(
        "brui",
        version=version("brui"),
        instructions="\n\n".join(filter(None, instructions)) or None,
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )


async def serve_stdio(run: Runtime, metadata: Metadata | None = None) -> None:
    server = create_server(run, metadata)
    async with stdio_server() as (incoming, outgoing):
        with redirect_stdout(sys.stderr):  # what the application prints is seen at once, and none waits in a buffer
            async with run:
                await server.run(incoming, outgoing, server.create_initialization_options())


async def _tools(run: Runtime, metadata: MetadataLike) -> list[types.Tool]:
    changing = {action.name for action in run.config.actions if not action.read_only}
    changes = {decision.tool for decision in run.config.decisions if changing.intersection(decision.actions)}
    changes |= {tool.name for tool in read_caller_tools(read_options(Metadata, metadata).tools) if not tool.read_only}
    return [
        types.Tool(
            name=tool["name"],
            description=tool.get("description"),
            input_schema={"type": "object", **tool.get("parameters", {})},
            annotations=types.ToolAnnotations(read_only_hint=tool["name"] not in changes),
        )
        for tool in (each["function"] for each in await run.tools(metadata))
    ]


def _reporting_progress(context: ServerRequestContext[Any]) -> Events:
    highest = -math.inf

    async def report(_action: ActionState, done: float, total: float | None, text: str | None) -> None:
        nonlocal highest
        if done > highest:  # MCP wants a request's progress to rise with each report
            highest = done
            await context.session.report_progress(done, total, text)

    return Events(on_action_progress=report)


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
