"""A history as chat messages, from what the SDKs of OpenAI (chat and Responses) and Anthropic return."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from pydantic import BaseModel

from brui.errors import UsageError
from brui.events import Message
from brui.values import as_text, valid_text

SYSTEM_ROLES = ("system", "developer")
TURN_ROLES = ("user", "assistant", "tool")

_ONLY_IN_ANSWERS = {"annotations", "audio", "parsed", "refusal", "parsed_arguments", "index"}
"""Strict providers refuse a request that repeats these."""
_REASONING = ("reasoning", "thinking", "redacted_thinking")
"""Which provider sealed it is not known, so none may get it."""
_PROVIDERS_OWN = (
    *("web_search_call", "file_search_call", "code_interpreter_call"),
    *("image_generation_call", "mcp_list_tools"),
)
"""Work that OpenAI did by itself. The message after it says what came of it."""


def chat_messages(history: Sequence[Any]) -> list[Message]:
    """Raises UsageError."""
    if isinstance(history, str) or not isinstance(history, Sequence):
        raise UsageError("conversation_history should be a list of messages, such as a result's `messages`.")
    messages: list[Message] = []
    for number, given in enumerate(history):
        try:
            _add(_fields(given), messages)
        except KeyError, TypeError:
            raise UsageError(
                f"conversation_history[{number}] should be a mapping with a role and content, or an SDK's message. "
                "Each of its calls needs an id."
            ) from None
    return messages


def _fields(value: Any) -> dict[str, Any]:
    """Without those that are not set. An SDK's object yields them as pairs."""
    if not isinstance(value, Mapping | BaseModel):
        raise TypeError
    return {key: each for key, each in dict(value).items() if each is not None}


def _for_a_request(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {key: each for key, each in fields.items() if key not in _ONLY_IN_ANSWERS}


def _add(item: dict[str, Any], messages: list[Message]) -> None:
    kind = item.get("type")
    if kind == "function_call":
        if not messages or messages[-1]["role"] != "assistant":
            messages.append({"role": "assistant", "content": None})
        messages[-1].setdefault("tool_calls", []).append(_call(item["call_id"], item["name"], item["arguments"]))
    elif kind == "function_call_output":
        messages.append(_result(item["call_id"], item["output"]))
    elif kind not in _REASONING and kind not in _PROVIDERS_OWN:
        if item["role"] not in TURN_ROLES and item["role"] not in SYSTEM_ROLES:
            raise TypeError
        messages += _message(item)


def _message(item: dict[str, Any]) -> Iterator[Message]:
    message = {"role": item["role"]} if item.get("type") == "message" else _for_a_request(item)
    calls = [_chat_call(_fields(call)) for call in message.pop("tool_calls", ())]
    content: Any = item.get("content", item.get("refusal"))
    if _is_a_list_of_parts(content):
        parts = list(map(_part, content))
        calls += (_call(each["id"], each["name"], each["input"]) for each in parts if each["type"] == "tool_use")
        results = [each for each in parts if each["type"] == "tool_result"]
        yield from (_result(each["tool_use_id"], each.get("content"), each.get("is_error")) for each in results)
        content = [each for each in parts if each["type"] not in ("tool_use", "tool_result")]
        if results and not content:
            return
    # Providers take pictures from the user alone.
    message["content"] = _content(content, keeps_attachments=item["role"] == "user")
    if calls:
        message["tool_calls"] = calls
    yield message


def _chat_call(call: dict[str, Any]) -> dict[str, Any]:
    function = _fields(call["function"])
    return _for_a_request(call) | _call(call["id"], function["name"], function.get("arguments", "{}"))


def _call(call_id: str, name: str, arguments: Any) -> dict[str, Any]:
    if not isinstance(call_id, str):
        raise TypeError
    return {"id": call_id, "type": "function", "function": {"name": name, "arguments": _text(arguments)}}


def _result(call_id: str, content: Any, has_failed: object = False) -> Message:
    text = _content(content, keeps_attachments=False) or ""
    return {"role": "tool", "tool_call_id": call_id, "content": f"Failed. {text}" if has_failed else text}


def _is_a_list_of_parts(content: Any) -> bool:
    """A tool's result may be any other list."""
    return isinstance(content, list | tuple) and all(
        isinstance(each, str) or (isinstance(each, Mapping | BaseModel) and _is_a_part(_fields(each)))
        for each in content
    )


def _is_a_part(fields: dict[str, Any]) -> bool:
    kind = fields.get("type")
    return isinstance(kind, str) and (
        kind in fields
        or kind.endswith(("_text", "_image", "_file", "tool_use", "tool_result", "thinking", "image", "document"))
    )


def _content(content: Any, *, keeps_attachments: bool) -> str | list[dict[str, Any]] | None:
    """One text, unless there are attachments."""
    if content is None:
        return None
    if not _is_a_list_of_parts(content):
        return _text(content)
    parts = [each for each in map(_part, content) if each["type"] not in _REASONING]
    if keeps_attachments and any(each["type"] != "text" for each in parts):
        return [each for each in parts if each["type"] != "text" or each["text"].strip()]
    return text_of(parts) or None


def _part(given: Any) -> dict[str, Any]:
    part = {"type": "text", "text": given} if isinstance(given, str) else _fields(given)
    match part:
        case {"type": "text" | "input_text" | "output_text", "text": text} | {"type": "refusal", "refusal": text}:
            return {"type": "text", "text": _text(text)}
        case {"type": "input_image" | "image_url", "image_url": str(url)} | {"type": "image", "source": {"url": url}}:
            detail = {"detail": part["detail"]} if part.get("detail") in ("low", "high") else {}
            return {"type": "image_url", "image_url": {"url": url, **detail}}
        case {"type": "document", "source": {"type": "text", "data": text}}:
            return {"type": "text", "text": _text(text)}
        case {"type": "document", "source": {"media_type": media_type, "data": data}}:
            return _file(part.get("title"), f"data:{media_type};base64,{data}")
        case {"type": "input_file", "file_data": data}:
            return _file(part.get("filename"), data)
        case {"type": "image", "source": {"media_type": media_type, "data": data}}:
            return {"type": "image_url", "image_url": {"url": f"data:{media_type};base64,{data}"}}
        case {"type": "image_url" | "input_audio" | "file" | "tool_use" | "tool_result"}:
            return part
        case {"type": kind} if kind in _REASONING:
            return part
    return {"type": "text", "text": _left_out(part)}


def _file(name: str | None, data_url: str) -> dict[str, Any]:
    return {"type": "file", "file": {"filename": name or "document.pdf", "file_data": data_url}}


def text_of(parts: list[dict[str, Any]]) -> str:
    return "\n".join(each["text"] if each["type"] == "text" else _left_out(each) for each in parts)


def _left_out(part: dict[str, Any]) -> str:
    return f"[{'A picture' if 'image' in part['type'] else 'An attachment'} was left out.]"


def _text(value: Any) -> str:
    try:
        return valid_text(as_text(value))
    except ValueError as error:
        raise UsageError(f"conversation_history should hold JSON only: {error}.") from None
