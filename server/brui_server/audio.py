"""The routes /v1/audio/transcriptions and /v1/audio/speech. The voice extra is loaded at their first use."""

import asyncio
import re
from collections.abc import Callable, Iterator
from contextlib import AbstractAsyncContextManager, aclosing, contextmanager, nullcontext
from typing import TYPE_CHECKING, Any, TypeVar

from starlette.datastructures import UploadFile
from starlette.requests import Request
from starlette.responses import Response

from brui.config import Configuration
from brui.config_file import expand_variables
from brui.errors import MissingExtraError
from brui.speech_config import SpeechOptions, TranscribeOptions
from brui_server.audio_api import SpeechRequest, TranscriptionRequest, transcript_response
from brui_server.errors import HttpError, bad_request
from brui_server.guard import Slots
from brui_server.json_body import parse_object

if TYPE_CHECKING:
    from brui.speech import Recogniser, Voice
    from brui.speech.audio import Samples
    from brui.speech.remote import RemoteRecogniser

MAX_AUDIO_S = 3600
MAX_REQUESTS = 64
SPEECH_RATE = 24_000

_SHORT_AUDIO_S = 60
_LONG_AT_ONCE = 2
_OPENAI_MODEL = re.compile(r"whisper-1|gpt-[\w.-]*transcribe[\w.-]*")
_STATUS = {"bad-audio": 400, "bad-request": 400, "too-long": 413, "not-supported": 503, "request-timeout": 504}

Section = TypeVar("Section", TranscribeOptions, SpeechOptions)
Engine = TypeVar("Engine", "Recogniser", "Voice")


class Audio:
    def __init__(
        self, transcribe: TranscribeOptions | None, speech: SpeechOptions | None, app: Configuration | None
    ) -> None:
        """The sections are those of config.yaml. Where one is absent, the application's holds."""
        app = app or Configuration()
        self.transcribe_options = _expanded(transcribe, "transcribe") or app.transcribe or TranscribeOptions()
        self.speech_options = _expanded(speech, "speech") or app.speech or SpeechOptions()
        self._tools = app.tools
        self._slots = Slots(MAX_REQUESTS, f"{MAX_REQUESTS} audio requests are waiting. Try again shortly.")
        # An hour of samples takes 230 MB, so long files wait their turn undecoded.
        self._long = asyncio.Semaphore(_LONG_AT_ONCE)
        self._engines: dict[object, Any] = {}

    async def aclose(self) -> None:
        while self._engines:
            await self._engines.popitem()[1].aclose()

    async def transcriptions(self, request: Request) -> Response:
        with self._slots.take(), _http_errors():
            from brui.speech.remote import RemoteRecogniser

            async with request.form(max_files=1, max_fields=500) as form:
                upload = form.get("file")
                if not isinstance(upload, UploadFile):
                    raise bad_request("file: send the audio as a file in a multipart form (curl -F file=@a.wav).")
                if not upload.size:
                    raise bad_request("The audio file is empty. Record it again.")
                asked = TranscriptionRequest.from_form(form)
                self._check_model(asked.model)
                if isinstance(configured := self._shared(self._recogniser), RemoteRecogniser):
                    return await _relay(configured, upload, asked)
                return await self._recognise(upload, asked)

    async def speech(self, request: Request) -> Response:
        asked = SpeechRequest.read(parse_object(await request.body()))
        with self._slots.take(), _http_errors():
            from brui.speech.formats import FORMATS, encode
            from brui.speech.remote import RemoteVoice

            media_type = FORMATS[asked.response_format].media_type
            if isinstance(configured := self._shared(self._voice), RemoteVoice):
                answer = await configured.request(**asked.model_dump(exclude_none=True))
                return Response(answer.body, media_type=media_type)
            async with self._engine(self._voice, asked.model_dump(include={"speed"}, exclude_none=True)) as voice:
                pieces = [piece async for piece in voice.speak(asked.input, SPEECH_RATE)]
            if not pieces:
                raise bad_request("input: holds nothing that can be spoken.")
            body = await asyncio.to_thread(encode, pieces, SPEECH_RATE, asked.response_format)
            return Response(body, media_type=media_type)

    def _recogniser(self, **changes: Any) -> "Recogniser":
        from brui.speech import create_recogniser

        return create_recogniser(self.transcribe_options.model_copy(update=changes), self._tools)

    def _voice(self, **changes: Any) -> "Voice":
        from brui.speech import create_voice

        return create_voice(self.speech_options.model_copy(update=changes))

    def _shared(self, create: Callable[..., Engine]) -> Engine:
        if create not in self._engines:
            self._engines[create] = create()
        engine: Engine = self._engines[create]
        return engine

    def _engine(self, create: Callable[..., Engine], changes: dict[str, Any]) -> AbstractAsyncContextManager[Engine]:
        """A request that changes an option gets an engine of its own."""
        return aclosing(create(**changes)) if changes else nullcontext(self._shared(create))

    def _check_model(self, name: str) -> None:
        """A caller never makes the server download or pay for another model."""
        own = self.transcribe_options.model
        names = {own, own.rpartition("/")[2]}
        if own in ("whisper-1", "base", "openai/whisper-base") and not self.transcribe_options.endpoint:
            names |= {"base", "whisper-base", "openai/whisper-base"}
        if name not in names and not _OPENAI_MODEL.fullmatch(name):
            text = f"The model {name[:80]!r} is not served here. Ask for whisper-1, the configured one."
            raise HttpError(404, "model_not_found", text)

    async def _recognise(self, upload: UploadFile, asked: TranscriptionRequest) -> Response:
        from brui.speech import SpeechError
        from brui.speech.formats import decode

        try:
            audio = await asyncio.to_thread(decode, upload.file, max_s=_SHORT_AUDIO_S)
        except SpeechError as error:
            if error.code != "too-long":
                raise
            async with self._long:
                return await self._answer(await asyncio.to_thread(decode, upload.file, max_s=MAX_AUDIO_S), asked)
        return await self._answer(audio, asked)

    async def _answer(self, audio: "Samples", asked: TranscriptionRequest) -> Response:
        from brui.speech.audio import RATE

        changes = asked.model_dump(include={"language", "prompt", "hotwords"}, exclude_none=True)
        async with self._engine(self._recogniser, changes) as recogniser:
            if not asked.is_timed:
                return transcript_response(asked, await recogniser.transcribe(audio), len(audio) / RATE)
            if not hasattr(recogniser, "transcribe_timed"):
                raise bad_request("response_format: this server's recogniser gives no times. Ask for json.")
            timed = await recogniser.transcribe_timed(
                audio, words="word" in asked.timestamp_granularities, temperature=asked.temperature
            )
            return transcript_response(asked, timed, len(audio) / RATE)


async def _relay(remote: "RemoteRecogniser", upload: UploadFile, asked: TranscriptionRequest) -> Response:
    fields = asked.model_dump(include={"response_format", "language", "prompt", "hotwords", "temperature"})
    fields["timestamp_granularities[]"] = asked.timestamp_granularities
    file = (upload.filename or "audio", await upload.read(), upload.content_type or "audio/wav")
    answer = await remote.upload(file, **{name: value for name, value in fields.items() if value})
    if not asked.is_timed:
        # Some servers ignore response_format, and a login page also comes with 200.
        text = remote.text_of(answer, asked.response_format)
        if asked.stream or asked.response_format == "text" or "json" not in answer.media_type:
            return transcript_response(asked, text)
    return Response(answer.body, media_type=asked.media_type)


def _expanded(section: Section | None, name: str) -> Section | None:
    if section is None or not section.headers:
        return section
    headers = {key: expand_variables(value, f"{name}.headers.{key}") for key, value in section.headers.items()}
    return section.parse(section.given() | {"headers": headers})


@contextmanager
def _http_errors() -> Iterator[None]:
    try:
        from brui.speech import SpeechError

        try:
            yield
        except SpeechError as error:
            # An endpoint's verdict on the request is the caller's business; its verdict on our key is not.
            status = error.status if error.status in (400, 413, 415, 422, 429) else _STATUS.get(error.code, 502)
            raise HttpError(status, error.code.replace("-", "_"), str(error)) from None
    except MissingExtraError as error:
        raise HttpError(501, "missing_extra", str(error)) from None
