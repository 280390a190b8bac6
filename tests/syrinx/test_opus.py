import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import brui
from brui.speech.audio import from_pcm, resample, to_pcm
from brui.speech.opus import OpusDecoder, OpusEncoder
from brui.syrinx import Client
from brui.syrinx.padding import Unpadder
from brui.testing import call
from tests.server.servers import KEY
from tests.speech.sounds import robot
from tests.syrinx.harness import Shop, envelope
from tests.syrinx.tones import REPLY_S, TONES, pitch_of, tones

TEA = call("add", item="tea")


async def send_opus(socket, samples):
    for packet in OpusEncoder(48_000).feed(to_pcm(samples)):
        await socket.connection.send(envelope(packet, encoding="opus", sampleRateHz=48_000, durationMs=20))


async def test_opus_is_heard_unannounced_and_answered_in_pcm(servers):
    socket = await (await Shop(TEA, **TONES).serve(servers)).connect()
    await send_opus(socket, tones(0.2, "add", "tea", 0.9, rate=48_000))
    await socket.read_to("metrics")
    assert socket.of("stt_output")[0]["transcript"] == "add tea"
    assert {header["encoding"] for header, _ in socket.frames} == {"pcm_s16le"}


async def test_a_capable_client_gets_whole_packets_in_an_eighth_of_the_bytes(servers):
    socket = await (await Shop(TEA, TEA, **TONES).serve(servers)).connect()
    await socket.send("codec_capability", downlinkEncoding="opus")
    await send_opus(socket, tones(0.2, "add", 0.9, rate=48_000))
    await socket.read_to("metrics")
    decoder = OpusDecoder()
    packets = [decoder.decode(packet) for _, packet in socket.frames]
    assert set(map(len, packets)) == {960 * 2} and REPLY_S <= len(packets) * 0.02 <= REPLY_S + 0.04
    assert pitch_of(from_pcm(b"".join(packets)), 48_000) == pytest.approx(440, abs=5)
    assert sum(len(packet) for _, packet in socket.frames) <= REPLY_S * 32_000 / 8
    assert {(h["encoding"], h["sampleRateHz"], h["durationMs"]) for h, _ in socket.frames} == {("opus", 48_000, 20)}
    # Syrinx's client would reject a chunk that said "opus".
    chunks = [(chunk["encoding"], chunk["sampleRateHz"], chunk["sequence"]) for chunk in socket.of("tts_chunk")]
    assert chunks == [("pcm_s16le", 48_000, number + 1) for number in range(len(packets))]

    await socket.send("codec_capability", downlinkEncoding="pcm_s16le")
    await send_opus(socket, tones("add", 0.9, rate=48_000))
    await socket.read_to("metrics")
    assert socket.frames[-1][0]["encoding"] == "pcm_s16le"


@pytest.mark.parametrize(
    ("payload", "rate", "cause"),
    [(b"\xf8\xff\xfe", 16_000, "48000"), (b"\xff\xff", 48_000, "raw Opus packet"), (bytes(9000), 48_000, "one Opus")],
    ids=["rate", "broken", "large"],
)
async def test_bad_opus_is_refused_and_the_next_sentence_is_heard(servers, payload, rate, cause):
    socket = await (await Shop(TEA, **TONES).serve(servers)).connect()
    await socket.connection.send(envelope(payload, encoding="opus", sampleRateHz=rate))
    assert cause in (await socket.next("error"))["message"]
    await socket.connection.send(envelope(b"", encoding="opus", sampleRateHz=48_000))
    await send_opus(socket, tones(0.2, "tea", 0.9, rate=48_000))
    assert (await socket.next("stt_output"))["transcript"] == "tea"


@pytest.mark.parametrize("rate", [16_000, 44_100])
async def test_the_python_client_speaks_opus(servers, rate):
    shop, heard = await Shop(TEA, **TONES).serve(servers), b""
    async with Client(shop.url, api_key=KEY, codec="opus") as client:
        for piece in np.array_split(tones(0.2, "add", "tea", 0.9, rate=rate), 37):
            await client.send_audio(to_pcm(piece), rate)
        async for message in client:
            heard += message.get("pcm", b"")
            if message["type"] == "metrics":
                break
    assert shop.history == [("user", "add tea")]
    assert pitch_of(from_pcm(heard), 48_000) == pytest.approx(440, abs=5)


def test_an_unknown_codec_is_named():
    with pytest.raises(brui.UsageError, match="mp3"):
        Client("ws://localhost/ws", codec="mp3")


def as_syrinx_sends(samples, chunk):
    """Its client pads each chunk to whole packets."""
    encoder, packets = OpusEncoder(48_000), []
    for at in range(0, len(samples), chunk):
        piece = samples[at : at + chunk]
        packets += encoder.feed(to_pcm(np.pad(piece, (0, -len(piece) % 960))))
    return packets


@pytest.mark.parametrize("chunk", [128, 480, 960, 1024, 1536, 2048, 4096, 4800])
def test_padding_is_taken_out_and_other_audio_keeps_its_length(chunk, monkeypatch):
    monkeypatch.setattr("brui.speech.opus.BITS_PER_S", 51_000)  # that client leaves it at libopus's default
    speech = np.tile(resample(robot("Add a large coffee with milk and two sugars"), 16_000, 48_000), 2)
    speech += np.random.default_rng(0).normal(0, 0.003, len(speech)).astype(np.float32)
    decoder, unpadder = OpusDecoder(), Unpadder()
    heard = b"".join(unpadder.feed(decoder.decode(packet)) for packet in as_syrinx_sends(speech, chunk))
    assert len(heard) / 2 / len(speech) == pytest.approx(1, abs=0.1 if chunk % 960 else 0.005)


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.lists(st.tuples(st.sampled_from([0, 120, 480, 960, 960, 960, 5760]), st.binary(min_size=2, max_size=40))))
def test_any_packets_come_out_as_whole_samples_and_never_longer(packets):
    unpadder, given, heard = Unpadder(), 0, 0
    for samples, pattern in packets:
        given, heard = given + samples * 2, heard + len(unpadder.feed((pattern * samples)[: samples * 2]))
        assert heard % 2 == 0 and heard <= given


async def test_a_pause_within_a_padded_sentence_does_not_end_it(servers):
    socket = await (await Shop(TEA, **TONES).serve(servers)).connect()
    speech = tones(0.5, "add", 0.4, "tea", 1, rate=48_000)
    for packet in as_syrinx_sends(speech + np.random.default_rng(0).normal(0, 0.003, len(speech)), 1024):
        await socket.connection.send(envelope(packet, encoding="opus", sampleRateHz=48_000))
    assert (await socket.next("stt_output"))["transcript"] == "add tea"
