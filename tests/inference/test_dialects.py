"""The three APIs, held against the official SDKs' types and stream readers."""

import json

import anthropic
import openai
import pytest
from aiohttp import web
from hypothesis import given
from hypothesis import strategies as st
from openai.types.responses import ResponseStreamEvent
from pydantic import TypeAdapter

import brui
from brui.inference import ModelRequest
from brui.inference.apis import default_api, dialect_of
from tests.chat_server import DONE, ChatServer
from tests.inference.dialects import STREAMS, Call, Thought, anthropic_events, responses_events, sse
from tests.inference.sdk_types import check_request

KEY = "sk-very-secret"
HALL, ATTIC = Call("light", {"room": "hall"}), Call("light", {"room": "attic 😀"})
MIXED = (Thought("Two rooms.", "SEAL-1"), "One moment.", HALL, Thought("And the other.", "SEAL-2"), ATTIC)
PICTURE = {"type": "image_url", "image_url": {"url": "data:image/png;base64,AAAA"}}


def refusal(message, status=400):
    return web.json_response({"error": {"message": message}}, status=status, headers={"Retry-After": "0"})


def read(api, *pieces):
    reader = dialect_of(api).reader({"light"})
    return [*(event for piece in pieces for event in reader.feed(piece)), *reader.close()]


async def test_openais_reader_reads_what_brui_reads(chat_server):
    events = responses_events(*MIXED)
    TypeAdapter(list[ResponseStreamEvent]).validate_python(events)
    chat_server.answers = [sse(events)]
    async with (
        openai.AsyncOpenAI(base_url=chat_server.url, api_key=KEY) as client,
        client.responses.stream(model="toy", input="Hi") as stream,
    ):
        theirs = await stream.get_final_response()
    ours = read("responses", sse(events).encode())[-1]
    calls = [
        (each.call_id, each.name, json.loads(each.arguments)) for each in theirs.output if hasattr(each, "call_id")
    ]
    assert [(call.id, call.name, call.arguments) for call in ours.calls] == calls
    assert (ours.text, ours.usage.total_tokens) == (theirs.output_text, theirs.usage.total_tokens)


async def test_anthropic_gets_back_the_very_blocks_that_its_reader_makes(chat_server, lamps):
    events = anthropic_events(Thought("", "REDACTED"), *MIXED, "Both, then.")
    TypeAdapter(list[anthropic.types.RawMessageStreamEvent]).validate_python(events)
    chat_server.answers = [sse(events), sse(events), STREAMS["anthropic"]("Lit.")]
    async with (
        anthropic.AsyncAnthropic(base_url=chat_server.url, api_key=KEY) as client,
        client.messages.stream(model="toy", max_tokens=9, messages=[]) as stream,
    ):
        theirs = await stream.get_final_message()
    await lamps.setup("anthropic")("Light both")
    _, answer, results = chat_server.bodies[-1]["messages"]
    assert answer["content"] == [block.model_dump(exclude_none=True) for block in theirs.content]
    assert [block["type"] for block in results["content"]] == ["tool_result"] * 2


async def test_a_whole_turn(api, chat_server, lamps):
    chat_server.answers = [refusal("Busy.", 529), STREAMS[api](*MIXED), STREAMS[api]("Both are lit.")]
    history = [
        {"role": "assistant", "content": "Welcome."},
        {"role": "user", "content": [{"type": "text", "text": "This one."}, PICTURE]},
    ]
    thinking, streamed = [], []
    events = {"on_thinking": thinking.append, "on_content_stream": streamed.append}
    result = await lamps.setup(api, api_key=KEY)("Light both", {"conversation_history": history}, events)
    assert (lamps.lit, result.content) == (["hall", "attic 😀"], "One moment. Both are lit.")
    assert ("".join(streamed), "".join(thinking)) == (result.content, "Two rooms.And the other.")
    usage = result.usage
    assert (usage.prompt_tokens, usage.cached_tokens, usage.completion_tokens) == (200, 128, 14)
    request = chat_server.requests[0]
    assert (request.path, request.headers.get("authorization"), request.headers.get("x-api-key")) == {
        "chat": ("/v1/chat/completions", f"Bearer {KEY}", None),
        "responses": ("/v1/responses", f"Bearer {KEY}", None),
        "anthropic": ("/v1/messages", None, KEY),
    }[api]
    assert all(text in lamps.sent() for text in ("Two rooms.", "SEAL-1", "SEAL-2", "AAAA"))
    for body in chat_server.bodies:
        for message in body["messages"] if api == "chat" else ():
            message.pop("reasoning_details", None)  # OpenRouter's own
        check_request(api, body)


async def test_openai_stores_nothing_and_gets_its_items_back_in_order(chat_server, lamps):
    events = responses_events(*MIXED)
    events[-1]["response"]["output"][1]["phase"] = "commentary"
    chat_server.answers = [sse(events), STREAMS["responses"]("Lit.")]
    await lamps.setup("responses", options={"store": None})("Light both")
    body = chat_server.bodies[-1]
    assert (body["store"], body["include"], body["tools"][0]["strict"]) == (
        False,
        ["reasoning.encrypted_content"],
        False,
    )
    for sent, made in zip(body["input"][1:6], events[-1]["response"]["output"], strict=True):
        assert {**sent, "arguments": None, "status": None} == {**made, "arguments": None, "status": None}


async def test_reasoning_outlasts_the_journal_and_goes_only_to_its_maker(api, chat_server, lamps, tmp_path):
    config = {"store": f"sqlite:///{tmp_path}/runs.db", "actions": [{"name": "light", "confirm": True}]}
    chat_server.answers = [STREAMS[api](*MIXED), STREAMS[api](Thought("Done.", "SEAL-3"), "Lit."), STREAMS[api]("Yes.")]
    async with lamps.setup(api, config=config) as run:
        asked = await run("Light both")
    async with lamps.setup(api, config=config) as run:
        metadata = {"conversation_history": (await run.resume(asked.run_id, True)).messages}
        await run("Sure?", metadata)
    assert [lamps.sent(number).count("SEAL-") for number in range(3)] == [0, 2, 3]
    other = ChatServer()
    await other.start()
    for other_api in STREAMS:
        other.answers = [STREAMS[other_api]("Yes.")]
        assert (await lamps.setup(other_api, **other.inference)("Sure?", metadata)).success
        assert not any(text in json.dumps(other.bodies[-1]) for text in ("SEAL-", "Two rooms", "reasoning_", "fc_"))
        check_request(other_api, other.bodies[-1])
    await other.stop()


async def test_reasoning_that_is_bound_to_another_prefix_is_left_out_from_then_on(api, chat_server, lamps):
    bound = "Invalid `signature` in `thinking` block. The block is bound to a different conversation."
    stream, run = STREAMS[api], lamps.setup(api)
    chat_server.answers = [stream(Thought("Hm.", "OLD"), "Hello."), refusal(bound)]
    chat_server.answers += [stream(Thought("Hm.", "NEW"), HALL), stream("Lit.")]
    metadata = {"conversation_history": (await run("Hi")).messages}
    assert (await run("Light the hall", metadata)).content == "Lit."
    assert [("OLD" in lamps.sent(n), "NEW" in lamps.sent(n)) for n in (1, 2, 3)] == [(1, 0), (0, 0), (0, 1)]


@pytest.mark.parametrize(
    ("api", "key"),
    [
        ("chat", "stream_options"),
        ("responses", "include"),
        ("responses", "prompt_cache"),
        ("anthropic", "cache_control"),
    ],
)
async def test_what_brui_adds_is_left_out_once_a_server_refuses_it(api, key, chat_server, lamps):
    chat_server.answers = [refusal(f"Extra input: {key}", 422), *[STREAMS[api]("Hello.")] * 2, refusal(key)]
    run = lamps.setup(api)
    assert [(await run("Hi")).status for _ in range(3)] == ["done", "done", "failed"]
    assert [f'"{key}' in lamps.sent(number) for number in range(4)] == [True, False, False, False]


@pytest.mark.parametrize(
    ("api", "mark", "places"), [("anthropic", "cache_control", 3), ("responses", "prompt_cache_breakpoint", 2)]
)
async def test_all_up_to_a_cache_mark_is_sent_again_in_the_next_turn(api, mark, places, chat_server, lamps):
    chat_server.answers = [STREAMS[api]("Hello.")] * 3
    run, history = lamps.setup(api, model="gpt-6-luna"), []
    for number in range(3):
        history = (await run(f"Hi {number}", {"conversation_history": history, "context": {"n": number}})).messages
    _, second, third = chat_server.bodies
    check_request(api, third)
    assert lamps.sent().count(mark) == places
    assert all(second.get(key) == third.get(key) for key in ("tools", "system", "prompt_cache_key"))
    turns = second.get("messages") or second["input"]
    assert mark not in json.dumps(turns[-1]) and "Current date" not in json.dumps(turns[:-1])


CHAT_OPTIONS = {
    "max_tokens": 99,
    "reasoning_effort": "low",
    "parallel_tool_calls": False,
    "tool_choice": {"type": "function", "function": {"name": "light"}},
    "response_format": {"type": "json_schema", "json_schema": {"name": "n", "schema": {"type": "object"}}},
    "stream_options": {"include_usage": True},
    "stop": "END",
    "seed": 1,
}
MEANT = {
    "chat": CHAT_OPTIONS,
    "responses": {
        "max_output_tokens": 99,
        "reasoning": {"effort": "low"},
        "parallel_tool_calls": False,
        "tool_choice": {"type": "function", "name": "light"},
        "text": {"format": {"type": "json_schema", "name": "n", "schema": {"type": "object"}}},
    },
    "anthropic": {
        "max_tokens": 99,
        "output_config": {"effort": "low", "format": {"type": "json_schema", "schema": {"type": "object"}}},
        "tool_choice": {"type": "tool", "name": "light", "disable_parallel_tool_use": True},
        "stop_sequences": ["END"],
    },
}


async def test_options_keep_their_meaning(api, chat_server, lamps, caplog):
    chat_server.answers = [STREAMS[api]("Hello.")] * 3
    run = lamps.setup(api, options=CHAT_OPTIONS)
    for mode in ("Act", "Info", "Act"):
        await run("Hi", {"interaction_mode": mode})
        check_request(api, chat_server.bodies[-1])
    assert {key: chat_server.bodies[-1][key] for key in MEANT[api]} == MEANT[api]
    assert "tool_choice" not in chat_server.bodies[1]
    assert ("seed" in caplog.text) == (api != "chat")


def test_the_api_follows_the_address(monkeypatch):
    hosts = ["api.openai.com", "eu.api.openai.com", "api.anthropic.com", "localhost", "api.openai.com.example"]
    assert [default_api(host, {}) for host in hosts] == ["responses", "responses", "anthropic", "chat", "chat"]
    assert default_api("api.openai.com", {"seed": 1}) == "chat"
    monkeypatch.delenv("ANTHROPIC_API_KEY", raising=False)
    with pytest.raises(brui.ConfigError, match="Export ANTHROPIC_API_KEY"):
        brui.Setup({"inference": {"base_url": "https://api.anthropic.com/v1", "model": "any"}})


async def test_anthropics_key_goes_to_no_other_server(chat_server, lamps, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", KEY)
    chat_server.answers = [STREAMS["anthropic"]("Hello.")]
    await lamps.setup("anthropic")("Hi")
    assert KEY not in str(chat_server.requests[0].headers)
    assert chat_server.requests[0].headers["anthropic-version"] == "2023-06-01"


def without(events, *kinds):
    return [event for event in events if event["type"] not in kinds]


FAILED = {"type": "response.failed", "response": {"error": {"code": "server_error", "message": f"Bad {KEY}"}}}
OVERLOADED = {"type": "error", "error": {"type": "overloaded_error", "message": f"Bad {KEY}"}}
EMPTY_END = responses_events()[-1]


@pytest.mark.parametrize(
    ("api", "stream", "said"),
    [
        ("responses", sse(responses_events(HALL)[:-1]), "broke off"),
        ("responses", sse(responses_events(HALL)[:-1]) + DONE, "broke off"),
        ("responses", sse(responses_events(HALL, status="incomplete")), "cut off"),
        ("responses", sse([*responses_events(HALL)[:-1], FAILED]), "Bad ***"),
        ("responses", sse([*responses_events(HALL)[:-1], {"type": "error", "message": "Bad"}, EMPTY_END]), "Bad"),
        ("responses", sse([*responses_events(HALL, ATTIC)[:-3], EMPTY_END]), "never finished"),
        ("anthropic", sse(anthropic_events(HALL)[:-1]) + DONE, "broke off"),
        ("anthropic", sse(anthropic_events(HALL, stop="max_tokens")), "cut off"),
        ("anthropic", sse(anthropic_events(HALL, stop="refusal")), "refusal"),
        ("anthropic", sse(anthropic_events("On it.", stop="tool_use")), "held none"),
        ("anthropic", sse([*anthropic_events(HALL)[:-2], OVERLOADED]), "Bad ***"),
        ("anthropic", sse(without(anthropic_events(HALL), "content_block_stop")), "never finished"),
        ("anthropic", sse(without(anthropic_events(HALL), "message_delta")), "never finished"),
        ("anthropic", sse([*anthropic_events(HALL)[:4], *anthropic_events(HALL)]), "malformed"),
    ],
    ids=lambda value: value if len(value) < 20 else "",
)
async def test_a_stream_that_does_not_end_properly_runs_nothing(api, stream, said, chat_server, lamps):
    chat_server.answers = [stream]
    result = await lamps.setup(api, api_key=KEY)("Light the hall")
    assert (result.status, lamps.lit) == ("failed", [])
    assert said in result.error


def test_a_response_that_comes_only_at_its_end():
    completion = read("responses", sse(responses_events(*MIXED)[-1:]).encode())[-1]
    assert (completion.text, len(completion.calls)) == ("One moment.", 2)


@given(st.sampled_from(list(STREAMS)), st.data())
def test_the_answer_does_not_depend_on_the_split(api, data):
    body = STREAMS[api](*MIXED).encode()
    cuts = sorted(data.draw(st.lists(st.integers(0, len(body)), max_size=5)))
    pieces = [body[start:end] for start, end in zip([0, *cuts], [*cuts, len(body)], strict=True)]
    assert read(api, *pieces) == read(api, body)


@given(st.booleans(), st.data())
def test_any_damage_to_an_event_gives_an_answer_or_a_model_error(is_openai, data):
    events = responses_events(*MIXED) if is_openai else anthropic_events(*MIXED)
    events = json.loads(json.dumps(events))
    place = events[data.draw(st.integers(0, len(events) - 1))]
    while (key := data.draw(st.sampled_from(list(place)))) and isinstance(place[key], dict) and place[key]:
        place = place[key]
    place[key] = data.draw(st.sampled_from([None, 1, "", "x", [], [1], {}, {"a": 1}]))
    try:
        completion = read("responses" if is_openai else "anthropic", sse(events).encode())[-1]
    except brui.ModelError:
        return
    assert json.loads(json.dumps(completion.message()))["role"] == "assistant"


async def test_every_request_is_valid_json(api, chat_server):
    async def answer(request):
        json.loads((await request.read()).decode(), parse_constant=pytest.fail)
        return web.Response(text=STREAMS[api]("Hello."), content_type="text/event-stream")

    chat_server.answers = [answer]
    schema = {"type": "object", "properties": {"n": {"maximum": float("inf"), "examples": [float("nan")]}}}
    tools = [{"type": "function", "function": {"name": "f", "description": "Half \ud83d", "parameters": schema}}]
    called = [{"id": "a", "function": {"name": "f", "arguments": '{"n": NaN}'}}]
    messages = [{"role": "user", "content": "Half \ud83d"}, {"role": "assistant", "tool_calls": called}]
    messages.append({"role": "tool", "tool_call_id": "a", "content": "\0"})
    model = brui.create_provider("openai", api=api, **chat_server.inference)
    events = [event async for event in model.stream(ModelRequest(messages, tools, {"top_p": float("nan")}))]
    assert (events[-1].text, "NaN" in json.dumps(chat_server.bodies)) == ("Hello.", False)
    await model.aclose()


async def test_the_applications_own_client_speaks_responses(chat_server):
    chat_server.answers = [STREAMS["responses"]("Hello.")]
    async with openai.AsyncOpenAI(base_url=chat_server.url, api_key=KEY) as client:
        run = brui.Setup({}, model=brui.OpenAIModel(client, "toy", api="responses", max_tokens=50))
        assert (await run("Hi")).content == "Hello."
    assert (chat_server.requests[0].path, chat_server.bodies[0]["max_output_tokens"]) == ("/responses", 50)
    check_request("responses", chat_server.bodies[0])


async def test_pictures_and_files_of_any_sdk_reach_each_api(chat_server, lamps, api):
    parts = [
        {"type": "image_url", "image_url": "data:image/jpg;base64,AAAA"},
        {"type": "document", "source": {"type": "base64", "media_type": "application/pdf", "data": "BBBB"}},
        {"type": "document", "source": {"type": "text", "media_type": "text/plain", "data": "CCCC"}},
        {"type": "input_file", "filename": "menu.pdf", "file_data": "data:application/pdf;base64,DDDD"},
        {"type": "text", "text": ""},
    ]
    history = [
        {"role": "user", "content": parts, "id": "OWN-1"},
        openai.types.responses.ResponseFunctionWebSearch.model_construct(id="ws", type="web_search_call"),
        {"role": "assistant", "content": [anthropic.types.TextBlock(type="text", text="Soup.")], "id": "OWN-2"},
    ]
    chat_server.answers.append(STREAMS[api]("Four euros."))
    async with lamps.setup(api) as run:
        await run("How much?", {"conversation_history": history})
    check_request(api, chat_server.bodies[0])
    assert all(data in lamps.sent() for data in ("AAAA", "BBBB", "CCCC", "DDDD", "Soup."))
    assert not any(text in lamps.sent() for text in ("OWN", '"text": ""'))


@pytest.mark.parametrize(
    ("events_before", "overloads", "outcome"), [(1, 1, (True, 2)), (1, 2, (False, 2)), (3, 1, (False, 1))]
)
async def test_an_overload_in_the_stream_is_retried_before_any_output(
    chat_server, lamps, events_before, overloads, outcome
):
    overload = {"type": "error", "error": {"type": "overloaded_error", "message": "Overloaded"}}
    chat_server.answers += [sse([*anthropic_events(HALL)[:events_before], overload])] * overloads
    chat_server.answers.append(STREAMS["anthropic"]("Hello."))
    async with lamps.setup("anthropic", maxRetries=1) as run:
        result = await run("Hello")
    assert (result.success, len(chat_server.bodies)) == outcome
    assert result.success or "Overloaded" in result.error


async def test_anthropics_reason_for_a_refusal_is_kept(chat_server, lamps):
    events = anthropic_events(stop="refusal")
    events[-2]["delta"]["stop_details"] = {"type": "refusal", "category": "cyber", "explanation": "It may do harm."}
    chat_server.answers.append(sse(events))
    async with lamps.setup("anthropic") as run:
        assert "It may do harm." in (await run("Hello")).error


@pytest.mark.parametrize("api", ["responses", "anthropic"])
async def test_texts_around_a_thought_do_not_run_together(chat_server, lamps, api):
    chat_server.answers.append(STREAMS[api]("One.", Thought("Hm.", "SEAL"), "Two."))
    async with lamps.setup(api) as run:
        assert (await run("Count")).content == "One.\n\nTwo."
