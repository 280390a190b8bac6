from contextlib import aclosing

import pytest
from aiohttp import web

import brui
from brui.config.speech import RecogniserOptions
from brui.speech import SpeechError, create_recogniser, create_voice
from brui.speech.audio import RATE
from brui.speech.formats import encode
from brui.speech.services import transcription_model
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
    assert (len(pieces), "".join(inputs)) == (2, text.strip())
    assert all(len(each) <= 4096 and each.strip().endswith("way.") for each in inputs)


@pytest.mark.parametrize("create", [create_recogniser, create_voice])
def test_the_keys_of_a_chat_model_get_the_right_ones(create):
    with pytest.raises(brui.ConfigError, match=r"(?s)as endpoint.*in headers") as raised:
        create({"base_url": "http://localhost/v1", "api_key": "secret"})
    assert "secret" not in str(raised.value)


async def test_a_source_that_is_not_named_gets_the_right_call():
    with pytest.raises(brui.UsageError, match="source="):
        await brui.start_transcribe("talk.wav", on_segment=print)


async def form_sent(path="/audio", **options):
    async with (
        endpoint() as server,
        aclosing(create_recogniser({"endpoint": str(server.make_url(path)), **options})) as recogniser,
    ):
        await recogniser.transcribe(silence(1))
    return {name: value for name, value in server.requests[0].items() if name not in ("file", "headers")}


@pytest.mark.parametrize(
    ("url", "model"),
    [
        ("https://api.openai.com/v1/audio/transcriptions", "gpt-transcribe"),
        ("https://eu.api.openai.com/v1/audio/transcriptions", "gpt-transcribe"),
        ("https://api.groq.com/openai/v1/audio/transcriptions", "whisper-large-v3-turbo"),
        ("http://localhost:8000/v1/audio/transcriptions", "whisper-1"),
    ],
)
def test_the_default_model_is_one_that_the_host_serves(url, model):
    assert transcription_model(RecogniserOptions(endpoint=url)) == model
    assert transcription_model(RecogniserOptions(endpoint=url, model="mine")) == "mine"


def test_a_retired_speech_route_is_named_before_any_request():
    with pytest.raises(brui.ConfigError, match=r"retired.*Piper"):
        create_voice({"endpoint": "https://api.openai.com/v1/audio/speech"})


async def test_gpt_transcribe_gets_languages_and_keywords_and_is_asked_for_json():
    options = {"language": "de-AT", "hotwords": ["Melange", "Einspänner"], "responseFormat": "text"}
    assert await form_sent(model="gpt-transcribe", **options) == {
        "model": "gpt-transcribe",
        "response_format": "json",
        "languages[]": ["de"],
        "keywords[]": ["Melange", "Einspänner"],
    }


async def test_only_whisper_cpp_is_told_to_detect_the_language():
    assert (await form_sent("/inference"))["language"] == "auto"
    assert (await form_sent("/inference", language="fr"))["language"] == "fr"
    assert "language" not in await form_sent(language="auto")


@pytest.mark.parametrize("word", ["espresso", "Käsebrötchen", "抹茶ラテ"])
async def test_a_long_prompt_keeps_the_first_hotwords_and_fits_groq(word):
    form = await form_sent(hotwords=[f"{word}{n}" for n in range(200)], prompt="Über " * 500)
    assert form["prompt"].startswith(f"{word}0, ")
    assert len(form["prompt"].encode()) <= 896
