"""The transcribe loop: listens, cuts the audio into utterances, and delivers their text in order."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import suppress
from typing import Any, Literal, Self

import numpy as np
from pydantic.alias_generators import to_camel

from brui.config.speech import TranscribeOptions
from brui.errors import BruiError, UsageError
from brui.speech.audio import RATE, Blocks, Samples, levels
from brui.speech.devices import Microphone
from brui.speech.early import EarlyRecognition, start_recognition
from brui.speech.engines import Answers, Recogniser, create_recogniser, recognise
from brui.speech.errors import ErrorCode, SpeechError
from brui.speech.segmenter import Segmenter, SegmenterEvent, UtteranceEnded
from brui.speech.sources import Source, open_source, recording
from brui.speech.words import clean
from brui.threads import notify

log = logging.getLogger(__name__)

State = Literal["starting", "listening", "speaking", "processing", "stopped"]

_METER_SAMPLES = 60 * RATE // 1000
_MAX_WAITING = 32
"""Utterances that may wait for the recogniser before reading pauses."""


class _Arguments(TranscribeOptions):
    """The options, with the keywords that a file cannot hold."""

    on_segment: Callable[[str], object]
    on_state: Callable[[State], object] | None = None
    on_rms: Callable[[float], object] | None = None
    on_error: Callable[[SpeechError], object] | None = None
    sample_rate: int = RATE


async def start_transcribe(
    options: TranscribeOptions | Mapping[str, Any] | None = None,
    /,
    *,
    source: Source = None,
    recogniser: Recogniser | None = None,
    **keywords: Any,
) -> TranscribeSession:
    """Starts listening, and returns once the recogniser is loaded and the source is open.

    Args:
        options: A `transcribe` section. Its keys may also be given as keywords, which win.
        source: The default microphone, a device's index or name, an audio file, or an async iterator of mono
            PCM (16-bit bytes, or int16 or float arrays) at `sample_rate`, by default 16,000.
        recogniser: Replaces the one that the options describe. The session does not close it.
        keywords: Also `on_segment(text)`, which is required, `on_state(state)`, `on_rms(level)` and
            `on_error(error)`; each plain or async.

    Raises:
        ConfigError: An option is wrong.
        SpeechError: The source or the recogniser cannot be opened. Later errors go to `on_error`.
    """
    section = options.given() if isinstance(options, TranscribeOptions) else options or {}
    if not isinstance(section, Mapping):
        raise UsageError("start_transcribe takes keywords, as in: start_transcribe(source=..., on_segment=...)")
    replaced = set(map(to_camel, keywords))
    given = {name: value for name, value in section.items() if to_camel(name) not in replaced}
    session = TranscribeSession(_Arguments.parse(given | keywords), recogniser)
    await session._start(source)
    return session


class TranscribeSession:
    """Made by `start_transcribe`. One task reads the audio, and another delivers the text."""

    def __init__(self, options: _Arguments, recogniser: Recogniser | None) -> None:
        self.state: State = "starting"
        self.muted = False
        """While true, the source is heard as silence. Set it while the application speaks."""
        self.answers: Answers | None = None
        """Set it while a question is open, so that a lone yes or no is told from the words that sound like it."""
        self.segment_times_s = (0.0, 0.0)
        """Where in the source's audio the latest segment starts and ends."""
        self._options = options
        self._recogniser = recogniser or create_recogniser(options)
        self._owns_recogniser = recogniser is None
        self._waiting: asyncio.Queue[tuple[UtteranceEnded, asyncio.Task[str] | None] | None] = asyncio.Queue()
        self._unfinished = 0
        self._has_room = asyncio.Event()
        self._early = EarlyRecognition(lambda audio: start_recognition(self._recognise(audio)))
        self._speaking = self._stopping = False
        self._own_tasks: list[asyncio.Task[None]] = []
        self._reading: asyncio.Timeout | None = None

    async def stop(self) -> None:
        """Stops listening, and returns once all that was heard, finished or not, has been delivered."""
        if not self._stopping:
            self._stopping = True
            if isinstance(self._audio, Microphone):
                await self._audio.aclose()
            elif self._reading is not None:
                self._reading.reschedule(0)
        if asyncio.current_task() not in self._own_tasks:  # a callback would wait for itself
            await self.wait()

    async def wait(self) -> None:
        """Returns once the state is `stopped`: after `stop`, or at the end of a file or an iterator."""
        await asyncio.shield(self._task)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.stop()

    async def _start(self, source: Source) -> None:
        options = self._options
        await self._call(options.on_state, "starting")
        # A file does not wait for the silence timer, so an early start would only be wasted.
        self._recognises_early = options.recognises_early and not recording(source)
        try:
            self._segmenter = await asyncio.to_thread(Segmenter, options)
            # The source comes first: it fails sooner, and a microphone keeps what is said during the load.
            self._audio = await open_source(source, options.sample_rate)
            try:
                await self._recogniser.load()
            except BaseException:
                await self._audio.aclose()
                raise
        except BaseException:
            await self._finish()
            raise
        await self._show_state()
        self._task = asyncio.create_task(self._run())

    async def _run(self) -> None:
        delivering = asyncio.create_task(self._deliver())
        self._own_tasks = [self._task, delivering]
        try:
            try:
                await self._read()
            except Exception as error:
                await self._report(error, "unknown")
            with suppress(Exception):  # a detector that fails has been reported above
                await self._handle(self._segmenter.flush())
            self._waiting.put_nowait(None)
            await delivering
        finally:
            delivering.cancel()
            self._early.discard()
            await self._audio.aclose()
            await self._finish()

    async def _finish(self) -> None:
        if self._owns_recogniser:
            await self._recogniser.aclose()
        self.state = "stopped"
        await self._call(self._options.on_state, "stopped")

    async def _read(self) -> None:
        meter, audio = Blocks(_METER_SAMPLES), aiter(self._audio)
        while (chunk := await self._next(audio)) is not None:
            # A second at a time, so that a long chunk does not hold up the event loop. `stop` waits for all of it.
            for samples in np.split(chunk, range(RATE, len(chunk), RATE)):
                await self._hear(samples * 0 if self.muted else samples, meter)

    async def _hear(self, samples: Samples, meter: Blocks) -> None:
        await self._handle(self._segmenter.feed(samples))
        if self._options.on_rms:
            for level in levels(meter.feed(samples)).tolist():
                await self._call(self._options.on_rms, level)
        await asyncio.sleep(0)  # a source that always has audio ready would hold the loop
        while self._unfinished >= _MAX_WAITING:
            self._has_room.clear()
            await self._has_room.wait()

    async def _next(self, audio: AsyncIterator[Samples]) -> Samples | None:
        """None at the end. A microphone ends by itself after `stop`; other sources are interrupted here."""
        if self._stopping and not isinstance(self._audio, Microphone):
            return None
        try:
            async with asyncio.timeout(None) as self._reading:
                return await anext(audio, None)
        except TimeoutError:
            if self._stopping:
                return None
            raise
        finally:
            self._reading = None

    async def _handle(self, events: list[SegmenterEvent]) -> None:
        for event in events:
            early = self._early.follow(event, may_start=self._recognises_early and not self._unfinished)
            if isinstance(event, UtteranceEnded):
                self._waiting.put_nowait((event, early))
                self._unfinished += 1
            await self._show_state(event)

    async def _recognise(self, audio: Samples) -> str:
        return await recognise(self._recogniser, audio, self.answers)

    async def _deliver(self) -> None:
        while waiting := await self._waiting.get():
            utterance, early = waiting
            try:
                text = clean(await (early or self._recognise(utterance.audio)))
            except Exception as error:
                await self._report(error, "transcribe-failed")
            else:
                if text:
                    self.segment_times_s = utterance.start / RATE, (utterance.start + len(utterance.audio)) / RATE
                    await self._call(self._options.on_segment, text)
            self._unfinished -= 1
            self._has_room.set()
            await self._show_state()

    async def _show_state(self, event: SegmenterEvent | None = None) -> None:
        if event:
            self._speaking = not isinstance(event, UtteranceEnded) or event.cut
        state: State = "speaking" if self._speaking else "processing" if self._unfinished else "listening"
        if state != self.state:
            self.state = state
            await self._call(self._options.on_state, state)

    async def _report(self, error: Exception, code: ErrorCode) -> None:
        if not isinstance(error, SpeechError):
            text = str(error) if isinstance(error, BruiError) else f"{type(error).__name__}: {error}"
            cause, error = error, SpeechError(text, code=code)
            error.__cause__ = cause
        if self._options.on_error is None:
            log.error("%s", error)
        await self._call(self._options.on_error, error)

    async def _call(self, callback: Callable[[Any], object] | None, value: object) -> None:
        if callback:
            await notify(callback, value, log=log, name="start_transcribe")
