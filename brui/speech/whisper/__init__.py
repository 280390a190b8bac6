"""Whisper, in this process."""

from brui.errors import needs_extra

with needs_extra("voice", "Whisper"):
    from brui.speech.whisper.recogniser import TimedTranscript, Whisper

__all__ = ["TimedTranscript", "Whisper"]
