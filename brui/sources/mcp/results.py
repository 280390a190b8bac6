"""What a server's result means to the runtime. No I/O."""

from contextlib import suppress
from typing import Any

from mcp import types
from pydantic_core import from_json

from brui.plain import WithText


def value_of(result: types.CallToolResult) -> Any:
    """The structured content, with any text that says more. Without one, the text."""
    data = result.structured_content
    if data is None or (data in ({}, []) and result.content):
        return text_of(result)
    further = [text for text in map(_text, result.content) if text.strip() and not _repeats(text, data)]
    return WithText(data, "\n".join(further)) if further else data


def text_of(result: types.CallToolResult) -> str:
    return "\n".join(map(_text, result.content))


def _repeats(text: str, data: Any) -> bool:
    """Servers repeat it for older clients. The Python SDK wraps a plain value, and writes a list item by item."""
    wrapped = data["result"] if isinstance(data, dict) and data.keys() == {"result"} else data
    known = [data, wrapped, *(wrapped if isinstance(wrapped, list) else ())]
    with suppress(ValueError):
        if from_json(text) in known:
            return True
    return text in known or (isinstance(data, dict) and text in data.values())


def _text(part: types.ContentBlock) -> str:
    match part:
        case types.TextContent(text=text) | types.EmbeddedResource(resource=types.TextResourceContents(text=text)):
            return text
        case types.ResourceLink(name=name, uri=uri):
            return f"{name}: {uri}"
    return f"[{part.type}]"
