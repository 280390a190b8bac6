"""Posts a request and reads its stream, with retries, and without a secret in any error."""

import asyncio
from collections.abc import AsyncGenerator, Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

import aiohttp
from pydantic_core import from_json

from brui.config import RemoteSettings
from brui.errors import ModelError
from brui.http_sessions import Sessions
from brui.inference.model import ModelEvent
from brui.inference.reading.reader import Reader
from brui.inference.transport.refusals import Fixes, hide_secrets, refusal, retry_delay_s
from brui.redaction import secrets_in, without_secrets

MAX_RETRY_DELAY_S = 20
MAX_ERROR_BYTES = 2**16
_JSON_ANSWER = (200, "application/json")


class HttpTransport:
    def __init__(self, url: str, headers: Mapping[str, str], settings: RemoteSettings, fixes: Fixes) -> None:
        bare = urlsplit(url)._replace(query="", fragment="").geturl()
        self._url = url
        self._shown_url = without_secrets(bare, secrets_in(bare))
        self._secrets = [*headers.values(), *secrets_in(url)]
        self._settings = settings
        self._fixes = fixes
        self._sessions = Sessions(url, {"content-type": "application/json", **headers}, settings.timeout_ms / 1000)

    async def aclose(self) -> None:
        await self._sessions.aclose()

    async def exchange(self, payload: bytes, reader: Reader) -> AsyncGenerator[ModelEvent]:
        """Yields what the reader makes of the answer. Raises ModelError."""
        try:
            async with await self._open(payload) as response:
                while not reader.done and (data := await response.content.readany()):
                    for piece in reader.feed(data):
                        yield piece
                if not response.content.is_eof():
                    # The connection can be used again only if its body was read to the end.
                    with suppress(TimeoutError, aiohttp.ClientError):
                        await asyncio.wait_for(response.content.wait_eof(), 0.02)
            for event in reader.close():
                yield event
        except ModelError as error:
            raise hide_secrets(error, self._secrets) from None
        except (aiohttp.ClientError, OSError) as error:
            raise ModelError(self._connection_problem(error)) from None

    async def fetch(self, url: str, body: dict[str, Any] | None) -> Any:
        """A small answer from another route of the same server, or None if it gives none."""
        session = await self._sessions.get()
        with suppress(aiohttp.ClientError, OSError):
            async with session.request("POST" if body else "GET", url, json=body, allow_redirects=False) as response:
                return await _body(response) if (response.status, response.content_type) == _JSON_ANSWER else None
        return None

    async def _open(self, body: bytes) -> aiohttp.ClientResponse:
        """The response, once it is a stream. Retries end here, before the model's first output."""
        session = await self._sessions.get()
        attempt = 0
        while True:
            is_last = attempt == self._settings.max_retries
            delay_s = retry_delay_s(attempt)
            try:
                # A redirect would take the key and the conversation to an address nobody configured.
                response = await session.post(self._url, data=body, allow_redirects=False)
            except aiohttp.ClientConnectionError as error:
                if is_last or isinstance(error, aiohttp.SocketTimeoutError | aiohttp.ClientSSLError):
                    raise
            else:
                if response.status == 200 and response.content_type not in ("text/html", "application/json"):
                    return response
                async with response:
                    said = await _body(response)
                with suppress(KeyError, ValueError):
                    delay_s = float(response.headers["retry-after"])
                is_transient = response.status in (408, 429) or response.status >= 500
                if is_last or not is_transient or not delay_s <= MAX_RETRY_DELAY_S:
                    raise refusal(self._shown_url, response.status, said, self._fixes)
            await asyncio.sleep(delay_s)
            attempt += 1

    def _connection_problem(self, error: Exception) -> str:
        if isinstance(error, aiohttp.SocketTimeoutError):
            return (
                f"The model at {self._shown_url} was silent for {self._settings.timeout_ms / 1000:g} s. "
                "Check the server, or raise timeoutMs in `inference`."
            )
        if isinstance(error, aiohttp.ClientConnectorError | aiohttp.ConnectionTimeoutError):
            cause = getattr(error, "os_error", "no answer")
            start = self._fixes.unreachable
            return f"Cannot connect to the model at {self._shown_url} ({cause}). {start}, or correct the address."
        return f"The connection to the model at {self._shown_url} broke off ({type(error).__name__}). Try again."


async def _body(response: aiohttp.ClientResponse) -> Any:
    if response.content_type == "text/html":
        return "a web page"
    try:
        body = await response.content.readexactly(MAX_ERROR_BYTES)
    except asyncio.IncompleteReadError as short:
        body = short.partial
    try:
        return from_json(body)
    except ValueError:
        return body.decode(errors="replace") or response.reason
