"""Changes to uvicorn's connections: a bound on what one costs before any key is checked, and a gentler stop."""

import asyncio
from typing import Any

import httptools
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from brui_server.shares.pace import Allowance
from brui_server.ws.connection import STOPPING

MAX_HEAD_BYTES = 64 * 2**10
MAX_HEAD_S = 30
MAX_UNWANTED_BODY_S = 120
"""For the rest of a body that has been refused. Many clients read no answer until they have sent all."""
_UNWANTED_BYTES_PER_S = 8 * 2**20
_MAX_PIPELINED = 64
_PIECE_BYTES = 4096
"""It holds up to 700 WebSocket frames."""
_MAX_QUEUED_MESSAGES = 64


class BoundedProtocol(HttpToolsProtocol):
    """uvicorn's fast parser gathers a head of any size, and waits for it for ever."""

    _head_bytes: int | None = 0
    """None while a body is being read."""
    _deadline: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._close_if_silent()

    def data_received(self, data: bytes | memoryview) -> None:
        if self._head_bytes is not None:
            self._head_bytes += len(data)
        super().data_received(data)
        if self.transport.is_closing():
            return
        if self._head_bytes:
            self._end_within(MAX_HEAD_S)
        elif self._head_bytes is None and self.cycle and self.cycle.response_complete and self in self.connections:
            self._end_within(MAX_UNWANTED_BODY_S)
            self.flow.pause_reading()
            self.loop.call_later(len(data) / _UNWANTED_BYTES_PER_S, self._read_on)
        if (self._head_bytes or 0) > MAX_HEAD_BYTES:
            self.send_400_response(f"The request's line and headers are larger than {MAX_HEAD_BYTES:,} bytes.")
        else:
            self._close_if_silent()

    def on_headers_complete(self) -> None:
        if len(self.pipeline) >= _MAX_PIPELINED:
            raise httptools.HttpParserError("Too many pipelined requests")
        self._head_bytes = None
        self._lift_deadline()
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._head_bytes = 0
        self._lift_deadline()
        super().on_message_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self._lift_deadline()
        super().connection_lost(exc)

    def _end_within(self, seconds: float) -> None:
        """Unlike the timer for silence, the next byte does not put it off."""
        self._deadline = self._deadline or self.loop.call_later(seconds, self.transport.close)

    def _lift_deadline(self) -> None:
        if self._deadline:
            self._deadline.cancel()
            self._deadline = None

    def _read_on(self) -> None:
        if not self.transport.is_closing():
            self.flow.resume_reading()

    def _close_if_silent(self) -> None:
        # A connection that became a WebSocket has left `connections`. The next byte cancels the timer.
        if self in self.connections and (self.cycle is None or self.cycle.response_complete):
            self.timeout_keep_alive_task = self.loop.call_later(self.timeout_keep_alive, self.transport.close)


class PatientWebSocket(WebSocketsSansIOProtocol):
    """When uvicorn stops, it cuts its sockets in mid-sentence. This one leaves the closing to the route.

    It also parses no further ahead than the route reads: one read can hold 40,000 frames.
    """

    _stopping: asyncio.Future[None] | None = None

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._unparsed = bytearray()
        self._idle_frames = Allowance(2000, per_s=100)
        """Those that the route never gets, and so cannot slow down: pings, and fragments."""

    def data_received(self, data: bytes) -> None:
        self._unparsed += data
        self._parse_ahead()

    async def receive(self) -> Any:
        message = await super().receive()
        if self._unparsed and self.queue.empty():
            self._parse_ahead()
        return message

    def _parse_ahead(self) -> None:
        while self._unparsed and not self.transport.is_closing():
            if self.queue.qsize() >= _MAX_QUEUED_MESSAGES and not self.close_sent:
                return
            piece = bytes(self._unparsed[:_PIECE_BYTES])
            del self._unparsed[:_PIECE_BYTES]
            super().data_received(piece)

    def handle_events(self) -> None:
        frames, queued = len(self.conn.events), self.queue.qsize()
        super().handle_events()
        idle_frames = frames - (self.queue.qsize() - queued)
        if idle_frames > 0 and self._idle_frames.spend(idle_frames):
            self.transport.abort()

    async def run_asgi(self) -> None:
        self._stopping = self.scope[STOPPING] = self.loop.create_future()  # type: ignore[literal-required]
        await super().run_asgi()

    def shutdown(self) -> None:
        if self._stopping and self.handshake_complete and not self.close_sent:
            self._stopping.set_result(None)
        else:
            super().shutdown()
