import asyncio
from dataclasses import asdict

import pytest

from brui.errors import ModelError
from brui.syrinx import (
    Error,
    Finish,
    ReasonerTurn,
    Resume,
    Suspended,
    TextDelta,
    ToolCall,
    ToolResult,
    from_brui,
)
from brui.testing import ManualClock, call
from brui_server import create_app
from tests.server.servers import KEY
from tests.support import skipping_waits, until
from tests.syrinx.harness import Shop, open_socket, said, types

TEA = call("add", item="tea")


async def parts_of(shop, text, **turn):
    return [part async for part in from_brui(shop.run).stream(ReasonerTurn(text, **turn))]


async def test_parts_come_the_moment_they_arise():
    shop = Shop(["One moment.", call("slow", item="a seat")])
    history = [{"role": "user", "content": "Hi"}, {"role": "assistant", "content": "Hello."}]
    parts = []
    async for part in from_brui(shop.run).stream(ReasonerTurn("Book", history)):
        parts.append(part)
        if part.type == "tool-call":
            assert not shop.done
            shop.release.set()
    tool_id = parts[2].tool_id
    assert parts == [
        *(TextDelta("One"), TextDelta(" moment.")),
        *(ToolCall(tool_id, "slow", {"item": "a seat"}), ToolResult(tool_id, "slow", "ticket 7")),
        *(TextDelta(" Booked a seat."), Finish("stop", "One moment. Booked a seat.")),
    ]
    assert shop.history == [("user", "Hi"), ("assistant", "Hello."), ("user", "Book")]
    assert asdict(parts[-1]) == {"reason": "stop", "text": "One moment. Booked a seat.", "type": "finish"}


async def test_a_failed_model_is_an_error_and_a_failed_action_is_a_result():
    shop = Shop(ModelError("It is down."), call("broken", item="x"))
    error = (await parts_of(shop, "Hi"))[-1]
    assert (error.type, str(error.cause), error.recoverable) == ("error", "It is down.", True)
    _, result, _, finish = await parts_of(shop, "Break")
    assert result.failed and "hunter2" not in result.result and finish.text.startswith("Failed")


@pytest.mark.parametrize(("data", "done"), [("Yes.", [3]), (True, [3]), ("no", []), (False, []), (None, []), (1, [])])
async def test_a_suspended_run_is_resumed_with_the_answer(data, done):
    shop = Shop(call("pay", amount=3))
    question = (await parts_of(shop, "Pay"))[-1]
    assert question.type == "suspended" and question.payload[0]["arguments"] == {"amount": 3}
    assert (await parts_of(shop, "", resume=Resume(question.run_id, data)))[-1].type == "finish"
    assert shop.done == done


@pytest.mark.parametrize("moment", ["tool-call", "tool-result"])
async def test_the_signal_stops_the_run_between_calls(moment):
    shop, signal = Shop([TEA, call("add", item="jam")]), asyncio.Event()
    kinds = []
    async for part in from_brui(shop.run).stream(ReasonerTurn("Add both", signal=signal)):
        kinds.append(part.type)
        if part.type == moment:
            signal.set()
    assert (kinds, shop.done) == (["tool-call", "tool-result", "finish"], ["tea"])
    shop.model.answers.append(TEA)
    assert [part.type for part in await parts_of(shop, "Again", signal=signal)] == ["finish"]
    assert shop.done == ["tea"]


class Scripted:
    """Each attempt is a list of parts, exceptions to raise and events to wait for. It ignores the signal."""

    def __init__(self, *attempts):
        self.attempts = list(attempts)
        self.turns = []
        self.clock = ManualClock()

    async def stream(self, turn):
        self.turns.append(turn)
        for part in self.attempts.pop(0):
            if isinstance(part, Exception):
                raise part
            if isinstance(part, asyncio.Event):
                await part.wait()
            else:
                yield part

    async def connect(self, servers, **settings):
        app = create_app(reasoner=self, api_key=KEY, config={"conversations": settings}, clock=self.clock)
        http = await servers.serve(app)
        return await open_socket(servers, f"ws://127.0.0.1:{http.base_url.port}/ws")


HELLO = [TextDelta(""), TextDelta("Hello."), Finish()]
CALL = ToolCall("t1", "look", {"for": float("nan")})
BUSY = Error(RuntimeError("key=hunter2"), recoverable=True)


async def test_the_bridge_keeps_the_history_of_any_reasoner(servers):
    reasoner = Scripted([TextDelta("Looking."), CALL, ToolResult("t1", "look", "found"), *HELLO], HELLO)
    socket = await reasoner.connect(servers)
    await socket.ask("Find it")
    await socket.ask("Thanks")
    history = reasoner.turns[1].messages
    assert [(message["role"], message["content"]) for message in history] == [
        *(("user", "Find it"), ("assistant", "Looking."), ("tool", "found"), ("assistant", "Hello.")),
    ]
    assert history[1]["tool_calls"][0]["id"] == history[2]["tool_call_id"] == "t1"


@pytest.mark.parametrize(
    ("script", "tries", "fails"),
    [
        ([[BUSY], [BUSY], HELLO], 3, False),
        ([[BUSY], [BUSY], [BUSY]], 3, True),
        ([[TextDelta("Hel"), BUSY]], 1, True),
        ([[CALL, BUSY]], 1, True),
        ([[Error(RuntimeError("key=hunter2"))]], 1, True),
        ([[CALL, RuntimeError("key=hunter2")]], 1, True),
        ([[CALL, Finish("tool")]], 1, True),
        ([[]], 1, True),
        ([["not a part"]], 1, True),
        ([[CALL, asyncio.Event()]], 1, True),
    ],
)
async def test_it_retries_only_what_has_had_no_effect_and_survives_the_rest(servers, script, tries, fails):
    reasoner = Scripted(*script, HELLO)
    socket = await reasoner.connect(servers, reasonerTimeoutMs=400)
    turn = await skipping_waits(reasoner.clock, socket.ask("Hi"), 0.5)
    assert (len(reasoner.turns), "error" in types(turn)) == (tries, fails) and "hunter2" not in str(turn)
    assert len(socket.of("tool_call_started")) == len(socket.of("tool_call_failed"))
    assert said(await socket.ask("Again")) == "Hello."


async def test_a_burst_of_text_is_joined_in_order_and_none_of_it_waits(servers):
    words, go_on = [TextDelta(f"{number} ") for number in range(1000)], asyncio.Event()
    text = "".join(word.text for word in words)
    socket = await Scripted([*words, CALL, *words, go_on, *words, Finish()]).connect(servers)
    await socket.send("text", text="Count")
    assert said(await socket.read_to("agent_tool_call")) == text
    await until(lambda: said(socket.messages) == text * 2)
    go_on.set()
    await socket.read_to("agent_end")
    assert said(socket.messages) == text * 3 and len(socket.of("agent_chunk")) < 30


async def test_the_next_turn_resumes_a_suspended_reasoner(servers):
    reasoner = Scripted([CALL, Suspended("run-1", "Are you sure?")], HELLO, HELLO)
    socket = await reasoner.connect(servers)
    assert said(await socket.ask("Look")) == "Are you sure?" and len(socket.of("tool_call_complete")) == 1
    await socket.ask("why not")
    await socket.ask("Thanks")
    assert [turn.resume for turn in reasoner.turns] == [None, Resume("run-1", "why not"), None]


async def test_a_reasoner_that_ignores_the_signal_is_stopped_once_its_tool_is_done(servers):
    finished = asyncio.Event()
    reasoner = Scripted(
        [CALL, finished, ToolResult("t1", "look", "found"), TextDelta("Unsaid"), asyncio.Event()], HELLO
    )
    socket = await reasoner.connect(servers)
    await socket.send("text", text="Look")
    await socket.next("tool_call_started")
    await socket.send("text", text="Well?")
    await until(reasoner.turns[0].signal.is_set)
    reasoner.clock.advance(1)
    await socket.barrier()
    finished.set()
    assert said(await skipping_waits(reasoner.clock, socket.read_to("metrics"), 0.5)) == "Hello."
    assert [message["content"] for message in reasoner.turns[1].messages] == ["Look", None, "found"]
