"""Joins the pieces of streamed tool calls, in the many ways that providers number them."""

import math
from collections.abc import Container
from dataclasses import dataclass, field
from typing import Any

from pydantic_core import from_json, to_json

from brui.config_file import MAX_DEPTH
from brui.errors import ModelError
from brui.inference.model import ToolCall, new_call_id

MAX_CALLS = 1000


@dataclass(slots=True)
class _Draft:
    id: str = ""
    name: str = ""
    pieces: list[str] = field(default_factory=list)
    replay: dict[str, Any] = field(default_factory=dict)

    def is_whole(self) -> bool:
        if not (self.pieces and self.pieces[-1].rstrip().endswith(("}", '"'))):
            return False
        try:
            from_json("".join(self.pieces))
        except ValueError:
            return False
        return True


class CallDeltas:
    def __init__(self, tool_names: Container[str]) -> None:
        self._tool_names = tool_names
        self._drafts: list[_Draft] = []
        self._by_index: dict[int, _Draft] = {}
        self._by_id: dict[tuple[int | None, str], _Draft] = {}

    def feed(self, delta: dict[str, Any]) -> None:
        function = delta.get("function") or {}
        name, arguments = function.get("name") or "", function.get("arguments")
        if not isinstance(arguments, str):
            arguments = "" if arguments is None else to_json(arguments).decode()
        draft = self._draft_for(delta.get("index"), str(delta.get("id") or ""), name, arguments)
        if name and name != draft.name:  # some providers repeat the name, and some send it in pieces
            draft.name += name
        if arguments:
            if draft.pieces == ["{}"] and arguments.lstrip().startswith("{"):
                draft.pieces.clear()  # a placeholder that opened the call
            draft.pieces.append(arguments)
        if extra := delta.get("extra_content"):
            draft.replay["extra_content"] = extra

    def _draft_for(self, index: int | None, call_id: str, name: str, arguments: str) -> _Draft:
        latest = self._drafts[-1] if self._drafts else None
        draft = latest if index is None else self._by_index.get(index)
        if call_id and draft and draft.id and draft.id != call_id:
            # A new id starts a new call, unless a gateway makes one up for each nameless piece.
            draft = self._by_id.get((index, call_id)) or (None if name or draft.is_whole() else draft)
        if draft is None or (name and self._starts_another(draft, name, arguments)):
            if len(self._drafts) == MAX_CALLS:
                raise ModelError(f"The model made more than {MAX_CALLS} calls at once.")
            draft = _Draft()
            self._drafts.append(draft)
        if index is not None:
            self._by_index[index] = draft
        if call_id and not draft.id:
            draft.id = call_id
            self._by_id[index, call_id] = draft
        return draft

    def _starts_another(self, draft: _Draft, name: str, arguments: str) -> bool:
        """Whether a named piece is a new call although neither index nor id says so."""
        if name != draft.name:
            two_tools = draft.name in self._tool_names and name in self._tool_names
            return bool(draft.name) and (two_tools or draft.is_whole())
        # The same call sent again under its id must not run twice; it fails as broken arguments.
        return not draft.id and arguments.lstrip().startswith("{") and draft.is_whole()

    def calls(self) -> list[ToolCall]:
        """The whole calls. Arguments are never repaired: what is missing may be what mattered."""
        calls: dict[str, ToolCall] = {}
        for draft in self._drafts:
            if not draft.name and not draft.pieces:
                continue
            if not draft.name:
                raise ModelError("The model made a call without a name.")
            call_id = draft.id if draft.id and draft.id not in calls else new_call_id()
            calls[call_id] = ToolCall(draft.name, _arguments(draft), call_id, draft.replay)
        return list(calls.values())


def _arguments(draft: _Draft) -> dict[str, Any]:
    try:
        value = from_json("".join(draft.pieces).strip() or "{}", allow_inf_nan=False)
        if isinstance(value, str):  # encoded twice
            value = from_json(value, allow_inf_nan=False)
    except ValueError as error:
        raise ModelError(f"The model's arguments for {draft.name!r} are cut off or not JSON: {error}.") from None
    if not isinstance(value, dict):
        raise ModelError(f"The model's arguments for {draft.name!r} are not a JSON object.")
    if not _is_sound(value, MAX_DEPTH):
        raise ModelError(
            f"The model's arguments for {draft.name!r} nest deeper than {MAX_DEPTH} levels, "
            "or hold a number that is out of range."
        )
    return value


def _is_sound(value: Any, depth: int) -> bool:
    if isinstance(value, dict | list):
        inner = value.values() if isinstance(value, dict) else value
        return depth > 0 and all(_is_sound(each, depth - 1) for each in inner)
    return not isinstance(value, float) or math.isfinite(value)
