from contextlib import aclosing

import pytest
from aiohttp import web

from brui.speech import SpeechError, create_recogniser, create_voice
from brui.speech.audio import RATE
from brui.speech.formats import encode
from brui.speech_config import SpeechOptions, TranscribeOptions
from tests.speech.sounds import endpoint, silence


@pytest.mark.parametrize("path", ["/", "/v1", "/openai/v1/"])
async def test_a_base_url_is_told_apart_from_a_full_one(path):
    async with endpoint() as server:
        options = TranscribeOptions(endpoint=str(server.make_url(path)))
        async with aclosing(create_recogniser(options)) as recogniser:
            with pytest.raises(SpeechError, match=r"404.*ends in /v1/audio/transcriptions"):
                await recogniser.transcribe(silence(1))


async def test_a_reply_longer_than_one_request_is_spoken_whole():
    text = "That is on its way. " * 300
    answers = [web.Response(body=encode([silence(1)], RATE), content_type="audio/wav") for _ in range(2)]
    async with endpoint(*answers) as server, aclosing(create_voice(SpeechOptions(endpoint=server.url))) as voice:
        pieces = [piece async for piece in voice.speak(text, RATE)]
    inputs = [request["input"] for request in server.requests]
    assert (len(pieces), "".join(inputs)) == (2, text)
    assert all(len(each) <= 4096 and each.endswith("way. ") for each in inputs)
