"""The Python client's audio, to and from envelopes."""

from itertools import count
from typing import TYPE_CHECKING

from brui.errors import UsageError
from brui.syrinx import wire
from brui.syrinx.wire import Json

if TYPE_CHECKING:
    from brui.speech.opus import OpusDecoder, OpusEncoder


class ClientAudio:
    def __init__(self, codec: wire.Codec) -> None:
        if codec not in ("pcm_s16le", "opus"):
            raise UsageError(f"codec should be 'pcm_s16le' or 'opus', not {codec!r}.")
        self.codec = codec
        self._sequence = count(1)
        self._encoder: OpusEncoder | None = None
        self._decoder: OpusDecoder | None = None
        self._decoded_turn_id: str | None = None

    def envelopes(self, pcm: bytes, rate: int) -> list[bytes]:
        if self.codec != "opus":
            return [wire.envelope(wire.audio_header(pcm, rate, next(self._sequence)), pcm)]
        if not (self._encoder and self._encoder.rate == rate):
            from brui.speech.opus import OpusEncoder

            self._encoder = OpusEncoder(rate)
        return [wire.envelope(wire.opus_header(each, next(self._sequence)), each) for each in self._encoder.feed(pcm)]

    def message(self, frame: bytes) -> Json:
        """Raises BruiError."""
        header, payload = wire.read_audio(frame)
        if header.encoding == "opus":
            if not self._decoder or self._decoded_turn_id != header.context_id:
                from brui.speech.opus import OpusDecoder

                self._decoder, self._decoded_turn_id = OpusDecoder(), header.context_id
            payload = self._decoder.decode(payload)
        return {"type": "audio", "turnId": header.context_id, "sampleRateHz": header.sample_rate_hz, "pcm": payload}
