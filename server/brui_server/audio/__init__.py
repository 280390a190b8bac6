"""OpenAI's audio routes: /v1/audio/transcriptions and /v1/audio/speech."""

from brui_server.audio.routes import Audio

__all__ = ["Audio"]
