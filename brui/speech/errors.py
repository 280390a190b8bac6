"""The error of everything that hears or speaks."""

from typing import Literal

from brui.errors import BruiError

ErrorCode = Literal[
    "permission-denied",
    "no-device",
    "not-supported",
    "bad-audio",
    "too-long",
    "bad-request",
    "request-timeout",
    "transcribe-failed",
    "speech-failed",
    "unknown",
]


class SpeechError(BruiError):
    """A device, a recording, a recogniser or a voice failed."""

    def __init__(self, message: str, *, code: ErrorCode = "unknown", status: int | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.status = status
        """The HTTP status that an endpoint refused with."""
