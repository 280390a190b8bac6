"""Two habits of the original proxy on which its files rely: it reads targets as text, and skips unknown keys."""

import os
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.constructor import SafeConstructor

from brui.config_file import place, read_document
from brui_server.monitor import log

# Takes `modle` for `model` and `max_body_bytes` for `maxBodyBytes`, but not `label` for `local`.
_MISSPELLED = 0.75


class _AsWritten(SafeConstructor):
    """Keeps a header of `0123` or a model of `3.10` from becoming another number."""


for _tag in ("int", "float", "bool", "timestamp"):
    _AsWritten.add_constructor(f"tag:yaml.org,2002:{_tag}", SafeConstructor.construct_yaml_str)


def read_config(path: str | os.PathLike[str]) -> dict[str, Any]:
    document, file = read_document(path), Path(path)
    # A pipe cannot be read twice.
    if "inference" in document and file.suffix.lower() != ".json" and file.is_file():
        yaml = YAML(typ="safe", pure=True)
        yaml.Constructor = _AsWritten
        document["inference"] = yaml.load(file.read_bytes())["inference"]
    return document


def without_foreign_keys(section: Mapping[str, Any], known: Sequence[str], *path: str) -> dict[str, Any]:
    """Drops unknown keys with a warning. One that resembles a `known` key stays, so that validation refuses it."""
    kept = {}
    for key, value in section.items():
        if str(key).startswith(("x-", ".")):
            continue
        if get_close_matches(str(key).lower(), known, cutoff=_MISSPELLED):
            kept[key] = value
        else:
            log.warning("%r is not a setting, and is ignored. Remove it, or begin it with x-.", place(*path, str(key)))
    return kept
