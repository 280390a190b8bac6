"""A streamed chat-completions exchange, whatever carries its bytes."""

from abc import ABC, abstractmethod
from collections.abc import AsyncGenerator, Mapping, Sequence
from contextlib import aclosing
from typing import Any

from pydantic_core import to_json

from brui.inference.assembler import Assembler
from brui.inference.model import ModelEvent, ModelRequest

_REASONING_FIELDS = ("reasoning_content", "reasoning_details")
_TOOL_OPTIONS = ("tool_choice", "parallel_tool_calls")


class ChatStreamModel(ABC):
    def __init__(self, options: Mapping[str, Any], *, replay_reasoning: bool) -> None:
        self._options = {"stream_options": {"include_usage": True}, **options, "stream": True}
        self._replay_reasoning = replay_reasoning
        self._encoded_tools: tuple[Sequence[Any], bytes, frozenset[str]] = ((), b"", frozenset())

    @abstractmethod
    def _exchange(self, payload: bytes, assembler: Assembler) -> AsyncGenerator[ModelEvent, None]:
        """Sends the payload and feeds the body to the assembler, yielding what that yields."""

    async def stream(self, request: ModelRequest) -> AsyncGenerator[ModelEvent, None]:
        fields = {key: value for key, value in {**self._options, **request.options}.items() if value is not None}
        fields["messages"] = request.messages
        if not self._replay_reasoning:
            fields["messages"] = [_without(message, _REASONING_FIELDS) for message in request.messages]
        if request.tools:
            tools, names = self._tools(request.tools)
            payload = b'%b,"tools":%b}' % (to_json(fields)[:-1], tools)
        else:  # OpenAI refuses these options in a request without tools
            payload, names = to_json(_without(fields, _TOOL_OPTIONS)), frozenset()
        async with aclosing(self._exchange(payload, Assembler(names))) as events:
            async for event in events:
                yield event

    def _tools(self, tools: Sequence[Mapping[str, Any]]) -> tuple[bytes, frozenset[str]]:
        encoded = self._encoded_tools
        if encoded[0] is not tools:
            names = frozenset(tool["function"]["name"] for tool in tools)
            encoded = self._encoded_tools = (tools, to_json(tools), names)
        return encoded[1:]


def _without(mapping: Mapping[str, Any], keys: tuple[str, ...]) -> dict[str, Any]:
    return {key: value for key, value in mapping.items() if key not in keys}
