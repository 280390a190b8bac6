"""The tools as a provider gets them: plain schemas, and names that it accepts."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from pydantic_core import from_json

from brui.inference.model import ToolCall
from brui.inference.sending.encoding import encoded
from brui.inference.sending.schemas import plain_schema

MAX_NAME_CHARS = 64
_MAX_CACHED_TOOLS = 5000
_REFUSED_IN_A_NAME = re.compile(r"[^A-Za-z0-9_-]")

Declared = Mapping[str, Any]


@dataclass(frozen=True)
class WireTool:
    declared: Declared
    name: str
    encoded: bytes
    argument_names: dict[str, str]
    """Of those that have another name on the wire."""


class Offer:
    """The tools of one request."""

    def __init__(self, tools: Sequence[WireTool]) -> None:
        self.tools = tools
        self.by_wire_name = {tool.name: tool for tool in tools}
        self.encoded = b"[%b]" % b",".join(tool.encoded for tool in tools)

    @cached_property
    def _by_own_name(self) -> dict[str, WireTool]:
        return {tool.declared["function"]["name"]: tool for tool in self.tools}

    def wire_name(self, name: str) -> str:
        """Also for a call in the history whose tool is gone, or that a model made up."""
        tool = self._by_own_name.get(name)
        return tool.name if tool else _accepted(name, _REFUSED_IN_A_NAME)

    def wire_function(self, function: dict[str, Any]) -> dict[str, Any]:
        """For a call in the history. Its arguments are a JSON object, whatever the caller wrote."""
        name, text = str(function.get("name")), function.get("arguments")
        try:
            arguments = from_json(text) if isinstance(text, str) else text
        except ValueError:
            arguments = None
        arguments = arguments if isinstance(arguments, dict) else {}
        if (tool := self._by_own_name.get(name)) and tool.argument_names:
            arguments = _renamed(arguments, tool.argument_names)
        return {"name": self.wire_name(name), "arguments": encoded(arguments).decode()}

    def as_declared(self, call: ToolCall) -> ToolCall:
        tool = self.by_wire_name.get(call.name)
        if tool is None or (tool.name == tool.declared["function"]["name"] and not tool.argument_names):
            return call
        own_names = {wire: own for own, wire in tool.argument_names.items()}
        return replace(call, name=tool.declared["function"]["name"], arguments=_renamed(call.arguments, own_names))


class WireTools:
    """Each tool is converted and encoded once. The runtime passes the same objects each time."""

    def __init__(
        self, in_dialect: Callable[[dict[str, Any]], dict[str, Any]], refused_in_arguments: re.Pattern[str] | None
    ) -> None:
        self._in_dialect = in_dialect
        self._refused_in_arguments = refused_in_arguments
        self._tools: dict[tuple[int, str, bool], WireTool] = {}
        self._latest: tuple[Sequence[Declared], bool, Offer] = ((), False, Offer(()))

    def offer(self, tools: Sequence[Declared], *, limits_in_words: bool = False) -> Offer:
        latest = self._latest
        if latest[0] is not tools or latest[1] != limits_in_words:
            names = _accepted_names([tool["function"]["name"] for tool in tools], _REFUSED_IN_A_NAME)
            converted = [self.tool(tool, names.get(tool["function"]["name"]), limits_in_words) for tool in tools]
            latest = self._latest = tools, limits_in_words, Offer(converted)
        return latest[2]

    def tool(self, declared: Declared, name: str | None = None, limits_in_words: bool = False) -> WireTool:
        # A cached tool keeps its declaration alive, so no other object can get that id.
        key = id(declared), name or declared["function"]["name"], limits_in_words
        if (tool := self._tools.get(key)) is None:
            if len(self._tools) >= _MAX_CACHED_TOOLS:
                self._tools.clear()
            tool = self._tools[key] = self._converted(declared, key[1], limits_in_words)
        return tool

    def _converted(self, declared: Declared, name: str, limits_in_words: bool) -> WireTool:
        function = declared["function"]
        schema = function.get("parameters") or {}
        if not (function.get("strict") and schema.get("properties")):  # a strict one is written for its provider
            schema = plain_schema(schema, limits_in_words=limits_in_words)
        refused = self._refused_in_arguments
        if renames := _accepted_names(schema["properties"], refused) if refused else {}:
            required = [renames.get(each, each) for each in schema.get("required", ())]
            schema = schema | {"properties": _renamed(schema["properties"], renames), "required": required}
        sent = self._in_dialect({**function, "name": name, "parameters": schema})
        return WireTool(declared, name, encoded(sent), renames)


def _accepted_names(names: Collection[str], refused: re.Pattern[str]) -> dict[str, str]:
    """A free name for each that a provider would refuse."""
    taken = set(names)
    new_names = {}
    for name in names:
        new = stem = _accepted(name, refused)
        if new != name:
            number = 1
            while new in taken:
                number += 1
                new = f"{stem[: MAX_NAME_CHARS - 6]}_{number}"
            taken.add(new)
            new_names[name] = new
    return new_names


def _accepted(name: str, refused: re.Pattern[str]) -> str:
    return refused.sub("_", name)[:MAX_NAME_CHARS] or "_"


def _renamed(mapping: Mapping[str, Any], new_names: Mapping[str, str]) -> dict[str, Any]:
    return {new_names.get(key, key): value for key, value in mapping.items()}
