"""Requests and frames that are large, slow or many."""

import asyncio
import json
import socket

import pytest
import uvicorn
from hypothesis import given, settings
from hypothesis import strategies as st
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from brui.values import ValueCounter
from brui_server import create_app, uvicorn_protocols
from tests.server.servers import AUTH, CHAT, KEY, _Server, ask
from tests.support import let_others_run, until
from tests.syrinx.harness import Shop

MIB = 2**20
TEXTS = st.text('ab"\\,{[\n')
DOCUMENTS = st.recursive(st.integers() | TEXTS, lambda each: st.lists(each) | st.dictionaries(TEXTS, each))


def marks_of(document):
    if not isinstance(document, list | dict):
        return 0
    return max(1, len(document)) + sum(map(marks_of, document.values() if isinstance(document, dict) else document))


@settings(derandomize=True, max_examples=100, deadline=None)
@given(DOCUMENTS, st.integers(1, 9))
def test_values_are_counted_outside_texts_however_the_json_is_cut(document, size):
    data, counter = json.dumps(document).encode(), ValueCounter()
    for at in range(0, len(data), size):
        counter.feed(data[at : at + size])
    assert counter.count == marks_of(document)


async def serve(servers, **limits):
    """With the connections of `brui serve`."""
    config = {"inference": {"main": (await servers.upstream()).target()}, "limits": limits}
    shop = Shop()
    app = create_app(shop.run, config=config, api_key=KEY, authenticate=lambda request: request.headers.get("x-user"))
    protocols = {"http": uvicorn_protocols.BoundedProtocol, "ws": uvicorn_protocols.PatientWebSocket}
    listener = socket.create_server(("127.0.0.1", 0))
    server = _Server(uvicorn.Config(app, log_config=None, **protocols))
    serving = asyncio.create_task(server.serve([listener]))
    servers.push_async_callback(asyncio.wait_for, serving, 20)
    servers.callback(setattr, server, "should_exit", True)
    await until(lambda: server.started)
    return listener.getsockname()


async def begin(servers, address, user, length, body=b""):
    reader, writer = await asyncio.open_connection(*address)
    servers.callback(writer.close)
    writer.write(
        f"POST {CHAT} HTTP/1.1\r\nHost: localhost\r\nX-User: {user}\r\nContent-Length: {length}\r\n\r\n".encode()
    )
    writer.write(body)
    return reader, writer


async def answer(reader):
    head = await asyncio.wait_for(reader.readuntil(b"\r\n\r\n"), 20)
    return int(head.split()[1]), (await reader.read(1000)).decode()


async def test_the_sum_of_large_bodies_is_bounded_before_they_are_read(servers):
    address = await serve(servers, maxBodyBytes=MIB, maxBufferedBytes=2 * MIB)

    async def announce(user):
        reader, writer = await begin(servers, address, user, MIB)
        small = json.dumps(ask()).encode()
        assert (await answer((await begin(servers, address, user, len(small), small))[0]))[0] == 200
        return reader, writer

    _, bobs = await announce("bob")
    status, text = await answer((await announce("bob"))[0])
    assert status == 429 and "One user" in text and "limits.maxBufferedBytes" in text
    await announce("alice")
    status, text = await answer((await announce("carol"))[0])
    assert status == 429 and "The server is at its limit" in text
    bobs.close()
    await let_others_run()
    reader, writer = await announce("carol")
    writer.write(json.dumps(ask()).encode().ljust(MIB))
    assert (await answer(reader))[0] == 200


async def test_a_users_json_is_refused_by_its_length_or_its_values_but_not_for_commas_in_a_text(servers):
    address = await serve(servers)
    status, text = await answer((await begin(servers, address, "bob", 6 * MIB))[0])
    assert status == 413 and "limits.perUser.maxJsonBytes" in text
    status, text = await answer((await begin(servers, address, "bob", 4 * MIB, b"[" + b"0," * 200_000))[0])
    assert status == 400 and "50,000 values" in text
    prose = json.dumps(ask(user="," * 200_000)).encode()
    assert (await answer((await begin(servers, address, "bob", len(prose), prose))[0]))[0] == 200


async def drip(reader, writer):
    """Gives what the server answers to a byte now and then."""
    reading = asyncio.create_task(reader.read(1000))
    await until(lambda: reading.done() or writer.write(b" "))
    return b"" if reading.exception() else reading.result()


async def test_a_body_that_is_never_idle_but_slow_gets_408(servers):
    assert b" 408 " in await drip(*await begin(servers, await serve(servers, idleTimeoutMs=200), "bob", 99_999))


async def test_a_slow_head_and_the_slow_rest_of_a_refused_body_have_an_end(servers, monkeypatch):
    monkeypatch.setattr(uvicorn_protocols, "MAX_HEAD_S", 0.1)
    monkeypatch.setattr(uvicorn_protocols, "MAX_UNWANTED_BODY_S", 0.1)
    address = await serve(servers)
    reader, writer = await asyncio.open_connection(*address)
    servers.callback(writer.close)
    writer.write(b"GET /healthz HTTP/1.1\r\nX-Slow: a")
    assert await drip(reader, writer) == b""
    reader, writer = await begin(servers, address, "", 99_999)
    await reader.readuntil(b"}}")
    assert await drip(reader, writer) == b""


async def test_a_burst_of_messages_is_answered_whole_and_a_flood_of_pings_is_cut(servers):
    host, port = await serve(servers)
    async with connect(f"ws://{host}:{port}/ws?brui=1", additional_headers=AUTH, proxy=None) as client:
        ping = b'{"type":"ping"}'
        client.transport.write((bytes([0x81, 0x80 + len(ping), 0, 0, 0, 0]) + ping) * 3000)
        kinds = [json.loads(await client.recv())["type"] for _ in range(3002)]
        assert kinds[2:] == ["brui_pong"] * 3000
        client.transport.write(bytes([0x89, 0x80, 0, 0, 0, 0]) * 5000)
        with pytest.raises(ConnectionClosed):
            await asyncio.wait_for(client.recv(), 20)
