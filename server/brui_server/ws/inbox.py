"""Reads one socket, and hands each message to the part that it is for."""

import asyncio
from typing import TYPE_CHECKING

from brui.clock import Clock
from brui.conversation.engines import Engines
from brui.conversation.events import Failure, TurnRefused
from brui.conversation.limits import OverLimit
from brui.conversation.turn_taking import TurnTaking
from brui.conversation.turns import new_turn_id
from brui.conversation.user_input import UserInput
from brui.errors import BruiError, MissingExtraError, log_failure
from brui.syrinx import wire
from brui.values import count_marks
from brui_server.shares.pace import MESSAGE_S, Pace, cost_s
from brui_server.ws.connection import Closing, Connection

if TYPE_CHECKING:
    from brui.conversation.hearing import Hearing
    from brui.speech.opus import OpusDecoder
    from brui.syrinx.padding import Unpadder

_MICROPHONE_OFF_S = 1
"""After this long without audio, a server that could not listen tries again, and says so again."""
_UNUSED_BY_A_REFUSAL = 0.7


class Inbox:
    def __init__(self, client: Connection, turns: TurnTaking, engines: Engines, clock: Clock) -> None:
        self._client = client
        self._turns = turns
        self._clock = clock
        self._engines = engines
        self._max_bytes = client.settings.max_message_bytes
        self._hearing: Hearing | None = None
        self._retry_listening_at = 0.0
        self._last_audio_was_heard = False
        self._sequence = -1
        self._opus: OpusDecoder | None = None
        self._unpadder: Unpadder | None = None

    async def read(self) -> None:
        try:
            while (event := await self._client.socket.receive())["type"] == "websocket.receive":
                frame = event.get("text") or event.get("bytes") or ""
                if len(frame if isinstance(frame, bytes) else frame.encode()) > self._max_bytes:
                    raise Closing(1009, f"A message may have {self._max_bytes:,} bytes at most.")
                paid_s = 0.0
                # Audio that is being heard has an allowance of its own.
                if (share := self._client.share) and not (isinstance(frame, bytes) and self._last_audio_was_heard):
                    paid_s = await self._keep_pace(share.socket_pace, frame)
                try:
                    self._last_audio_was_heard &= isinstance(frame, str)
                    await self._handle(self._parse(frame))
                except OverLimit as refusal:
                    self._client.send_message(wire.refusal(refusal, "transport"))
                except (wire.BadMessage, TurnRefused) as error:
                    if share:
                        share.socket_pace.charge(-paid_s * _UNUSED_BY_A_REFUSAL)
                    self._client.send_message(wire.error(str(error), "transport", "invalid_input"))
                del event, frame  # or an idle socket would keep its last message
                await asyncio.sleep(0)  # a burst is read without waiting, and must not keep the others out
        finally:
            if self._hearing:
                self._hearing.close()

    async def _keep_pace(self, pace: Pace, frame: str | bytes) -> float:
        """Gives what the frame was charged for its size."""
        await pace.wait_for(MESSAGE_S + cost_s(len(frame)), self._on_hold)
        values = count_marks(frame) if isinstance(frame, str) else 0  # counting is work too, so it had to wait
        await pace.wait_for(cost_s(0, values), self._on_hold)
        return cost_s(len(frame), values)

    def _on_hold(self) -> None:
        if self._hearing:
            self._hearing.hold_back()

    def _stop_listening(self, refusal: OverLimit) -> None:
        assert self._hearing
        self._hearing.close()
        self._hearing, self._retry_listening_at = None, self._clock.monotonic_s() + _MICROPHONE_OFF_S
        self._client.send(Failure(None, "hearing", str(refusal), refusal))

    def _parse(self, frame: str | bytes) -> wire.Inbound | wire.InboundAudio:
        try:
            return wire.read_message(frame)
        except wire.BadMessage as refusal:
            if self._client.is_extended and wire.meant_as_options(frame):
                self._client.refuse_options(str(refusal))
            raise

    async def _handle(self, message: wire.Inbound | wire.InboundAudio) -> None:
        client, turns = self._client, self._turns
        if isinstance(message, wire.Extension) and not client.is_extended:
            raise wire.BadMessage(f"{message.type} needs the extension. Connect with ?brui=1.")
        if isinstance(message, wire.Typed | wire.Answer | wire.Undo):
            self._withdraw_speech()  # or the earlier sentence, once recognised, would supersede this one
        match message:
            case wire.InboundAudio():
                await self._hear(message)
            case wire.Typed():
                question = None if message.early else turns.readable_question
                new_id = message.turn_id or new_turn_id()
                turns.begin(UserInput("typed", message.text, new_id, question, is_early=message.early), client)
            case wire.Interrupt():
                stopped_id = message.assistant_context_id or message.context_id
                self._withdraw_speech(stopped_id)
                turns.interrupt(stopped_id)
            case wire.Progress():
                turns.report_playout(message.context_id, message.played_out_ms, complete=message.complete)
            case wire.CodecCapability():
                client.set_codec(message.downlink_encoding)
            case wire.Ping() if client.is_extended:
                await turns.check_question()
                client.send_message(wire.message("brui_pong"))
            case wire.Options():
                await client.set_options(message)
            case wire.Answer(approve=kept):
                approval = kept if isinstance(kept, bool) else [step.model_dump() for step in kept]
                turns.answer(message.turn_id, approval, client)
            case wire.Undo():
                await turns.undo(message.turn_id, client)
            case wire.ClientResult():
                client.tools.resolve(message)

    def _withdraw_speech(self, turn_id: str | None = None) -> None:
        if self._hearing:
            self._hearing.withdraw(turn_id)

    async def _hear(self, audio: wire.InboundAudio) -> None:
        if (sequence := audio.header.sequence) is not None:
            if sequence <= self._sequence:
                raise wire.BadMessage("The audio's sequence should rise from frame to frame.")
            self._sequence = sequence
        if not self._hearing and self._clock.monotonic_s() >= self._retry_listening_at:
            try:
                client = self._client
                self._hearing = await self._engines.hearing(self._turns, client, client.subject, lambda: client.locale)
            except Exception as error:
                log_failure("The server cannot listen.", error)
                text = str(error) if isinstance(error, MissingExtraError) else "The server cannot listen. Please type."
                self._client.send(Failure(None, "hearing", text))
        if self._hearing:
            pcm, rate = self._pcm_of(audio), audio.header.sample_rate_hz
            try:
                if self._client.share:
                    self._client.share.take_audio(len(pcm) / 2 / rate)
            except OverLimit as refusal:
                self._stop_listening(refusal)
            else:
                self._last_audio_was_heard = True
                await self._hearing.feed(pcm, rate)
        else:
            self._retry_listening_at = self._clock.monotonic_s() + _MICROPHONE_OFF_S

    def _pcm_of(self, audio: wire.InboundAudio) -> bytes:
        if audio.header.encoding != "opus":
            return audio.payload
        if not self._opus:
            from brui.speech.opus import OpusDecoder  # it needs the voice extra, as hearing did
            from brui.syrinx.padding import Unpadder

            self._opus = OpusDecoder()
            self._unpadder = None if self._client.is_extended else Unpadder()
        try:
            pcm = self._opus.decode(audio.payload)
        except BruiError as error:
            raise wire.BadMessage(str(error)) from None
        return self._unpadder.feed(pcm) if self._unpadder else pcm
