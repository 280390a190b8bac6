"""The `transcribe` and `speech` sections of a configuration."""

from brui.config_file import Settings


class TranscribeOptions(Settings):
    endpoint: str | None = None


class SpeechOptions(Settings):
    provider: str = "piper"
