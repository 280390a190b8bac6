"""Rows, arrays and data frames as plain data. They are known by their methods, so no library is imported."""

from collections.abc import Callable, Iterable, Mapping, Sequence, Set, ValuesView
from dataclasses import dataclass, fields
from itertools import chain, islice
from types import SimpleNamespace
from typing import Any

MAX_CELLS = 100_000
"""Of one array or table. The model reads far fewer, and the application has the object itself."""

_ROW_DEPTH = 8
_SCALARS = frozenset({str, int, float, bool, type(None)})
# Their own texts give a row's id, or a query's SQL or plan, and none of the data.
_TEXTS_WITHOUT_DATA = ("django.db.models.base", "peewee", "polars.lazyframe.frame")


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
    if is_missing(value):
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
        if hasattr(kind, method) and hasattr(kind, "slice"):
            head = value.slice(0, max(1, MAX_CELLS // max(len(getattr(value, "schema", ())), 1)))
            return _with_a_note(getattr(head, method)(), len(value))
        if hasattr(kind, method):
            return getattr(value, method)()
    if hasattr(kind, "__struct_fields__"):  # msgspec
        return {name: getattr(value, name) for name in kind.__struct_fields__}
    if isinstance(value, Sequence | Set | ValuesView) or (_is_a_query_set(value) and not is_unfetched(value)):
        return _with_a_note(list(islice(value, MAX_CELLS)), len(value))
    if hasattr(kind, "__attrs_attrs__") and not hasattr(kind, "__mapper__"):
        return {each.name: getattr(value, each.name) for each in kind.__attrs_attrs__ if each.repr}
    # A `__str__` is written for people. A `__repr__` is for debugging, and may list everything.
    has_a_text = kind.__str__ not in (object.__str__, kind.__repr__)
    is_telling = getattr(kind.__str__, "__module__", "") not in _TEXTS_WITHOUT_DATA
    if has_a_text and is_telling and " at 0x" not in (text := str(value)):
        return text
    raise NotData


def is_missing(value: Any) -> bool:
    """pandas' marks. That for a time passes for a datetime, which pydantic then fails to write."""
    return type(value).__name__ in ("NAType", "NaTType")


def _is_a_query_set(value: Any) -> bool:
    """Django's."""
    return hasattr(type(value), "values_list")


def is_unfetched(value: Any) -> bool:
    return _is_a_query_set(value) and getattr(value, "_result_cache", ()) is None


def with_plain_rows(value: Any, on_expired: Callable[[Any], Any]) -> Any:
    """For the rows that pydantic writes wrongly. Raises ValueError for a value that holds itself.

    It would write a named tuple without its names, a mapped dataclass with all that it is related to, and a SQLModel
    row as `{}` once a commit has expired it.
    """

    def rewritten(each: Any, opened: tuple[int, ...]) -> Any:
        if id(each) in opened:
            raise ValueError("it holds itself")
        if _is_mapped(type(each)):
            return on_expired(each) if each._sa_instance_state.expired else _own_columns(each)
        if len(opened) == _ROW_DEPTH or not (inner := _inside(each)):
            return each
        items = [rewritten(item, (*opened, id(each))) for item in inner]
        if isinstance(each, dict):
            return dict(zip(each, items, strict=True))
        if isinstance(each, list | tuple):
            return _record(each._fields, items) if hasattr(each, "_fields") else items
        return _record((field.name for field in fields(each)), items)

    return rewritten(value, ()) if _holds_a_row(value) else value


def _holds_a_row(value: Any) -> bool:
    level = [value]
    for _ in range(_ROW_DEPTH):
        if not (kinds := set(map(type, level)) - _SCALARS):
            return False
        if any(_is_mapped(kind) or (issubclass(kind, tuple) and hasattr(kind, "_fields")) for kind in kinds):
            return True
        holders = {id(each): each for each in level if type(each) in kinds}
        level = list(chain.from_iterable(map(_inside, holders.values())))
    return False


def _inside(value: Any) -> Iterable[Any]:
    if isinstance(value, dict):
        return value.values()
    if isinstance(value, list | tuple):
        return value
    if hasattr(type(value), "__dataclass_fields__") and not hasattr(value, "__pydantic_serializer__"):
        return [getattr(value, field.name, None) for field in fields(value)]
    return ()


def _is_mapped(kind: type) -> bool:
    """By SQLAlchemy, and with declared fields."""
    return hasattr(kind, "__mapper__") and (hasattr(kind, "__dataclass_fields__") or hasattr(kind, "model_fields"))


def _own_columns(row: Any) -> Any:
    """Those that are loaded, since reading another would query the database. SQLModel does so by itself."""
    if hasattr(type(row), "model_fields"):
        return row
    loaded = vars(row).keys() & row.__mapper__.column_attrs.keys()
    return {each.name: getattr(row, each.name) for each in fields(row) if each.repr and each.name in loaded}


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
    if table.ndim == 1:  # as from `value_counts`, its numbers may be what the values are about
        has_labels = has_labels or table.index[:MAX_CELLS].tolist() != list(range(min(len(table), MAX_CELLS)))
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
