"""Who may use the conversation routes, and how a conversation is ended."""

import pytest

from brui.testing import ManualClock, call
from brui_server import create_app
from tests.frontends.test_ag_ui import post, resume, said, signed_in, user
from tests.server.servers import AUTH, KEY
from tests.syrinx.harness import Shop

TEA, PAY = call("add", item="tea"), call("pay", amount=3)
ROUTES = [("POST", "/v1/ag-ui"), ("POST", "/v1/ai-sdk"), ("POST", "/v1/webrtc"), ("DELETE", "/v1/sessions/t")]


async def statuses(shop, headers):
    return {(await shop.http.request(*route, headers=headers)).status_code for route in ROUTES}


async def test_a_grant_opens_the_routes_until_it_expires(servers):
    clock = ManualClock()
    shop = await Shop(TEA, clock=clock).serve(servers, deps=lambda subject: f"cart of {subject}")
    ann = await signed_in(shop, "ann")
    await post(shop, user("Add tea"), headers=ann)
    assert (shop.contexts[0].subject, shop.contexts[0].deps) == ("ann", "cart of ann")
    assert (await shop.http.post("/v1/grants", json={"subject": "bob"}, headers=ann)).status_code == 401
    clock.advance(302)
    for headers in (ann, {"Authorization": ""}, {"Authorization": ann["Authorization"] + "x"}):
        assert await statuses(shop, headers) == {401}
    assert await statuses(shop, {"Origin": "https://elsewhere.example"}) == {403}


async def test_an_unlisted_local_page_cannot_act_with_a_sites_cookies(servers):
    shop = await Shop(TEA).serve(servers, authenticate=lambda request: request.cookies.get("user"))
    headers = {"Authorization": "", "Cookie": "user=ann", "Host": "shop.example"}
    assert await statuses(shop, headers | {"Origin": "http://localhost:3000"}) == {401}
    assert said(await post(shop, user("Add tea"), headers=headers | {"Origin": "http://shop.example"})) == "Added tea."


async def test_a_user_past_their_turns_gets_429(servers):
    shop = Shop(TEA, repeat=True)
    app = create_app(shop.run, api_key=KEY, config={"limits": {"perUser": {"turnsPerMinute": 2}}})
    shop.http = await servers.serve(app, AUTH)
    ann = await signed_in(shop, "ann")
    for text in ("One", "Two"):
        await post(shop, user(text), headers=ann)
    message = {"id": "3", "role": "user", "parts": [{"type": "text", "text": "Three"}]}
    refused = await shop.http.post("/v1/ai-sdk", json={"id": "t", "messages": [message]}, headers=ann)
    assert (refused.status_code, "Retry-After" in refused.headers, len(shop.done)) == (429, True, 2)
    assert said(await post(shop, user("One"), headers=await signed_in(shop, "bob"))) == "Added tea."


async def test_ending_a_thread_declines_its_question_and_drops_its_history(servers):
    shop = await Shop(PAY, "Hello.").serve(servers)
    ann, bob = await signed_in(shop, "ann"), await signed_in(shop, "bob")
    asked = await post(shop, user("Pay"), headers=ann)
    assert [(await shop.http.delete("/v1/sessions/t", headers=who)).status_code for who in (bob, ann, ann)] == [
        *(404, 204, 404)
    ]
    assert (await post(shop, resume=resume(asked, approved=True), headers=ann))[-1]["type"] == "RUN_ERROR"
    await post(shop, user("Hi"), headers=ann)
    assert [role for role, _ in shop.history] == ["user"] and not shop.done
    assert [each.status for each in await shop.run.runs("ann")] == ["done", "declined"]


@pytest.mark.parametrize("is_stored", [False, True])
async def test_ending_a_session_closes_its_socket_for_good(servers, tmp_path, is_stored):
    shop = await Shop(PAY, **({"store": f"sqlite:///{tmp_path}/runs.db"} if is_stored else {})).serve(servers)
    socket = await shop.connect(brui=1)
    await socket.ask("Pay")
    assert (await shop.http.delete(f"/v1/sessions/{socket.ready['sessionId']}")).status_code == 204
    assert await socket.closed() == 4410
    assert not (await shop.connect(sessionId=socket.ready["sessionId"])).ready["resumed"]
    assert [each.status for each in await shop.run.runs()] == ["declined"]


async def test_an_expired_grant_ends_its_own_conversation_and_no_other(servers):
    clock = ManualClock()
    shop = await Shop(clock=clock).serve(servers)
    grants = [await signed_in(shop, "ann") for _ in range(2)]
    own, other = [(await shop.connect(each, brui=1)).ready["sessionId"] for each in grants]
    clock.advance(302)
    ended = [await shop.http.delete(f"/v1/sessions/{id}", headers=grants[0]) for id in (other, own)]
    assert [each.status_code for each in ended] == [401, 204]


async def test_a_session_that_was_ended_on_another_replica_acts_no_more(servers, tmp_path):
    one, other = [await Shop(TEA, TEA, store=f"sqlite:///{tmp_path}/runs.db").serve(servers) for _ in range(2)]
    socket = await one.connect(brui=1)
    await socket.ask("Add tea")
    assert (await other.http.delete(f"/v1/sessions/{socket.ready['sessionId']}")).status_code == 204
    await socket.send("text", text="Add more")
    assert await socket.closed() == 4410
    assert not (await one.connect(sessionId=socket.ready["sessionId"])).ready["resumed"] and one.done == ["tea"]
