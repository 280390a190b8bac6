"""JSON that every parser reads."""

import json
from typing import Any

from pydantic_core import PydanticSerializationError, from_json, to_json


def encoded(value: Any) -> bytes:
    """NaN and the infinities become null, and half of a surrogate pair becomes `?`."""
    try:
        return to_json(value, inf_nan_mode="null")
    except PydanticSerializationError:
        return to_json(from_json(json.dumps(value, ensure_ascii=False).encode(errors="replace")), inf_nan_mode="null")


def with_field(encoded_object: bytes, key: bytes, encoded_value: bytes) -> bytes:
    """Adds what was encoded once to an object that is not empty."""
    return b'%b,"%b":%b}' % (encoded_object[:-1], key, encoded_value)
