"""Where services with OpenAI's audio routes differ from each other."""

from collections.abc import Sequence
from typing import Any
from urllib.parse import urlsplit

from brui.config.speech import RecogniserOptions, VoiceOptions, language_of
from brui.errors import ConfigError
from brui.speech.errors import SpeechError
from brui.speech.words import hint

LOCAL_MODEL = "base"
_TRANSCRIPTION_MODELS = {"openai.com": "gpt-transcribe", "groq.com": "whisper-large-v3-turbo"}
# OpenAI has retired these two names. Servers that copy its routes still take them to mean their own model.
_ANY_RECOGNISER, _ANY_VOICE = "whisper-1", "tts-1"
_MAX_PROMPT_BYTES = 896
"""Groq refuses more, and Whisper reads no more than about this anywhere."""


def transcription_model(options: RecogniserOptions) -> str:
    if options.endpoint is None:
        return options.model or LOCAL_MODEL
    return options.model or _TRANSCRIPTION_MODELS.get(_domain(options.endpoint), _ANY_RECOGNISER)


def speech_model(options: VoiceOptions) -> str:
    if not options.model and _domain(options.endpoint or "") == "openai.com":
        raise ConfigError(
            "speech.endpoint: OpenAI has retired the models of its speech route. "
            "Name another service, or remove the endpoint to speak with Piper."
        )
    return options.model or _ANY_VOICE


def transcription_form(
    options: RecogniserOptions, hotwords: Sequence[str], prompt: str, languages: Sequence[str], response_format: str
) -> dict[str, Any]:
    """The fields that say so to this service. `languages` are those that the audio may be in."""
    model = transcription_model(options)
    codes = [language_of(each) for each in languages if each != "auto"]
    if model.rpartition("/")[2].startswith("gpt-transcribe"):
        if response_format not in ("json", "text"):
            raise SpeechError(f"response_format: {model} gives no times. Ask for json or text.", code="bad-request")
        given = {"languages[]": codes, "keywords[]": list(hotwords), "prompt": prompt}
        return {"model": model, "response_format": "json"} | {name: value for name, value in given.items() if value}
    # whisper.cpp's server, whose route this is, assumes English unless it is told to detect the language.
    unknown = "auto" if urlsplit(options.endpoint or "").path.rstrip("/").endswith("/inference") else None
    return {
        "model": model,
        "response_format": response_format,
        "language": codes[0] if len(codes) == 1 else unknown,
        "prompt": _short_hint(hotwords, prompt) or None,
    }


def _short_hint(hotwords: Sequence[str], prompt: str) -> str:
    """The first hotwords and the end of the prompt, which is what leads up to the audio."""
    words = hint(hotwords, None).encode(errors="replace")[:_MAX_PROMPT_BYTES]
    room = _MAX_PROMPT_BYTES - len(words) - 1
    end = prompt.encode(errors="replace")[-room:] if room > 0 else b""
    return (words + b" " + end).decode(errors="ignore").strip()


def _domain(url: str) -> str:
    return ".".join((urlsplit(url).hostname or "").split(".")[-2:])
