"""Reads one operation: the tool that the model sees, and where each of its arguments goes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from pydantic_core import to_json

from brui.config import Tool
from brui.errors import ConfigError
from brui.sources.openapi.document import PLACEHOLDER, Document, Endpoint, Node, Unusable, as_list, as_node
from brui.sources.openapi.request import FORM, JSON, MULTIPART, Body, Layout, Slot, is_json
from brui.sources.openapi.schemas import Schemas, TooLarge, as_json_schema, shortened
from brui.sources.openapi.service import Service
from brui.sources.openapi.unions import Plain, as_one_object, without

MAX_DEPTH = 4
MAX_NESTED_CHARS = 8000
"""A tool's nested objects are described only as deep as fits in this."""
MAX_DESCRIPTION_CHARS = 400
MAX_LABEL_CHARS = 60

_MAX_ARGUMENT_NAME_CHARS = 56
_MAX_DEFAULTS = 5
_SWAGGER_STYLES = {"csv": ",", "ssv": " ", "tsv": "\t", "pipes": "|", "multi": None}
_DELIMITERS = {"spaceDelimited": " ", "pipeDelimited": "|"}


@dataclass(frozen=True, slots=True, eq=False)
class Operation:
    """An item for `Setup`'s list."""

    name: str
    label: str = field(repr=False)
    tool: Tool = field(repr=False)
    layout: Layout = field(repr=False)
    service: Service = field(repr=False)


class _Argument(NamedTuple):
    slot: Slot
    schema: Plain


class _Arguments(NamedTuple):
    named: list[_Argument]
    others: Plain | None
    """What the body takes beside its named properties."""

    def size(self) -> int:
        return len(to_json([self.others, *(each.schema for each in self.named)]))


class _WrittenBody(NamedTuple):
    media_type: str
    schema: Any
    is_required: bool


class OperationReader:
    def __init__(self, document: Document, service: Service) -> None:
        self._document = document
        self._service = service
        self._schemas = Schemas(document)

    def read(self, endpoint: Endpoint, name: str) -> Operation:
        """Raises Unusable."""
        if not (re.fullmatch(r"/[^?#]*", endpoint.path) and endpoint.path.isprintable()):
            raise Unusable("its path does not start with a slash, or holds more than a path")
        if not (described := self._document.resolved(endpoint.described)):
            raise Unusable("it is not described")
        parameters = self._parameters(endpoint)
        body = self._body(described, parameters)
        try:
            arguments = self._as_deep_as_fits(endpoint, list(filter(self._is_offered, parameters)), body)
            named = _by_free_name(arguments.named)
            function = {"name": name, "description": _description(described, name) or str(endpoint)}
            tool = Tool.parse({"function": function | {"parameters": _schema(named, arguments.others)}})
        except ConfigError, RecursionError:
            raise Unusable("its arguments nest too deeply") from None
        slots = {name: each.slot for name, each in named.items()}
        layout = Layout(endpoint.method, endpoint.path, slots, body and Body(body.media_type, body.is_required))
        return Operation(name, _label(described, name), tool, layout, self._service)

    def _parameters(self, endpoint: Endpoint) -> list[Node]:
        """An operation's own replace those of its path. One that only the path shows is a text."""
        in_path = PLACEHOLDER.findall(endpoint.path)
        found: dict[tuple[str, str], Node] = {("path", name): {"in": "path", "name": name} for name in in_path}
        written = [*endpoint.shared_parameters, *as_list(endpoint.described.get("parameters"))]
        for each in map(self._document.resolved, written):
            if "name" not in each or "in" not in each:
                raise Unusable("one of its parameters has no `name` or no `in`")
            if each["in"] != "path" or str(each["name"]) in in_path:
                found[str(each["in"]), str(each["name"])] = each
        return list(found.values())

    def _is_offered(self, parameter: Node) -> bool:
        place, name = parameter["in"], str(parameter["name"])
        return place in ("path", "query", "header") and self._service.lets_the_model_set(place, name)

    def _body(self, described: Node, parameters: list[Node]) -> _WrittenBody | None:
        consumes = [str(each) for each in as_list(described.get("consumes", self._document.root.get("consumes")))]
        if fields := {each["name"]: each for each in parameters if each["in"] == "formData"}:
            required = [name for name, each in fields.items() if each.get("required") is True]
            is_multipart = consumes == [MULTIPART] or any(each.get("type") == "file" for each in fields.values())
            schema = {"properties": fields, "required": required}
            return _WrittenBody(MULTIPART if is_multipart else FORM, schema, bool(required))
        if body := next((each for each in parameters if each["in"] == "body"), None):
            content: Node = dict.fromkeys(consumes or [JSON], body)
        else:
            body = self._document.resolved(described.get("requestBody"))
            content = as_node(body.get("content"))
        if not content:
            return None
        media_type = min(content, key=lambda each: (not is_json(str(each)), each != FORM, each != MULTIPART))
        written = self._document.resolved(content[media_type]).get("schema")
        plain_type = str(media_type).partition(";")[0].strip()
        if not re.fullmatch(r"[\w.+*-]+/[\w.+*-]+", plain_type, re.ASCII):
            raise Unusable("its body has no valid media type")
        is_any = "*" in plain_type
        sent_as = plain_type if not is_any else JSON if is_json(plain_type) else "text/plain"
        return _WrittenBody(sent_as, written, body.get("required") is True)

    def _as_deep_as_fits(self, endpoint: Endpoint, parameters: list[Node], body: _WrittenBody | None) -> _Arguments:
        arguments = self._arguments(endpoint, parameters, body, 0)
        max_size = arguments.size() + MAX_NESTED_CHARS
        for depth in range(1, MAX_DEPTH + 1):
            try:
                deeper = self._arguments(endpoint, parameters, body, depth)
            except TooLarge:
                break
            if deeper.size() > max_size or deeper == arguments:
                break
            arguments = deeper
        return arguments

    def _arguments(
        self, endpoint: Endpoint, parameters: list[Node], body: _WrittenBody | None, depth: int
    ) -> _Arguments:
        named = [self._parameter(each, depth) for each in parameters]
        if body is None:
            return _Arguments(named, None)
        schema = as_one_object(self._schemas.plain(body.schema, depth + 1))
        is_structured = is_json(body.media_type) or body.media_type in (FORM, MULTIPART)
        if is_structured and "properties" in schema and "anyOf" not in schema:
            named += _properties(schema, body, with_defaults=_has_telling_defaults(schema, endpoint.method))
            return _Arguments(named, schema.get("additionalProperties"))
        if not is_structured:
            if schema.get("type", "string") != "string":
                raise Unusable(f"its body is {body.media_type}, which brui cannot write")
            schema = {"type": "string", "description": f"The body, as {body.media_type}."} | schema
        elif not is_json(body.media_type):
            schema = {"type": "object"}
        # An object without writable properties may be just that, or a map. For the former, `{}` is sent.
        may_be_empty = "properties" in self._document.resolved(body.schema)
        return _Arguments(
            [*named, _Argument(Slot("body", "body", body.is_required and not may_be_empty), schema)], None
        )

    def _parameter(self, parameter: Node, depth: int) -> _Argument:
        place, content = parameter["in"], as_node(parameter.get("content"))
        slot = Slot(place, str(parameter["name"]), place == "path" or parameter.get("required") is True)
        if content:
            written, slot = as_node(next(iter(content.values()))).get("schema"), replace(slot, style="json")
        elif "schema" in parameter:
            written, slot = parameter["schema"], _styled(slot, parameter)
        else:  # Swagger 2 has the schema's keywords in the parameter itself
            delimiter = _SWAGGER_STYLES.get(str(parameter.get("collectionFormat")), ",")
            written, slot = {"type": "string", **parameter}, replace(slot, delimiter=delimiter)
        schema = self._schemas.plain(written, depth)
        if description := shortened(parameter.get("description")):
            schema = schema | {"description": description}
        return _Argument(slot, without(schema, "nullable") if place == "path" else schema)


def _styled(slot: Slot, parameter: Node) -> Slot:
    style = str(parameter.get("style") or ("form" if slot.place == "query" else "simple"))
    if style in ("label", "matrix"):
        raise Unusable(f"its parameter {slot.name!r} has the style {style}, which brui cannot write")
    if style == "deepObject":
        return replace(slot, style="deep")
    is_repeated = slot.place == "query" and parameter.get("explode", style == "form")
    return replace(slot, delimiter=None if is_repeated else _DELIMITERS.get(style, ","))


def _properties(schema: Plain, body: _WrittenBody, *, with_defaults: bool) -> Iterator[_Argument]:
    required = schema.get("required", ()) if body.is_required else ()
    for name, each in schema["properties"].items():
        slot = Slot("property", name, name in required)
        if body.media_type == MULTIPART and "binary" in (each.get("format"), each.get("items", {}).get("format")):
            content = {"type": "string", "description": "The file's content, as text."}
            yield _Argument(replace(slot, place="file"), content)
            file_name = {"type": "string", "description": "The file's name, with its extension."}
            yield _Argument(Slot("file_name", name, is_required=False), file_name)
        else:
            yield _Argument(slot, each if with_defaults else without(each, "default"))


def _has_telling_defaults(body: Plain, method: str) -> bool:
    """A question reads out the defaults. Dozens would bury it, and what a partial update leaves out stays as it is."""
    is_partial = method == "PATCH" or (method == "PUT" and not body.get("required"))
    return not is_partial and sum("default" in each for each in body["properties"].values()) <= _MAX_DEFAULTS


def _by_free_name(arguments: list[_Argument]) -> dict[str, _Argument]:
    """The first to want a name gets it. Anthropic's API allows only these characters."""
    named: dict[str, _Argument] = {}
    for each in arguments:
        wanted = f"{each.slot.name}_name" if each.slot.place == "file_name" else each.slot.name
        parts = re.findall(r"[A-Za-z0-9_.-]+", wanted)
        name = first_choice = "_".join(parts)[:_MAX_ARGUMENT_NAME_CHARS] or "value"
        place, number = each.slot.place if each.slot.place in ("path", "query", "header") else "body", 1
        while name in named:
            name, number = f"{place}_{first_choice}" if number == 1 else f"{first_choice}_{number}", number + 1
        named[name] = each
    return named


def _schema(arguments: dict[str, _Argument], others: Plain | None) -> dict[str, Any]:
    """It refuses unknown arguments, since many APIs would ignore them and report success."""
    schema = {
        "type": "object",
        "properties": {name: as_json_schema(each.schema, with_title=True) for name, each in arguments.items()},
        "additionalProperties": False if others is None else as_json_schema(others) or True,
    }
    required = [name for name, each in arguments.items() if each.slot.is_required]
    return schema | {"required": required} if required else schema


def _description(described: Node, name: str) -> str:
    summary, details = shortened(described.get("summary")), described.get("description")
    details = shortened(details, MAX_DESCRIPTION_CHARS)
    if not (summary and details):
        return summary or details
    if _letters(summary) == _letters(name) or details.startswith(summary):
        return details
    return f"{summary.rstrip('.')}. {details}"


def _letters(text: str) -> str:
    """The same for `add_task`, `addTask` and "Add Task"."""
    return "".join(filter(str.isalnum, text.lower()))


def _label(described: Node, name: str) -> str:
    summary = shortened(described.get("summary")).rstrip(".")
    if summary and len(summary) <= MAX_LABEL_CHARS:
        return summary
    return " ".join(re.findall(r"[A-Z]?[a-z0-9]+|[A-Z]+(?![a-z])", name)).capitalize() or name
