"""Writes a call's arguments as an HTTP request. No I/O."""

import re
import secrets
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from mimetypes import guess_file_type
from typing import Any, Literal
from urllib.parse import quote, urlencode

from pydantic_core import to_json

from brui.errors import ActionError
from brui.sources.openapi.document import PLACEHOLDER
from brui.values import as_text

JSON = "application/json"
FORM = "application/x-www-form-urlencoded"
MULTIPART = "multipart/form-data"

Pairs = list[tuple[str, str]]


@dataclass(frozen=True, slots=True)
class Slot:
    """Where one argument goes."""

    place: Literal["path", "query", "header", "property", "file", "file_name", "body"]
    name: str
    """What the API calls it."""
    is_required: bool
    style: Literal["plain", "deep", "json"] = "plain"
    delimiter: str | None = None
    """Between a list's items. Without one, the name is repeated."""


@dataclass(frozen=True, slots=True)
class Body:
    media_type: str
    is_required: bool


@dataclass(frozen=True, slots=True)
class Layout:
    method: str
    path: str
    slots: Mapping[str, Slot]
    """By argument."""
    body: Body | None

    @property
    def is_a_read(self) -> bool:
        return self.method in ("GET", "HEAD")


@dataclass(slots=True)
class Request:
    method: str
    path: str
    """Escaped, and without the base path."""
    path_values: Mapping[str, str] = field(default_factory=dict)
    query: Pairs = field(default_factory=list)
    headers: dict[str, str] = field(default_factory=dict, repr=False)
    """By name in lower case."""
    body: bytes | None = None

    @property
    def query_string(self) -> str:
        return urlencode(self.query, quote_via=quote, safe=",") if self.query else ""


def is_json(media_type: str) -> bool:
    return media_type.partition(";")[0].strip().lower().endswith(("/json", "+json", "*/*"))


def write_request(layout: Layout, arguments: Mapping[str, Any]) -> Request:
    """Raises ActionError for a value that cannot be sent safely."""
    path_values: dict[str, str] = {}
    request = Request(layout.method, "", path_values)
    in_body: list[tuple[Slot, Any]] = []
    for name, value in arguments.items():
        slot = layout.slots.get(name) or Slot("property", name, is_required=False)
        if slot.place == "path":
            path_values[slot.name] = _joined(slot, value)
        elif slot.place == "query":
            request.query += _pairs(slot, value)
        elif slot.place != "header":
            in_body.append((slot, value))
        elif value is not None:
            request.headers[slot.name.lower()] = _header_value(name, _joined(slot, value))
    request.path = _path(layout, path_values)
    if layout.body and (in_body or layout.body.is_required):
        request.headers["content-type"], request.body = _encoded(layout.body.media_type, in_body)
    return request


def _path(layout: Layout, values: Mapping[str, str]) -> str:
    for name, value in values.items():
        if not {".", ".."}.isdisjoint(re.split(r"[/\\;]", value)):
            raise ActionError(f"{name} cannot hold . or .. as a part of a path.")
        # An empty value names the whole collection, which may be read or added to, and no more.
        may_be_empty = layout.method in ("GET", "HEAD", "POST") and layout.path.endswith(f"/{{{name}}}")
        if not value.strip("/") and not may_be_empty:
            raise ActionError(f"{name} cannot be empty.")
    parts = PLACEHOLDER.split(layout.path)  # every other one is a name
    parts[0::2] = [quote(text, safe="/%:@!$&'()*+,;=") for text in parts[0::2]]
    parts[1::2] = [quote(values[name], safe="") for name in parts[1::2]]
    return "".join(parts)


def _header_value(name: str, text: str) -> str:
    if not (text.isascii() and text.isprintable()):
        raise ActionError(f"{name} should be one line of ASCII text.")
    return text.strip()


def _text(value: Any) -> str:
    return str(int(value)) if isinstance(value, float) and value.is_integer() else as_text(value)


def _joined(slot: Slot, value: Any) -> str:
    if slot.style == "json":
        return to_json(value).decode()
    if isinstance(value, dict):
        value = [each for pair in value.items() for each in pair]
    return (slot.delimiter or ",").join(map(_text, value)) if isinstance(value, list) else _text(value)


def _pairs(slot: Slot, value: Any) -> Iterator[tuple[str, str]]:
    if value is None or value == []:
        return
    if slot.style == "json" or slot.delimiter or not isinstance(value, dict | list):
        yield slot.name, _joined(slot, value)
    elif isinstance(value, list):
        yield from ((slot.name, _text(each)) for each in value if each is not None)
    else:
        for key, inner in value.items():
            name = f"{slot.name}[{key}]" if slot.style == "deep" else key
            yield from _pairs(Slot(slot.place, name, slot.is_required, slot.style), inner)


def _encoded(media_type: str, given: list[tuple[Slot, Any]]) -> tuple[str, bytes]:
    whole = [value for slot, value in given if slot.place == "body"]
    if is_json(media_type):
        return media_type, to_json(whole[0] if whole else {slot.name: value for slot, value in given})
    if media_type not in (FORM, MULTIPART):
        return media_type, "".join(each or "" for each in whole).encode()
    if whole:
        given = [(Slot("property", name, is_required=False), value) for name, value in whole[0].items()]
    if media_type == MULTIPART:
        return _multipart(given)
    deep = ((Slot("property", slot.name, slot.is_required, "deep"), value) for slot, value in given)
    return FORM, urlencode([pair for slot, value in deep for pair in _pairs(slot, value)]).encode()


def _multipart(given: list[tuple[Slot, Any]]) -> tuple[str, bytes]:
    boundary = secrets.token_hex(16)
    parts: list[str] = []
    file_names = {slot.name: value for slot, value in given if slot.place == "file_name"}
    for slot, value in given:
        if slot.place == "file_name" or value is None:
            continue
        head = f'Content-Disposition: form-data; name="{_quoted(slot.name)}"'
        if slot.place == "file":
            name = re.split(r"[/\\]", file_names.get(slot.name) or f"{slot.name}.txt")[-1]
            head += f'; filename="{_quoted(name)}"\r\nContent-Type: {guess_file_type(name)[0] or "text/plain"}'
        items = value if isinstance(value, list) else [value]
        parts += (f"--{boundary}\r\n{head}\r\n\r\n{_text(each)}\r\n" for each in items)
    return f"{MULTIPART}; boundary={boundary}", "".join([*parts, f"--{boundary}--\r\n"]).encode()


def _quoted(name: str) -> str:
    """As browsers write a name in a form."""
    return re.sub(r'["\r\n]', lambda match: quote(match[0]), name)
