"""A caller's history on its way into a record: valid, paired, and within its limit."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from pydantic_core import PydanticSerializationError, from_json, to_json

from brui.errors import UsageError
from brui.events import Message
from brui.runtime.journal.messages import NO_RESULT, ConversationHistory
from brui.runtime.journal.sdk_messages import SYSTEM_ROLES, TURN_ROLES, chat_messages, text_of
from brui.values import as_text, cut

_LEAST_CHARS = 64
"""A text is cut no shorter. Past that, whole messages go."""


def read_history(history: Sequence[Any], max_chars: int) -> list[Message]:
    """A copy: the system messages first, then the latest whole turns that fit. Attachments get what room is left."""
    is_known_valid = isinstance(history, ConversationHistory) and all(each["role"] in TURN_ROLES for each in history)
    if is_known_valid and len(whole := to_json(history)) <= max_chars:
        return _paired(from_json(whole))
    if not (messages := chat_messages(history)):
        return []
    system = [each for each in messages if each["role"] in SYSTEM_ROLES]
    turns = _latest_turns([each for each in messages if each["role"] in TURN_ROLES])
    latest = next(turns, [])
    # The next sentence most likely refers to the latest turn, so that is shortened and never left out.
    system = _within(system, max_chars - min(_size(_as_words(latest)), max_chars // 2))
    room = max_chars - _size(system)
    kept = _as_words(latest)
    if _size(kept) > room:
        return _copy(system + _paired(_within(kept, room)))
    originals, room = latest, room - _size(kept)
    for turn in turns:
        words = _as_words(turn)
        if (size := _size(words)) > room:
            break
        kept[:0], originals[:0], room = words, turn, room - size
    for at in reversed(range(len(kept))):
        if kept[at] is not originals[at] and (more := _size([originals[at]]) - _size([kept[at]])) <= room:
            kept[at], room = originals[at], room - more
    return _copy(system + _paired(kept))


def _latest_turns(messages: list[Message]) -> Iterator[list[Message]]:
    end = len(messages)
    for start in reversed(range(end)):
        if start == 0 or messages[start]["role"] == "user":
            yield messages[start:end]
            end = start


def _as_words(messages: list[Message]) -> list[Message]:
    """With a note in place of each attachment."""
    return [
        {**each, "content": text_of(each["content"])} if isinstance(each["content"], list) else each
        for each in messages
    ]


def _within(messages: list[Message], room: int) -> list[Message]:
    """Cuts the longest texts first, and then the messages after the first."""
    shortened, limit = messages, room // max(len(messages), 1)
    while _size(shortened) > room and limit >= _LEAST_CHARS:
        shortened, limit = [_shortened(each, limit) for each in messages], limit // 2
    if _size(shortened) <= room:
        return shortened
    first, *rest = (_shortened(each, _LEAST_CHARS) for each in messages)
    room -= _size([first])
    end: list[Message] = []
    while rest and (room := room - _size(rest[-1:])) >= 0:
        end.append(rest.pop())
    return [first, *reversed(end)]


def _shortened(message: Message, limit: int) -> Message:
    """Reasoning cannot be cut, since it may be signed. It is kept whole or not at all."""
    short = {key: value for key, value in message.items() if key == "tool_call_id" or len(as_text(value)) <= limit}
    short["content"] = message["content"] and cut(message["content"], limit)
    if calls := message.get("tool_calls"):
        short["tool_calls"] = [_shortened_call(call, limit // len(calls)) for call in calls]
    return short


def _shortened_call(call: dict[str, Any], limit: int) -> dict[str, Any]:
    """Its arguments stay a JSON object, which providers insist on."""
    arguments = call["function"]["arguments"]
    if len(arguments) <= max(limit, _LEAST_CHARS):
        return call
    values: dict[str, Any] = {}
    with suppress(ValueError, AttributeError):
        given = from_json(arguments)
        share = limit // max(len(given.keys()), 1)
        values = {
            key: it if len(as_text(it)) <= share else cut(as_text(it), share) for key, it in given.items() if share
        }
    return {**call, "function": {**call["function"], "arguments": as_text(values)}}


def _size(messages: list[Message]) -> int:
    try:
        return len(to_json(messages).decode()) if messages else 0
    except PydanticSerializationError as error:
        raise UsageError(f"conversation_history should hold JSON only: {error}.") from None


def _copy(messages: list[Message]) -> list[Message]:
    try:
        return [from_json(to_json(each)) for each in messages]
    except ValueError as error:
        raise UsageError(f"conversation_history nests too deep, or holds too long a number: {error}.") from None


def _paired(messages: list[Message]) -> list[Message]:
    """Providers refuse a call without its result, a result without its call, and a blank message."""
    paired: list[Message] = []
    awaited: dict[str, Message] = {}
    for message in messages:
        if message["role"] == "tool":
            if slot := awaited.pop(str(message.get("tool_call_id")), None):
                slot.update(message, content=message.get("content") or "")
        elif (calls := message.get("tool_calls")) or str(message.get("content") or "").strip():
            awaited = {
                call["id"]: {"role": "tool", "tool_call_id": call["id"], "content": NO_RESULT} for call in calls or ()
            }
            paired += [message, *awaited.values()]
    return paired
