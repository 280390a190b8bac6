"""Recognises speech with Whisper, in this process."""

import asyncio
import threading
from dataclasses import asdict, dataclass, field
from functools import cache
from typing import Any

import numpy as np

from brui.errors import needs_extra
from brui.speech.audio import RATE, Samples
from brui.speech.errors import SpeechError
from brui.speech.languages import NAMES, language_code
from brui.speech.segmenter import Segmenter, UtteranceEnded
from brui.speech.words import clean, hint
from brui.speech_config import RecogniserOptions, TranscribeOptions

with needs_extra("voice", "Whisper"):
    from faster_whisper.transcribe import restore_speech_timestamps

    from brui.speech.whisper_model import FULL_WINDOW_S, Model

_SHORTEST_WINDOW_S = 12
_PADDING_S = 3
_PASSAGE_S = 18
_UNSURE_LOG_CHANCE = -0.9
_UNSURE_LANGUAGE_CHANCE = 0.5

_loading = threading.Lock()
_shared_model = cache(Model)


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
        self._hint = hint(self._options.hotwords, self._options.prompt)
        self._language = language_code(self._options.language or "") or None
        self._model: Model | None = None

    async def load(self) -> None:
        await self._loaded()

    async def aclose(self) -> None:
        pass

    async def transcribe(self, audio: Samples) -> str:
        model = await self._loaded()
        texts, language = [], self._language
        for passage in await asyncio.to_thread(_passages, audio):
            text, heard = await self._read(model, _joined(passage), language)
            texts.append(text)
            language = heard if text else language
        return clean(" ".join(texts))

    async def transcribe_timed(self, audio: Samples, *, words: bool = False, temperature: float = 0) -> TimedTranscript:
        """Slower than `transcribe`: times need Whisper's full window."""
        model = await self._loaded()
        transcript = TimedTranscript(self._language)

        def add(passage: list[UtteranceEnded]) -> None:
            segments, info = model.stock.transcribe(
                _joined(passage),
                language=transcript.language,
                initial_prompt=self._hint or None,
                beam_size=1,
                best_of=1,
                temperature=temperature or (0, 0.4, 0.8),
                word_timestamps=words,
            )
            transcript.language = info.language
            spans = [{"start": each.start, "end": each.start + len(each.audio)} for each in passage]
            for segment in restore_speech_timestamps(segments, spans, RATE):
                segment.id = len(transcript.segments)
                segment.end = min(segment.end, spans[-1]["end"] / RATE, len(audio) / RATE)
                if clean(segment.text) and segment.start < segment.end:
                    transcript.segments.append(asdict(segment))

        for passage in await asyncio.to_thread(_passages, audio, FULL_WINDOW_S - 1):
            await model.worker(add, passage)
        return transcript

    async def _read(self, model: Model, audio: Samples, language: str | None) -> tuple[str, str]:
        """The text and its language. Each step queues anew, so cancelling stops at the next one."""
        window_s = max(_SHORTEST_WINDOW_S, len(audio) / RATE + _PADDING_S)
        window = await model.worker(model.encode, audio, window_s, language)
        reading = await model.worker(model.read, window, self._hint)
        if not reading.is_sound or reading.log_chance < _UNSURE_LOG_CHANCE:
            window = await model.worker(model.encode, audio, FULL_WINDOW_S, language)
            reading = await model.worker(model.read, window, self._hint)
        return "" if reading.is_noise else reading.text, window.language

    async def _loaded(self) -> Model:
        self._model = self._model or await asyncio.to_thread(self._load)
        if self._language not in (None, *self._model.stock.supported_languages):
            raise SpeechError(
                f"This Whisper model does not know the language {self._language!r:.20}. "
                "Give a code such as en or de, and a multilingual model for any but en.",
                code="bad-request",
            )
        return self._model

    def _load(self) -> Model:
        with _loading:
            return _shared_model(self._options.model, self._options.processor)


def _passages(audio: Samples, longest_s: float = _PASSAGE_S) -> list[list[UtteranceEnded]]:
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
    return np.concatenate([utterance.audio for utterance in passage])
