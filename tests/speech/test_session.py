import asyncio
import io

import numpy as np
import pytest
from aiohttp import web

import brui
from brui.errors import ConfigError, UsageError
from brui.speech import SpeechError
from brui.speech.audio import RATE, resample, to_pcm
from brui.speech.formats import decode
from tests.speech.sounds import endpoint, join, robot, write
from tests.support import until


def commands(count):
    return join(*[robot("Open the door"), 1.2] * count)


async def stream(audio, size=641):
    pcm = to_pcm(audio)
    for at in range(0, len(pcm), size):
        yield pcm[at : at + size]


class Heard:
    def __init__(self):
        self.texts, self.states, self.levels, self.errors = [], [], [], []

    async def start(self, source, **options):
        callbacks = {"on_state": self.states.append, "on_rms": self.levels.append, "on_error": self.errors.append}
        return await brui.start_transcribe(source=source, on_segment=self.texts.append, **callbacks, **options)


async def hear(source, **options):
    heard = Heard()
    await (await heard.start(source, **options)).wait()
    return heard


async def test_one_utterance_goes_through_every_state_and_carries_the_options():
    async with endpoint("<|en|> Open  the [Music] door [BLANK_AUDIO]\n") as server:
        heard = await hear(
            stream(commands(1)),
            endpoint=server.url,
            headers={"Authorization": "Bearer key", "Content-Type": "application/json"},
            language="en",
            prompt="Doors.",
            hotwords=["hatch"],
            responseFormat="verbose_json",
            request={"fileFieldName": "audio", "form_fields": {"tag": 7}},
        )
    assert heard.texts == ["Open the door"]
    assert heard.states == ["starting", "listening", "speaking", "processing", "listening", "stopped"]
    assert 0.05 < max(heard.levels) <= 1
    assert heard.levels[-1] == 0
    [request] = server.requests
    assert request.pop("headers")["Authorization"] == "Bearer key"
    assert request.pop("audio").startswith(b"RIFF")
    expected = {"model": "whisper-1", "response_format": "verbose_json", "language": "en", "prompt": "hatch Doors."}
    assert request == expected | {"tag": "7"}


async def test_speech_during_a_request_is_kept_and_comes_in_order():
    all_sent = asyncio.Event()

    async def source():
        yield commands(40)[: 3 * len(commands(1))]
        all_sent.set()

    async def slow():
        await all_sent.wait()
        return "first"

    async with endpoint(slow) as server:
        assert (await hear(source(), endpoint=server.url)).texts == ["first", "segment 2", "segment 3"]


async def test_a_long_file_loses_nothing_to_the_backlog(tmp_path):
    async def slow():
        await asyncio.sleep(1)
        return "segment 1"

    async with endpoint(slow) as server:
        heard = await hear(str(write(tmp_path / "many.wav", commands(40))), endpoint=server.url)
    assert heard.texts == [f"segment {number}" for number in range(1, 41)]


async def test_failed_requests_are_reported_without_the_key_and_listening_goes_on():
    answers = [
        web.Response(status=401, text="bad key sk-secret-123" + "x" * 9000),
        lambda: asyncio.sleep(1.5, "late"),
        web.Response(text="<html>Log in</html>", content_type="text/html"),
        web.json_response({"error": "no"}),
        web.Response(status=307, headers={"Location": "/audio"}),
        "[SILENCE] ...",
        web.Response(text="plain words"),
    ]
    async with endpoint(*answers) as server:
        options = {"headers": {"Authorization": "Bearer sk-secret-123"}, "request_timeout_ms": 1000}
        heard = await hear(stream(commands(7), 32000), endpoint=server.url, **options)
    assert heard.texts == ["plain words"]
    assert [error.code for error in heard.errors] == [
        "transcribe-failed",
        "request-timeout",
        *["transcribe-failed"] * 3,
    ]
    assert "401" in str(heard.errors[0])
    assert all("sk-secret" not in str(error) and len(str(error)) < 500 for error in heard.errors)


async def test_stop_delivers_the_utterance_in_progress():
    sent, speech = asyncio.Event(), robot("Open the door")[:RATE]

    async def source():
        yield speech
        sent.set()
        await asyncio.Event().wait()

    async with endpoint() as server:
        heard = Heard()
        session = await heard.start(source(), endpoint=server.url)
        await sent.wait()
        await asyncio.gather(session.stop(), session.stop())
    assert (heard.texts, heard.errors, session.state) == (["segment 1"], [], "stopped")
    assert np.allclose(decode(io.BytesIO(server.requests[0]["file"]), max_s=9)[:RATE], speech, atol=1e-4)


async def test_stop_delivers_all_of_a_chunk_that_was_taken():
    taken = asyncio.Event()

    async def source():
        taken.set()
        yield commands(3)
        await asyncio.Event().wait()

    async with endpoint() as server:
        heard = Heard()
        session = await heard.start(source(), endpoint=server.url)
        await taken.wait()
        await session.stop()
    assert heard.texts == ["segment 1", "segment 2", "segment 3"]


async def test_a_callback_that_awaits_a_cancelled_task_does_not_end_the_session():
    texts = []

    async def on_segment(text):
        texts.append(text)
        reply = asyncio.create_task(asyncio.Event().wait())
        reply.cancel()
        await reply

    async with endpoint() as server:
        options = {"endpoint": "http://localhost/replaced", "onSegment": on_segment}
        await (await brui.start_transcribe(options, source=stream(commands(2)), endpoint=server.url)).wait()
    assert texts == ["segment 1", "segment 2"]


async def test_a_callback_may_stop_the_session_or_raise(caplog):
    async def source():
        yield commands(1)
        await asyncio.Event().wait()

    async def on_segment(text):
        await session.stop()
        raise RuntimeError("oops")

    async with endpoint() as server:
        session = await brui.start_transcribe(source=source(), endpoint=server.url, onSegment=on_segment)
        await session.wait()
    assert "oops" in caplog.text


@pytest.mark.parametrize(("early", "lengths"), [(None, 1), (True, 2)])
async def test_early_recognition_is_an_option_for_endpoints_and_is_discarded_if_speech_goes_on(early, lengths):
    async def source():
        for number, part in enumerate(["Open the door", "and the window"], 1):
            yield join(robot(part), 0.2)
            if early:
                await until(lambda number=number: len(server.requests) >= number)
        assert heard.texts == []
        yield join(1)

    async with endpoint() as server:
        heard = Heard()
        await (await heard.start(source(), endpoint=server.url, early_recognition=early)).wait()
    assert (heard.texts, heard.errors) == ([f"segment {lengths}"], [])
    assert len(server.requests) == lengths


async def test_pcm_may_come_at_another_rate_and_a_broken_source_still_delivers():
    async def source():
        yield (resample(robot("Open the door"), RATE, 44100) * 32000).astype(np.int16)
        raise OSError("cable cut")

    async with endpoint() as server:
        heard = await hear(source(), endpoint=server.url, sample_rate=44100)
    assert heard.texts == ["segment 1"]
    assert "cable cut" in str(heard.errors[0])
    assert 1 < len(decode(io.BytesIO(server.requests[0]["file"]), max_s=9)) / RATE < 1.8


@pytest.mark.parametrize(("content", "message"), [(None, "Cannot read"), (b"", "empty"), (b"text" * 99, "decoded")])
async def test_a_bad_file_raises_at_the_start(tmp_path, content, message):
    if content is not None:
        (tmp_path / "a.wav").write_bytes(content)
    with pytest.raises(SpeechError, match=message):
        await hear(str(tmp_path / "a.wav"))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"silence_treshold": 0.1}, "Did you mean 'silenceThreshold'"),
        ({"vad": "webrct"}, "Did you mean 'webrtc'"),
        ({"vad": "piper"}, "not a voice detector"),
        ({"provider": "silero"}, "cannot transcribe"),
        ({"provider": "openai"}, "needs one"),
        ({"endpoint": "localhost:80"}, "http"),
        ({"headers": {"Key": "secret\nmore"}}, "headers"),
        ({"source": b"pcm"}, "async iterator"),
    ],
)
async def test_a_wrong_option_names_its_fix(options, message):
    with pytest.raises((ConfigError, UsageError), match=message) as caught:
        await hear(**{"source": stream(join(1))} | options)
    assert "secret" not in str(caught.value)


def test_a_configuration_does_not_show_its_keys():
    section = {"endpoint": "http://localhost/?key=secret", "headers": {"Authorization": "secret"}}
    assert "secret" not in repr(brui.Configuration.parse({"transcribe": section, "speech": section}))
