"""Writes a streamed Chat Completions request."""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic_core import to_json

from brui.inference.assembler import Assembler
from brui.inference.model import ModelRequest

_REASONING_FIELDS = ("reasoning_content", "reasoning_details")
_TOOL_OPTIONS = ("tool_choice", "parallel_tool_calls")


class ChatDialect:
    def __init__(self, options: Mapping[str, Any], *, replay_reasoning: bool) -> None:
        self._options = {"stream_options": {"include_usage": True}, **options, "stream": True}
        self._replay_reasoning = replay_reasoning
        self._encoded_tools: tuple[Sequence[Any], bytes, frozenset[str]] = ((), b"", frozenset())

    def encode(self, request: ModelRequest) -> tuple[bytes, Assembler]:
        fields = {key: value for key, value in {**self._options, **request.options}.items() if value is not None}
        fields["messages"] = request.messages
        if not self._replay_reasoning:
            fields["messages"] = [_without(message, _REASONING_FIELDS) for message in request.messages]
        if request.tools:
            tools, names = self._tools(request.tools)
            payload = b'%b,"tools":%b}' % (to_json(fields)[:-1], tools)
        else:  # OpenAI refuses these options in a request without tools
            payload, names = to_json(_without(fields, _TOOL_OPTIONS)), frozenset()
        return payload, Assembler(names)

    def _tools(self, tools: Sequence[Mapping[str, Any]]) -> tuple[bytes, frozenset[str]]:
        encoded = self._encoded_tools
        if encoded[0] is not tools:
            names = frozenset(tool["function"]["name"] for tool in tools)
            encoded = self._encoded_tools = (tools, to_json(tools), names)
        return encoded[1:]


def _without(mapping: Mapping[str, Any], keys: tuple[str, ...]) -> dict[str, Any]:
    return {key: value for key, value in mapping.items() if key not in keys}
