"""Tells whether a filled-in path belongs to another operation than the one that it was written for."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from brui.sources.openapi.document import PLACEHOLDER, Endpoint


class _Template:
    def __init__(self, path: str) -> None:
        self.path = path
        self._texts = PLACEHOLDER.split(_tidy(path))[0::2]
        self.depth = _tidy(path).count("/")
        self.fixed_chars = sum(map(len, self._texts))

    def matches(self, path: str) -> bool:
        return path.startswith(self._texts[0]) and bool(self._pattern.fullmatch(path))

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        return re.compile("[^/]+".join(map(re.escape, self._texts)))


class Paths:
    def __init__(self, endpoints: Iterable[Endpoint]) -> None:
        self._templates: defaultdict[str, dict[str, _Template]] = defaultdict(dict)
        for each in endpoints:
            self._templates[each.method][each.path] = _Template(each.path)

    def other_match(self, method: str, template: str, filled: str) -> str | None:
        """As `/items/all` is for `/items/{name}`, or `/items/{id}/purge` for the name `1/purge`."""
        templates, path = self._templates[method], _tidy(filled)
        own = templates[template]
        rivals = (each for each in templates.values() if each.depth != own.depth or each.fixed_chars > own.fixed_chars)
        return next((each.path for each in rivals if each.matches(path)), None)


def _tidy(path: str) -> str:
    """Without the slashes that many servers ignore."""
    return "".join(f"/{part}" for part in path.split("/") if part)
