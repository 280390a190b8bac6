import asyncio
import shutil
import socket
import wave

import pytest
from playwright.async_api import async_playwright
from starlette.responses import HTMLResponse

from brui.speech.audio import from_pcm, to_pcm
from brui.syrinx import Client, Disconnected
from brui.syrinx.webrtc import Link
from brui.testing import call
from tests.server.servers import KEY
from tests.sidebar.browsers import OFFLINE
from tests.support import require
from tests.syrinx.harness import Shop
from tests.syrinx.tones import TONES, pitch_of, tones

TEA = call("add", item="tea")
LOOPBACK = {"webrtcAddresses": ["127.0.0.1"]}


async def grant_for(shop, subject="ann"):
    return (await shop.http.post("/v1/grants", json={"subject": subject, "transport": "webrtc"})).json()


async def an_offer():
    link = Link(["127.0.0.1"], [], 1000)
    try:
        return await link.offer()
    finally:
        await link.aclose()


async def test_a_grant_names_its_transport(servers):
    stun = {"urls": "stun:127.0.0.1:3478"}
    shop = await Shop().serve(servers, {"iceServers": [stun]})
    grant = await grant_for(shop)
    assert (grant["transport"], grant["mode"], grant["url"]) == ("webrtc", "direct", f"{shop.http.base_url}/v1/webrtc")
    assert grant["ice_servers"] == [{"urls": [stun["urls"]]}]
    for wrong in ("pigeon", ["webrtc"], None):
        refused = await shop.http.post("/v1/grants", json={"subject": "ann", "transport": wrong})
        assert refused.status_code == 400 and "websocket or webrtc" in refused.text


async def test_a_call_carries_audio_as_media_and_long_messages_in_pieces(servers):
    shop, heard = await Shop(TEA, call("highlight", item="x"), **TONES).serve(servers, LOOPBACK), b""
    grant = await grant_for(shop)
    async with Client(grant["url"], api_key=grant["token"]) as client:
        await client.send_audio(to_pcm(tones(0.2, "add", "tea", 0.1)))
        async for message in client:
            heard += message.get("pcm", b"")
            if len(heard) > 20_000:
                break
        assert pitch_of(from_pcm(heard), 48_000) == pytest.approx(440, abs=10)
        assert shop.history == [("user", "add tea")] and shop.contexts[0].subject == "ann"
        client.register_client_tool("highlight", lambda arguments: "ü" * 40_000)
        assert (await client.ask("Show it")).agent_text.startswith("Showing üü")


async def test_a_socket_takes_a_call_over_with_its_question(servers):
    shop = await Shop(call("pay", amount=3), "é" * 200_000).serve(servers, LOOPBACK)
    async with Client(f"{shop.http.base_url}/v1/webrtc", api_key=KEY) as caller:
        asked = await caller.ask("Pay")
        async with Client(shop.url, api_key=KEY, session_id=caller.session_id) as other:
            assert (await other.answer(asked.turn_id, True)).agent_text == "Paid 3."
            await other.ask("Say a lot")
        with pytest.raises(Disconnected, match="another tab"):
            async for _ in caller:
                pass
    async with Client(f"{shop.http.base_url}/v1/webrtc", api_key=KEY, session_id=caller.session_id) as again:
        async for message in again:
            if message["type"] == "brui_conversation":
                break
        assert message["turns"][-1]["reply"] == "é" * 200_000


async def test_refusals_are_http_errors(servers):
    shop, offer = await Shop().serve(servers, {**LOOPBACK, "maxSockets": 1}), await an_offer()

    async def status(**request):
        return (await shop.http.post("/v1/webrtc", **request)).status_code

    for header in ("", "Bearer brui_forged.token"):
        assert await status(json={"sdp": offer}, headers={"Authorization": header}) == 401
    for body in ({}, {"sdp": 1}, {"sdp": "v=0"}, {"sdp": "m=audio\nm=application"}, {"type": "answer", "sdp": offer}):
        assert await status(json=body) == 400
    assert await status(json={"sdp": offer.replace("opus", "other")}) == 400
    assert await status(json={"sdp": offer * 100}) == 413
    answer = (await shop.http.post("/v1/webrtc", content=offer)).json()
    assert answer["clientToolPolicy"] == {name: {"followUpResponse": False} for name in ("highlight", "wipe")}
    assert await status(content=offer) == 429


async def test_an_offer_cannot_aim_the_server_at_an_address(servers):
    shop = await Shop("Hello.").serve(servers, LOOPBACK)
    with socket.socket(type=socket.SOCK_DGRAM) as bystander:
        bystander.bind(("127.0.0.1", 0))
        bystander.setblocking(False)
        candidate = f"a=candidate:1 1 udp 2130706431 127.0.0.1 {bystander.getsockname()[1]} typ host\r\n"
        offer = (await an_offer()).replace("a=ice-ufrag", candidate + "a=ice-ufrag")
        assert (await shop.http.post("/v1/webrtc", content=offer)).status_code == 200
        async with Client(f"{shop.http.base_url}/v1/webrtc", api_key=KEY) as later:
            await later.ask("Hi")
        with pytest.raises(BlockingIOError):
            bystander.recv(100)


IN_THE_PAGE = """async (grant) => {
  const peer = new RTCPeerConnection({ iceServers: grant.ice_servers });
  const channel = peer.createDataChannel("messages");
  const audio = peer.addTransceiver("audio");
  await peer.setLocalDescription();
  const headers = { Authorization: `Bearer ${grant.token}` };
  const answer = await fetch(grant.url, { method: "POST", headers, body: JSON.stringify(peer.localDescription) });
  await peer.setRemoteDescription(await answer.json());
  const messages = [];
  channel.onmessage = ({ data }) => messages.push(JSON.parse(data));
  const until = async (condition) => {
    while (!(await condition())) await new Promise((resolve) => setTimeout(resolve, 20));
  };
  await until(() => messages.length);
  Object.assign(new Audio(), { srcObject: new MediaStream([audio.receiver.track]) }).play();
  const unprocessed = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };
  await audio.sender.replaceTrack((await navigator.mediaDevices.getUserMedia({ audio: unprocessed })).getTracks()[0]);
  await until(() => messages.at(-1).type === "metrics");
  await until(async () => [...(await audio.receiver.getStats()).values()].some((each) => each.totalAudioEnergy > 0.01));
  peer.close();
  return messages;
}"""


async def test_chromium_talks_and_hears_the_answer(servers, tmp_path):
    require(shutil.which("chromium"), "chromium is not installed")
    with wave.open(str(tmp_path / "order.wav"), "wb") as microphone:
        microphone.setparams((1, 2, 48_000, 0, "NONE", ""))
        microphone.writeframes(to_pcm(tones(0.5, "add", "tea", 1, rate=48_000)))
    shop = await Shop(TEA, **TONES).serve(servers, LOOPBACK)
    site = await servers.serve(page_app)
    flags = [
        *("--allow-loopback-in-peer-connection", "--disable-features=WebRtcHideLocalIpsWithMdns"),
        *("--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"),
        *(f"--use-file-for-fake-audio-capture={tmp_path}/order.wav%noloop", *OFFLINE),
    ]
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        page = await browser.new_page()
        await page.goto(str(site.base_url))
        messages = await asyncio.wait_for(page.evaluate(IN_THE_PAGE, await grant_for(shop)), 60)
        await browser.close()
    assert messages[0]["type"] == "ready" and shop.history == [("user", "add tea")]
    assert "".join(each["text"] for each in messages if each["type"] == "agent_chunk") == "Added tea."


async def page_app(scope, receive, send):
    if scope["type"] == "http":
        await HTMLResponse("<title>A page</title>")(scope, receive, send)
