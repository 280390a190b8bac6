"""One loaded Whisper model and its passes over a window of audio. Every call blocks.

Whisper always encodes 30 s, and for a command nearly all of that is padding. A shorter window is several
times faster, at the risk that the decoder misses the end and repeats itself. `Reading.is_sound` tells.
"""

import logging
import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import ctranslate2
import numpy as np
from faster_whisper import WhisperModel
from faster_whisper.tokenizer import Tokenizer
from faster_whisper.transcribe import get_suppressed_tokens

from brui.speech.audio import RATE, Samples
from brui.speech.errors import SpeechError
from brui.speech.whisper.files import model_folder
from brui.speech.whisper.network import Network, Tree
from brui.speech.whisper.search import Found, Vocabulary, best_reading
from brui.speech.whisper.weights import Floats
from brui.speech.words import repeats
from brui.speech.worker import Worker, core_count

log = logging.getLogger(__name__)

FULL_WINDOW_S = 30
COMMAND_S = 8
_MAX_TOKENS = 448
_SHORTEST_WINDOW_S = 3
_MAX_WORKERS = 16
_KNOWN_CHANCE = 0.7
_ENGLISH_HANDICAP = 4
"""A short window errs away from English by about this factor."""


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
        """Where a short window is unsure, the full one decides."""
        return self.language == "en" or self.language_chance >= _KNOWN_CHANCE


@dataclass(frozen=True, slots=True)
class Window:
    """A clip that has been through the encoder."""

    tree: Tree
    audio_s: float
    language: str
    language_chance: float
    no_speech_chance: float


class LoadedModel:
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
        threads = min(4, core_count())  # one pass gains little from more
        device = "cuda" if self.on_gpu else "cpu"
        self.stock = WhisperModel(folder, device=device, compute_type="auto", cpu_threads=threads)
        self.worker = Worker("whisper", 1 if self.on_gpu else min(_MAX_WORKERS, core_count()))
        tokenizer = self._tokenizer("en")
        self.vocabulary = Vocabulary(
            tokenizer.eot, tokenizer.timestamp_begin, [*get_suppressed_tokens(tokenizer, [-1])]
        )
        tokens = {code: self._tokenizer(code).language for code in self.stock.supported_languages}
        self._languages = {code: token for code, token in tokens.items() if token}  # none, if it knows only English
        # The first pass is slow, and is where CUDA's libraries are found missing.
        silence = np.zeros(1600, np.float32)
        if self.on_gpu:
            self.read_fully(silence, "en", "")
        else:
            self._network = Network(Path(folder), threads)
            self.listen(silence, 1)

    def listen(self, clip: Samples, padding_s: float) -> Window:
        """Only on the CPU. A GPU has the time for the full window."""
        features = self._features(clip)
        frames = 2 * math.ceil(50 * max(_SHORTEST_WINDOW_S, len(clip) / RATE + padding_s))
        tree = Tree(self._network, self._network.heard(np.pad(features, [(0, 0), (0, frames - features.shape[1])])))
        tokenizer = self._tokenizer("en")
        row = np.exp(tree.extend([tokenizer.sot]))
        chances = {code: float(row[token]) for code, token in self._languages.items()} or {"en": 1.0}
        language = max(chances, key=chances.__getitem__)
        language_chance = chances[language] / sum(chances.values())
        if language_chance < _KNOWN_CHANCE and chances["en"] > chances[language] / _ENGLISH_HANDICAP:
            language = "en"
        return Window(tree, len(clip) / RATE, language, language_chance, float(row[tokenizer.no_speech]))

    def read(self, window: Window, language: str | None, hint: str) -> Reading:
        """Without a language, it takes the one that it has detected."""
        language, language_chance = (language, 1.0) if language else (window.language, window.language_chance)
        most = _most_tokens(window.audio_s, language)
        first = self.prompt(window, language, hint, room=most)
        found = best_reading(window.tree, first, self.vocabulary, window.audio_s, most) or Found(-math.inf, (), 0)
        text, count = self.text_of(found.tokens), len(found.tokens)
        log_chance = found.log_chance / (count + 1)
        # Over a longer time people repeat themselves too, but not faster than they can speak.
        is_echo = (window.audio_s <= COMMAND_S or count > 0.7 * most) and repeats(text)
        is_noise = window.no_speech_chance > 0.6 and log_chance < -1  # Whisper's own rule
        return Reading(text, language, language_chance, log_chance, count > 0 and not is_echo, is_noise)

    def prompt(self, window: Window, language: str, hint: str, room: int) -> Floats:
        """Adds what comes before the words to the window's tree, and gives the log chances of the first."""
        tokenizer = self._tokenizer(language)
        before = self.tokens_of(hint)[-(_MAX_TOKENS - room - 6) :] if hint else []
        return window.tree.extend([*self.stock.get_prompt(tokenizer, before), tokenizer.timestamp_begin])

    def tokens_of(self, text: str) -> list[int]:
        return list(self.stock.hf_tokenizer.encode(f" {text}", add_special_tokens=False).ids)

    def text_of(self, tokens: tuple[int, ...]) -> str:
        return str(self.stock.hf_tokenizer.decode(list(tokens))).strip()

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
