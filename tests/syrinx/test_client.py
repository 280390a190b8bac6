import asyncio
import json

import pytest
from websockets.asyncio.server import serve

import brui
from brui.errors import UsageError
from brui.syrinx import Client, Disconnected
from brui.testing import call
from tests.server.servers import KEY
from tests.support import until
from tests.syrinx.harness import Shop

SHOW = call("highlight", item="tea")


class Relay:
    """Stands between client and server, so that a test can cut the line."""

    def __init__(self, port):
        self._port, self._writers = port, []

    async def start(self, servers):
        server = await servers.enter_async_context(await asyncio.start_server(self._relay, "127.0.0.1", 0))
        return f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"

    async def _relay(self, reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._port)
        self._writers += [writer, far_writer]
        await asyncio.gather(self._copy(reader, far_writer), self._copy(far_reader, writer), return_exceptions=True)

    async def _copy(self, reader, writer):
        while data := await reader.read(65_536):
            writer.write(data)
        writer.close()

    def cut(self):
        for writer in self._writers:
            writer.transport.abort()


async def test_it_asks_answers_and_undoes(servers):
    shop = await Shop(call("add", item="tea"), call("pay", amount=3)).serve(servers)
    async with Client(str(shop.http.base_url), api_key=KEY, context={"page": "cart"}) as client:
        added = await client.ask("Add tea")
        assert (added.agent_text, added.tool_calls[0].phase) == ("Added tea.", "complete") and "cart" in str(
            shop.history
        )
        asked = await client.ask("Pay")
        assert client.turns[asked.turn_id]["question"]["steps"][0]["arguments"] == {"amount": 3}
        assert (await client.answer(asked.turn_id, True)).agent_text == "Paid 3."
        with pytest.raises(UsageError, match="no longer open"):
            await client.answer(asked.turn_id, True)
        await client.undo(added.turn_id)
        assert shop.done == [3] and len(client.record.turns) == 4


async def test_client_tools_follow_the_registrys_rules(servers):
    def refuse(arguments):
        raise brui.ActionError("No such row.")

    async def crash(arguments):
        raise RuntimeError("hunter2")

    shop = await Shop(SHOW, repeat=True).serve(servers)
    client = Client(shop.url, api_key=KEY)
    remove = client.register_client_tool("highlight", lambda arguments: arguments["item"].upper())
    async with client:
        assert (await client.ask("Show")).agent_text == "Showing TEA."
        with pytest.raises(UsageError, match="already"):
            client.register_client_tool("highlight", refuse)
        remove()
        assert "Nothing was done" in (await client.ask("Show")).agent_text
        remove_second = client.register_client_tool("highlight", refuse)
        remove()
        assert (await client.ask("Show")).agent_text.endswith("No such row.")
        remove_second()
        client.register_client_tool("highlight", crash)
        assert (await client.ask("Show")).agent_text == "Failed: highlight (item: tea)."


async def test_a_handlers_lost_answer_is_unknown_and_its_generator_is_run(servers):
    def lose(arguments):
        raise ConnectionResetError

    def lazy(arguments):
        yield "row 1"

    endings = [(lose, "It is not known"), (lazy, "Showing row 1."), (lambda _: ValueError(), "Failed")]
    shop = await Shop(SHOW, repeat=True).serve(servers)
    async with Client(shop.url, api_key=KEY) as client:
        for handler, reply in endings:
            remove = client.register_client_tool("highlight", handler)
            assert (await client.ask("Show")).agent_text.startswith(reply)
            remove()


async def test_a_client_undo_gets_its_actions_result(servers):
    shop, restored = await Shop(call("wipe", item="all")).serve(servers), []
    async with Client(shop.url, api_key=KEY) as client:
        client.register_client_tool("wipe", lambda arguments: ["tea"])
        client.register_client_tool("restore", lambda arguments, result: restored.extend(result))
        asked = await client.ask("Wipe")
        await client.ask("yes")
        await client.undo(asked.turn_id)
    assert restored == ["tea"]


async def test_it_reconnects_with_its_conversation_its_options_and_its_tools(servers):
    shop = await Shop(SHOW, SHOW).serve(servers)
    relay, calls = Relay(shop.http.base_url.port), []

    async def highlight(arguments):
        calls.append(arguments)
        if len(calls) == 1:
            relay.cut()
        return "it"

    async with Client(await relay.start(servers), api_key=KEY, context="the cart") as client:
        client.register_client_tool("highlight", highlight)
        with pytest.raises(Disconnected, match="dropped during"):
            await client.ask("Show")
        assert (await client.ask("Again")).agent_text == "Showing it."
        assert [turn["steps"][0]["status"] for turn in client.turns.values()] == ["unknown", "done"]
    assert len(calls) == 2 and "unknown" in shop.history[2][1] and "the cart" in shop.history[-1][1]


async def test_it_gives_up_where_trying_again_cannot_help(servers):
    shop = await Shop().serve(servers)
    nobody = servers.refusing_target()["endpoint"]
    for url, cause in [(shop.url, "not valid"), (f"{shop.url}/other", "HTTP 404"), (nobody, "running")]:
        with pytest.raises(Disconnected, match=cause) as raised:
            await Client(f"{url}?token=brui_secret").__aenter__()
        assert "secret" not in str(raised.value)
    async with Client(shop.url, api_key=KEY) as first, Client(shop.url, api_key=KEY, session_id=first.session_id):
        with pytest.raises(Disconnected, match="another tab"):
            async for _ in first:
                pass
    for wrong in ({"url": "ftp://x"}, {"url": shop.url, "mode": "act"}, {"url": shop.url, "voice": 1}):
        with pytest.raises(UsageError):
            Client(**wrong)


async def test_it_skips_what_it_does_not_know():
    async def chatter(socket):
        known = [json.dumps({"type": kind}) for kind in ("cf_agent_identity", "ready", "turn_latency", "agent_end")]
        for frame in ["{", "[]", '{"type": []}', b"\0\0", *known]:
            await socket.send(frame)
        await socket.wait_closed()

    async with (
        serve(chatter, "127.0.0.1", 0) as server,
        Client(f"127.0.0.1:{server.sockets[0].getsockname()[1]}") as client,
    ):
        await until(lambda: len(client.record.session_events) == 2)
        messages = aiter(client)
        assert [(await anext(messages))["type"] for _ in range(2)] == ["ready", "agent_end"]


async def test_a_client_that_was_never_entered_says_so():
    client = Client("ws://127.0.0.1:1/ws")
    for use in (client.ask("Hi"), anext(aiter(client))):
        with pytest.raises(UsageError, match="async with"):
            await use
