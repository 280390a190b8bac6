"""Joins the pieces of streamed tool calls, in the many ways that providers number them."""

import math
import re
from collections.abc import Container
from dataclasses import dataclass, field
from typing import Any

from pydantic_core import from_json, to_json

from brui.errors import ModelError
from brui.inference.model import ToolCall, new_call_id
from brui.values import MAX_DEPTH

MAX_CALLS = 1000
MAX_NAME_CHARS = 1000

_STRUCTURE = re.compile(r'\\.?|["{}]', re.DOTALL)


class _ArgumentsText:
    """The pieces of a JSON text. However often `is_whole` is asked, each piece is scanned once."""

    def __init__(self) -> None:
        self.pieces: list[str] = []
        self._scanned = 0
        self._has_begun = False
        self._depth = 0
        self._in_string = False
        self._open_escape = ""

    def is_whole(self) -> bool:
        """Whether its object, or its string if it is encoded twice, has closed."""
        text = self._open_escape + "".join(self.pieces[self._scanned :])
        self._scanned, self._open_escape = len(self.pieces), ""
        for mark in _STRUCTURE.findall(text):
            self._has_begun = True
            if mark == "\\":
                self._open_escape = mark
            elif mark == '"':
                self._in_string = not self._in_string
            elif mark in "{}" and not self._in_string:
                self._depth += 1 if mark == "{" else -1
        return self._has_begun and not self._depth and not self._in_string


@dataclass(slots=True)
class _Draft:
    id: str = ""
    name: str = ""
    arguments: _ArgumentsText = field(default_factory=_ArgumentsText)
    replay: dict[str, Any] = field(default_factory=dict)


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
            if len(draft.name) > MAX_NAME_CHARS:
                raise ModelError(f"The model made a call whose name is longer than {MAX_NAME_CHARS} characters.")
        if arguments:
            if draft.arguments.pieces == ["{}"] and arguments.lstrip().startswith("{"):
                draft.arguments = _ArgumentsText()  # a placeholder that opened the call
            draft.arguments.pieces.append(arguments)
        if extra := delta.get("extra_content"):
            draft.replay["extra_content"] = extra

    def _draft_for(self, index: int | None, call_id: str, name: str, arguments: str) -> _Draft:
        latest = self._drafts[-1] if self._drafts else None
        draft = latest if index is None else self._by_index.get(index)
        if call_id and draft and draft.id and draft.id != call_id:
            # A new id starts a new call, unless a gateway makes one up for each nameless piece.
            draft = self._by_id.get((index, call_id)) or (None if name or draft.arguments.is_whole() else draft)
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
            return bool(draft.name) and (two_tools or draft.arguments.is_whole())
        # The same call sent again under its id must not run twice; it fails as broken arguments.
        return not draft.id and arguments.lstrip().startswith("{") and draft.arguments.is_whole()

    def calls(self) -> list[ToolCall]:
        """The whole calls. Arguments are never repaired: what is missing may be what mattered."""
        calls: dict[str, ToolCall] = {}
        for draft in self._drafts:
            if not draft.name and not draft.arguments.pieces:
                continue
            if not draft.name:
                raise ModelError("The model made a call without a name.")
            call_id = draft.id if draft.id and draft.id not in calls else new_call_id()
            calls[call_id] = ToolCall(draft.name, _parsed_arguments(draft), call_id, draft.replay)
        return list(calls.values())


def _parsed_arguments(draft: _Draft) -> dict[str, Any]:
    try:
        value = from_json("".join(draft.arguments.pieces).strip() or "{}", allow_inf_nan=False)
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
