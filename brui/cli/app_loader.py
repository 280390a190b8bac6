"""Finds the `Setup` result that APP names."""

import importlib
import importlib.util
import sys
import traceback
from pathlib import Path
from types import ModuleType
from typing import Annotated

import typer

from brui.errors import BruiError, UsageError, suggest
from brui.runtime import Runtime
from brui.runtime.setup.compiled import model_on_demand

APP_HELP = "A Python file or module:name that holds a Setup result, or a YAML or JSON configuration."
AppArgument = Annotated[str, typer.Argument(metavar="APP", help=APP_HELP)]


def is_a_configuration(app: str) -> bool:
    return Path(app).suffix.lower() in (".yaml", ".yml", ".json")


def load_app(app: str, *, with_model: bool = True) -> Runtime:
    """APP is a configuration file, `file.py`, `file.py:name`, `module` or `module:name`."""
    token = model_on_demand.set(not with_model)
    try:
        return Runtime(app) if is_a_configuration(app) else _find_in_python(app)
    finally:
        model_on_demand.reset(token)


def _find_in_python(app: str) -> Runtime:
    source, colon, name = app.rpartition(":")
    if not (colon and name.isidentifier()):
        source, name = app, "run"
    try:
        module = _import(source)
    except BruiError:
        raise
    except Exception as error:
        if isinstance(error, ModuleNotFoundError) and f"{source}.".startswith(f"{error.name}."):
            raise UsageError(
                f"APP is a file, such as app.py or api.yaml, or a module. There is no {source!r}."
            ) from None
        frames = traceback.extract_tb(error.__traceback__)
        own = [frame for frame in frames if frame.name == "<module>"]
        where = f" ({own[-1].filename}, line {own[-1].lineno})" if own else ""
        raise UsageError(f"Cannot load {source}{where}: {type(error).__name__}: {error}") from error
    found = {key: value for key, value in vars(module).items() if isinstance(value, Runtime)}
    if name in found:
        return found[name]
    if name == "run" and len(found) == 1:
        return found.popitem()[1]
    fix = f"Name one as {source}:NAME. {suggest(name, found)}" if found else "Add: run = Setup(config, functions)"
    raise UsageError(f"{source} has no Setup result named {name!r}. {fix}")


def _import(source: str) -> ModuleType:
    file = Path(source)
    if file.suffix != ".py" and file.name == source:
        sys.path.insert(0, str(Path.cwd()))
        return importlib.import_module(source)
    # A name of its own, so that an application called `calendar.py` does not replace that module.
    name = "brui_app" if importlib.util.find_spec(file.stem.partition(".")[0] or "sys") else file.stem
    spec = importlib.util.spec_from_file_location(name, file)
    if not (file.is_file() and spec and spec.loader):
        raise UsageError(f"There is no Python file {source}. Check the path.")
    sys.path.insert(0, str(file.resolve().parent))
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
