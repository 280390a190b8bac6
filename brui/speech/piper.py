"""Speaks with Piper, in this process."""

import json
import logging
import re
from collections.abc import AsyncGenerator, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from brui.config.speech import VoiceOptions
from brui.errors import needs_extra
from brui.hub import prepare_hub
from brui.speech.audio import Samples, resample
from brui.speech.errors import SpeechError
from brui.speech.per_process import PerProcess
from brui.speech.spans import speech_span
from brui.speech.words import passages
from brui.speech.worker import Worker

with needs_extra("tts", "The Piper voice"):
    import huggingface_hub
    import onnxruntime
    from piper_tts import PiperConfig, PiperVoice, SynthesisConfig

log = logging.getLogger(__name__)

DEFAULT_VOICE = "en_US-ljspeech-medium"
_REPOSITORY = "rhasspy/piper-voices"
_NAME = re.compile(r"(([a-z]+)_[A-Z]+)-(\w+)-(\w+)")
# Piper's time and memory grow faster than a sentence's length.
_LONGEST_SENTENCE = 400
_BETWEEN_SENTENCES_S = 0.15

_worker = Worker("piper")


class Piper:
    """The provider `piper`. Instances with the same voice share its weights."""

    def __init__(self, **options: Any) -> None:
        self._options = VoiceOptions.parse(options)

    async def load(self) -> None:
        await self._loaded()

    async def aclose(self) -> None:
        pass

    async def speak(self, text: str, rate: int) -> AsyncGenerator[Samples]:
        sentences = _sentences(await self._loaded(), text, rate, self._options.speed)
        with speech_span("synthesize", "piper", self._options.voice or DEFAULT_VOICE):
            while (audio := await _worker(lambda: next(sentences, None))) is not None:
                yield audio

    async def _loaded(self) -> PiperVoice:
        name = self._options.voice or DEFAULT_VOICE
        return _voices.loaded(name) or await _worker(_voices.load, name)


def _sentences(voice: PiperVoice, text: str, rate: int, speed: float) -> Iterator[Samples]:
    settings = SynthesisConfig(length_scale=voice.config.length_scale / speed, volume=0.9)
    # Piper would read [[...]] as phonemes, and stop at a NUL.
    words = re.sub(r"[\[\]\x00-\x1f\ud800-\udfff]", " ", text)
    gap = 0
    for part in re.split(r"(?<=[。！？])", words):
        for passage in passages(part, _LONGEST_SENTENCE):
            for chunk in voice.synthesize(passage, settings):
                yield np.pad(resample(chunk.audio_float_array, chunk.sample_rate, rate), (gap, 0))
                gap = int(_BETWEEN_SENTENCES_S * rate / speed)


def _load(name: str) -> PiperVoice:
    settings = onnxruntime.SessionOptions()
    # Threads that spin while they wait would take the cores from Whisper.
    settings.add_session_config_entry("session.intra_op.allow_spinning", "0")
    try:
        model, config = (_file(name, suffix) for suffix in ("", ".json"))
        voice = PiperVoice(
            onnxruntime.InferenceSession(model, settings, providers=["CPUExecutionProvider"]),
            PiperConfig.from_dict(json.loads(config.read_bytes())),
        )
    except Exception as error:  # onnxruntime and the hub client have no common error class
        raise SpeechError(
            f"Cannot load the Piper voice {name!r} ({type(error).__name__}). Check the network, and give a "
            f"name from {_REPOSITORY} such as {DEFAULT_VOICE}, or an .onnx file beside its .onnx.json.",
            code="not-supported",
        ) from error
    list(voice.synthesize("Hi."))  # the first sentence is slow
    return voice


_voices = PerProcess(_load)


def _file(name: str, suffix: str) -> Path:
    parts = _NAME.fullmatch(name)
    if not parts:
        return Path(name + suffix).expanduser().resolve(strict=True)
    file = f"{parts[2]}/{parts[1]}/{parts[3]}/{parts[4]}/{name}.onnx{suffix}"
    if isinstance(cached := huggingface_hub.try_to_load_from_cache(_REPOSITORY, file), str):
        return Path(cached)
    if not suffix:
        log.warning("Downloading the Piper voice %s. This happens once.", name)
    prepare_hub()
    return Path(huggingface_hub.hf_hub_download(_REPOSITORY, file))
