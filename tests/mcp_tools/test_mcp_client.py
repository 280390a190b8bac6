import socket
import subprocess
import sys
from pathlib import Path

import pytest

import brui
from brui.testing import ScriptedModel, call
from tests.runtime.shop import statuses, until

SERVER = [sys.executable, str(Path(__file__).with_name("notes_server.py"))]


@pytest.fixture
def notes(tmp_path):
    (tmp_path / "notes").touch()
    return tmp_path / "notes"


@pytest.fixture
def stdio(notes):
    return {"command": SERVER[0], "args": SERVER[1:], "env": {"NOTES": str(notes)}}


@pytest.fixture
async def http(notes):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        address = probe.getsockname()

    def listens():
        with socket.socket() as probe:
            return probe.connect_ex(address) == 0

    with subprocess.Popen([*SERVER, str(address[1])], env={"NOTES": str(notes)}) as process:
        try:
            await until(listens)
            yield {"type": "http", "url": f"http://127.0.0.1:{address[1]}/mcp"}
        finally:
            process.kill()


async def confirms_changes_but_not_look_ups(server, notes):
    model = ScriptedModel(call("notes_add", text=5), call("notes_add", text="milk"), call("count"), "Four.")
    async with brui.Setup({"mcp": {"mcpServers": {"notes": server}}}, model=model) as run:
        asked = await run("Note milk")
        assert (asked.status, notes.read_text()) == ("suspended", "")
        result = await run.resume(asked.run_id, True)
    return result.content, result.actions[1].result, notes.read_text()


async def test_stdio(stdio, notes):
    assert await confirms_changes_but_not_look_ups(stdio, notes) == ("Four.", {"characters": 4}, "milk")


async def test_streamable_http(http, notes):
    assert await confirms_changes_but_not_look_ups(http, notes) == ("Four.", {"characters": 4}, "milk")


async def test_failures_and_a_server_that_dies(stdio, notes):
    config = {
        "mcp": {"notes": stdio},
        "actions": [{"name": "notes_add", "skipConfirmation": True, "message": "Noted."}],
    }
    model = ScriptedModel(*(call("notes_add", text=text) for text in ("bad", "crash", "milk")))
    async with brui.Setup(config, model=model) as run:
        results = [await run("Note") for _ in range(3)]
    assert [statuses(result)[0][1] for result in results] == ["failed", "unknown", "done"]
    assert "That is no note." in results[0].content
    assert notes.read_text() == "crashmilk"


def test_mistakes_are_found_at_setup(stdio):
    def count():
        pass

    servers = {"gone": {"command": "no-such-program"}, "notes": {**stdio, "tools": ["cont", "count"]}}
    with pytest.raises(brui.ConfigError) as caught:
        brui.Setup({"mcp": servers}, [count], model=ScriptedModel())
    for said in ("mcp.gone: Cannot use", "Did you mean 'count'", "'count' is taken"):
        assert said in str(caught.value)


def test_a_program_that_never_closes_exits_quietly(stdio):
    config = {"mcp": {"notes": stdio | {"prefix": "my_"}}}
    program = f"""
import brui, brui.testing as testing
model = testing.ScriptedModel(testing.call("my_count"), "None.")
print(brui.Setup({config}, model=model).sync("Count").success)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("True\n", "")
