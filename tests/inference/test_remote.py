import asyncio
import gc
import json
import re
import socket

import pytest
from aiohttp import web
from openai import AsyncOpenAI, OpenAI

import brui
from brui.testing import ScriptedModel
from tests.chat_server import DONE, calls, chunk, piece, says, then
from tests.support import until

KEY = "sk-very-secret"


@pytest.fixture
def notes():
    return []


@pytest.fixture
def setup(chat_server, notes):
    def add_note(text: str):
        notes.append(text)

    def setup(inference=None, model=None, **more):
        return brui.Setup({"inference": inference or chat_server.inference | more}, [add_note], model=model)

    return setup


def refusal(status, **headers):
    return web.json_response({"error": {"message": f"No, {KEY}"}}, status=status, headers=headers)


async def test_the_request(setup, chat_server):
    chat_server.answers = [
        chunk({"content": "Hi"}, usage={"prompt_tokens": 3, "completion_tokens": 4}) + DONE,
        says("Hi"),
    ]
    run = setup(api_key=KEY + "\n", headers={"X-Team": "a"}, options={"tool_choice": "auto", "stream_options": None})
    assert (await run("Hello")).usage.total_tokens == 7
    await run("Hello", {"interaction_mode": "Info"})
    request = chat_server.requests[0]
    assert (request.path, request.headers["authorization"], request.headers["x-team"]) == (
        "/v1/chat/completions",
        f"Bearer {KEY}",
        "a",
    )
    assert set(chat_server.bodies[0]) == {"model", "messages", "stream", "tools", "tool_choice"}
    assert set(chat_server.bodies[1]) == {"model", "messages", "stream"}
    assert request.transport is chat_server.requests[1].transport


async def test_a_proxy_gets_the_target_at_its_exact_address(setup, chat_server):
    chat_server.answers = [says("Hi")]
    spec = {"name": "envoy-default", "endpoint": chat_server.url}
    assert (await setup({"kind": "inference", "name": "proxy", "spec": spec})("Hello")).content == "Hi"
    assert (chat_server.requests[0].path, chat_server.bodies[0]["target"]) == ("/", "envoy-default")
    assert "model" not in chat_server.bodies[0]["payload"]


async def test_openais_settings_go_to_no_other_server(setup, chat_server, monkeypatch):
    for name in ("OPENAI_API_KEY", "OPENAI_ORG_ID", "OPENAI_CUSTOM_HEADERS"):
        monkeypatch.setenv(name, f"x: {KEY}")
    chat_server.answers = [says("Hi")]
    await setup()("Hello")
    assert KEY not in str(chat_server.requests[0].headers)


def test_openai_needs_a_key(monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    with pytest.raises(brui.ConfigError, match="Export OPENAI_API_KEY"):
        brui.Setup({"inference": {"model": "any"}})


@pytest.mark.parametrize(
    ("sent", "settings", "replayed"),
    [
        ("reasoning_content", {}, {"reasoning_content": "Hm"}),
        ("reasoning", {}, {"reasoning": "Hm"}),
        ("reasoning_content", {"replayReasoning": False}, {}),
    ],
)
async def test_what_goes_back_to_the_provider(setup, chat_server, sent, settings, replayed):
    signature = {"google": {"thought_signature": "c2ln"}}
    chat_server.answers = [
        chunk({sent: "Hm"}) + piece("add_note", {"text": "a"}, extra_content=signature) + DONE,
        says("Ok"),
    ]
    await setup(**settings)("Note a")
    *_, assistant, result = chat_server.bodies[1]["messages"]
    [call] = assistant.pop("tool_calls")
    assert assistant == {"role": "assistant", "content": None, **replayed}
    assert (call["extra_content"], json.loads(call["function"]["arguments"])) == (signature, {"text": "a"})
    assert re.fullmatch("[A-Za-z0-9]{9}", call["id"])
    assert result["tool_call_id"] == call["id"]


async def test_only_the_model_request_is_retried(setup, chat_server, notes):
    busy = {"Retry-After": "0"}
    chat_server.answers = [
        calls(("add_note", {"text": "a"})),
        refusal(500, **busy),
        refusal(429, **busy),
        says("Noted."),
    ]
    assert ((await setup()("Note a")).content, notes) == ("Noted.", ["a"])


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (lambda: refusal(401), "api_key"),
        (lambda: refusal(404), "/v1"),
        (lambda: refusal(429, **{"Retry-After": "3600"}), "quota"),
        (lambda: refusal(307, Location="/elsewhere"), "HTTP 307"),
        (lambda: refusal(200), "did not answer with a stream"),
        (lambda: web.Response(text="<html>", content_type="text/html"), "a web page"),
        (lambda: f'data: {{"error": {{"message": "bad {KEY}"}}}}\n\n', r"bad \*\*\*"),
        (lambda: then(piece("add_note", '{"text":"a"}') + chunk(finish="stop"), "drops"), "broke off"),
        (lambda: then(chunk({"content": "Hi"}), "hangs"), "silent for 1 s"),
    ],
)
async def test_a_refusal_names_its_fix_and_no_secret(setup, chat_server, notes, answer, said):
    chat_server.answers = [answer()]
    run = setup(api_key=KEY, timeoutMs=1000)
    result = await run("Hello")
    assert (result.status, notes, len(chat_server.bodies)) == ("failed", [], 1)
    assert re.search(said, result.error)
    assert KEY not in f"{result}{run.config!r}"


async def test_an_unreachable_model(setup):
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        result = await setup(base_url=f"http://127.0.0.1:{bound.getsockname()[1]}/v1?key={KEY}", maxRetries=0)("Hi")
    assert "Start the server" in result.error
    assert KEY not in result.error


async def test_the_end_marker_ends_a_stream_that_stays_open(setup, chat_server):
    chat_server.answers = [then(says("Hi"), "hangs")]
    assert (await setup()("Hello")).content == "Hi"


async def test_cancelling_hangs_up(setup, chat_server):
    chat_server.answers = [answer := then(chunk({"content": "Once upon"}), "hangs")]
    run = setup()
    result = await run("Tell", {"run_id": "r"}, {"on_content_stream": lambda _: run.cancel("r")})
    assert result.status == "cancelled"
    await answer.left.wait()


async def test_one_runtime_serves_several_loops_and_leaves_nothing_open(setup, chat_server, caplog):
    chat_server.answers = [says("Hi")] * 2
    run = setup()
    for _ in range(2):
        assert (await asyncio.to_thread(asyncio.run, run("Hello"))).content == "Hi"
    del run
    gc.collect()
    assert "Unclosed" not in caplog.text


async def test_the_applications_own_client(setup, chat_server, notes):
    chat_server.answers = [calls(("add_note", {"text": "a"})), says("Noted."), refusal(401)]
    async with AsyncOpenAI(base_url=chat_server.url, api_key=KEY) as client:
        run = setup(model=brui.OpenAIModel(client, "toy", temperature=0))
        assert ((await run("Note a")).content, notes) == ("Noted.", ["a"])
        assert (await run("Again")).error.endswith("HTTP 401, No, ***")
    assert (chat_server.bodies[0]["model"], chat_server.bodies[0]["temperature"]) == ("toy", 0)


async def test_a_registered_provider(setup):
    brui.register_provider("parrot", lambda word: ScriptedModel(word))
    assert (await setup({"provider": "parrot", "options": {"word": "Polly"}})("Hello")).content == "Polly"


def test_a_client_that_is_not_async_is_refused():
    with OpenAI(api_key="none") as client, pytest.raises(brui.ConfigError, match="AsyncOpenAI"):
        brui.OpenAIModel(client, "toy")


async def test_a_runtime_that_is_dropped_closes_its_connections(chat_server, caplog):
    chat_server.answers = [says("Hi")]
    run = brui.Setup({"inference": chat_server.inference})
    run.cycle = run
    await run("Hi")
    del run
    gc.collect()
    await until(lambda: chat_server.requests[0].transport is None)
    assert "Unclosed" not in caplog.text
