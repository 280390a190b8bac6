"""Sends a chat request to a remote target, and passes its reply on."""

import asyncio
import json
from collections.abc import AsyncGenerator, Iterator
from contextlib import contextmanager

import aiohttp
from starlette.responses import Response

from brui.inference.sessions import Sessions
from brui_server.config import Limits, Target
from brui_server.errors import HttpError
from brui_server.proxy.credentials import Credentials, credentials_for
from brui_server.proxy.streams import ChatProgress, Stream

_DEFAULT_HEADERS = {"Content-Type": "application/json", "Accept-Encoding": "identity", "User-Agent": "brui"}
_PASSED_HEADERS = ("content-type", "retry-after", "retry-after-ms", "x-request-id")


class Relay:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._timeout = aiohttp.ClientTimeout(
            connect=limits.connect_timeout_ms / 1000, sock_read=limits.idle_timeout_ms / 1000
        )
        self._sessions: dict[str, Sessions] = {}

    async def post(self, target: Target, where: str, body: bytes, *, stream: bool) -> Response:
        """`where` is the target's place in the configuration, for messages.

        It returns once the first byte of a stream is in, or all of another reply. Else it raises 502 or 504.
        """
        credentials = credentials_for(target, where)
        url, idle_s = str(target.endpoint), self._limits.idle_timeout_ms / 1000
        if url not in self._sessions:
            self._sessions[url] = Sessions(url, _DEFAULT_HEADERS, idle_s)
        session = await self._sessions[url].get()
        with self._failures(where):
            # The session's read timer does not cover a service that stops reading the request.
            async with asyncio.timeout(idle_s):
                reply = await session.post(
                    url, data=body, headers=credentials.headers, timeout=self._timeout, allow_redirects=False
                )
        # An error is not a stream, and neither is the answer of a server that ignored `stream`.
        if not stream or reply.status >= 300 or reply.content_type == "application/json":
            return await self._whole(reply, where, credentials)
        pieces = self._pieces(reply, where, credentials)
        return Stream(await anext(pieces), pieces, _passed_headers(reply, credentials), reply.status)

    async def aclose(self) -> None:
        for sessions in self._sessions.values():
            await sessions.aclose()

    async def _whole(self, reply: aiohttp.ClientResponse, where: str, credentials: Credentials) -> Response:
        body = bytearray()
        async with reply:
            if 300 <= reply.status < 400:
                text = f"{where} answered with a redirect, which is not followed. Correct its endpoint."
                raise HttpError(502, "upstream_redirect", text)
            with self._failures(where):
                while piece := await reply.content.readany():
                    body += piece
                    if len(body) > self._limits.max_body_bytes:
                        text = f"The reply of {where} is larger than limits.maxBodyBytes."
                        raise HttpError(502, "upstream_too_large", text)
        failed = not reply.ok or (reply.content_type == "application/json" and _holds_error(body, where))
        secrets = credentials.in_errors if failed else credentials.in_answers
        return Response(secrets.hide(bytes(body)), reply.status, _passed_headers(reply, credentials))

    async def _pieces(
        self, reply: aiohttp.ClientResponse, where: str, credentials: Credentials
    ) -> AsyncGenerator[bytes, None]:
        chat, held = ChatProgress(), b""
        # Leaving this block before the body's end closes the connection, which stops the model.
        async with reply:
            try:
                with self._failures(where):
                    while piece := await reply.content.readany():
                        chat.feed(piece)
                        secrets = credentials.in_errors if chat.mentions_error else credentials.in_answers
                        ready, held = secrets.hide_so_far(held + piece)
                        if ready:
                            yield ready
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
        except (aiohttp.ClientError, aiohttp.http.HttpProcessingError):
            raise _broke_off(where) from None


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
    except (ValueError, RecursionError):
        # Where no length was declared, nothing else shows that the body was cut short.
        raise _broke_off(where) from None
    return isinstance(document, dict) and bool(document.get("error"))


def _broke_off(where: str) -> HttpError:
    return HttpError(502, "upstream_broke_off", f"{where} broke off before its reply was whole. Try again.")
