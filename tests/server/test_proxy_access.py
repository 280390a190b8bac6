import asyncio
import json
import logging

import httpx2
import pytest
import websockets
from fastapi import FastAPI, HTTPException
from starlette.routing import WebSocketRoute
from starlette.testclient import TestClient

from brui.errors import ConfigError
from brui_server import create_app
from tests.server.servers import AUTH, CHAT, HELLO, KEY, ask, never
from tests.support import until

GUARDED = [("POST", "/"), ("POST", "/any"), ("POST", CHAT), ("GET", "/v1/models"), ("GET", "/metrics")]


@pytest.mark.parametrize("options", [{}, {"api_key": ""}, {"api_key": " "}, {"public": "false"}])
async def test_an_app_must_say_who_gets_in(servers, options):
    with pytest.raises(ConfigError, match="public=True"):
        create_app(**options)


async def test_every_route_but_health_needs_the_key(servers, monkeypatch):
    monkeypatch.setenv("BRUI_API_KEY", KEY)
    client = await servers.serve(create_app(public=True))
    for wrong in [None, b"Bearer", f"Bearer {KEY}x", f"Basic {KEY}", KEY, b"Bearer \xe6"]:
        for method, path in GUARDED:
            response = await client.request(method, path, headers={"Authorization": wrong} if wrong else {})
            assert (response.status_code, response.json()["error"]["type"]) == (401, "authentication_error")
    assert (await client.get("/healthz")).json() == {"status": "ok"}
    assert (await client.get("/v1/models", headers={"Authorization": f"bearer {KEY}"})).status_code == 200


@pytest.mark.parametrize(
    ("origins", "allowed", "refused"),
    [
        (
            None,
            ["http://localhost:5173", "https://127.0.0.2", "http://[::1]:3000"],
            ["https://a.example", "null", "", "http://localhost.a.example", "http://localhost@a.example"],
        ),
        (
            ["https://Shop.example:443/"],
            ["https://shop.example"],
            ["http://shop.example", "https://shop.example:8443", "http://localhost:5173"],
        ),
    ],
)
async def test_pages_get_in_only_from_listed_origins(servers, origins, allowed, refused):
    upstream = await servers.upstream()
    client = await servers.proxy({"main": upstream.target()}, origins=origins)
    for origin in refused:
        for method in ("POST", "OPTIONS"):
            response = await client.request(method, CHAT, json=ask(), headers={"Origin": origin})
            assert response.status_code == 403
            assert "access-control-allow-origin" not in response.headers
    assert upstream.bodies == []
    for origin in [*allowed, str(client.base_url)]:
        response = await client.post(CHAT, json=ask(), headers={"Origin": origin})
        assert (response.status_code, response.headers["access-control-allow-origin"]) == (200, origin)


async def test_a_preflight_needs_no_key_and_a_page_can_read_its_401(servers):
    client = await servers.serve(create_app(api_key=KEY), {"Origin": "http://localhost:5173"})
    preflight = await client.options("/", headers={"Access-Control-Request-Headers": "authorization"})
    assert (preflight.status_code, preflight.headers["access-control-allow-headers"]) == (200, "authorization")
    refusal = await client.post("/")
    assert (refusal.status_code, "access-control-allow-origin" in refusal.headers) == (401, True)


async def test_without_a_key_only_direct_loopback_callers_are_answered(servers):
    app = create_app(public="loopback")
    client = await servers.serve(app)
    for host in ("localhost:8091", "127.0.0.1", "[::1]:8091"):
        assert (await client.get("/v1/models", headers={"Host": host})).status_code == 200
    forwarding = ["Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-IP", "Via", "CF-Connecting-IP"]
    hosts = [{"Host": host} for host in ("a.example", "127.0.0.1.a.example", "localhost:1@a.example")]
    for headers in [*hosts, *({name: "127.0.0.1"} for name in forwarding)]:
        assert (await client.get("/v1/models", headers=headers)).status_code == 403, headers
    in_process = httpx2.ASGITransport(app, client=("192.0.2.1", 1))
    async with httpx2.AsyncClient(transport=in_process, base_url="http://localhost") as remote:
        assert (await remote.get("/v1/models")).status_code == 403


async def test_a_websocket_is_checked_and_logged_like_a_request(servers, caplog):
    async def greet(socket):
        await socket.accept()
        await socket.send_text("hi")
        await socket.close()

    caplog.set_level(logging.INFO, "brui")
    app = create_app(public="loopback")
    app.router.routes.append(WebSocketRoute("/greet", greet))
    url = f"ws://127.0.0.1:{(await servers.serve(app)).base_url.port}/greet"
    async with websockets.connect(url, origin="http://localhost:3000", proxy=None) as socket:
        assert await socket.recv() == "hi"
    with pytest.raises(websockets.InvalidStatus, match="403"):
        await websockets.connect(url, origin="https://a.example", proxy=None)
    assert "GET /greet 101" in caplog.text


async def test_mounted_in_fastapi_behind_its_own_login(servers):
    def authenticate(request):
        user = request.cookies.get("user")
        if user == "banned":
            raise HTTPException(403, "Not you.")
        return {"truthy": True}.get(user, user)

    config = {"inference": {"main": (await servers.upstream()).target()}}
    host = FastAPI()
    host.mount("/v1/ai", create_app(config=config, authenticate=authenticate, api_key=KEY))
    client = await servers.serve(host)
    alice = {"Cookie": "user=alice"}
    envelope = {"target": "main", "payload": ask(stream=True)}
    assert (await client.post(f"/v1/ai{CHAT}", json=ask(stream=True), headers=alice)).content == HELLO
    assert (await client.post("/v1/ai/", json=envelope, headers=AUTH)).content == HELLO
    assert (await client.get("/v1/ai/metrics", headers=alice)).status_code == 401
    assert (await client.get(f"/v1/ai{CHAT}")).json()["error"]["code"] == "method_not_allowed"
    for user, status in [("", 401), ("banned", 403), ("truthy", 500)]:
        response = await client.post("/v1/ai/", json=envelope, headers={"Cookie": f"user={user}"})
        assert (response.status_code, list(response.json())) == (status, ["error"])


async def test_without_lifespan_events_it_works_on_one_loop_after_another(servers):
    client = TestClient(create_app(config={"inference": {"main": (await servers.upstream()).target()}}, public=True))
    for _ in range(2):
        assert (await asyncio.to_thread(client.post, CHAT, json=ask(stream=True))).content == HELLO


async def test_an_unexpected_exception_stays_in_the_log(servers, caplog):
    async def authenticate(request):
        raise RuntimeError("database password")

    response = await (await servers.serve(create_app(authenticate=authenticate))).get("/v1/models")
    assert (response.status_code, response.json()["error"]["code"]) == (500, "internal_error")
    assert "password" not in response.text
    assert "password" in caplog.text


def nested(depth):
    return b'{"model": "main", "x": ' + b"[" * depth + b"]" * depth + b"}"


async def test_bad_bodies_get_400_and_never_reach_the_upstream(servers):
    upstream = await servers.upstream()
    client = await servers.proxy({"main": upstream.target()})
    bodies = [b"", b"{", b"[]", b"\xff\xfe\xfd", b"{}", b'{"model": []}', nested(70), nested(100_000)]
    bodies += [b'{"model": "main", %b}' % pair for pair in (b'"x": NaN', b'"x": 1e999', b'"stream": "yes"')]
    bodies.append(b'{"model": "main", "x": [' + b"[]," * 10**6 + b"0]}")
    for body in bodies:
        response = await client.post(CHAT, content=body)
        assert (response.status_code, response.json()["error"]["type"]) == (400, "invalid_request_error")
    for body in ({"target": "\ud83d", "payload": {}}, {"target": "main", "payload": []}, {"payload": {}}):
        assert (await client.post("/", content=json.dumps(body))).status_code == 400
    assert upstream.bodies == []
    assert (await client.post(CHAT, content=nested(60))).status_code == 200
    assert (await client.post(CHAT, content=json.dumps(ask(user="æ😀\ud83d")))).status_code == 200
    assert upstream.bodies[-1]["user"] == "æ😀?"


async def test_a_large_body_gets_413_whether_or_not_it_declares_its_length(servers):
    async def undeclared():
        for _ in range(20):
            yield b" " * 100

    client = await servers.proxy({}, limits={"maxBodyBytes": 1000})
    for content in (b" " * 1001, undeclared()):
        assert (await client.post(CHAT, content=content)).status_code == 413


@pytest.mark.parametrize(("length", "status"), [(32 * 2**20 + 1, b"413"), (10, b"408")])
async def test_a_body_that_is_too_long_or_never_comes_is_not_waited_for(servers, length, status):
    client = await servers.proxy({}, limits={"idleTimeoutMs": 200})
    reader, writer = await asyncio.open_connection("127.0.0.1", client.base_url.port)
    head = f"POST / HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer {KEY}\r\nContent-Length: {length}\r\n\r\n"
    writer.write(head.encode())
    assert (await reader.readline()).split()[1] == status
    writer.close()


async def test_past_the_concurrency_limit_is_429_until_a_slot_is_free(servers):
    slow, quick = await servers.upstream(never), await servers.upstream()
    targets = {"slow": slow.target(), "main": quick.target()}
    client = await servers.proxy(targets, limits={"maxConcurrentRequests": 1})
    waiting = asyncio.create_task(client.post(CHAT, json=ask("slow")))
    await until(lambda: slow.bodies)
    refusal = await client.post(CHAT, json=ask())
    assert (refusal.status_code, refusal.headers["retry-after"]) == (429, "1")
    assert [(await client.get(path)).status_code for path in ("/healthz", "/metrics")] == [200, 200]
    waiting.cancel()
    await until(lambda: slow.cancelled)
    assert (await client.post(CHAT, json=ask())).status_code == 200
