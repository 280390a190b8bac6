"""Audio in and out: the transcribe loop, recognisers, voices and devices."""

import os

from brui.errors import needs_extra

# onnxruntime reports to its maker unless told otherwise before it starts, and the hub client describes
# the machine in its requests.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")

with needs_extra("voice", "Speech"):
    from brui.speech.engines import Detector, Recogniser, Voice, create_recogniser, create_voice
    from brui.speech.errors import SpeechError
    from brui.speech.session import TranscribeSession, start_transcribe

__all__ = [
    "Detector",
    "Recogniser",
    "SpeechError",
    "TranscribeSession",
    "Voice",
    "create_recogniser",
    "create_voice",
    "start_transcribe",
]
