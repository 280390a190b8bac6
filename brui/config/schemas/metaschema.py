"""Checks that a schema is a JSON Schema, quickly enough for hundreds of tools."""

from functools import cache
from typing import Any
from urllib.parse import urljoin

from jsonschema_specifications import REGISTRY  # type: ignore[import-untyped]

from brui.config.schemas.formats import SCHEMA_FORMATS
from brui.config.schemas.keywords import bounded


def check_schema(schema: Any, dialect: Any) -> None:
    """As the dialect's own `check_schema`, but raises ValidationError."""
    for error in bounded(dialect)(_flat_metaschema(dialect), format_checker=SCHEMA_FORMATS).iter_errors(schema):
        raise error


@cache
def _flat_metaschema(dialect: Any) -> dict[str, Any]:
    """One document that contains itself.

    That of 2020-12 is seven documents, and following the references between them is most of the work of a check. Each
    reference would also lead from our validator back to jsonschema's own.
    """
    top: Any = dialect.META_SCHEMA
    others = [REGISTRY.contents(urljoin(top["$id"], each["$ref"])) for each in top.get("allOf", ())]
    parts: list[Any] = [*others, top]
    definitions = {
        name: rule for part in parts for name, rule in part.get("$defs", part.get("definitions", {})).items()
    }
    flat = {"type": top["type"]}

    def inlined(rule: Any) -> Any:
        if isinstance(rule, list):
            return list(map(inlined, rule))
        if not isinstance(rule, dict):
            return rule
        if "$dynamicRef" in rule or "$recursiveRef" in rule or rule.get("$ref") == "#":
            return flat
        target = inlined(definitions[rule["$ref"].rpartition("/")[2]]) if "$ref" in rule else {}
        return target | {keyword: inlined(value) for keyword, value in rule.items() if keyword != "$ref"}

    flat["properties"] = {keyword: inlined(rule) for part in parts for keyword, rule in part["properties"].items()}
    return flat
