"""A plain copy of a tool's schema, for the model to read. Calls are still checked against the original."""

import math
import re
from typing import Any

from referencing import Registry, Resource
from referencing.exceptions import Unresolvable
from referencing.jsonschema import DRAFT202012

from brui.inference.sending.encoding import encoded

MAX_INLINED_SCHEMAS = 2000
"""References to references can multiply a small schema without bound."""
MAX_INLINED_DEPTH = 12

Schema = dict[str, Any]

_SERVES_REFERENCES = ("definitions", "discriminator", "id")
_HOLDS_A_SCHEMA = (
    *("additionalProperties", "unevaluatedProperties", "propertyNames", "additionalItems", "unevaluatedItems"),
    *("contains", "not", "if", "then", "else"),
)
_HOLDS_NAMED_SCHEMAS = ("properties", "patternProperties", "dependentSchemas")
_REFUSED_AT_THE_TOP = ("anyOf", "not", "enum", "const", "if", "then", "else")
_LOST_ON_OLLAMA = (
    *("format", "default", "pattern", "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"),
    *("minLength", "maxLength", "minItems", "maxItems"),
)


def plain_schema(schema: Schema, *, limits_in_words: bool = False) -> Schema:
    """An object with properties, without references, and without alternatives at the top.

    `limits_in_words` repeats formats, defaults and bounds in the descriptions, for a server that drops those keywords.
    """
    resolver = Registry().resolver_with_root(Resource.from_contents(schema, default_specification=DRAFT202012))
    plain = _Copier(limits_in_words).copy(schema, resolver, (id(schema),))
    properties, required = _all_properties(plain)
    choices = [", ".join(each.get("required", ())) for each in plain.get("anyOf", ())]
    if len(set(choices)) > 1 and all(choices):
        _note(plain, f"Give one of these sets: {'; or '.join(choices)}.")
    plain = {key: value for key, value in plain.items() if key not in _REFUSED_AT_THE_TOP}
    return plain | {"type": "object", "properties": properties} | ({"required": required} if required else {})


class _Copier:
    def __init__(self, limits_in_words: bool) -> None:
        self._limits_in_words = limits_in_words
        self._copied = 0

    def copy(self, schema: Any, resolver: Any, opened: tuple[int, ...]) -> Schema:
        """`opened` holds the targets of the references that lead here."""
        if not isinstance(schema, dict):
            return {}
        self._copied += 1
        if isinstance(schema.get("$id"), str):
            resolver = resolver.in_subresource(DRAFT202012.create_resource(schema))

        def part(inner: Any) -> Schema:
            return self._completed(self.copy(inner, resolver, opened))

        plain: Schema = {}
        for key, value in schema.items():
            if key in _HOLDS_NAMED_SCHEMAS:
                plain[key] = {name: part(each) for name, each in value.items() if each is not False}
            elif key in _HOLDS_A_SCHEMA and isinstance(value, dict):
                plain[key] = self.copy(value, resolver, opened)
            elif key in ("anyOf", "oneOf"):  # Ollama and strict modes know only the first
                plain["anyOf"] = [part(each) for each in value if each is not False] or [{}]
            elif key in ("items", "prefixItems") and isinstance(value, list):
                plain["prefixItems"] = list(map(part, value))
            elif key == "items":
                plain[key] = part(value)
            elif _is_worth_sending(key, value):
                plain[key] = value
        if isinstance(reference := schema.get("$ref") or schema.get("$dynamicRef"), str):
            plain = _merged(self._target(reference, resolver, opened), plain)
        for each in schema.get("allOf", ()):
            plain = _merged(self.copy(each, resolver, opened), plain)
        return plain

    def _target(self, reference: str, resolver: Any, opened: tuple[int, ...]) -> Schema:
        try:
            found = resolver.lookup(reference)
        except Unresolvable:
            return {}
        target = found.contents if isinstance(found.contents, dict) else {}
        kind = {"type": target["type"]} if "type" in target else {}
        if id(target) in opened:
            keys = f", with the keys {', '.join(target['properties'])}" if target.get("properties") else ""
            return kind | {"description": f"Of the same form as the value that holds it{keys}."}
        if "enum" not in target and (self._copied > MAX_INLINED_SCHEMAS or len(opened) > MAX_INLINED_DEPTH):
            return kind
        return self.copy(target, found.resolver, (*opened, id(target)))

    def _completed(self, plain: Schema) -> Schema:
        """Adds what providers insist on, without narrowing what may be sent."""
        kinds = plain.get("type") or ()
        if "const" in plain:
            plain["enum"] = [plain.pop("const")]
        if "object" in kinds and "properties" not in plain:
            plain["properties"] = {}
            plain.setdefault("additionalProperties", True)  # llama.cpp would otherwise allow only {}
        if positions := plain.get("prefixItems"):
            rest = [plain["items"]] if plain.get("items") else []
            distinct = _distinct([*positions, *rest])
            plain["items"] = distinct[0] if len(distinct) == 1 else {"anyOf": distinct}
            if len(distinct) == 1:
                del plain["prefixItems"]
        if "array" in kinds:
            plain.setdefault("items", {})
        if "pattern" in plain and not _is_a_common_pattern(plain["pattern"]):
            _note(plain, f"It matches the pattern {plain.pop('pattern')}")
        if self._limits_in_words:
            limits = [f"{key} {encoded(plain[key]).decode()}" for key in _LOST_ON_OLLAMA if plain.get(key) is not None]
            _note(plain, f"({', '.join(limits)})" if limits else "")
        return plain


def _is_worth_sending(key: str, value: Any) -> bool:
    is_of_an_old_draft = key in ("exclusiveMinimum", "exclusiveMaximum", "required") and isinstance(value, bool)
    has_no_json_form = isinstance(value, float) and not math.isfinite(value)
    is_inlined = key.startswith("$") or key in _SERVES_REFERENCES or key == "allOf"
    return not (is_of_an_old_draft or has_no_json_form or is_inlined)


def _is_a_common_pattern(pattern: str) -> bool:
    """OpenAI refuses a schema with JavaScript's own syntax, and llama.cpp one that is not anchored."""
    return pattern.startswith("^") and pattern.endswith("$") and not re.search(r"\\[pPk]|\\u\{|\(\?[<=!]", pattern)


def _merged(base: Schema, own: Schema) -> Schema:
    merged = base | own
    if "properties" in base and "properties" in own:
        ours, theirs = own["properties"], base["properties"]
        merged["properties"] = theirs | {name: _merged(theirs.get(name, {}), each) for name, each in ours.items()}
    if "required" in base and "required" in own:
        merged["required"] = _distinct([*base["required"], *own["required"]])
    if "description" in base and "description" in own:
        merged["description"] = " ".join(_distinct([own["description"], base["description"]]))
    return merged


def _all_properties(plain: Schema) -> tuple[dict[str, Schema], list[str]]:
    """Those of the schema and of its alternatives. Only what every alternative requires is required."""
    alternatives = [_all_properties(each) for each in plain.get("anyOf", ())]
    conditional = [_all_properties(plain[key]) for key in ("then", "else") if isinstance(plain.get(key), dict)]
    forms: dict[str, list[Schema]] = {}
    for properties, _ in (*alternatives, *conditional):
        for name, each in properties.items():
            forms.setdefault(name, []).append(each)
    own = plain.get("properties", {})
    others = {name: _any_of(each) for name, each in forms.items() if name not in own}
    shared = [name for _, names in alternatives[:1] for name in names if all(name in each for _, each in alternatives)]
    return own | others, _distinct([*plain.get("required", ()), *shared])


def _any_of(forms: list[Schema]) -> Schema:
    distinct = _distinct(forms)
    return distinct[0] if len(distinct) == 1 else {"anyOf": distinct}


def _distinct[T](values: list[T]) -> list[T]:
    return list({encoded(value): value for value in values}.values())


def _note(plain: Schema, sentence: str) -> None:
    if sentence:
        plain["description"] = f"{plain.get('description', '')} {sentence}".strip()
