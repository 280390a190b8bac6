"""An action's `message`. Placeholders are plain look-ups in JSON, and are never evaluated."""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from brui.errors import suggest
from brui.values import in_words, lacks_a_part

_TOKEN = re.compile(r"\{\{|\}\}|\{([^{}]*)\}")
_PATH = re.compile(r"(\.[\w -]+)*")


def template_problems(template: str, arguments: Collection[str]) -> Iterator[str]:
    for match in _TOKEN.finditer(template):
        if match[1] is None or match[1] in arguments:
            continue
        root = re.split(r"[.\[:!]", match[1])[0]
        if root != "result" and root not in arguments:
            yield f"nothing can fill {match[0]}. {suggest(root, [*arguments, 'result'])}"
        elif not _PATH.fullmatch(match[1], len(root)):
            yield f"nothing can fill {match[0]}. Write {{{root}}} or {{{root}.key}}, without format or code."


def shows_result(template: str) -> bool:
    return any(match[1] == "result" for match in _TOKEN.finditer(template))


def fill(template: str, arguments: Mapping[str, Any], result: Any) -> str | None:
    """The message, or None if a placeholder has no value."""
    values = {"result": result, **arguments}

    def replace(match: re.Match[str]) -> str:
        if match[1] is None:
            return match[0][0]
        value: Any = values
        for key in [match[1]] if match[1] in values else match[1].split("."):
            if isinstance(value, list) and key.isdecimal():
                value = value[int(key)]
            else:
                value = value[key] if isinstance(value, dict) else None
        if value is None or value == [] or lacks_a_part(words := in_words(value)):
            raise LookupError
        return words

    try:
        return _TOKEN.sub(replace, template).strip() or None
    except LookupError, ValueError:  # the latter, for an index too long for `int`
        return None
