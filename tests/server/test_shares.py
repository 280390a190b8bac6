"""`limits.perUser`: what one user may take, and that the others notice nothing of it."""

import asyncio
import json

import pytest
from aiohttp import web

from brui.events import Usage
from brui.inference import Completion
from brui.inference.local.worker import InTurns
from brui.testing import ManualClock, call
from brui_server import create_app
from tests.server.servers import AUTH, CHAT, DONE, HELLO, KEY, ask, chunk, never, replying
from tests.support import let_others_run, until
from tests.syrinx.harness import SPEECH, Shop, engines, envelope, open_socket, said, speech  # noqa: F401

TEA, PAY = call("add", item="tea"), call("pay", amount=3)
ALICE, BOB = {"X-User": "alice"}, {"X-User": "bob"}
NOON = 1_800_000_000 // 86_400 * 86_400 + 43_200


def signed_in(request):
    return request.headers.get("x-user")


async def serve(servers, shop, conversations=None, targets=None, **per_user):
    config = {"limits": {"perUser": per_user}, "conversations": conversations or {}, "inference": targets or {}}
    servers.push_async_callback(shop.run.aclose)
    shop.servers = servers
    shop.http = await servers.serve(create_app(shop.run, config=config, api_key=KEY, authenticate=signed_in))
    shop.url = f"{shop.http.base_url}/ws".replace("http", "ws")
    return shop


def by_sentence(request):
    return {"pay": PAY, "add": TEA}.get(request.sentence, "Hello.")


async def refusal_of(socket, text="add"):
    await socket.send("text", text=text)
    refusal = await socket.next("error")
    assert refusal["category"] == "rate_limit" and refusal["limit"] in refusal["message"]
    return refusal["limit"].removeprefix("limits.perUser."), refusal["retryAfterMs"]


async def test_sockets_are_limited_for_each_user_and_not_for_the_key(servers):
    shop = await serve(servers, Shop(), {"maxSockets": 6}, sockets=2)
    first, _ = [await shop.connect(BOB) for _ in range(2)]
    for refused in await asyncio.gather(*(open_socket(servers, shop.url, BOB, ready=False) for _ in range(8))):
        assert await refused.closed() == 1013
        assert (refused.ready["limit"], refused.ready["retryAfterMs"]) == ("limits.perUser.sockets", 5000)
    again = await shop.connect(BOB, sessionId=first.ready["sessionId"])
    assert again.ready["resumed"] and await first.closed() == 4409
    for headers in (ALICE, AUTH, AUTH, AUTH):
        await shop.connect(headers)


async def test_turns_are_counted_over_all_routes_for_a_minute(servers):
    clock, upstream = ManualClock(), await servers.upstream()
    shop = Shop(TEA, repeat=True, clock=clock)
    await serve(servers, shop, targets={"main": upstream.target()}, turnsPerMinute=3)
    one, other = await shop.connect(BOB), await shop.connect(BOB)
    await one.ask("add")
    clock.advance(20)
    await other.ask("add")
    assert (await shop.http.post(CHAT, json=ask(), headers=BOB)).status_code == 200
    assert await refusal_of(one) == ("turnsPerMinute", 40_000)
    for path in (CHAT, "/", "/v1/audio/speech", "/v1/audio/transcriptions"):
        refused = await shop.http.post(path, json=ask(), headers=BOB)
        assert (refused.status_code, refused.headers["retry-after"]) == (429, "40")
        assert "limits.perUser.turnsPerMinute" in refused.json()["error"]["message"]
    assert said(await (await shop.connect(ALICE)).ask("add")) == "Added tea."
    clock.advance(40)
    assert said(await one.ask("add")) == "Added tea." and len(shop.done) == 4


@pytest.mark.parametrize("path", ["/v1/ag-ui", "/v1/ai-sdk"])
async def test_a_front_end_over_http_gets_429_for_turns_and_for_tokens(servers, path):
    clock = ManualClock(NOON)
    shop = await serve(servers, Costly(clock=clock), turnsPerMinute=1, tokensPerDay=1000)

    async def limit_met(thread):
        sentence = {"id": "1", "role": "user", "content": "add", "parts": [{"type": "text", "text": "add"}]}
        body = {"id": thread, "threadId": thread, "runId": "1", "messages": [sentence], "tools": [], "context": []}
        reply = await shop.http.post(path, json=body, headers=BOB)
        assert reply.status_code in (200, 429)
        return reply.status_code == 429 and int(reply.headers["retry-after"])

    assert [await limit_met("a"), await limit_met("b")] == [False, 60]
    clock.advance(60)
    assert not await limit_met("c")
    clock.advance(60)
    assert (await limit_met("d"), shop.done) == (12 * 3600 - 120, ["tea", "tea"])


async def test_a_refused_turn_leaves_the_question_open(servers):
    clock = ManualClock()
    shop = await serve(servers, Shop(PAY, clock=clock), turnsPerMinute=1)
    socket = await shop.connect(BOB)
    await socket.ask("pay")
    await refusal_of(socket, "yes")
    clock.advance(60)
    assert said(await socket.ask("yes")) == "Paid 3."


async def test_a_question_past_the_limit_is_never_put_and_other_turns_go_on(servers):
    shop = await serve(servers, Shop(by_sentence, repeat=True, clock=ManualClock()), openQuestions=2)
    sockets = [await shop.connect(BOB, brui=1) for _ in range(3)]
    for socket in sockets[:2]:
        await socket.ask("pay")
    assert await refusal_of(sockets[2], "pay") == ("openQuestions", 15 * 60_000)
    await sockets[2].read_to("metrics")
    turn = sockets[2].of("brui_turn")[-1]["turn"]
    assert (
        not turn["reply"]
        and "question" not in turn
        and (await shop.run.get(turn["id"], {"subject": "bob"})).status == "declined"
    )
    assert said(await sockets[2].ask("add")) == "Added tea."
    assert "?" in said(await (await shop.connect(ALICE)).ask("pay"))
    assert said(await sockets[0].ask("yes")) == "Paid 3."
    assert "?" in said(await sockets[2].ask("pay"))
    # One that the application has answered counts no more.
    await shop.run.resume(sockets[1].of("brui_turn")[0]["turn"]["id"], False, {"subject": "bob"})
    assert "?" in said(await sockets[0].ask("pay"))


async def test_questions_that_come_at_once_keep_to_the_limit(servers, store):
    shop = await serve(servers, Shop(PAY, repeat=True, store=store), openQuestions=2)
    sockets = [await shop.connect(BOB) for _ in range(6)]
    for answer in ("pay", "yes"):
        await asyncio.gather(*(socket.ask(answer) for socket in sockets))
    assert shop.done == [3, 3]


@pytest.mark.parametrize("settings", [({}, {"sockets": 2, "openQuestions": 1}), ({"maxSockets": 4}, {})])
async def test_a_user_with_many_waiting_conversations_loses_only_their_own(servers, settings):
    shop = await serve(servers, Shop("Hello.", repeat=True), settings[0], **settings[1])

    async def visit(user, **query):
        socket = await shop.connect(user, **query)
        await socket.ask("Hi")
        await socket.close()
        await let_others_run()
        return socket.ready

    alices, *bobs = [(await visit(user))["sessionId"] for user in (ALICE, *[BOB] * 6)]
    assert (await visit(ALICE, sessionId=alices))["resumed"]
    assert [(await visit(BOB, sessionId=bobs[at]))["resumed"] for at in (-1, 0)] == [True, False]


class Costly(Shop):
    """Each model request reports 600 tokens."""

    def __init__(self, **options):
        super().__init__(by_sentence, repeat=True, **options)
        stream = self.model.stream

        async def with_usage(request):
            async for event in stream(request):
                is_last = isinstance(event, Completion)
                yield Completion(event.text, event.calls, Usage(500, 100), all_calls_made=True) if is_last else event

        self.model.stream = with_usage


async def test_daily_tokens_hold_across_replicas_until_midnight(servers, shared_store):
    clock = ManualClock(NOON)
    here, there = [await serve(servers, Costly(store=shared_store, clock=clock), tokensPerDay=1000) for _ in range(2)]
    first, second = await here.connect(BOB), await there.connect(BOB)
    await first.ask("add")
    await second.ask("pay")
    assert await refusal_of(first) == await refusal_of(second) == ("tokensPerDay", 12 * 3_600_000)
    assert said(await second.ask("yes")) == "Paid 3."
    assert said(await (await here.connect(ALICE)).ask("add")) == "Added tea."
    clock.advance(12 * 3600)
    assert said(await (await here.connect(BOB)).ask("add")) == "Added tea."


async def test_a_request_that_is_cut_short_is_counted_by_its_size(servers):
    shop = Shop()

    async def endless(request):
        shop.model.requests.append(request)
        yield await asyncio.Future()

    shop.model.stream = endless
    socket = await (await serve(servers, shop, tokensPerDay=1000)).connect(BOB, brui=1)
    await socket.send("text", text="word " * 1000)
    await until(lambda: shop.model.requests)
    await socket.send("client_interrupt")
    await socket.next("agent_interrupted")
    await socket.next("brui_turn")
    assert (await refusal_of(socket))[0] == "tokensPerDay"


USAGE = b'data: {"choices": [], "usage": {"prompt_tokens": 500, "completion_tokens": 100}}\n\n'


async def with_usage_if_asked(request):
    body = await request.json()
    if not body.get("stream"):
        return web.json_response({"choices": [], "usage": {"total_tokens": 600}})
    response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
    await response.prepare(request)
    usage = USAGE if body.get("stream_options", {}).get("include_usage") else b""
    for piece in (chunk(content='"total_tokens": 1'), chunk("stop"), usage[:40], usage[40:], DONE):
        await response.write(piece)
        await let_others_run()
    return response


@pytest.mark.parametrize("more", [{}, {"stream": True}, {"stream": True, "stream_options": {"include_usage": True}}])
async def test_the_proxy_counts_tokens_and_shows_usage_only_to_who_asked(servers, more):
    targets = {"main": (await servers.upstream(with_usage_if_asked)).target()}
    shop = await serve(servers, Shop(), targets=targets, tokensPerDay=1000)
    replies = [await shop.http.post(CHAT, json=ask(**more), headers=user) for user in (BOB, BOB, BOB, ALICE, AUTH)]
    assert [reply.status_code for reply in replies] == [200, 200, 429, 200, 200]
    assert replies[0].content.split() == replies[-1].content.split()
    assert (await refusal_of(await shop.connect(BOB)))[0] == "tokensPerDay"


@pytest.mark.parametrize(("status", "then"), [(200, 429), (500, 500)])
async def test_without_usage_the_proxy_estimates_and_a_failure_costs_nothing(servers, status, then):
    targets = {"main": (await servers.upstream(replying(status, HELLO.decode()))).target()}
    shop = await serve(servers, Shop(), targets=targets, tokensPerDay=1000)
    body = ask(messages=[{"role": "user", "content": "word " * 1000}], stream=True)
    assert [(await shop.http.post(CHAT, json=body, headers=BOB)).status_code for _ in range(2)] == [status, then]


async def test_a_user_has_as_many_requests_at_once_as_sockets(servers):
    upstream = await servers.upstream(never)
    shop = await serve(servers, Shop(), targets={"main": upstream.target()}, sockets=2)
    for _ in range(2):
        servers.callback(asyncio.create_task(shop.http.post(CHAT, json=ask(), headers=BOB)).cancel)
    await until(lambda: len(upstream.requests) == 2)
    assert [(await shop.http.get("/v1/models", headers=user)).status_code for user in (BOB, ALICE)] == [429, 200]


@pytest.mark.usefixtures("engines")
async def test_more_audio_than_can_be_spoken_turns_that_microphone_off(servers):
    shop = await serve(servers, Shop(TEA, **SPEECH))
    bob, alice = await shop.connect(BOB), await shop.connect(ALICE)
    await bob.connection.send(envelope(bytes(2_000_000), sampleRateHz=4000))
    refusal = await bob.next("error")
    assert (refusal["component"], refusal["category"]) == ("stt.error", "rate_limit")
    await alice.send_audio(speech("add", "tea", 1.5))
    assert said(await alice.read_to("metrics")) == "Added tea."


@pytest.mark.parametrize(
    "message",
    [
        {"type": "brui_answer", "turnId": "x", "approve": [0] * 1_000_000},
        {"type": "brui_answer", "turnId": "x", "approve": [{"id": "y", "arguments": {"list": [0] * 30_000}}]},
        {"type": "brui_options", "context": [{}] * 200_000},
    ],
)
async def test_a_message_of_too_many_values_is_refused(servers, message):
    socket = await (await serve(servers, Shop())).connect(BOB, brui=1)
    await socket.connection.send(json.dumps(message, separators=(",", ":")))
    assert "values" in (await socket.next("error"))["message"]


def test_users_take_turns_at_the_embedded_model():
    waiting = InTurns()
    for number in range(3):
        waiting.add("bob", f"bob {number}")
    assert waiting.take() == "bob 0"
    waiting.add("alice", "alice")
    assert [waiting.take() for _ in range(3)] == ["alice", "bob 1", "bob 2"]
