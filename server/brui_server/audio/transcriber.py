"""Answers /v1/audio/transcriptions, with the server's recogniser or by relaying."""

import asyncio
import re
from collections.abc import Iterable, Sequence
from contextlib import aclosing
from typing import IO, Any

from starlette.datastructures import FormData, UploadFile
from starlette.responses import Response

from brui.config import Tool
from brui.config.speech import TranscribeOptions
from brui.speech import Recogniser, SpeechError, create_recogniser
from brui.speech.audio import RATE, Samples
from brui.speech.formats import decode, decode_pieces
from brui.speech.remote import RemoteRecogniser
from brui.speech.services import transcription_model
from brui.speech.worker import in_background
from brui_server.audio.api import TranscriptionRequest, transcript_response
from brui_server.errors import HttpError, bad_request

MAX_AUDIO_S = 3600

_SHORT_AUDIO_S = 60
_LONG_AT_ONCE = 2
_OPENAI_MODEL = re.compile(r"whisper-1|gpt-[\w.-]*transcribe[\w.-]*")


class Transcriber:
    def __init__(self, options: TranscribeOptions, tools: Sequence[Tool]) -> None:
        self._options = options
        self._tools = tools
        self._recogniser = create_recogniser(options, tools)
        # Long files wait their turn undecoded, since a recogniser that wants an hour whole needs 230 MB for it.
        self._long = asyncio.Semaphore(_LONG_AT_ONCE)

    async def aclose(self) -> None:
        await self._recogniser.aclose()

    async def answer(self, form: FormData) -> Response:
        upload = form.get("file")
        if not isinstance(upload, UploadFile):
            raise bad_request("file: send the audio as a file in a multipart form (curl -F file=@a.wav).")
        if not upload.size:
            raise bad_request("The audio file is empty. Record it again.")
        asked = TranscriptionRequest.from_form(form)
        self._check_model(asked.model)
        if isinstance(self._recogniser, RemoteRecogniser):
            return await _relay(self._recogniser, upload, asked)
        changes = asked.model_dump(include={"prompt", "hotwords"}, exclude_none=True)
        if asked.languages:  # among several, it is detected
            changes["language"] = asked.languages[0] if len(asked.languages) == 1 else None
        if not changes:
            return await self._recognise(self._recogniser, upload, asked)
        async with aclosing(create_recogniser(self._options.model_copy(update=changes), self._tools)) as recogniser:
            return await self._recognise(recogniser, upload, asked)

    def _check_model(self, name: str | None) -> None:
        """A caller never makes the server download or pay for another model."""
        own = transcription_model(self._options)
        names = {own, own.rpartition("/")[2]}
        if own in ("whisper-1", "base", "openai/whisper-base") and not self._options.endpoint:
            names |= {"base", "whisper-base", "openai/whisper-base"}
        if name and name not in names and not _OPENAI_MODEL.fullmatch(name):
            text = f"The model {name[:80]!r} is not served here. Leave `model` out to get the configured one."
            raise HttpError(404, "model_not_found", text)

    async def _recognise(self, recogniser: Recogniser, upload: UploadFile, asked: TranscriptionRequest) -> Response:
        with in_background():
            try:
                audio = await asyncio.to_thread(decode, upload.file, max_s=_SHORT_AUDIO_S)
            except SpeechError as error:
                if error.code != "too-long":
                    raise
                async with self._long:
                    return await _transcribe_long(recogniser, upload.file, asked)
            return await _transcribe(recogniser, audio, len(audio) / RATE, asked)


async def _transcribe_long(recogniser: Any, file: IO[bytes], asked: TranscriptionRequest) -> Response:
    if not getattr(recogniser, "takes_pieces", False):
        audio = await asyncio.to_thread(decode, file, max_s=MAX_AUDIO_S)
        return await _transcribe(recogniser, audio, len(audio) / RATE, asked)
    # It is decoded twice, so that one that is too long is refused before the slow part.
    length = await asyncio.to_thread(sum, map(len, decode_pieces(file, RATE, MAX_AUDIO_S)))
    return await _transcribe(recogniser, decode_pieces(file), length / RATE, asked)


async def _transcribe(
    recogniser: Any, audio: Samples | Iterable[Samples], duration_s: float, asked: TranscriptionRequest
) -> Response:
    if not asked.is_timed:
        return transcript_response(asked, await recogniser.transcribe(audio), duration_s)
    if not hasattr(recogniser, "transcribe_timed"):
        raise bad_request("response_format: this server's recogniser gives no times. Ask for json.")
    words = "word" in asked.timestamp_granularities
    timed = await recogniser.transcribe_timed(audio, words=words, temperature=asked.temperature)
    return transcript_response(asked, timed, duration_s)


async def _relay(remote: RemoteRecogniser, upload: UploadFile, asked: TranscriptionRequest) -> Response:
    fields = asked.model_dump(include={"response_format", "languages", "prompt", "hotwords", "temperature"})
    fields["timestamp_granularities[]"] = asked.timestamp_granularities
    file = (upload.filename or "audio", await upload.read(), upload.content_type or "audio/wav")
    answer = await remote.upload(file, **{name: value for name, value in fields.items() if value})
    if asked.is_timed:
        remote.check_timed(answer)
    else:
        # Some servers ignore response_format, and a login page also comes with 200.
        text = remote.text_of(answer, asked.response_format)
        if asked.stream or asked.response_format == "text" or "json" not in answer.media_type:
            return transcript_response(asked, text)
    return Response(answer.body, media_type=asked.media_type)
