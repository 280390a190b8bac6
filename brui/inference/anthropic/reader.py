"""Reads a Messages stream."""

from dataclasses import dataclass, field
from typing import Any

from pydantic_core import to_json

from brui.errors import ModelError
from brui.events import Thinking, Usage
from brui.inference.reading.calls import RawCall
from brui.inference.reading.reader import Pieces, Reader, count, text_in
from brui.inference.sending.reasoning import Slot, layout_field
from brui.inference.transport.refusals import Overloaded, failure_in_mid_answer

_WHOLE = ("end_turn", "tool_use", "stop_sequence")
_CUT_OFF = ("max_tokens", "model_context_window_exceeded")
_DELTA_KEYS = {"text_delta": "text", "thinking_delta": "thinking", "input_json_delta": "partial_json"}


@dataclass(slots=True)
class _Block:
    start: dict[str, Any]
    pieces: list[str] = field(default_factory=list)
    signature: str = ""
    is_closed: bool = False


class MessagesReader(Reader):
    def _start(self) -> None:
        self._blocks: dict[int, _Block] = {}
        self._counts: dict[str, int] = {}
        self._has_stop_reason = False
        self._gap = ""

    def _raw_calls(self) -> list[RawCall]:
        blocks = [block for block in self._blocks.values() if block.start["type"] == "tool_use"]
        if blocks and not (self._has_stop_reason and all(block.is_closed for block in blocks)):
            raise ModelError("The model began a call that it never finished. Try again.")
        return [
            RawCall(
                block.start.get("name", ""),
                "".join(block.pieces) or to_json(block.start.get("input") or {}).decode(),
                str(block.start.get("id") or ""),
            )
            for block in blocks
        ]

    def _replay(self) -> dict[str, Any]:
        layout: list[Slot] = []
        for block in self._blocks.values():
            match block.start["type"]:
                case "thinking":
                    signature = block.signature or block.start.get("signature") or ""
                    layout.append(
                        {"sealed": {**block.start, "thinking": "".join(block.pieces), "signature": signature}}
                    )
                case "redacted_thinking":
                    layout.append({"sealed": block.start})
                case "text":
                    layout.append({"text": "".join(block.pieces)})
                case "tool_use":
                    layout.append({"call": True})
        return layout_field(layout)

    def _take(self, event: dict[str, Any]) -> Pieces:
        match event.get("type"):
            case "content_block_delta":
                block, delta = self._blocks[event["index"]], event["delta"]
                if key := _DELTA_KEYS.get(delta["type"]):
                    return self._add(block, key, delta[key])
                if delta["type"] == "signature_delta":
                    block.signature += delta["signature"]
            case "content_block_start":
                if event["index"] in self._blocks:
                    raise ValueError("a gateway has begun the answer anew")
                block = self._blocks[event["index"]] = _Block(event["content_block"])
                if block.start["type"] != "text" and self._text:  # citations cut a text into blocks without a gap
                    self._gap = "\n\n"
                if (key := block.start["type"]) in ("text", "thinking"):
                    return self._add(block, key, block.start.get(key) or "")
            case "content_block_stop" if event["index"] in self._blocks:
                self._blocks[event["index"]].is_closed = True
            case "message_start":
                self._count(event["message"].get("usage") or {})
            case "message_delta":
                self._count(event.get("usage") or {})
                self._stop(event["delta"].get("stop_reason"), event["delta"].get("stop_details") or {})
            case "message_stop":
                self.done = self._finished = True
            case kind if kind == "error" or event.get("error"):
                if not self._blocks and b'"overloaded_error"' in to_json(event):  # however deep it is wrapped
                    raise Overloaded("The model could not answer. Try again. It said:", event)
                raise failure_in_mid_answer(event)
        return []

    def _add(self, block: _Block, key: str, piece: Any) -> Pieces:
        block.pieces.append(text := text_in(piece))
        if key == "text":
            if text and self._gap:
                text, self._gap = self._gap + text, ""
            return self._say(text)
        return [Thinking(text)] if key == "thinking" and text else []

    def _count(self, usage: dict[str, Any]) -> None:
        """Later counts replace earlier ones. `input_tokens` leaves out what the cache gave or took."""
        keys = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens", "output_tokens")
        self._counts |= {key: count(usage[key]) for key in keys if usage.get(key) is not None}
        fresh, written, read, output = (self._counts.get(key, 0) for key in keys)
        self._usage = Usage(fresh + written + read, output, read)

    def _stop(self, reason: str | None, details: dict[str, Any]) -> None:
        if not reason:
            return
        if reason not in (*_WHOLE, *_CUT_OFF):
            cause = details.get("explanation") or details.get("category")
            raise failure_in_mid_answer({"error": f"it stopped for the reason {reason!r}", "detail": cause})
        self._has_stop_reason = True
        self._cut_off = self._cut_off or reason in _CUT_OFF
        self._announced_calls = reason == "tool_use"
