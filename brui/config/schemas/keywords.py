"""jsonschema's validators, with exact decimals, JavaScript's patterns, and a bound on the time of each step."""

from collections.abc import Callable, Hashable, Iterator
from fractions import Fraction
from functools import cache
from itertools import islice
from typing import Any

from jsonschema import ValidationError, validators

from brui.config.schemas.allowance import tick

MAX_ERRORS_OF_A_KEYWORD = 100
MAX_MESSAGE_CHARS = 300
MAX_CAUSES = 500
"""Of one error, at all levels. Alternatives within alternatives would double them at each."""
_LONG = 200

Errors = Iterator[ValidationError]
Keyword = Callable[[Any, Any, Any, Any], Errors | None]


@cache
def bounded(dialect: Any) -> Any:
    own: dict[str, Keyword] = {
        "multipleOf": _multiple_of,
        "pattern": _pattern,
        "patternProperties": _pattern_properties,
        "additionalProperties": _additional_properties(dialect.VALIDATORS["additionalProperties"]),
        "uniqueItems": _unique_items,
    }
    keywords = {name: _timed(own.get(name, keyword)) for name, keyword in dialect.VALIDATORS.items()}
    extended = validators.extend(dialect, keywords)  # type: ignore[no-untyped-call]
    descend = extended.descend

    def descend_in_time(*arguments: Any, **named: Any) -> Any:
        tick()  # an empty schema has no keyword to do it
        return descend(*arguments, **named)

    extended.descend = descend_in_time
    return extended


def _timed(keyword: Keyword) -> Keyword:
    def check(validator: Any, rule: Any, value: Any, schema: Any) -> Errors:
        tick()
        if type(value) in _TICKING and len(value) > _LONG:
            value = _TICKING[type(value)](value)
        for error in islice(keyword(validator, rule, value, schema) or (), MAX_ERRORS_OF_A_KEYWORD):
            if len(error.message) > MAX_MESSAGE_CHARS:  # it quotes the whole value, and ends with what is wrong
                half = MAX_MESSAGE_CHARS // 2 - 3
                error.message = f"{error.message[:half]} ... {error.message[-half:]}"
                error.args = ()
            if error.context and sum(1 for _ in islice(_causes(error), MAX_CAUSES + 1)) > MAX_CAUSES:
                _forget_causes(error)
            yield error

    return check


def _causes(error: ValidationError) -> Errors:
    for cause in error.context or ():
        yield cause
        yield from _causes(cause)


def _forget_causes(error: ValidationError) -> None:
    """They point back at it, and would wait for the garbage collector."""
    for cause in list(_causes(error)):
        tick()
        cause.parent = None
    error.context, error.args = [], ()


def _with_ticks(kind: type) -> type:
    """Some keywords search a list for each item, with no step between at which they could be stopped."""

    def items(self: Any) -> Iterator[Any]:
        for item in kind.__iter__(self):  # type: ignore[attr-defined]
            tick()
            yield item

    return type(kind.__name__, (kind,), {"__iter__": items})


_TICKING = {kind: _with_ticks(kind) for kind in (list, dict)}


def _matches(pattern: str, text: str) -> bool:
    from brui.config.schemas.patterns import matches  # most applications have no pattern

    return matches(pattern, text)


def _multiple_of(validator: Any, step: float, value: Any, _schema: Any) -> Errors:
    """19.99 is a multiple of 0.01, which binary floats deny."""
    if validator.is_type(value, "number") and Fraction(str(value)) % Fraction(str(step)):
        yield ValidationError(f"{value!r} is not a multiple of {step}")


def _pattern(_validator: Any, pattern: str, value: Any, _schema: Any) -> Errors:
    if isinstance(value, str) and not _matches(pattern, value):
        yield ValidationError(f"{value!r} does not match {pattern!r}")


def _pattern_properties(validator: Any, rules: dict[str, Any], value: Any, _schema: Any) -> Errors:
    for key in value if isinstance(value, dict) else ():
        for pattern, rule in rules.items():
            if _matches(pattern, key):
                yield from validator.descend(value[key], rule, path=key, schema_path=pattern)


def _additional_properties(original: Keyword) -> Keyword:
    def check(validator: Any, rule: Any, value: Any, schema: Any) -> Errors | None:
        if isinstance(value, dict) and (patterns := schema.get("patternProperties")):
            value = {key: each for key, each in value.items() if not any(_matches(one, key) for one in patterns)}
        declared = schema.get("properties", {})
        if rule is False and isinstance(value, dict):  # the message would list them all
            value = dict.fromkeys(islice((key for key in value if key not in declared), MAX_ERRORS_OF_A_KEYWORD))
        return original(validator, rule, value, {"properties": declared})

    return check


def _unique_items(_validator: Any, is_asked: bool, value: Any, _schema: Any) -> Errors:
    """jsonschema compares each object with every other."""
    if is_asked and isinstance(value, list) and len({_identity(each) for each in value}) < len(value):
        yield ValidationError(f"{value!r} has non-unique elements")


def _identity(value: Any) -> Hashable:
    """Equal for equal JSON: 1 is 1.0, and is not true. Numbers become text, whose hashes cannot be made to collide."""
    tick()
    if isinstance(value, dict):
        return frozenset((key, _identity(each)) for key, each in value.items())
    if isinstance(value, list):
        return tuple(map(_identity, value))
    return repr(int(value) if isinstance(value, float) and value.is_integer() else value)
