"""A tool's JSON Schema: checked and compiled once, then asked about arguments."""

from collections.abc import Iterator
from datetime import datetime, time
from fractions import Fraction
from functools import cache
from itertools import islice
from typing import Any
from urllib.parse import urlsplit

from jsonschema import Draft202012Validator, FormatChecker, ValidationError, validators
from referencing import Registry, Resource
from referencing.exceptions import Unresolvable
from referencing.jsonschema import DRAFT202012

from brui.config.metaschema import check_schema
from brui.errors import ConfigError, suggest
from brui.values import cut, place

MAX_PROBLEMS = 5

# A registry that cannot retrieve: a `$ref` never reaches the network or the disk.
_CLOSED: Registry[Any] = Registry()

# Named one by one, since jsonschema's own choice depends on what else is installed. A time may lack its zone.
_FORMATS = FormatChecker(["date", "email", "ipv4", "ipv6", "regex", "uuid"])
_FORMATS.checks("date-time", ValueError)(
    lambda value: not isinstance(value, str) or bool(datetime.fromisoformat(value))
)
_FORMATS.checks("time", ValueError)(lambda value: not isinstance(value, str) or bool(time.fromisoformat(value)))
_FORMATS.checks("uri", ValueError)(lambda value: not isinstance(value, str) or bool(urlsplit(value).scheme))


class Schema:
    def __init__(self, schema: dict[str, Any]) -> None:
        """Raises ConfigError with problems that read well after the schema's place."""
        self.properties: dict[str, Any] = {}
        self.required: set[str] = set()
        try:
            dialect = validators.validator_for(schema, default=Draft202012Validator)
            check_schema(schema, dialect)
            if schema.get("type", "object") != "object":
                raise ConfigError("a tool's parameters should have `type: object`.")
            root = Resource.from_contents(schema, default_specification=DRAFT202012)
            resolver = _CLOSED.resolver_with_root(root)
            _resolve_all(root, resolver)
            self._collect(schema, resolver, always=True)
        except ValidationError as error:
            cause = error.context[0] if error.context else error
            where = place("", *error.absolute_path).lstrip(".")
            raise ConfigError(f"not a valid JSON Schema at {where}: {cut(cause.message, 200)}.") from None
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
                *(f"required names {name!r}, not a property. {suggest(name, self.properties)}" for name in stray)
            )
        self.defaults = {
            name: each["default"]
            for name, each in self.properties.items()
            if isinstance(each, dict) and "default" in each
        }
        self.optional = {
            name: _start_value(each) for name, each in self.properties.items() if name not in self.required
        }
        self._validator = _exact(dialect)(schema, registry=_CLOSED, format_checker=_FORMATS)

    def _collect(self, schema: Any, resolver: Any, *, always: bool) -> None:
        """Finds the arguments' names, also where the schema is composed of others."""
        if not isinstance(schema, dict):
            return
        self.properties = {**schema.get("properties", {}), **self.properties}
        if always:
            self.required.update(schema.get("required", ()))
        if "$ref" in schema:
            target = resolver.lookup(schema["$ref"])
            self._collect(target.contents, target.resolver, always=always)
        for keyword in ("allOf", "anyOf", "oneOf"):
            for branch in schema.get(keyword, ()):
                self._collect(branch, resolver, always=always and keyword == "allOf")

    def problems(self, arguments: dict[str, Any]) -> list[str]:
        try:
            errors = list(islice(self._validator.iter_errors(arguments), MAX_PROBLEMS))
        except RecursionError:
            return ["arguments: they nest too deeply to be checked"]
        return [f"{place('arguments', *error.absolute_path)}: {cut(error.message, 300)}" for error in errors]


def _start_value(schema: Any) -> Any:
    """What a form shows for an argument that was left out."""
    if not isinstance(schema, dict):
        return None
    if schema.get("default") is not None:
        return schema["default"]
    kinds = [each.get("type", ()) for each in (schema, *schema.get("anyOf", ())) if isinstance(each, dict)]
    return "" if any("string" in kind for kind in kinds) else None


def _resolve_all(resource: Resource[Any], resolver: Any) -> None:
    if isinstance(resource.contents, dict):
        for keyword in ("$ref", "$dynamicRef"):
            if keyword in resource.contents:
                resolver.lookup(resource.contents[keyword])
    for inner in resource.subresources():
        _resolve_all(inner, resolver.in_subresource(inner))


@cache
def _exact(dialect: Any) -> Any:
    """The dialect, but 19.99 is a multiple of 0.01, which binary floats deny."""

    def multiple_of(validator: Any, step: float, value: Any, _schema: Any) -> Iterator[ValidationError]:
        if validator.is_type(value, "number") and Fraction(str(value)) % Fraction(str(step)):
            yield ValidationError(f"{value!r} is not a multiple of {step}")

    return validators.extend(dialect, {"multipleOf": multiple_of})  # type: ignore[no-untyped-call]
