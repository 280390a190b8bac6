"""One client's socket: its options, and an outbox, so that a slow reader holds up nobody."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from typing import Any, get_args
from uuid import uuid4

from pydantic_core import from_json
from starlette.exceptions import HTTPException
from starlette.websockets import WebSocket, WebSocketDisconnect

from brui.clock import Clock
from brui.config import Configuration
from brui.conversation.events import ConversationEvent, TurnRefused
from brui.conversation.limits import OverLimit
from brui.conversation.turns import TurnKind
from brui.errors import BruiError
from brui.runtime import Metadata
from brui.runtime.setup.caller_tools import usable_tools
from brui.syrinx import wire
from brui.syrinx.encode import Encoder
from brui.values import count_marks
from brui_server.access import Access
from brui_server.config import ConversationSettings
from brui_server.errors import HttpError
from brui_server.shares import UserShare
from brui_server.shares.pace import TURN_S, cost_s
from brui_server.ws.client_actions import ClientActions
from brui_server.ws.contexts import NO_CONTEXT, Contexts
from brui_server.ws.grants import Grant

STOPPING = "brui.stopping"
"""In the scope, under `brui serve`: a future that is done once the server wants to stop."""
AUDIO_IS_MEDIA = "brui.audio_is_media"
"""In the scope of a WebRTC connection, whose audio track takes only Opus."""
_LAST_WORDS_S = 10
_LARGE_BYTES = 32 * 2**10


class Closing(BruiError):
    """Ends a socket, with an `error` message and then the code."""

    def __init__(self, code: int, text: str, component: str = "transport", category: str = "invalid_input") -> None:
        super().__init__(text)
        self.code = code
        self.message = wire.error(text, component, category)


def unauthorised(text: str) -> Closing:
    return Closing(4401, text, category="authentication")


def over_limit(refusal: OverLimit) -> Closing:
    why = Closing(1013, str(refusal))
    why.message = wire.refusal(refusal, "transport")
    return why


class Connection:
    def __init__(
        self, socket: WebSocket, access: Access, settings: ConversationSettings, app: Configuration, clock: Clock
    ) -> None:
        self._app = app
        self._access = access
        self._clock = clock
        self.id = uuid4().hex
        self.socket = socket
        self.is_extended = socket.query_params.get("brui") == "1"
        self.settings = settings
        self.resume_window_ms = settings.extended_resume_window_ms if self.is_extended else settings.resume_window_ms
        self.subject: str | None = None
        self.own_locale: str | None = None
        """The one that the application gives this user."""
        self.grant: Grant | None = None
        self.share: UserShare | None = None
        self.tools = ClientActions(self.send_message)
        self.closed: asyncio.Future[Closing | None] = asyncio.get_running_loop().create_future()
        self._encoder = Encoder(is_extended=self.is_extended)
        self.set_codec("pcm_s16le")
        self._options = wire.Options()
        if (speak := socket.query_params.get("speak")) in get_args(wire.Speak):
            self._options = self._options.model_copy(update={"speak": speak})
        self._contexts = Contexts(clock)
        self._refusal = ""
        self._outbox: asyncio.Queue[str | bytes | None] = asyncio.Queue()
        self._room = settings.max_unread_bytes
        self._writer = asyncio.create_task(self._write())

    @property
    def locale(self) -> str | None:
        return self.own_locale or self._options.locale

    @property
    def grant_id(self) -> str | None:
        return self.grant.id if self.grant else None

    @property
    def time_left_s(self) -> float:
        """Of a socket that opens now. Reconnecting does not keep an expired token alive for ever."""
        expired_s = max(0, self._clock.unix_s() - self.grant.expires_at) if self.grant else 0
        return self.settings.max_socket_age_ms / 1000 - expired_s

    def set_codec(self, codec: wire.Codec) -> None:
        self._encoder.codec = "opus" if AUDIO_IS_MEDIA in self.socket.scope else codec

    async def set_options(self, options: wire.Options) -> None:
        given = {name: getattr(options, name) for name in options.model_fields_set}
        if options.tools:
            given["tools"], problems = await usable_tools(self._app, options.tools)
            for problem in problems:
                self.send_message(wire.message("brui_warning", message=problem))
        self._contexts.come_per_turn = given.pop("context_per_turn", self._contexts.come_per_turn)
        if "context" in given:
            self._contexts.set(given.pop("context"), options.turn_id)
        self._options = self._options.model_copy(update=given)
        self._refusal = ""
        if "client_tools" in given:
            self.tools.offer(options.client_tools)

    def refuse_options(self, refusal: str) -> None:
        """The page has changed in ways that are not known here, so no turn may act on how it was."""
        self._contexts.latest = NO_CONTEXT
        self._refusal = refusal

    def metadata(self) -> Metadata:
        if self._refusal:
            raise TurnRefused(f"Nothing was done, because the last brui_options was refused. {self._refusal}")
        return Metadata(
            interaction_mode=self._options.mode,
            context=self._unpacked(self._contexts.latest),
            subject=self.subject,
            client_tools=self.tools.handlers,
            tools=self._options.tools or (),
            locale=self._options.locale,
            time_zone=self._options.time_zone,
        )

    def _unpacked(self, context: bytes) -> Any:
        if self.share:
            self.share.socket_pace.charge(TURN_S + cost_s(len(context), count_marks(context)))
        return from_json(context)

    async def authorise(self, metadata: Metadata) -> Metadata:
        """A socket outlasts a sign-out or a change of rights, so each turn asks the application again."""
        if own_context := await self._contexts.own_of(metadata.run_id or ""):
            metadata = replace(metadata, context=from_json(own_context))
        async with asyncio.timeout(self.settings.start_timeout_ms / 1000):
            if not self.grant and await self.signed_in_subject() != self.subject:
                self.close(why := unauthorised("Another user has signed in. Connect again."))
                raise why
            return await self._access.for_turn(metadata)

    async def signed_in_subject(self) -> str | None:
        """Closes the socket, and raises Closing, if the caller is not let in."""
        try:
            return (await self._access.admit(self.socket)).subject
        except HttpError, HTTPException:
            self.close(why := unauthorised("Not authenticated. Connect with a grant or the key, or sign in."))
            raise why from None

    @property
    def shows_cards(self) -> bool:
        return self.is_extended

    def wants_audio(self, kind: TurnKind) -> bool:
        return self._options.speak == "always" or (self._options.speak == "auto" and kind == "spoken")

    def displace(self) -> None:
        self.close(Closing(4409, "This conversation went on in another tab or connection.", "session"))

    def dismiss(self) -> None:
        self.close(Closing(4410, "This conversation was ended.", "session"))

    def send(self, event: ConversationEvent) -> bool:
        self._contexts.follow(event)
        for message in self._encoder.encode(event):
            self.send_message(message)
        return not self.closed.done()

    def send_message(self, message: wire.Json | bytes) -> bool:
        if self.closed.done():
            return False
        frame = message if isinstance(message, bytes) else wire.encode(message)
        if len(frame) > _LARGE_BYTES and self.share:
            self.share.socket_pace.charge(cost_s(len(frame)))
        self._room -= len(frame)
        if self._room < 0:
            while not self._outbox.empty():
                self._outbox.get_nowait()
            self.close(Closing(1013, "The client does not read fast enough.", category="resource_exhausted"))
            return False
        self._outbox.put_nowait(frame)
        return True

    def close(self, why: Closing | None = None) -> None:
        """Without a cause, the client has left."""
        if not self.closed.done():
            self.closed.set_result(why)
            self.tools.close()
            self._contexts.close()
            if why:
                self._outbox.put_nowait(wire.encode(why.message))
            self._outbox.put_nowait(None)

    async def drain(self) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._writer, _LAST_WORDS_S)

    async def _write(self) -> None:
        try:
            while (frame := await self._outbox.get()) is not None:
                await self.socket.send({"type": "websocket.send", "text" if isinstance(frame, str) else "bytes": frame})
                self._room += len(frame)
            if why := self.closed.result():
                await self.socket.close(why.code)
        except WebSocketDisconnect, RuntimeError:  # the latter, once the ASGI server has closed the socket itself
            self.close()
