"""`brui check`."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer

from brui.cli.app_loader import load_app
from brui.cli.terminal import show_answer
from brui.config import Configuration
from brui.runtime.setup.compiled import Compiled


def check(
    target: Annotated[str, typer.Argument(metavar="APP_OR_CONFIG", help="An application, or a YAML or JSON file.")],
) -> None:
    """List the mistakes in an application or a configuration. No model is asked."""
    is_file = Path(target).suffix.lower() in (".yaml", ".yml", ".json")
    config = _check_file(target) if is_file else load_app(target).config
    show_answer(f"{target} is valid.")
    if not config.tools:
        show_answer("  It declares no tools.")
    for decision in config.decisions:
        show_answer(f"  {decision.tool} -> {', '.join(decision.actions)}")


def _check_file(path: str) -> Configuration:
    compiled = Compiled(path, config_only=True)
    asyncio.run(compiled.aclose())
    return compiled.config
