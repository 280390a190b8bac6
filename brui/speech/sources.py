"""Turns whatever `start_transcribe` may listen to into one kind of stream."""

import asyncio
import os
from collections.abc import AsyncGenerator, AsyncIterable, AsyncIterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from brui.errors import UsageError
from brui.speech.audio import Resampler, Samples, from_pcm
from brui.speech.devices import Device, Microphone
from brui.speech.formats import read_pieces

Pcm = bytes | bytearray | memoryview | NDArray[np.int16] | NDArray[np.floating[Any]]
Source = Device | os.PathLike[str] | AsyncIterable[Pcm]

AUDIO_SUFFIXES = {".wav", ".flac", ".mp3", ".m4a", ".mp4", ".ogg", ".opus", ".webm", ".aac", ".aiff"}


def recording(source: Source) -> Path | None:
    """The file that `source` names. Any other text is a device's name."""
    if isinstance(source, os.PathLike):
        return Path(source).expanduser()
    if isinstance(source, str) and (os.path.isfile(source) or Path(source).suffix.lower() in AUDIO_SUFFIXES):  # noqa: PTH113
        return Path(source).expanduser()
    return None


async def open_source(source: Source, rate: int) -> Microphone | AsyncGenerator[Samples]:
    """Audio at 16 kHz. A device or a file that cannot be read fails here, not later."""
    if path := recording(source):
        pieces = read_pieces(path)
        first = await asyncio.to_thread(next, pieces)

        async def from_file() -> AsyncGenerator[Samples]:
            piece: Samples | None = first
            while piece is not None:
                yield piece
                piece = await asyncio.to_thread(lambda: next(pieces, None))

        return from_file()
    if isinstance(source, AsyncIterable):
        if not 4_000 <= rate <= 384_000:
            raise UsageError("sample_rate should be a whole number from 4000 to 384000.")
        return _from_pcm(aiter(source), rate)
    if isinstance(source, int | str | None):
        return await Microphone(source).__aenter__()
    raise UsageError(f"source is a {type(source).__name__}. Give a device, a file's path or an async iterator of PCM.")


async def _from_pcm(chunks: AsyncIterator[Pcm], rate: int) -> AsyncGenerator[Samples]:
    resampler, odd_byte = Resampler(rate), b""
    async for chunk in chunks:
        if isinstance(chunk, bytes | bytearray | memoryview):
            data = odd_byte + bytes(chunk)
            whole = len(data) - len(data) % 2
            samples, odd_byte = from_pcm(data[:whole]), data[whole:]
        elif isinstance(chunk, np.ndarray) and chunk.dtype == np.int16 and chunk.size == len(chunk):
            samples = from_pcm(chunk.tobytes())
        elif isinstance(chunk, np.ndarray) and chunk.dtype.kind == "f" and chunk.size == len(chunk):
            samples = np.nan_to_num(chunk.reshape(-1)).clip(-1, 1).astype(np.float32)
        else:
            raise UsageError("source should yield mono audio: 16-bit PCM bytes, or int16 or float arrays.")
        yield resampler.feed(samples)
    yield resampler.flush()
