"""Reads a Chat Completions stream."""

from typing import Any

from brui.events import Thinking, Usage
from brui.inference.chat.call_deltas import CallDeltas
from brui.inference.chat.reasoning_details import merged_details
from brui.inference.quirks import Quirk
from brui.inference.reading.calls import RawCall
from brui.inference.reading.reader import Pieces, Reader, count, text_in
from brui.inference.transport.refusals import failure_in_mid_answer

_CUT_OFF = frozenset({"length", "model_length", "max_tokens", "content_filter"})
_FAILED = frozenset({"error", "abort", "insufficient_system_resource"})
_THINKING_FIELDS = frozenset({"reasoning_content", "reasoning", "thinking", "reasoning_details"})
_FOR_CALLS = frozenset({"tool_calls", "function_call", "tool_use"})


class Assembler(Reader):
    def _start(self) -> None:
        self._deltas = CallDeltas(self._tool_names)
        self._reasoning: dict[str, list[str]] = {}
        self._reasoning_details: list[dict[str, Any]] = []

    def _take_end_marker(self) -> None:
        self.done = self._finished = True

    def _raw_calls(self) -> list[RawCall]:
        return self._deltas.calls()

    def _replay(self) -> dict[str, Any]:
        """Only what this provider sent goes back to it: DeepSeek insists on a field that Groq refuses."""
        replay: dict[str, Any] = {field: "".join(pieces) for field, pieces in self._reasoning.items()}
        if self._reasoning_details:
            replay["reasoning_details"] = merged_details(self._reasoning_details)
        if len(replay) > 1:  # it only repeats one of the others
            replay.pop("reasoning", None)
        return replay

    def _take(self, event: dict[str, Any]) -> Pieces:
        if event.get("system_fingerprint") == "fp_ollama":
            self._quirks.add(Quirk.OLLAMA)
        choices = event.get("choices") or []
        is_a_plain_piece = len(choices) == 1 and not choices[0].get("finish_reason")
        if is_a_plain_piece and "error" not in event and not event.get("usage"):
            return self._delta(choices[0].get("delta") or {})
        if failure := failure_in(event):
            raise failure_in_mid_answer(failure)
        if usage := event.get("usage"):
            cached = (usage.get("prompt_tokens_details") or {}).get("cached_tokens")
            self._usage = Usage(
                count(usage.get("prompt_tokens")),
                count(usage.get("completion_tokens")),
                count(cached or usage.get("prompt_cache_hit_tokens")),
            )
        if not choices:
            return []
        choice = choices[0]
        if reason := choice.get("finish_reason"):
            self._finished = True
            self._cut_off = self._cut_off or reason in _CUT_OFF
            self._announced_calls = self._announced_calls or reason in _FOR_CALLS
            self._doubt = self._doubt or choice.get("doubt") is True  # from a brui proxy
        return self._delta(choice.get("delta") or {})

    def _delta(self, delta: dict[str, Any]) -> Pieces:
        pieces = [] if _THINKING_FIELDS.isdisjoint(delta) else self._thinking(delta)
        content = delta.get("content") or delta.get("refusal")
        if isinstance(content, str):
            pieces += self._say(content)
        elif content:
            for part in content if isinstance(content, list) else [content]:
                is_thinking = isinstance(part, dict) and part.get("type") == "thinking"
                pieces += [Thinking(text_in(part["thinking"]))] if is_thinking else self._say(text_in(part))
        if calls := delta.get("tool_calls"):
            for call in calls:
                self._deltas.feed(call)
        elif older_form := delta.get("function_call"):
            self._deltas.feed({"function": older_form})
        return pieces

    def _thinking(self, delta: dict[str, Any]) -> Pieces:
        if isinstance(delta.get("reasoning_content"), str):
            self._quirks.add(Quirk.NEEDS_REASONING_FIELD)
        if details := delta.get("reasoning_details"):
            self._reasoning_details += map(dict, details)
        # Some providers send the same text under two of these names.
        for field in ("reasoning_content", "reasoning", "thinking"):
            if thought := delta.get(field):
                if field != "thinking":
                    self._reasoning.setdefault(field, []).append(text_in(thought))
                return [Thinking(text_in(thought))]
        return []


def failure_in(chunk: dict[str, Any]) -> dict[str, Any] | None:
    """The chunk, or the choice in it, that says that the model has failed."""
    if chunk.get("error") or chunk.get("object") == "error" or chunk.get("type") == "error":
        return chunk
    choices: list[dict[str, Any]] = chunk.get("choices") or []
    for choice in choices:
        if choice.get("finish_reason") in _FAILED:
            return choice
    return None
