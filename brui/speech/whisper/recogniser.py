"""The provider `whisper`: which passes Whisper makes over a command or a recording."""

import asyncio
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field
from itertools import islice
from typing import Any

import numpy as np
from faster_whisper.transcribe import restore_speech_timestamps

from brui.config.speech import RecogniserOptions
from brui.speech.audio import RATE, Samples
from brui.speech.engines import Answers
from brui.speech.errors import SpeechError
from brui.speech.per_process import PerProcess
from brui.speech.services import LOCAL_MODEL
from brui.speech.spans import speech_span
from brui.speech.whisper.answers import LONGEST_ANSWER_S, as_an_answer
from brui.speech.whisper.languages import NAMES, language_code
from brui.speech.whisper.model import FULL_WINDOW_S, LoadedModel, Reading
from brui.speech.whisper.passages import Passage, joined, passages_in
from brui.speech.words import WORD, clean, hint

_FIRST_PADDING_S, _SECOND_PADDING_S = 1, 8
_UNSURE_LOG_CHANCE = -0.5
_SURE_CHANCE = 0.9
# Whisper's cost grows faster than its window, so audio that is longer than a request is read in short passages.
_REQUEST_S, _PASSAGE_S = 20, 12

_models = PerProcess(LoadedModel)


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

    takes_pieces = True

    def __init__(self, **options: Any) -> None:
        self._options = RecogniserOptions.parse(options)
        self._model = self._options.model or LOCAL_MODEL
        self._hint = hint(self._options.hotwords, self._options.prompt)
        self._language = language_code(self._options.language or "") or None

    async def load(self) -> None:
        await self._loaded()

    async def aclose(self) -> None:
        pass

    async def transcribe(self, audio: Samples | Iterable[Samples]) -> str:
        """A long recording may come in pieces, which are fetched in a thread as they are needed."""
        with speech_span("transcribe", "whisper", self._model):
            model = await self._loaded()
            if isinstance(audio, np.ndarray) and len(audio) <= _REQUEST_S * RATE:
                return await model.worker(self._read_request, model, audio)
            return await self._read_recording(model, _pieces(audio))

    async def transcribe_answer(self, audio: Samples, answers: Answers) -> str:
        """As `transcribe`, for what is said while a question is open."""
        model = await self._loaded()
        if model.on_gpu or len(audio) > LONGEST_ANSWER_S * RATE:
            return await self.transcribe(audio)
        with speech_span("transcribe", "whisper", self._model):
            return await model.worker(self._read_answer, model, audio, answers)

    def _read_answer(self, model: LoadedModel, audio: Samples, answers: Answers) -> str:
        if not (passage := next(passages_in([audio], _REQUEST_S), None)):
            return ""
        # One word says little about its language, so that of the question holds.
        language = self._language or answers.language
        window = model.listen(joined(passage), _FIRST_PADDING_S)
        reading = model.read(window, language if language in model.stock.supported_languages else None, "")
        if len(set(WORD.findall(reading.text.casefold()))) > 1:  # it may be a new request, in any language
            return self._read(
                model, passage, self._language or (None if window.language_chance > _SURE_CHANCE else reading.language)
            )[0]
        return clean(as_an_answer(model, window, reading.text, reading.language, answers))

    def _read_request(self, model: LoadedModel, audio: Samples) -> str:
        texts = [self._read(model, passage, self._language)[0] for passage in passages_in([audio], _REQUEST_S)]
        return clean(" ".join(texts))

    async def _read_recording(self, model: LoadedModel, pieces: Iterable[Samples]) -> str:
        passages, texts, language = passages_in(pieces, _PASSAGE_S), [], self._language
        # Each pass queues anew, so that other callers get their turn. The first settles the language for the rest.
        while batch := await model.worker(list, islice(passages, 2 * model.worker.threads if language else 1)):
            for text, spoken in await asyncio.gather(*(model.worker(self._read, model, it, language) for it in batch)):
                texts.append(text)
                language = language or (spoken if text else None)
        return clean(" ".join(texts))

    def _read(self, model: LoadedModel, passage: Passage, language: str | None) -> tuple[str, str]:
        """The text and its language. A longer window is tried only if the shorter leaves doubt."""
        clip, readings = joined(passage), []
        for padding_s in () if model.on_gpu else (_FIRST_PADDING_S, _SECOND_PADDING_S):
            reading = model.read(model.listen(clip, padding_s), language, self._hint)
            if reading.is_sound and reading.knows_language:
                readings.append(reading)
                if reading.log_chance >= _UNSURE_LOG_CHANCE:
                    break
        if readings:
            best: Reading = max(readings, key=lambda each: each.log_chance)
            return "" if best.is_noise else best.text, best.language
        segments, language = model.read_fully(clip, language, self._hint)
        return "".join(segment.text for segment in segments), language

    async def transcribe_timed(
        self, audio: Samples | Iterable[Samples], *, words: bool = False, temperature: float = 0
    ) -> TimedTranscript:
        """Slower than `transcribe`: times need Whisper's full window."""
        model = await self._loaded()
        transcript = TimedTranscript(self._language)
        length = 0

        def counted() -> Iterator[Samples]:
            nonlocal length
            for piece in _pieces(audio):
                length += len(piece)
                yield piece

        def add(passage: Passage) -> None:
            segments, transcript.language = model.read_fully(
                joined(passage), transcript.language, self._hint, words=words, temperature=temperature
            )
            spans = [{"start": each.start, "end": each.start + len(each.audio)} for each in passage]
            for segment in restore_speech_timestamps(segments, spans, RATE):
                segment.id = len(transcript.segments)
                segment.end = min(segment.end, spans[-1]["end"] / RATE, length / RATE)
                if clean(segment.text) and segment.start < segment.end:
                    transcript.segments.append(asdict(segment))

        with speech_span("transcribe", "whisper", self._model):
            passages = passages_in(counted(), FULL_WINDOW_S - 1)
            while passage := await model.worker(lambda: next(passages, None)):
                await model.worker(add, passage)
        return transcript

    async def _loaded(self) -> LoadedModel:
        settings = self._model, self._options.processor
        model = _models.loaded(*settings) or await asyncio.to_thread(_models.load, *settings)
        if self._language not in (None, *model.stock.supported_languages):
            raise SpeechError(
                f"This Whisper model does not know the language {self._language!r:.20}. "
                "Give a code such as en or de, and a multilingual model for any but en.",
                code="bad-request",
            )
        return model


def _pieces(audio: Samples | Iterable[Samples]) -> Iterable[Samples]:
    return [audio] if isinstance(audio, np.ndarray) else audio
