"""The `transcribe` and `speech` sections of a configuration."""

from pathlib import PurePath
from typing import Any, ClassVar, Literal, Self

from pydantic import Field, model_validator

from brui.config.endpoints import Headers, Url
from brui.config.file import Settings

FormValue = str | bool | int | float

_KEY_FIX = 'Put the key in headers: {Authorization: "Bearer ..."}.'
_URL_FIX = "Give the route's full URL as endpoint."


class Section(Settings):
    misplaced: ClassVar = {"api_key": _KEY_FIX, "apiKey": _KEY_FIX, "base_url": _URL_FIX, "baseUrl": _URL_FIX}

    def given(self) -> dict[str, Any]:
        """The options that were set, by their snake_case names."""
        return {name: getattr(self, name) for name in self.model_fields_set}


class TranscribeRequest(Settings):
    """The shape of the upload, for endpoints that differ from OpenAI's."""

    file_field_name: str = "file"
    form_fields: dict[str, FormValue | list[FormValue]] = Field(default_factory=dict, repr=False)


class RecogniserOptions(Section):
    """How an utterance becomes text. A recogniser's factory receives those that are set, as keywords."""

    endpoint: Url | None = Field(None, repr=False)
    """The full URL of a Whisper-compatible route. Without one, Whisper runs in this process."""
    headers: Headers = Field(default_factory=dict, repr=False)
    model: str | None = Field(None, min_length=1)
    """In this process: a size, a hub repository or a folder. Absent: `base`, or what the endpoint's host serves."""
    language: str | None = None
    prompt: str | None = None
    hotwords: tuple[str, ...] | None = None
    """Words to expect. Absent: the enum values of the application's tools."""
    processor: Literal["auto", "cpu", "cuda"] = "auto"
    response_format: Literal["json", "verbose_json", "text"] = "json"
    request_timeout_ms: float = Field(30_000, gt=0)
    request: TranscribeRequest = Field(default_factory=TranscribeRequest)


class TranscribeOptions(RecogniserOptions):
    provider: str | None = None
    """Absent: `transcription-api` with an endpoint, else `whisper`."""
    vad: str = "silero"
    silence_threshold: float = Field(0, ge=0, le=1)
    """The RMS level (full scale is 1) that speech must reach, whatever the detector says."""
    silence_auto_flush_ms: float = Field(900, ge=32, le=60_000)
    min_utterance_ms: float = Field(350, ge=0)
    max_utterance_ms: float = Field(28_000, ge=2_000, le=600_000)
    early_recognition: bool | None = None
    """Recognise at the first pause. Absent: only without an endpoint, as those charge by the request."""

    max_wait_ms: float = Field(15_000, gt=0)
    """In a conversation, a sentence that is not recognised this long after its end has arrived is dropped."""

    def for_user(self, locale: str | None, speech: SpeechOptions) -> Self:
        """Listens for the user's language where there is a voice to answer in it."""
        if not locale or not speech.has_voice_for(locale):
            return self
        # The application's one voice does not overrule a language that it has set.
        if self.language and not speech.voices:
            return self
        return self.model_copy(update={"language": language_of(locale)})

    @property
    def recognises_early(self) -> bool:
        return self.endpoint is None if self.early_recognition is None else self.early_recognition

    @model_validator(mode="after")
    def _check_lengths(self) -> Self:
        if self.min_utterance_ms >= self.max_utterance_ms:
            raise ValueError("minUtteranceMs should be less than maxUtteranceMs.")
        return self


class VoiceOptions(Section):
    """How text becomes audio. A voice's factory receives those that are set, as keywords."""

    voice: str | None = None
    locale: str | None = None
    """How prices, times and dates are said. Absent: as in a Piper voice's own language, or else in English."""
    speed: float = Field(1, ge=0.25, le=4)
    endpoint: Url | None = Field(None, repr=False)
    """The full URL of a route like OpenAI's /v1/audio/speech."""
    headers: Headers = Field(default_factory=dict, repr=False)
    model: str | None = Field(None, min_length=1)
    request_timeout_ms: float = Field(30_000, gt=0)


class SpeechOptions(VoiceOptions):
    provider: str | None = None
    """Absent: `speech-api` with an endpoint, else `piper`."""
    voices: dict[str, str] = Field(default_factory=dict)
    """By a user's language or locale, such as `de` or `en-GB`. Other users get `voice`."""

    def has_voice_for(self, locale: str) -> bool:
        is_piper = self.provider in (None, "piper") and not self.endpoint
        own = self.locale or (PurePath(self.voice or "en").name if is_piper else "")  # such as de_DE-thorsten-medium
        return self._voice_for(locale) is not None or language_of(own) == language_of(locale)

    def for_user(self, locale: str | None) -> Self:
        if not locale:
            return self
        voice = self._voice_for(locale)
        return self.model_copy(update={"locale": locale} | ({"voice": voice} if voice else {}))

    def _voice_for(self, locale: str) -> str | None:
        """That of the locale, else of its language, else of another country with that language."""
        voices = {tag.lower().replace("_", "-"): voice for tag, voice in self.voices.items()}
        language = language_of(locale)
        related = (voice for tag, voice in voices.items() if language_of(tag) == language)
        is_default = language_of(self.locale or self.voice or "en") == language
        return voices.get(locale.lower()) or voices.get(language) or (None if is_default else next(related, None))


def language_of(locale: str) -> str:
    code = locale.lower().replace("_", "-").partition("-")[0]
    return "no" if code in ("nb", "nn") else code
