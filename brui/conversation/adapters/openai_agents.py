"""An agent of the OpenAI Agents SDK as a Reasoner."""

import json
from contextlib import suppress
from typing import Any

from brui.config.phrases import Phrases
from brui.conversation.adapters.agent import (
    DECLINED,
    AgentReasoner,
    PastCall,
    PastText,
    Paused,
    Relay,
    Resumption,
    history_of,
    sentence_of,
)
from brui.conversation.reasoner import ReasonerTurn, ToolCall
from brui.errors import UsageError, needs_extra
from brui.inference.metering import spend
from brui.values import as_text

with needs_extra("openai-agents", "from_openai_agents"):
    from agents import Agent, ModelResponse, RunContextWrapper, RunHooks, Runner, RunState, Tool, ToolApprovalItem
    from agents.tool import default_tool_error_function
    from agents.tool_context import ToolContext

_EDITED = "Not run: the user wants these arguments instead. Call the tool again with them: {}"
"""The SDK can approve a call only as it is."""


def from_openai_agents(agent: Agent[Any], *, phrases: Phrases | None = None, **options: Any) -> AgentReasoner:
    """`options` go to each `Runner.run_streamed`. The turn's `deps` are the run's context."""
    if not isinstance(agent, Agent):
        raise UsageError(f"from_openai_agents needs an agents.Agent, not {type(agent).__name__}.")
    if taken := options.keys() & {"hooks", "session"}:
        raise UsageError(f"Leave {taken.pop()} out. The conversation keeps the history; hooks go on the agent.")
    return _OpenAiAgents(agent, phrases, options)


class _OpenAiAgents(AgentReasoner):
    def __init__(self, agent: Agent[Any], phrases: Phrases | None, options: dict[str, Any]) -> None:
        super().__init__(phrases)
        self._agent = agent
        self._options = options

    async def _run(self, turn: ReasonerTurn, resumption: Resumption | None, relay: Relay) -> Paused | None:
        agent, deps = self._agent, turn.metadata.deps
        if turn.metadata.interaction_mode == "Info":
            agent, resumption = agent.clone(tools=[], mcp_servers=[], handoffs=[]), None
        given = await self._answered(resumption, relay) if resumption else _input(turn)
        options = self._options | ({} if deps is None else {"context": deps})
        result = Runner.run_streamed(agent, given, hooks=_Hooks(relay), **options)
        try:
            async for event in result.stream_events():
                if event.type == "raw_response_event" and event.data.type == "response.output_text.delta":
                    relay.write(event.data.delta)
        finally:
            if not result.is_complete:
                result.cancel()
        if not result.interruptions:
            if not relay.text:  # a tool's result may be the final output
                relay.write(as_text(result.final_output or ""))
            return None
        result.context_wrapper.context = None  # it would be stored, and `deps` never are
        return Paused(list(map(_waiting_call, result.interruptions)), result.to_state().to_string())

    async def _answered(self, resumption: Resumption, relay: Relay) -> RunState[Any]:
        state = await RunState.from_string(self._agent, resumption.paused.snapshot)
        for item in state.get_interruptions():
            call = _waiting_call(item)
            if (arguments := resumption.approved.get(call.tool_id)) == call.args:
                state.approve(item)
            elif arguments is None:
                state.reject(item, rejection_message=DECLINED)
            else:
                state.reject(item, rejection_message=_EDITED.format(as_text(arguments)))
                relay.end_tool(call, "Not run: the user changed it.", failed=True)
        return state


class _Hooks(RunHooks[Any]):
    def __init__(self, relay: Relay) -> None:
        self._relay = relay

    async def on_llm_end(self, context: RunContextWrapper[Any], agent: Agent[Any], response: ModelResponse) -> None:
        spend(response.usage.total_tokens)

    async def on_tool_start(self, context: RunContextWrapper[Any], agent: Agent[Any], tool: Tool) -> None:
        await self._relay.start_tool(_running_call(context, tool))

    async def on_tool_end(self, context: RunContextWrapper[Any], agent: Agent[Any], tool: Tool, result: object) -> None:
        # The SDK turns an exception into a result, and marks it in no other way.
        failed = isinstance(result, str) and result == default_tool_error_function(context, Exception())
        self._relay.end_tool(_running_call(context, tool), result, failed=failed)


def _running_call(context: RunContextWrapper[Any], tool: Tool) -> ToolCall:
    if isinstance(context, ToolContext):
        return ToolCall(context.tool_call_id, tool.name, _arguments(context.tool_arguments))
    return ToolCall(tool.name, tool.name, {})


def _waiting_call(item: ToolApprovalItem) -> ToolCall:
    name = item.name or "tool"
    return ToolCall(item.call_id or name, name, _arguments(item.arguments or ""))


def _arguments(text: str) -> dict[str, Any]:
    with suppress(ValueError):
        if isinstance(arguments := json.loads(text or "{}"), dict):
            return arguments
    return {"input": text}


def _input(turn: ReasonerTurn) -> list[Any]:
    instructions = turn.metadata.instructions
    items = [{"role": "system", "content": instructions}] if instructions else []
    for each in history_of(turn):
        match each:
            case PastText(is_users, text):
                items.append({"role": "user" if is_users else "assistant", "content": text})
            case PastCall(id, name, arguments, result):
                items.append({"type": "function_call", "call_id": id, "name": name, "arguments": arguments})
                items.append({"type": "function_call_output", "call_id": id, "output": result})
    return [*items, {"role": "user", "content": sentence_of(turn) or "No."}]
