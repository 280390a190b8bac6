"""Speaks with Piper, in this process."""

import json
import logging
import re
from collections.abc import AsyncGenerator, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from brui.config.speech import VoiceOptions, language_of
from brui.errors import needs_extra
from brui.hub import prepare_hub
from brui.speech.audio import Samples, resample
from brui.speech.errors import SpeechError
from brui.speech.per_process import PerProcess
from brui.speech.spans import speech_span
from brui.speech.spoken import spoken
from brui.speech.words import passages
from brui.speech.worker import Worker, core_count

with needs_extra("tts", "The Piper voice"):
    import huggingface_hub
    import onnxruntime
    from piper_tts import PiperConfig, PiperVoice, SynthesisConfig

log = logging.getLogger(__name__)

DEFAULT_VOICE = "en_US-ljspeech-medium"
_REPOSITORY = "rhasspy/piper-voices"
_NAME = re.compile(r"(([a-z]+)_[A-Z]+)-(\w+)-(\w+)")
_LONGEST_PASSAGE = 400
_MOST_SOUNDS = 200
"""Piper's time and memory grow faster than a sentence's sounds, and one digit or sign can have twenty."""
_PEAK = 0.9
_BETWEEN_SENTENCES_S = 0.15

_worker = Worker("piper", max(1, core_count() // 4))


class Piper:
    """The provider `piper`. Instances with the same voice share its weights."""

    def __init__(self, **options: Any) -> None:
        self._options = VoiceOptions.parse(options)

    async def load(self) -> None:
        await self._loaded()

    async def aclose(self) -> None:
        pass

    async def speak(self, text: str, rate: int) -> AsyncGenerator[Samples]:
        sentences = _sentences(await self._loaded(), text, rate, self._options)
        with speech_span("synthesize", "piper", self._options.voice or DEFAULT_VOICE):
            while (audio := await _worker(lambda: next(sentences, None))) is not None:
                yield audio

    async def _loaded(self) -> PiperVoice:
        name = self._options.voice or DEFAULT_VOICE
        return _voices.loaded(name) or await _worker(_voices.load, name)


def _sentences(voice: PiperVoice, text: str, rate: int, options: VoiceOptions) -> Iterator[Samples]:
    speed = options.speed
    settings = SynthesisConfig(length_scale=voice.config.length_scale / speed)
    # Piper would read [[...]] as phonemes, and stop at a NUL.
    words = re.sub(r"[\[\]\x00-\x1f\ud800-\udfff]", " ", spoken(text, _locale_of(voice, options)))
    gap = 0
    for part in re.split(r"(?<=[。！？])", words):
        for passage in passages(part, _LONGEST_PASSAGE):
            for sentence in voice.phonemize(passage):
                for sounds in _in_breaths(sentence, int(_MOST_SOUNDS * min(speed, 1))):
                    audio = np.asarray(voice.phoneme_ids_to_audio(voice.phonemes_to_ids(sounds), settings))
                    audio *= _PEAK / max(float(np.abs(audio).max()), 1e-4)
                    yield np.pad(resample(audio, voice.config.sample_rate, rate), (gap, 0))
                    gap = 0
                gap = int(_BETWEEN_SENTENCES_S * rate / speed)


def _locale_of(voice: PiperVoice, options: VoiceOptions) -> str:
    """A voice can say only the words of its own language, but it can say a date as the user's country does."""
    named = _NAME.match(Path(options.voice or DEFAULT_VOICE).name)
    own: str = named[1] if named else voice.config.espeak_voice
    return options.locale if options.locale and language_of(options.locale) == language_of(own) else own


def _in_breaths(sounds: list[str], most: int) -> Iterator[list[str]]:
    """Cuts a long sentence at a comma, or else between words."""
    while len(sounds) > most:
        spaces = [at for at in range(most // 3, most) if sounds[at] == " "]
        commas = [at for at in spaces if sounds[at - 1] in (",", ";", ":")]
        end = (commas or spaces or [most])[-1]
        yield sounds[:end]
        sounds = sounds[end:]
    if sounds:
        yield sounds


def _load(name: str) -> PiperVoice:
    settings = onnxruntime.SessionOptions()
    settings.enable_mem_pattern = False  # no two sentences have the same shapes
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
    list(_sentences(voice, "$1.", 16_000, VoiceOptions(voice=name)))  # the first sentence is slow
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
