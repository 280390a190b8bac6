from contextlib import aclosing

import pytest
from aiohttp import web

import brui
from brui.speech import SpeechError, create_recogniser, create_voice
from brui.speech.audio import RATE
from brui.speech.formats import encode
from tests.speech.sounds import endpoint, silence


@pytest.mark.parametrize("path", ["/", "/v1", "/openai/v1/"])
async def test_a_base_url_is_told_apart_from_a_full_one(path):
    async with endpoint() as server:
        options = {"endpoint": str(server.make_url(path))}
        async with aclosing(create_recogniser(options)) as recogniser:
            with pytest.raises(SpeechError, match=r"404.*ends in /v1/audio/transcriptions"):
                await recogniser.transcribe(silence(1))


async def test_a_reply_longer_than_one_request_is_spoken_whole():
    text = "That is on its way. " * 300
    answers = [web.Response(body=encode([silence(1)], RATE), content_type="audio/wav") for _ in range(2)]
    async with endpoint(*answers) as server, aclosing(create_voice({"endpoint": server.url})) as voice:
        pieces = [piece async for piece in voice.speak(text, RATE)]
    inputs = [request["input"] for request in server.requests]
    assert (len(pieces), "".join(inputs)) == (2, text)
    assert all(len(each) <= 4096 and each.endswith("way. ") for each in inputs)


@pytest.mark.parametrize("create", [create_recogniser, create_voice])
def test_the_keys_of_a_chat_model_get_the_right_ones(create):
    with pytest.raises(brui.ConfigError, match=r"(?s)as endpoint.*in headers") as raised:
        create({"base_url": "http://localhost/v1", "api_key": "secret"})
    assert "secret" not in str(raised.value)


async def test_a_source_that_is_not_named_gets_the_right_call():
    with pytest.raises(brui.UsageError, match="source="):
        await brui.start_transcribe("talk.wav", on_segment=print)
