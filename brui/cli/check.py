"""`brui check`."""

from pathlib import Path
from typing import Annotated

import typer

from brui.cli.app_loader import load_app
from brui.cli.terminal import show_answer
from brui.config import Configuration
from brui.errors import ConfigError
from brui.inference import open_model
from brui.runtime.setup.catalog import Catalog, load_configuration
from brui.runtime.setup.outside_tools import OutsideTools
from brui.runtime.setup.typed import with_functions
from brui.store import open_store


def check(
    target: Annotated[str, typer.Argument(metavar="APP_OR_CONFIG", help="An application, or a YAML or JSON file.")],
) -> None:
    """List the mistakes in an application or a configuration. No model is asked."""
    is_file = Path(target).suffix.lower() in (".yaml", ".yml", ".json")
    config = _check_file(target) if is_file else load_app(target).config
    show_answer(f"{target} is valid.")
    for decision in config.decisions:
        show_answer(f"  {decision.tool} -> {', '.join(decision.actions)}")


def _check_file(path: str) -> Configuration:
    problems: list[str] = []
    config = load_configuration(path, problems)
    outside = OutsideTools(config.mcp, problems)
    outside.close()
    config, _ = with_functions(config, (), outside.functions, problems)
    Catalog(config, problems)
    try:
        open_store(config.store, config.keep_runs_days)
        if config.inference:
            open_model(config.inference)
    except ConfigError as error:
        problems += error.problems
    if problems:
        raise ConfigError(*problems)
    return config
