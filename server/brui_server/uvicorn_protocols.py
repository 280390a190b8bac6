"""Changes to uvicorn's connections: a bound on what one costs before any key is checked, and a gentler stop."""

import asyncio

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from brui_server.ws.connection import STOPPING

MAX_HEAD_BYTES = 64 * 2**10


class BoundedProtocol(HttpToolsProtocol):
    """uvicorn's fast parser gathers a head of any size, and waits for it for ever."""

    _head_bytes: int | None = 0
    """None while a body is being read."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._close_if_silent()

    def data_received(self, data: bytes | memoryview) -> None:
        if self._head_bytes is not None:
            self._head_bytes += len(data)
        super().data_received(data)
        if self.transport.is_closing():
            return
        if (self._head_bytes or 0) > MAX_HEAD_BYTES:
            self.send_400_response(f"The request's line and headers are larger than {MAX_HEAD_BYTES:,} bytes.")
        else:
            self._close_if_silent()

    def on_headers_complete(self) -> None:
        self._head_bytes = None
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._head_bytes = 0
        super().on_message_complete()

    def _close_if_silent(self) -> None:
        # A connection that became a WebSocket has left `connections`. The next byte cancels the timer.
        if self in self.connections and (self.cycle is None or self.cycle.response_complete):
            self.timeout_keep_alive_task = self.loop.call_later(self.timeout_keep_alive, self.transport.close)


class PatientWebSocket(WebSocketsSansIOProtocol):
    """When uvicorn stops, it cuts its sockets in mid-sentence. This one leaves the closing to the route."""

    _stopping: asyncio.Future[None] | None = None

    async def run_asgi(self) -> None:
        self._stopping = self.scope[STOPPING] = self.loop.create_future()  # type: ignore[literal-required]
        await super().run_asgi()

    def shutdown(self) -> None:
        if self._stopping and self.handshake_complete and not self.close_sent:
            self._stopping.set_result(None)
        else:
            super().shutdown()
