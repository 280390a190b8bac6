"""Finds Ollama's window. Its OpenAI route neither tells nor sets it, and silently drops what does not fit."""

from collections.abc import Awaitable, Callable
from typing import Any

DEFAULT_PORT = 11434
SMALLEST_WINDOW = 4096
"""Its default below 24 GiB of video memory."""

Fetch = Callable[[str, dict[str, Any] | None], Awaitable[Any]]
"""From a path and a body to the answer's JSON, or to None."""


async def window_of(model: str, fetch: Fetch) -> int | None:
    """None for a cloud model, which has its full window."""
    if model.endswith(("-cloud", ":cloud")):
        return None
    loaded = await fetch("/api/ps", None)
    if loaded and not _window_in(loaded, model):
        await fetch("/api/generate", {"model": model, "stream": False})  # without a prompt, it only loads the model
        loaded = await fetch("/api/ps", None)
    return _window_in(loaded, model) or SMALLEST_WINDOW


def _window_in(loaded: Any, model: str) -> int | None:
    match loaded:
        case {"models": list(models)}:
            for each in models:
                match each:
                    case {"name": str(name), "context_length": int(window)}:
                        if name.lower() in (model.lower(), f"{model.lower()}:latest"):
                            return window
    return None
