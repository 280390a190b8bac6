"""Models: the interface, and the one that a configuration names."""

import logging
from collections.abc import AsyncGenerator
from typing import Any, NamedTuple, Self
from urllib.parse import urlsplit

from brui.config import Inference, LocalInference, OpenAIInference, ProviderInference, ProxyInference
from brui.inference.apis import provider_at
from brui.inference.model import Completion, Model, ModelEvent, ModelRequest, ToolCall
from brui.providers import create_provider

__all__ = ["Completion", "Model", "ModelEvent", "ModelName", "ModelOnDemand", "ModelRequest", "ToolCall", "open_model"]

log = logging.getLogger("brui")


class ModelName(NamedTuple):
    """For traces."""

    provider: str
    model: str
    host: str = ""
    port: int = 0

    @classmethod
    def of(cls, model: Model) -> Self:
        kind = type(model).__name__
        name = cls(str(getattr(model, "provider", kind)), str(getattr(model, "name", kind)))
        return name.at(str(getattr(model, "url", "")))

    def at(self, url: str) -> Self:
        parts = urlsplit(url)
        return self._replace(host=parts.hostname or "", port=parts.port or (443 if parts.scheme == "https" else 80))


def open_model(inference: Inference | None) -> tuple[Model, ModelName]:
    """It connects to nothing and loads nothing yet."""
    options: dict[str, Any]
    match inference:
        case ProxyInference(spec=spec):
            return create_provider("proxy", **dict(spec)), ModelName("proxy", spec.name).at(spec.endpoint)
        case OpenAIInference(model=name, base_url=url):
            provider = provider_at(urlsplit(url).hostname or "")
            return create_provider("openai", **dict(inference)), ModelName(provider, name).at(url)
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
    return create_provider(provider, **options), ModelName(provider, name)


class ModelOnDemand:
    """Opens the model when it is first asked, so that its key and its extra are needed only then."""

    def __init__(self, inference: Inference | None) -> None:
        self._inference = inference
        self._model: Model | None = None

    def stream(self, request: ModelRequest) -> AsyncGenerator[ModelEvent]:
        self._model = self._model or open_model(self._inference)[0]
        return self._model.stream(request)

    async def aclose(self) -> None:
        if self._model:
            await self._model.aclose()
