"""The registry of models, recognisers, voices and voice detectors."""

from collections.abc import Callable
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any

from brui.errors import ConfigError, UsageError, suggest

ENTRY_POINT_GROUP = "brui.providers"

_registered: dict[str, Callable[..., Any]] = {}


def register_provider(name: str, factory: Callable[..., Any]) -> None:
    """Makes `factory` available under `name`, which must be free."""
    if has_provider(name):
        raise UsageError(f"A provider named {name!r} already exists. Choose another name.")
    _registered[name] = factory


def create_provider(name: str, /, **options: Any) -> Any:
    """A new instance on every call."""
    if not has_provider(name):
        raise ConfigError(f"There is no provider named {name!r}. {suggest(name, list_providers())}")
    factory = _registered.get(name) or _installed()[name].load()
    return factory(**options)


def has_provider(name: str) -> bool:
    return name in _registered or name in _installed()


def list_providers() -> list[str]:
    return sorted({*_registered, *_installed()})


@cache
def _installed() -> dict[str, EntryPoint]:
    return {point.name: point for point in entry_points(group=ENTRY_POINT_GROUP)}
