"""Models: the interface, and the one that a configuration names."""

import logging

from brui.config import Inference, LocalInference, OpenAIInference, ProviderInference, ProxyInference
from brui.inference.model import Completion, Model, ModelEvent, ModelRequest, ToolCall
from brui.providers import create_provider

__all__ = ["Completion", "Model", "ModelEvent", "ModelRequest", "ToolCall", "open_model"]

log = logging.getLogger("brui")


def open_model(inference: Inference | None) -> Model:
    """Connects to nothing and loads nothing yet."""
    model: Model
    match inference:
        case ProxyInference(spec=spec):
            model = create_provider("proxy", **dict(spec))
        case OpenAIInference():
            model = create_provider("openai", **dict(inference))
        case ProviderInference(provider=name, options=options):
            model = create_provider(name, **options)
        case LocalInference(local=name):
            model = create_provider("local", name=name)
        case None:
            from brui.inference.local import DEFAULT_MODEL

            model = create_provider("local", name=DEFAULT_MODEL)
            log.warning(
                "Using the embedded model %s. To choose another, set `inference` in the configuration, "
                "such as {base_url: ..., model: ...} or {local: NAME}.",
                DEFAULT_MODEL,
            )
    return model
