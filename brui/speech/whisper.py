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

    from brui.speech.whisper_model import COMMAND_S, FULL_WINDOW_S, Model

_PADDING_S = 3
_FIRST_WINDOW_S, _SECOND_WINDOW_S = 12, 15
_BEAMS = 4
_UNSURE_LOG_CHANCE = -0.35
_UNSURE_LANGUAGE_CHANCE = 0.7
# Whisper's cost per second is least around here: the encoder's grows with the square of its window.
_PASSAGE_S = 18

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
        passages = await asyncio.to_thread(_passages, audio)
        for passage in passages:
            text, heard = await self._read(model, _joined(passage), language, is_alone=len(passages) == 1)
            texts.append(text)
            language = heard if text else language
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

        for passage in await asyncio.to_thread(_passages, audio, FULL_WINDOW_S - 1):
            await model.worker(add, passage)
        return transcript

    async def _read(self, model: Model, audio: Samples, language: str | None, *, is_alone: bool) -> tuple[str, str]:
        """The text and its language, by the cheapest pass that can be trusted.

        Each pass queues anew, so that cancelling stops at the next one and other callers get their turn.
        """
        needed_s = len(audio) / RATE + _PADDING_S
        reading = await model.worker(model.read, audio, language, self._hint, max(_FIRST_WINDOW_S, needed_s))
        # A short window errs only away from English, which the full one then sets right.
        knows_language = reading.language == "en" or reading.language_chance >= _UNSURE_LANGUAGE_CHANCE
        is_unsure = reading.log_chance < _UNSURE_LOG_CHANCE or not reading.is_sound
        if knows_language and is_unsure and is_alone and len(audio) <= COMMAND_S * RATE:
            reading = await model.worker(model.read, audio, reading.language, self._hint, _SECOND_WINDOW_S, _BEAMS)
        if knows_language and reading.is_sound:
            return "" if reading.is_noise else reading.text, reading.language
        segments, heard = await model.worker(model.read_fully, audio, language, self._hint)
        return "".join(segment.text for segment in segments), heard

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
