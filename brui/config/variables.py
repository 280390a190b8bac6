"""`${NAME}` in a setting."""

import os
import re
from collections.abc import Mapping

from brui.errors import ConfigError

BRACED = re.compile(r"\$\{(?:env:)?(\w+)\}")
BRACED_OR_BARE = re.compile(r"\$\{(\w+)\}|\$([A-Za-z_]\w*)")
"""A proxy target's headers may also say `$NAME`."""


def variable_names(text: str, syntax: re.Pattern[str] = BRACED) -> list[str]:
    return list(dict.fromkeys(map(_name, syntax.finditer(text))))


def fill_variables(text: str, values: Mapping[str, str], syntax: re.Pattern[str] = BRACED) -> str:
    """Raises KeyError for a name without a value."""
    return syntax.sub(lambda match: values[_name(match)], text)


def expand_variables(text: str, where: str) -> str:
    """Fills them from the environment."""
    try:
        return fill_variables(text, os.environ)
    except KeyError as error:
        raise ConfigError(f"{where}: the environment variable {error.args[0]} is not set. Export it.") from None


def _name(match: re.Match[str]) -> str:
    return next(name for name in match.groups() if name)
