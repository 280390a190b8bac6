"""Admits audio requests, and words their errors. The voice extra is loaded at the first one."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, TypeVar

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from brui.config import Configuration
from brui.config.speech import SpeechOptions, TranscribeOptions
from brui.config.variables import expand_variables
from brui.errors import MissingExtraError
from brui.threads import in_thread
from brui_server.audio.api import SpeechRequest
from brui_server.body import in_pieces
from brui_server.errors import HttpError
from brui_server.guard import Guard
from brui_server.json_body import parse_object
from brui_server.slots import Slots

if TYPE_CHECKING:
    from brui_server.audio.synthesiser import Synthesiser
    from brui_server.audio.transcriber import Transcriber

MAX_REQUESTS = 64

_STATUS = {"bad-audio": 400, "bad-request": 400, "too-long": 413, "not-supported": 503, "request-timeout": 504}

Section = TypeVar("Section", TranscribeOptions, SpeechOptions)


class Audio:
    def __init__(
        self, transcribe: TranscribeOptions | None, speech: SpeechOptions | None, app: Configuration | None
    ) -> None:
        """The sections are those of config.yaml. Where one is absent, the application's holds."""
        app = app or Configuration()
        self.transcribe_options = _expanded(transcribe, "transcribe") or app.transcribe or TranscribeOptions()
        self.speech_options = _expanded(speech, "speech") or app.speech or SpeechOptions()
        self._tools = app.tools
        self._transcriber: Transcriber | None = None
        self._synthesiser: Synthesiser | None = None
        # They are made in a thread: importing an engine takes a second, during which no stream would move.
        self._making = asyncio.Lock()

    def routes(self, guard: Guard) -> list[Route]:
        post = partial(guard.route, "POST", is_a_turn=True, slots=Slots(MAX_REQUESTS, "audio requests"))
        return [
            post("/v1/audio/transcriptions", self.transcriptions, is_json=False),
            post("/v1/audio/speech", self.speech),
        ]

    async def aclose(self) -> None:
        if self._transcriber:
            await self._transcriber.aclose()
        if self._synthesiser:
            await self._synthesiser.aclose()
        self._transcriber = self._synthesiser = None

    async def transcriptions(self, request: Request) -> Response:
        async with _http_errors("brui_server.audio.transcriber"):
            from brui_server.audio.transcriber import Transcriber

            async with self._making:
                if not self._transcriber:
                    self._transcriber = await asyncio.to_thread(Transcriber, self.transcribe_options, self._tools)
            async with (await in_pieces(request)).form(max_files=1, max_fields=500) as form:
                return await self._transcriber.answer(form)

    async def speech(self, request: Request) -> Response:
        asked = SpeechRequest.read(parse_object(await request.body()))
        async with _http_errors("brui_server.audio.synthesiser"):
            from brui_server.audio.synthesiser import Synthesiser

            async with self._making:
                if not self._synthesiser:
                    self._synthesiser = await asyncio.to_thread(Synthesiser, self.speech_options)
            return await self._synthesiser.answer(asked)


def _expanded[Section: (TranscribeOptions, SpeechOptions)](section: Section | None, name: str) -> Section | None:
    if section is None or not section.headers:
        return section
    headers = {key: expand_variables(value, f"{name}.headers.{key}") for key, value in section.headers.items()}
    return section.parse(section.given() | {"headers": headers})


@asynccontextmanager
async def _http_errors(module: str) -> AsyncIterator[None]:
    """For work with a `module` that needs the voice extra, and is too slow to import on the event loop."""
    try:
        await in_thread(partial(import_module, module))
        from brui.speech import SpeechError

        try:
            yield
        except SpeechError as error:
            # An endpoint's verdict on the request is the caller's business; its verdict on our key is not.
            status = error.status if error.status in (400, 413, 415, 422, 429) else _STATUS.get(error.code, 502)
            raise HttpError(status, error.code.replace("-", "_"), str(error)) from None
    except MissingExtraError as error:
        raise HttpError(501, "missing_extra", str(error)) from None
