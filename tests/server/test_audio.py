import asyncio
import io
import re
import shutil
import sys
import wave
from typing import Literal

import openai
import pytest
from aiohttp import web

import brui
from brui.config.speech import SpeechOptions
from brui.speech import create_voice
from brui.speech.audio import RATE, resample
from brui.speech.formats import decode, encode
from brui.testing import ScriptedModel
from brui_server import create_app
from tests.server.servers import AUTH, KEY
from tests.speech.sounds import endpoint, join, noise, require_piper, require_whisper, say, silence, words, write
from tests.support import require
from tests.test_tracing import spans as spans

TRANSCRIBE, SPEAK = "/v1/audio/transcriptions", "/v1/audio/speech"
SENTENCE = "Please turn on the light in the kitchen."
TONE = encode([noise("tone", 0.5)], RATE)


def sdk(client):
    return openai.AsyncOpenAI(base_url=f"{client.base_url}/v1", api_key=KEY, max_retries=0, http_client=client)


@pytest.fixture
async def client(servers):
    return await servers.proxy({})


@pytest.mark.model
@pytest.mark.parametrize("kind", ["mp3", "opus", "aac", "flac", "wav"])
async def test_what_it_speaks_it_transcribes(client, kind):
    require_piper()
    require_whisper()
    audio = sdk(client).audio
    speech = await audio.speech.create(model="tts-1", voice="alloy", input=SENTENCE, response_format=kind)
    transcript = await audio.transcriptions.create(model="whisper-1", file=("a", speech.content))
    assert words(transcript.text).endswith("in the kitchen")


@pytest.mark.model
async def test_wav_and_pcm_are_24_khz_and_speed_counts(client):
    require_piper()
    asked = {"model": "tts-1", "voice": "alloy", "input": SENTENCE}
    with wave.open(io.BytesIO((await client.post(SPEAK, json=asked | {"response_format": "wav"})).content)) as wav:
        assert (wav.getframerate(), wav.getnchannels()) == (24000, 1)
        assert 1.5 < wav.getnframes() / 24000 < 4
    slow = await client.post(SPEAK, json=asked | {"response_format": "pcm", "speed": 0.5})
    assert len(slow.content) / 2 > 1.3 * wav.getnframes()


@pytest.mark.model
async def test_every_response_format(client):
    require_whisper()
    file = ("a.flac", encode([resample(join(62, say(SENTENCE), 1), RATE, 44100)], 44100, "flac"))

    def transcribe(**options):
        return sdk(client).audio.transcriptions.create(model="whisper-1", file=file, language="en", **options)

    assert words(await transcribe(response_format="text")).endswith("kitchen")
    assert re.match(r"1\n00:01:0[12],\d{3} --> 00:01:0\d,\d{3}\nPlease", await transcribe(response_format="srt"))
    assert re.match(r"WEBVTT\n\n00:01:0[12]\.\d{3} --> \S+\nPlease", await transcribe(response_format="vtt"))
    verbose = await transcribe(response_format="verbose_json", timestamp_granularities=["word", "segment"])
    assert (verbose.language, verbose.segments[0].id, verbose.words[0].word) == ("english", 0, "Please")
    assert 61 < verbose.words[0].start < verbose.words[-1].end <= verbose.duration
    events = [event async for event in await transcribe(stream=True)]
    assert words(events[-1].text).endswith("kitchen")


@pytest.mark.model
async def test_curl_works_and_noise_gives_no_text(client, tmp_path):
    require_whisper()
    require(shutil.which("curl"), "curl is not installed")
    file = write(tmp_path / "a.wav", noise("hum", 3))
    arguments = ["-s", "-H", f"Authorization: Bearer {KEY}", "-F", f"file=@{file}", f"{client.base_url}{TRANSCRIBE}"]
    curl = await asyncio.create_subprocess_exec("curl", *arguments, stdout=asyncio.subprocess.PIPE)
    assert (await curl.communicate())[0].startswith(b'{"text":"",')
    timed = await client.post(TRANSCRIBE, files={"file": TONE}, data={"response_format": "verbose_json"})
    assert timed.json()["segments"] == []


@pytest.mark.parametrize(
    ("file", "fields", "status", "message"),
    [
        (None, {"model": "whisper-1"}, 400, "multipart"),
        (b"", {}, 400, "empty"),
        (b"not audio" * 50, {}, 400, "cannot be decoded"),
        (TONE[:44], {}, 400, "no audio"),
        (TONE, {"response_format": "xml"}, 400, "response_format"),
        (TONE, {"temperature": "nan"}, 400, "temperature"),
        (TONE, {"timestamp_granularities[]": "word"}, 400, "verbose_json"),
        (TONE, {"model": "someone/huge"}, 404, "configured one"),
    ],
    ids=lambda value: str(value)[:20],
)
async def test_a_bad_upload_is_refused_with_its_cause(client, file, fields, status, message):
    response = await client.post(TRANSCRIBE, data=fields, files=None if file is None else {"file": ("a.wav", file)})
    assert (response.status_code, message in response.json()["error"]["message"]) == (status, True)


async def test_an_upload_past_the_size_or_the_length_is_refused(servers):
    client = await servers.proxy({}, limits={"maxBodyBytes": 2_000_000})
    hours = encode([silence(3601 / 4)], 4000, "flac")
    for file, message in [(bytes(2_000_001), "larger than"), (hours, "over 60 minutes")]:
        response = await client.post(TRANSCRIBE, files={"file": ("a", file)})
        assert (response.status_code, message in response.text) == (413, True)


@pytest.mark.parametrize("asked", [{}, {"input": "a" * 4097}, {"input": "a", "speed": 9}, {"input": 5}])
async def test_a_bad_speech_request_is_refused(client, asked):
    assert (await client.post(SPEAK, json=asked)).status_code == 400


@pytest.mark.parametrize("path", [TRANSCRIBE, SPEAK])
async def test_the_key_is_needed_and_a_missing_extra_is_named(client, path, monkeypatch):
    assert (await client.post(path, headers={"Authorization": "Bearer wrong"})).status_code == 401
    monkeypatch.delitem(sys.modules, "brui.speech")
    monkeypatch.delitem(sys.modules, "brui.speech.engines")
    monkeypatch.setitem(sys.modules, "brui.speech.audio", None)
    response = await client.post(path, json={"input": "Hello."})
    assert (response.status_code, "brui[voice]" in response.text) == (501, True)


async def test_both_routes_relay_with_the_servers_own_key_and_model(servers, monkeypatch):
    monkeypatch.setenv("SPEECH_KEY", "upstream-secret")
    answers = [web.Response(text="1\n"), web.Response(body=TONE), web.Response(status=401, text="upstream-secret?")]
    async with endpoint(*answers) as upstream:
        section = {"endpoint": upstream.url, "model": "theirs", "headers": {"Authorization": "Bearer ${SPEECH_KEY}"}}
        audio = sdk(await servers.proxy({}, transcribe=section, speech=section)).audio
        assert (
            await audio.transcriptions.create(model="whisper-1", file=("a.wav", TONE), response_format="srt") == "1\n"
        )
        assert (await audio.speech.create(model="tts-1", voice="nova", input="Hi.")).content == TONE
        with pytest.raises(openai.APIStatusError) as caught:
            await audio.speech.create(model="tts-1", voice="nova", input="Hi.")
    assert (caught.value.status_code, "secret" in caught.value.response.text) == (502, False)
    heard, spoken, _ = upstream.requests
    assert (heard["file"], heard["model"], heard["response_format"]) == (TONE, "theirs", "srt")
    assert (spoken["input"], spoken["model"], spoken["voice"]) == ("Hi.", "theirs", "nova")
    assert heard["headers"]["Authorization"] == spoken["headers"]["Authorization"] == "Bearer upstream-secret"


async def test_the_applications_section_and_enums_hold_where_the_file_has_none(servers):
    def order(drink: Literal["ristretto"]):
        """Orders a drink."""

    async with endpoint() as upstream:
        run = brui.Setup({"transcribe": {"endpoint": upstream.url}}, [order], model=ScriptedModel())
        client = await servers.serve(create_app(run, api_key=KEY), AUTH)
        assert (await client.post(TRANSCRIBE, files={"file": TONE})).json() == {"text": "segment 1"}
        await client.post(TRANSCRIBE, files={"file": TONE}, data={"prompt": "An order."})
    assert [request["prompt"] for request in upstream.requests] == ["ristretto", "ristretto An order."]


async def test_a_relay_answers_in_the_asked_format_and_never_passes_on_a_web_page(servers):
    pages = [web.Response(text="<html>Log in</html>", content_type="text/html") for _ in range(2)]
    async with endpoint(web.Response(text="Plain."), "From JSON.", *pages) as upstream:
        client = await servers.proxy({}, transcribe={"endpoint": upstream.url}, speech={"endpoint": upstream.url})
        assert (await client.post(TRANSCRIBE, files={"file": TONE})).json() == {"text": "Plain."}
        text = await client.post(TRANSCRIBE, files={"file": TONE}, data={"response_format": "text"})
        assert text.text == "From JSON.\n"
        assert (await client.post(TRANSCRIBE, files={"file": TONE})).status_code == 502
        assert (await client.post(SPEAK, json={"input": "Hi."})).status_code == 502


async def test_no_relayed_format_shows_the_upstreams_key(servers):
    secret = "upstream-secret-0123"

    async def echo_as_audio():
        return web.Response(body=TONE + secret.encode(), headers={"Content-Type": f"audio/wav; key={secret}"})

    formats = ["json", "text", "verbose_json", "srt", "vtt"]
    async with endpoint(*[f"Bearer {secret}"] * len(formats), echo_as_audio) as upstream:
        section = {"endpoint": upstream.url, "headers": {"Authorization": f"Bearer {secret}"}}
        client = await servers.proxy({}, transcribe=section, speech=section)
        answers = [await client.post(TRANSCRIBE, files={"file": TONE}, data={"response_format": f}) for f in formats]
        answers.append(await client.post(SPEAK, json={"input": "Hi.", "response_format": "wav"}))
    for answer in answers:
        assert b"[hidden]" in answer.content and secret not in f"{answer.content} {answer.headers}"


async def test_a_registered_recogniser_may_have_an_endpoint(servers):
    class Own:
        def __init__(self, endpoint):
            self.endpoint = endpoint

        async def transcribe(self, audio):
            return self.endpoint

        async def aclose(self):
            pass

    brui.register_provider("test-own-service", Own)
    client = await servers.proxy({}, transcribe={"provider": "test-own-service", "endpoint": "http://localhost/own"})
    assert (await client.post(TRANSCRIBE, files={"file": TONE})).json()["text"] == "http://localhost/own"


async def test_requests_to_endpoints_are_traced(servers, spans):
    async with endpoint("Private.", web.Response(status=500)) as upstream:
        client = await servers.proxy({}, transcribe={"endpoint": upstream.url}, speech={"endpoint": upstream.url})
        await client.post(TRANSCRIBE, files={"file": TONE})
        await client.post(SPEAK, json={"input": "Private.", "voice": "nova"})
    heard, spoken = spans()
    assert (heard.name, heard.kind.name, spoken.name) == ("transcribe whisper-1", "CLIENT", "synthesize nova")
    assert dict(spoken.attributes) == {
        "gen_ai.operation.name": "synthesize",
        "gen_ai.provider.name": "speech-api",
        "gen_ai.request.model": "tts-1",
        "gen_ai.output.type": "speech",
        "error.type": "SpeechError",
    }
    assert "Private" not in heard.to_json() + spoken.to_json()


async def test_a_remote_voice_gives_samples_at_the_asked_rate():
    async with endpoint(web.Response(body=TONE), "no audio") as upstream:
        voice = create_voice(SpeechOptions(endpoint=upstream.url, voice="nova"))
        [audio] = [piece async for piece in voice.speak("Hi.", 48000)]
        with pytest.raises(brui.BruiError, match="without audio"):
            await anext(voice.speak("Hi.", 48000))
        await voice.aclose()
    assert len(audio) == 3 * len(decode(io.BytesIO(TONE), max_s=1))
