"""The Python client's end of /v1/webrtc, with the members of a socket."""

from collections.abc import AsyncGenerator, AsyncIterator, Iterable, Mapping
from contextlib import asynccontextmanager
from typing import Any

import aiohttp
from pydantic_core import from_json
from yarl import URL

from brui.errors import BruiError
from brui.syrinx import wire
from brui.syrinx.webrtc import MAX_UNREAD_BYTES, Link, local_addresses

_CLOSE = wire.encode(wire.message("close")).removesuffix("}")


class OfferRefused(BruiError):
    def __init__(self, status: int, body: Any) -> None:
        match body:
            case {"error": {"message": str(reason)}}:
                super().__init__(f"It answered HTTP {status}. {reason}")
            case _:
                super().__init__(f"It answered HTTP {status}. Is it `brui serve APP`?")
        self.status = status


class Call:
    def __init__(self, link: Link) -> None:
        self.close_code: int | None = None
        self.send = link.send
        self._link = link

    async def __aiter__(self) -> AsyncGenerator[str | bytes]:
        while (frame := await self._link.receive()) is not None:
            if isinstance(frame, str) and frame.startswith(_CLOSE):
                self.close_code = from_json(frame)["code"]
            elif isinstance(frame, str) or any(wire.read_audio(frame).payload):  # a track also carries the silence
                yield frame


@asynccontextmanager
async def call(url: URL, headers: Mapping[str, str], ice_servers: Iterable[Mapping[str, Any]]) -> AsyncIterator[Call]:
    """Raises OfferRefused or OSError."""
    is_local = url.host in ("localhost", "127.0.0.1")
    link = Link(["127.0.0.1"] if is_local else local_addresses(with_loopback=False), ice_servers, MAX_UNREAD_BYTES)
    try:
        await link.take_answer(await _negotiate(url, headers, await link.offer()))
        yield Call(link)
    finally:
        await link.aclose()


async def _negotiate(url: URL, headers: Mapping[str, str], offer: str) -> str:
    try:
        async with aiohttp.request(
            "POST", url, json={"type": "offer", "sdp": offer}, headers=headers, allow_redirects=False
        ) as response:
            body = await response.json() if response.content_type == "application/json" else None
    except aiohttp.ClientError as error:
        raise ConnectionError from error
    match body:
        case {"sdp": str(answer)}:
            return answer
    raise OfferRefused(response.status, body)
