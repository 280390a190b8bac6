"""Sends requests over the network."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urlsplit

import aiohttp
from yarl import URL

from brui.errors import ConfigError
from brui.http_sessions import Sessions
from brui.redaction import secrets_in, without_secrets
from brui.sources.openapi.answer import MAX_ANSWER_BYTES, Lost, NotSent, Response
from brui.sources.openapi.document import MAX_DOCUMENT_BYTES, parse
from brui.sources.openapi.request import Request
from brui.threads import on_lasting_loop

MAX_SILENCE_S = 600
DOCUMENT_SILENCE_S = 30


class Remote:
    def __init__(self, base_url: str) -> None:
        base = URL(base_url)
        self._base = str(base.with_query(None).with_fragment(None)).rstrip("/")
        self._base_query = base.raw_query_string
        self._sessions = Sessions(base_url, {}, MAX_SILENCE_S)

    async def send(self, request: Request) -> Response:
        query = "&".join(filter(None, [self._base_query, request.query_string]))
        url = URL(f"{self._base}{request.path}{'?' if query else ''}{query}", encoded=True)
        return await _exchange(self._sessions, request, url, MAX_ANSWER_BYTES)

    def takes_slashes(self, path: str, name: str) -> bool:
        return True

    async def aclose(self) -> None:
        await self._sessions.aclose()


async def _exchange(sessions: Sessions, request: Request, url: URL, max_bytes: int) -> Response:
    session = await sessions.get()
    try:
        async with session.request(
            request.method,
            url,
            headers=request.headers,
            data=request.body,
            allow_redirects=False,
            skip_auto_headers=["Content-Type"],
            middlewares=[_only_once],
        ) as response:
            body = bytearray()
            while len(body) <= max_bytes and (piece := await response.content.read(2**16)):
                body += piece
            return Response(response.status, response.headers.get("Content-Type", ""), bytes(body))
    except (aiohttp.ClientError, OSError) as error:
        raise _failure(error) from None


async def _only_once(request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType) -> aiohttp.ClientResponse:
    """After a broken connection, aiohttp would send a GET, a PUT or a DELETE a second time."""
    try:
        return await send(request)
    except aiohttp.ClientConnectionError as error:
        raise _failure(error) from None


def _failure(error: Exception) -> NotSent | Lost:
    """Only these texts are known to hold no more of the address than its host."""
    if isinstance(error, aiohttp.ClientConnectorError):
        return NotSent(str(error))
    is_unsent = isinstance(error, aiohttp.ConnectionTimeoutError | aiohttp.ClientHttpProxyError)
    return (NotSent if is_unsent else Lost)(type(error).__name__)


def origin_of(url: str) -> str:
    try:
        parsed = URL(url)
        if parsed.user is None and parsed.password is None:
            return str(parsed.origin())
    except ValueError:
        pass
    raise ConfigError("document: this address is not valid, or holds a user name. Put credentials in `headers`.")


def fetch(url: str, headers: Mapping[str, str]) -> Any:
    """A document. It blocks, and raises ConfigError."""
    name = without_secrets(origin_of(url) + urlsplit(url).path, secrets_in(url))
    try:
        response = on_lasting_loop(_get(url, headers)).result()
    except (NotSent, Lost) as error:
        raise ConfigError(f"document: cannot read {name} ({error}). Check that the service runs.") from None
    if response.status != 200:
        fix = "Check the address"
        if response.status in (301, 302, 303, 307, 308, 401, 403):
            fix += (
                ", as redirects are not followed. If it needs credentials, give `headers` as a mapping, or use a file"
            )
        raise ConfigError(f"document: {name} answered HTTP {response.status}. {fix}.")
    return parse(response.body, name)


async def _get(url: str, headers: Mapping[str, str]) -> Response:
    sessions = Sessions(url, {}, DOCUMENT_SILENCE_S)
    try:
        return await _exchange(sessions, Request("GET", "", headers=dict(headers)), URL(url), MAX_DOCUMENT_BYTES)
    finally:
        await sessions.aclose()
