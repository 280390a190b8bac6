"""Each operation's tool name, and which operations are wanted."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from brui.errors import ConfigError, suggest
from brui.sources.names import allowed_names, with_checksum
from brui.sources.openapi.document import METHODS, Endpoint, as_list


def tool_names(endpoints: Sequence[Endpoint], prefix: str) -> dict[Endpoint, str]:
    """Of all operations, so that a name does not depend on which others are included."""
    names = {each: _own_name(each) or _by_path(each) for each in endpoints}
    uses = Counter(names.values())
    names = {each: name if uses[name] == 1 else _by_path(each) for each, name in names.items()}
    allowed = allowed_names([prefix + name for name in names.values()])
    uses = Counter(allowed)
    return {
        each: name if uses[name] == 1 else with_checksum(name, str(each))
        for each, name in zip(names, allowed, strict=True)
    }


def _own_name(endpoint: Endpoint) -> str:
    """FastAPI makes an id of the function's name, the path and a method."""
    given = str(endpoint.described.get("operationId") or "")
    start, _, method = given.rpartition("_")
    path = re.sub(r"\W", "_", endpoint.path)
    # `get_items_get` is FastAPI's, but `items_get` is someone's own.
    return start.removesuffix(path) if method in METHODS and start.endswith(path) else given


def _by_path(endpoint: Endpoint) -> str:
    return "_".join([endpoint.method.lower(), *re.findall(r"[A-Za-z0-9_]+", endpoint.path)])


def selected(names: Mapping[Endpoint, str], include: Sequence[str] | None) -> dict[Endpoint, str]:
    """Raises ConfigError for an entry that matches nothing."""
    if include is None:
        return dict(names)
    known = {each: [name, str(each), *map(str, as_list(each.described.get("tags")))] for each, name in names.items()}
    wanted: set[Endpoint] = set()
    problems = []
    for entry in include:
        matches = _pattern(entry).fullmatch
        if not (found := {each for each, texts in known.items() if any(map(matches, texts))}):
            choices = dict.fromkeys(text for texts in known.values() for text in texts)
            problems.append(f"include: no operation matches {entry!r}. {suggest(entry, choices)}")
        wanted |= found
    if problems:
        raise ConfigError(*problems)
    return {each: name for each, name in names.items() if each in wanted}


def _pattern(entry: str) -> re.Pattern[str]:
    method, space, path = entry.partition(" /")
    written = f"{method.upper()} /{path}" if space else entry
    return re.compile(".*".join(map(re.escape, written.split("*"))))
