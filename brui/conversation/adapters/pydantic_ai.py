"""A pydantic-ai agent as a Reasoner."""

from collections.abc import AsyncIterable
from dataclasses import dataclass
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
from brui.values import as_text, json_form

with needs_extra("pydantic-ai", "from_pydantic_ai"):
    import pydantic_ai as ai
    from pydantic_ai.agent import AbstractAgent
    from pydantic_ai.capabilities import AbstractCapability, ReinjectSystemPrompt


def from_pydantic_ai(
    agent: AbstractAgent[Any, Any], *, phrases: Phrases | None = None, **options: Any
) -> AgentReasoner:
    """`options` go to each `agent.run`. The turn's `deps` are the agent's."""
    if not isinstance(agent, AbstractAgent):
        raise UsageError(f"from_pydantic_ai needs a pydantic_ai.Agent, not {type(agent).__name__}.")
    return _PydanticAi(agent, phrases, options)


class _PydanticAi(AgentReasoner):
    def __init__(self, agent: AbstractAgent[Any, Any], phrases: Phrases | None, options: dict[str, Any]) -> None:
        super().__init__(phrases)
        self._agent = agent
        self._options = options

    async def _run(self, turn: ReasonerTurn, resumption: Resumption | None, relay: Relay) -> Paused | None:
        watcher = _Watcher(relay, may_act=turn.metadata.interaction_mode == "Act")
        of_the_turn = {"deps": turn.metadata.deps, "instructions": turn.metadata.instructions}
        options = self._options | {name: value for name, value in of_the_turn.items() if value is not None}
        # pydantic-ai leaves an agent's `system_prompt` out where there is a history, expecting to find it there.
        options["capabilities"] = [*options.get("capabilities", ()), ReinjectSystemPrompt(), watcher]
        options |= _resuming(resumption) if resumption else _starting(turn)
        result = await self._agent.run(event_stream_handler=watcher.pass_text_on, **options)
        if not isinstance(result.output, ai.DeferredToolRequests):
            if not isinstance(result.output, str | None) or not relay.text:  # an output tool streams no text
                relay.write(as_text(json_form(result.output or "")))
            return None
        if result.output.calls:
            raise UsageError(f"{result.output.calls[0].tool_name} is deferred to the caller. Only approvals may be.")
        return Paused(list(map(_call, result.output.approvals)), result.all_messages_json().decode())


@dataclass
class _Watcher(AbstractCapability[Any]):
    relay: Relay
    may_act: bool

    async def pass_text_on(self, ctx: ai.RunContext[Any], events: AsyncIterable[ai.AgentStreamEvent]) -> None:
        async for event in events:
            match event:
                case ai.PartStartEvent(part=ai.TextPart(content=text)):
                    self.relay.write(text)
                case ai.PartDeltaEvent(delta=ai.TextPartDelta(content_delta=text)):
                    self.relay.write(text)

    async def prepare_tools(self, ctx: ai.RunContext[Any], tool_defs: list[ai.ToolDefinition]) -> list[Any]:
        return tool_defs if self.may_act else []

    async def after_model_request(
        self, ctx: ai.RunContext[Any], *, request_context: Any, response: ai.ModelResponse
    ) -> ai.ModelResponse:
        spend(response.usage.total_tokens)
        return response

    async def wrap_tool_execute(
        self, ctx: ai.RunContext[Any], *, call: ai.ToolCallPart, tool_def: Any, args: Any, handler: Any
    ) -> Any:
        await self.relay.start_tool(shown := _call(call))
        try:
            result = await handler(args)
        except ai.ApprovalRequired, ai.CallDeferred:
            self.relay.leave_tool(shown)
            raise
        except Exception:  # its text is not for the user
            self.relay.end_tool(shown, "Failed.", failed=True)
            raise
        self.relay.end_tool(shown, result.return_value if isinstance(result, ai.ToolReturn) else result)
        return result


def _call(part: ai.ToolCallPart) -> ToolCall:
    return ToolCall(part.tool_call_id, part.tool_name, part.args_as_dict())


def _starting(turn: ReasonerTurn) -> dict[str, Any]:
    history: list[ai.ModelMessage] = []
    for each in history_of(turn):
        match each:
            case PastText(True, text):
                history.append(ai.ModelRequest([ai.UserPromptPart(text)]))
            case PastText(_, text):
                history.append(ai.ModelResponse([ai.TextPart(text)]))
            case PastCall(id, name, arguments, result):
                history.append(ai.ModelResponse([ai.ToolCallPart(name, arguments, id)]))
                history.append(ai.ModelRequest([ai.ToolReturnPart(name, result, id)]))
    return {"user_prompt": sentence_of(turn), "message_history": history}


def _resuming(resumption: Resumption) -> dict[str, Any]:
    paused, approved = resumption
    results = ai.DeferredToolResults()
    for call in paused.calls:
        arguments = approved.get(call.tool_id)
        results.approvals[call.tool_id] = (
            ai.ToolDenied(DECLINED)
            if arguments is None
            else ai.ToolApproved(override_args=None if arguments == call.args else arguments)
        )
    history = ai.ModelMessagesTypeAdapter.validate_json(paused.snapshot)
    return {"message_history": history, "deferred_tool_results": results}
