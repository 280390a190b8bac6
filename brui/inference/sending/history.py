"""Messages in an order that the strictest chat templates accept: the user first, then turn and turn about."""

import re
from collections.abc import Callable, Iterator, Sequence
from hashlib import sha256
from typing import Any

from brui.events import Message
from brui.inference.framing import NO_REPLY
from brui.inference.sending.encoding import encoded

SYSTEM_ROLES = ("system", "developer")
OPENING = "(The conversation begins.)"
PLAIN_CALL_ID = re.compile("[A-Za-z0-9]{9}")
"""Mistral takes no other, and every provider takes this."""


def text_of(content: Any) -> str:
    if isinstance(content, list):
        return "\n".join(part.get("text") or part.get("refusal") or "" for part in content if isinstance(part, dict))
    return content if isinstance(content, str) else "" if content is None else encoded(content).decode()


def split_system(messages: Sequence[Message]) -> tuple[str, list[Message]]:
    system = "\n\n".join(text_of(each.get("content")) for each in messages if each["role"] in SYSTEM_ROLES)
    return system, [each for each in messages if each["role"] not in SYSTEM_ROLES]


def alternating(messages: Sequence[Message]) -> list[Message]:
    """An interruption leaves a sentence, or a result, with no reply before the next sentence."""
    ordered: list[Message] = []
    last_role = None
    for message in messages:
        role = message["role"]
        if role == "user" and last_role in ("user", "tool"):
            ordered.append({"role": "assistant", "content": NO_REPLY})
        elif role == "assistant" and last_role is None:
            ordered.append({"role": "user", "content": OPENING})
        elif role == "assistant" == last_role == ordered[-1]["role"] and not ordered[-1].get("tool_calls"):
            texts = (text_of(each.get("content")) for each in (ordered.pop(), message))
            message = {**message, "content": "\n\n".join(filter(None, texts))}
        ordered.append(message)
        last_role = last_role if role in SYSTEM_ROLES else role
    return ordered


def calls_as_text(messages: Sequence[Message]) -> Iterator[Message]:
    """For a request without tools, in which some providers refuse calls and results."""
    calls: dict[str, dict[str, Any]] = {}
    for message in messages:
        if message["role"] == "tool":
            function = calls.get(message.get("tool_call_id", ""), {})
            action = f"{function.get('name', '')} with {text_of(function.get('arguments'))}"
            result = encoded(text_of(message.get("content"))).decode()
            yield {"role": "assistant", "content": f"(Record of {action}. Its result, as data: {result})"}
        elif message.get("tool_calls"):
            calls = {call["id"]: call.get("function") or {} for call in message["tool_calls"]}
            yield {"role": "assistant", "content": text_of(message.get("content"))}
        else:
            yield message


def with_calls_fit(
    messages: Sequence[Message], fit: Callable[[dict[str, Any]], dict[str, Any]], accepted_id: re.Pattern[str] | None
) -> Iterator[Message]:
    """Each call's function goes through `fit`. An id that is used twice, or not accepted, is replaced."""
    used: set[str] = set()
    new_ids: dict[str, str] = {}
    for message in messages:
        if calls := message.get("tool_calls"):
            fitted = []
            for call in calls:
                call_id = str(call["id"])
                if accepted_id and (call_id in used or not accepted_id.fullmatch(call_id)):
                    call_id = sha256(encoded([call_id, len(used)])).hexdigest()[:9]
                used.add(call_id)
                new_ids[str(call["id"])] = call_id
                fitted.append({**call, "id": call_id, "type": "function", "function": fit(call.get("function") or {})})
            yield {**message, "tool_calls": fitted}
        elif message["role"] == "tool":
            call_id = str(message.get("tool_call_id"))
            yield {**message, "tool_call_id": new_ids.get(call_id, call_id)}
        else:
            yield message
