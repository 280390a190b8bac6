import asyncio
import json
import os
import re
import signal
import socket as sockets
import sys
from collections import Counter
from pathlib import Path

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, InvalidStatus

from brui.store import Hold, Key
from brui.testing import ManualClock, call
from brui_server import create_app
from tests.server.servers import AUTH, KEY
from tests.support import let_others_run, until
from tests.syrinx.harness import Shop, open_socket, said

PAY = call("pay", amount=3)


async def test_a_dropped_socket_resumes_with_its_history_and_its_question(servers, store):
    shop = await Shop("Hello.", PAY, "Bye.", store=store).serve(servers)
    first = await shop.connect()
    assert (first.ready["resumed"], first.ready["resumeWindowMs"]) == (False, 15_000)
    await first.ask("Hi")
    await first.ask("Pay")
    first.connection.transport.abort()
    second = await shop.connect(sessionId=first.ready["sessionId"])
    assert second.ready == first.ready | {"resumed": True}
    assert said(await second.ask("yes")) == "Paid 3."
    await second.ask("Thanks")
    assert shop.history[:3] == [("user", "Hi"), ("assistant", "Hello."), ("user", "Pay")]


async def test_a_client_may_return_while_its_leaving_is_being_saved(servers, shared_store, monkeypatch):
    shop = await Shop("Hello.", store=shared_store).serve(servers, {"startTimeoutMs": 5000})
    first = await shop.connect()
    store, is_written, is_read = shop.run.journal.store, asyncio.Event(), asyncio.Event()
    append, read = store.append, store.read

    async def append_and_answer_late(*arguments):
        saved = await append(*arguments)
        is_written.set()
        await is_read.wait()
        return saved

    async def read_and_tell(key):
        stored = await read(key)
        is_read.set()
        return stored

    monkeypatch.setattr(store, "append", append_and_answer_late)
    monkeypatch.setattr(store, "read", read_and_tell)
    await first.close()
    await is_written.wait()
    second = await shop.connect(sessionId=first.ready["sessionId"])
    assert second.ready["resumed"] and said(await second.ask("Hi")) == "Hello."


async def test_a_running_turn_follows_the_conversation_to_its_new_socket(servers):
    shop = await Shop(call("slow", item="a seat")).serve(servers)
    first = await shop.connect()
    await first.send("text", text="Book")
    await first.next("tool_call_started")
    second = await shop.connect(session_id=first.ready["sessionId"])
    assert await first.closed() == 4409
    shop.release.set()
    assert (said(await second.read_to("metrics")), shop.done) == ("Booked a seat.", ["a seat"])


@pytest.mark.parametrize("chosen", ["mine", "session-00000000-0000-0000-0000-000000000000", "%00"])
async def test_session_ids_come_from_the_server(servers, store, chosen):
    ready = (await (await Shop(store=store).serve(servers)).connect(sessionId=chosen)).ready
    assert not ready["resumed"] and ready["sessionId"] != chosen


async def test_a_conversation_moves_between_replicas_and_back(servers, shared_store):
    here = await Shop(call("slow", item="a seat"), "Back.", store=shared_store).serve(servers)
    there = await Shop("There.", store=shared_store).serve(servers)
    first = await here.connect()
    session = first.ready["sessionId"]
    await first.send("text", text="Book")
    await first.next("tool_call_started")
    second = await there.connect(sessionId=session)
    await second.send("text", text="Done?")
    here.release.set()
    assert said(await second.read_to("metrics")) == "There." and ("tool", "ticket 7") in there.history
    assert await first.closed() == 4409
    await second.close()
    await (await here.connect(sessionId=session)).ask("And now?")
    assert here.history == [*there.history, ("assistant", "There."), ("user", "And now?")]


APP = """
import asyncio, os, brui
from brui.testing import ScriptedModel, call

@brui.action(confirm=True, message="Paid {amount}.")
def pay(amount: int):
    "Pay."

@brui.action(message="Waited.", timeout_ms=1500)
async def wait(seconds: float):
    "Wait."
    await asyncio.sleep(seconds)

def answer(request):
    known = {"pay": call("pay", amount=3), "hang": call("wait", seconds=60), "wait": call("wait", seconds=0.5)}
    earlier = [str(message["content"]) for message in request.messages[1:-1]]
    return known.get(request.sentence, " | ".join([*earlier, request.sentence]))

run = brui.Setup({"store": os.environ.get("STORE")}, [pay, wait], model=ScriptedModel(answer, repeat=True))
"""


async def replica(servers, folder, **environment):
    (folder / "app.py").write_text(APP)
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "brui.cli", "serve", "app.py", "--port", "0"),
        cwd=folder,
        env=os.environ | {"BRUI_API_KEY": KEY} | environment,
        stderr=asyncio.subprocess.PIPE,
    )
    servers.push_async_callback(process.wait)
    servers.callback(lambda: process.returncode is None and process.kill())
    port = re.search(rb"127\.0\.0\.1:(\d+)", await process.stderr.readline())[1].decode()
    return process, f"ws://127.0.0.1:{port}/ws"


async def test_a_killed_replica_loses_no_history_question_or_action(servers, postgres, tmp_path):
    store = postgres.new_database()
    (doomed, here), (_, there) = [await replica(servers, tmp_path, STORE=store) for _ in range(2)]
    asked, acting = await open_socket(servers, here), await open_socket(servers, here)
    await asked.ask("Hi")
    await asked.ask("pay")
    await acting.send("text", text="hang")
    await acting.next("tool_call_started")
    doomed.kill()
    asked, acting = [await open_socket(servers, there, sessionId=each.ready["sessionId"]) for each in (asked, acting)]
    assert asked.ready["resumed"] and said(await asked.ask("yes")) == "Paid 3."
    assert said(await asked.ask("So?")) == "Hi | Hi | pay | None | Done. | Paid 3. | So?"
    assert said(await acting.ask("So?")).startswith("hang | None | It is unknown whether this took effect.")


async def test_a_server_that_stops_finishes_the_reply_first(servers, tmp_path):
    process, url = await replica(servers, tmp_path)
    socket, idle = await open_socket(servers, url), await open_socket(servers, url)
    await socket.send("text", text="wait")
    await socket.next("tool_call_started")
    process.send_signal(signal.SIGTERM)
    assert (await socket.closed(), await idle.closed(), said(socket.messages)) == (1001, 1001, "Waited.")
    assert b"Traceback" not in (await process.communicate())[1]


async def test_a_message_past_the_limit_closes_the_socket(servers):
    socket = await (await Shop().serve(servers)).connect()
    await socket.connection.send("é" * (2**20 + 1))
    assert await socket.closed() == 1009 and socket.messages[-1]["type"] == "error"


async def test_an_old_socket_is_closed_and_only_the_extension_resumes(servers):
    shop = await Shop(clock=(clock := ManualClock())).serve(servers)
    for query in ({}, {"brui": 1}):
        old = await shop.connect(**query)
        clock.advance(30 * 60)
        assert await old.closed() == 1000 and old.messages[-1]["category"] == "session_timeout"
        assert (await shop.connect(sessionId=old.ready["sessionId"], **query)).ready["resumed"] == bool(query)


async def test_too_many_sockets_are_refused(servers):
    shop = await Shop().serve(servers, {"maxSockets": 1})
    first = await shop.connect()
    assert await (await shop.connect(ready=False)).closed() == 1013
    await first.close()
    await shop.connect()


async def test_a_failed_or_slow_start_closes_the_socket(servers):
    async def deps(subject):
        if subject == "slow":
            await asyncio.Event().wait()
        raise RuntimeError("password=hunter2")

    options = {"api_key": "", "authenticate": lambda request: request.headers["x-user"], "deps": deps}
    shop = await Shop().serve(servers, {"startTimeoutMs": 500}, **options)
    for user, category in [("slow", "startup_timeout"), ("broken", "initialization")]:
        socket = await shop.connect({"x-user": user}, ready=False)
        assert (await socket.closed(), socket.messages[0]["category"]) == (1011, category)
        assert "hunter2" not in json.dumps(socket.messages)


async def test_a_client_that_does_not_read_is_dropped_and_stalls_nobody(servers):
    async def runs_have_ended():
        return not any(record.is_busy for record in await shop.run.journal.latest(2))

    shop = await Shop(["x" * 200_000] * 50, "Hello.").serve(servers, {"maxUnreadBytes": 500_000})
    raw = sockets.create_connection(("127.0.0.1", shop.http.base_url.port))
    raw.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 65_536)
    async with connect(shop.url, additional_headers=AUTH, sock=raw, max_queue=1, compression=None) as slow:
        await slow.send('{"type": "text", "text": "Hi"}')
        await until(lambda: shop.model.requests)
        assert said(await (await shop.connect()).ask("Hi")) == "Hello."
        await until(runs_have_ended)
        await let_others_run()
        with pytest.raises(ConnectionClosed, match="1013"):
            while True:
                await slow.recv()


async def test_a_server_without_an_application_says_so(servers):
    http = await servers.serve(create_app(api_key=KEY))
    with pytest.raises(InvalidStatus) as raised:
        await open_socket(servers, f"ws://127.0.0.1:{http.base_url.port}/ws")
    assert b"brui serve APP" in raised.value.response.body


async def test_a_conversation_in_the_first_stored_format_goes_on(servers, shared_store):
    """The file holds a conversation and its runs as version 0.1 wrote them. It is never regenerated."""
    shop = await Shop("Bye.", store=shared_store).serve(servers)
    shop.done.append("tea")
    lengths = Counter()
    for line in Path(__file__).with_name("conversation_v1.jsonl").read_text().splitlines():
        *names, entry = json.loads(line)
        key = Key(*names)
        assert await shop.run.journal.store.append(key, lengths[key], json.dumps(entry).encode(), Hold(60))
        lengths[key] += 1
    socket = await shop.connect(brui=1, sessionId=key.id)
    added, broken, asked = (await socket.next("brui_conversation"))["turns"]
    assert (added["reply"], broken["steps"][0]["status"]) == ("Added tea.", "failed")
    await socket.send("brui_answer", turnId=asked["id"], approve=True)
    assert said(await socket.read_to("metrics")) == "Paid 3."
    await socket.send("brui_undo", turnId=added["id"])
    await socket.read_to("metrics")
    await socket.ask("Thanks")
    assert shop.done == [3]
    assert [text for role, text in shop.history if role == "user"] == ["Add tea", "Break", "Pay", "Thanks"]
