"""What an action is said to have done is what it did."""

import asyncio
import functools
import json
import socket
import threading
import urllib.request
from dataclasses import dataclass
from typing import NamedTuple

import aiohttp
import httpx2
import pytest
import requests
from pydantic import BaseModel

import brui
from brui.testing import ScriptedModel, call
from tests.runtime.shop import statuses
from tests.support import until

TEA, ORDER = call("add", item="tea"), call("order", item="tea", amount=3)


class Receipt(BaseModel):
    success: bool = False
    error: str = "No stock"


@dataclass
class Outcome:
    error: str = "No stock"


class Pair(NamedTuple):
    success: bool = False
    message: str = "No stock"


ERROR_PAGE = json.dumps({"object": "error", "status": 404, "message": "No stock"})


@pytest.mark.parametrize(
    "value", [Receipt(), Outcome(), Pair(), {"ok": False, "message": "No stock"}, ERROR_PAGE, {"result": ERROR_PAGE}]
)
async def test_a_failure_is_read_from_a_result_of_any_type(shop, value):
    shop.behaviour["add"] = value
    result = await shop.setup(TEA)("Add tea")
    assert (result.status, result.content) == ("failed", "Failed: add (item: tea). No stock.")


@pytest.mark.parametrize(
    ("tool", "fields", "status", "content"),
    [
        ("add", {}, "failed", "Failed: add (item: tea)."),
        ("add", {"message": "Now on: {result}."}, "done", "Now on: false."),
        ("add", {"message": None}, "done", "It is not."),
        ("find", {"message": "It is in stock."}, "done", "It is not."),
    ],
)
async def test_false_never_gets_a_message_that_hides_it(shop, tool, fields, status, content):
    shop.behaviour[tool] = False
    result = await shop.setup(call(tool, item="tea"), "It is not.", actions={tool: fields})("Tea")
    assert (result.status, result.content) == (status, content)


async def test_an_undo_that_returns_false_has_not_undone(shop):
    shop.behaviour["remove"] = False
    run = shop.setup(TEA)
    undone = await run.undo((await run("Add tea")).run_id)
    assert (undone.status, undone.content) == ("failed", "Could not be undone, so it still stands: add (item: tea).")


async def test_false_is_not_called_done_where_no_model_can_explain_it(shop):
    shop.behaviour["add"] = False
    run = shop.setup(TEA, brui.ModelError("down"), actions={"add": {"message": None}})
    lost, called = await run("Add tea"), await run.call("add", {"item": "tea"})
    assert called.content == "The application answered no: add (item: tea)."
    assert (lost.status, lost.content) == ("failed", f"I could not get an answer from the model. {called.content}")


async def test_false_also_stops_the_message_of_another_action_of_its_call(shop):
    shop.behaviour["reserve"] = False
    assert ((await shop.setup(ORDER)("Order")).status, shop.ran) == ("failed", ["reserve"])


@pytest.mark.parametrize(
    ("value", "status"),
    [({"job": 7, "success": False, "error": "Disk full"}, "done"), ({"error": "No such job", "data": None}, "failed")],
)
async def test_a_record_that_is_looked_up_is_data(shop, value, status):
    shop.behaviour["find"] = value
    assert (await shop.setup(call("find", item="7"), "It failed.")("How did it go?")).status == status


@pytest.mark.parametrize("kind", ["generator", "async generator", "coroutine", "coroutines"])
@pytest.mark.parametrize("fails", [False, True])
async def test_work_that_was_only_returned_is_run(shop, kind, fails):
    def work():
        if fails:
            raise ValueError
        shop.effects.append(("work", {}))

    def generator():
        yield "starting"
        work()

    async def async_generator():
        yield "starting"
        work()

    async def coroutine():
        work()

    async def add(arguments):
        lazy = {"generator": generator, "async generator": async_generator, "coroutines": lambda: [coroutine()]}
        return lazy.get(kind, coroutine)()

    result = await shop.setup(TEA, functions={"add": add})("Add tea")
    assert (result.success, shop.ran) == ((False, []) if fails else (True, ["work"]))


async def test_a_client_actions_empty_body_does_not_stand_in_for_its_handler():
    @brui.action(type="client", message="Shown.")
    async def show(page: str):
        """Show a page."""

    run = brui.Setup({}, [show], model=ScriptedModel(call("show", page="cart"), repeat=True))
    assert statuses(await run("Show it")) == [("show", "skipped")]
    assert (await run("Show it", {"client_tools": {"show": lambda page: None}})).content == "Shown."


async def with_aiohttp(url, timeout):
    async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(sock_read=timeout)) as session:
        await session.post(url)


CLIENTS = {
    "urllib": lambda url, timeout: urllib.request.urlopen(url, b"", timeout),
    "requests": lambda url, timeout: requests.post(url, timeout=timeout),
    "httpx": lambda url, timeout: httpx2.post(url, timeout=httpx2.Timeout(20, read=timeout), verify=False),
    "aiohttp": with_aiohttp,
}


@pytest.mark.parametrize("client", CLIENTS)
@pytest.mark.parametrize("bank", ["is silent", "hangs up", "refuses"])
async def test_a_lost_answer_is_unknown_and_a_refused_connection_has_failed(shop, client, bank):
    async def serve(reader, writer):
        await (reader.read() if bank == "is silent" else reader.readuntil(b"\r\n\r\n"))
        writer.close()

    async with await asyncio.start_server(serve, "127.0.0.1", 0) as server:
        with socket.socket() as deaf:
            deaf.bind(("127.0.0.1", 0))
            port = (deaf if bank == "refuses" else server.sockets[0]).getsockname()[1]
            post = functools.partial(CLIENTS[client], f"http://127.0.0.1:{port}", 0.1 if bank == "is silent" else 20)
            result = await shop.setup(ORDER, functions={"pay": lambda _: post()})("Order")
    expected = ["undone", "failed"] if bank == "refuses" else ["done", "unknown"]
    assert [status for _, status in statuses(result)] == [*expected, "skipped"]


@pytest.mark.parametrize(
    ("tool", "wrapper", "status"),
    [("add", RuntimeError, "unknown"), ("add", brui.ActionError, "failed"), ("find", RuntimeError, "failed")],
)
async def test_a_time_out_counts_behind_another_error_where_something_may_have_changed(shop, tool, wrapper, status):
    shop.behaviour[tool] = wrapper("The bank did not answer")
    shop.behaviour[tool].__cause__ = TimeoutError()
    assert statuses(await shop.setup(call(tool, item="tea"))("Tea")) == [(tool, status)]


async def test_an_action_that_gets_no_thread_never_starts(shop, monkeypatch):
    release, charged = threading.Event(), []

    def add(arguments):
        release.wait(20)
        charged.append(arguments)

    def refuse(_):
        raise RuntimeError("can't start new thread")

    run = shop.setup(model=ScriptedModel(TEA, repeat=True), functions={"add": add})
    monkeypatch.setattr(threading.Thread, "start", refuse)
    runs = [asyncio.create_task(run("Add tea")) for _ in range(100)]
    await until(runs[-1].done)
    release.set()
    done = sum(result.success for result in await asyncio.gather(*runs))
    monkeypatch.undo()
    assert (await run("Add tea")).success
    assert len(charged) == done + 1 < 100


async def test_a_cancel_while_the_start_is_recorded_starts_nothing(shop, store):
    run = shop.setup(ORDER, store=store)
    append = run.journal.store.append

    async def append_and_cancel(key, position, entry, hold):
        if b'"started":true' in entry:
            run.cancel("r")
        return await append(key, position, entry, hold)

    run.journal.store.append = append_and_cancel
    result = await run("Order", {"run_id": "r"})
    assert (result.status, shop.ran, {status for _, status in statuses(result)}) == ("cancelled", [], {"skipped"})
    assert await run.get("r") == result


def hides_its_time_out():
    try:
        raise TimeoutError
    except TimeoutError:
        raise RuntimeError("The bank is slow") from None


@pytest.mark.parametrize(
    ("outcome", "status"),
    [
        (hides_its_time_out, "unknown"),
        (TimeoutError, "unknown"),
        (lambda: httpx2.Response(500), "unknown"),
        (lambda: httpx2.Response(404), "failed"),
        (lambda: httpx2.Response(201), "done"),
        (lambda: {"id": "ch_1", "status": "FAILED"}, "failed"),
        (lambda: {"errors": ["No stock"], "data": None}, "failed"),
        (lambda: {"errors": [], "imported": 5}, "done"),
        (lambda: {"id": 1, "status": "error"}, "done"),
    ],
)
async def test_what_a_service_says_of_a_change_decides_its_status(outcome, status):
    @brui.action(message="Marked.")
    def mark(status: str):
        return outcome()

    result = await brui.Setup({}, [mark], model=ScriptedModel(call("mark", status="error")))("Mark it")
    assert (statuses(result), "Marked." in result.content) == ([("mark", status)], status == "done")


async def test_an_undo_during_a_question_does_not_deny_what_stands(shop):
    run = shop.setup(TEA, ORDER, actions={"add": {"message": None}, "pay": {"confirm": True}})
    asked = await run("Add tea and order")
    assert (await run.undo(asked.run_id)).content == "Nothing was undone, because a question is still open."
