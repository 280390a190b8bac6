"""The browser client in a page of another origin: behind a broker of the page's own, and signed in by a cookie."""

import pytest
from starlette.responses import JSONResponse
from starlette.routing import Route

from brui.testing import call
from tests.server.servers import AUTH, KEY
from tests.sidebar.browsers import site
from tests.sidebar.cafe import Cafe

pytestmark = pytest.mark.asyncio(loop_scope="module")

LOOPBACK = {"conversations": {"webrtcAddresses": ["127.0.0.1"]}}
PRELUDE = """const { BruiClient } = await import(`${brui}/client/index.js`);
const say = (client, text) => new Promise((resolve) => {
  client.on(({ turn }) => turn?.text === text && turn.status === "done" && resolve(turn.reply));
  client.sendText(text);
});"""


async def in_page(sidebar, brui, body):
    return await sidebar.page.evaluate(f"async (brui) => {{ {PRELUDE} {body} }}", brui)


async def test_a_broker_negotiates_and_the_page_holds_no_grant(stage):
    cafe, offers = Cafe(call("measure", colour="red"), call("order", drink="tea")), []
    brui = await stage.brui(cafe, api_key=KEY, config=LOOPBACK)
    sidebar = await stage.tab()
    backend = sidebar.page.request

    async def broker(request):
        offers.append(offer := await request.json())
        wish = {"subject": "alice", "transport": "webrtc"}
        grant = await (await backend.post(f"{brui}/v1/grants", headers=AUTH, data=wish)).json()
        query = {"brui": 1, "sessionId": offer.get("sessionId", "")}
        headers = {"Authorization": f"Bearer {grant['token']}"}
        answer = await backend.post(grant["url"], params=query, headers=headers, data={"sdp": offer["sdp"]})
        return JSONResponse(await answer.json())

    await sidebar.page.goto(await stage.serve(site(brui, Route("/broker", broker, methods=["POST"]), element="")))
    body = """const [hooks, peers] = [[], []];
    window.RTCPeerConnection = class extends RTCPeerConnection {
      constructor(options) {
        peers.push(super(options));
      }
      async setLocalDescription() {
        await super.setLocalDescription();
        if (peers.length === 1) client.connect(); // gives the first attempt up
      }
    };
    const client = new BruiClient({
      jitterBuffer: { targetBufferMs: 150 },
      negotiate: async (offer) => (await fetch("/broker", { method: "POST", body: JSON.stringify(offer) })).json(),
      sendSessionEvent: (message) => message.type === "brui_tool_result" && hooks.push(message.followUpResponse),
      endSession: () => hooks.push("end"),
    });
    client.registerClientTool("measure", () => ({ width: 3 }));
    await client.connect();
    const replies = [await say(client, "Measure")];
    const target = peers.at(-1).getReceivers()[0].jitterBufferTarget;
    client.close();
    await client.connect();
    replies.push(await say(client, "Tea"));
    const turns = client.turns.length;
    await client.end();
    return [replies, turns, hooks, target];"""
    assert await in_page(sidebar, brui, body) == [["It is 3 wide.", "Ordered tea."], 2, [False, "end"], 150]
    assert ["sessionId" in each for each in offers] == [False, True] and cafe.subjects == ["alice"]


async def test_a_broker_that_answers_401_refuses_the_client(stage):
    brui = await stage.brui(Cafe())
    body = """const negotiate = () => Promise.reject(Object.assign(new Error("No."), { status: 401 }));
    const client = new BruiClient({ negotiate });
    return [await client.connect(), client.status];"""
    sidebar = await stage.tab(await stage.serve(site(brui, element="")))
    assert await in_page(sidebar, brui, body) == [False, "refused"]


async def test_a_closed_client_gets_a_grant_to_end_its_conversation(stage):
    cafe = Cafe(call("pay", amount=3))
    brui = await stage.brui(cafe, api_key=KEY)
    sidebar = await stage.tab(await stage.serve(site(brui, element="")))
    grant = await sidebar.page.request.post(f"{brui}/v1/grants", headers=AUTH, data={"subject": "alice"})
    body = f"""const client = new BruiClient({{ getGrant: () => ({await grant.text()}) }});
    await client.connect();
    await say(client, "Pay");
    client.close();
    await client.end();"""
    await in_page(sidebar, brui, body)
    assert [each.status for each in await cafe.run.runs("alice")] == ["declined"]


async def test_a_listed_origins_cookie_opens_and_ends_a_call(stage):
    cafe = Cafe(call("pay", amount=3))
    page = await stage.serve(JSONResponse({}))
    config = LOOPBACK | {"origins": [page]}
    brui = await stage.brui(cafe, authenticate=lambda request: request.cookies.get("user"), config=config)
    sidebar = await stage.tab(page)
    body = """document.cookie = "user=alice";
    const client = new BruiClient({ provider: "webrtc" });
    if (!(await client.connect())) throw new Error(client.status);
    await say(client, "Pay");
    await client.end();"""
    await in_page(sidebar, brui, body)
    assert [each.status for each in await cafe.run.runs("alice")] == ["declined"]
    sidebar.errors[:] = [text for text in sidebar.errors if "401" not in text and "404" not in text]
