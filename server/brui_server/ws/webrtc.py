"""The route /v1/webrtc. It presents a WebRTC connection to /ws as a socket, so the two share every rule and limit."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from importlib import import_module
from typing import TYPE_CHECKING

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.types import Message
from starlette.websockets import WebSocket

from brui.config import Action
from brui.errors import MissingExtraError
from brui.syrinx import wire
from brui_server.addresses import is_loopback
from brui_server.config import ConversationSettings
from brui_server.errors import HttpError, bad_request, busy
from brui_server.json_body import parse_object
from brui_server.ws.connection import AUDIO_IS_MEDIA, STOPPING

if TYPE_CHECKING:
    from brui.syrinx.webrtc import Link

MAX_OFFER_BYTES = 64 * 2**10
_AUDIO_CLEAR = wire.encode(wire.message("audio_clear")).removesuffix("}")


class Calls:
    def __init__(
        self, serve: Callable[[WebSocket], Awaitable[None]], settings: ConversationSettings, actions: Iterable[Action]
    ) -> None:
        self._serve = serve
        self._settings = settings
        self._policy = {each.name: {"followUpResponse": each.follow_up} for each in actions if each.type == "client"}
        self._open: dict[asyncio.Task[None], _Call] = {}

    async def negotiate(self, request: Request) -> Response:
        offer, link = await _offer_in(request), await self._new_link(request)
        try:
            await link.take_offer(offer)
        except wire.BadMessage as error:
            await link.aclose()
            raise bad_request(str(error)) from None
        call = _Call(request, link)
        task = asyncio.create_task(call.run(self._serve, self._settings.start_timeout_ms / 1000))
        self._open[task] = call
        task.add_done_callback(self._open.pop)
        session_id = await call.admitted()  # before any port is opened
        answer = {"type": "answer", "sdp": await link.answer(), "sessionId": session_id}
        return JSONResponse(answer | {"clientToolPolicy": self._policy}, headers={"Cache-Control": "no-store"})

    async def aclose(self) -> None:
        """The ASGI server knows nothing of these connections, so it has not waited for their actions."""
        for call in self._open.values():
            call.stop()
        await asyncio.gather(*self._open)

    async def _new_link(self, request: Request) -> Link:
        try:
            webrtc = await asyncio.to_thread(import_module, "brui.syrinx.webrtc")  # it takes half a second
        except MissingExtraError as error:
            raise HttpError(501, "missing_extra", str(error)) from None
        settings, is_local = self._settings, bool(request.client and is_loopback(request.client.host))
        addresses = list(map(str, settings.webrtc_addresses)) or webrtc.local_addresses(with_loopback=is_local)
        link: Link = webrtc.Link(addresses, settings.ice_server_list, settings.max_message_bytes)
        return link


class _Call:
    """The ASGI server's side of one socket."""

    def __init__(self, request: Request, link: Link) -> None:
        loop = asyncio.get_running_loop()
        self._link = link
        self._stopping: asyncio.Future[None] = loop.create_future()
        self._scope = {**request.scope, "type": "websocket", AUDIO_IS_MEDIA: True, STOPPING: self._stopping}
        self._session_id: str | None = None
        self._refusal = "The conversation could not be opened. Try again."
        self._close_code: int | None = None
        self._is_decided = asyncio.Event()
        self._has_connected = False

    async def run(self, serve: Callable[[WebSocket], Awaitable[None]], start_timeout_s: float) -> None:
        timer = asyncio.get_running_loop().call_later(start_timeout_s, self._end_unless_open)
        try:
            with suppress(HttpError):
                await serve(WebSocket(self._scope, self._receive, self._send))
        finally:
            timer.cancel()
            self._is_decided.set()
            await self._link.aclose()

    async def admitted(self) -> str:
        """Gives the conversation's id. What /ws says with a close code is raised as an HTTP error."""
        await self._is_decided.wait()
        if self._session_id:
            return self._session_id
        if self._close_code == 4401:
            raise HttpError(401, "invalid_api_key", self._refusal, {"WWW-Authenticate": "Bearer"})
        raise busy(self._refusal) if self._close_code == 1013 else HttpError(503, "unavailable", self._refusal)

    def stop(self) -> None:
        self._end_unless_open()
        if not self._stopping.done():
            self._stopping.set_result(None)

    def _end_unless_open(self) -> None:
        if not self._link.has_opened:
            self._link.end()

    async def _receive(self) -> Message:
        if not self._has_connected:
            self._has_connected = True
            return {"type": "websocket.connect"}
        if (frame := await self._link.receive()) is None:
            return {"type": "websocket.disconnect", "code": 1006}
        return {"type": "websocket.receive", "text" if isinstance(frame, str) else "bytes": frame}

    async def _send(self, message: Message) -> None:
        frame = message.get("text") or message.get("bytes")
        if message["type"] == "websocket.close":
            self._close_code = message["code"]
            frame = wire.encode(wire.message("close", code=self._close_code))
        if frame and not self._session_id:
            self._decide(json.loads(frame))
        if frame and self._session_id:
            if isinstance(frame, str) and frame.startswith(_AUDIO_CLEAR):
                self._link.drop_queued_audio()
            await self._link.send(frame)

    def _decide(self, message: wire.Json) -> None:
        if message["type"] == "error":
            self._refusal = message["message"]
        elif message["type"] == "ready":
            self._session_id = message["sessionId"]
            self._is_decided.set()


async def _offer_in(request: Request) -> str:
    body = await request.body()
    if len(body) > MAX_OFFER_BYTES:
        raise HttpError(413, "request_too_large", f"An offer may have {MAX_OFFER_BYTES:,} bytes at most.")
    if body.startswith(b"v=0"):
        return body.decode(errors="replace")
    match parse_object(body):
        case {"sdp": str(sdp)} as description if description.get("type", "offer") == "offer":
            return sdp
    raise bad_request('The body should be an SDP offer, bare or as {"type": "offer", "sdp": "..."}.')
