"""Spoken turns, with a WAV file as the microphone. The shop's test uses the real recogniser and voice."""

import asyncio
import json
from functools import partial
from itertools import pairwise

import numpy as np
import pytest
from playwright.async_api import expect

import brui
from brui.speech.audio import to_pcm
from brui.syrinx.wire import read_audio
from brui.testing import call
from tests.server.servers import AUTH, KEY
from tests.sidebar.browsers import Link, site
from tests.sidebar.cafe import Cafe
from tests.speech.sounds import join, robot, write
from tests.syrinx.tones import REPLY_S, TONES, tones

pytestmark = pytest.mark.asyncio(loop_scope="module")

ALLOWED = {"permissions": ["microphone"]}
TEA = call("order", drink="tea")
# Notes what the sidebar asks of the browser's audio.
SPY = """
window.played = [];
const { start, stop } = AudioBufferSourceNode.prototype;
AudioBufferSourceNode.prototype.start = function (at) {
  played.push((this.note = { at, now: this.context.currentTime, duration: this.buffer.duration }));
  start.call(this, at);
};
AudioBufferSourceNode.prototype.stop = function () { this.note.stopped = true; stop.call(this) };
const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
navigator.mediaDevices.getUserMedia = async (wishes) => {
  await window.permission;
  const stream = await open(wishes);
  [window.track] = stream.getTracks();
  return stream;
};
"""


class Engine:
    """Understands every utterance as the same sentence, and hums for `speed` times ten seconds."""

    def __init__(self, speed=1, **options):
        self._seconds = 10 * speed

    async def transcribe(self, audio):
        return "One tea."

    async def speak(self, text, rate):
        yield (0.05 * np.sin(np.arange(int(self._seconds * rate)) * 2 * np.pi * 220 / rate)).astype(np.float32)

    async def load(self):
        pass

    aclose = load


brui.register_provider("sidebar-test", Engine)


@pytest.fixture
def listen(stage, microphone):
    async def start(*answers, sound=None, reply_s=40):
        write(microphone, join(0.5, robot("one cup of tea please"), 1) if sound is None else sound)
        engine = {"provider": "sidebar-test"}
        # A plan made at a pause within the sentence would use up a scripted answer.
        transcribe = {**engine, "earlyRecognition": False}
        cafe = Cafe(*answers, transcribe=transcribe, speech={**engine, "speed": reply_s / 10})
        sidebar = await stage.open(cafe, script=SPY, tab=ALLOWED)
        await sidebar.button("Microphone").click()
        await expect(sidebar.button("Microphone")).to_have_attribute("aria-pressed", "true")
        return cafe, sidebar

    return start


async def level_is(sidebar, comparison):
    await sidebar.page.wait_for_function(f"sidebar.shadowRoot.querySelector('meter').value {comparison}")


async def test_a_spoken_sentence_runs_and_is_answered_aloud(listen):
    cafe, sidebar = await listen(TEA, reply_s=2.5)
    await sidebar.page.evaluate("sidebar.context = 'the table by the window'")
    await level_is(sidebar, "> 0.4")
    await sidebar.shows("You: One tea.")
    await sidebar.page.wait_for_function("played.reduce((sum, { duration }) => sum + duration, 0) > 2.49")
    await sidebar.agent_is("Listening")
    assert cafe.ordered == ["tea"]
    assert "the table by the window" in str(cafe.model.requests[-1].messages)
    assert await sidebar.page.evaluate("track.getSettings().echoCancellation")
    assert await sidebar.accessibility_findings() == []

    await sidebar.button("Microphone").click()
    await sidebar.agent_is("Ready")
    assert await sidebar.page.evaluate("track.readyState") == "ended"


async def test_speech_interrupts_a_reply(listen):
    sentence = robot("one cup of tea please")
    cafe, sidebar = await listen(TEA, call("brew"), sound=join(0.5, sentence, 4, sentence, 1))
    await sidebar.agent_is("Speaking")
    await sidebar.agent_is("Working")
    await expect(sidebar.turns.first.get_by_text("Stopped", exact=True)).to_be_visible()
    assert cafe.ordered == ["tea"]
    cafe.brewed.set()
    await sidebar.agent_is("Speaking")
    await sidebar.button("Stop").click()
    await sidebar.agent_is("Listening")


async def test_a_reply_is_muted_and_stays_muted(listen):
    _, sidebar = await listen(TEA, TEA)
    await sidebar.agent_is("Speaking")
    await sidebar.button("Mute spoken replies").click()
    await sidebar.agent_is("Listening")
    await sidebar.page.reload()
    await expect(sidebar.button("Mute spoken replies")).to_have_attribute("aria-pressed", "true")
    await sidebar.button("Microphone").click()
    await expect(sidebar.turns.nth(1)).to_have_attribute("data-status", "done")
    assert await sidebar.page.evaluate("played") == []


async def test_a_muted_microphone_sends_silence_and_a_hidden_one_is_off(listen):
    _, sidebar = await listen(*["Yes."] * 9, reply_s=2.5, sound=join(*[robot("one cup of tea please")] * 20))
    await level_is(sidebar, "> 0.4")
    await sidebar.button("Mute the microphone").click()
    await level_is(sidebar, "< 0.001")
    await sidebar.button("Mute the microphone").click()
    await level_is(sidebar, "> 0.4")
    await sidebar.button("Hide the assistant").click()
    await sidebar.page.wait_for_function("track.readyState === 'ended'")


@pytest.mark.parametrize("cut", ["track.dispatchEvent(new Event('ended'))", "sidebar.toggleAttribute('collapsed')"])
async def test_a_sentence_whose_microphone_is_lost_or_hidden_does_nothing(listen, cut):
    cafe, sidebar = await listen(TEA, sound=join(*[robot("one cup of tea please")] * 20))
    heard = sidebar.element.locator(".heard")
    await expect(heard).to_be_visible()
    await sidebar.page.evaluate(cut)
    await expect(heard).to_have_attribute("hidden", "")
    assert (await sidebar.element.locator(".turn").count(), cafe.ordered) == (0, [])


async def test_sound_goes_as_opus_both_ways(stage, microphone):
    write(microphone, tones(0.5, "add", "tea", 1))
    cafe, sidebar, frames = Cafe(TEA, TEA, **TONES), await stage.tab(**ALLOWED), {"framesent": [], "framereceived": []}

    def note(way, frame):
        frames[way].append(frame)

    def watch(socket):
        for way in frames:
            socket.on(way, partial(note, way))

    sidebar.page.on("websocket", watch)
    await sidebar.page.goto(await stage.serve(site(await stage.brui(cafe), script=SPY)))
    await sidebar.button("Microphone").click()
    await sidebar.shows("You: add tea")
    await sidebar.page.wait_for_function(f"played.reduce((sum, {{ duration }}) => sum + duration, 0) >= {REPLY_S}")
    for way in frames.values():
        assert {read_audio(frame).header.encoding for frame in way if isinstance(frame, bytes)} == {"opus"}


async def test_a_browser_without_webcodecs_keeps_to_pcm(stage, microphone):
    write(microphone, tones(0.5, "add", "tea", 1))
    sidebar = await stage.open(Cafe(TEA, TEA, **TONES), script=SPY + "delete window.AudioEncoder;", tab=ALLOWED)
    await sidebar.button("Microphone").click()
    await sidebar.shows("You: add tea")
    await sidebar.page.wait_for_function("played.length")


async def test_the_microphone_stays_on_when_a_socket_is_renewed_and_says_when_it_cannot(stage, microphone):
    write(microphone, tones(3, "add", "tea", 1))
    cafe = Cafe(TEA, TEA, **TONES)
    brui = await stage.brui(cafe)
    async with Link(brui) as link:
        sidebar = await stage.tab(await stage.serve(site(link.url)), **ALLOWED)
        await sidebar.button("Microphone").click()
        await sidebar.agent_is("Listening")
        await sidebar.page.evaluate(f"import('{link.url}/brui/transcript.js').then(() => {{}})")  # not cut half way
        async with sidebar.page.expect_websocket():
            link.cut(then=brui)
        await sidebar.shows("Ordered tea.")
        await expect(sidebar.button("Microphone")).to_have_attribute("aria-pressed", "true")
        link.cut()
        await expect(sidebar.notice.last).to_contain_text("The microphone is off")
        await expect(sidebar.button("Microphone")).to_have_attribute("aria-pressed", "false")
        await sidebar.page.close()
    sidebar.forgive_failed_connections()


async def test_confirming_while_the_question_is_spoken_stops_nothing(listen):
    cafe, sidebar = await listen(call("pay", amount=3))
    await sidebar.agent_is("Speaking")
    await sidebar.button("Confirm").click()
    await sidebar.shows("Paid 3.")
    await expect(sidebar.log).not_to_contain_text("Stopped")
    assert len(cafe.paid) == 1


async def test_a_spoken_yes_does_not_approve_what_is_being_edited(stage, microphone):
    write(microphone, tones(0.5, "yes", 1))
    cafe = Cafe(call("pay", amount=3), **TONES)
    sidebar = await stage.open(cafe, tab=ALLOWED)
    await sidebar.say("Pay")
    await sidebar.button("Edit").click()
    await sidebar.card.get_by_label("amount").fill("2")
    await sidebar.button("Microphone").click()
    await expect(sidebar.notice).to_contain_text("ignored while you edit")
    await expect(sidebar.element.locator(".heard")).to_be_hidden()
    await sidebar.button("Confirm").click()
    await sidebar.shows("Paid 2.")
    assert len(cafe.paid) == 1


async def test_a_webrtc_grant_carries_speech_and_long_messages_and_the_hooks_hear_of_it(stage, microphone):
    write(microphone, tones(0.5, "add", "tea", 1))
    cafe = Cafe(call("paint", colour="é" * 40_000), TEA, TEA, **TONES)
    brui = await stage.brui(cafe, api_key=KEY, config={"conversations": {"webrtcAddresses": ["127.0.0.1"]}})
    sidebar = await stage.tab(**ALLOWED)
    wish = {"subject": "alice", "transport": "webrtc"}
    grant = await (await sidebar.page.request.post(f"{brui}/v1/grants", headers=AUTH, data=wish)).text()
    script = f"""window.hooks = [];
    sidebar.getGrant = () => ({grant});
    sidebar.sendSessionEvent = ({{ type }}) => hooks.push(type);
    sidebar.endSession = () => hooks.push("end");
    sidebar.registerClientTool("paint", ({{ colour }}) => (window.colour = colour));
    sidebar.registerClientTool("unpaint", () => {{}});"""
    sidebar.page.on("websocket", lambda socket: sidebar.errors.append("A socket was opened."))
    await sidebar.page.goto(await stage.serve(site(brui, script=script)))
    await sidebar.say("Paint")
    await expect(sidebar.steps).to_contain_text(["Done"])
    assert await sidebar.page.evaluate("colour") == "é" * 40_000
    await sidebar.button("Microphone").click()
    await sidebar.agent_is("Speaking")
    await sidebar.shows("You: add tea")
    await sidebar.page.reload()
    await sidebar.shows("Ordered tea.")
    await sidebar.button("New conversation").click()
    assert (await sidebar.page.evaluate("hooks"))[:3] == ["brui_options", "client_interrupt", "end"]
    await sidebar.page.close()


async def test_a_microphone_switched_off_while_the_browser_asks_is_released(stage):
    script = SPY + "window.permission = new Promise((resolve) => (window.allow = resolve));"
    sidebar = await stage.open(Cafe(), script=script, tab=ALLOWED)
    await sidebar.button("Microphone").dblclick()
    await sidebar.page.evaluate("allow()")
    await sidebar.page.wait_for_function("window.track?.readyState === 'ended'")
    await expect(sidebar.button("Microphone")).to_have_attribute("aria-pressed", "false")


async def test_a_server_that_cannot_hear_says_so_and_the_microphone_goes_off(stage):
    sidebar = await stage.open(Cafe(transcribe={"vad": "no-such-detector"}), tab=ALLOWED)
    await sidebar.button("Microphone").click()
    await expect(sidebar.notice).to_contain_text("cannot listen")
    await expect(sidebar.button("Microphone")).to_have_attribute("aria-pressed", "false")


async def test_a_refused_microphone_is_said_and_typing_still_works(stage):
    sidebar = await stage.open(Cafe("Hello."))
    await sidebar.button("Microphone").click()
    await expect(sidebar.notice).to_contain_text("The microphone is blocked.")
    await expect(sidebar.button("Microphone")).to_have_attribute("aria-pressed", "false")
    await sidebar.say("Hi")
    await sidebar.shows("Hello.")


async def test_frames_that_come_unevenly_are_played_back_to_back_until_cleared(stage):
    """The socket is scripted here, because the real server sends its frames evenly."""
    header = json.dumps({"type": "audio", "sampleRateHz": 16000, "contextId": "t"}).encode()
    frame = b"SYRXA1\n" + len(header).to_bytes(4, "little") + header + to_pcm(np.full(16000 * 20, 0.01, np.float32))
    sidebar, connected = await stage.tab(**ALLOWED), asyncio.Queue()
    await sidebar.page.route_web_socket("**/ws*", lambda socket: connected.put_nowait(socket))
    await sidebar.page.goto(await stage.serve(site(await stage.brui(Cafe()), script=SPY)))
    socket = await connected.get()
    socket.send(json.dumps({"type": "ready", "sessionId": "s", "audio": {"outputSampleRateHz": 16000}}))
    await sidebar.button("Microphone").click()
    await sidebar.agent_is("Listening")
    for count, delay_s in enumerate([0, 0.05, 0.01], 1):
        await asyncio.sleep(delay_s)
        socket.send(frame)
        await sidebar.page.wait_for_function(f"played.length === {count}")
    played = await sidebar.page.evaluate("played")
    assert played[0]["at"] > played[0]["now"]
    assert [later["at"] - earlier["at"] for earlier, later in pairwise(played)] == pytest.approx([20, 20])

    await sidebar.agent_is("Speaking")
    socket.send(json.dumps({"type": "audio_clear", "turnId": "t"}))
    await sidebar.page.wait_for_function("played.every(({ stopped }) => stopped)")
    await sidebar.agent_is("Listening")
