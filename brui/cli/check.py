"""`brui check`."""

import asyncio
from collections.abc import Sequence

from pydantic_core import to_json

from brui.cli.app_loader import AppArgument, is_a_configuration, load_app
from brui.cli.terminal import show_answer
from brui.config import Action, Configuration
from brui.runtime.setup.compiled import Compiled, is_only_a_check
from brui.runtime.setup.registry import condition_names, function_names


def check(app: AppArgument) -> None:
    """List an application's mistakes, or else its tools and their sizes. No model is asked."""
    token = is_only_a_check.set(True)
    try:
        config, missing = _check_file(app) if is_a_configuration(app) else (load_app(app).config, [])
    finally:
        is_only_a_check.reset(token)
    show_answer(f"{app} is valid.")
    show_answer("\n".join(f"  {line}" for line in _listing(config)))
    if missing:
        show_answer(f"  It needs a Python file that gives Setup these functions: {', '.join(missing)}.")


def _check_file(path: str) -> tuple[Configuration, list[str]]:
    """With the functions that it lacks."""
    compiled = Compiled(path, config_only=True)
    asyncio.run(compiled.aclose())
    needed = (
        name
        for action in compiled.config.actions
        for name in [*(function_names(action) if action.type != "client" else ()), *condition_names(action)]
    )
    return compiled.config, [name for name in dict.fromkeys(needed) if name not in compiled.registry.functions]


def _listing(config: Configuration) -> list[str]:
    """A tool's size is that of the JSON which each model request carries."""
    if not config.tools:
        return ["It declares no tools."]
    actions = {action.name: action for action in config.actions}
    sizes = {tool.function.name: len(to_json(tool, exclude_none=True).decode()) for tool in config.tools}
    lines = [
        f"{sizes[each.tool]:>7,}  {_kind([actions[name] for name in each.actions]):<8} "
        f"{each.tool} -> {', '.join(each.actions)}"
        for each in config.decisions
    ]
    return [*lines, f"{sum(sizes.values()):>7,}  characters in {len(sizes)} tool{'s' * (len(sizes) > 1)}"]


def _kind(actions: Sequence[Action]) -> str:
    if any(action.confirm for action in actions):
        return "asks" if any(action.confirm is True for action in actions) else "may ask"
    return "looks up" if all(action.read_only for action in actions) else "acts"
