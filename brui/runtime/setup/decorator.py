"""`@brui.action`: an action's fields, written on its function."""

from collections.abc import Callable, Sequence
from functools import partial, update_wrapper
from typing import Any, Literal, Protocol, TypedDict, Unpack, overload

from brui.errors import ConfigError
from brui.runtime.inputs import Context
from brui.runtime.setup.callables import Function, layers

_FIELDS = "__brui_action__"


class ActionFields(TypedDict, total=False):
    """The fields of `brui.config.Action`, in both spellings. Where that takes a function's name, it may be given."""

    name: str
    label: str | None
    type: Literal["function", "event", "client"]
    args: Sequence[str] | None
    message: str | None
    follow_up: bool
    followUp: bool
    confirm: bool | str | Callable[[list[dict[str, Any]], Context], Any] | Method | None
    skip_confirmation: bool
    skipConfirmation: bool
    when: str | Callable[[Context], Any] | Method | None
    preview: str | Function | None
    undo: str | Function | None
    undo_while: str | Function | None
    undoWhile: str | Function | None
    parallel: bool
    read_only: bool
    readOnly: bool
    timeout_ms: float
    timeoutMs: float


type Method = Callable[[Any, Context], Any] | Callable[[Any, list[dict[str, Any]], Context], Any]
"""One that is named in its class's body, and so still takes `self`."""


class Decorator(Protocol):
    def __call__[F: Function](self, function: F, /) -> F: ...


@overload
def action[F: Function](function: F, /, **fields: Unpack[ActionFields]) -> F: ...
@overload
def action(**fields: Unpack[ActionFields]) -> Decorator: ...
def action(function: Any = None, /, **fields: Any) -> Any:
    """Sets an action's fields on its function, which can still be called as before."""
    if function is None:
        return partial(action, **fields)
    if isinstance(function, staticmethod | classmethod):
        return type(function)(action(function.__func__, **fields))
    if not callable(function):
        raise ConfigError('@brui.action takes its fields by name, as in @brui.action(message="Done.").')
    earlier = fields_on(function)
    if earlier is None:
        try:
            setattr(function, _FIELDS, fields)
        except AttributeError, TypeError, ValueError:  # a bound method, a built-in or a frozen object
            pass
        else:
            return function
    # One function may be two actions, so the first one's fields stay as they are.
    twin = partial(function)
    if hasattr(function, "__name__"):
        update_wrapper(twin, function)
    setattr(twin, _FIELDS, (earlier or {}) | fields)
    return twin


def fields_on(function: object) -> dict[str, Any] | None:
    """Also from behind a partial, which must not lose a `confirm`."""
    return next((getattr(layer, _FIELDS) for layer in layers(function) if hasattr(layer, _FIELDS)), None)
