"""/v1/responses and /v1/messages, as the official SDKs and brui's own client use them."""

import anthropic
import openai
import pytest
from aiohttp import web

import brui
from brui_server import create_app
from tests.inference.dialects import STREAMS, Call, Thought
from tests.server.servers import CHAT, KEY, MESSAGES, ask, replying, sdk

PATHS = {"responses": "/v1/responses", "anthropic": "/v1/messages"}
SECRET = "upstream-secret-0123"

each_api = pytest.mark.parametrize("api", PATHS)


async def target(servers, api, *streams, handler=None, **more):
    left = list(streams)

    async def answer(request):
        return web.Response(text=left.pop(0), content_type="text/event-stream")

    upstream = await servers.upstream(handler or answer)
    return upstream, upstream.target(endpoint=upstream.url.replace(CHAT, PATHS[api]), **more)


async def text_by_sdk(client, api):
    if api == "responses":
        async with sdk(client) as openais, openais.responses.stream(model="main", input="Hi") as stream:
            return (await stream.get_final_response()).output_text
    async with (
        anthropic.AsyncAnthropic(base_url=str(client.base_url), api_key=KEY, max_retries=0) as anthropics,
        anthropics.beta.messages.stream(model="main", max_tokens=9, messages=MESSAGES, betas=["new"]) as stream,
    ):
        return await stream.get_final_text()


@each_api
async def test_the_official_sdk_is_relayed(servers, api):
    upstream, main = await target(servers, api, STREAMS[api]("Hello there"), headers={"X-Api-Key": SECRET})
    assert await text_by_sdk(await servers.proxy({"main": main}), api) == "Hello there"
    [request] = upstream.requests
    assert (request.path, upstream.bodies[0]["model"]) == (PATHS[api], "real-model")
    assert (request.headers["x-api-key"], KEY in str(request.headers)) == (SECRET, False)
    assert request.headers.get("anthropic-beta") == ("new" if api == "anthropic" else None)


@each_api
async def test_a_stream_that_stops_early_is_an_error_to_the_sdk(servers, api):
    cut = STREAMS[api]("Hello there").rpartition("event: ")[0] + "data: [DONE]\n\n" * (api == "anthropic")
    _, main = await target(servers, api, cut)
    with pytest.raises((openai.APIError, anthropic.APIError), match="broke off"):
        await text_by_sdk(await servers.proxy({"main": main}), api)


@each_api
async def test_bruis_own_client_goes_through_the_envelope(servers, api):
    def light(room: str):
        return room

    streams = STREAMS[api](Thought("Hm.", "SEAL"), Call("light", {"room": "hall"})), STREAMS[api]("Lit.")
    upstream, main = await target(servers, api, *streams)
    client = await servers.proxy({"main": main})
    spec = {"name": "main", "endpoint": str(client.base_url), "api": api, "headers": {"Authorization": f"Bearer {KEY}"}}
    async with brui.Setup({"inference": {"spec": spec}}, [light]) as run:
        assert (await run("Light the hall")).content == "Lit."
    assert ("SEAL" in str(upstream.bodies[1]), "tool_choice" in upstream.bodies[1]) == (True, False)
    assert ("anthropic-version" in upstream.requests[0].headers) == (api == "anthropic")


@each_api
async def test_only_targets_of_the_same_api_are_asked(servers, api):
    chat = await servers.upstream()
    busy = replying(503, f'{{"error": {{"message": "{SECRET}"}}}}')
    _, spare = await target(servers, api, handler=busy, headers={"x-api-key": SECRET})
    _, main = await target(servers, api, handler=replying(500), fallback=["chat", "spare"])
    client = await servers.proxy({"main": main, "spare": spare, "chat": chat.target()})
    last = await client.post(PATHS[api], json=ask())
    assert (last.status_code, last.json()["error"]["message"]) == (503, "[hidden]")
    for path, name, said in [(PATHS[api], "chat", CHAT), (CHAT, "main", PATHS[api])]:
        refused = await client.post(path, json=ask(name))
        assert (refused.status_code, f"speaks {said}" in refused.text) == (400, True)
    assert chat.requests == []
    wrong_key = {"Authorization": "", "x-api-key": "wrong"}
    assert (await client.post(PATHS[api], json=ask(), headers=wrong_key)).status_code == 401


@each_api
async def test_the_reported_tokens_count_towards_a_users_day(servers, api):
    upstream, main = await target(servers, api, *[STREAMS[api]("Hello there")] * 3)
    config = {"inference": {"main": main}, "limits": {"perUser": {"tokensPerDay": 200}}}
    client = await servers.serve(create_app(config=config, api_key="", authenticate=lambda request: "ada"))
    assert [(await client.post(PATHS[api], json=ask(stream=True))).status_code for _ in range(3)] == [200, 200, 429]
    assert "stream_options" not in upstream.bodies[0]
