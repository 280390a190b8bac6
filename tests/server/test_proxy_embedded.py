import asyncio
import os
from uuid import uuid4

import openai
import pytest

from brui import ModelError, Setup, register_provider
from brui.inference import Completion
from brui.inference.local import DEFAULT_MODEL
from brui.inference.local.files import converted_path
from brui.testing import ScriptedModel, Thinking, call
from brui_server import create_app
from tests.server.servers import CHAT, HELLO, KEY, REPOSITORY, ask, never, read_until_dropped, sdk, until
from tests.support import require

FIELDS = {"fullName": {"type": "string"}, "email": {"type": "string"}}
TOOL = {
    "type": "function",
    "function": {
        "name": "fillContactForm",
        "description": "Fill in the contact form",
        "parameters": {"type": "object", "properties": FIELDS, "required": list(FIELDS)},
    },
}


def local(model, made=None):
    def factory(name):
        if made is not None:
            made.append(name)
        return model

    register_provider(provider := uuid4().hex, factory)
    return {"local": "tiny", "provider": provider}


@pytest.mark.parametrize("stream", [True, False])
async def test_a_models_events_become_an_openai_completion(servers, stream):
    model = ScriptedModel(
        [Thinking("Hm."), "On it now.", call("fillContactForm", fullName="Åse"), call("fillContactForm")]
    )
    async with sdk(await servers.proxy({"main": local(model)})) as client:
        if stream:
            request = ask(tools=[TOOL], stream_options={"include_usage": True})
            async with client.chat.completions.stream(**request) as events:
                completion = await events.get_final_completion()
        else:
            completion = await client.chat.completions.create(**ask(tools=[TOOL]))
    message = completion.choices[0].message
    assert (message.role, message.content, message.reasoning_content) == ("assistant", "On it now.", "Hm.")
    assert [each.function.arguments for each in message.tool_calls] == ['{"fullName":"Åse"}', "{}"]
    assert (completion.model, completion.choices[0].finish_reason) == ("main", "tool_calls")
    assert completion.usage.total_tokens == 0
    assert model.requests[0].tools == (TOOL,)


async def test_the_model_gets_plain_messages_and_only_known_options(servers):
    model = ScriptedModel("Hi")
    client = await servers.proxy({"main": local(model)})
    messages = [{"role": "developer", "content": "Be brief"}, {"role": "user", "content": [{"text": "Hello"}]}]
    await client.post(CHAT, json=ask(messages=messages, max_completion_tokens=5, lora="/a/file", tools=None))
    assert model.requests[0].messages == [
        {"role": "system", "content": "Be brief"},
        {"role": "user", "content": "Hello"},
    ]
    assert model.requests[0].options == {"max_tokens": 5}


@pytest.mark.parametrize(
    ("mistake", "named"),
    [
        ({"messages": []}, "messages"),
        ({"messages": [{"role": "user", "content": [{"type": "image_url"}]}]}, "text only"),
        ({"tools": [{"function": {}}]}, "tools[0].function.name"),
        ({"max_tokens": -1}, "max_tokens"),
        ({"n": 2}, "n: "),
    ],
)
async def test_a_bad_request_does_not_load_the_model(servers, mistake, named):
    made = []
    response = await (await servers.proxy({"main": local(ScriptedModel(), made)})).post(CHAT, json=ask(**mistake))
    assert (response.status_code, made) == (400, [])
    assert named in response.json()["error"]["message"]


async def test_callers_share_one_bounded_queue_while_other_routes_answer(servers):
    loaded, made = asyncio.Event(), []

    async def once_loaded(request):
        await loaded.wait()
        return "Hi"

    model = ScriptedModel(once_loaded, repeat=True)
    target = local(model, made)
    targets = {"main": target, "twin": target, "remote": (await servers.upstream()).target()}
    client = await servers.proxy(targets, limits={"maxLocalQueue": 2})
    leaving = asyncio.create_task(client.post(CHAT, json=ask(stream=True)))
    await until(lambda: model.requests)
    staying = asyncio.create_task(client.post(CHAT, json=ask("twin")))
    await until(lambda: len(model.requests) == 2)
    assert (await client.post(CHAT, json=ask())).status_code == 429
    assert (await client.post(CHAT, json=ask("remote"))).status_code == 200
    leaving.cancel()
    while 'status="499"' not in (await client.get("/metrics")).text:
        await asyncio.sleep(0.01)
    third = asyncio.create_task(client.post(CHAT, json=ask()))
    await until(lambda: len(model.requests) == 3)
    loaded.set()
    assert ((await staying).status_code, (await third).status_code, made) == (200, 200, ["tiny"])


async def test_failures_before_the_first_byte_get_a_status_or_a_fallback(servers):
    model = ScriptedModel(ModelError("Too long.", status=400), never, ModelError("No such file."))
    target = local(model)
    targets = {"main": target, "covered": {**target, "fallback": "spare"}, "spare": (await servers.upstream()).target()}
    client = await servers.proxy(targets, limits={"localTimeoutMs": 200})
    assert [(await client.post(CHAT, json=ask(stream=True))).status_code for _ in range(2)] == [400, 504]
    assert (await client.post(CHAT, json=ask("covered", stream=True))).content == HELLO


@pytest.mark.parametrize("failure", [ModelError("Out of memory."), RuntimeError("a private detail")])
async def test_a_model_that_fails_midway_never_gives_a_finished_reply(servers, failure):
    client = await servers.proxy({"main": local(ScriptedModel(["Half", failure], repeat=True))})
    received, dropped = await read_until_dropped(client, ask(stream=True))
    assert (dropped, b"Half" in received, b"[DONE]" in received, b"private" in received) == (True, True, False, False)
    async with sdk(client) as openai_client:
        with pytest.raises(openai.InternalServerError):
            await openai_client.chat.completions.create(**ask())


async def test_a_missing_model_file_is_named(servers):
    response = await (await servers.proxy({"main": {"local": "absent.gguf"}})).post(CHAT, json=ask(stream=True))
    assert response.status_code == 502
    assert "absent.gguf" in response.json()["error"]["message"]


async def fill_the_form(client):
    filled = []
    spec = {"name": "envoy-default", "endpoint": str(client.base_url), "headers": {"Authorization": f"Bearer {KEY}"}}
    config = {
        "tools": [TOOL],
        "actions": [{"name": "fillFields", "message": "Filled form for {fullName}."}],
        "decisions": [{"tool": "fillContactForm", "actions": ["fillFields"]}],
        "inference": {"kind": "inference", "name": "proxy", "spec": spec},
    }
    async with Setup(config, {"fillFields": lambda arguments: filled.append(arguments)}) as run:
        result = await run("Fill the form for Alice at alice@example.com")
    assert (result.error, result.content) == (None, "Filled form for Alice.")
    assert filled == [{"fullName": "Alice", "email": "alice@example.com"}]


async def test_the_runtime_acts_through_the_proxy(servers):
    model = ScriptedModel(call("fillContactForm", fullName="Alice", email="alice@example.com"))
    await fill_the_form(await servers.proxy({"envoy-default": local(model)}))


@pytest.mark.model
@pytest.mark.timeout(1200)
async def test_the_repositorys_config_serves_the_real_model(servers):
    require(os.environ.get("CI") or converted_path(DEFAULT_MODEL).exists(), f"{DEFAULT_MODEL} is not downloaded")
    await fill_the_form(await servers.serve(create_app(config=REPOSITORY / "config.yaml", api_key=KEY)))


class Doubting:
    async def stream(self, request):
        yield Completion(
            calls=[call("fillContactForm", fullName=request.messages[-1]["content"], email="a@b.c")], doubt=True
        )

    async def aclose(self):
        pass


async def test_a_doubted_plan_waits_for_a_yes_with_any_client(servers):
    proxy = await servers.serve(create_app(config={"inference": {"tiny": local(Doubting())}}, api_key=KEY))

    def fillContactForm(fullName: str, email: str): ...

    spec = {"name": "tiny", "endpoint": str(proxy.base_url), "headers": {"Authorization": f"Bearer {KEY}"}}
    async with Setup({"inference": {"spec": spec}}, [fillContactForm]) as run:
        assert (await run("Ann")).status == "suspended"

    async with sdk(proxy) as client:

        async def reply(*texts):
            messages = [{"role": ("user", "assistant")[at % 2], "content": text} for at, text in enumerate(texts)]
            return (
                (await client.chat.completions.create(model="tiny", messages=messages, tools=[TOOL])).choices[0].message
            )

        asked = await reply("Ann")
        assert (asked.tool_calls, asked.content) == (
            None,
            "Shall I go ahead with this: fillContactForm (fullName: Ann, email: a@b.c)?",
        )
        assert '"Ann"' in (await reply("Ann", asked.content, "Yes please")).tool_calls[0].function.arguments
        assert not (await reply("Ann", asked.content, "No")).tool_calls
        assert not (await reply("Bob", asked.content, "Yes")).tool_calls
