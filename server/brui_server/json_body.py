"""Reads and writes the JSON of requests, within limits."""

import json
from typing import Any

from brui.values import MAX_DEPTH, MAX_VALUES, check_size
from brui_server.errors import bad_request

_ENCODER = json.JSONEncoder(ensure_ascii=False, allow_nan=False, check_circular=False, separators=(",", ":"))


def parse_object(body: bytes) -> dict[str, Any]:
    containers = body.count(b"{") + body.count(b"[")
    # Counted before parsing, because a body of tiny values takes twenty times its size in memory.
    if containers + body.count(b",") > MAX_VALUES:
        raise bad_request(f"The body holds more than {MAX_VALUES:,} commas and opening brackets. Send less.")
    try:
        document = json.loads(body)
        if containers >= MAX_DEPTH:
            check_size(document)
    except RecursionError:
        raise bad_request(f"The body cannot be read: it nests deeper than {MAX_DEPTH} levels.") from None
    except ValueError as error:
        raise bad_request(f"The body cannot be read as JSON: {error}.") from None
    if not isinstance(document, dict):
        raise bad_request("The body should be a JSON object.")
    return document


def encode(document: Any) -> bytes:
    try:
        # JavaScript clients that shorten a text can cut an emoji in half, which most servers refuse.
        return _ENCODER.encode(document).encode(errors="replace")
    except ValueError:
        raise bad_request("The body holds NaN or an infinite number, which JSON does not allow.") from None
