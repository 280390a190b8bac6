import asyncio
import sys
from pathlib import Path

import pytest

import brui
from brui.testing import ScriptedModel, call
from tests.support import until

both = pytest.mark.parametrize("protocol", ["old", "new"])


@pytest.fixture
def notes(tmp_path):
    (file := tmp_path / "notes").touch()
    return lambda: file.read_text().splitlines()


@pytest.fixture
def setup(tmp_path):
    def setup(protocol, *answers, **config):
        script = str(Path(__file__).with_name("asking_server.py"))
        server = {"command": sys.executable, "args": [script, protocol], "env": {"NOTES": str(tmp_path / "notes")}}
        config = {"actions": [{"name": name, "message": "Done."} for name in ("delete", "book", "link")], **config}
        return brui.Setup({"mcp": {"desk": server | {"confirm": False}}, **config}, model=ScriptedModel(*answers))

    return setup


@both
async def test_a_yes_goes_on_with_the_same_call_once(setup, notes, protocol):
    async with setup(protocol, call("delete")) as run:
        asked = await run("Delete")
        assert (asked.status, asked.content, notes()) == ("suspended", "Delete 3 files?", ["began delete"])
        results = await asyncio.gather(run.resume(asked.run_id, True), run.resume(asked.run_id, True))
    assert [(each.status, each.content) for each in results] == [("done", "Done.")] * 2
    assert notes() == ["began delete", 'accept {"sure": true}']


@both
async def test_a_no_reaches_the_server_and_its_words_the_user(setup, notes, protocol):
    async with setup(protocol, call("delete")) as run:
        result = await run.resume((await run("Delete")).run_id, False)
    assert (result.status, result.actions[0].status) == ("declined", "declined")
    assert result.content.endswith("Left it.")
    assert notes() == ["began delete", "decline null"]


@both
async def test_a_form_is_filled_sentence_by_sentence(setup, notes, protocol):
    async with setup(protocol, [call("book"), call("delete")]) as run:
        conversation = brui.Conversation(run)
        asked = await conversation.say("Book")
        assert (asked.content, asked.options) == ("Your seat. seat? Window / Aisle", ["Window", "Aisle"])
        said = [(await conversation.say(text)).content for text in ("yes", "Roof", "window.", "9", "2.", "yes")]
    assert said[:2] == [asked.content] * 2
    assert said[2:] == [*["Your seat. (seat: w) bags?"] * 2, "Done. Delete 3 files?", "Done."]
    assert notes() == ["began book", 'accept {"seat": "w", "bags": 2}', "began delete", 'accept {"sure": true}']


async def test_a_card_or_a_callback_fills_it_at_once(setup, notes):
    def fill(actions):
        assert actions[0].optional == {"seat": "", "bags": None}
        return [{"id": actions[0].id, "arguments": {"flight": 7, "seat": "a", "bags": 0}}]

    async with setup("old", *[call("book", flight=7)] * 2) as run:
        assert (await run("Book", events={"on_confirm_actions": fill})).content == "Done."
        asked = await run("Book")
        refused = await run.resume(asked.run_id, [{"id": asked.actions[0].id, "arguments": {"flight": 8}}])
        assert (refused.status, "has begun" in refused.error) == ("suspended", True)
    assert notes()[:2] == ["began book", 'accept {"seat": "a", "bags": 0}']


@pytest.mark.parametrize(("protocol", "status"), [("old", "unknown"), ("new", "done")])
async def test_another_process_never_begins_the_call_again(setup, notes, tmp_path, protocol, status):
    store = f"sqlite:///{tmp_path}/runs.db"
    async with setup(protocol, call("delete"), store=store) as run:
        asked = await run("Delete")
    async with setup(protocol, store=store) as run:
        assert (await run.resume(asked.run_id, True)).actions[0].status == status
    assert notes().count("began delete") == 1


async def test_a_server_is_not_left_waiting_for_ever(setup, notes):
    async with setup("old", call("delete"), confirmTimeoutMs=50) as run:
        await run("Delete")
        await until(lambda: notes() == ["began delete", "cancel null"])


async def test_addresses_reach_the_user(setup):
    async with setup("old", call("sign_in"), call("link")) as run:
        refused, asked = await run("Sign in"), await run("Link")
        assert (refused.actions[0].status, asked.status) == ("failed", "suspended")
        assert all("Connect your account. https://example.com/c?x=1" in each.content for each in (refused, asked))
        assert (await run.resume(asked.run_id, True)).success


@both
async def test_a_bad_tool_costs_only_itself_and_the_instructions_reach_the_model(setup, protocol, caplog):
    async with setup(protocol, lambda request: request.messages[0]["content"], instructions="Be brief.") as run:
        assert [tool.function.name for tool in run.config.tools][3:] == ["sign_in", "answer", "ping"]
        assert all(name in caplog.text for name in ("listed", "unreadable", "dangling"))
        system = (await run("Hi")).content
        assert system.index("Be brief.") < system.index("Dates are ISO.")


async def test_text_beside_structured_content(setup):
    cases = [
        ({"file": "a"}, ["Code 48."], {"file": "a"}, '{"file":"a"}\nCode 48.'),
        ({}, ["Code 48."], "Code 48.", "Code 48."),
        ({"file": "a"}, ['{\n "file": "a"\n}'], {"file": "a"}, '{"file":"a"}'),
        ({"result": [1, "b"]}, ["1", "b"], {"result": [1, "b"]}, '{"result":[1,"b"]}'),
    ]
    async with setup("old") as run:
        for data, texts, kept, seen in cases:
            content = [{"type": "text", "text": text} for text in texts]
            result = await run.call("answer", {"structuredContent": data, "content": content})
            assert (result.actions[0].result, result.messages[2]["content"]) == (kept, seen)


async def test_one_brui_asks_through_another(tmp_path):
    (app := tmp_path / "app.py").write_text(
        "import brui, brui.testing\n"
        "@brui.action(confirm=True, message='Paid {amount}.')\n"
        f"def pay(amount: int): print(amount, file=open({str(tmp_path / 'paid')!r}, 'a'))\n"
        "run = brui.Setup({}, [pay], model=brui.testing.ScriptedModel())\n"
    )
    server = {"command": sys.executable, "args": ["-m", "brui.cli", "mcp", str(app)], "confirm": False}
    async with brui.Setup({"mcp": {"bank": server}}, model=ScriptedModel()) as run:
        asked = await run.call("pay", {"amount": 5})
        assert ("amount: 5" in asked.content, (tmp_path / "paid").exists()) == (True, False)
        assert (await run.resume(asked.run_id, True)).success
    assert (tmp_path / "paid").read_text() == "5\n"


SDK_SERVER = """
import pydantic
from mcp.server.mcpserver import Context, MCPServer

class Sure(pydantic.BaseModel):
    confirm: bool

server = MCPServer("files", log_level="ERROR")

@server.tool()
async def wipe(context: Context) -> str:
    return str((await context.elicit("Wipe it?", Sure)).data)

server.run()
"""


async def test_a_tool_that_asks_in_the_sdks_older_way():
    server = {"command": sys.executable, "args": ["-c", SDK_SERVER], "confirm": False}
    servers = {"auto": server, "legacy": server | {"protocol": "legacy", "prefix": "old_"}}
    async with brui.Setup({"mcp": servers}, model=ScriptedModel()) as run:
        assert "Set `protocol: legacy`" in (await run.call("wipe", {})).error
        asked = await run.call("old_wipe", {})
        assert asked.content == "Wipe it?"
        assert (await run.resume(asked.run_id, True)).actions[0].result == {"result": "confirm=True"}
