"""Answers /v1/audio/speech, with the server's voice or by relaying."""

import asyncio
from contextlib import aclosing

from starlette.responses import Response

from brui.config.speech import SpeechOptions
from brui.speech import Voice, create_voice
from brui.speech.formats import FORMATS, encode
from brui.speech.remote import RemoteVoice
from brui_server.audio.api import SpeechRequest
from brui_server.errors import bad_request

SPEECH_RATE = 24_000


class Synthesiser:
    def __init__(self, options: SpeechOptions) -> None:
        self._options = options
        self._voice = create_voice(options)

    async def aclose(self) -> None:
        await self._voice.aclose()

    async def answer(self, asked: SpeechRequest) -> Response:
        if isinstance(self._voice, RemoteVoice):
            body = (await self._voice.request(**asked.model_dump(exclude_none=True))).body
        elif asked.speed is None:
            body = await _record(self._voice, asked)
        else:
            async with aclosing(create_voice(self._options.model_copy(update={"speed": asked.speed}))) as voice:
                body = await _record(voice, asked)
        return Response(body, media_type=FORMATS[asked.response_format].media_type)


async def _record(voice: Voice, asked: SpeechRequest) -> bytes:
    pieces = [piece async for piece in voice.speak(asked.input, SPEECH_RATE)]
    if not pieces:
        raise bad_request("input: holds nothing that can be spoken.")
    return await asyncio.to_thread(encode, pieces, SPEECH_RATE, asked.response_format)
