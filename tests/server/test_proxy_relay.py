import asyncio
import json

import openai
import pytest
from aiohttp import web

from tests.server.servers import (
    CHAT,
    DONE,
    HELLO,
    MESSAGES,
    ask,
    chunk,
    never,
    read_until_dropped,
    replying,
    sdk,
    start_stream,
)
from tests.support import until

TOOLS = [{"type": "function", "function": {"name": "fill", "parameters": {"type": "object"}}}]


@pytest.mark.parametrize("path", ["/", "/api/v1/inference", CHAT])
async def test_the_original_envelope_gets_the_upstreams_bytes(servers, path):
    upstream = await servers.upstream()
    client = await servers.proxy({"main": upstream.target()})
    payload = {"messages": MESSAGES, "stream": True, "tools": TOOLS, "model": "dearer", "extra": {"a": 1}}
    response = await client.post(path, json={"target": "main", "payload": payload})
    assert (response.content, response.headers["content-type"]) == (HELLO, "text/event-stream")
    assert upstream.bodies == [{**payload, "model": "real-model", "tool_choice": "auto"}]


async def test_the_openai_sdk_streamed_and_not(servers):
    upstream = await servers.upstream()
    async with sdk(await servers.proxy({"main": upstream.target(), "a/b": upstream.target()})) as client:
        whole = await client.chat.completions.create(**ask(tools=TOOLS))
        stream = await client.chat.completions.create(**ask(stream=True))
        assert "".join([each.choices[0].delta.content or "" async for each in stream]) == "Hello"
        assert whole.choices[0].message.content == "Hello"
        assert [model.id async for model in client.models.list()] == ["main", "a/b"]
        assert (await client.models.retrieve("a/b")).id == "a/b"
        with pytest.raises(openai.NotFoundError, match="Did you mean 'main'"):
            await client.chat.completions.create(**ask("mian"))
    assert upstream.bodies[0] == ask("real-model", tools=TOOLS)


async def test_bytes_are_relayed_as_they_arrive_even_within_a_line(servers):
    go_on = asyncio.Event()

    async def handler(request):
        response = await start_stream(request)
        await response.write(b": wait\n\n" + HELLO[:20])
        await go_on.wait()
        await response.write(HELLO[20:])
        return response

    client = await servers.proxy({"main": (await servers.upstream(handler)).target()})
    async with client.stream("POST", CHAT, json=ask(stream=True)) as response:
        pieces = response.aiter_bytes()
        assert await anext(pieces) == b": wait\n\n" + HELLO[:20]
        go_on.set()
        assert b"".join([piece async for piece in pieces]) == HELLO[20:]


async def test_a_caller_that_stops_reading_holds_the_upstream_back_and_is_dropped(servers):
    written = 0

    async def endless(request):
        nonlocal written
        response, piece = await start_stream(request), chunk(content="x" * 2**16)
        while written < 2**28:
            await response.write(piece)
            written += len(piece)

    upstream = await servers.upstream(endless)
    client = await servers.proxy({"main": upstream.target()}, limits={"idleTimeoutMs": 500})
    async with client.stream("POST", CHAT, json=ask(stream=True)):
        await until(lambda: upstream.cancelled)
    assert written < 2**26


@pytest.mark.parametrize("stream", [True, False])
async def test_hanging_up_before_the_reply_cancels_the_upstream(servers, stream):
    upstream, spare = await servers.upstream(never), await servers.upstream()
    client = await servers.proxy({"main": upstream.target(fallback=["spare"]), "spare": spare.target()})
    asking = asyncio.create_task(client.post(CHAT, json=ask(stream=stream)))
    await until(lambda: upstream.bodies)
    asking.cancel()
    await until(lambda: upstream.cancelled)
    assert spare.bodies == []


async def test_hanging_up_in_a_silent_stream_cancels_the_upstream(servers):
    async def handler(request):
        await (await start_stream(request)).write(chunk(content="a"))
        await never(request)

    upstream = await servers.upstream(handler)
    client = await servers.proxy({"main": upstream.target()})
    async with client.stream("POST", CHAT, json=ask(stream=True)) as response:
        assert await anext(response.aiter_bytes()) == chunk(content="a")
    await until(lambda: upstream.cancelled)


async def test_an_upstream_error_keeps_its_status_type_and_retry_after(servers):
    body = '{"error": {"message": "slow down"}}'
    upstream = await servers.upstream(replying(429, body, **{"Retry-After": "7", "Set-Cookie": "a=b"}))
    client = await servers.proxy({"main": upstream.target()})
    response = await client.post(CHAT, json=ask(stream=True))
    assert (response.status_code, response.text, response.headers["retry-after"]) == (429, body, "7")
    assert response.headers["content-type"].startswith("application/json")
    assert "set-cookie" not in response.headers


def dying(how, sent=chunk(content="Hel")):  # noqa: B008
    async def handler(request):
        response = await start_stream(request)
        await response.write(sent)
        await asyncio.sleep(0.05)
        if how == "reset":
            request.transport.abort()
        elif how == "silence":
            await never(request)
        return response

    return handler


@pytest.mark.parametrize("how", ["reset", "clean close", "silence"])
async def test_a_stream_that_dies_is_never_a_finished_reply_and_never_falls_back(servers, how):
    upstream, spare = await servers.upstream(dying(how)), await servers.upstream()
    targets = {"main": upstream.target(fallback=["spare"]), "spare": spare.target()}
    client = await servers.proxy(targets, limits={"idleTimeoutMs": 500})
    received, dropped = await read_until_dropped(client, ask(stream=True))
    assert dropped
    error = json.loads(received.removeprefix(chunk(content="Hel") + b"data: "))["error"]
    assert error["code"] == ("upstream_timeout" if how == "silence" else "upstream_broke_off")
    async with sdk(client) as openai_client:
        with pytest.raises(openai.APIError, match=r"inference\.main"):
            [each async for each in await openai_client.chat.completions.create(**ask(stream=True))]
    assert spare.bodies == []


@pytest.mark.parametrize(("how", "ending"), [("close", DONE), ("close", chunk("stop")), ("reset", DONE)])
async def test_either_end_signal_makes_a_stream_whole(servers, how, ending):
    upstream = await servers.upstream(dying(how, chunk(content="a") + ending))
    client = await servers.proxy({"main": upstream.target()})
    assert await read_until_dropped(client, ask(stream=True)) == (chunk(content="a") + ending, False)


@pytest.mark.parametrize(
    "ending",
    [
        chunk("stop", content="lost")[:-4],
        b'data: {"error": {"message": "the engine died"}}\n\n' + DONE,
        b'data: {"object": "error", "message": "the engine died"}\n\n' + DONE,
        b'event: error\ndata: {"message": "the engine died"}\n\n' + DONE,
        chunk("abort") + DONE,
    ],
)
async def test_an_end_signal_that_is_cut_or_follows_an_error_is_no_success(servers, ending):
    upstream = await servers.upstream(dying("close", chunk(content="a") + ending))
    received, dropped = await read_until_dropped(await servers.proxy({"main": upstream.target()}), ask(stream=True))
    assert dropped
    assert received.startswith(chunk(content="a") + ending)


def finished(index):
    return b'data: {"choices": [{"index": %d, "delta": {}, "finish_reason" :  "stop"}]}\n\n' % index


@pytest.mark.parametrize(
    ("sent", "is_whole"),
    [(finished(0), False), (finished(1) * 2, False), (finished(1) + finished(0), True), (finished(0) + DONE, True)],
)
async def test_a_stream_of_several_choices_is_whole_once_each_has_finished(servers, sent, is_whole):
    client = await servers.proxy({"main": (await servers.upstream(dying("close", sent))).target()})
    assert (await read_until_dropped(client, ask(stream=True, n=2)))[1] != is_whole


def labelled(label, body):
    async def handler(request):
        response = web.StreamResponse(headers={"Content-Type": label})
        await response.prepare(request)
        for piece in (body[:1], body[1:4], body[4:]):
            await response.write(piece)
            await asyncio.sleep(0.002)
        return response

    return handler


@pytest.mark.parametrize("label", ["application/json", "text/event-stream", "text/plain"])
async def test_the_body_and_not_its_label_says_what_a_reply_is(servers, label):
    events = [HELLO, b"\xef\xbb\xbf\r\n" + HELLO, b": wait\n\n" + HELLO]
    bodies = dict.fromkeys(events, "text/event-stream") | {b'\n {"choices": []}': "application/json"}
    upstream = await servers.upstream()
    client = await servers.proxy({"main": upstream.target()})
    for body, kind in bodies.items():
        upstream.handler = labelled(label, body)
        for stream in (True, False):
            response = await client.post(CHAT, json=ask(stream=stream))
            assert (response.status_code, response.content, response.headers["content-type"]) == (200, body, kind)
    upstream.handler = labelled(label, chunk(content="cut"))
    assert (await read_until_dropped(client, ask(stream=True)))[1]
    upstream.handler = labelled(label, b"<html>Sign in: here</html>")
    assert (await client.post(CHAT, json=ask(stream=True))).json()["error"]["code"] == "upstream_unreadable"


async def test_a_socket_that_lost_its_upgrade_header_is_told_so(servers):
    response = await (await servers.proxy({})).get("/ws")
    assert response.status_code == 426 and "Upgrade" in response.json()["error"]["message"]


async def test_a_nested_error_key_fails_nothing(servers):
    sent = b'data: {"choices": [{"content_filter_results": {"error": {"code": "unfiltered"}}}]}\n\n' + HELLO
    client = await servers.proxy({"main": (await servers.upstream(dying("close", sent))).target()})
    assert await read_until_dropped(client, ask(stream=True)) == (sent, False)


async def test_a_base_url_without_v1_is_told_so(servers):
    response = await (await servers.proxy({})).post("/chat/completions", json=ask())
    assert response.status_code == 404
    assert "End the base URL in /v1" in response.text


async def test_a_cut_json_reply_is_an_error(servers):
    upstream = await servers.upstream(replying(200, '{"choices": [{"mess'))
    response = await (await servers.proxy({"main": upstream.target()})).post(CHAT, json=ask())
    assert (response.status_code, response.json()["error"]["code"]) == (502, "upstream_broke_off")


@pytest.mark.parametrize(
    "failure", [None, never, replying(429), replying(503), dying("reset", b""), dying("silence", b"")]
)
async def test_fallbacks_are_tried_in_order_before_the_first_byte(servers, failure):
    first = (await servers.upstream(failure)).target() if failure else servers.refusing_target()
    second, third = await servers.upstream(replying(500)), await servers.upstream()
    targets = {
        "main": {**first, "headers": {"X-Key": "only-for-main"}, "fallback": ["second", "third"]},
        "second": second.target(fallback="main"),
        "third": third.target(model="third-model"),
    }
    client = await servers.proxy(targets, limits={"idleTimeoutMs": 500})
    assert (await client.post(CHAT, json=ask(stream=True))).content == HELLO
    assert (len(second.bodies), third.bodies) == (1, [ask("third-model", stream=True)])
    assert "X-Key" not in third.requests[0].headers


async def test_a_refused_request_does_not_fall_back(servers):
    upstream, spare = await servers.upstream(replying(400)), await servers.upstream()
    client = await servers.proxy({"main": upstream.target(fallback=["spare"]), "spare": spare.target()})
    assert ((await client.post(CHAT, json=ask())).status_code, spare.bodies) == (400, [])


async def test_unreachable_is_502_and_silent_is_504(servers):
    targets = {"gone": servers.refusing_target(), "mute": (await servers.upstream(never)).target()}
    client = await servers.proxy(targets, limits={"idleTimeoutMs": 200})
    gone, mute = [await client.post(CHAT, json=ask(name)) for name in targets]
    assert (gone.status_code, mute.status_code) == (502, 504)
    assert set(gone.json()["error"]) == {"message", "type", "param", "code"}
    assert "127.0.0.1" not in gone.text


async def test_the_caller_chooses_neither_address_nor_headers(servers):
    async def sets_a_cookie(request):
        return web.json_response({}, headers={"Set-Cookie": "session=first-caller"})

    upstream, other = await servers.upstream(sets_a_cookie), await servers.upstream()
    client = await servers.proxy({"main": {"endpoint": upstream.url.replace("127.0.0.1", "localhost")}})
    wishes = {"endpoint": other.url, "headers": {"X-Mine": "1"}}
    for _ in range(2):
        body = {"target": "main", "payload": ask(**wishes), **wishes}
        await client.post("/?a=1", json=body, headers={"X-Mine": "1", "Cookie": "mine=1"})
    assert other.bodies == []
    assert upstream.requests[1].path_qs == CHAT
    assert not {"authorization", "x-mine", "cookie"} & set(map(str.lower, upstream.requests[1].headers))


async def test_a_redirect_is_neither_followed_nor_passed_on(servers):
    other = await servers.upstream()
    upstream = await servers.upstream(replying(307, Location=other.url))
    response = await (await servers.proxy({"main": upstream.target()})).post(CHAT, json=ask())
    assert (response.status_code, other.bodies) == (502, [])
    assert "location" not in response.headers


async def test_many_streams_at_once_stay_apart(servers):
    async def echo(request):
        response, tag = await start_stream(request), (await request.json())["user"]
        for _ in range(5):
            await response.write(chunk(content=tag))
            await asyncio.sleep(0.01)
        await response.write(DONE)
        return response

    client = await servers.proxy({"main": (await servers.upstream(echo)).target()})
    tags = [str(number) for number in range(60)]
    replies = await asyncio.gather(*(client.post(CHAT, json=ask(stream=True, user=tag)) for tag in tags))
    assert [reply.content for reply in replies] == [chunk(content=tag) * 5 + DONE for tag in tags]
