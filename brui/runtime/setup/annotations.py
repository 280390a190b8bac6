"""Evaluates annotations, also those whose names are imported only under TYPE_CHECKING, and reads what they say."""

import ast
import inspect
import sys
from collections.abc import Iterator, Mapping
from types import SimpleNamespace, UnionType
from typing import Annotated, Any, TypeAliasType, Union, get_args, get_origin, get_type_hints

from brui.errors import ConfigError
from brui.runtime.inputs import Context
from brui.runtime.setup.callables import Function, innermost, owner_of


def resolve(annotation: Any, name: str, function: Function) -> Any:
    """The annotation of the function's parameter `name`. Raises ConfigError."""
    if annotation is inspect.Parameter.empty:
        return Any
    if isinstance(annotation, type):
        return annotation
    written = innermost(function)
    scope = getattr(written, "__globals__", None) or vars(inspect.getmodule(written) or inspect)
    names = _nested_classes(owner_of(function))
    holder = SimpleNamespace(__annotations__={name: annotation}, __type_params__=())
    while True:
        try:
            return get_type_hints(holder, scope, names, include_extras=True)[name]
        except NameError as error:
            if not error.name or error.name in names or (found := _import(error.name, scope, name)) is None:
                raise ConfigError(
                    f"the annotation of {name} fails: {error}. Define or import it at the top of the module."
                ) from None
            names[error.name] = found
        except (AttributeError, SyntaxError, TypeError) as error:
            raise ConfigError(f"the annotation of {name} is no type: {error}. Write one, such as str.") from None


def _nested_classes(owner: object) -> dict[str, Any]:
    kinds = (owner if isinstance(owner, type) else type(owner)).__mro__
    return {name: each for kind in kinds[::-1] for name, each in vars(kind).items() if isinstance(each, type)}


def _import(name: str, scope: Mapping[str, Any], parameter: str) -> Any:
    """What a type checker takes the name for. Only that one import is carried out."""
    try:
        source = inspect.getsource(sys.modules[scope["__name__"]])
    except KeyError, OSError, TypeError:  # as in a notebook
        source = ""
    for statement, alias in _imports_for_type_checkers(ast.parse(source)):
        if (alias.asname or alias.name.partition(".")[0]) == name:
            statement.names = [alias]
            imported: dict[str, Any] = {key: scope.get(key) for key in ("__name__", "__package__", "__spec__")}
            try:
                exec(compile(ast.Module([statement], []), "<TYPE_CHECKING>", "exec"), imported)
            except ImportError as error:
                raise ConfigError(
                    f"the annotation of {parameter} needs {name}, whose import under TYPE_CHECKING fails: {error}. "
                    "Call Setup once that module has loaded, or give the parameter another type."
                ) from None
            return imported[name]
    return {"Context": Context, "brui": SimpleNamespace(Context=Context)}.get(name)


def _imports_for_type_checkers(module: ast.Module) -> Iterator[tuple[ast.Import | ast.ImportFrom, ast.alias]]:
    for block in module.body:
        if isinstance(block, ast.If) and ast.unparse(block.test).endswith("TYPE_CHECKING"):
            for statement in block.body:
                if isinstance(statement, ast.Import | ast.ImportFrom):
                    yield from ((statement, alias) for alias in statement.names)


def alternatives(annotation: Any) -> list[Any]:
    """The types behind `Annotated`, aliases and unions, without their parameters."""
    origin = get_origin(annotation)
    if isinstance(annotation, TypeAliasType):
        return alternatives(annotation.__value__)
    if origin is Annotated:
        return alternatives(get_args(annotation)[0])
    if origin in (Union, UnionType):
        return [kind for each in get_args(annotation) if each is not type(None) for kind in alternatives(each)]
    return [origin or annotation]


def extras_in(annotation: Any, aliases: tuple[TypeAliasType, ...] = ()) -> Iterator[Any]:
    """What stands beside the type in each `Annotated`, also inside unions, lists and aliases."""
    if isinstance(annotation, TypeAliasType) and annotation not in aliases:
        yield from extras_in(annotation.__value__, (*aliases, annotation))
    elif get_origin(annotation) is Annotated:
        yield from annotation.__metadata__
        yield from extras_in(annotation.__origin__, aliases)
    else:
        for inner in get_args(annotation):
            yield from extras_in(inner, aliases)
