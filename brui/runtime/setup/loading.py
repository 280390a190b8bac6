"""Reads a configuration from what `Setup` was given."""

import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic.alias_generators import to_camel

from brui.config import ConfigSource, Configuration
from brui.config.file import read_document
from brui.config.mcp_files import SECTIONS
from brui.config.variables import expand_variables
from brui.errors import ConfigError
from brui.runtime.setup.mcp_settings import filled_servers, read_mcp_file

_OUTSIDE_SECTIONS = ("inference", "transcribe", "speech", "store", "openapi")
_EXPANDED_KEYS = (
    *("store", "api_key", "apiKey", "headers", "env", "model"),
    *("base_url", "baseUrl", "endpoint", "url", "document"),
)


def load_configuration(source: ConfigSource, problems: list[str]) -> Configuration:
    """The configuration without its wrong keys, so that one error can list the other mistakes too."""
    data = _data_of(source, problems)
    if isinstance(data, Mapping) and isinstance(data.get("mcp"), str | os.PathLike):
        data = {**data, "mcp": read_mcp_file(data["mcp"])}
    try:
        return Configuration.model_validate(data)
    except ValidationError as error:
        problems += Configuration.problems(error)
        paths = [each["loc"] for each in error.errors()]
    if any(path[:1] == ("mcp",) for path in paths):  # no server is started with only a part of its settings
        raise ConfigError(*problems)
    for path in paths:
        # Without one of its keys, `inference` would mean another model, with mistakes of its own.
        data = _without(data, path[:1] if path[:1] == ("inference",) else path)
    try:
        return Configuration.model_validate(data)
    except ValidationError:
        raise ConfigError(*problems) from None


def _data_of(source: ConfigSource, problems: list[str]) -> Configuration | Mapping[str, Any]:
    if isinstance(source, Configuration | Mapping):
        return source
    if not isinstance(source, str | os.PathLike):
        raise ConfigError(
            "The configuration should be a dict, a Configuration or the path of a file. "
            "Functions come second, as in Setup({}, [function])."
        )
    document = read_document(source)
    if _is_another_clients(document):
        document = {"mcp": document}
    if "mcp" in document:
        document["mcp"] = filled_servers(document["mcp"], Path(source))
    if Path(source).suffix.lower() not in (".json", ".jsonc"):
        problems += _blank_confirms(document.get("actions"))
    return document | {
        key: _expanded(document[key], key, expands=key in _EXPANDED_KEYS)
        for key in _OUTSIDE_SECTIONS
        if key in document
    }


def _is_another_clients(document: Mapping[str, Any]) -> bool:
    own_keys = {each for name in Configuration.model_fields for each in (name, to_camel(name))}
    return own_keys.isdisjoint(document) and any(isinstance(document.get(key), dict) for key in SECTIONS)


def _blank_confirms(actions: Any) -> Iterator[str]:
    """Any other key without a value counts as absent. This one would then let its action run unasked."""
    for number, action in enumerate(actions if isinstance(actions, list) else ()):
        if isinstance(action, dict) and action.get("confirm", False) is None:
            yield f"actions[{number}].confirm: it has no value. Write true or false, or remove it."


def _expanded(value: Any, where: str, *, expands: bool) -> Any:
    """With `${VAR}` replaced in and below the keys that allow it."""
    if isinstance(value, dict):
        return {
            key: _expanded(inner, f"{where}.{key}", expands=expands or key in _EXPANDED_KEYS)
            for key, inner in value.items()
        }
    return expand_variables(value, where) if expands and isinstance(value, str) else value


def _without(data: Any, path: Sequence[int | str]) -> Any:
    if not path:
        return data
    if isinstance(data, Mapping) and path[0] in data:
        rest = {key: value for key, value in data.items() if key != path[0]}
        return {**rest, path[0]: _without(data[path[0]], path[1:])} if path[1:] else rest
    if isinstance(data, list | tuple):
        return [_without(each, path[1:]) if number == path[0] else each for number, each in enumerate(data)]
    return data
