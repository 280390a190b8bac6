import asyncio
import json

import pytest

from brui.errors import ModelError
from brui.syrinx import TextDelta, build_session_record, derive_agent_state
from brui.testing import ManualClock, call
from brui_server import create_app
from tests.support import skip_wait, until
from tests.syrinx.harness import CONFIG, Shop, envelope, open_socket, said, types

PAY = call("pay", amount=3)
QUESTION = "Shall I go ahead with this: Pay (amount: 3)?"
FOLLOWING_UP = [action | {"followUp": True} for action in CONFIG["actions"]]


def state(socket):
    return derive_agent_state((message, 0) for message in socket.messages).state


async def test_a_typed_turn_runs_its_action_and_returns_to_idle(servers):
    shop = await Shop(call("add", item="tea")).serve(servers)
    socket = await shop.connect()
    turn = await socket.ask("Add tea")
    assert types(turn) == [
        *("stt_output", "turn_complete", "agent_tool_call", "tool_call_started", "tool_call_complete"),
        *("agent_tool_result", "agent_chunk", "agent_end", "tts_chunk", "tts_end", "metrics"),
    ]
    assert len({message["turnId"] for message in turn}) == 1
    assert (said(turn), shop.done, socket.frames, state(socket)) == ("Added tea.", ["tea"], [], "idle")
    assert socket.ready["audio"]["supportedInputCodecs"] == ["pcm_s16le", "opus"]
    assert turn[-1]["llmTTFTMs"] == turn[-1]["llmTtftMs"] and "ttfaMs" not in turn[-1]


async def test_the_next_turn_sees_the_calls_of_the_last(servers):
    shop = await Shop(call("add", item="tea"), "One tea.", "Bye.").serve(servers)
    socket = await shop.connect()
    for text in ("Add tea", "What do I have?", "Thanks"):
        await socket.ask(text)
    assert [role for role, _ in shop.history] == ["user", "assistant", "tool", "assistant", "user", "assistant", "user"]
    assert shop.history[3:6] == [("assistant", "Added tea."), ("user", "What do I have?"), ("assistant", "One tea.")]


BAD_MESSAGES = [
    *("", "{", "[]", "null", '{"type": 5}', '{"type": "pong"}', "[" * 5000),
    *('{"type": "text"}', '{"type": "text", "text": " "}', '{"type": "text", "text": 5}'),
    '{"type": "text", "text": "\\ud800"}',
    json.dumps({"type": "text", "text": "x" * 100_001}),
    '{"type": "audio", "audio": "!", "sampleRateHz": 16000}',
    '{"type": "audio", "audio": "é", "sampleRateHz": 16000}',
    '{"type": "audio", "audio": "AAAA", "sampleRateHz": 0}',
    '{"type": "playout_progress", "playedOutMs": NaN}',
    '{"type": "brui_options", "mode": "Info"}',
    *(b"", b"\0\0", b"SYRXA1\n\xff\xff\xff\xff", envelope(b"\0"), envelope(b"\0\0", byteLength=4)),
    *(envelope(b"\0\0", encoding="opus"), envelope(b"\0\0", channels=2), envelope(b"\0\0", durationMs=20)),
]


async def test_a_bad_message_gets_an_error_and_the_conversation_goes_on(servers):
    socket = await (await Shop("Hello.").serve(servers)).connect()
    for frame in BAD_MESSAGES:
        await socket.connection.send(frame)
        [error] = await socket.read_to("error")
        assert (error["component"], error["category"]) == ("transport", "invalid_input")
    await socket.send("ping")
    await socket.send("codec_capability", downlinkEncoding="opus")
    await socket.send("client_interrupt")
    assert types(await socket.ask("Hi"))[0] == "stt_output"


async def test_a_failed_turn_gets_an_error_without_its_cause(servers):
    shop = await Shop(ModelError("key=hunter2"), call("broken", item="x"), "Hello.").serve(servers)
    socket = await shop.connect()
    failed = await socket.ask("Hi")
    assert "error" in types(failed) and said(failed).endswith("Nothing was done.") and state(socket) == "idle"
    broken = await socket.ask("Break")
    assert "tool_call_failed" in types(broken) and said(broken).startswith("Failed: ")
    assert said(await socket.ask("Hi")) == "Hello."
    assert "hunter2" not in json.dumps(socket.messages)


async def test_a_reasoner_that_lets_a_cancellation_out_fails_only_its_turn(servers):
    class Careless:
        async def stream(self, turn):
            yield TextDelta("One moment.")
            raise asyncio.CancelledError

    http = await servers.serve(create_app(reasoner=Careless(), public="loopback"))
    socket = await open_socket(servers, f"{http.base_url}/ws".replace("http", "ws"), {})
    assert types(await socket.ask("Hi"))[-5:] == ["error", "agent_end", "tts_chunk", "tts_end", "metrics"]


async def test_a_slow_action_gets_the_delayed_cue_once(servers):
    shop = await Shop(call("slow", item="a seat"), clock=(clock := ManualClock())).serve(servers, {"delayedCueMs": 30})
    socket = await shop.connect()
    await socket.send("text", text="Book")
    await skip_wait(clock, 0.03)
    assert (await socket.next("tool_call_delayed"))["afterMs"] == 30
    shop.release.set()
    assert types(await socket.read_to("metrics"))[:2] == ["tool_call_complete", "agent_tool_result"]


@pytest.mark.parametrize("interrupts", [True, False])
async def test_an_interrupted_action_finishes_once_and_stays_in_the_history(servers, interrupts):
    shop = await Shop([call("slow", item="a seat"), call("add", item="tea")], "It is booked.").serve(servers)
    socket = await shop.connect()
    await socket.send("text", text="Book")
    first = (await socket.next("tool_call_started"))["turnId"]
    if interrupts:
        await socket.send("client_interrupt", assistantContextId=first)
    await socket.send("text", text="Did it work?")
    assert types(await socket.read_to("agent_interrupted")) == ["tool_call_failed", "audio_clear", "agent_interrupted"]
    shop.release.set()
    second = await socket.read_to("metrics")
    assert said(second) == "It is booked." and first not in {message["turnId"] for message in second}
    assert shop.done == ["a seat"]
    assert [role for role, _ in shop.history] == ["user", "assistant", "tool", "tool", "user"]
    assert shop.history[2] == ("tool", "ticket 7")


async def test_a_turn_superseded_while_the_model_thinks_keeps_its_sentence(servers):
    shop = await Shop(lambda request: asyncio.Event().wait(), "Hello.").serve(servers)
    socket = await shop.connect()
    await socket.send("text", text="First")
    await until(lambda: shop.model.requests)
    assert "agent_interrupted" in types(await socket.ask("Second"))
    assert shop.history == [("user", "First"), ("user", "Second")]


@pytest.mark.parametrize("answer", ["yes", "Yes, please!", "OK, go ahead.", "Yes, that's right"])
async def test_a_clear_yes_approves(servers, answer):
    shop = await Shop(PAY, "Bye.").serve(servers)
    socket = await shop.connect()
    question = await socket.ask("Pay")
    assert said(question) == "Shall I go ahead with this: Pay (amount: 3)?" and "agent_tool_call" not in types(question)
    assert said(await socket.ask(answer)) == "Paid 3."
    await socket.ask(answer)
    assert shop.done == [3]
    assert shop.history == [
        ("user", "Pay"),
        shop.history[1],
        ("tool", "Done."),
        ("assistant", "Paid 3."),
        ("user", answer),
    ]


@pytest.mark.parametrize("first", ["text", "card"])
async def test_a_second_yes_leaves_the_first_alone(servers, first):
    shop = await Shop([PAY, call("slow", item="a seat"), call("add", item="tea")]).serve(servers)
    socket = await shop.connect(brui=1)
    turn_id = (await socket.ask("Pay"))[-1]["turnId"]
    await (
        socket.send("text", text="yes") if first == "text" else socket.send("brui_answer", turnId=turn_id, approve=True)
    )
    await socket.send("text", text="Yes!")
    await until(lambda: shop.done)
    await socket.send("text", text="ok")
    await socket.barrier()
    shop.release.set()
    await until(lambda: len(socket.of("metrics")) == len(socket.of("turn_complete")) == 4)
    assert (shop.done, len(shop.model.requests), socket.of("agent_interrupted")) == ([3, "a seat", "tea"], 1, [])
    assert state(socket) == "idle"


async def test_a_second_yes_does_not_answer_the_next_question(servers):
    shop = await Shop([PAY, call("slow", item="a seat")], call("pay", amount=9), actions=FOLLOWING_UP).serve(servers)
    socket = await shop.connect()
    await socket.ask("Pay twice")
    for _ in range(2):
        await socket.send("text", text="yes")
    await socket.barrier()
    shop.release.set()
    assert said(await socket.read_to("metrics") + await socket.read_to("metrics")).endswith("(amount: 9)?")
    assert shop.done == [3, "a seat"]
    await socket.ask("yes")
    assert shop.done == [3, "a seat", 9]


async def test_a_no_after_a_yes_still_stops_the_rest(servers):
    shop = await Shop([PAY, call("slow", item="a seat"), call("add", item="tea")], "Stopped.").serve(servers)
    socket = await shop.connect()
    await socket.ask("Pay")
    await socket.send("text", text="yes")
    await until(lambda: len(socket.of("tool_call_started")) == 2)
    await socket.send("text", text="no")
    await socket.next("agent_interrupted")
    shop.release.set()
    await socket.next("metrics")
    assert shop.done == [3, "a seat"]


@pytest.mark.parametrize(
    ("locale", "text", "rest"),
    [("en", "Yes, that one", ["tea"]), ("en", "OK, stop!", []), ("de", "Ja, den da", ["tea"]), ("de", "OK, halt!", [])],
)
async def test_an_unclear_yes_after_a_yes_leaves_the_plan_alone(servers, locale, text, rest):
    plan = [PAY, call("slow", item="a seat"), call("add", item="tea")]
    shop = await Shop(plan, "Fine.", phrases={"locale": locale}).serve(servers)
    socket = await shop.connect()
    await socket.ask("Pay")
    await socket.send("text", text="yes")
    await until(lambda: len(socket.of("tool_call_started")) == 2)
    await socket.send("text", text=text)
    await socket.barrier()
    shop.release.set()
    await until(lambda: len(shop.model.requests) == 2)
    assert shop.done == [3, "a seat", *rest]


async def test_a_no_declines_without_asking_the_model(servers):
    shop = await Shop(PAY).serve(servers)
    socket = await shop.connect()
    await socket.ask("Pay")
    assert "not approved" in said(await socket.ask("No, thanks."))
    assert (shop.done, len(shop.model.requests)) == ([], 1)


@pytest.mark.parametrize("answer", ["Add tea", "yes, but add tea instead", "yesterday", "not ok"])
async def test_anything_else_declines_and_is_a_new_request(servers, answer):
    shop = await Shop(PAY, call("add", item="tea"), "What for?").serve(servers)
    socket = await shop.connect()
    await socket.ask("Pay")
    assert said(await socket.ask(answer)) == "Not done: Pay. Added tea."
    assert "declined" in shop.history[2][1]
    assert said(await socket.ask("yes")) == "What for?"
    assert shop.done == ["tea"] and [role for role, _ in shop.history].count("tool") == 2


async def test_a_yes_sent_before_the_question_does_not_approve(servers):
    shop = await Shop(PAY, repeat=True).serve(servers)
    for _ in range(5):
        socket = await shop.connect()
        await socket.send("text", text="Pay")
        await socket.send("text", text="yes")
        await socket.read_to("metrics")
    assert shop.done == []


async def test_a_yes_does_not_approve_a_question_that_was_lost_with_the_socket(servers):
    go = asyncio.Event()

    async def later(request):
        await go.wait()
        return PAY

    shop = await Shop(later).serve(servers)
    first = await shop.connect()
    await first.send("text", text="Pay")
    turn_id = (await first.next("turn_complete"))["turnId"]
    await first.close()
    go.set()

    async def is_asked():
        return (await shop.run.get(turn_id)).status == "suspended"

    await until(is_asked)
    second = await shop.connect(sessionId=first.ready["sessionId"])
    assert said(await second.read_to("metrics")) == QUESTION
    assert (said(await second.ask("yes")), shop.done) == (QUESTION, [])
    assert said(await second.ask("yes")) == "Paid 3."


async def test_a_yes_that_comes_while_the_model_plans_waits_for_the_question(servers):
    go = asyncio.Event()

    async def later(request):
        await go.wait()
        return PAY

    shop = await Shop(later).serve(servers)
    socket = await shop.connect(brui=1)
    for text in ("Pay", "yes"):
        await socket.send("text", text=text)
    await socket.barrier()
    go.set()
    assert [said(await socket.read_to("metrics")) for _ in range(2)] == [QUESTION, QUESTION]
    assert shop.done == []
    assert said(await socket.ask("yes")) == "Paid 3."


async def test_a_question_outlasts_an_unclear_yes(servers):
    shop = await Shop(PAY).serve(servers)
    socket = await shop.connect()
    await socket.ask("Pay")
    assert (said(await socket.ask("yes?")), shop.done) == (f"Sorry, was that a yes or a no? {QUESTION}", [])
    assert said(await socket.ask("yes")) == "Paid 3."


async def test_two_hundred_conversations_lose_nothing(servers):
    shop = await Shop(lambda request: call("add", item=request.sentence), repeat=True).serve(servers)

    async def converse(number):
        socket = await shop.connect()
        for turn in range(3):
            await socket.ask(f"item {number} {turn}")
        return [turn.agent_text for turn in build_session_record((m, 0) for m in socket.messages).turns]

    replies = await asyncio.gather(*map(converse, range(200)))
    assert replies == [[f"Added item {number} {turn}." for turn in range(3)] for number in range(200)]
    assert len(shop.done) == len(set(shop.done)) == 600
