import logging
import socket as sockets
import time

import pytest
from fastapi import FastAPI
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from brui.testing import ManualClock, call
from brui_server import create_app
from tests.server.servers import AUTH, KEY
from tests.support import until
from tests.syrinx.harness import Shop, open_socket, said

TEA = call("add", item="tea")


async def grant(shop, subject="ann"):
    return (await shop.http.post("/v1/grants", json={"subject": subject})).json()


async def refusal(shop, headers=None, **query):
    socket = await shop.connect(headers, ready=False, **query)
    code = await socket.closed()
    assert [message["type"] for message in socket.messages] == ["error"]
    return code


async def test_a_grant_opens_ws_for_its_subject(servers):
    shop = await Shop(TEA).serve(servers, deps=lambda subject: f"cart of {subject}")
    granted = await grant(shop)
    assert (granted["transport"], granted["mode"]) == ("websocket", "relay")
    assert 290 < granted["expires_at"] - time.time() < 302
    assert granted["url"] == f"{shop.url}?token={granted['token']}" and KEY not in granted["url"]
    await (await open_socket(servers, granted["url"], None)).ask("Add tea")
    assert (shop.contexts[0].subject, shop.contexts[0].deps) == ("ann", "cart of ann")


async def test_ws_needs_the_key_or_a_true_token(servers):
    shop = await Shop().serve(servers)
    other = await Shop().serve(servers, api_key="another-key-0123456789")
    token, bobs = (await grant(shop))["token"], (await grant(shop, "bob"))["token"]
    swapped = f"{bobs.partition('.')[0]}.{token.partition('.')[2]}"
    for wrong in ("", KEY, "brui_", "brui_%C3%A9.x", token[:-1], token + "A", swapped):
        assert await refusal(shop, token=wrong) == 4401
    assert await refusal(shop, {"Authorization": "Bearer wrong"}) == 4401
    assert await refusal(other, token=token) == 4401


async def test_a_token_holds_on_every_replica_and_opens_only_ws(servers):
    first, second = await Shop().serve(servers), await Shop().serve(servers)
    token = (await grant(first))["token"]
    await second.connect(None, token=token)
    for path in ("/v1/grants", "/v1/chat/completions"):
        answer = await first.http.post(f"{path}?token={token}", json={}, headers={"Authorization": f"Bearer {token}"})
        assert answer.status_code == 401


async def test_a_foreign_page_gets_no_socket_even_with_a_token(servers):
    shop = await Shop().serve(servers)
    with pytest.raises(InvalidStatus, match="403"):
        await shop.connect({"Origin": "https://other.example"}, token=(await grant(shop))["token"])


@pytest.mark.parametrize(
    "body",
    [{}, [], {"subject": ""}, {"subject": None}, {"subject": True}, {"subject": "a" * 257}, {"subject": "a", "b": 1}],
)
async def test_a_grant_needs_a_subject(servers, body):
    assert (await (await Shop().serve(servers)).http.post("/v1/grants", json=body)).status_code == 400


async def test_only_the_key_makes_grants(servers):
    def user(request):
        return request.headers.get("x-user")

    ask = {"json": {"subject": "bob"}, "headers": {"x-user": "ann", "Authorization": ""}}
    loopback = await Shop().serve(servers, api_key="", public="loopback")
    unsigned = (await grant(loopback))["token"]
    await loopback.connect(None, token=unsigned)
    for options, status in [({"authenticate": user}, 401), ({"authenticate": user, "api_key": ""}, 403)]:
        shop = await Shop(TEA).serve(servers, **options)
        assert (await shop.http.post("/v1/grants", **ask)).status_code == status
        assert await refusal(shop, token=unsigned) == await refusal(shop) == 4401
        await (await shop.connect({"x-user": "ann"})).ask("Add tea")
        assert shop.contexts[0].subject == "ann"
    public = await Shop().serve(servers, api_key="", public=True)
    assert (await public.http.post("/v1/grants", **ask)).status_code == 403


async def test_a_conversation_and_its_question_belong_to_their_subject(servers, store):
    shop = await Shop(call("pay", amount=3), "What for?", "What for?", store=store).serve(servers)
    ann = await shop.connect(None, token=(await grant(shop))["token"])
    await ann.ask("Pay")
    session = ann.ready["sessionId"]
    bob = await shop.connect(None, token=(await grant(shop, "bob"))["token"], sessionId=session)
    for stranger in (bob, await shop.connect(sessionId=session)):
        assert not stranger.ready["resumed"] and stranger.ready["sessionId"] != session
        assert said(await stranger.ask("yes")) == "What for?" and shop.history == [("user", "yes")]
    assert said(await ann.ask("yes")) == "Paid 3."


async def test_an_expired_token_resumes_only_its_own_conversation_and_only_in_the_window(servers, store, caplog):
    caplog.set_level(logging.INFO, "brui")
    shop = await Shop(store=store, clock=(clock := ManualClock())).serve(servers, {"resumeWindowMs": 600_000})
    granted = await grant(shop)
    own = await shop.connect(None, token=granted["token"])
    other = await shop.connect(None, token=(await grant(shop))["token"])
    clock.advance(granted["expires_at"] - clock.unix_s())
    expired = {"token": granted["token"]}
    assert await refusal(shop, **expired) == await refusal(shop, **expired, sessionId=other.ready["sessionId"]) == 4401
    await own.close()
    again = await shop.connect(None, **expired, sessionId=own.ready["sessionId"])
    assert again.ready["resumed"]
    await again.close()
    await until(lambda: caplog.text.count("GET /ws 101") == 4)  # the route has saved that it left
    clock.advance(601)
    assert await refusal(shop, **expired, sessionId=own.ready["sessionId"]) == 4401


async def test_mounted_under_a_prefix_it_keeps_tokens_out_of_uvicorns_log(servers, caplog):
    caplog.set_level(logging.INFO)
    shop, outer = Shop(TEA), FastAPI()
    outer.mount("/assistant", create_app(shop.run, api_key=KEY))
    http = await servers.serve(outer, AUTH)
    granted = (await http.post("/assistant/v1/grants", json={"subject": 7})).json()
    await (await open_socket(servers, granted["url"], None)).ask("Add tea")
    assert shop.contexts[0].subject == "7"
    assert "/assistant/ws?token=[hidden]" in caplog.text and granted["token"] not in caplog.text


@pytest.mark.parametrize(
    ("host", "origin", "first"),
    [
        ("shop.example", "http://shop.example", "ready"),
        ("shop.example", "http://localhost:3000", "error"),
        ("localhost:8000", "http://localhost:3000", "ready"),
    ],
)
async def test_a_page_on_localhost_cannot_borrow_another_sites_cookies(servers, host, origin, first):
    shop = await Shop().serve(servers, authenticate=lambda request: request.cookies.get("user"))
    line = sockets.create_connection(("127.0.0.1", shop.http.base_url.port))
    async with connect(
        f"ws://{host}/ws", sock=line, origin=origin, additional_headers={"Cookie": "user=ann"}
    ) as socket:
        assert f'"type":"{first}"' in await socket.recv()
