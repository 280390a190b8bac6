"""Joins the pieces of streamed tool calls, in the many ways that providers number them."""

import re
from collections.abc import Container
from dataclasses import dataclass, field
from typing import Any

from pydantic_core import to_json

from brui.inference.reading.calls import RawCall, check_count, check_name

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
            check_name(draft.name)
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
            check_count(len(self._drafts) + 1)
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

    def calls(self) -> list[RawCall]:
        drafts = (draft for draft in self._drafts if draft.name or draft.arguments.pieces)
        return [RawCall(draft.name, "".join(draft.arguments.pieces), draft.id, draft.replay) for draft in drafts]
