"""A model behind HTTP, as a dialect on a transport: an OpenAI-compatible server, or a target of a brui proxy."""

import os
from collections.abc import AsyncGenerator
from urllib.parse import urlsplit

from pydantic_core import to_json

from brui.config import OpenAIInference, ProxySpec
from brui.errors import ConfigError
from brui.inference.chat.dialect import ChatDialect
from brui.inference.dialect import Dialect, StreamReader
from brui.inference.model import DOUBT_HEADER, ModelEvent, ModelRequest
from brui.inference.transport.http import HttpTransport
from brui.inference.transport.refusals import PROXY_FIXES, SERVER_FIXES


def openai_compatible(**section: object) -> RemoteModel:
    settings = OpenAIInference.parse(section)
    base = urlsplit(settings.base_url)
    key = settings.api_key
    headers = {name.lower(): value for name, value in settings.headers.items()}
    if not key and (base.scheme, base.hostname) == ("https", "api.openai.com") and "authorization" not in headers:
        key = os.environ.get("OPENAI_API_KEY", "").strip()
        if not key:
            raise ConfigError("inference.api_key: OpenAI needs a key. Export OPENAI_API_KEY, or set api_key.")
    if key:
        headers.setdefault("authorization", f"Bearer {key}")
    path = base.path.rstrip("/").removesuffix("/chat/completions") + "/chat/completions"
    dialect = ChatDialect({"model": settings.model, **settings.options}, replay_reasoning=settings.replay_reasoning)
    return RemoteModel(dialect, HttpTransport(base._replace(path=path).geturl(), headers, settings, SERVER_FIXES))


def brui_proxy(**section: object) -> RemoteModel:
    spec = ProxySpec.parse(section)
    dialect = ProxyEnvelope(ChatDialect(spec.options, replay_reasoning=spec.replay_reasoning), spec.name)
    return RemoteModel(dialect, HttpTransport(spec.endpoint, {**spec.headers, DOUBT_HEADER: "true"}, spec, PROXY_FIXES))


class RemoteModel:
    def __init__(self, dialect: Dialect, transport: HttpTransport) -> None:
        self._dialect = dialect
        self._transport = transport

    def stream(self, request: ModelRequest) -> AsyncGenerator[ModelEvent]:
        return self._transport.exchange(*self._dialect.encode(request))

    async def aclose(self) -> None:
        await self._transport.aclose()


class ProxyEnvelope:
    """A dialect inside a brui proxy's `{target, payload}`."""

    def __init__(self, dialect: Dialect, target: str) -> None:
        self._dialect = dialect
        self._target = to_json(target)

    def encode(self, request: ModelRequest) -> tuple[bytes, StreamReader]:
        payload, reader = self._dialect.encode(request)
        return b'{"target":%b,"payload":%b}' % (self._target, payload), reader
