"""One loaded Whisper model and its passes over a window of audio. Every call blocks.

Whisper always encodes 30 s, and for a command nearly all of that is padding. A shorter window is several
times faster, at the risk that the decoder misses the end and repeats itself. `Reading.is_sound` tells.
"""

import logging
import math
import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import ctranslate2
import numpy as np
from faster_whisper import WhisperModel
from faster_whisper.tokenizer import Tokenizer
from faster_whisper.transcribe import get_suppressed_tokens

from brui.speech.audio import RATE, Samples
from brui.speech.errors import SpeechError
from brui.speech.whisper.files import model_folder
from brui.speech.words import repeats
from brui.speech.worker import Worker

log = logging.getLogger(__name__)

FULL_WINDOW_S = 30
COMMAND_S = 8
_PADDING_S = 3
_MAX_TOKENS = 448


@dataclass(frozen=True, slots=True)
class Reading:
    text: str
    language: str
    language_chance: float
    log_chance: float
    """The mean over its tokens."""
    is_sound: bool
    """It holds something, ended by itself, and does not repeat itself."""
    is_noise: bool

    @property
    def knows_language(self) -> bool:
        """A short window errs away from English, which the full one then sets right."""
        return self.language == "en" or self.language_chance >= 0.7


class WhisperNetwork:
    def __init__(self, name: str, processor: str) -> None:
        folder = str(model_folder(name))
        self.on_gpu = processor == "cuda" or (processor == "auto" and ctranslate2.get_cuda_device_count() > 0)
        try:
            self._open(folder)
        except (RuntimeError, ValueError, OSError) as error:
            if not self.on_gpu:
                raise SpeechError(
                    f"Cannot load the Whisper model in {folder}: {error}. Delete or replace that folder.",
                    code="not-supported",
                ) from error
            problem = f"Whisper cannot use the GPU: {error}. Install cuBLAS 12, or set processor: cpu."
            if processor == "cuda":
                raise SpeechError(problem, code="not-supported") from error
            log.warning("%s It runs on the CPU.", problem)
            self.on_gpu = False
            self._open(folder)

    def _open(self, folder: str) -> None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        # One request gains little from more than four threads, so further cores serve further requests.
        workers = 1 if self.on_gpu else min(4, max(1, cores // 4))
        self.stock = WhisperModel(
            folder,
            device="cuda" if self.on_gpu else "cpu",
            compute_type="auto",
            cpu_threads=min(4, cores),
            num_workers=workers,
        )
        self.worker = Worker("whisper", workers)
        self._suppressed = get_suppressed_tokens(self._tokenizer("en"), [-1])
        # The first pass is slow, and is where CUDA's libraries are found missing.
        self.read([np.zeros(1600, np.float32)], "en", "", 1)

    def read(
        self, clips: Sequence[Samples], language: str | None, hint: str, window_s: float, beams: int = 1
    ) -> list[Reading]:
        """One pass over each clip, in a window of at least `window_s`. Without a language, it is detected."""
        longest_s = max(map(len, clips)) / RATE
        frames = 2 * math.ceil(50 * max(window_s, longest_s + _PADDING_S))
        features = [np.pad(each, [(0, 0), (0, frames - each.shape[1])]) for each in map(self._features, clips)]
        states = self.stock.encode(np.stack(features))
        languages = [(language, 1.0)] * len(clips) if language else self._detect_languages(states)
        tokenizers = [self._tokenizer(code) for code, _ in languages]
        before = tokenizers[0].encode(f" {hint}") if hint else []
        prompts = [self.stock.get_prompt(tokenizer, before, without_timestamps=True) for tokenizer in tokenizers]
        most = max(_most_tokens(longest_s, code) for code, _ in languages)
        results = self.stock.model.generate(
            states,
            prompts,
            beam_size=beams,
            # CTranslate2 writes at most half of this, and counts the prompt against the whole.
            max_length=min(_MAX_TOKENS, max(2 * most, len(prompts[0]) + most)),
            suppress_tokens=self._suppressed,
            return_scores=True,
            return_no_speech_prob=True,
        )
        return [
            _judged(result, tokenizers[0].decode(result.sequences_ids[0]).strip(), len(clip) / RATE, *spoken)
            for result, clip, spoken in zip(results, clips, languages, strict=True)
        ]

    def read_fully(
        self, audio: Samples, language: str | None, hint: str, *, words: bool = False, temperature: float = 0
    ) -> tuple[list[Any], str]:
        """faster-whisper's segments, from the full window, and their language."""
        segments, info = self.stock.transcribe(
            audio,
            language=language,
            hotwords=hint or None,
            beam_size=1,
            best_of=1,
            temperature=temperature or (0, 0.4, 0.8),
            condition_on_previous_text=False,
            word_timestamps=words,
        )
        return list(segments), info.language

    def _detect_languages(self, states: Any) -> list[tuple[str, float]]:
        if not self.stock.model.is_multilingual:
            return [("en", 1.0)] * int(states.shape[0])
        return [(ranking[0][0][2:-2], ranking[0][1]) for ranking in self.stock.model.detect_language(states)]

    def _tokenizer(self, language: str) -> Any:
        return Tokenizer(self.stock.hf_tokenizer, self.stock.model.is_multilingual, "transcribe", language)

    def _features(self, audio: Samples) -> Samples:
        """Whisper's log-mel spectrogram."""
        extractor = self.stock.feature_extractor
        size, hop = extractor.n_fft, extractor.hop_length
        padded = np.pad(np.pad(audio, (0, hop)), size // 2, "reflect")
        frames = np.lib.stride_tricks.sliding_window_view(padded, size)[::hop][: len(audio) // hop]
        power = np.abs(np.fft.rfft(frames * np.hanning(size + 1)[:-1].astype(np.float32))) ** 2
        # Not a matrix product: BLAS would leave its threads spinning on the cores that the encoder needs.
        mel = np.log10(np.einsum("mf,tf->mt", extractor.mel_filters, power).clip(1e-10))
        features: Samples = (np.maximum(mel, mel.max() - 8) + 4) / 4
        return features.astype(np.float32)


def _most_tokens(audio_s: float, language: str) -> int:
    """More than anyone says in that time. Other languages, and above all other scripts, take more tokens."""
    return min(16 + int((8 if language == "en" else 24) * audio_s), _MAX_TOKENS // 2 - 4)


def _judged(result: Any, text: str, audio_s: float, language: str, language_chance: float) -> Reading:
    count, most = len(result.sequences_ids[0]), _most_tokens(audio_s, language)
    log_chance = result.scores[0] * count / (count + 1)
    # Over a longer time people repeat themselves too, but not faster than they can speak.
    is_echo = (audio_s <= COMMAND_S or count > 0.7 * most) and repeats(text)
    is_noise = result.no_speech_prob > 0.6 and log_chance < -1  # Whisper's own rule
    return Reading(text, language, language_chance, log_chance, 0 < count < most and not is_echo, is_noise)
