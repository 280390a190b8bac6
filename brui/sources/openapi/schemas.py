"""A document's schemas, in any of its dialects, as short JSON Schemas that stand alone."""

import math
from functools import lru_cache, reduce
from typing import Any

from brui.config.schemas import Schema
from brui.errors import ConfigError
from brui.sources.openapi.document import Document, Node, Unusable, as_list, as_node
from brui.sources.openapi.unions import MAX_CHOICES, Plain, both, either, without
from brui.values import valid_text

MAX_DESCRIPTION_CHARS = 200
MAX_STEPS = 200_000

_TYPES = ("string", "integer", "number", "boolean", "array", "object", "null")
_FORMATS = ("date", "time", "date-time", "email", "uri", "uuid", "ipv4", "ipv6", "binary")
_COUNTS = ("minLength", "maxLength", "minItems", "maxItems")
_BOUNDS = {"minimum": "exclusiveMinimum", "maximum": "exclusiveMaximum"}


class TooLarge(Unusable):
    pass


class Schemas:
    """Only known keywords with valid values are kept, so a flaw in one costs no operation."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._known: dict[tuple[str, int], Plain] = {}
        self._open: set[tuple[str, int]] = set()
        self._circles = 0
        self._steps = 0

    def plain(self, written: Any, depth: int) -> Plain:
        """Objects below `depth` levels lose their properties, which also ends recursion. Raises Unusable."""
        self._steps = 0
        self._open.clear()
        return self._plain(written, depth)

    def _plain(self, written: Any, depth: int) -> Plain:
        self._steps += 1
        if self._steps > MAX_STEPS:
            raise TooLarge("its arguments are too many to read")
        node = as_node(written)
        parts = [self._referred(str(node["$ref"]), depth)] if "$ref" in node else []
        parts += (self._plain(each, depth) for each in as_list(node.get("allOf")))
        if branches := as_list(node.get("anyOf")) or as_list(node.get("oneOf")):
            parts.append(either([self._plain(each, depth) for each in branches]))
        return reduce(both, [*parts, self._own(node, depth)])

    def _referred(self, reference: str, depth: int) -> Plain:
        key = reference, depth
        if key in self._known:
            return self._known[key]
        if key in self._open:  # a subtype that is `allOf` its base, which is `oneOf` its subtypes
            self._circles += 1
            return {}
        circles = self._circles
        self._open.add(key)
        plain = without(self._plain(self._document.target(reference), depth), "title")
        self._open.discard(key)
        if circles == self._circles:  # otherwise it depends on where the reading began
            self._known[key] = plain
        return plain

    def _own(self, node: Node, depth: int) -> Plain:
        plain = _type_of(node) | _limits_of(node) | _notes_of(node)
        if "properties" in node and "anyOf" not in plain:
            plain.setdefault("type", "object")
        if "items" in node and plain.get("type", "array") == "array":
            plain["items"] = {} if "prefixItems" in node else self._plain(node["items"], depth)
        if not depth:
            return plain
        properties = {str(name): self._plain(each, depth - 1) for name, each in as_node(node.get("properties")).items()}
        if writable := {name: each for name, each in properties.items() if "readOnly" not in each}:
            plain["properties"] = writable
        if required := as_list(node.get("required")):
            plain["required"] = [str(name) for name in required if _is_scalar(name)]
        if node.get("additionalProperties", False) is not False:
            plain["additionalProperties"] = self._plain(node["additionalProperties"], depth - 1)
        return plain


def _type_of(node: Node) -> Plain:
    written = as_list(node.get("type")) or [node.get("type")]
    if "file" in written or node.get("contentMediaType") == "application/octet-stream":
        return {"type": "string", "format": "binary"}
    kinds = [{"type": kind} for kind in _TYPES if kind in written]
    plain = dict(either(kinds)) if kinds else {}
    choices = [node["const"]] if "const" in node else as_list(node.get("enum"))
    values = [choice for choice in choices if choice is not None]
    if 0 < len(values) <= MAX_CHOICES and all(map(_is_scalar, values)):
        # In YAML, `enum: [1, 2]` is a common slip under `type: string`.
        plain["enum"] = [_as_string(each) for each in values] if plain.get("type") == "string" else values
    if node.get("nullable") is True or node.get("x-nullable") is True or None in choices:
        plain["nullable"] = True
    return plain


def _as_string(value: Any) -> str:
    return str(value).lower() if isinstance(value, bool) else valid_text(str(value))


def _limits_of(node: Node) -> Plain:
    plain = {key: node[key] for key in _COUNTS if type(node.get(key)) is int and node[key] >= 0}
    for bound, exclusive in _BOUNDS.items():
        if _is_number(node.get(bound)):  # before 3.1, the other keyword is a flag
            plain[exclusive if node.get(exclusive) is True else bound] = node[bound]
        if _is_number(node.get(exclusive)):
            plain[exclusive] = node[exclusive]
    if _is_number(node.get("multipleOf")) and node["multipleOf"] > 0:
        plain["multipleOf"] = node["multipleOf"]
    if node.get("format") in _FORMATS:
        plain["format"] = node["format"]
    if isinstance(node.get("pattern"), str) and _can_be_checked(node["pattern"]):
        plain["pattern"] = node["pattern"]
    return plain


def _notes_of(node: Node) -> Plain:
    plain: Plain = {key: text for key in ("title", "description") if (text := shortened(node.get(key)))}
    default = node.get("default")
    if (_is_scalar(default) and default != "") or (as_list(default) and all(map(_is_scalar, as_list(default)))):
        plain["default"] = default
    if node.get("readOnly") is True:
        plain["readOnly"] = True
    return plain


def _is_number(value: Any) -> bool:
    return type(value) is int or (type(value) is float and math.isfinite(value))


def _is_scalar(value: Any) -> bool:
    return isinstance(value, str | bool) or _is_number(value)


@lru_cache(maxsize=1024)
def _can_be_checked(pattern: str) -> bool:
    try:
        Schema({"properties": {"text": {"pattern": pattern}}})
    except ConfigError:
        return False
    return True


def shortened(written: Any, limit: int = MAX_DESCRIPTION_CHARS) -> str:
    """On one line, and if it has to be cut, then after a sentence or a word."""
    if not isinstance(written, str):
        return ""
    text = valid_text(" ".join(written[: 10 * limit].split()))
    if len(text) <= limit:
        return text
    sentences = text[:limit].rpartition(". ")[0]
    return f"{sentences}." if len(sentences) > limit // 3 else f"{text[:limit].rsplit(' ', 1)[0]}…"


def as_json_schema(plain: Plain, *, with_title: bool = False) -> dict[str, Any]:
    """A copy in the 2020-12 dialect. Only an argument needs its title, which questions show."""
    schema = {key: value for key, value in plain.items() if key not in ("nullable", "readOnly", "required")}
    if not with_title:
        schema.pop("title", None)
    if schema.get("format") == "binary":
        del schema["format"]
    if "properties" in schema:
        schema["properties"] = {key: as_json_schema(each) for key, each in schema["properties"].items()}
        if required := [key for key in schema["properties"] if key in plain.get("required", ())]:
            schema["required"] = required
    if "items" in schema or schema.get("type") == "array":  # some providers refuse an array without `items`
        schema["items"] = as_json_schema(schema.get("items", {}))
    if others := schema.pop("additionalProperties", None):
        schema["additionalProperties"] = as_json_schema(others)
    if "anyOf" in schema:
        schema["anyOf"] = [as_json_schema(each) for each in schema["anyOf"]]
    return _with_null(schema) if plain.get("nullable") else schema


def _with_null(schema: dict[str, Any]) -> dict[str, Any]:
    if "enum" in schema:
        schema["anyOf"] = [{key: schema.pop(key) for key in ("type", "enum") if key in schema}]
    if "anyOf" in schema:
        schema["anyOf"].append({"type": "null"})
    if schema.get("type", "null") != "null":
        schema["type"] = [schema["type"], "null"]
    return schema
