"""Turns the bytes of a chat-completions stream into text, thinking and one Completion. No I/O."""

from collections.abc import Container, Iterator
from typing import Any

from brui.errors import ModelError
from brui.events import Text, Thinking, Usage
from brui.inference.chat.call_deltas import CallDeltas
from brui.inference.chat.think_tags import ThinkTags
from brui.inference.model import Completion, ModelEvent
from brui.inference.transport.refusals import error_text
from brui.inference.transport.sse import DataLines
from brui.inference.transport.surrogates import ChunkParser

MAX_STREAM_BYTES = 128 * 2**20

_CUT_OFF = frozenset({"length", "model_length", "max_tokens", "content_filter"})
_FAILED = frozenset({"error", "abort", "insufficient_system_resource"})


class Assembler:
    """`feed` the body, then `close`. Both raise ModelError after yielding what came before the fault."""

    def __init__(self, tool_names: Container[str] = ()) -> None:
        self.done = False
        """The end marker has arrived, so the rest of the body means nothing."""
        self._size = 0
        self._lines = DataLines()
        self._parser = ChunkParser()
        self._tags = ThinkTags()
        self._calls = CallDeltas(tool_names)
        self._text: list[str] = []
        self._reasoning_content: list[str] = []
        self._reasoning_details: list[Any] = []
        self._usage = Usage()
        self._finished = False
        self._cut_off = False
        self._doubt = False

    def feed(self, data: bytes) -> Iterator[Text | Thinking]:
        self._size += len(data)
        if self._size > MAX_STREAM_BYTES:
            raise ModelError(f"The model's stream is longer than {MAX_STREAM_BYTES // 2**20} MiB.")
        return self._read(self._lines.feed(data))

    def close(self) -> Iterator[ModelEvent]:
        yield from self._read(self._lines.close())
        yield from self._noted(self._tags.close())
        if not (self.done or self._finished):
            raise ModelError("The model's stream broke off before its end. Try again.")
        # Only what this provider sent goes back to it: DeepSeek insists on a field that Groq refuses.
        replay = {
            "reasoning_content": "".join(self._reasoning_content),
            "reasoning_details": self._reasoning_details,
        }
        yield Completion(
            "".join(self._text),
            () if self._cut_off else self._calls.calls(),
            self._usage,
            cut_off=self._cut_off,
            doubt=self._doubt,
            replay={key: value for key, value in replay.items() if value},
        )

    def _read(self, payloads: list[bytes]) -> Iterator[Text | Thinking]:
        for payload in payloads:
            self.done = self.done or payload == b"[DONE]"
            if self.done:
                return
            try:
                parts = self._chunk(self._parser.parse(payload))
            except ValueError, TypeError, AttributeError, LookupError, OverflowError, RecursionError:
                # Skipping the chunk could drop a piece from the middle of an argument.
                raise ModelError("The model's stream holds a chunk that is cut off or malformed.") from None
            yield from parts

    def _chunk(self, chunk: dict[str, Any]) -> list[Text | Thinking]:
        if failure := failure_in(chunk):
            raise ModelError(f"The model failed in mid-answer: {error_text(failure)}")
        if usage := chunk.get("usage"):
            self._usage = Usage(_count(usage.get("prompt_tokens")), _count(usage.get("completion_tokens")))
        if not (choices := chunk.get("choices")):
            return []
        choice = choices[0]
        if reason := choice.get("finish_reason"):
            self._finished = True
            self._cut_off = self._cut_off or reason in _CUT_OFF
            self._doubt = self._doubt or choice.get("doubt") is True  # from a brui proxy
        delta = choice.get("delta")
        return self._delta(delta) if delta else []

    def _delta(self, delta: dict[str, Any]) -> list[Text | Thinking]:
        parts: list[Text | Thinking] = []
        if thought := delta.get("reasoning_content"):
            self._reasoning_content.append(_string(thought))
        # Some providers send the same text under two of these names.
        if thought := thought or delta.get("reasoning") or delta.get("thinking"):
            parts.append(Thinking(_string(thought)))
        self._reasoning_details += delta.get("reasoning_details") or ()
        content = delta.get("content") or delta.get("refusal")
        if isinstance(content, list):
            for part in content:
                if isinstance(part, dict) and part.get("type") == "thinking":
                    parts.append(Thinking(_string(part["thinking"])))
                else:
                    parts += self._noted(self._tags.feed(_string(part)))
        elif content:
            parts += self._noted(self._tags.feed(_string(content)))
        for call in delta.get("tool_calls") or ():
            self._calls.feed(call)
        return parts

    def _noted(self, parts: list[Text | Thinking]) -> list[Text | Thinking]:
        for part in parts:
            if isinstance(part, Text):
                self._text.append(part.text)
        return parts


def failure_in(chunk: dict[str, Any]) -> dict[str, Any] | None:
    """The chunk, or the choice in it, that says that the model has failed."""
    if chunk.get("error") or chunk.get("object") == "error" or chunk.get("type") == "error":
        return chunk
    choices: list[dict[str, Any]] = chunk.get("choices") or []
    for choice in choices:
        if choice.get("finish_reason") in _FAILED:
            return choice
    return None


def _count(tokens: Any) -> int:
    """A negative count means no more than a missing one, and must not take away from a sum."""
    return max(0, int(tokens or 0))


def _string(content: Any) -> str:
    """The text of a string, of a part, or of a list of parts."""
    if isinstance(content, str):
        return content
    if isinstance(content, list):
        return "".join(map(_string, content))
    return _string(content.get("text") or "")
