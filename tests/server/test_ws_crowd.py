"""Speech on a server that is behind or full, and for users of several languages."""

import asyncio

import pytest

import brui
from brui.conversation.capacity import FULL_S, OVERFULL_S
from brui.testing import ManualClock, call
from tests.support import until
from tests.syrinx.harness import SPEECH, Hum, Levels, Shop, engines, envelope, said, speech, types

pytestmark = pytest.mark.usefixtures(engines.__name__)

TEA = call("add", item="tea")
ORDER = speech("add", "tea", 1.2)


async def waiting_speaker(shop):
    socket = await shop.connect()
    await socket.send_audio(ORDER)
    await socket.next("speech_ended")
    await socket.barrier()
    return socket


async def stuck_shop(servers, engines):
    clock = ManualClock()
    engines.recogniser.is_free.clear()
    return await Shop(TEA, repeat=True, clock=clock, **SPEECH).serve(servers), clock


async def test_a_sentence_that_has_waited_too_long_is_dropped(servers, engines):
    shop, clock = await stuck_shop(servers, engines)
    socket = await waiting_speaker(shop)
    clock.advance(16)
    error = await socket.next("error")
    assert (error["category"], "nothing was done" in error["message"]) == ("resource_exhausted", True)
    engines.recogniser.is_free.set()
    assert (types(await socket.barrier()), shop.model.requests) == (["tts_chunk", "tts_end"], [])


async def test_a_sentence_never_runs_after_its_speaker_has_left(servers, engines):
    shop, _ = await stuck_shop(servers, engines)
    leaving, staying = await waiting_speaker(shop), await waiting_speaker(shop)
    await leaving.close()
    await staying.barrier()
    engines.recogniser.is_free.set()
    await staying.next("agent_end")
    assert shop.done == ["tea"]


async def test_a_full_server_turns_new_speakers_away_first_and_takes_them_again_later(servers, engines):
    shop, clock = await stuck_shop(servers, engines)
    regular, *_ = [await waiting_speaker(shop) for _ in range(4)]
    clock.advance(FULL_S + 0.1)
    newcomer = await shop.connect()
    await newcomer.send_audio(ORDER)
    [error] = await newcomer.read_to("error")
    assert (error["category"], "full" in error["message"]) == ("resource_exhausted", True)
    await regular.send_audio(ORDER)
    assert types(await regular.barrier()) == ["speech_started", "speech_ended"]

    clock.advance(OVERFULL_S)
    engines.recogniser.is_free.set()
    await until(lambda: len(shop.done) >= 4)
    await newcomer.send_audio(ORDER)
    assert (await newcomer.next("stt_output"))["transcript"] == "add tea"
    assert len(newcomer.of("turn_complete")) <= 1


async def test_a_yes_that_waited_unread_in_the_socket_does_not_approve(servers, engines, monkeypatch):
    """The third sentence holds the reader back, until the question has gone out."""
    shop = await Shop(call("pay", amount=3), **SPEECH).serve(servers)
    socket = await shop.connect(brui=1)
    await socket.send("brui_options", speak="never")
    delivered = asyncio.Event()

    async def transcribe(audio):
        if (text := await Levels().transcribe(audio)) != "pay":
            await delivered.wait()
        return text

    monkeypatch.setattr(engines.recogniser, "transcribe", transcribe)
    await socket.send_audio(speech("pay", 0.7, *["", 0.7] * 3, "yes", 0.7))
    await socket.next("metrics")
    delivered.set()
    assert ("go ahead" in said(await socket.read_to("metrics")), shop.done) == (True, [])
    await socket.connection.send(envelope((speech("yes", 0.7) * 32767).astype("<i2").tobytes()))
    assert (said(await socket.read_to("metrics")), shop.done) == ("Paid 3.", [3])


@pytest.mark.parametrize(
    ("locale", "language", "voice", "words"),
    [
        ("de-AT", "de", "hanna", "vier Euro"),
        ("fr-FR", None, "ann", "quatre euros"),
        (None, None, "ann", "four euros"),
    ],
)
@pytest.mark.parametrize("chosen_by", ["client", "application"])
async def test_recogniser_and_voice_follow_the_locale(servers, chosen_by, locale, language, voice, words):
    recognisers, voices = {}, {}
    name = f"by-locale-{chosen_by}-{locale}"
    brui.register_provider(f"hears-{name}", lambda language=None, **_: recognisers.setdefault(language, Levels()))
    brui.register_provider(f"says-{name}", lambda voice: voices.setdefault(voice, Hum()))
    config = {
        "transcribe": {"provider": f"hears-{name}", "vad": "loud"},
        "speech": {"provider": f"says-{name}", "voice": "ann", "voices": {"de": "hanna"}},
    }
    own = {"locale": locale} if chosen_by == "application" else {}
    shop = await Shop("**4 €**", **config).serve(servers, metadata=lambda subject: own)
    socket = await shop.connect(brui=1)
    await socket.send("brui_options", **({"locale": locale} if locale and not own else {}))
    await socket.send_audio(ORDER)
    await socket.next("tts_end")
    assert list(recognisers) == [language]
    assert {name: each.sentences for name, each in voices.items()} == {voice: [words]}


async def test_a_streamed_link_is_said_as_its_label(servers, engines):
    reply = f"Read [part 2. Returns](https://example.com/{'a' * 400}?b=1) first. Thanks."
    shop = await Shop([reply[at : at + 5] for at in range(0, len(reply), 5)], **SPEECH).serve(servers)
    socket = await shop.connect()
    await socket.send_audio(ORDER)
    await socket.next("tts_end")
    assert " ".join(engines.voice.sentences) == "Read part 2. Returns first. Thanks."
