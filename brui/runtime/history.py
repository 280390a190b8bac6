"""Makes a caller's conversation history fit to send: valid, paired and bounded."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from pydantic_core import PydanticSerializationError, from_json, to_json

from brui.errors import UsageError
from brui.events import Message
from brui.values import cut, valid_text

SYSTEM_ROLES = ("system", "developer")
NO_RESULT = "No result was recorded. It is not known whether this ran."


def read_history(history: Sequence[Mapping[str, Any]], max_chars: int) -> list[Message]:
    """A copy with the system messages first, then as many of the latest whole turns as fit."""
    if isinstance(history, str) or not isinstance(history, Sequence):
        raise UsageError("conversation_history should be a list of messages, such as a result's `messages`.")
    for number, message in enumerate(history):
        if not isinstance(message, Mapping) or message.get("role") not in (
            "user",
            "assistant",
            "tool",
            *SYSTEM_ROLES,
        ):
            raise UsageError(f"conversation_history[{number}] should be a mapping with a role and content.")
    kept: list[list[Message]] = []
    for turn in _latest_turns(history):
        encoded = list(map(_encoded, turn))
        if (size := sum(map(len, encoded))) > max_chars:
            if not kept:  # the next sentence most likely refers to the latest turn
                kept.append([_shortened(from_json(each), max_chars // len(turn)) for each in encoded])
            break
        max_chars -= size
        kept.append(list(map(from_json, encoded)))
    system = [from_json(_encoded(message)) for message in history if message["role"] in SYSTEM_ROLES]
    return system + _paired([message for turn in reversed(kept) for message in turn])


def _latest_turns(history: Sequence[Mapping[str, Any]]) -> Iterator[list[Mapping[str, Any]]]:
    messages = [message for message in history if message["role"] not in SYSTEM_ROLES]
    end = len(messages)
    for start in reversed(range(end)):
        if start == 0 or messages[start]["role"] == "user":
            yield messages[start:end]
            end = start


def _shortened(message: Message, limit: int) -> Message:
    content = message.get("content")
    return {**message, "content": cut(content, limit)} if isinstance(content, str) else message


def _encoded(message: Mapping[str, Any]) -> str:
    copy = dict(message)
    if isinstance(copy.get("content"), str):
        copy["content"] = valid_text(copy["content"])
    try:
        return to_json(copy).decode()
    except PydanticSerializationError as error:
        raise UsageError(f"conversation_history should hold JSON only: {error}.") from None


def _paired(messages: list[Message]) -> list[Message]:
    """Providers refuse a call without its result, a result without its call, and a blank message."""
    paired: list[Message] = []
    awaited: dict[str, Message] = {}
    for message in messages:
        if message["role"] == "tool":
            if slot := awaited.pop(str(message.get("tool_call_id")), None):
                slot.update(message)
        elif (calls := message.get("tool_calls")) or str(message.get("content") or "").strip():
            try:
                awaited = {
                    call["id"]: {"role": "tool", "tool_call_id": call["id"], "content": NO_RESULT}
                    for call in calls or ()
                }
            except (KeyError, TypeError):
                raise UsageError(
                    "In conversation_history, each of tool_calls should be a mapping with an id."
                ) from None
            paired += [message, *awaited.values()]
    return paired
