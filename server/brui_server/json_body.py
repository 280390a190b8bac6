"""Reads and writes the JSON of requests, within limits."""

import json
from typing import Any

from brui.values import MAX_DEPTH, check_size
from brui_server.errors import bad_request

_ENCODER = json.JSONEncoder(ensure_ascii=False, allow_nan=False, check_circular=False, separators=(",", ":"))


def parse_object(body: bytes) -> dict[str, Any]:
    """For a body that the guard has read, and so has counted the values of."""
    try:
        # Given bytes, the library would also read UTF-16, in which the count does not hold.
        document = json.loads(body.decode("utf-8-sig", "surrogatepass"))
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
