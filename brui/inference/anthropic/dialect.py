"""Writes a streamed Messages request."""

import re
from collections.abc import Iterator, Sequence, Set
from typing import Any

from pydantic_core import from_json

from brui.events import Message
from brui.inference.anthropic.reader import MessagesReader
from brui.inference.dialect import Dialect, Options, move, rename, without_nulls
from brui.inference.framing import is_a_sentence
from brui.inference.quirks import Quirk
from brui.inference.sending.encoding import encoded, with_field
from brui.inference.sending.history import split_system, text_of
from brui.inference.sending.reasoning import in_order
from brui.inference.sending.tools import Offer

DEFAULT_MAX_TOKENS = 8192
"""The API has no default."""

Block = dict[str, Any]

_CACHE_MARK = {"type": "ephemeral"}
_DATA_URL = re.compile(r"data:([^;,]+)[^,]*;base64,")
_CHOICES = {"auto": "auto", "none": "none", "required": "any"}


class AnthropicDialect(Dialect):
    reader = MessagesReader
    accepted_call_id = re.compile(r"[A-Za-z0-9_-]+")
    refused_in_argument_names = re.compile(r"[^A-Za-z0-9_.-]")
    own_keys = ("system",)
    lacks = (
        *("seed", "frequency_penalty", "presence_penalty", "logit_bias", "logprobs", "top_logprobs", "verbosity"),
        *("prediction", "modalities", "audio", "web_search_options", "prompt_cache_key", "prompt_cache_retention"),
    )

    def tool(self, function: dict[str, Any]) -> dict[str, Any]:
        return without_nulls(function, ["parameters"]) | {"input_schema": function["parameters"]}

    def body(self, messages: Sequence[Message], offer: Offer, options: Options, quirks: Set[Quirk]) -> bytes:
        system, turns = split_system(messages)
        fields = without_nulls(_translated(options), (*self.lacks, "stream_options", "store"))
        # A longer life that the developer asks for may not follow a shorter one.
        mark = None if Quirk.REFUSES_CACHE_MARKS in quirks else options.get("cache_control", _CACHE_MARK)
        if blocks := _blocks(system):
            fields["system"] = _marked(blocks, mark)
        body = encoded(fields | {"stream": True, "messages": _messages(turns, mark)})
        if not offer.tools:
            return body
        # Marked apart from the instructions, which may differ from user to user.
        tools = with_field(offer.encoded[:-1], b"cache_control", encoded(mark)) + b"]" if mark else offer.encoded
        return with_field(body, b"tools", tools)


def _translated(options: Options) -> Options:
    limit = options.pop("max_completion_tokens", None) or options.get("max_tokens")
    options["max_tokens"] = limit or DEFAULT_MAX_TOKENS + (options.get("thinking") or {}).get("budget_tokens", 0)
    if isinstance(options.get("stop"), str):
        options["stop"] = [options["stop"]]
    rename(options, "stop", "stop_sequences")
    move(options, "safety_identifier", "metadata", "user_id")
    move(options, "user", "metadata", "user_id")
    if (effort := options.pop("reasoning_effort", None)) == "none":
        options.setdefault("thinking", {"type": "disabled"})
    else:
        options["effort"] = "low" if effort == "minimal" else effort
        move(options, "effort", "output_config", "effort")
    if schema := ((options.pop("response_format", None) or {}).get("json_schema") or {}).get("schema"):
        options["format"] = {"type": "json_schema", "schema": schema}
        move(options, "format", "output_config", "format")
    options["tool_choice"] = _choice(options.get("tool_choice"), options.pop("parallel_tool_calls", None))
    return options


def _choice(choice: Any, parallel_calls: bool | None) -> Block | None:
    match choice:
        case str():
            choice = {"type": _CHOICES.get(choice, choice)}
        case {"function": {"name": name}}:
            choice = {"type": "tool", "name": name}
    if parallel_calls is False and choice != {"type": "none"}:
        return {"type": "auto", "disable_parallel_tool_use": True, **(choice or {})}
    return dict(choice) if choice else None


def _messages(turns: list[Message], mark: Block | None) -> list[Message]:
    """The mark is on the end of the history, since the latest sentence is sent otherwise in the next turn."""
    sentence_at = max((at for at, message in enumerate(turns) if is_a_sentence(message)), default=0)
    sent: list[Message] = []
    for at, message in enumerate(turns):
        role = "assistant" if message["role"] == "assistant" else "user"
        blocks = _marked(list(_blocks_of(message)), mark if at == sentence_at - 1 else None)
        if sent and sent[-1]["role"] == role:  # the results of one answer's calls belong in one message
            sent[-1]["content"] += blocks
        elif blocks:
            sent.append({"role": role, "content": blocks})
    return sent


def _marked(blocks: list[Block], mark: Block | None) -> list[Block]:
    if mark and blocks and "thinking" not in blocks[-1]["type"]:
        blocks[-1] = blocks[-1] | {"cache_control": mark}
    return blocks


def _blocks_of(message: Message) -> Iterator[Block]:
    content = message.get("content")
    if message["role"] == "tool":
        result = content if isinstance(content, str) else _blocks(content)
        yield {"type": "tool_result", "tool_use_id": message["tool_call_id"], "content": result}
    elif message["role"] == "user":
        yield from _blocks(content)
    else:
        for kind, value, _ in in_order(message, text_of(content)):
            if kind == "call":
                name, arguments = value["function"]["name"], from_json(value["function"]["arguments"])
                yield {"type": "tool_use", "id": value["id"], "name": name, "input": arguments}
            else:
                yield value if kind == "sealed" else {"type": "text", "text": value}


def _blocks(content: Any) -> list[Block]:
    """A blank text would be refused."""
    blocks = map(_block, content if isinstance(content, list) else [text_of(content)])
    return [block for block in blocks if block["type"] != "text" or block["text"].strip()]


def _block(part: Any) -> Block:
    match part:
        case str(text) | {"text": str(text)}:
            return {"type": "text", "text": text}
        case {"type": "image_url", "image_url": {"url": str(url)} | str(url)}:
            return {"type": "image", "source": _source(url)}
        case {"type": "file", "file": {"file_data": str(url)}} if url.startswith("data:application/pdf;"):
            return {"type": "document", "source": _source(url)}
    return {"type": "text", "text": "(An attachment was left out.)"}


def _source(url: str) -> Block:
    if inline := _DATA_URL.match(url):
        media_type = inline[1].replace("image/jpg", "image/jpeg")  # a common spelling, which this API refuses
        return {"type": "base64", "media_type": media_type, "data": url[inline.end() :]}
    return {"type": "url", "url": url}
