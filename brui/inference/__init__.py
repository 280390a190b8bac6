"""Models: the interface, and the one that a configuration names."""

import logging
from typing import Any

from brui.config import Inference, LocalInference, OpenAIInference, ProviderInference, ProxyInference
from brui.inference.model import Completion, Model, ModelEvent, ModelRequest, ToolCall
from brui.providers import create_provider

__all__ = ["Completion", "Model", "ModelEvent", "ModelRequest", "ToolCall", "open_model"]

log = logging.getLogger("brui")


def open_model(inference: Inference | None) -> tuple[Model, tuple[str, str]]:
    """The model, with its provider's name and its own. It connects to nothing and loads nothing yet."""
    options: dict[str, Any]
    match inference:
        case ProxyInference(spec=spec):
            provider, name, options = "proxy", spec.name, dict(spec)
        case OpenAIInference(model=name):
            provider, options = "openai", dict(inference)
        case ProviderInference(provider=provider, options=options):
            name = provider
        case LocalInference(local=name):
            provider, options = "local", {"name": name}
        case None:
            from brui.inference.local import DEFAULT_MODEL

            opened = open_model(LocalInference(local=DEFAULT_MODEL))
            log.warning(
                "Using the embedded model %s. To choose another, set `inference` in the configuration, "
                "such as {base_url: ..., model: ...} or {local: NAME}.",
                DEFAULT_MODEL,
            )
            return opened
    return create_provider(provider, **options), (provider, name)
