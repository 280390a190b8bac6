"""What recognisers, voices and detectors must do, and how a configuration chooses them."""

import asyncio
from collections.abc import AsyncGenerator, Iterable, Mapping
from contextlib import aclosing
from typing import Any, NamedTuple, Protocol

from brui.config import Tool
from brui.config.phrases import Phrases
from brui.config.speech import RecogniserOptions, Section, SpeechOptions, TranscribeOptions, VoiceOptions, language_of
from brui.errors import ConfigError
from brui.providers import create_provider
from brui.speech.audio import Samples
from brui.speech.spoken import spoken
from brui.speech.words import enum_words


class Detector(Protocol):
    def __call__(self, frames: Samples) -> Samples:
        """The chance of speech, from 0 to 1, in each row of 512 samples at 16 kHz. Rows come in order."""


class Answers(NamedTuple):
    """The words that would settle an open question."""

    language: str
    yes: tuple[str, ...]
    no: tuple[str, ...]
    is_second_try: bool = False


class Recogniser(Protocol):
    """Many tasks may use one at once. No method blocks the event loop.

    One that also has `transcribe_answer(audio, answers: Answers)` is asked that while a question is open.
    """

    async def load(self) -> None:
        """Does the slow preparations now, and raises what would make every request fail."""

    async def transcribe(self, audio: Samples) -> str:
        """The words in 16 kHz audio, or an empty string."""

    async def aclose(self) -> None: ...


class Voice(Protocol):
    """Many tasks may use one at once. No method blocks the event loop."""

    async def load(self) -> None:
        """Does the slow preparations now, and raises what would make every request fail."""

    def speak(self, text: str, rate: int) -> AsyncGenerator[Samples]:
        """Yields the audio at `rate` in pieces, as they are ready."""

    async def aclose(self) -> None: ...


class ProvidedVoice:
    """Gives a registered voice its text in spoken words. The built-in ones see to that themselves."""

    def __init__(self, voice: Voice, locale: str | None) -> None:
        self._voice = voice
        self._locale = locale

    async def load(self) -> None:
        await self._voice.load()

    async def aclose(self) -> None:
        await self._voice.aclose()

    async def speak(self, text: str, rate: int) -> AsyncGenerator[Samples]:
        if words := await asyncio.to_thread(spoken, text, self._locale):
            async with aclosing(self._voice.speak(words, rate)) as pieces:
                async for samples in pieces:
                    yield samples


def create_recogniser(
    options: TranscribeOptions | Mapping[str, Any] | None = None, tools: Iterable[Tool] = ()
) -> Recogniser:
    """The recogniser of a `transcribe` section. The enum values of `tools` become hotwords."""
    options = TranscribeOptions.parse(options or {})
    keywords = _given(options, RecogniserOptions)
    if options.hotwords is None and (words := enum_words(tools)):
        keywords["hotwords"] = words
    name = _provider("transcribe", options, local="whisper", remote="transcription-api")
    recogniser: Recogniser = _create(name, "transcribe", keywords)
    return recogniser


def create_voice(options: SpeechOptions | Mapping[str, Any] | None = None) -> Voice:
    """The voice of a `speech` section."""
    options = SpeechOptions.parse(options or {})
    name = _provider("speech", options, local="piper", remote="speech-api")
    keywords = _given(options, VoiceOptions)
    if name not in ("piper", "speech-api"):
        keywords.pop("locale", None)
        return ProvidedVoice(_create(name, "speak", keywords), options.locale)
    voice: Voice = _create(name, "speak", keywords)
    return voice


def answers_in(phrases: Phrases, *, is_second_try: bool = False) -> Answers:
    return Answers(language_of(phrases.locale or "en"), phrases.yes, phrases.no, is_second_try)


async def recognise(recogniser: Recogniser, audio: Samples, answers: Answers | None) -> str:
    if answers and hasattr(recogniser, "transcribe_answer"):
        return str(await recogniser.transcribe_answer(audio, answers))
    return await recogniser.transcribe(audio)


def _provider(section: str, options: TranscribeOptions | SpeechOptions, *, local: str, remote: str) -> str:
    # `openai` is the registry's chat model, but in these sections it can only mean that kind of endpoint.
    if options.provider in ("openai", remote) and not options.endpoint:
        raise ConfigError(f"{section}.endpoint: the provider {options.provider!r} needs one. Add its full URL.")
    if options.provider in (None, "openai", local):
        return remote if options.endpoint else local
    return str(options.provider)


def _create(name: str, method: str, keywords: dict[str, Any]) -> Any:
    provider = create_provider(name, **keywords)
    if not hasattr(provider, method):
        raise ConfigError(f"The provider {name!r} cannot {method}. Choose another.")
    return provider


def _given(options: Section, part: type[Section]) -> dict[str, Any]:
    return {name: value for name, value in options.given().items() if name in part.model_fields}
