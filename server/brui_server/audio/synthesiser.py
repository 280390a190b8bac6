"""Answers /v1/audio/speech, with the server's voice or by relaying."""

import asyncio
from contextlib import aclosing

from starlette.responses import Response

from brui.config.speech import SpeechOptions
from brui.speech import Voice, create_voice
from brui.speech.audio import from_pcm, to_pcm
from brui.speech.formats import FORMATS, encode
from brui.speech.remote import MAX_INPUT_CHARS, RemoteVoice
from brui.speech.worker import in_background
from brui_server.audio.api import SpeechRequest
from brui_server.errors import bad_request

SPEECH_RATE = 24_000
MAX_SPEECH_S = 900


class Synthesiser:
    def __init__(self, options: SpeechOptions) -> None:
        self._options = options
        self._voice = create_voice(options)

    async def aclose(self) -> None:
        await self._voice.aclose()

    async def answer(self, asked: SpeechRequest) -> Response:
        if isinstance(self._voice, RemoteVoice):
            words = await self._voice.words_for(asked.input)
            fields = asked.model_dump(exclude_none=True) | (
                {"input": words} if 0 < len(words) <= MAX_INPUT_CHARS else {}
            )
            body = (await self._voice.request(**fields)).body
        elif asked.speed is None:
            body = await _record(self._voice, asked)
        else:
            async with aclosing(create_voice(self._options.model_copy(update={"speed": asked.speed}))) as voice:
                body = await _record(voice, asked)
        return Response(body, media_type=FORMATS[asked.response_format].media_type)


async def _record(voice: Voice, asked: SpeechRequest) -> bytes:
    pieces, length_s = [], 0.0
    with in_background():
        async with aclosing(voice.speak(asked.input, SPEECH_RATE)) as speech:
            async for samples in speech:
                pieces.append(to_pcm(samples))  # half the size
                if (length_s := length_s + len(samples) / SPEECH_RATE) > MAX_SPEECH_S:
                    raise bad_request(f"input: takes over {MAX_SPEECH_S // 60} minutes to say. Split it.")
    if not pieces:
        raise bad_request("input: holds nothing that can be spoken.")
    return await asyncio.to_thread(encode, map(from_pcm, pieces), SPEECH_RATE, asked.response_format)
