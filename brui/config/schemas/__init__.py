"""A tool's JSON Schema: checked and compiled once, then asked about arguments.

On the event loop, do either through `in_time`.
"""

from itertools import islice
from typing import Any

from jsonschema import Draft3Validator, Draft202012Validator, ValidationError, validators
from referencing import Registry, Resource
from referencing.exceptions import Unresolvable
from referencing.jsonschema import specification_with

from brui.config.schemas.allowance import TooSlow, in_time, tick
from brui.config.schemas.formats import ARGUMENT_FORMATS
from brui.config.schemas.keywords import MAX_ERRORS_OF_A_KEYWORD, bounded
from brui.config.schemas.mending import Mends, apply_mends, mends_for
from brui.config.schemas.metaschema import check_schema
from brui.errors import ConfigError, suggest
from brui.values import cut, json_copy, place

__all__ = ["Schema", "in_time"]

MAX_PROBLEMS = 5

# A registry that cannot retrieve: a `$ref` never reaches the network or the disk.
_CLOSED: Registry[Any] = Registry()


class Schema:
    def __init__(self, schema: dict[str, Any]) -> None:
        """Raises ConfigError with problems that read well after the schema's place."""
        self.properties: dict[str, Any] = {}
        self.required: set[str] = set()
        try:
            dialect = validators.validator_for(schema, default=Draft202012Validator)
            if dialect is Draft3Validator:
                raise ConfigError("draft 3 of JSON Schema is not supported. Use a later one.")
            check_schema(schema, dialect)
            schema = _without_dialects(schema)
            if schema.get("type", "object") != "object":
                raise ConfigError("a tool's parameters should have `type: object`.")
            root = _resource(schema, dialect)
            registry = _CLOSED.with_resource(root.id() or "", root).crawl()  # once, not at each look-up
            resolver = registry.resolver(root.id() or "")
            _check_parts(root, resolver, dialect)
            self._collect(schema, resolver, set(), always=True)
        except ValidationError as error:
            cause = error.context[0] if error.context else error
            where = place("", *error.absolute_path).lstrip(".")
            raise ConfigError(f"not a valid JSON Schema at {where}: {cut(cause.message, 200)}.") from None
        except TooSlow:
            raise ConfigError("the schema takes too long to check. Make it smaller.") from None
        except Unresolvable as error:
            raise ConfigError(
                f"the $ref {error.ref!r} points at nothing in this schema. Copy its target under $defs."
            ) from None
        except ConfigError:
            raise
        except AttributeError, TypeError, ValueError:
            raise ConfigError("not a valid JSON Schema. Check its $schema and each $ref.") from None
        except RecursionError:
            raise ConfigError("a $ref leads back to itself and never to a schema.") from None
        if self.properties and (stray := sorted(self.required - self.properties.keys())):
            raise ConfigError(
                *(f"required names {name!r}, not a property. {suggest(name, self.properties)}" for name in stray[:5])
            )
        self.defaults = {
            name: each["default"]
            for name, each in self.properties.items()
            if isinstance(each, dict) and "default" in each
        }
        self.optional = {
            name: _start_value(each) for name, each in self.properties.items() if name not in self.required
        }
        self._validator = bounded(dialect)(schema, registry=registry, format_checker=ARGUMENT_FORMATS)

    def _collect(self, schema: Any, resolver: Any, finished: set[tuple[int, bool]], *, always: bool) -> None:
        """Finds the arguments' names, also where the schema is composed of others."""
        tick()
        if not isinstance(schema, dict) or (id(schema), always) in finished:
            return
        self.properties = {**schema.get("properties", {}), **self.properties}
        if always:
            self.required.update(schema.get("required", ()))
        if "$ref" in schema:
            target = resolver.lookup(schema["$ref"])
            self._collect(target.contents, target.resolver, finished, always=always)
        for keyword in ("allOf", "anyOf", "oneOf"):
            for branch in schema.get(keyword, ()):
                self._collect(branch, resolver, finished, always=always and keyword == "allOf")
        finished.add((id(schema), always))

    def problems(self, arguments: dict[str, Any]) -> list[str]:
        return self.read(arguments, mends=False)[1]

    def read(self, arguments: dict[str, Any], *, mends: bool = True) -> tuple[dict[str, Any], list[str]]:
        """A model's arguments as they were meant, and what is still wrong with them."""
        try:
            while errors := list(islice(self._validator.iter_errors(arguments), MAX_ERRORS_OF_A_KEYWORD)):
                found: Mends = {at: it for error in errors if mends for at, it in mends_for(error).items()}
                if not found:
                    break
                arguments = json_copy(arguments)
                apply_mends(arguments, found)
        except RecursionError:
            return arguments, ["arguments: they nest too deeply to be checked"]
        except TooSlow:
            return arguments, ["arguments: checking them takes too long. A text may be far from its pattern"]
        except ValueError as error:  # older drafts do not check the keys of patternProperties
            return arguments, [f"arguments: they cannot be checked: {error}"]
        return arguments, [
            f"{place('arguments', *each.absolute_path)}: {each.message}" for each in errors[:MAX_PROBLEMS]
        ]


def _start_value(schema: Any) -> Any:
    """What a form shows for an argument that was left out."""
    if not isinstance(schema, dict):
        return None
    if schema.get("default") is not None:
        return schema["default"]
    kinds = [each.get("type", ()) for each in (schema, *schema.get("anyOf", ())) if isinstance(each, dict)]
    return "" if any("string" in kind for kind in kinds) else None


def _without_dialects(value: Any) -> Any:
    """A copy. At each `$schema`, jsonschema would go back to its own validator, which has no bounds."""
    tick()
    if isinstance(value, dict):
        kept = (key for key in value if key != "$schema" or not isinstance(value[key], str))
        return {key: _without_dialects(value[key]) for key in kept}
    return list(map(_without_dialects, value)) if isinstance(value, list) else value


def _check_parts(root: Resource[Any], resolver: Any, dialect: Any) -> None:
    """Each reference leads to a schema, also one that points outside the places that the metaschema covers."""
    seen: set[int] = set()
    keywords: set[str] = set()
    targets: list[Any] = []

    def visit(resource: Resource[Any], resolver: Any) -> None:
        tick()
        seen.add(id(resource.contents))
        if isinstance(schema := resource.contents, dict):
            keywords.update(schema)
            targets.extend(resolver.lookup(schema[each]) for each in ("$ref", "$dynamicRef") if each in schema)
        for inner in resource.subresources():
            visit(inner, resolver.in_subresource(inner))

    visit(root, resolver)
    while targets:
        if id((target := targets.pop()).contents) not in seen:
            check_schema(target.contents, dialect)
            visit(_resource(target.contents, dialect), target.resolver)
    if {"patternProperties", "unevaluatedProperties"} <= keywords:  # jsonschema would match with Python's `re`
        raise ConfigError("patternProperties cannot stand beside unevaluatedProperties. Use additionalProperties.")


def _resource(schema: Any, dialect: Any) -> Resource[Any]:
    return specification_with(dialect.META_SCHEMA["$schema"]).create_resource(schema)
