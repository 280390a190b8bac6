"""Streams as providers send them. The files in streams/ are model-labelled."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from brui import ModelError, Setup
from brui.events import Text, Thinking, Usage
from brui.inference.assembler import Assembler
from tests.chat_server import DONE, chunk, piece

CASES = {path.stem: json.loads(path.read_bytes()) for path in sorted(Path(__file__).parent.glob("streams/*.json"))}
TOOLS = ("set_light", "add_note", "list_rooms")


def assemble(*parts):
    assembler = Assembler(TOOLS)
    seen = {"text": "", "thinking": "", "calls": [], "error": False}

    def note(events):
        for event in events:
            if isinstance(event, Text | Thinking):
                seen[event.type] += event.text
            else:
                seen["calls"] = [{"name": call.name, "arguments": call.arguments} for call in event.calls]
                seen["error"] = event.cut_off

    try:
        for part in parts:
            note(assembler.feed(part))
        note(assembler.close())
    except ModelError:
        seen["error"] = True
    return seen


@pytest.mark.parametrize("name", CASES)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_each_case_split_at_any_byte(name, line_end):
    body = CASES[name]["sse"].replace("\n", line_end).encode()
    assert assemble(*(bytes([byte]) for byte in body)) == CASES[name]["expect"]
    for at in range(len(body)):
        assert assemble(body[:at], body[at:]) == CASES[name]["expect"]


@pytest.mark.parametrize("name", CASES)
async def test_each_case_through_a_run(name, chat_server):
    expected, ran, thinking = CASES[name]["expect"], [], []
    config = {
        "tools": [{"function": {"name": tool}} for tool in TOOLS],
        "actions": [{"name": tool, "message": "Done."} for tool in TOOLS],
        "decisions": [{"tool": tool, "actions": [tool]} for tool in TOOLS],
        "inference": chat_server.inference,
    }

    def function(tool):
        return lambda arguments: ran.append({"name": tool, "arguments": arguments})

    chat_server.answers = [CASES[name]["sse"]]
    async with Setup(config, {tool: function(tool) for tool in TOOLS}) as run:
        result = await run("Go", events={"on_thinking": thinking.append})
    assert (ran, "".join(thinking), result.success) == (expected["calls"], expected["thinking"], not expected["error"])
    assert result.content.startswith(expected["text"])


NOTE = '{"text":"a"}'
ONE = [("add_note", {"text": "a"})]


@pytest.mark.parametrize(
    ("stream", "calls"),
    [
        (piece("add_note", NOTE[:4], index=0, id="a") + piece("add_note", NOTE[4:], index=0) + DONE, ONE),
        (piece("add_", index=0, id="a") + piece("note", NOTE, index=0) + DONE, ONE),
        (piece("add_note", "{}", index=0, id="a") + piece(None, NOTE, index=0) + DONE, ONE),
        (piece("add_note", NOTE[:4], index=0, id="a") + piece(None, NOTE[4:], index=0, id="b") + DONE, ONE),
        (piece("add_note", NOTE, id="") + piece("add_note", NOTE, id="") + DONE, ONE * 2),
        (piece("list_rooms", "", index=0) + piece("add_note", NOTE, index=0) + DONE, [("list_rooms", {}), *ONE]),
        (piece("add_note", NOTE, index=0, id="a") + piece("add_note", NOTE, index=1, id="a") + DONE, ONE * 2),
        ("\ufeff" + (piece("add_note", NOTE) + chunk(finish="stop")).replace("data: ", "data:").strip(), ONE),
        (piece("add_note", NOTE) + DONE + "data: rubbish\n", ONE),
        (piece("add_note", NOTE, id="a") * 2 + DONE, None),
        (piece("add_note", NOTE) + chunk(finish="length") + DONE, None),
        (piece("add_note", NOTE) + chunk(finish="error") + DONE, None),
        (piece("add_note", '{"text":"do') + "data: {lost\n\n" + piece(None, ' it"}') + DONE, None),
        (piece("add_note", "[1]") + DONE, None),
        (piece("add_note", '{"n":NaN}') + DONE, None),
        (piece("add_note", '{"n":1e999}') + DONE, None),
        (piece("add_note", '{"n":' + "[" * 100 + "]" * 100 + "}") + DONE, None),
        (piece("add_note"), None),
        (piece("add_note", NOTE) + 'event: error\ndata: {"message": "overloaded"}\n\n' + DONE, None),
        (piece(None, NOTE) + DONE, None),
        (piece("ab", index=0) + piece("c", index=0) * 1000 + DONE, None),
    ],
)
def test_more_ways_to_send_calls(stream, calls):
    seen = assemble(stream.encode())
    assert (seen["error"], [tuple(call.values()) for call in seen["calls"]]) == (calls is None, calls or [])


def test_an_answer_may_mention_the_think_tag():
    assert assemble((chunk({"content": "Use a <think> tag."}) + DONE).encode())["text"] == "Use a <think> tag."


def test_content_in_parts():
    parts = [{"type": "thinking", "thinking": [{"type": "text", "text": "Hm"}]}, {"type": "text", "text": "Hi"}]
    seen = assemble((chunk({"content": parts}) + DONE).encode())
    assert (seen["thinking"], seen["text"]) == ("Hm", "Hi")


@given(st.lists(st.sampled_from(["<think>", "</think>", "<", "</", "think", ">", "a"])).map("".join), st.data())
def test_think_tags_do_not_depend_on_the_split(text, data):
    cuts = sorted(data.draw(st.lists(st.integers(0, len(text)))))
    pieces = [text[start:end] for start, end in zip([0, *cuts], [*cuts, len(text)], strict=True)]
    split = "".join(chunk({"content": each}) for each in pieces)
    assert assemble((split + DONE).encode()) == assemble((chunk({"content": text}) + DONE).encode())


@pytest.mark.parametrize("count", ["1e999", "Infinity", "NaN", '"many"'])
def test_a_token_count_that_is_no_number_is_a_model_error(count):
    assert assemble(f'data: {{"usage": {{"prompt_tokens": {count}}}}}\n{DONE}'.encode())["error"]


def test_a_negative_token_count_is_no_count():
    assembler = Assembler()
    list(assembler.feed((chunk(usage={"prompt_tokens": -1, "completion_tokens": 7}) + DONE).encode()))
    assert next(assembler.close()).usage == Usage(0, 7)


def utf16_units(text):
    encoded = text.encode("utf-16-le")
    return [encoded[at : at + 2].decode("utf-16-le", "surrogatepass") for at in range(0, len(encoded), 2)]


@given(st.text('a😀𝄞é"\\'))
def test_characters_that_are_cut_in_two_are_joined_in_each_field(text):
    stream = piece("add_note", index=0) + piece("add_note", index=1)
    for unit in utf16_units(text):
        stream += chunk({"reasoning_content": unit}) + chunk({"content": unit})
    for unit in utf16_units(json.dumps({"text": text}, ensure_ascii=False)):
        stream += piece(None, unit, index=0) + piece(None, unit, index=1)
    calls = [{"name": "add_note", "arguments": {"text": text}}] * 2
    assert assemble((stream + DONE).encode()) == {"text": text, "thinking": text, "calls": calls, "error": False}


async def test_half_a_character_does_not_fail_the_run(chat_server):
    pieces = ["a\ud83d", "b\ude00", "c\ud83d"]
    deltas = [{"content": each, "reasoning_details": [{"text": each}]} for each in pieces]
    chat_server.answers = ["".join(map(chunk, deltas)) + DONE]
    async with Setup({"inference": chat_server.inference}) as run:
        result = await run("Go")
    assert (result.success, result.content) == (True, "a\ufffdb\ufffdc")


@given(st.dictionaries(st.text('a{}"\\'), st.text('a{}"\\') | st.just({"a": {}})), st.booleans())
def test_only_closed_arguments_let_a_new_id_begin_a_call(arguments, twice):
    text = json.dumps(json.dumps(arguments) if twice else arguments)
    first = "".join(piece(None, each, index=0, id=f"id{number}") for number, each in enumerate(text))
    second = piece(None, NOTE, index=0, id="b") + piece("add_note", index=0)
    seen = assemble((piece("add_note", index=0, id="a") + first + second + DONE).encode())
    assert [call["arguments"] for call in seen["calls"]] == [arguments, {"text": "a"}]


KEYS = ["choices", "delta", "content", "tool_calls", "function", "name", "arguments", "index", "id", "usage", "text"]
ANY_JSON = st.recursive(
    st.none() | st.integers() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=3),
)


@given(ANY_JSON, ANY_JSON, ANY_JSON)
def test_any_chunk_gives_an_answer_or_a_model_error(whole, delta, name):
    stream = piece(name, delta) + chunk(delta) + f"data: {json.dumps(whole)}\n" + DONE
    assert all(isinstance(call["name"], str) for call in assemble(stream.encode())["calls"])
