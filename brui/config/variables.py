"""`${NAME}` and `${NAME:-fallback}` in a setting."""

import os
import re
from collections.abc import Mapping

from brui.errors import ConfigError

BRACED = re.compile(r"\$\{(?:env:)?(\w+)(?::-(?P<fallback>[^{}]*))?\}")
BRACED_OR_BARE = re.compile(r"\$\{(\w+)\}|\$([A-Za-z_]\w*)")
"""A proxy target's headers may also say `$NAME`."""


def variable_names(text: str, syntax: re.Pattern[str] = BRACED) -> list[str]:
    return list(dict.fromkeys(map(_name, syntax.finditer(text))))


def fill_variables(text: str, values: Mapping[str, str], syntax: re.Pattern[str] = BRACED) -> str:
    """Raises KeyError for a name without a value."""

    def value(match: re.Match[str]) -> str:
        fallback = match.groupdict().get("fallback")
        return values[_name(match)] if fallback is None else values.get(_name(match)) or fallback

    return syntax.sub(value, text)


def expand_variables(text: str, where: str, values: Mapping[str, str] = os.environ) -> str:
    """Raises ConfigError."""
    try:
        return fill_variables(text, values)
    except KeyError as error:
        raise ConfigError(f"{where}: the environment variable {error.args[0]} is not set. Export it.") from None


def _name(match: re.Match[str]) -> str:
    return next(name for name in match.groups() if name)
