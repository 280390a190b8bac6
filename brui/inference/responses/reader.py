"""Reads a Responses stream. Text is passed on from its pieces; calls and reasoning are taken from whole items."""

from typing import Any

from pydantic_core import to_json

from brui.errors import ModelError
from brui.events import Thinking, Usage
from brui.inference.reading.calls import RawCall
from brui.inference.reading.reader import Pieces, Reader, count, text_in
from brui.inference.sending.reasoning import Slot, layout_field
from brui.inference.transport.refusals import failure_in_mid_answer

ENDINGS = ("response.completed", "response.incomplete")
FAILURES = ("response.failed", "error")
_THOUGHTS = ("response.reasoning_summary_text.delta", "response.reasoning_text.delta", "response.reasoning.delta")


class ResponsesReader(Reader):
    def _start(self) -> None:
        self._items: list[tuple[int, dict[str, Any]]] = []
        self._argument_pieces: dict[str | None, list[str]] = {}
        self._calls_begun = 0
        self._has_text = False
        self._gap = ""
        self._found_calls: list[RawCall] = []
        self._layout: list[Slot] = []

    def _raw_calls(self) -> list[RawCall]:
        if len(self._found_calls) < self._calls_begun:
            raise ModelError("The model began a call that it never finished. Try again.")
        return self._found_calls

    def _replay(self) -> dict[str, Any]:
        return layout_field(self._layout)

    def _take(self, event: dict[str, Any]) -> Pieces:
        kind = event.get("type")
        if kind == "response.output_text.delta" or kind == "response.refusal.delta":
            text, self._gap, self._has_text = self._gap + event["delta"], "", True
            return self._say(text)
        if kind == "response.function_call_arguments.delta":
            self._argument_pieces.setdefault(event.get("item_id"), []).append(event["delta"])
        elif kind in _THOUGHTS:
            return [Thinking(text_in(event["delta"]))]
        elif kind == "response.reasoning_summary_part.added" and event.get("summary_index"):
            return [Thinking("\n\n")]
        elif kind == "response.output_item.added":
            self._calls_begun += event["item"]["type"] == "function_call"
            self._gap = "\n\n" if self._has_text else ""
        elif kind == "response.output_item.done":
            self._items.append((int(event.get("output_index", len(self._items))), event["item"]))
        elif kind in ENDINGS:
            return self._end(event["response"], is_complete=kind == "response.completed")
        elif kind in FAILURES or event.get("error"):
            raise failure_in_mid_answer(event.get("response") or event)
        return []

    def _end(self, response: dict[str, Any], *, is_complete: bool) -> Pieces:
        status = response.get("status") or "completed"
        if response.get("error") or status not in ("completed", "incomplete"):
            raise failure_in_mid_answer({"error": response.get("error") or f"its status is {status}"})
        # The SDK's types say to take sealed reasoning from the items' own events. Some servers send none.
        streamed = [item for _, item in sorted(self._items, key=lambda each: each[0])]
        items = max(streamed, response.get("output") or [], key=len)
        self.done = self._finished = True
        self._cut_off = not is_complete or "incomplete" in (status, *(item.get("status") for item in items))
        if usage := response.get("usage"):
            cached = (usage.get("input_tokens_details") or {}).get("cached_tokens")
            self._usage = Usage(count(usage.get("input_tokens")), count(usage.get("output_tokens")), count(cached))
        for item in items:
            self._note(item)
        return [] if self._has_text else self._say("\n\n".join(slot["text"] for slot in self._layout if "text" in slot))

    def _note(self, item: dict[str, Any]) -> None:
        labels = {key: item[key] for key in ("id", "phase") if item.get(key)}
        if item["type"] == "function_call":
            arguments = item.get("arguments") or "".join(self._argument_pieces.get(item.get("id"), ()))
            text = arguments if isinstance(arguments, str) else to_json(arguments).decode()
            self._found_calls.append(RawCall(item.get("name", ""), text, str(item.get("call_id") or "")))
            self._layout.append({"call": True, "labels": labels})
        elif item["type"] == "message":
            self._layout.append({"text": text_in(item.get("content") or ""), "labels": labels})
        # With neither of these, the item only points at something that the provider was told not to store.
        elif item["type"] == "reasoning" and (item.get("encrypted_content") or item.get("content")):
            kept = {key: value for key, value in item.items() if value is not None and key != "status"}
            self._layout.append({"sealed": {"summary": [], **kept}})
