"""Well-formed and damaged messages in any order, on a real socket."""

import asyncio
import json
import logging
import os
import random

import pytest

from brui.testing import call
from tests.syrinx.harness import SPEECH, Shop, engines, envelope, said  # noqa: F401

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "300"))
ODD = [None, True, 0, -1, 1.5, 10**400, float("inf"), float("nan"), "", "\0", "\ud83d", "x" * 300, [], {}, [[]], [{}]]


def some_message(rng, socket):
    turn = rng.choice(socket.of("brui_turn")[-2:] or [{"turn": {"id": "none", "steps": []}}])["turn"]
    edits = [{"id": step["id"], "arguments": {"amount": 4}} for step in turn["steps"]]
    return rng.choice(
        [
            {"type": "text", "text": rng.choice(["Pay", "Pay", "yes", "no"])},
            {"type": "brui_answer", "turnId": turn["id"], "approve": rng.choice([True, False, edits, edits])},
            {"type": "brui_undo", "turnId": turn["id"]},
            {"type": "brui_options", "mode": "Act", "context": {"page": 1}, "clientTools": ["wipe"], "speak": "auto"},
            {"type": "brui_tool_result", "callId": "none", "outcome": "done", "result": 1},
            {"type": "client_interrupt", "contextId": turn["id"]},
            {"type": "playout_progress", "contextId": turn["id"], "playedOutMs": 5, "complete": True},
            {"type": "audio", "audio": "AAAAAA==", "sampleRateHz": rng.randrange(4000, 384_000)},
        ]
    )


def damaged(rng, value):
    """One value, at any depth, is replaced."""
    if not (value and isinstance(value, dict | list)) or rng.random() < 0.1:
        return rng.choice(ODD)
    key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    value[key] = damaged(rng, value[key])
    return value


@pytest.mark.usefixtures("engines")
@pytest.mark.parametrize("seed", range(3))
async def test_no_message_breaks_the_conversation(servers, caplog, seed):
    rng = random.Random(seed)
    shop = await Shop(call("pay", amount=3), repeat=True, **SPEECH).serve(servers)
    socket = await shop.connect(brui=1)
    for _ in range(ROUNDS):
        message = some_message(rng, socket)
        if rng.random() < 0.1:
            frame = envelope(rng.randbytes(rng.randrange(9)), sequence=rng.choice(ODD))
        else:
            frame = json.dumps(damaged(rng, message) if rng.random() < 0.5 else message)
        await socket.connection.send(frame)
        await asyncio.sleep(0.002)
    await socket.send("ping")
    await socket.next("brui_pong")
    assert shop.done and all(type(amount) is int for amount in shop.done)
    assert [each.getMessage() + str(each.exc_info) for each in caplog.records if each.levelno >= logging.ERROR] == []


@pytest.mark.parametrize("amount", ["NaN", "1e999"])
async def test_an_edit_that_is_no_number_leaves_the_question_open(servers, amount):
    shop = await Shop(call("pay", amount=3)).serve(servers)
    socket = await shop.connect(brui=1)
    await socket.ask("Pay")
    turn = socket.of("brui_turn")[-1]["turn"]
    edit = {"id": turn["steps"][0]["id"], "arguments": {"amount": "?"}}
    frame = json.dumps({"type": "brui_answer", "turnId": turn["id"], "approve": [edit]})
    await socket.connection.send(frame.replace('"?"', amount))
    assert (await socket.next("error"))["category"] == "invalid_input"
    assert shop.done == []
    assert said(await socket.ask("yes")) == "Paid 3."
