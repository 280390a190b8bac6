"""A tool as the decoder sees it: typed fields, a short signature, and the words that point to it."""

import itertools
import json
import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, time
from functools import cached_property, lru_cache
from typing import Any

from jsonschema import Draft202012Validator, FormatChecker, SchemaError
from jsonschema.validators import validator_for
from referencing import Registry
from referencing.exceptions import Unresolvable
from referencing.jsonschema import DRAFT202012

from brui.errors import ModelError
from brui.inference.local.units import Unit, unit_of_field
from brui.inference.local.words import VERB_KINDS, VERBS, content_stems, spoken, stems

_MAX_DEPTH = 5
_MAX_FIELDS = 2000
_PYTHON_TYPES = {"string": "str", "integer": "int", "number": "float", "boolean": "bool", "object": "dict"}
_RELATIVE = content_stems("delta offset increase decrease adjust relative step")
_READINGS = content_stems("report summary stats statistics status search query")
_NO_CONSTRAINTS = {"type", "title", "description", "default"}

# At least as strict as the runtime's checks, whatever optional packages jsonschema finds.
_FORMATS = FormatChecker(["date", "email", "ipv4", "ipv6", "regex", "uuid"])
_FORMATS.checks("date-time", ValueError)(lambda text: not isinstance(text, str) or bool(datetime.fromisoformat(text)))
_FORMATS.checks("time", ValueError)(
    lambda text: not isinstance(text, str) or (":" in text and bool(time.fromisoformat(text)))
)
_FORMATS.checks("uri")(lambda text: not isinstance(text, str) or bool(re.fullmatch(r"[a-z]+:[^\s\[\]]+", text)))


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
    is_item: bool = False

    def __post_init__(self) -> None:
        # References can multiply a small schema without end.
        if next(self.tool.field_count) > _MAX_FIELDS:
            raise ModelError(f"The tool {self.tool.name} has over {_MAX_FIELDS} fields. Simplify it.", status=400)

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
        for part in schema.pop("allOf", ()) if self.depth <= _MAX_DEPTH else ():
            more = Field(self.tool, self.name, part, depth=self.depth + 1).schema
            joined = {"required": [*schema.get("required", ()), *more.get("required", ())]}
            if "properties" in more:
                schema["properties"] = schema.get("properties", {}) | more["properties"]
            schema = more | schema | joined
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
        fields = [Field(self.tool, self.name, branch, self.required, self.depth + 1, self.is_item) for branch in listed]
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
        is_open |= isinstance(schema.get("items"), list)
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
        return Field(self.tool, self.name, self.schema.get("items"), True, self.depth + 1, is_item=True)

    @cached_property
    def as_string(self) -> "Field":
        return Field(self.tool, self.name, {"type": "string"}, self.required)

    @cached_property
    def description(self) -> str:
        return " ".join(str(self.schema.get("description", "")).split())

    @cached_property
    def label(self) -> str:
        return spoken(self.name) or self.name

    @cached_property
    def unit(self) -> Unit | None:
        return unit_of_field(self.label, self.description) if self.is_number else None

    @property
    def is_number(self) -> bool:
        return self.kind in ("integer", "number")

    @cached_property
    def examples(self) -> list[str]:
        """The values that the description quotes or lists."""
        quoted = re.findall(r"""(?<!\w)['"`]([^'"`]{1,40})['"`](?!\w)""", self.description)
        listed = re.search(
            r"(?i)(?:e\.g\.|such as|one of|either|can be|values[^.:]*:)[,:]? \(?([^.()]+)", self.description
        )
        items = re.split(r",? (?:or|and) |, ", listed[1]) if listed and not quoted else quoted
        return [item for item in map(str.strip, items) if item and item != "etc" and item.count(" ") < 3]

    @cached_property
    def defaults(self) -> list[Any]:
        """The schema's own, or the one that the description states. It may be null where that is allowed."""
        stated = re.search(r"(?i)\bdefaults? (?:value )?(?:is|to|:) ?(?:(\d+(?:\.\d+)?)\b|'([^']+)')", self.description)
        values = [self.schema["default"]] if "default" in self.schema else []
        values += [stated[2] or (float if "." in stated[1] else int)(stated[1])] if stated else []
        return list(filter(self.accepts, [*values, None] if self.kind != "any" else values))

    @cached_property
    def is_identifier(self) -> bool:
        """Also true where the description names the tool that gives the value."""
        pattern = r"^[^;]*\b(?:ids?|uuid|sku);|\b(?:from|by|via) `?[a-z]+(?:_[a-z]|(?-i:[A-Z]))"
        return self.kind != "enum" and self.says(pattern)

    @cached_property
    def is_free_choice(self) -> bool:
        """No other value implies where to go, what to look for or how much."""
        return self.is_item or self.says(
            r"^[^;]*\b(?:from|to|origin|source|destination|target|start|end|name|query|amount|date|time|\d)\b"
        )

    @cached_property
    def is_count(self) -> bool:
        return self.says(r"^[^;]*\b(?:quantity|qty|count|copies)\b")

    @cached_property
    def is_prose(self) -> bool:
        return self.says(r"^[^;]*(?:message|body|text|content|note|comment|description|feedback|review)")

    @cached_property
    def is_moment(self) -> bool:
        return self.says(r"^[^;]*\b(?:date|day|time|when|due|deadline);")

    @cached_property
    def is_code(self) -> bool:
        is_currency = self.says(r"^[^;]*currency;") and not self.says(r"\bname\b")
        return is_currency or self.says(
            r"(?:currency|country|airport|state) code|ticker|stock symbol|iata|iso.?(?:4217|3166)"
        )

    @cached_property
    def is_email(self) -> bool:
        return self.says(r"^[^;]*\be ?mails?(?: address(?:es)?)?;|; email;|^[^;]*;[^;]*; (?:\S+ ){0,2}e-?mail address")

    def says(self, pattern: str) -> bool:
        """Whether the name, the format or the description matches."""
        return bool(re.search(pattern, f"{self.label}; {self.schema.get('format', '')}; {self.description}", re.I))

    def accepts(self, value: Any) -> bool:
        # A sentence has hundreds of phrases, and most strings need no validator.
        is_any_string = self.schema.get("type") == "string" and self.schema.keys() <= _NO_CONSTRAINTS
        return (isinstance(value, str) and is_any_string) or bool(self._validator.is_valid(value))

    @cached_property
    def _validator(self) -> Any:
        return self.tool.validator.evolve(schema=self.declared if self.declared is not None else {})

    def walk(self) -> Iterator["Field"]:
        for branch in self.branches:
            yield branch
            for field in [branch.item] if branch.kind == "array" else branch.properties * (branch.kind == "object"):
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
        self.validator = validator(self.parameters, registry=Registry(), format_checker=_FORMATS)
        self.field_count = itertools.count()
        self.arguments = Field(self, self.name, self.parameters)
        self.fields = list(self.arguments.walk())[1:]

        self.name_stems = content_stems(self.name)
        self.purpose = self.name_stems | content_stems(self.description)
        self.choice_stems = content_stems(" ".join(str(c) for field in self.fields for c in field.choices))
        described = content_stems(" ".join(f"{field.name} {field.description}" for field in self.fields))
        self.vocabulary = self.purpose | self.choice_stems | described
        self.field_stems = content_stems(" ".join(field.name for field in self.fields))
        name, opening = stems(self.name), stems(self.description)[:1]
        # In `borrow_book` the verb is the word that the description starts with, although "book" is one too.
        self.verbs = frozenset(opening if opening == name[:1] else [s for s in name if s in VERBS][:1] + opening)
        self.kinds = {kind for kind, verbs in VERB_KINDS.items() if verbs & self.verbs}
        self.reads = bool(self.verbs & VERB_KINDS["read"]) or self.kinds == {"open"}
        self.reads |= self.kinds <= {"start"} and bool(self.name_stems & _READINGS)
        self.changes = bool(self.kinds) and not self.reads
        """Both are guesses from the verb, and an unknown verb gives neither."""
        self.is_imperative = opening == name[:1] or not opening
        self.takes_prose = any(field.is_prose for field in self.fields)
        self.is_relative = bool(_RELATIVE & self.vocabulary)
        named = (f"{f.label} ({', '.join(map(str, f.choices))})" if f.choices else f.label for f in self.fields)
        self.summary = f"{spoken(self.name)}. {self.description} {', '.join(named)}"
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
        except (SchemaError, Unresolvable, KeyError, TypeError, AttributeError, RecursionError) as error:
            raise ModelError(
                f"Tool {number} is not a function with a name and a self-contained JSON schema.", status=400
            ) from error
    return Toolbox(tools)
