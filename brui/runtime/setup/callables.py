"""Looks through partials, bound methods, decorators and callable objects, to the function that its author wrote."""

import inspect
from annotationlib import Format
from collections.abc import Callable, Iterator
from functools import partial
from types import FunctionType, MethodType
from typing import Any

from pydantic.alias_generators import to_snake

Function = Callable[..., Any]

MAX_LAYERS = 100


def layers(function: Any) -> Iterator[Any]:
    """The callable itself, and then each one that it stands for."""
    for _ in range(MAX_LAYERS):
        yield function
        if isinstance(function, partial):
            function = function.func
        elif isinstance(function, MethodType):
            function = function.__func__
        elif hasattr(function, "__wrapped__"):
            function = function.__wrapped__
        elif _is_a_callable_object(function):
            function = type(function).__call__
        else:
            return


def innermost(function: Function) -> Any:
    return list(layers(function))[-1]


def owner_of(function: Function) -> object | None:
    """What a method gets as `self`."""
    for layer in layers(function):
        if isinstance(layer, MethodType):
            return layer.__self__
        if _is_a_callable_object(layer):
            return layer  # type: ignore[no-any-return]
    return None


def name_of(function: object) -> str:
    """Empty if it has none."""
    for layer in layers(function):
        if name := getattr(layer, "__name__", ""):
            return "" if name == "<lambda>" else str(name)
        if _is_a_callable_object(layer):
            return to_snake(type(layer).__name__).lstrip("_")
    return ""


def docstring_of(function: Function) -> str:
    for layer in layers(function):
        if _is_a_callable_object(layer):
            return "\n\n".join(inspect.cleandoc(text) for text in (layer.__doc__, type(layer).__call__.__doc__) if text)
        is_its_own = not isinstance(layer, partial) or "__doc__" in vars(layer)
        if is_its_own and (text := inspect.getdoc(layer)):
            return text
    return ""


def preset_names(function: Function) -> set[str]:
    return {name for layer in layers(function) if isinstance(layer, partial) for name in layer.keywords}


def declared_signature(function: Function) -> inspect.Signature:
    """Raises ValueError for some built-ins, and for a partial that does not fit its function."""
    return inspect.signature(_without_wrappers(function), annotation_format=Format.FORWARDREF)


def passes_keywords_on(function: Function) -> bool:
    """False behind a decorator that takes `*args` alone, or has its own name for the first argument."""
    names = set(_positional_names(innermost(function)))
    return all(
        layer.__code__.co_flags & inspect.CO_VARKEYWORDS
        and names.issuperset(_positional_names(layer))
        and not hasattr(layer, "dispatch")  # functools.singledispatch
        for layer in layers(function)
        if isinstance(layer, FunctionType) and hasattr(layer, "__wrapped__")
    )


def _positional_names(function: Any) -> tuple[str, ...]:
    return function.__code__.co_varnames[: function.__code__.co_argcount] if hasattr(function, "__code__") else ()


def _without_wrappers(function: Function) -> Function:
    """From a partial that was given a name, `inspect` would go on to the function, and forget what is bound."""
    inner: Function = inspect.unwrap(
        function, stop=lambda layer: isinstance(layer, partial | MethodType) or hasattr(layer, "__signature__")
    )
    if isinstance(inner, partial):
        return partial(_without_wrappers(inner.func), *inner.args, **inner.keywords)
    if isinstance(inner, MethodType):
        return MethodType(_without_wrappers(inner.__func__), inner.__self__)
    return inner


def _is_a_callable_object(value: object) -> bool:
    return callable(value) and isinstance(type(value).__call__, FunctionType) and not hasattr(value, "__wrapped__")
