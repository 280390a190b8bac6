import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openai.types.chat import ChatCompletionMessage
from openai.types.responses import ResponseFunctionToolCall, ResponseOutputMessage, ResponseReasoningItem

import brui
from brui.runtime.journal.history import read_history
from brui.testing import ScriptedModel

CALL = {"id": "c1", "type": "function", "function": {"name": "find", "arguments": '{"item":"tea"}'}}
USER, RESULT = {"role": "user", "content": "Tea?"}, {"role": "tool", "tool_call_id": "c1", "content": "2"}
PLAIN = [
    USER,
    {"role": "assistant", "content": None, "tool_calls": [CALL]},
    RESULT,
    {"role": "assistant", "content": "Two."},
]
CALLING = ChatCompletionMessage(role="assistant", tool_calls=[CALL], annotations=[])
SAID = {"type": "output_text", "text": "Two.", "annotations": []}


async def sent(history, **config):
    model = ScriptedModel("Fine.")
    result = await brui.Setup(config, model=model)("And?", {"conversation_history": history})
    json.dumps(result.messages)
    return model.requests[0].messages[1:-1]


@pytest.mark.parametrize(
    "history",
    [
        [USER, CALLING, RESULT, ChatCompletionMessage(role="assistant", content="Two.")],
        [USER, CALLING.model_dump(), RESULT, ChatCompletionMessage(role="assistant", refusal="Two.")],
        [USER, {"role": "assistant", "tool_calls": CALLING.tool_calls}, RESULT | {"content": 2}, PLAIN[3]],
        [
            {"role": "user", "content": [{"type": "input_text", "text": "Tea?"}]},
            ResponseReasoningItem(id="r", type="reasoning", summary=[], encrypted_content="sealed"),
            ResponseFunctionToolCall(type="function_call", call_id="c1", **CALL["function"]),
            {"type": "function_call_output", "call_id": "c1", "output": "2"},
            ResponseOutputMessage(id="m", type="message", role="assistant", status="completed", content=[SAID]),
        ],
        [
            USER,
            {
                "role": "assistant",
                "content": [
                    {"type": "thinking", "thinking": "Hm.", "signature": "signed"},
                    {"type": "tool_use", "id": "c1", "name": "find", "input": {"item": "tea"}},
                ],
            },
            {"role": "user", "content": [{"type": "tool_result", "tool_use_id": "c1", "content": "2"}]},
            {"type": "message", "id": "m", "role": "assistant", "content": [{"type": "text", "text": "Two."}]},
        ],
    ],
    ids=["chat objects", "dumped", "objects inside", "responses", "anthropic"],
)
async def test_each_sdks_history_is_the_same_to_the_model(history):
    assert await sent(history) == PLAIN


def with_a_picture(text, size):
    picture = {"type": "image_url", "image_url": {"url": "data:image/png;base64," + "A" * size}}
    return {"role": "user", "content": [{"type": "text", "text": text}, picture]}


async def test_words_go_before_pictures_and_the_latest_picture_before_the_others():
    history = [with_a_picture("Room 512.", 60_000), with_a_picture("A lamp.", 60_000), with_a_picture("Look.", 150_000)]
    assert [each["content"] for each in await sent(history)] == [
        "Room 512.\n[A picture was left out.]",
        history[1]["content"],
        "Look.\n[A picture was left out.]",
    ]


SIZES = st.sampled_from([1, 100, 3000, 50_000])
TEXTS = SIZES.map(lambda size: 'a "b" ' * size)


def calling(text, count):
    arguments = json.dumps({"id": 7, "text": text})
    calls = [{**CALL, "id": f"c{at}", "function": {"name": "save", "arguments": arguments}} for at in range(count)]
    results = [{"role": "tool", "tool_call_id": call["id"], "content": text} for call in calls]
    return [{"role": "assistant", "reasoning_content": text, "tool_calls": calls}, *results]


PIECES = st.one_of(
    st.builds(lambda role, text: [{"role": role, "content": text}], st.sampled_from(["user", "system"]), TEXTS),
    TEXTS.map(lambda text: [{"role": "assistant", "content": [{"type": "text", "text": text}] * 2}]),
    SIZES.map(lambda size: [with_a_picture("See.", size)]),
    st.builds(calling, TEXTS, st.integers(1, 3)),
    st.just(calling("a", 1) * 40),
)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(PIECES, max_size=5))
def test_the_limit_holds_for_every_kind_of_message(pieces):
    history = [USER, *(message for piece in pieces for message in piece)]
    kept = read_history(history, 5000)
    assert len(json.dumps(kept, separators=",:")) <= 5000
    assert any(each["role"] == "user" for each in kept)
    calls = [call for each in kept for call in each.get("tool_calls", ())]
    assert [call["id"] for call in calls] == [each["tool_call_id"] for each in kept if each["role"] == "tool"]
    assert all(isinstance(json.loads(call["function"]["arguments"]), dict) for call in calls)
