"""Chooses what Whisper hears, and which passes it makes over that."""

import asyncio
from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np
from faster_whisper.transcribe import restore_speech_timestamps

from brui.config.speech import RecogniserOptions, TranscribeOptions
from brui.speech.audio import RATE, Samples
from brui.speech.errors import SpeechError
from brui.speech.per_process import PerProcess
from brui.speech.segmenter import Segmenter, UtteranceEnded
from brui.speech.services import LOCAL_MODEL
from brui.speech.spans import speech_span
from brui.speech.whisper.languages import NAMES, language_code
from brui.speech.whisper.model import COMMAND_S, FULL_WINDOW_S, Reading, WhisperNetwork
from brui.speech.words import clean, hint

_FIRST_WINDOW_S, _SECOND_WINDOW_S = 12, 15
_BEAMS = 4
_USUAL_LEVEL = 0.05
_UNSURE_LOG_CHANCE = -0.35
# Whisper's cost grows faster than its window, so audio that is longer than a request is read in short passages.
_REQUEST_S, _PASSAGE_S = 20, 12
# The decoder waits on memory, so it writes a few passages sooner together than one by one.
_BATCH = 4

_networks = PerProcess(WhisperNetwork)


@dataclass(slots=True)
class TimedTranscript:
    language: str | None
    segments: list[dict[str, Any]] = field(default_factory=list)
    """In the shape of OpenAI's `verbose_json`, each with its `words` if those were asked for."""

    @property
    def language_name(self) -> str:
        """OpenAI gives the language as an English word."""
        return NAMES.get(self.language or "", "unknown")


class Whisper:
    """The provider `whisper`. Instances with the same model share its weights and its queue."""

    def __init__(self, **options: Any) -> None:
        self._options = RecogniserOptions.parse(options)
        self._model = self._options.model or LOCAL_MODEL
        self._hint = hint(self._options.hotwords, self._options.prompt)
        self._language = language_code(self._options.language or "") or None

    async def load(self) -> None:
        await self._loaded()

    async def aclose(self) -> None:
        pass

    async def transcribe(self, audio: Samples) -> str:
        with speech_span("transcribe", "whisper", self._model):
            return await self._transcribe(audio)

    async def _transcribe(self, audio: Samples) -> str:
        model = await self._loaded()
        passage_s = _REQUEST_S if len(audio) <= _REQUEST_S * RATE else _PASSAGE_S
        passages = await asyncio.to_thread(_passages, audio, passage_s)
        texts, language = [], self._language
        # Each pass queues anew, so that cancelling stops at the next one and other callers get their turn.
        for first in range(0, len(passages), _BATCH):
            clips = [_joined(passage) for passage in passages[first : first + _BATCH]]
            readings = await model.worker(model.read, clips, language, self._hint, _FIRST_WINDOW_S)
            if len(passages) == 1 and len(clips[0]) <= COMMAND_S * RATE and _deserves_beams(readings[0]):
                spoken = readings[0].language
                readings = await model.worker(model.read, clips, spoken, self._hint, _SECOND_WINDOW_S, _BEAMS)
            for clip, reading in zip(clips, readings, strict=True):
                if reading.is_sound and reading.knows_language:
                    texts.append("" if reading.is_noise else reading.text)
                    language = language or (None if reading.is_noise else reading.language)
                else:
                    segments, _ = await model.worker(model.read_fully, clip, language, self._hint)
                    texts.append("".join(segment.text for segment in segments))
        return clean(" ".join(texts))

    async def transcribe_timed(self, audio: Samples, *, words: bool = False, temperature: float = 0) -> TimedTranscript:
        """Slower than `transcribe`: times need Whisper's full window."""
        model = await self._loaded()
        transcript = TimedTranscript(self._language)

        def add(passage: list[UtteranceEnded]) -> None:
            segments, transcript.language = model.read_fully(
                _joined(passage), transcript.language, self._hint, words=words, temperature=temperature
            )
            spans = [{"start": each.start, "end": each.start + len(each.audio)} for each in passage]
            for segment in restore_speech_timestamps(segments, spans, RATE):
                segment.id = len(transcript.segments)
                segment.end = min(segment.end, spans[-1]["end"] / RATE, len(audio) / RATE)
                if clean(segment.text) and segment.start < segment.end:
                    transcript.segments.append(asdict(segment))

        with speech_span("transcribe", "whisper", self._model):
            for passage in await asyncio.to_thread(_passages, audio, FULL_WINDOW_S - 1):
                await model.worker(add, passage)
        return transcript

    async def _loaded(self) -> WhisperNetwork:
        settings = self._model, self._options.processor
        model = _networks.loaded(*settings) or await asyncio.to_thread(_networks.load, *settings)
        if self._language not in (None, *model.stock.supported_languages):
            raise SpeechError(
                f"This Whisper model does not know the language {self._language!r:.20}. "
                "Give a code such as en or de, and a multilingual model for any but en.",
                code="bad-request",
            )
        return model


def _deserves_beams(reading: Reading) -> bool:
    return reading.knows_language and (reading.log_chance < _UNSURE_LOG_CHANCE or not reading.is_sound)


def _passages(audio: Samples, longest_s: float) -> list[list[UtteranceEnded]]:
    """The speech in `audio`, in groups that fit a window. Whisper never gets to hear the rest."""
    options = TranscribeOptions(silence_auto_flush_ms=1500, min_utterance_ms=0, max_utterance_ms=longest_s * 1000)
    segmenter = Segmenter(options, pause_ms=480)
    step = 10 * RATE
    events = [event for at in range(0, len(audio), step) for event in segmenter.feed(audio[at : at + step])]
    passages: list[list[UtteranceEnded]] = []
    for event in events + segmenter.flush():
        if isinstance(event, UtteranceEnded):
            if not passages or sum(len(each.audio) for each in (*passages[-1], event)) > longest_s * RATE:
                passages.append([])
            passages[-1].append(event)
    return passages


def _joined(passage: list[UtteranceEnded]) -> Samples:
    audio = np.concatenate([utterance.audio for utterance in passage])
    # Whisper does not even out the level itself, and mishears a quiet speaker.
    level = max(float(audio.std()), 1e-6)
    return audio * np.float32(_USUAL_LEVEL / level) if level < _USUAL_LEVEL / 3 else audio
