"""Holds a request's body against the types of an official SDK. Unlike pydantic, it refuses unknown keys."""

from collections.abc import Iterable, Sequence
from functools import cache
from types import UnionType
from typing import Annotated, Any, Literal, NotRequired, Required, Union, get_args, get_origin, get_type_hints

from anthropic.types.message_create_params import MessageCreateParamsStreaming
from openai.types.chat.completion_create_params import CompletionCreateParamsStreaming
from openai.types.responses.response_create_params import ResponseCreateParamsStreaming
from typing_extensions import is_typeddict

REQUESTS = {
    "chat": CompletionCreateParamsStreaming,
    "responses": ResponseCreateParamsStreaming,
    "anthropic": MessageCreateParamsStreaming,
}


def check_request(api, body):
    hints = _hints(REQUESTS[api])
    assert {key: value for key, value in body.items() if key not in hints or not fits(value, hints[key])} == {}
    assert fits(body, REQUESTS[api]), "a required key is missing"


@cache
def _hints(kind):
    return get_type_hints(kind, include_extras=True)


def fits(value, kind):
    origin, arguments = get_origin(kind), get_args(kind)
    if kind in (Any, object):
        return True
    if origin in (Required, NotRequired, Annotated):
        return fits(value, arguments[0])
    if origin in (Union, UnionType):
        return any(fits(value, each) for each in arguments)
    if origin is Literal:
        return value in arguments
    if is_typeddict(kind):
        hints = _hints(kind)
        required = {key for key, hint in hints.items() if get_origin(hint) is Required}
        has_its_keys = isinstance(value, dict) and required <= value.keys() <= hints.keys()
        return has_its_keys and all(fits(each, hints[key]) for key, each in value.items())
    if origin is dict:
        return isinstance(value, dict) and all(fits(each, arguments[1]) for each in value.values())
    if origin in (list, Iterable, Sequence):
        return isinstance(value, list) and all(fits(each, arguments[0]) for each in value)
    return isinstance(value, int | float if kind is float else origin or kind)
