"""Sends a chat request to a remote target, and passes its reply on."""

import asyncio
import json
import re
from codecs import BOM_UTF8
from collections.abc import AsyncGenerator, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import aiohttp
from starlette.responses import Response

from brui.http_sessions import Sessions
from brui.inference.apis import ANTHROPIC_VERSION
from brui_server.config import Limits, Target
from brui_server.errors import HttpError
from brui_server.json_body import encode
from brui_server.proxy.credentials import Credentials, credentials_for
from brui_server.proxy.streams import ChatProgress, Stream

_DEFAULT_HEADERS = {"Content-Type": "application/json", "Accept-Encoding": "identity", "User-Agent": "brui"}
_PASSED_HEADERS = ("content-type", "retry-after", "retry-after-ms", "x-request-id", "request-id")
_ANTHROPIC_HEADERS = ("anthropic-version", "anthropic-beta")
"""They say how the body is to be read."""
_FIRST_FIELD = re.compile(rb"(?:data|event|id|retry)?:")
_MAX_OPENING_BYTES = 4096


class Relay:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._timeout = aiohttp.ClientTimeout(
            connect=limits.connect_timeout_ms / 1000, sock_read=limits.idle_timeout_ms / 1000
        )
        self._sessions: dict[str, Sessions] = {}

    async def post(
        self, target: Target, where: str, payload: dict[str, Any], asked_with: Mapping[str, str]
    ) -> Response:
        """`where` is the target's place in the configuration, for messages. `asked_with` has the caller's headers.

        It returns once the first byte of a stream is in, or all of another reply. Else it raises 502 or 504.
        """
        body, credentials = encode({**payload, "model": target.model}), credentials_for(target, where)
        headers = credentials.headers
        if target.speaks == "anthropic":
            versions = {name: asked_with[name] for name in _ANTHROPIC_HEADERS if name in asked_with}
            headers = ANTHROPIC_VERSION | versions | {name.lower(): value for name, value in headers.items()}
        url, idle_s = str(target.endpoint), self._limits.idle_timeout_ms / 1000
        if url not in self._sessions:
            self._sessions[url] = Sessions(url, _DEFAULT_HEADERS, idle_s)
        session = await self._sessions[url].get()
        with self._failures(where):
            # The session's read timer does not cover a service that stops reading the request.
            async with asyncio.timeout(idle_s):
                reply = await session.post(
                    url, data=body, headers=headers, timeout=self._timeout, allow_redirects=False
                )
            start = await _opening(reply) if reply.status < 300 else b""
        # The body says what it is, since servers mislabel it, and some ignore `stream`.
        if not _FIRST_FIELD.match(_trimmed(start)):
            return await self._whole(reply, start, where, credentials, must_be_json=bool(payload.get("stream")))
        choices = payload.get("n")
        chat = ChatProgress(max(1, choices) if isinstance(choices, int) else 1, target.speaks)
        pieces = self._pieces(reply, start, chat, where, credentials)
        return Stream(await anext(pieces), pieces, _passed_headers(reply, credentials), reply.status, target.speaks)

    async def aclose(self) -> None:
        for sessions in self._sessions.values():
            await sessions.aclose()

    async def _whole(
        self, reply: aiohttp.ClientResponse, start: bytes, where: str, credentials: Credentials, *, must_be_json: bool
    ) -> Response:
        body = bytearray(start)
        async with reply:
            if 300 <= reply.status < 400:
                text = f"{where} answered with a redirect, which is not followed. Correct its endpoint."
                raise HttpError(502, "upstream_redirect", text)
            with self._failures(where):
                while len(body) <= self._limits.max_body_bytes and (piece := await reply.content.readany()):
                    body += piece
            if len(body) > self._limits.max_body_bytes:
                raise HttpError(502, "upstream_too_large", f"The reply of {where} is larger than limits.maxBodyBytes.")
        headers, failed = _passed_headers(reply, credentials), not reply.ok
        if reply.ok and (must_be_json or reply.content_type == "application/json" or _trimmed(start)[:1] == b"{"):
            failed = _holds_error(body, where)
            headers["content-type"] = "application/json"
        secrets = credentials.in_errors if failed else credentials.in_answers
        return Response(secrets.hide(bytes(body)), reply.status, headers)

    async def _pieces(
        self, reply: aiohttp.ClientResponse, piece: bytes, chat: ChatProgress, where: str, credentials: Credentials
    ) -> AsyncGenerator[bytes]:
        held = b""
        # Leaving this block before the body's end closes the connection, which stops the model.
        async with reply:
            try:
                with self._failures(where):
                    while piece:
                        chat.feed(piece)
                        secrets = credentials.in_errors if chat.mentions_error else credentials.in_answers
                        ready, held = secrets.hide_so_far(held + piece)
                        if ready:
                            yield ready
                        piece = await reply.content.readany()
            except HttpError:
                if not chat.done:
                    raise
        if not chat.close():
            raise _broke_off(where)
        if held:
            yield secrets.hide(held)

    @contextmanager
    def _failures(self, where: str) -> Iterator[None]:
        # The library's own messages quote the address and the service's bytes, and either may hold a key.
        try:
            yield
        except aiohttp.ConnectionTimeoutError:
            text = f"{where} took no connection within {self._limits.connect_timeout_ms} ms."
            raise HttpError(504, "upstream_timeout", f"{text} Check its endpoint.") from None
        except TimeoutError:
            text = f"{where} sent nothing for {self._limits.idle_timeout_ms} ms (limits.idleTimeoutMs)."
            raise HttpError(504, "upstream_timeout", text) from None
        except aiohttp.ClientSSLError:
            text = f"TLS to {where} failed. Check its endpoint and its certificate."
            raise HttpError(502, "upstream_tls", text) from None
        except aiohttp.ClientConnectorError:
            text = f"Cannot connect to {where}. Check that it is running, and its endpoint."
            raise HttpError(502, "upstream_unreachable", text) from None
        except aiohttp.ClientError, aiohttp.http.HttpProcessingError:
            raise _broke_off(where) from None


async def _opening(reply: aiohttp.ClientResponse) -> bytes:
    """Enough of the body to tell an event stream from anything else: up to its first colon."""
    start = b""
    try:
        while b":" not in start and len(start) < _MAX_OPENING_BYTES and (piece := await reply.content.readany()):
            start += piece
    except BaseException:
        reply.close()
        raise
    return start


def _trimmed(start: bytes) -> bytes:
    return start.removeprefix(BOM_UTF8).lstrip()


def _passed_headers(reply: aiohttp.ClientResponse, credentials: Credentials) -> dict[str, str]:
    headers = {}
    for name in _PASSED_HEADERS:
        if value := reply.headers.get(name):
            secrets = credentials.in_answers if name == "content-type" else credentials.in_errors
            headers[name] = secrets.hide(value.encode("ascii", "replace")).decode()
    return headers


def _holds_error(body: bytearray, where: str) -> bool:
    try:
        document = json.loads(body)
    except ValueError, RecursionError:
        # Where no length was declared, nothing else shows that the body was cut short.
        if _trimmed(bytes(body[:_MAX_OPENING_BYTES]))[:1] in b"{[":
            raise _broke_off(where) from None
        text = f"{where} answered with neither JSON nor an event stream. Check its endpoint."
        raise HttpError(502, "upstream_unreadable", text) from None
    return isinstance(document, dict) and bool(document.get("error"))


def _broke_off(where: str) -> HttpError:
    return HttpError(502, "upstream_broke_off", f"{where} broke off before its reply was whole. Try again.")
