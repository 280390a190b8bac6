"""Arguments and results as JSON, and as words."""

from collections.abc import Mapping
from typing import Any, TypeVar

from pydantic_core import from_json, to_json

T = TypeVar("T")


def json_copy(value: T) -> T:
    """A deep copy of what is already JSON."""
    copy: T = from_json(to_json(value))
    return copy


def json_form(value: Any) -> Any:
    """The nearest JSON to any result. Never raises."""
    try:
        return from_json(to_json(value, fallback=_plainer, inf_nan_mode="null"))
    except Exception:  # circular, too deep, not UTF-8, or an object whose own methods fail
        return f"<{type(value).__name__} that cannot be written as JSON>"


def _plainer(value: Any) -> Any:
    return dict(value) if isinstance(value, Mapping) else str(value)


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
