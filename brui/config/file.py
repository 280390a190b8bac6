"""Reads a YAML or JSON file into settings, and words the mistakes in them."""

import json
import os
import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, ClassVar, Self

from pydantic import AliasChoices, AliasGenerator, BaseModel, ConfigDict, ValidationError, model_validator
from pydantic.alias_generators import to_camel
from pydantic_core import InitErrorDetails, PydanticCustomError

from brui.errors import ConfigError, suggest
from brui.values import MAX_DEPTH, check_size, place

MAX_FILE_BYTES = 8 * 2**20
_JSON_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"?')
_COMMENT = r"//[^\n]*+|/\*.*?(?:\*/|\Z)"
_KEPT_OR_BLANKED = re.compile(
    rf"({_JSON_STRING.pattern}|[\[{{]\s*+,)|{_COMMENT}|,(?=(?>\s|{_COMMENT})*+[\]}}])", re.DOTALL
)

_camel = cache(to_camel)


class Settings(BaseModel):
    """Immutable, spelled in camelCase or snake_case, and strict about unknown keys."""

    model_config = ConfigDict(
        frozen=True,
        defer_build=True,
        hide_input_in_errors=True,
        allow_inf_nan=False,
        alias_generator=AliasGenerator(validation_alias=lambda name: AliasChoices(to_camel(name), name)),
    )

    misplaced: ClassVar[Mapping[str, str]] = {}
    """The fix for each unknown key that is no misspelling, but belongs elsewhere."""

    @model_validator(mode="wrap")
    @classmethod
    def _check_keys(cls, data: Any, validate: Any) -> Self:
        """Reports an unknown key with its likely spelling, beside the other mistakes."""
        found: list[tuple[tuple[int | str, ...], str]] = []
        if isinstance(data, Mapping):
            camel = {name: _camel(name) for name in cls.model_fields}
            for key in data:
                if key not in camel and key not in camel.values():
                    found.append(
                        ((str(key),), f"unknown key. {cls.misplaced.get(key) or suggest(key, camel.values())}")
                    )
                elif camel.get(key, key) != key and camel[key] in data:
                    found.append(((key,), f"also given as {camel[key]}. Keep one of them."))
            # In YAML, a key whose entries are all commented out holds null.
            data = {key: value for key, value in data.items() if value is not None}
        try:
            settings: Self = validate(data)
        except ValidationError as error:
            found += [(each["loc"], _wording(each)) for each in error.errors()]
        else:
            if not found:
                return settings
        details = [
            InitErrorDetails(type=PydanticCustomError("settings", "{text}", {"text": text}), loc=at, input=None)
            for at, text in found
        ]
        raise ValidationError.from_exception_data(cls.__name__, details, hide_input=True)

    @classmethod
    def parse(cls, data: Any) -> Self:
        """Validates `data`, raising one ConfigError that lists every mistake."""
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            raise ConfigError(*cls.problems(error)) from None

    @staticmethod
    def problems(error: ValidationError) -> list[str]:
        return [f"{place(*each['loc'])}: {_wording(each)}" for each in error.errors()]


def _wording(error: Mapping[str, Any]) -> str:
    if error["type"] == "missing":
        return "this key is required. Add it."
    if error["type"] == "model_type":
        return "should be a mapping of keys to values."
    if error["type"] in ("tuple_type", "list_type"):
        return "should be a list."
    if error["type"] == "string_type":
        return "should be a string. In YAML, put it in quotes."
    return str(error["msg"]).removeprefix("Value error, ").removeprefix("Input ")


def read_document(path: str | os.PathLike[str], *, as_written: bool = False) -> dict[str, Any]:
    """The mapping in a YAML or JSON file.

    With `as_written`, YAML's scalars other than null stay the text that was typed, such as `0123` or `3.10`.
    """
    from ruamel.yaml.error import YAMLError

    file = Path(path)
    try:
        if file.stat().st_size > MAX_FILE_BYTES:
            raise ValueError(f"it is larger than {MAX_FILE_BYTES // 2**20} MiB")
        if file.suffix.lower() in (".json", ".jsonc"):
            document = _read_json(file.read_bytes())
        else:
            document = _read_yaml(file.read_bytes(), as_written)
        check_size(document)
    except OSError as error:
        raise ConfigError(f"Cannot read {file}: {error.strerror}. Check the path.") from None
    except RecursionError:
        raise ConfigError(f"Cannot read {file}: it nests deeper than {MAX_DEPTH} levels.") from None
    except YAMLError as error:
        raise ConfigError(f"{file} is not valid YAML{_yaml_problem(error)}.") from None
    except ValueError as error:
        raise ConfigError(f"Cannot read {file}: {error}.") from None
    if document is None:
        raise ConfigError(f"{file} is empty, or holds only comments. Check the path, and that the file was saved.")
    if not isinstance(document, dict):
        raise ConfigError(f"{file} should hold a mapping of keys to values.")
    return document


def _read_yaml(text: bytes, as_written: bool) -> Any:
    from ruamel.yaml import YAML
    from ruamel.yaml.constructor import SafeConstructor

    class AsWritten(SafeConstructor):
        pass

    yaml = YAML(typ="safe", pure=True)
    if as_written:
        for tag in ("int", "float", "bool", "timestamp"):
            AsWritten.add_constructor(f"tag:yaml.org,2002:{tag}", SafeConstructor.construct_yaml_str)
        yaml.Constructor = AsWritten
    return yaml.load(text)


def _yaml_problem(error: Exception) -> str:
    # The library's own text quotes the line and duplicate values, which may hold a key.
    mark = getattr(error, "problem_mark", None)
    if mark is None:
        return f": {getattr(error, 'reason', 'unreadable')}. Save it as UTF-8"
    problem = str(getattr(error, "problem", "")).partition(" with value")[0]
    fix = "Keep one of them" if "duplicate key" in problem else "Check the indentation and the quotes"
    return f" at line {mark.line + 1}, column {mark.column + 1}: {problem}. {fix}"


def _read_json(content: bytes) -> Any:
    """With the comments and last commas that editors allow in their settings."""
    text = content.decode(json.detect_encoding(content))
    blanked = _KEPT_OR_BLANKED.sub(lambda match: match[1] or re.sub(".", " ", match[0]), text)
    try:
        return json.loads(blanked, object_pairs_hook=_without_duplicates)
    except json.JSONDecodeError as error:
        # How deep the parser goes before it gives up depends on the stack's size, and the message should not.
        structure = _JSON_STRING.sub("", error.doc[: error.pos])
        if sum(map(structure.count, "[{")) - sum(map(structure.count, "]}")) > MAX_DEPTH:
            raise RecursionError from None
        raise


def _without_duplicates(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping: dict[str, Any] = {}
    for key, value in pairs:
        if key in mapping:
            raise ValueError(f"the key {key!r} is given twice")
        mapping[key] = value
    return mapping
