"""Turns that depend on a page which is slow, reloading or away."""

import asyncio

import pytest

from brui.testing import ManualClock, call
from tests.support import let_others_run, until
from tests.syrinx.harness import SPEECH, Shop, engines, said, speech, types  # noqa: F401

BOOK, SHOW = call("slow", item="a seat"), call("highlight", item="tea")
ENDING = ["tool_call_complete", "agent_tool_result", "agent_chunk", "agent_end", "tts_chunk", "tts_end", "metrics"]


def sent_to_model(shop):
    return shop.model.requests[-1].messages[-1]["content"]


async def begin_speaking(servers, **options):
    shop = await Shop(call("add", item="tea"), repeat=True, **options, **SPEECH).serve(servers)
    socket = await shop.connect(brui=1)
    await socket.send("brui_options", context={"selected": "earlier"}, contextPerTurn=True, speak="never")
    await socket.send_audio(speech("add", "tea", 1.5))
    return shop, socket, (await socket.next("turn_complete"))["turnId"]


@pytest.mark.usefixtures("engines")
async def test_a_spoken_turn_waits_for_its_own_context(servers):
    shop, socket, turn_id = await begin_speaking(servers)
    await socket.send("brui_options", context={"selected": "late"}, turnId="turn-of-before")
    await socket.barrier()
    assert shop.done == []
    await socket.send("brui_options", context={"selected": "this one"}, turnId=turn_id)
    await socket.send("brui_options", context={"selected": "the next"})
    assert said(await socket.read_to("metrics")) == "Added tea."
    assert "this one" in sent_to_model(shop)


@pytest.mark.usefixtures("engines")
async def test_a_spoken_turn_whose_context_never_comes_does_nothing(servers):
    clock = ManualClock()
    shop, socket, turn_id = await begin_speaking(servers, clock=clock)
    await socket.barrier()
    clock.advance(5)
    failure = await socket.next("error")
    assert failure["turnId"] == turn_id and failure["message"].startswith("Nothing was done")
    await socket.next("tts_end")
    assert shop.done == []


@pytest.mark.usefixtures("engines")
async def test_a_typed_turn_is_not_held_up_by_the_context_of_a_spoken_one(servers):
    shop, socket, _ = await begin_speaking(servers, clock=ManualClock())
    assert said(await socket.ask("Add tea")) == "Added tea." and shop.done == ["tea"]


@pytest.mark.usefixtures("engines")
async def test_a_plain_client_can_ask_for_typed_turns_to_be_spoken(servers):
    shop = await Shop("Hi.", repeat=True, **SPEECH).serve(servers)
    silent, aloud = await shop.connect(), await shop.connect(speak="always")
    await asyncio.gather(silent.ask("Hello"), aloud.ask("Hello"))
    assert aloud.frames and not silent.frames


async def leave_during_a_booking(shop):
    socket = await shop.connect()
    await socket.send("text", text="Book")
    turn_id = (await socket.next("tool_call_started"))["turnId"]
    await socket.close()
    await let_others_run()
    shop.release.set()
    await until(lambda: shop.done)
    while (await shop.run.get(turn_id)).status == "running":
        await let_others_run()
    return socket.ready["sessionId"]


async def test_a_turn_that_ends_while_the_socket_is_down_ends_once_for_the_client_that_resumes(servers, store):
    shop = await Shop(BOOK, store=store).serve(servers)
    session = await leave_during_a_booking(shop)
    back = await shop.connect(sessionId=session)
    missed = await back.read_to("metrics")
    assert (types(missed), said(missed)) == (ENDING, "Booked a seat.")
    await back.close()
    await let_others_run()
    assert said(await (await shop.connect(sessionId=session)).barrier()) == ""


async def test_it_also_ends_on_another_replica(servers, shared_store):
    here, there = [await Shop(BOOK, store=shared_store).serve(servers) for _ in range(2)]
    back = await there.connect(sessionId=await leave_during_a_booking(here))
    missed = await back.read_to("tts_end")
    assert types(missed) == ["tool_call_complete", "agent_chunk", "agent_end", "tts_chunk", "tts_end"]
    assert said(missed) == "Booked a seat."


async def test_a_client_whose_dead_socket_went_unnoticed_gets_the_end_but_no_second_reply(servers):
    shop = await Shop(call("add", item="tea")).serve(servers)
    dead = await shop.connect()
    await dead.ask("Add tea")
    missed = await (await shop.connect(sessionId=dead.ready["sessionId"])).read_to("tts_end")
    assert types(missed) == ["tool_call_complete", "agent_end", "tts_chunk", "tts_end"]


async def reload_during_a_booking(servers):
    clock = ManualClock()
    shop = await Shop([BOOK, SHOW], "Sorry.", clock=clock).serve(servers)
    socket = await shop.connect(brui=1)
    await socket.send("brui_options", clientTools=["highlight"])
    await socket.send("text", text="Book, and show the tea")
    await socket.next("tool_call_started")
    await socket.close()
    shop.release.set()
    await until(lambda: shop.done)
    return await shop.connect(brui=1, sessionId=socket.ready["sessionId"]), clock


async def test_a_planned_client_action_goes_to_the_page_that_comes_back(servers):
    back, _ = await reload_during_a_booking(servers)
    await back.send("brui_options", clientTools=[])
    await back.send("brui_options", clientTools=["highlight"])
    asked = await back.next("brui_tool_call")
    await back.send("brui_tool_result", callId=asked["callId"], outcome="done", result="the tea")
    assert said(await back.read_to("metrics")).endswith("Showing the tea.")


async def test_it_fails_unsent_if_the_page_comes_back_without_its_handler(servers):
    back, clock = await reload_during_a_booking(servers)
    await back.barrier()
    clock.advance(1)
    await back.read_to("metrics")
    assert back.of("brui_step")[-1]["step"]["status"] == "failed" and not back.of("brui_tool_call")
