"""Schemas, tools and histories as the strictest provider wants them."""

import json
import re
from enum import Enum

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer
from hypothesis import given
from hypothesis import strategies as st
from jsonschema import Draft202012Validator
from pydantic import BaseModel

import brui
from brui.inference.ollama import window_of
from brui.inference.sending.history import alternating, calls_as_text
from brui.inference.sending.schemas import plain_schema
from tests.chat_server import DONE, calls, chunk, says
from tests.inference.dialects import STREAMS, Call
from tests.inference.sdk_types import check_request

TEXT, NUMBER = {"type": "string"}, {"type": "number"}


class Colour(Enum):
    RED = "red"
    BLUE = "blue"


class Node(BaseModel):
    colour: Colour
    children: list[Node] = []


def record(required=(), **properties):
    return {"type": "object", "properties": properties, **({"required": list(required)} if required else {})}


def declared(schemas, ran):
    """The functions and the configuration for tools with these schemas, by name."""
    config = {
        "tools": [{"function": {"name": name, "parameters": schema}} for name, schema in schemas.items()],
        "actions": [{"name": name} for name in schemas],
        "decisions": [{"tool": name, "actions": [name]} for name in schemas],
    }

    def function(name):
        return lambda arguments: ran.append((name, arguments))

    return {"functions": {name: function(name) for name in schemas}, "config": config}


def names_in(body):
    return [tool.get("function", tool)["name"] for tool in body["tools"]]


@pytest.mark.parametrize(
    ("schema", "plain"),
    [
        ({}, record()),
        (record(["a"], a=TEXT | {"format": "date"}), record(["a"], a=TEXT | {"format": "date"})),
        (record(id=TEXT, definitions=TEXT, **{"$ref": TEXT}), record(id=TEXT, definitions=TEXT, **{"$ref": TEXT})),
        (record(a={"$ref": "#/$defs/A", "default": "x"}) | {"$defs": {"A": TEXT}}, record(a=TEXT | {"default": "x"})),
        ({"allOf": [record(["a"], a=TEXT), record(["b"], b=TEXT)]}, record(["b", "a"], a=TEXT, b=TEXT)),
        (
            {"oneOf": [record(["k"], k={"const": 1}, a=TEXT), record(["k"], k={"const": 2})]},
            record(["k"], k={"anyOf": [{"enum": [1]}, {"enum": [2]}]}, a=TEXT),
        ),
        (
            record(a=TEXT, b=TEXT) | {"anyOf": [{"required": ["a"]}, {"required": ["b"]}]},
            record(a=TEXT, b=TEXT) | {"description": "Give one of these sets: a; or b."},
        ),
        (record(a={"type": "array", "prefixItems": [NUMBER] * 2}), record(a={"type": "array", "items": NUMBER})),
        (record(a={"type": "array"}, b=True, c=False), record(a={"type": "array", "items": {}}, b={})),
        (record(a={"type": "object"}), record(a=record() | {"additionalProperties": True})),
        (record(a={"pattern": r"^\p{L}+$"}), record(a={"description": r"It matches the pattern ^\p{L}+$"})),
        (record(a=NUMBER | {"maximum": float("inf")}), record(a=NUMBER)),
    ],
)
def test_the_plain_copy(schema, plain):
    before = json.dumps(schema)
    assert (plain_schema(schema), json.dumps(schema)) == (plain, before)


def test_references_that_multiply_give_a_bounded_copy():
    levels = {f"L{n}": record(**{key: {"$ref": f"#/$defs/L{n + 1}"} for key in "abcd"}) for n in range(40)}
    assert len(json.dumps(plain_schema({"$ref": "#/$defs/L0", "$defs": levels | {"L40": TEXT}}))) < 300_000


SCHEMAS = st.recursive(
    st.sampled_from(
        [TEXT, NUMBER, {"const": 1}, {"type": "object"}, {"type": "array"}, {"$ref": "#/$defs/Tree"}, True]
    ),
    lambda inner: st.one_of(
        st.dictionaries(st.sampled_from("ab"), inner).map(lambda properties: record(properties, **properties)),
        st.lists(inner, min_size=1, max_size=2).map(
            lambda each: {"type": "array", "prefixItems": each, "items": False}
        ),
        st.tuples(st.sampled_from(["anyOf", "oneOf"]), st.lists(inner, min_size=1, max_size=2)).map(
            lambda p: dict([p])
        ),
    ),
    max_leaves=5,
)
VALUES = st.recursive(
    st.sampled_from([1, "x"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from("ab"), inner),
    max_leaves=4,
)


@given(SCHEMAS, st.lists(VALUES, max_size=8))
def test_the_copy_allows_all_that_the_original_allows(inner, values):
    schema = record(a=inner) | {"$defs": {"Tree": record(a={"$ref": "#/$defs/Tree"})}}
    plain = plain_schema(schema)
    assert not re.search(r"\$ref|\$defs|oneOf", json.dumps(plain))
    for value in values:
        if Draft202012Validator(schema).is_valid({"a": value}):
            Draft202012Validator(plain).validate({"a": value})


async def test_a_call_is_checked_against_the_original(api, chat_server, lamps):
    def plant(tree: Node):
        lamps.lit.append(tree.children[0].colour)

    def tree(colour):
        return STREAMS[api](Call("plant", {"colour": "red", "children": [{"colour": colour}]}))

    chat_server.answers = [tree("green"), tree("blue"), STREAMS[api]("Planted.")]
    assert (await lamps.setup(api, [plant])("Plant it")).success
    assert ("$ref" in lamps.sent(0), '["red", "blue"]' in lamps.sent(0), lamps.lit) == (False, True, [Colour.BLUE])


async def test_names_that_a_provider_refuses_are_changed_on_the_wire_only(api, chat_server, lamps):
    ran, argument = [], "filter_a_" if api == "anthropic" else "filter[a]"
    chat_server.answers = [STREAMS[api](Call("notes_add_2", {argument: "x"})), STREAMS[api]("Done.")]
    tools = declared({"notes.add": record(**{"filter[a]": TEXT}), "notes_add": None}, ran)
    result = await lamps.setup(api, **tools)("Add it")
    assert (names_in(chat_server.bodies[0]), ran) == (["notes_add_2", "notes_add"], [("notes.add", {"filter[a]": "x"})])
    assert ("notes.add" in lamps.sent(), "notes.add" in str(result.messages)) == (False, True)
    check_request(api, chat_server.bodies[-1])


async def test_past_the_limit_the_likely_tools_are_sent_and_any_other_can_be_asked_for(api, chat_server, lamps):
    ran, stream = [], STREAMS[api]
    names = [*(f"get_report_{number}" for number in range(300)), "water_plants", "feedCat"]
    run = lamps.setup(api, **declared(dict.fromkeys(names), ran))
    chat_server.answers = [stream("Which?"), stream(Call("brui_more_tools", {"names": ["feedCat"]}))]
    chat_server.answers += [stream(Call("feedCat", {})), stream("Fed.")]
    await run("Please water my plant")
    result = await run("Gib der Katze Futter")
    sent = list(map(names_in, chat_server.bodies))
    assert [(len(each), "water_plants" in each, "feedCat" in each) for each in sent] == [
        *((128, True, False), (128, False, False), (128, False, True), (128, False, True))
    ]
    assert "feedCat" in lamps.sent(1)
    assert (result.content, ran, result.usage.prompt_tokens) == ("Fed.", [("feedCat", {})], 300)


def message(role, content="x", **fields):
    return {"role": role, "content": content, **fields}


def exchange(call_id, result="Done."):
    called = [{"id": call_id, "type": "function", "function": {"name": "light", "arguments": '{"room":"hall"}'}}]
    return [message("assistant", None, tool_calls=called), message("tool", result, tool_call_id=call_id)]


@given(st.lists(st.sampled_from([[message("user")], [message("assistant")], exchange("a")])), st.booleans())
def test_any_history_takes_turns(parts, has_tools):
    history = [message("system"), *(each for part in parts for each in part), message("user")]
    sent = alternating(history if has_tools else list(calls_as_text(history)))
    roles = "".join("c" if each.get("tool_calls") else each["role"][0] for each in sent)
    assert re.fullmatch("s(u(ct)*a)*u" if has_tools else "s(ua)*u", roles)


async def test_a_request_without_tools_has_its_calls_as_text(api, chat_server, lamps):
    chat_server.answers = [STREAMS[api]("The hall.")]
    history = [message("user"), *exchange("a", "It was dark.")]
    await lamps.setup(api)("What was lit?", {"conversation_history": history, "interaction_mode": "Info"})
    assert not re.search('"(tools?|tool_calls|tool_use|function_call)"', lamps.sent())
    assert "It was dark." in lamps.sent()
    check_request(api, chat_server.bodies[0])


@pytest.mark.parametrize("api", ["chat", "anthropic"])
async def test_another_providers_call_ids_are_made_acceptable(api, chat_server, lamps):
    said = "Tool call id was functions.light:0 but must be a-z, A-Z, 0-9, with a length of 9."
    chat_server.answers = [web.json_response({"message": said}, status=400)] if api == "chat" else []
    chat_server.answers.append(STREAMS[api]("Yes."))
    history = [message("user"), *exchange("functions.light:0")] * 2
    assert (await lamps.setup(api)("Both?", {"conversation_history": history})).success
    one, its_result, other, other_result = re.findall(r'id": "([a-z0-9]{9})"', lamps.sent())
    assert one == its_result != other == other_result


def ollama(stream):
    return chunk(system_fingerprint="fp_ollama") + stream


@pytest.mark.parametrize("settings", [{}, {"contextTokens": 4096}])
async def test_a_long_result_does_not_push_the_sentence_out_of_a_small_window(settings, chat_server, lamps, caplog):
    def report():
        return "A long line of the report. " * 700

    chat_server.answers = [ollama(calls(("report", {}))), ollama(says("Long."))]
    history = [message("user", "old " * 3000), message("assistant")]
    result = await lamps.setup("chat", [report], **settings)("Read the report", {"conversation_history": history})
    system, sentence, _, cut = chat_server.bodies[-1]["messages"]
    assert (system["role"], sentence["content"][-15:], "[cut:" in cut["content"]) == ("system", "Read the report", True)
    assert len(lamps.sent()) < 4096 * 3.5
    assert (result.content, len(result.actions[0].result), "OLLAMA_CONTEXT_LENGTH" in caplog.text) == (
        "Long.",
        18900,
        True,
    )


async def test_a_sentence_that_cannot_fit_is_refused(chat_server, lamps):
    result = await lamps.setup(contextTokens=2000)("Hi", {"context": "word " * 3000})
    assert ("window has 2000" in result.error, chat_server.bodies) == (True, [])


async def test_ollama_is_told_in_words_what_it_would_drop(chat_server, lamps):
    chat_server.answers = [ollama(chunk({"content": "Hi"}) + DONE)] * 2
    run = lamps.setup(**declared({"book": record(day=TEXT | {"format": "date"})}, []))
    await run("Hi")
    await run("Hi")
    day = chat_server.bodies[1]["tools"][0]["function"]["parameters"]["properties"]["day"]
    assert day["description"] == '(format "date")'


async def test_ollamas_window_is_asked_for_once_the_model_is_loaded():
    models = []

    async def fetch(request):
        if request.path == "/api/generate":
            models.append({"name": f"{(await request.json())['model']}:latest", "context_length": 32768})
        elif request.path == "/v1/chat/completions":
            told = len(await request.text()) > 20_000
            return web.Response(text=ollama(says(f"Whole: {told}")), content_type="text/event-stream")
        return web.json_response({"models": models})

    async with RawTestServer(fetch) as server:
        inference = {"base_url": str(server.make_url("/v1")), "model": "qwen3"}
        async with brui.Setup({"inference": inference}) as run:
            await run("Hi")
            assert (await run("Hi", {"context": "word " * 5000})).content == "Whole: True"
    assert await window_of("gpt-oss:120b-cloud", None) is None
