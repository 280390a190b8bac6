"""Reads one socket, and hands each message to the part that it is for."""

import asyncio
from time import monotonic
from typing import TYPE_CHECKING

from brui.conversation.engines import Engines
from brui.conversation.reply import log_failure
from brui.conversation.turn_taking import Bridge, Request
from brui.errors import MissingExtraError
from brui.syrinx import wire
from brui_server.ws.connection import Closing, Connection

if TYPE_CHECKING:
    from brui.conversation.hearing import Hearing

_MICROPHONE_OFF_S = 1
"""After this long without audio, a server that could not listen tries again, and says so again."""


class Inbox:
    def __init__(self, client: Connection, bridge: Bridge, engines: Engines) -> None:
        self._client = client
        self._bridge = bridge
        self._engines = engines
        self._max_bytes = client.settings.max_message_bytes
        self._hearing: Hearing | None = None
        self._deaf_until = 0.0
        self._sequence = -1

    async def read(self) -> None:
        try:
            while (event := await self._client.socket.receive())["type"] == "websocket.receive":
                frame = event.get("text") or event.get("bytes") or ""
                if len(frame if isinstance(frame, bytes) else frame.encode()) > self._max_bytes:
                    raise Closing(1009, f"A message may have {self._max_bytes:,} bytes at most.")
                try:
                    await self._handle(self._parse(frame))
                except wire.BadMessage as error:
                    self._client.send(wire.error(str(error), "transport", "invalid_input"))
                await asyncio.sleep(0)  # a burst is read without waiting, and must not keep the others out
        finally:
            if self._hearing:
                self._hearing.close()

    def _parse(self, frame: str | bytes) -> wire.Inbound | wire.Audio:
        try:
            return wire.read_message(frame)
        except wire.BadMessage as refusal:
            if self._client.is_extended and wire.meant_as_options(frame):
                self._client.refuse_options(str(refusal))
            raise

    async def _handle(self, message: wire.Inbound | wire.Audio) -> None:
        client, bridge = self._client, self._bridge
        if isinstance(message, wire.Extension) and not client.is_extended:
            raise wire.BadMessage(f"{message.type} needs the extension. Connect with ?brui=1.")
        if isinstance(message, wire.Typed | wire.Answer | wire.Undo):
            self._withdraw_speech()  # or the earlier sentence, once recognised, would supersede this one
        match message:
            case wire.Audio():
                await self._hear(message)
            case wire.Typed():
                bridge.begin(Request("typed", message.text, knows=bridge.delivered_question), client)
            case wire.Interrupt():
                turn_id = message.assistant_context_id or message.context_id
                self._withdraw_speech(turn_id)
                bridge.interrupt(turn_id)
            case wire.Progress():
                bridge.progress(message)
            case wire.Ignored(type="ping"):
                client.send(wire.message("brui_pong"))
            case wire.Options():
                client.set_options(message)
            case wire.Answer(approve=kept):
                approval = kept if isinstance(kept, bool) else [step.model_dump() for step in kept]
                bridge.answer(message.turn_id, approval, client)
            case wire.Undo():
                bridge.undo(message.turn_id, client)
            case wire.ClientResult():
                client.tools.resolve(message)

    def _withdraw_speech(self, turn_id: str | None = None) -> None:
        if self._hearing:
            self._hearing.withdraw(turn_id)

    async def _hear(self, audio: wire.Audio) -> None:
        if (sequence := audio.header.sequence) is not None:
            if sequence <= self._sequence:
                raise wire.BadMessage("The audio's sequence should rise from frame to frame.")
            self._sequence = sequence
        if not self._hearing and monotonic() >= self._deaf_until:
            try:
                self._hearing = await self._engines.hearing(self._bridge, self._client)
            except Exception as error:
                log_failure("The server cannot listen.", error)
                text = str(error) if isinstance(error, MissingExtraError) else "The server cannot listen. Please type."
                self._client.send(wire.error(text, "stt.error"))
        if self._hearing:
            await self._hearing.feed(audio.pcm, audio.header.sample_rate_hz)
        else:
            self._deaf_until = monotonic() + _MICROPHONE_OFF_S
