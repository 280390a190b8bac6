"""Opens a model behind HTTP: a provider's own server, or a target of a brui proxy."""

import os
from collections.abc import AsyncGenerator
from functools import partial
from urllib.parse import urlsplit

from pydantic_core import to_json

from brui.config import ApiName, OpenAIInference, ProxySpec
from brui.errors import ConfigError
from brui.inference import ollama
from brui.inference.api_model import ApiModel
from brui.inference.apis import ANTHROPIC_VERSION, PATHS, default_api
from brui.inference.model import DOUBT_HEADER, ModelEvent
from brui.inference.reading.reader import Reader
from brui.inference.transport.http import HttpTransport
from brui.inference.transport.refusals import PROXY_FIXES, SERVER_FIXES

_KEY_VARIABLES = {
    "api.openai.com": ("OpenAI", "OPENAI_API_KEY"),
    "api.anthropic.com": ("Anthropic", "ANTHROPIC_API_KEY"),
}


def openai_compatible(**section: object) -> ApiModel:
    settings = OpenAIInference.parse(section)
    base = urlsplit(settings.base_url)
    api = settings.api or default_api(base.hostname or "", settings.options)
    path = base.path.rstrip("/")
    for ending in PATHS.values():
        path = path.removesuffix(ending)
    url = base._replace(path=path + PATHS[api]).geturl()
    transport = HttpTransport(url, _headers(settings, api), settings, SERVER_FIXES)
    root = base._replace(path=path.removesuffix("/v1"), query="", fragment="").geturl()
    return ApiModel(
        api,
        transport,
        settings,
        url=url,
        model=settings.model,
        options={"model": settings.model, **settings.options},
        ollama_window=partial(ollama.window_of, settings.model, lambda at, body: transport.fetch(root + at, body)),
    )


def _headers(settings: OpenAIInference, api: ApiName) -> dict[str, str]:
    """A key from the environment goes to its own provider and to no other address."""
    base, key = urlsplit(settings.base_url), settings.api_key
    headers = {name.lower(): value for name, value in settings.headers.items()}
    has_key = key or headers.keys() & {"authorization", "x-api-key"}
    if not has_key and base.scheme == "https" and base.hostname in _KEY_VARIABLES:
        provider, variable = _KEY_VARIABLES[base.hostname]
        if not (key := os.environ.get(variable, "").strip()):
            raise ConfigError(f"inference.api_key: {provider} needs a key. Export {variable}, or set api_key.")
    if api == "anthropic":
        return ANTHROPIC_VERSION | ({"x-api-key": key} if key else {}) | headers
    return ({"authorization": f"Bearer {key}"} if key else {}) | headers


def brui_proxy(**section: object) -> ApiModel:
    spec = ProxySpec.parse(section)
    transport = ProxyTransport(spec)
    return ApiModel(spec.api or "chat", transport, spec, url=spec.endpoint, model=spec.name, options=spec.options)


class ProxyTransport(HttpTransport):
    """Sends each body inside a brui proxy's `{target, payload}`."""

    def __init__(self, spec: ProxySpec) -> None:
        super().__init__(spec.endpoint, {**spec.headers, DOUBT_HEADER: "true"}, spec, PROXY_FIXES)
        self._target = to_json(spec.name)

    def exchange(self, payload: bytes, reader: Reader) -> AsyncGenerator[ModelEvent]:
        return super().exchange(b'{"target":%b,"payload":%b}' % (self._target, payload), reader)
