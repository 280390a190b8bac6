"""The `transcribe` and `speech` sections of a configuration."""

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
    speed: float = Field(1, ge=0.25, le=4)
    endpoint: Url | None = Field(None, repr=False)
    """The full URL of a route like OpenAI's /v1/audio/speech."""
    headers: Headers = Field(default_factory=dict, repr=False)
    model: str | None = Field(None, min_length=1)
    request_timeout_ms: float = Field(30_000, gt=0)


class SpeechOptions(VoiceOptions):
    provider: str | None = None
    """Absent: `speech-api` with an endpoint, else `piper`."""
