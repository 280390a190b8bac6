"""The microphone and the speaker, through PortAudio. Each is opened at its own rate."""

import asyncio
import logging
import threading
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any, Literal, Self

import numpy as np

from brui.errors import needs_extra, suggest
from brui.speech.audio import Resampler, Samples, to_pcm
from brui.speech.errors import SpeechError

log = logging.getLogger(__name__)

Device = int | str | None
"""An index, a part of a name, or None for the system's default."""

_BLOCK_S = 0.02
_STALL_S = 2
_BACKLOG_S = 120


class Microphone:
    """`async with Microphone() as microphone`, then `async for samples in microphone`, at 16 kHz."""

    def __init__(self, device: Device = None) -> None:
        self._device = device
        self._blocks: asyncio.Queue[Samples | None] = asyncio.Queue()
        self._room = threading.Semaphore(int(_BACKLOG_S / _BLOCK_S))
        self._closed = False

    async def __aenter__(self) -> Self:
        self._loop = asyncio.get_running_loop()
        self._stream = await asyncio.to_thread(_open, "input", self._device, self._capture)
        self._resampler = Resampler(int(self._stream.samplerate))
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.aclose()

    async def aclose(self) -> None:
        """Stops capturing. Iteration ends once it has given what was captured."""
        if not self._closed:
            self._closed = True
            self._room.release()
            await asyncio.to_thread(self._stream.close)
            self._blocks.put_nowait(None)

    async def __aiter__(self) -> AsyncIterator[Samples]:
        while (block := await self._next()) is not None:
            self._room.release()
            yield self._resampler.feed(block)

    async def _next(self) -> Samples | None:
        # An unplugged device raises nothing: it only stops calling back.
        with suppress(TimeoutError):
            async with asyncio.timeout(_STALL_S):
                return await self._blocks.get()
        if self._blocks.empty() and not self._closed:
            raise SpeechError("The microphone stopped. Plug it in, and start again.", code="no-device")
        return await self._blocks.get()

    def _capture(self, block: Any, _frames: int, _time: object, status: Any) -> None:
        if status.input_overflow:
            log.warning("The microphone's audio came faster than it was read, and some was lost.")
        if not self._closed and self._room.acquire(timeout=_STALL_S):
            with suppress(RuntimeError):  # the loop is closed
                self._loop.call_soon_threadsafe(self._blocks.put_nowait, block.mean(axis=1, dtype=np.float32) / 32768)


class Speaker:
    """`async with Speaker() as speaker`, then `speaker.play(samples, rate)`."""

    def __init__(self, device: Device = None) -> None:
        self._device = device
        self._waiting = bytearray()
        self._lock = threading.Lock()

    async def __aenter__(self) -> Self:
        self._stream = await asyncio.to_thread(_open, "output", self._device, self._fill)
        self.rate = int(self._stream.samplerate)
        self._resampler = Resampler(self.rate, self.rate)
        return self

    async def __aexit__(self, *_: object) -> None:
        await asyncio.to_thread(self._stream.close)

    @property
    def waiting_s(self) -> float:
        """The audio that has not yet gone to the device."""
        return len(self._waiting) / 2 / self.rate

    def play(self, samples: Samples, rate: int) -> None:
        """Queues audio behind what is playing, and returns at once."""
        if rate != self._resampler.from_rate:
            self._resampler = Resampler(rate, self.rate)
        data = to_pcm(self._resampler.feed(samples))
        with self._lock:
            self._waiting += data

    def clear(self) -> None:
        """Drops the queued audio."""
        with self._lock:
            self._waiting.clear()

    async def drain(self) -> None:
        """Returns when the queued audio has been heard."""
        stalled_s = 0.0
        while before := len(self._waiting):
            await asyncio.sleep(_BLOCK_S)
            stalled_s = stalled_s + _BLOCK_S if len(self._waiting) == before else 0
            if stalled_s > _STALL_S:
                self.clear()
                raise SpeechError("The speaker stopped. Plug it in, and start again.", code="no-device")
        await asyncio.sleep(self._stream.latency + _BLOCK_S)

    def _fill(self, block: Any, frames: int, _time: object, _status: object) -> None:
        with self._lock:
            samples = np.frombuffer(self._waiting[: frames * 2], "<i2")
            del self._waiting[: frames * 2]
        block[: len(samples)] = samples[:, None]
        block[len(samples) :] = 0


def _open(kind: Literal["input", "output"], device: Device, callback: Any) -> Any:
    name = "microphone" if kind == "input" else "speaker"
    try:
        with needs_extra("voice", f"The {name}"):
            import sounddevice
    except OSError as error:
        raise SpeechError(
            f"The {name} needs the PortAudio library. Install it, as with: apt install libportaudio2",
            code="not-supported",
        ) from error
    channels = f"max_{kind}_channels"
    try:
        found = sounddevice.query_devices(device, kind)
    except (ValueError, sounddevice.PortAudioError) as error:
        known = [each["name"] for each in sounddevice.query_devices() if each[channels]]
        problem = f"There is no default {name}." if device is None else f"{device!r} names no single {name}."
        fix = suggest(device, known) if known else "Plug one in."
        raise SpeechError(f"{problem} {fix}", code="no-device") from error
    try:
        rate = found["default_samplerate"]
        stream = (sounddevice.InputStream if kind == "input" else sounddevice.OutputStream)(
            device=found["index"],
            samplerate=rate,
            # Sound servers offer any number. A card with two may refuse one, or use only the second.
            channels=2 if found[channels] == 2 else 1,
            dtype="int16",
            blocksize=int(rate * _BLOCK_S),
            callback=callback,
        )
        stream.start()
    except sounddevice.PortAudioError as error:
        raise SpeechError(
            f"Cannot open the {name} {found['name']!r}: {error.args[0]}. "
            "Check that this program may use it, and that no other holds it.",
            code="permission-denied" if "denied" in str(error).lower() else "no-device",
        ) from error
    return stream
