"""Reasoning in a history: who may get it back, and where it stood among an answer's text and calls."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple, TypedDict

from brui.events import Message

ORIGIN = "reasoning_origin"
"""A message's key for a digest of the API, the address and the model that made its reasoning."""
LAYOUT = "reasoning_layout"
REASONING_FIELDS = ("reasoning_content", "reasoning", "reasoning_details", LAYOUT)


class Slot(TypedDict, total=False):
    """One item of an answer: it has one of the first three keys. These are stored, so no name may change."""

    sealed: dict[str, Any]
    call: bool
    text: str
    labels: dict[str, Any]


class Placed(NamedTuple):
    kind: Literal["sealed", "call", "text"]
    value: Any
    labels: dict[str, Any]


def layout_field(layout: Sequence[Slot]) -> dict[str, Any]:
    """Empty where the message alone says it all."""
    if not any("sealed" in slot or "phase" in slot.get("labels", {}) for slot in layout):
        return {}
    has_one_text = sum("text" in slot for slot in layout) == 1  # which is the message's content
    return {LAYOUT: [{**slot, "text": ""} if has_one_text and "text" in slot else slot for slot in layout]}


def in_order(message: Message, text: str) -> Iterator[Placed]:
    """An assistant message's items as its model sent them. `text` counts where it differs from what was sent."""
    layout: list[Slot] = message.get(LAYOUT) or []
    calls = iter(message.get("tool_calls") or ())
    texts = [slot["text"] for slot in layout if "text" in slot]
    if not texts:
        first_call = next((at for at, slot in enumerate(layout) if "call" in slot), len(layout))
        layout = [*layout[:first_call], {"text": ""}, *layout[first_call:]]
    pieces = iter(texts if "".join("".join(texts).split()) == "".join(text.split()) else [text])
    for slot in layout:
        if "sealed" in slot:
            yield Placed("sealed", slot["sealed"], {})
        elif "call" in slot and (call := next(calls, None)):
            yield Placed("call", call, slot.get("labels", {}))
        elif "text" in slot and (piece := next(pieces, "")).strip():
            yield Placed("text", piece, slot.get("labels", {}))
    yield from (Placed("call", call, {}) for call in calls)


def with_own_reasoning(message: Message, origin: str, *, is_wanted: bool) -> Message:
    """Without another provider's reasoning. What has no origin is the caller's own, or an earlier release's."""
    is_foreign = message.get(ORIGIN, origin) != origin
    is_kept = is_wanted and not is_foreign
    dropped = (ORIGIN, *(REASONING_FIELDS if not is_kept else () if ORIGIN in message else (LAYOUT,)))
    kept = {key: value for key, value in message.items() if key not in dropped}
    if is_foreign and (calls := kept.get("tool_calls")):
        kept["tool_calls"] = [{key: call[key] for key in call if key != "extra_content"} for call in calls]
    return kept
