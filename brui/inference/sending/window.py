"""Shortens a request for a server that would otherwise drop its oldest messages, the user's sentence among them."""

import re
from collections.abc import Sequence

from brui.errors import ModelError
from brui.events import Message
from brui.inference.framing import is_a_sentence
from brui.inference.sending.encoding import encoded
from brui.inference.sending.history import SYSTEM_ROLES, text_of
from brui.values import cut

ANSWER_TOKENS = 512
_MIN_RESULT_CHARS = 200
_PICTURE_TOKENS = 1000
_MIN_CHARS_A_TOKEN = 3.5
_TOKEN = re.compile(r"[A-Za-z]{1,8}|[^\w\s]{1,3}|\S")


def estimate_tokens(text: str) -> int:
    """On the high side, as no tokenizer is at hand. A digit, or a letter of another script, counts as one."""
    return max(len(_TOKEN.findall(text)), round(len(text) / _MIN_CHARS_A_TOKEN))


def fitted(messages: Sequence[Message], tool_tokens: int, window: int) -> Sequence[Message]:
    """Without the oldest turns, and then with this turn's results cut. Raises ModelError if that is not enough."""
    starts = [at for at, message in enumerate(messages) if is_a_sentence(message)] or [0]
    system = [message for message in messages[: starts[-1]] if message["role"] in SYSTEM_ROLES]
    room = window - min(ANSWER_TOKENS, window // 4) - tool_tokens - _tokens(system)
    turn = messages[starts[-1] :]
    limit = round(window * _MIN_CHARS_A_TOKEN)
    while (size := _tokens(turn)) > room:
        if limit < _MIN_RESULT_CHARS:
            raise ModelError(
                f"The instructions, tools, context and sentence need about {window - room + size} tokens, and the "
                f"model's window has {window}. Raise the window (for Ollama, with OLLAMA_CONTEXT_LENGTH), "
                "or set inference.contextTokens if it is larger."
            )
        turn = [_cut_result(message, limit) for message in messages[starts[-1] :]]
        limit = limit * 3 // 4
    first = starts[-1]
    for start in reversed([0, *starts[:-1]]):
        size += _tokens([message for message in messages[start:first] if message["role"] not in SYSTEM_ROLES])
        if size > room:
            break
        first = start
    return [*system, *(each for each in messages[first : starts[-1]] if each["role"] not in SYSTEM_ROLES), *turn]


def _cut_result(message: Message, limit: int) -> Message:
    return {**message, "content": cut(text_of(message["content"]), limit)} if message["role"] == "tool" else message


def _tokens(messages: Sequence[Message]) -> int:
    tokens = 0
    for message in messages:
        content = message.get("content")
        fields = encoded({key: value for key, value in message.items() if key != "content"}).decode()
        tokens += estimate_tokens(fields) + estimate_tokens(text_of(content))
        if isinstance(content, list):
            tokens += _PICTURE_TOKENS * sum("text" not in part for part in content)
    return tokens
