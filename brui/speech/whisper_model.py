"""One loaded Whisper model and its passes over a window of audio. Every call blocks.

Whisper always encodes 30 s, and for a command nearly all of that is padding. A shorter window is several
times faster, at the risk that the decoder misses the end and repeats itself. `Reading.is_sound` tells.
"""

import logging
import math
import os
from dataclasses import dataclass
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
COMMAND_S = 8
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
        self.read(np.zeros(1600, np.float32), "en", "", 1)

    def read(self, audio: Samples, language: str | None, hint: str, window_s: float, beams: int = 1) -> Reading:
        """One pass over a window of `window_s`. Without a language, it is detected."""
        features = self._features(audio)
        states = self.stock.encode(np.pad(features, [(0, 0), (0, 2 * math.ceil(50 * window_s) - features.shape[1])]))
        language, language_chance = (language, 1.0) if language else self._detect_language(states)
        tokenizer = self._tokenizer(language)
        prompt = self.stock.get_prompt(tokenizer, tokenizer.encode(f" {hint}") if hint else [], True)
        audio_s = len(audio) / RATE
        # Other languages, and above all other scripts, take more tokens for the same speech.
        tokens_per_s = 8 if language == "en" else 24
        most = min(16 + int(tokens_per_s * audio_s), _MAX_TOKENS // 2 - 4)
        [result] = self.stock.model.generate(
            states,
            [prompt],
            beam_size=beams,
            # CTranslate2 writes at most half of this, and counts the prompt against the whole.
            max_length=min(_MAX_TOKENS, max(2 * most, len(prompt) + most)),
            suppress_tokens=self._suppressed,
            return_scores=True,
            return_no_speech_prob=True,
        )
        count, text = len(result.sequences_ids[0]), tokenizer.decode(result.sequences_ids[0]).strip()
        log_chance = result.scores[0] * count / (count + 1)
        # Over a longer time people repeat themselves too, but not faster than they can speak.
        is_echo = (audio_s <= COMMAND_S or count > 0.7 * tokens_per_s * audio_s) and repeats(text)
        is_sound = 0 < count < most and not is_echo
        is_noise = result.no_speech_prob > 0.6 and log_chance < -1  # Whisper's own rule
        return Reading(text, language, language_chance, log_chance, is_sound, is_noise)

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

    def _detect_language(self, states: Any) -> tuple[str, float]:
        if not self.stock.model.is_multilingual:
            return "en", 1
        token, chance = self.stock.model.detect_language(states)[0][0]
        return token[2:-2], chance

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
