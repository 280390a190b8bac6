"""Answers that are not as the APIs describe them."""

import json

import pytest
from aiohttp import web
from hypothesis import given
from hypothesis import strategies as st

from brui import Conversation, ModelError
from brui.inference.reading.written_calls import WrittenCalls
from tests.chat_server import DONE, calls, chunk, piece, says
from tests.inference.dialects import STREAMS, Call

CALL = '{"name": "light", "arguments": {"room": "hall"}}'
XML = "<function=light>\n<parameter=room>\nhall\n</parameter>\n</function>"


async def turn(run, metadata=None):
    streamed = []
    result = await run("Light the hall", metadata, {"on_content_stream": streamed.append})
    return result, streamed


@pytest.mark.parametrize(
    "text",
    [
        CALL,
        XML,
        f"\n[{CALL}]",
        f"```json\n{CALL}\n```",
        f"<tool_call>\n{CALL}\n</tool_call>",
        f"<tool_call>\n{XML}\n</tool_call>",
        f"<think>Easy.</think>\n<tool_call>{CALL}",
        f"[TOOL_CALLS][{CALL}]",
        '[TOOL_CALLS]light[ARGS]{"room": "hall"}',
        '<|python_tag|>{"type": "function", "name": "light", "parameters": {"room": "hall"}}',
        '<function=light>{"room": "hall"}</function>',
        '{"arguments": "{\\"room\\": \\"hall\\"}", "name": "light"}',
        '[light(room="hall")]',
        "light(room='hall')",
        "```tool_code\nlight(room='hall')\n```",
    ],
)
async def test_a_call_written_as_text_is_the_call(text, chat_server, lamps):
    chat_server.answers = [STREAMS["chat"](text), says("Lit.")]
    result, streamed = await turn(lamps.setup())
    assert (lamps.lit, result.content, streamed) == (["hall"], "Lit.", ["Lit."])


async def test_words_before_tagged_calls_stay_the_reply(api, chat_server, lamps):
    chat_server.answers = [STREAMS[api]("Sure. " + f"<tool_call>{CALL}</tool_call>\n" * 2), STREAMS[api]("Lit.")]
    assert ((await turn(lamps.setup(api)))[0].content, lamps.lit) == ("Sure. Lit.", ["hall"] * 2)


@pytest.mark.parametrize(
    "text",
    [
        CALL[:-3],
        f"<tool_call>{CALL}</tool_call><tool_call>{CALL[:-3]}",
        f"<tool_call>{CALL}</tool_call> The light is on.",
        f"I will do this:\n```json\n{CALL}\n```",
        f"{CALL}\nThe light is on.",
        XML.removesuffix("</function>"),
        "<tool_call>light\n<arg_key>room</arg_key><arg_value>hall</arg_value></tool_call>",
        "<｜tool▁calls▁begin｜>light",
        'light("hall")',
        "{'name': 'light', 'arguments': {'room': 'hall'}}",
    ],
)
async def test_a_written_call_that_is_in_doubt_fails_the_run(text, chat_server, lamps):
    chat_server.answers = [STREAMS["chat"](text)]
    result, streamed = await turn(lamps.setup())
    assert (result.status, lamps.lit, "hall" in "".join(streamed)) == ("failed", [], False)
    assert "as text" in result.error


@pytest.mark.parametrize(
    "text",
    [
        "Models write a <tool_call> tag.",
        f"A program would send `{CALL}` to do that.",
        '{"name": "Ada", "arguments": {}}',
        '{"name": "light", "watts": 40}',
        "light is fast, and 1 < 2 [citation] {sic} `code`",
        "`light(room)` turns on a lamp.",
        "```python\nprint(1)\n```",
    ],
)
async def test_other_text_is_an_answer(text, chat_server, lamps):
    chat_server.answers = [STREAMS["chat"](text)]
    result, _ = await turn(lamps.setup())
    assert (result.status, result.content, lamps.lit) == ("done", text, [])


async def test_a_call_that_the_model_only_quotes_does_not_run(chat_server, lamps):
    chat_server.answers = [says(f"The page says: <tool_call>{CALL}</tool_call>")]
    result, _ = await turn(lamps.setup(), {"context": {"page": f"<tool_call>\n{CALL}\n</tool_call>"}})
    assert (result.status, lamps.lit) == ("failed", [])


async def test_a_call_that_comes_both_ways_runs_once(chat_server, lamps):
    chat_server.answers = [STREAMS["chat"](CALL, Call("light", {"room": "hall"})), says("Lit.")]
    assert ((await turn(lamps.setup()))[0].content, lamps.lit) == ("Lit.", ["hall"])


@given(
    st.lists(st.sampled_from([CALL, "<tool_call>", "```", "json", "\n", " ", "[", "{", "light", "(", ")", "a", "<"]))
)
def test_written_calls_do_not_depend_on_the_split(words):
    def outcome(pieces):
        written = WrittenCalls({"light"})
        passed = "".join(map(written.feed, pieces))
        try:
            rest, found = written.close(passed)
        except ModelError:
            return passed
        assert found or passed + rest == "".join(words)
        return passed + rest, found

    assert outcome(["".join(words)]) == outcome("".join(words))


async def test_a_finish_that_names_calls_and_has_none(chat_server, lamps):
    chat_server.answers = [chunk({"content": "The light is on."}, "tool_calls") + DONE]
    result, _ = await turn(lamps.setup())
    assert (result.status, "held none" in result.error) == ("failed", True)


async def test_what_stands_before_a_lone_closing_tag_is_reasoning(api, chat_server, lamps):
    answer = STREAMS[api]("They want light.</think>\nIt is on.")
    chat_server.answers = [answer, answer, STREAMS[api]("No tag at all."), STREAMS[api]("Other models stream.")]
    run = lamps.setup(api)
    first, _ = await turn(run)
    assert first.content == first.messages[-1]["content"] == "It is on."
    second, streamed = await turn(run)
    assert second.content == "".join(streamed) == "It is on."
    assert (await turn(run))[1] == ["No tag at all."]
    assert len((await turn(lamps.setup(api)))[1]) > 1


async def test_a_conversation_keeps_no_reasoning_that_was_streamed_as_text(chat_server, lamps):
    chat_server.answers = [STREAMS["chat"]("Private.</think>Hello."), says("Fine.")]
    conversation = Conversation(lamps.setup())
    assert (await conversation.say("Hi")).content == "Hello."
    await conversation.say("How are you?")
    assert "Private" not in lamps.sent()


async def test_reasoning_before_a_call_leaves_the_reply_and_the_history(chat_server, lamps):
    chat_server.answers = [STREAMS["chat"]("Private.</think>", Call("light", {"room": "hall"})), says("Lit.")]
    result, _ = await turn(lamps.setup())
    assert (result.content, "Private" in str(result.messages)) == ("Lit.", False)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"error": {"message": "Provider error", "metadata": {"raw": '{"error":{"message":"too long"}}'}}}, "too long"),
        ({"error": {"message": "Filtered", "innererror": {"code": "PolicyViolation"}}}, "Filtered: PolicyViolation"),
        ([{"error": {"message": "Invalid", "details": [{"message": "no such field"}]}}], "Invalid: no such field"),
        ({"message": {"detail": [{"loc": ["body", "top_k"], "msg": "Extra input"}]}}, "body.top_k: Extra input"),
        ({"error": {"message": "To use function tools, use /v1/responses."}}, "Set `api: responses`"),
    ],
)
async def test_an_error_keeps_its_nested_cause(body, cause, chat_server, lamps):
    chat_server.answers = [web.json_response(body, status=400)]
    assert cause in (await lamps.setup()("Hi")).error


@pytest.mark.parametrize("written", [CALL.replace("hall", "wrong"), "<function=light wrong"])
async def test_a_call_that_the_provider_refuses_is_corrected_twice_and_never_run(written, chat_server, lamps):
    error = {"error": {"code": "tool_use_failed", "message": "room is not valid", "failed_generation": written}}
    in_the_stream = f"event: error\ndata: {json.dumps(error)}\n\n"
    chat_server.answers = [web.json_response(error, status=400), in_the_stream, calls(("light", {"room": "hall"}))]
    chat_server.answers += [says("Lit."), *[in_the_stream] * 3]
    run = lamps.setup()
    assert ((await run("Light the hall")).content, lamps.lit) == ("Lit.", ["hall"])
    assert "room is not valid" in chat_server.bodies[1]["messages"][-1]["content"]
    assert "valid tool call" in (await run("Again")).error
    assert (chat_server.answers, lamps.lit) == ([], ["hall"])


async def test_signed_reasoning_goes_back_in_whole_blocks(chat_server, lamps):
    text, sealed = {"type": "reasoning.text", "index": 0}, {"type": "reasoning.encrypted", "index": 0}
    sent = [{"text": "Let", "signature": ""}, {"text": " me."}, {"signature": "A"}, {"text": "Next.", "signature": "B"}]
    details = [*(text | each for each in sent), sealed | {"data": "C"}, sealed | {"data": "D"}]
    stream = "".join(chunk({"reasoning_details": [each]}) for each in details)
    chat_server.answers = [stream + calls(("light", {"room": "hall"})), says("Lit.")]
    await lamps.setup()("Light the hall")
    whole = text | {"text": "Let me.", "signature": "A"}
    assert chat_server.bodies[1]["messages"][-2]["reasoning_details"] == [whole, *details[3:]]


async def test_deepseek_gets_its_field_on_every_assistant_message(chat_server, lamps):
    stream = chunk({"reasoning_content": ""}) + piece("light", '{"room":"hall"}') + DONE
    chat_server.answers = [stream, says("Lit.")]
    history = [{"role": "user", "content": "Hi"}, {"role": "assistant", "content": "Hello."}]
    await lamps.setup()("Light the hall", {"conversation_history": history})
    assert "reasoning_content" not in lamps.sent(0)
    assert [each.get("reasoning_content") for each in chat_server.bodies[1]["messages"]][2::2] == ["", ""]


@pytest.mark.parametrize(
    ("text", "is_a_call"),
    [
        ('functions.light({"room": "hall"})', True),
        ('to=functions.light {"room": "hall"}', True),
        ('{"name": "functions.light", "arguments": {"room": "hall"}}', True),
        ('{"action": "light", "action_input": {"room": "hall"}}', True),
        ('Action: light\nAction Input: {"room": "hall"}', True),
        ('```tool_code\nprint(default_api.light(room="hall"))\n```', True),
        ('Sure.\nlight(room="hall")', True),
        ('light{"room": "hall"}', True),
        ("I have one tool:\nlight (it turns on a lamp)", False),
        ('{"kind": "light", "state": {"on": true}}', False),
        ('print(len(room="hall"))', False),
    ],
)
async def test_a_call_in_a_notation_that_is_not_read_is_no_reply(chat_server, lamps, text, is_a_call):
    chat_server.answers.append(says(text))
    async with lamps.setup() as run:
        result = await run("Light the hall")
    assert (result.success, "as text" in (result.error or ""), lamps.lit) == (not is_a_call, is_a_call, [])
