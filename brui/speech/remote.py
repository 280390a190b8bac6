"""Recognisers and voices behind routes like OpenAI's /v1/audio/transcriptions and /v1/audio/speech."""

import asyncio
import io
import json
import os
from collections.abc import AsyncGenerator, Sequence
from typing import Any, NamedTuple

import httpx2

from brui.config.speech import RecogniserOptions, VoiceOptions
from brui.errors import ConfigError
from brui.redaction import keys_among, secrets_in, without_secrets
from brui.speech.audio import RATE, Samples
from brui.speech.errors import ErrorCode, SpeechError
from brui.speech.formats import decode, encode
from brui.speech.services import speech_model, transcription_form, transcription_model
from brui.speech.spans import speech_span
from brui.speech.spoken import spoken
from brui.speech.words import clean, passages

MAX_ANSWER_BYTES = 64 * 2**20
MAX_INPUT_CHARS = 4096
"""What OpenAI's speech route, and brui's own, take in one request."""


class ResponseBody(NamedTuple):
    body: bytes
    media_type: str


class Endpoint:
    """One URL with its headers and time limit. Errors show its host, and no secret."""

    def __init__(self, options: RecogniserOptions | VoiceOptions, usual_path: str, failure: ErrorCode) -> None:
        if options.endpoint is None:
            raise ConfigError("endpoint: this key is required. Add it.")
        self._url = httpx2.URL(options.endpoint)
        self._name = self._url.netloc.decode()
        self._headers = options.headers
        self._timeout_s = options.request_timeout_ms / 1000
        self._usual_path = usual_path
        self._failure = failure
        self._secrets = keys_among(options.headers, options.endpoint)
        self._clients: dict[int, httpx2.AsyncClient] = {}
        """By process: a forked child must leave its parent's connections alone."""

    async def load(self) -> None:
        pass

    async def aclose(self) -> None:
        if client := self._clients.pop(os.getpid(), None):
            await client.aclose()

    async def post(self, **request: Any) -> ResponseBody:
        """Sends once, without retries or redirects."""
        # The body's type is ours to set: a configured one would lose the multipart boundary.
        headers = {
            name.encode(): value.encode() for name, value in self._headers.items() if name.lower() != "content-type"
        }
        pid = os.getpid()
        client = self._clients[pid] = self._clients.get(pid) or httpx2.AsyncClient(headers=headers, timeout=None)
        body = bytearray()
        try:
            async with (
                asyncio.timeout(self._timeout_s),
                client.stream("POST", self._url, **request) as response,
            ):
                async for piece in response.aiter_bytes():
                    body += piece
                    if len(body) > MAX_ANSWER_BYTES:
                        raise self._error(f"answered with more than {MAX_ANSWER_BYTES // 2**20} MiB")
        except TimeoutError:
            raise SpeechError(
                f"{self._name} gave no answer in {self._timeout_s:g} s. Check it, or raise requestTimeoutMs.",
                code="request-timeout",
            ) from None
        except httpx2.HTTPError as error:
            raise self._error(f"cannot be reached, or broke off ({type(error).__name__})") from None
        if not response.is_success:
            raise self._error(f"answered {response.status_code}: {self._excerpt(body)}", response.status_code)
        media_type = response.headers.get("content-type", "application/octet-stream")
        return ResponseBody(self._secrets.hide(bytes(body)), self._secrets.hide(media_type.encode()).decode())

    def _error(self, what: str, status: int | None = None) -> SpeechError:
        fix = "Check the endpoint and its headers."
        if self._url.path.rstrip("/").rpartition("/")[2] in ("", "v1"):
            fix = f"The endpoint looks like a base URL. Give the full one, which usually ends in {self._usual_path}."
        return SpeechError(f"{self._name} {what}. {fix}", code=self._failure, status=status)

    def _excerpt(self, body: bytearray) -> str:
        secrets = (*self._headers.values(), *secrets_in(str(self._url)))
        return " ".join(without_secrets(body[:10_000].decode(errors="replace"), secrets).split())[:300]


class RemoteRecogniser(Endpoint):
    """The provider `transcription-api`."""

    def __init__(self, **options: Any) -> None:
        self._options = RecogniserOptions.parse(options)
        super().__init__(self._options, "/v1/audio/transcriptions (whisper.cpp: /inference)", "transcribe-failed")

    async def upload(
        self,
        file: tuple[str, bytes, str],
        hotwords: Sequence[str] = (),
        prompt: str = "",
        languages: Sequence[str] = (),
        response_format: str = "",
        **fields: Any,
    ) -> ResponseBody:
        """Sends a file, given as name, content and type. Each other argument replaces the configured one."""
        options = self._options
        form = transcription_form(
            options,
            hotwords or options.hotwords or (),
            prompt or options.prompt or "",
            languages or ([options.language] if options.language else []),
            response_format or options.response_format,
        )
        # A field of `request.formFields` stands unless the caller has asked for something else.
        asked = {"language": languages, "response_format": response_format}
        form |= {name: value for name, value in options.request.form_fields.items() if not asked.get(name)}
        given = {name: value for name, value in (form | fields).items() if value is not None}
        with speech_span("transcribe", "transcription-api", transcription_model(options), remote=True):
            return await self.post(data=given, files={options.request.file_field_name: file})

    async def transcribe(self, audio: Samples) -> str:
        answer = await self.upload(("utterance.wav", encode([audio], RATE), "audio/wav"))
        return self.text_of(answer, self._options.response_format)

    def check_timed(self, answer: ResponseBody) -> None:
        """For subtitles and verbose JSON, which are passed on as they came."""
        if _is_a_web_page(answer.body[:100].decode("utf-8-sig", errors="replace")):
            raise self._error("answered without a transcript")

    def text_of(self, answer: ResponseBody, response_format: str) -> str:
        text = answer.body.decode("utf-8-sig", errors="replace")
        # Some servers ignore response_format, so what came back decides.
        if "json" in answer.media_type or text.lstrip().startswith("{"):
            try:
                found = json.loads(text)
            except ValueError, RecursionError:
                found = text if response_format == "text" else None
            found = found.get("text") if isinstance(found, dict) else found
        elif answer.media_type.startswith("text/plain") or response_format == "text":
            found = None if _is_a_web_page(text) else text
        else:
            found = None
        if not isinstance(found, str):
            raise self._error("answered without a transcript")
        return clean(found)


def _is_a_web_page(text: str) -> bool:
    return text.lstrip().lower().startswith(("<!doctype", "<html"))


class RemoteVoice(Endpoint):
    """The provider `speech-api`."""

    def __init__(self, **options: Any) -> None:
        self._options = VoiceOptions.parse(options)
        super().__init__(self._options, "/v1/audio/speech", "speech-failed")
        self._model = speech_model(self._options)

    async def request(self, **fields: Any) -> ResponseBody:
        """`fields` replace the configured ones."""
        options = self._options
        body = {"model": self._model, "voice": options.voice or "alloy", "speed": options.speed} | fields
        voice = body["voice"][:64] if isinstance(body["voice"], str) else "custom"
        with speech_span("synthesize", "speech-api", self._model, voice=voice, remote=True):
            answer = await self.post(json=body)
            if answer.media_type.startswith(("text/html", "application/json")):
                raise self._error("answered without audio")
            return answer

    async def words_for(self, text: str) -> str:
        return await asyncio.to_thread(spoken, text, self._options.locale)

    async def speak(self, text: str, rate: int) -> AsyncGenerator[Samples]:
        for passage in passages(await self.words_for(text), MAX_INPUT_CHARS):
            # WAV states its rate. Servers disagree about the rate of bare PCM.
            answer = await self.request(input=passage, response_format="wav")
            try:
                audio = await asyncio.to_thread(decode, io.BytesIO(answer.body), rate, max_s=1800)
            except SpeechError:
                raise self._error("answered without audio") from None
            yield audio
