"""Checks that a schema is a JSON Schema, quickly enough for hundreds of tools."""

from functools import cache
from typing import Any
from urllib.parse import urljoin

from jsonschema import Draft202012Validator
from jsonschema_specifications import REGISTRY  # type: ignore[import-untyped]


def check_schema(schema: Any, dialect: Any) -> None:
    """As the dialect's own `check_schema`, but raises ValidationError."""
    metaschema = _flat_metaschema() if dialect is Draft202012Validator else dialect.META_SCHEMA
    for error in dialect(metaschema, format_checker=dialect.FORMAT_CHECKER).iter_errors(schema):
        raise error


@cache
def _flat_metaschema() -> dict[str, Any]:
    """That of 2020-12 as one document that contains itself.

    The original is seven documents, and following the references between them is most of the work of a check.
    """
    top: Any = Draft202012Validator.META_SCHEMA
    parts: list[Any] = [*(REGISTRY.contents(urljoin(top["$id"], each["$ref"])) for each in top["allOf"]), top]
    definitions = {name: rule for part in parts for name, rule in part.get("$defs", {}).items()}
    flat = {"type": top["type"]}

    def inlined(rule: Any) -> Any:
        if isinstance(rule, list):
            return list(map(inlined, rule))
        if not isinstance(rule, dict):
            return rule
        if "$dynamicRef" in rule:
            return flat
        target = inlined(definitions[rule["$ref"].rpartition("/")[2]]) if "$ref" in rule else {}
        return target | {keyword: inlined(value) for keyword, value in rule.items() if keyword != "$ref"}

    flat["properties"] = {keyword: inlined(rule) for part in parts for keyword, rule in part["properties"].items()}
    return flat
