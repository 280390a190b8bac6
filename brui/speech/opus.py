"""Raw Opus packets, without a container. Each object serves one mono stream."""

import av

from brui.speech.errors import SpeechError

DECODED_RATE = 48_000
"""Whatever rate a packet was made from."""
PACKET_MS = 20
BITS_PER_S = 24_000


class OpusEncoder:
    def __init__(self, rate: int) -> None:
        self.rate = rate
        self._codec = av.CodecContext.create("libopus", "w")
        # PyAV converts each frame to the codec's rate, and Opus takes only a few.
        self._codec.sample_rate = rate if rate in (8000, 12_000, 16_000, 24_000) else DECODED_RATE
        self._codec.format, self._codec.layout, self._codec.bit_rate = "s16", "mono", BITS_PER_S
        # The greatest complexity, 10, takes twice the processor time.
        self._codec.options = {"application": "voip", "frame_duration": str(PACKET_MS), "compression_level": "5"}

    def feed(self, pcm: bytes) -> list[bytes]:
        """Takes signed 16-bit samples, and keeps those that do not fill a packet."""
        if not pcm:
            return []
        frame = av.AudioFrame("s16", "mono", len(pcm) // 2)
        frame.planes[0].update(pcm)
        frame.sample_rate = self.rate
        return list(map(bytes, self._codec.encode(frame)))

    def finish(self) -> list[bytes]:
        """The rest, padded with silence. It ends the stream."""
        return list(map(bytes, self._codec.encode(None)))


class OpusDecoder:
    def __init__(self) -> None:
        self._codec = av.CodecContext.create("libopus", "r")
        self._codec.sample_rate, self._codec.layout = DECODED_RATE, "mono"

    def decode(self, packet: bytes) -> bytes:
        """Gives signed 16-bit samples. Raises SpeechError."""
        if not packet:  # FFmpeg would take it for the end of the stream
            return b""
        try:
            frames = self._codec.decode(av.Packet(packet))
        except av.FFmpegError:
            raise SpeechError("The audio should be one raw Opus packet, without a container.") from None
        return b"".join(bytes(frame.planes[0])[: frame.samples * 2] for frame in frames)
