"""Tools as the model is shown them: Python signatures, which take half as many tokens as JSON Schema."""

import json
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from brui.errors import ModelError

Schema = Mapping[str, Any]

_TYPES = {"string": "str", "integer": "int", "number": "float", "boolean": "bool", "null": "None", "object": "dict"}
_FORMS = {"date": "YYYY-MM-DD", "time": "HH:MM", "date-time": "YYYY-MM-DDTHH:MM"}
_MAX_DEPTH = 5


@dataclass(frozen=True, slots=True, eq=False)
class Field:
    name: str
    schema: Schema
    """With no reference at its top, and without the null of an optional value."""
    is_required: bool

    @property
    def kind(self) -> str | None:
        """Its JSON type, if it has just one."""
        kind = self.schema.get("type")
        return kind if isinstance(kind, str) else None

    @property
    def choices(self) -> list[Any]:
        return [self.schema["const"]] if "const" in self.schema else list(self.schema.get("enum", ()))

    @property
    def is_date(self) -> bool:
        """Its schema or its description shows the form of one."""
        return "yy" in self.description.lower()

    @property
    def is_id(self) -> bool:
        return names_an_id(self.name)

    @property
    def description(self) -> str:
        parts = [self.schema.get("description"), _FORMS.get(self.schema.get("format", ""))]
        return " ".join(", ".join(str(part) for part in parts if part).split())


@dataclass(frozen=True, slots=True, eq=False)
class Tool:
    name: str
    description: str
    parameters: Schema
    fields: tuple[Field, ...]
    """The required ones come first."""


def read_tools(declared: Sequence[Mapping[str, Any]]) -> list[Tool]:
    try:
        return [_tool(each["function"]) for each in declared]
    except (KeyError, TypeError, AttributeError, ValueError, RecursionError) as error:
        raise ModelError("The embedded model reads only function tools with a JSON Schema.", status=400) from error


def _tool(function: Mapping[str, Any]) -> Tool:
    root = function.get("parameters") or {}
    fields = sorted(_fields(root, root), key=lambda field: not field.is_required)
    return Tool(function["name"], " ".join((function.get("description") or "").split()), root, tuple(fields))


def _fields(schema: Schema, root: Schema) -> list[Field]:
    schema = _resolved(schema, root)
    properties = dict(schema.get("properties", {}))
    for branch in (*schema.get("anyOf", ()), *schema.get("oneOf", ())):
        properties = _resolved(branch, root).get("properties", {}) | properties
    required = schema.get("required", ())
    return [Field(name, _resolved(each, root), name in required) for name, each in properties.items()]


def _resolved(schema: Any, root: Schema) -> dict[str, Any]:
    if not isinstance(schema, Mapping):
        return {}
    own = dict(schema)
    merged = list(own.pop("allOf", ()))
    if own.get("$ref", "").startswith("#"):
        target: Any = root
        for step in own.pop("$ref").split("/")[1:]:
            target = target[int(step) if isinstance(target, list) else step.replace("~1", "/").replace("~0", "~")]
        merged.append(target)
    for keyword in ("anyOf", "oneOf"):
        if len(others := [each for each in own.get(keyword, ()) if each != {"type": "null"}]) == 1:
            merged += others
            del own[keyword]
    if isinstance(own.get("type"), list) and len(kinds := set(own["type"]) - {"null"}) == 1:
        own["type"] = kinds.pop()
    for other in (_resolved(each, root) for each in merged):
        both = {"properties": other.get("properties", {}) | own.get("properties", {})}
        own = other | own | {key: value for key, value in both.items() if value}
        if required := [*other.get("required", ()), *own.get("required", ())]:
            own["required"] = list(dict.fromkeys(required))
    return own


def signatures(tools: Sequence[Tool]) -> str:
    """A description that several tools give to one field stands only once."""
    counts = Counter((field.name, field.description) for tool in tools for field in tool.fields)
    common = [pair for pair, count in counts.items() if pair[1] and count > 2]
    blocks = []
    for tool in tools:
        lines = [f"{tool.name}({', '.join(_parameter(field, tool.parameters) for field in tool.fields)})"]
        lines += [f"  {tool.description}"] if tool.description else []
        lines += (
            f"  {field.name}: {field.description}"
            for field in tool.fields
            if field.description and (field.name, field.description) not in common
        )
        blocks.append("\n".join(lines))
    if common:
        blocks.append("\n".join(["Common arguments:", *(f"  {name}: {description}" for name, description in common)]))
    return "\n\n".join(blocks)


def _parameter(field: Field, root: Schema) -> str:
    default = "" if field.is_required else f" = {literal(field.schema.get('default'))}"
    return f"{field.name}: {_type(field.schema, root, _MAX_DEPTH)}{default}"


def _type(schema: Schema, root: Schema, depth: int) -> str:
    field = Field("", _resolved(schema, root), is_required=True)
    schema = field.schema
    if field.choices:
        return " | ".join(map(literal, field.choices))
    if depth and (branches := schema.get("anyOf") or schema.get("oneOf")):
        return " | ".join(_type(branch, root, depth // 2) for branch in branches)
    if field.kind == "array":
        return f"list[{_type(schema['items'], root, depth - 1)}]" if depth and schema.get("items") else "list"
    if depth and (inner := _fields(schema, root)):
        pairs = (
            f'"{each.name}"{"" if each.is_required else "?"}: {_type(each.schema, root, depth // 2)}' for each in inner
        )
        return f"{{{', '.join(pairs)}}}"
    return _TYPES.get(field.kind or "", "Any")


def spoken(name: str) -> str:
    """`setLight` and `set_light` as "set light"."""
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))).lower()


def names_an_id(name: str) -> bool:
    return spoken(name).split()[-1:] in (["id"], ["ids"], ["uuid"])


def literal(value: Any) -> str:
    return repr(value) if value is None or isinstance(value, bool) else json.dumps(value, ensure_ascii=False)
