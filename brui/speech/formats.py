"""Reads and writes audio files."""

import io
import math
from collections.abc import Generator, Iterable, Iterator
from itertools import chain, groupby
from pathlib import Path
from typing import IO, NamedTuple

import av
import numpy as np

from brui.speech.audio import RATE, Resampler, Samples, as_frame, to_pcm
from brui.speech.errors import SpeechError

# FFmpeg also knows playlists and scripts, which would make it open whatever an upload names.
_READING = {
    "format_whitelist": "wav,w64,flac,mp3,mov,ogg,matroska,aac,aiff,caf,au,amr,mpeg",
    "protocol_whitelist": "none",
}
# The others only estimate it.
_STATE_THEIR_LENGTH = ("flac", "ogg", "matroska,webm", "mov,mp4,m4a,3gp,3g2,mj2")
# Denser audio counts as longer, which bounds the work that a small file can cause.
_MOST_SAMPLES_PER_S = 8 * 48_000
_RATES = range(4_000, 768_001)


class Format(NamedTuple):
    container: str
    codec: str
    media_type: str


FORMATS = {
    "mp3": Format("mp3", "libmp3lame", "audio/mpeg"),
    "opus": Format("ogg", "libopus", "audio/ogg"),
    "aac": Format("adts", "aac", "audio/aac"),
    "flac": Format("flac", "flac", "audio/flac"),
    "wav": Format("wav", "pcm_s16le", "audio/wav"),
    "pcm": Format("s16le", "pcm_s16le", "audio/pcm"),
}


def encode(pieces: Iterable[Samples], rate: int, name: str = "wav") -> bytes:
    """A whole file in one of FORMATS."""
    if name == "pcm":
        return b"".join(map(to_pcm, pieces))
    file = io.BytesIO()
    with av.open(file, "w", format=FORMATS[name].container, options={"fflags": "bitexact"}) as container:
        stream = container.add_stream(FORMATS[name].codec, rate=rate, layout="mono")
        assert isinstance(stream, av.AudioStream)
        for samples in pieces:
            container.mux(stream.encode(as_frame(samples, rate)) if len(samples) else [])
        container.mux(stream.encode(None))
    return file.getvalue()


def decode(file: IO[bytes], rate: int = RATE, *, max_s: float) -> Samples:
    """A whole file. Decoding stops at `max_s`, because a small file can hold days of silence."""
    return np.concatenate(list(decode_pieces(file, rate, max_s)))


def read_pieces(path: Path) -> Generator[Samples]:
    try:
        with path.open("rb") as file:
            yield from decode_pieces(file)
    except OSError as error:
        raise SpeechError(f"Cannot read {path}: {error.strerror}. Check the path.", code="bad-audio") from None


def decode_pieces(file: IO[bytes], rate: int = RATE, max_s: float = math.inf) -> Iterator[Samples]:
    """A file of any rate and channel count, as mono pieces of about a second."""
    too_long = SpeechError(f"The audio lasts over {max_s / 60:g} minutes. Split it.", code="too-long")
    if file.seekable():  # a pipe is not
        if file.seek(0, io.SEEK_END) == 0:
            raise SpeechError("The audio file is empty. Record it again.", code="bad-audio")
        file.seek(0)
    length_s = 0.0
    try:
        with av.open(file, "r", container_options=_READING) as container:
            if container.format.name in _STATE_THEIR_LENGTH and (container.duration or 0) > max_s * av.time_base:
                raise too_long
            # Files that were joined change their shape in the middle.
            for (own_rate, channels, *_), frames in groupby(_frames(container), _shape):
                if own_rate not in _RATES:
                    raise ValueError("not a sample rate for speech")
                resampler = Resampler(own_rate, rate)
                for piece in _mono(frames, own_rate):
                    length_s += max(len(piece) / own_rate, len(piece) * channels / _MOST_SAMPLES_PER_S)
                    if length_s > max_s:
                        raise too_long
                    yield resampler.feed(piece)
                yield resampler.flush()
    except (av.FFmpegError, ValueError) as error:
        raise SpeechError(
            "The file cannot be decoded as audio. Use wav, flac, mp3, m4a, ogg or webm.", code="bad-audio"
        ) from error
    if not length_s:
        raise SpeechError("The file holds no audio. Record it again.", code="bad-audio")


def _frames(container: av.container.InputContainer) -> Iterator[av.AudioFrame]:
    for stream in container.streams.audio[:1]:
        for packet in container.demux(stream):
            try:
                yield from packet.decode()
            except av.InvalidDataError:
                continue  # a recording that was cut off ends in half a packet


def _shape(frame: av.AudioFrame) -> tuple[int, int, str, str]:
    return frame.sample_rate, frame.layout.nb_channels, frame.format.name, frame.layout.name


def _mono(frames: Iterable[av.AudioFrame], rate: int) -> Iterator[Samples]:
    # A plain mean, because FFmpeg's downmix drops some channels and refuses unnamed layouts.
    to_float = av.AudioResampler("flt", frame_size=rate)
    for frame in chain(frames, [None]):
        if frame:
            frame.pts = None
        for second in to_float.resample(frame):
            channels = np.nan_to_num(second.to_ndarray().reshape(second.samples, -1)).clip(-1, 1)
            yield (sum(channels.T[1:], channels.T[0]) / channels.shape[1]).astype(np.float32, copy=False)
