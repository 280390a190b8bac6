"""A tool as the decoder sees it: typed fields, a short signature, and the words that point to it."""

import json
import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from jsonschema import Draft202012Validator, FormatChecker, SchemaError
from jsonschema.validators import validator_for
from referencing import Registry
from referencing.exceptions import Unresolvable
from referencing.jsonschema import DRAFT202012

from brui.errors import ModelError
from brui.inference.local.quantities import SECONDS
from brui.inference.local.words import VERB_KINDS, VERBS, content_stems, spoken, stems

_MAX_DEPTH = 5
_PYTHON_TYPES = {"string": "str", "integer": "int", "number": "float", "boolean": "bool", "object": "dict"}
_CONSTRAINTS = {"format", "pattern", "minLength", "maxLength"}


def literal(value: Any) -> str:
    return repr(value) if value is None or isinstance(value, bool) else json.dumps(value, ensure_ascii=False)


@dataclass(frozen=True, eq=False)
class Field:
    """A place for one value: a tool's arguments, one of them, or an item of a list."""

    tool: "Tool"
    name: str
    declared: Any
    required: bool = True
    depth: int = 0

    @cached_property
    def schema(self) -> dict[str, Any]:
        """With references followed, and without the null of an optional value."""
        schema = dict(self.declared) if isinstance(self.declared, dict) else {}
        for _ in range(_MAX_DEPTH):
            if "$ref" in schema:
                schema = self.tool.follow(schema.pop("$ref")) | schema
            for key in ("anyOf", "oneOf", "allOf"):
                branches = [b for b in schema.get(key, ()) if isinstance(b, dict) and b.get("type") != "null"]
                if len(branches) == 1:
                    del schema[key]
                    schema = branches[0] | schema
        return schema

    @cached_property
    def branches(self) -> list["Field"]:
        """The alternatives of a union, or the field itself."""
        kinds = self.schema.get("type")
        listed = [self.schema | {"type": kind} for kind in kinds] if isinstance(kinds, list) else []
        if "properties" not in self.schema:
            listed = listed or self.schema.get("anyOf") or self.schema.get("oneOf") or []
        if not listed or self.depth > _MAX_DEPTH:
            return [self]
        fields = [Field(self.tool, self.name, branch, self.required, self.depth + 1) for branch in listed]
        return [leaf for field in fields for leaf in field.branches if leaf.kind != "null"] or [self]

    @cached_property
    def kind(self) -> str:
        """A JSON type, "enum", or "any" for what has no shape that can be filled in step by step."""
        schema = self.schema
        if "enum" in schema or "const" in schema:
            return "enum"
        kind = schema.get("type", "object" if "properties" in schema else "any")
        if isinstance(kind, list):
            kinds = [name for name in kind if name != "null"]
            kind = kinds[0] if len(kinds) == 1 else "any"
        is_open = (kind == "object" and not schema.get("properties")) or "prefixItems" in schema
        return "any" if (is_open and self.depth) or self.depth > _MAX_DEPTH else str(kind)

    @cached_property
    def choices(self) -> list[Any]:
        listed = [self.schema["const"]] if "const" in self.schema else self.schema.get("enum", [])
        return [value for value in listed if value is not None]

    @cached_property
    def properties(self) -> list["Field"]:
        required = self.schema.get("required", [])
        declared = self.schema.get("properties", {})
        declared = declared | {name: {} for name in required if name not in declared}
        return [Field(self.tool, name, sub, name in required, self.depth + 1) for name, sub in declared.items()]

    @cached_property
    def item(self) -> "Field":
        return Field(self.tool, self.name, self.schema.get("items"), True, self.depth + 1)

    @cached_property
    def description(self) -> str:
        return " ".join(str(self.schema.get("description", "")).split())

    @cached_property
    def label(self) -> str:
        return spoken(self.name) or self.name

    @cached_property
    def time_unit(self) -> str:
        named = re.sub(r"\bms\b", "millisecond", re.sub(r"\b(min|sec)s\b", r"\1", self.label))
        for text in (named, self.description.lower()):
            if units := re.findall(rf"(?<!per )\b({'|'.join(SECONDS)})s?\b", text):
                return str(units[0]) if len(set(units)) == 1 else ""
        return ""

    def says(self, pattern: str) -> bool:
        """Whether the name, the format or the description matches."""
        return bool(re.search(pattern, f"{self.label}; {self.schema.get('format', '')}; {self.description}", re.I))

    def accepts(self, value: Any) -> bool:
        if isinstance(value, str) and self.schema.get("type") == "string" and self.kind == "string":
            if not _CONSTRAINTS & self.schema.keys():
                return True
        return self._validator.is_valid(value)

    @cached_property
    def _validator(self) -> Any:
        return self.tool.validator.evolve(schema=self.declared if self.declared is not None else {})

    def walk(self) -> Iterator["Field"]:
        for branch in self.branches:
            yield branch
            inner = {"object": lambda f: f.properties, "array": lambda f: [f.item]}.get(branch.kind)
            for field in inner(branch) if inner else ():
                yield from field.walk()

    def annotation(self) -> str:
        if self.branches != [self]:
            return " | ".join(branch.annotation() for branch in self.branches)
        if self.kind == "enum":
            return " | ".join(map(literal, self.choices))
        if self.kind == "array":
            return f"list[{self.item.annotation()}]"
        if self.kind == "object":
            return "{" + ", ".join(f"{literal(f.name)}: {f.annotation()}" for f in self.properties) + "}"
        return _PYTHON_TYPES.get(self.kind, "Any")


class Tool:
    def __init__(self, function: Mapping[str, Any]) -> None:
        self.name: str = function["name"]
        self.description = " ".join((function.get("description") or "").split())
        self.parameters = {"type": "object", **(function.get("parameters") or {})}
        validator = validator_for(self.parameters, Draft202012Validator)
        validator.check_schema(self.parameters)
        self.validator = validator(self.parameters, registry=Registry(), format_checker=FormatChecker())
        self.arguments = Field(self, self.name, self.parameters)
        self.fields = list(self.arguments.walk())[1:]

        self.name_stems = content_stems(self.name)
        self.purpose = self.name_stems | content_stems(self.description)
        self.choice_stems = content_stems(" ".join(str(c) for field in self.fields for c in field.choices))
        described = content_stems(" ".join(f"{field.name} {field.description}" for field in self.fields))
        self.vocabulary = self.purpose | self.choice_stems | described
        self.field_stems = content_stems(" ".join(field.name for field in self.fields))
        own_verbs = [s for s in stems(self.name) if s in VERBS][:1] + stems(self.description)[:1]
        self.verbs = frozenset(own_verbs)
        self.kinds = {kind for kind, verbs in VERB_KINDS.items() if verbs & self.verbs}
        self.only_reads = (
            not self.kinds & {"add", "remove", "change", "start", "stop", "send"} or own_verbs[0] in VERB_KINDS["read"]
        )
        self.like_verbs = self.verbs.union(*(VERB_KINDS[kind] for kind in self.kinds))

    def follow(self, reference: str) -> dict[str, Any]:
        target = Registry().resolver_with_root(DRAFT202012.create_resource(self.parameters)).lookup(reference).contents
        return dict(target) if isinstance(target, dict) else {}

    @cached_property
    def signature(self) -> str:
        fields = self.arguments.properties
        listed = ", ".join(f"{f.name}: {f.annotation()}{'' if f.required else ' = None'}" for f in fields)
        # Each token of the prompt costs time, so a description that only repeats the name is left out.
        notes = [
            f"{f.name}: {f.description[:160]}"
            for f in fields
            if content_stems(f.description) - content_stems(f.name) - self.purpose
        ]
        return "\n  ".join([f"{self.name}({listed})", *filter(None, [self.description[:400]]), *notes])


class Toolbox:
    def __init__(self, tools: Sequence[Tool]) -> None:
        self.tools = list(tools)
        self._users = Counter(stem for tool in tools for stem in tool.vocabulary)

    def fit(self, tool: Tool, said: Iterable[str]) -> float:
        """How strongly the stems point to `tool`. One word of its name that no other tool has counts 1."""
        score = 0.0
        for stem in set(said):
            if stem in tool.vocabulary:
                place = 1 if stem in tool.name_stems else 0.7 if stem in tool.purpose | tool.choice_stems else 0.3
                score += place * (0.5 if stem in VERBS and stem in tool.verbs else 1) * self._rarity(stem)
            elif stem in tool.like_verbs:
                score += 0.2
        return score

    def _rarity(self, stem: str) -> float:
        return math.log(1 + len(self.tools) / self._users[stem]) / math.log(1 + len(self.tools))


def toolbox(tools: Sequence[Mapping[str, Any]]) -> Toolbox:
    return _toolbox(json.dumps(list(tools), default=dict))


@lru_cache(maxsize=8)
def _toolbox(declared: str) -> Toolbox:
    tools = []
    for number, tool in enumerate(json.loads(declared), 1):
        try:
            tools.append(Tool(tool["function"]))
        except (SchemaError, Unresolvable, KeyError, TypeError, AttributeError) as error:
            raise ModelError(
                f"Tool {number} is not a function with a name and a self-contained JSON schema.", status=400
            ) from error
    return Toolbox(tools)
