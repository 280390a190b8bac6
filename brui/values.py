"""Any value as JSON or as words, and the bounds on its size."""

import json
import logging
import re
from functools import partial
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json, to_json

from brui.plain import NotData, is_missing, plain_data, with_plain_rows

T = TypeVar("T")

MAX_VALUES = 1_000_000
MAX_MESSAGE_VALUES = 50_000
"""In JSON from a client, which is parsed while everyone else waits."""
MAX_DEPTH = 64
SALVAGE_DEPTH = 8
JOURNAL_DEPTH = 20
_CONTAINERS = (dict, list, tuple)
_PLAIN = frozenset({str, int, float, bool, type(None)})
"""Looked up first, as a failing `isinstance` is slow."""

_NOTE = re.compile(r"<\w+ without a JSON form>")
_NO_FORM = "which has no JSON form", "Return a dict, a dataclass or a pydantic model with the fields that it may see."
_EXPIRED = "which a commit has expired", "Refresh it, or give its session expire_on_commit=False."

_LeftOut = dict[str, tuple[str, str]]
"""By a type's name, the cause and the fix."""


def json_copy[T](value: T) -> T:
    """A deep copy of what is already JSON."""
    copy: T = from_json(to_json(value))
    return copy


def read_stored[T](kind: TypeAdapter[T], encoded: bytes) -> T:
    try:
        return kind.validate_json(encoded)
    except ValidationError:  # pydantic writes JSON that nests deeper than it reads
        return kind.validate_python(json.loads(encoded))


def json_form(value: Any) -> Any:
    """The nearest JSON to any result. Never raises: a part that has no JSON form is replaced by a note."""
    left_out: _LeftOut = {}
    form = _json_form(value, set(), SALVAGE_DEPTH, left_out)
    for name, (cause, fix) in left_out.items():
        logging.getLogger("brui").warning("A result holds %s, %s, so the model gets none of it. %s", name, cause, fix)
    return form


def lacks_a_part(text: str) -> bool:
    """Whether it holds one of the notes of `json_form`."""
    return bool(_NOTE.search(text))


def _json_form(value: Any, opened: set[int], depth: int, left_out: _LeftOut) -> Any:
    try:
        plain = with_plain_rows(value, lambda row: _note(row, left_out, _EXPIRED))
        encoded = to_json(plain, fallback=partial(_plainer, left_out), inf_nan_mode="null", bytes_mode="base64")
        # Read inside brackets: the journal nests it further, and has to be able to read it back.
        parsed = from_json(b"[" * JOURNAL_DEPTH + encoded + b"]" * JOURNAL_DEPTH)
        for _ in range(JOURNAL_DEPTH):
            [parsed] = parsed
        return parsed
    except Exception:  # circular, too deep, half a surrogate pair, or an object whose own methods fail
        if depth and id(value) not in opened and isinstance(value, dict | list | tuple):
            opened.add(id(value))
            if isinstance(value, dict):
                return {
                    valid_text(str(key)): _json_form(each, opened, depth - 1, left_out) for key, each in value.items()
                }
            return [_json_form(each, opened, depth - 1, left_out) for each in value]
        if is_missing(value):
            return None
        return valid_text(value) if isinstance(value, str) else _note(value, left_out)


def _plainer(left_out: _LeftOut, value: Any) -> Any:
    try:
        return plain_data(value)
    except NotData:
        return _note(value, left_out)


def _note(value: Any, left_out: _LeftOut, why: tuple[str, str] = _NO_FORM) -> str:
    name = type(value).__name__
    left_out[name] = why
    return f"<{name} without a JSON form>"


def as_text(value: Any) -> str:
    return value if isinstance(value, str) else to_json(value).decode()


def in_words(value: Any) -> str:
    """A JSON value as it reads in a sentence."""
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        return str(int(value))
    if isinstance(value, list):
        return ", ".join(map(in_words, value))
    return as_text(value)


def cut(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[:limit]}... [cut: {len(text) - limit} more characters]"


def valid_text(text: str) -> str:
    """Text that can be encoded: half of a surrogate pair, as a cut string leaves it, becomes `?`."""
    return text if text.isascii() else text.encode(errors="replace").decode()


def place(*path: int | str) -> str:
    """Spells a path as `actions[0].name`."""
    return "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in path)[1:] or "top level"


def count_marks(data: str | bytes) -> int:
    """Commas and opening brackets: at least as many as the values in this JSON, less one."""
    if isinstance(data, str):
        return data.count(",") + data.count("{") + data.count("[")
    return data.count(b",") + data.count(b"{") + data.count(b"[")


class ValueCounter:
    """Is fed JSON, cut anywhere. It does not parse, because tiny values then take twenty times their size."""

    def __init__(self, limit: int = MAX_MESSAGE_VALUES) -> None:
        self._limit = limit
        self._marks = self._quotes = 0
        self._open_escape = b""

    @property
    def count(self) -> int:
        # A value has at most four quotes, with its key.
        return max(self._marks, self._quotes // 4)

    def feed(self, data: bytes) -> None:
        """Raises ValueError past the limit."""
        unescaped = (self._open_escape + data).replace(b"\\\\", b"").replace(b'\\"', b"")
        self._open_escape = b"\\" if unescaped.endswith(b"\\") else b""
        parts = unescaped.split(b'"', 4 * self._limit + 4)
        self._marks += count_marks(b"".join(parts[self._quotes % 2 :: 2]))
        self._quotes += len(parts) - 1
        if self.count > self._limit:
            raise ValueError(f"it holds more than {self._limit:,} values")


def check_size(document: Any) -> None:
    """Raises ValueError for data that is too deep or too large, as YAML aliases can make it."""
    level, count = [document], 0
    for _ in range(MAX_DEPTH):
        below: list[Any] = []
        for value in [each for each in level if type(each) not in _PLAIN and isinstance(each, _CONTAINERS)]:
            below += value.values() if isinstance(value, dict) else value
            if count + len(below) > MAX_VALUES:
                raise ValueError(f"it holds more than {MAX_VALUES:,} values")
        if not below:
            return
        level, count = below, count + len(below)
    raise ValueError(f"it nests deeper than {MAX_DEPTH} levels")
