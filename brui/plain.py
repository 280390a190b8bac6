"""Rows, arrays and data frames as plain data. They are known by their methods, so no library is imported."""

from collections.abc import Iterable, Mapping, Sequence, Set, ValuesView
from dataclasses import dataclass
from itertools import islice
from types import SimpleNamespace
from typing import Any

MAX_CELLS = 100_000
"""Of one array or table. The model reads far fewer, and the application has the object itself."""

_SAMPLE_DEPTH = 4
_SAMPLE_KEYS = 32


class NotData(Exception):
    """Nobody has said which of the object's attributes may be shown."""


@dataclass(frozen=True, slots=True)
class WithText:
    """A result, and words about it that only the model gets."""

    value: Any
    text: str


@dataclass(frozen=True, slots=True)
class Succeeded:
    """A result that reports no failure, whatever its fields are called."""

    value: Any


def plain_data(value: Any) -> Any:
    """One step towards JSON, for what pydantic cannot write. Raises NotData."""
    kind = type(value)
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, SimpleNamespace):
        return vars(value)
    if isinstance(value, memoryview):
        return bytes(value)
    if kind.__name__ == "NAType":
        return None
    if hasattr(kind, "iloc"):
        return _from_pandas(value)
    if hasattr(kind, "dtype") and hasattr(kind, "astype") and hasattr(kind, "tolist"):
        return _from_numpy(value)
    if hasattr(kind, "_fields") and isinstance(value, Sequence):  # SQLAlchemy's row
        return _record(value._fields, value)  # type: ignore[attr-defined]
    if hasattr(kind, "keys") and isinstance(value, Sequence):  # sqlite3's
        return _record(value.keys(), value)  # type: ignore[attr-defined]
    if hasattr(kind, "keys") and hasattr(kind, "__getitem__"):
        return {key: value[key] for key in list(value.keys())}
    for method in ("to_dicts", "to_pylist", "to_list", "tolist"):  # Polars, Arrow, and other arrays
        if hasattr(kind, method):
            return getattr(value, method)()
    if isinstance(value, Sequence | Set | ValuesView):
        return _with_a_note(list(islice(value, MAX_CELLS)), len(value))
    if hasattr(kind, "__attrs_attrs__") and not hasattr(kind, "__mapper__"):
        return {each.name: getattr(value, each.name) for each in kind.__attrs_attrs__ if each.repr}
    # A `__str__` is written for people. A `__repr__` is for debugging, and may list everything.
    if kind.__str__ not in (object.__str__, kind.__repr__) and " at 0x" not in (text := str(value)):
        return text
    raise NotData


def with_named_rows(value: Any, depth: int = _SAMPLE_DEPTH) -> Any:
    """pydantic writes a named tuple as a bare list. A list's first item stands for all, so that others cost nothing."""
    if not _holds_a_named_tuple(value, depth):
        return value
    if isinstance(value, dict):
        return {key: with_named_rows(each, depth - 1) for key, each in value.items()}
    items = [with_named_rows(each, depth - 1) for each in value]
    return _record(value._fields, items) if hasattr(value, "_fields") else items


def _holds_a_named_tuple(value: Any, depth: int) -> bool:
    if not (depth and isinstance(value, dict | list | tuple)):
        return False
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return True
    sample = islice(value.values(), _SAMPLE_KEYS) if isinstance(value, dict) else value[:1]
    return any(_holds_a_named_tuple(each, depth - 1) for each in sample)


def _record(names: Iterable[Any], values: Iterable[Any]) -> dict[str, Any]:
    """A join may give two columns one name."""
    record: dict[str, Any] = {}
    for name, value in zip(names, values, strict=True):
        key = " ".join(map(str, name)).strip() if isinstance(name, tuple) else str(name)
        record[f"{key}_{len(record) + 1}" if key in record else key] = value
    return record


def _with_a_note(rows: list[Any], count: int) -> list[Any]:
    return rows if len(rows) == count else [*rows, f"[cut: {count - len(rows)} more]"]


def _from_numpy(array: Any) -> Any:
    if array.size > MAX_CELLS and len(array) > 1:
        head = array[: max(1, MAX_CELLS * len(array) // array.size)]
        return _with_a_note(_from_numpy(head), len(array))
    if names := array.dtype.names:
        return list(array) if array.ndim else {name: array[name] for name in names}
    if array.dtype.kind in "Mm":  # `tolist` would give nanoseconds
        return array.astype(str).tolist()
    if array.dtype.kind == "f" and array.dtype.itemsize != 8:  # or 0.1 would become 0.10000000149
        return array.astype(str).astype(float).tolist()
    return array.tolist()


def _from_pandas(table: Any) -> Any:
    """A frame is a list of records. Labels are kept, unless they only number the rows."""
    has_labels = any(table.index.names) or table.index.dtype.kind != "i"
    head = table.iloc[: max(1, MAX_CELLS * len(table) // max(table.size, 1))]
    if table.ndim == 1:
        cells = head.astype(object).where(head.notna(), None).tolist()
        if has_labels and len(head) == len(table):
            return _record(head.index, cells)
        if not has_labels:
            return _with_a_note(cells, len(table))
        head = head.to_frame()
    if has_labels:
        head = head.reset_index(allow_duplicates=True)
    rows = head.astype(object).where(head.notna(), None).to_numpy().tolist()
    names = list(_record(head.columns, head.columns))
    return _with_a_note([dict(zip(names, row, strict=True)) for row in rows], len(table))
