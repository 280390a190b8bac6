"""A client of /ws and /v1/webrtc, for programs and tests."""

import asyncio
import random
import time
from collections import deque
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Mapping, Sequence
from contextlib import aclosing, suppress
from importlib import import_module
from typing import Any, Protocol, Self

from pydantic.alias_generators import to_camel
from pydantic_core import from_json
from yarl import URL

from brui.conversation.playout import RATE
from brui.errors import BruiError, UsageError, needs_extra
from brui.runtime import Metadata
from brui.syrinx import wire
from brui.syrinx.client_audio import ClientAudio
from brui.syrinx.client_tools import ClientTools
from brui.syrinx.views.record import SessionRecord, Timed, TurnRecord, build_session_record
from brui.syrinx.wire import Json

with needs_extra("voice", "The /ws client"):
    from websockets.asyncio.client import connect
    from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException

MAX_ATTEMPTS = 10
FIRST_WAIT_S, LONGEST_WAIT_S = 0.1, 5
MAX_UNREAD = 50_000
_FINAL_CODES = (4401, 4409, 4410)
_DROPPED = (ConnectionClosed, ConnectionError)
_OPTIONS = ("mode", "context", "speak", "tools", "locale", "time_zone")
_KNOWN_TYPES = {
    *("ready", "error", "metrics", "speech_started", "speech_ended", "stt_chunk", "stt_output", "turn_complete"),
    *("agent_chunk", "agent_end", "agent_interrupted", "agent_tool_call", "agent_tool_result"),
    *("tool_call_started", "tool_call_delayed", "tool_call_complete", "tool_call_failed"),
    *("tts_chunk", "tts_end", "audio_clear", "brui_conversation", "brui_turn", "brui_step", "brui_tool_call"),
    *("brui_progress", "brui_warning"),
}


class Disconnected(BruiError):
    """The server cannot be reached, or has refused or dropped the connection."""


class _Socket(Protocol):
    async def send(self, frame: str | bytes, /) -> None: ...

    def __aiter__(self) -> AsyncIterator[str | bytes]: ...


class Client:
    """`async with Client(url) as client`, then `await client.ask(text)`, or `async for message in client`.

    Messages are dicts as docs/protocol.md describes them. Audio is `{"type": "audio", "pcm": bytes, ...}`.
    After a drop it reconnects and resumes the conversation, which shows as another `ready`.
    """

    def __init__(
        self,
        url: str,
        *,
        api_key: str | None = None,
        session_id: str | None = None,
        codec: wire.Codec = "pcm_s16le",
        ice_servers: Sequence[Mapping[str, Any]] = (),
        **options: Any,
    ) -> None:
        """`url` is a grant's, or the server's; /v1/webrtc chooses WebRTC. `options` are those of `set_options`."""
        self.session_id = session_id
        self.turns: dict[str, Json] = {}
        """The extension's view of the latest turns, by id."""
        self._url = _socket_url(url)
        self._headers = {"Authorization": f"Bearer {api_key}"} if api_key and "token" not in self._url.query else {}
        self._uses_webrtc = self._url.scheme.startswith("http")
        self._ice_servers = ice_servers
        self._audio = ClientAudio("opus" if self._uses_webrtc else codec)
        self._options = _checked_options(options)
        self._tools = ClientTools(self._options_changed)
        self._socket: _Socket | None = None
        self._is_ready = asyncio.Event()
        self._failure: Disconnected | None = None
        self._last_error = ""
        self._log: deque[Timed] = deque(maxlen=MAX_UNREAD)
        self._unread: deque[Json] = deque(maxlen=MAX_UNREAD)
        self._arrived = asyncio.Event()
        self._tasks: set[asyncio.Task[None]] = set()

    async def __aenter__(self) -> Self:
        if self._uses_webrtc:
            import_module("brui.syrinx.client_webrtc")  # a missing extra is raised here, and not in a task
        self._spawn(self._keep_connected())
        try:
            await self._connection()
        except BaseException:
            await self.aclose()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.aclose()

    async def aclose(self) -> None:
        self._give_up(Disconnected("The client is closed."))
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def __aiter__(self) -> AsyncGenerator[Json]:
        """For one reader at a time. Raises Disconnected once the client has given up."""
        self._check_started()
        while self._unread or not self._failure:
            if self._unread:
                yield self._unread.popleft()
            else:
                self._arrived.clear()
                await self._arrived.wait()
        raise self._failure

    @property
    def record(self) -> SessionRecord:
        return build_session_record(self._log)

    async def ask(self, text: str) -> TurnRecord:
        """Sends a typed turn, and reads messages until it is over."""
        return await self._take_turn({"type": "text", "text": text}, text)

    async def answer(self, turn_id: str, approve: bool | Sequence[Mapping[str, Any]]) -> TurnRecord:
        """Answers that turn's question: yes, no, or the steps to keep, as `{"id": ..., "arguments": ...}`."""
        return await self._take_turn({"type": "brui_answer", "turnId": turn_id, "approve": approve})

    async def undo(self, turn_id: str) -> TurnRecord:
        return await self._take_turn({"type": "brui_undo", "turnId": turn_id})

    async def send_text(self, text: str) -> None:
        await self.send({"type": "text", "text": text})

    async def send_audio(self, pcm: bytes, rate: int = RATE) -> None:
        """Mono, signed 16-bit little-endian. While the client is reconnecting, audio is dropped."""
        for frame in self._audio.envelopes(pcm, rate):
            await self._send_now(self._socket, frame)

    async def interrupt(self) -> None:
        await self.send({"type": "client_interrupt"})

    async def set_options(self, **options: Any) -> None:
        """`mode`, `context`, `speak`, `tools`, `locale` and `time_zone`, for the turns that follow."""
        self._options |= _checked_options(options)
        await self._send_options()

    async def send(self, message: Json) -> None:
        """Waits for a connection. A message is never sent twice, so a drop at that moment raises Disconnected."""
        try:
            await (await self._connection()).send(wire.encode(message))
        except _DROPPED:
            raise Disconnected("The connection dropped, and the message may not have arrived.") from None

    def register_client_tool(self, name: str, handler: Callable[..., Any]) -> Callable[[], None]:
        """Serves an action of `type: client` with a plain or async function of the arguments. Returns its remover."""
        return self._tools.register(name, handler)

    async def _take_turn(self, request: Json, transcript: str = "") -> TurnRecord:
        await self._connection()
        await self._send_options()
        self._unread.clear()
        await self.send(request)
        events: list[Timed] = []
        async with aclosing(aiter(self)) as messages:
            async for message in messages:
                kind = message["type"]
                if kind == "ready":
                    raise Disconnected("The connection dropped during the turn. `turns` shows what became of it.")
                if not events and kind == "error" and message.get("category") == "invalid_input":
                    raise UsageError(message["message"])
                is_first = not events and kind == "turn_complete" and message.get("transcript") == transcript
                if is_first or (events and message.get("turnId") == events[0].message["turnId"]):
                    events.append(Timed(message, time.time() * 1000))
                    if kind in ("metrics", "agent_interrupted"):
                        break
        return build_session_record(events).turns[0]

    def _check_started(self) -> None:
        if not (self._tasks or self._failure):
            raise UsageError("The client is not connected. Use it as `async with Client(url) as client:`.")

    async def _connection(self) -> _Socket:
        self._check_started()
        await self._is_ready.wait()
        if self._failure or not self._socket:
            raise self._failure or Disconnected("The connection dropped.")
        return self._socket

    async def _keep_connected(self) -> None:
        failures, has_connected = 0, False
        while True:
            code, cause = await self._connect_once()
            failures = 0 if self._is_ready.is_set() else failures + 1
            has_connected = has_connected or self._is_ready.is_set()
            self._socket = None
            self._is_ready.clear()
            if code in _FINAL_CODES or not has_connected or failures >= MAX_ATTEMPTS:
                self._give_up(Disconnected(f"Cannot talk to {self._url.with_query(None).with_user(None)}. {cause}"))
                return
            await asyncio.sleep(min(FIRST_WAIT_S * 2**failures, LONGEST_WAIT_S) * random.uniform(1, 1.2))

    async def _connect_once(self) -> tuple[int | None, str]:
        """Returns when the socket has ended: the close code, and the cause in words."""
        url = self._url.update_query({"brui": 1} | ({"sessionId": self.session_id} if self.session_id else {}))
        self._last_error = ""
        try:
            if self._uses_webrtc:
                return await self._call_once(url)
            async with connect(str(url), additional_headers=self._headers, compression=None, max_size=2**24) as socket:
                await self._read(socket)
        except InvalidStatus as error:
            return None, f"It answered HTTP {error.response.status_code}. Is it `brui serve APP`, and the path /ws?"
        except (OSError, WebSocketException) as error:  # their own text may quote the URL, and so the token
            return None, f"The connection failed ({type(error).__name__}). Is the server running?"
        return socket.close_code, self._last_error or "It closed the connection."

    async def _call_once(self, url: URL) -> tuple[int | None, str]:
        from brui.syrinx.client_webrtc import OfferRefused, call

        try:
            async with call(url, self._headers, self._ice_servers) as socket:
                await self._read(socket)
        except OfferRefused as refusal:
            return 4401 if refusal.status == 401 else None, str(refusal)
        return socket.close_code, self._last_error or "The WebRTC connection ended."

    async def _read(self, socket: _Socket) -> None:
        with suppress(*_DROPPED):
            async for frame in socket:
                await self._receive(socket, frame)

    async def _receive(self, socket: _Socket, frame: str | bytes) -> None:
        if (message := _parsed(frame, self._audio)) is None:
            return
        match message:
            case {"type": "ready"}:
                self.session_id, self._socket = message.get("sessionId"), socket
                await self._send_options()
                if self._audio.codec == "opus":
                    await self._send_now(socket, wire.encode(wire.message("codec_capability", downlinkEncoding="opus")))
                self._is_ready.set()
            case {"type": "error", "message": str(text)}:
                self._last_error = text
            case {"type": "brui_conversation", "turns": list(turns)}:
                self.turns = {turn["id"]: turn for turn in turns}
            case {"type": "brui_turn", "turn": {"id": str(turn_id)} as turn}:
                self.turns[turn_id] = turn
                if len(self.turns) > 100:
                    del self.turns[next(iter(self.turns))]
            case {"type": "brui_tool_call", "callId": str(), "name": str(), "arguments": dict()}:
                self._spawn(self._run_tool(socket, message))
        if not message["type"].startswith("brui_") and message["type"] != "audio":
            self._log.append(Timed(message, time.time() * 1000))
        self._unread.append(message)
        self._arrived.set()

    async def _run_tool(self, socket: _Socket, call: Json) -> None:
        await self._send_now(socket, wire.encode(await self._tools.answer(call)))

    def _options_changed(self) -> None:
        if self._socket:
            self._spawn(self._send_options())

    async def _send_options(self) -> None:
        options = {"type": "brui_options", **self._options, "clientTools": self._tools.names}
        await self._send_now(self._socket, wire.encode(options))

    async def _send_now(self, socket: _Socket | None, frame: str | bytes) -> None:
        if socket:
            with suppress(*_DROPPED):
                await socket.send(frame)

    def _spawn(self, work: Any) -> None:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)

    def _give_up(self, failure: Disconnected) -> None:
        self._failure = self._failure or failure
        self._is_ready.set()
        self._arrived.set()


def _socket_url(text: str) -> URL:
    with suppress(ValueError):
        url = URL(text if "://" in text else f"ws://{text}")
        if url.host and url.scheme in ("ws", "wss", "http", "https"):
            if url.path.endswith("/v1/webrtc"):
                return url.with_scheme(url.scheme.replace("ws", "http"))
            path = url.path.rstrip("/").removesuffix("/ws") + "/ws"
            return url.with_scheme(url.scheme.replace("http", "ws")).with_path(path, keep_query=True)
    raise UsageError("The URL should look like ws://localhost:8091/ws.")


def _checked_options(options: Json) -> Json:
    if unknown := options.keys() - _OPTIONS:
        raise UsageError(f"There is no option {unknown.pop()!r}. Choose from: {', '.join(_OPTIONS)}.")
    Metadata(**{name: options[name] for name in ("tools", "locale", "time_zone") if options.get(name)})  # checks them
    options = {to_camel(name): value for name, value in options.items()}
    try:
        wire.read_message(wire.encode({"type": "brui_options", **options}))
    except wire.BadMessage as error:
        raise UsageError(str(error)) from None
    return options


def _parsed(frame: str | bytes, audio: ClientAudio) -> Json | None:
    """None for whatever this client does not know."""
    with suppress(ValueError, BruiError):
        if isinstance(frame, bytes):
            return audio.message(frame)
        message = from_json(frame)
        if isinstance(message, dict) and isinstance(message.get("type"), str) and message["type"] in _KNOWN_TYPES:
            return message
    return None
