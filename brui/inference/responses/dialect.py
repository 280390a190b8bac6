"""Writes a streamed Responses request, of which the provider is to store nothing."""

import re
from collections.abc import Iterator, Sequence, Set
from typing import Any
from zlib import crc32

from brui.events import Message
from brui.inference.dialect import Dialect, Options, move, rename, without_nulls
from brui.inference.framing import is_a_sentence
from brui.inference.quirks import Quirk
from brui.inference.responses.reader import ResponsesReader
from brui.inference.sending.encoding import encoded, with_field
from brui.inference.sending.history import split_system, text_of
from brui.inference.sending.reasoning import in_order
from brui.inference.sending.tools import Offer

Item = dict[str, Any]

# From gpt-5.6 on, a prefix is cached only up to a mark. Other models find it unaided, and may refuse the mark.
_NEEDS_CACHE_MARKS = re.compile(r"gpt-(5\.[6-9]|[6-9])")
_CACHE_MARK = {"prompt_cache_breakpoint": {"mode": "explicit"}}


class ResponsesDialect(Dialect):
    reader = ResponsesReader
    accepted_call_id = re.compile(r".{1,64}")
    own_keys = ("input", "instructions", "previous_response_id", "conversation")
    lacks = (
        *("stop", "seed", "frequency_penalty", "presence_penalty", "logit_bias"),
        *("prediction", "modalities", "audio", "web_search_options"),
    )

    def tool(self, function: dict[str, Any]) -> dict[str, Any]:
        # Unlike Chat Completions, this API is strict unless told, which would make every argument required.
        return {"type": "function", "strict": False, **function}

    def body(self, messages: Sequence[Message], offer: Offer, options: Options, quirks: Set[Quirk]) -> bytes:
        system, turns = split_system(messages)
        fields = without_nulls(_translated(options, quirks), self.lacks)
        may_mark = Quirk.REFUSES_CACHE_MARKS not in quirks
        if may_mark and "prompt_cache_key" not in options:
            fields["prompt_cache_key"] = f"brui-{crc32(offer.encoded):08x}"
        if may_mark and _NEEDS_CACHE_MARKS.search(fields.get("model", "")):
            fields["input"] = _marked_items(system, turns)
        else:
            fields["input"] = [item for message in turns for item in _items(message)]
            fields |= {"instructions": system} if system else {}
        body = encoded({"store": False, **fields, "stream": True})
        return with_field(body, b"tools", offer.encoded) if offer.tools else body


def _translated(options: Options, quirks: Set[Quirk]) -> Options:
    rename(options, "max_completion_tokens", "max_output_tokens")
    rename(options, "max_tokens", "max_output_tokens")
    move(options, "reasoning_effort", "reasoning", "effort")
    move(options, "verbosity", "text", "verbosity")
    options["response_format"] = _flat(options.get("response_format"))
    move(options, "response_format", "text", "format")
    options["tool_choice"] = choice = _flat(options.get("tool_choice"))
    if isinstance(choice, dict) and "tools" in choice:
        choice["tools"] = list(map(_flat, choice["tools"]))
    options["stream_options"] = without_nulls(options.get("stream_options") or {}, ["include_usage"]) or None
    included = [] if Quirk.REFUSES_INCLUDE in quirks else ["reasoning.encrypted_content"]
    if options.pop("logprobs", None):
        included.append("message.output_text.logprobs")
    if (given := options.get("include", [])) is not None:
        options["include"] = list(dict.fromkeys([*given, *included])) or None
    return options


def _flat(value: Any) -> Any:
    """Chat Completions nests the details under the type's name, and this API does not."""
    if not isinstance(value, dict):
        return value
    kind = value.get("type")
    return {"type": kind, **value[kind]} if isinstance(value.get(kind), dict) else dict(value)


def _marked_items(system: str, turns: list[Message]) -> list[Item]:
    """Marks the instructions, and the last sentence that will be sent again unchanged."""
    marked = [at for at, message in enumerate(turns) if is_a_sentence(message)][-2:-1]
    items = [_marked({"role": "system", "content": system})] if system else []
    for at, message in enumerate(turns):
        items += map(_marked, _items(message)) if at in marked else _items(message)
    return items


def _marked(item: Item) -> Item:
    *parts, last = item["content"] if isinstance(item["content"], list) else [_part(item["content"])]
    return {**item, "content": [*parts, last | _CACHE_MARK]}


def _items(message: Message) -> Iterator[Item]:
    content = message.get("content")
    if message["role"] == "tool":
        yield {"type": "function_call_output", "call_id": message["tool_call_id"], "output": _content(content)}
    elif message["role"] == "user":
        yield {"role": "user", "content": _content(content)}
    else:
        for kind, value, labels in in_order(message, text_of(content)):
            if kind == "sealed":
                yield value
            elif kind == "call":
                yield {"type": "function_call", **labels, "call_id": value["id"], **value["function"]}
            elif "id" in labels:
                parts = [{"type": "output_text", "text": value, "annotations": []}]
                yield {"type": "message", **labels, "role": "assistant", "status": "completed", "content": parts}
            else:
                yield {"type": "message", **labels, "role": "assistant", "content": value}


def _content(content: Any) -> str | list[Item]:
    return list(map(_part, content)) if content and isinstance(content, list) else text_of(content)


def _part(part: Any) -> Item:
    match part:
        case {"type": "image_url", "image_url": {"url": url} as image}:
            return {"type": "input_image", "image_url": url, "detail": image.get("detail") or "auto"}
        case {"type": "image_url", "image_url": url}:
            return {"type": "input_image", "image_url": url, "detail": "auto"}
        case {"type": "file", "file": dict(file)}:
            return {"type": "input_file", **file}
        case str(text) | {"text": str(text)}:
            return {"type": "input_text", "text": text}
    return {"type": "input_text", "text": "(An attachment was left out.)"}
