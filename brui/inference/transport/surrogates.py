"""Mends characters that a stream has cut in two."""

import json
from typing import Any

from pydantic_core import from_json, to_json

Path = tuple[Any, ...]


class ChunkParser:
    """Parses the JSON chunks of one stream.

    A server whose strings are UTF-16 may end a chunk with the first half of an emoji, and send the second half in the
    same field of a later chunk. The first half is held back until then. A half without a partner becomes U+FFFD.
    """

    def __init__(self) -> None:
        self._held: dict[Path, str] = {}

    def parse(self, payload: bytes) -> Any:
        """Raises ValueError or RecursionError."""
        if not self._held:
            try:
                return from_json(payload)
            except ValueError:
                pass  # it refuses half a pair, which Python's slower parser lets through
        return from_json(to_json(self._mended(json.loads(payload), ())))

    def _mended(self, value: Any, path: Path) -> Any:
        if isinstance(value, dict):
            path += (value.get("index") or 0,)  # the pieces of several calls may alternate
            return {key: self._mended(each, (*path, key)) for key, each in value.items()}
        if isinstance(value, list):
            return [self._mended(each, path) for each in value]
        if not isinstance(value, str):
            return value
        text = self._held.pop(path, "") + value
        if "\ud800" <= text[-1:] <= "\udbff":
            text, self._held[path] = text[:-1], text[-1]
        return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
