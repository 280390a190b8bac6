"""One loaded Whisper model and its passes over a window of audio. Every call blocks.

Whisper always encodes 30 s, and for a command nearly all of that is padding. A shorter window is several
times faster, at the risk that the decoder misses the end and repeats itself. `Reading.is_sound` tells.
"""

import logging
import math
import os
from dataclasses import dataclass, replace
from typing import Any

import ctranslate2
import numpy as np
from faster_whisper import WhisperModel
from faster_whisper.tokenizer import Tokenizer
from faster_whisper.transcribe import get_suppressed_tokens

from brui.speech.audio import RATE, Samples
from brui.speech.errors import SpeechError
from brui.speech.whisper_files import model_folder
from brui.speech.words import repeats
from brui.speech.worker import Worker

log = logging.getLogger(__name__)

FULL_WINDOW_S = 30
_MAX_TOKENS = 448
_LOUD_ENOUGH = 0.25


@dataclass(frozen=True, slots=True)
class Window:
    """Audio as the encoder saw it."""

    states: Any
    audio_s: float
    language: str
    language_chance: float = 1


@dataclass(frozen=True, slots=True)
class Reading:
    text: str
    log_chance: float
    """The mean over its tokens."""
    no_speech_chance: float
    ran_on: bool
    """It did not end within the tokens that such audio can hold."""

    @property
    def is_sound(self) -> bool:
        return bool(self.text) and not self.ran_on and not repeats(self.text)

    @property
    def is_noise(self) -> bool:
        """Whisper's own rule."""
        return self.no_speech_chance > 0.6 and self.log_chance < -1


class Model:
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
        self.read(self.encode(np.zeros(1600, np.float32), 1, "en"), "")

    def encode(self, audio: Samples, window_s: float, language: str | None) -> Window:
        features = self._features(audio)
        frames = 2 * math.ceil(50 * min(window_s, FULL_WINDOW_S))
        states = self.stock.encode(np.pad(features, [(0, 0), (0, frames - features.shape[1])]))
        window = Window(states, len(audio) / RATE, language or "en")
        if language is None and self.stock.model.is_multilingual:
            token, chance = self.stock.model.detect_language(states)[0][0]
            return replace(window, language=token[2:-2], language_chance=chance)
        return window

    def read(self, window: Window, hint: str, *, beams: int = 1, timestamps: bool = False) -> Reading:
        tokenizer = self._tokenizer(window.language)
        prompt = self.stock.get_prompt(tokenizer, tokenizer.encode(f" {hint}") if hint else [], not timestamps)
        most = min(16 + int(8 * window.audio_s), _MAX_TOKENS // 2 - 4)
        [result] = self.stock.model.generate(
            window.states,
            [prompt],
            beam_size=beams,
            # CTranslate2 writes at most half of this, and counts the prompt against the whole.
            max_length=min(_MAX_TOKENS, max(2 * most, len(prompt) + most)),
            suppress_tokens=self._suppressed,
            return_scores=True,
            return_no_speech_prob=True,
        )
        tokens = result.sequences_ids[0]
        log_chance = result.scores[0] * len(tokens) / (len(tokens) + 1)
        return Reading(tokenizer.decode(tokens).strip(), log_chance, result.no_speech_prob, len(tokens) >= most)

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
