"""What one model or its server needs that others do not. It is learned from the answers, not from names."""

import re
from enum import StrEnum, auto


class Quirk(StrEnum):
    OPENS_IN_THOUGHT = auto()
    """Its template writes `<think>` into the prompt, so an answer holds only the closing tag."""
    OLLAMA = auto()
    NEEDS_REASONING_FIELD = auto()
    """DeepSeek wants `reasoning_content` on every assistant message, even an empty one."""
    REFUSES_EARLIER_REASONING = auto()
    """Newer Claude models tie reasoning to all that stood before it, and brui drops a past sentence's context."""
    REFUSES_THIS_REASONING = auto()
    """It holds for one request only."""
    REFUSES_STREAM_OPTIONS = auto()
    REFUSES_CACHE_MARKS = auto()
    REFUSES_INCLUDE = auto()
    NEEDS_PLAIN_CALL_IDS = auto()


_REASONING = "signature|thinking|reasoning|encrypted"
_SIGNS = {
    Quirk.NEEDS_REASONING_FIELD: r"reasoning_content.{0,80}(passed back|missing)|missing.{0,20}reasoning_content",
    Quirk.REFUSES_EARLIER_REASONING: _REASONING,
    Quirk.REFUSES_THIS_REASONING: _REASONING,
    Quirk.REFUSES_STREAM_OPTIONS: "stream_options|include_usage",
    Quirk.REFUSES_CACHE_MARKS: "cache_control|prompt_cache",
    Quirk.REFUSES_INCLUDE: r"encrypted|\binclude\b",
    Quirk.NEEDS_PLAIN_CALL_IDS: r"tool.?call.{0,20}\bids?\b|tool_call_id",
}


def suspected(reason: str) -> list[Quirk]:
    """Those that may explain a refusal, the cheapest to serve first."""
    return [quirk for quirk, sign in _SIGNS.items() if re.search(sign, reason, re.IGNORECASE)]
