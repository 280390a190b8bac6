"""Writes a streamed Chat Completions request."""

from collections.abc import Sequence, Set
from typing import Any

from brui.events import Message
from brui.inference.assembler import Assembler
from brui.inference.dialect import Dialect, Options, without_nulls
from brui.inference.quirks import Quirk
from brui.inference.sending.encoding import encoded, with_field
from brui.inference.sending.reasoning import LAYOUT, REASONING_FIELDS
from brui.inference.sending.tools import Offer

_MESSAGE_KEYS = frozenset(
    {"role", "content", "name", "tool_calls", "tool_call_id", "extra_content", "cache_control", *REASONING_FIELDS}
) - {LAYOUT}
"""Strict servers refuse any other, such as the id or the time that an application stores with a message."""


class ChatDialect(Dialect):
    reader = Assembler

    def tool(self, function: dict[str, Any]) -> dict[str, Any]:
        return {"type": "function", "function": function}

    def body(self, messages: Sequence[Message], offer: Offer, options: Options, quirks: Set[Quirk]) -> bytes:
        if Quirk.REFUSES_STREAM_OPTIONS not in quirks:
            options.setdefault("stream_options", {"include_usage": True})
        has_field = Quirk.NEEDS_REASONING_FIELD in quirks or any("reasoning_content" in each for each in messages)
        sent = [_assistant(each, has_field) if each["role"] == "assistant" else _known(each) for each in messages]
        body = encoded(without_nulls(options) | {"stream": True, "messages": sent})
        return with_field(body, b"tools", offer.encoded) if offer.tools else body


def _known(message: Message) -> Message:
    return {key: value for key, value in message.items() if key in _MESSAGE_KEYS}


def _assistant(message: Message, has_reasoning_field: bool) -> Message:
    """Strict servers refuse the empty fields that an SDK's own messages have."""
    kept = {key: value for key, value in message.items() if value and key in _MESSAGE_KEYS}
    return {"content": None, **({"reasoning_content": ""} if has_reasoning_field else {}), **kept}
