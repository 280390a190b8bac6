import json
import socket
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

import brui
from brui.testing import ScriptedModel, call
from tests.runtime.shop import statuses
from tests.support import until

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


async def test_an_error_as_json_text_gets_no_message_of_success(stdio):
    config = {"mcp": {"notes": stdio}, "actions": [{"name": "notes_add", "confirm": False, "message": "Noted."}]}
    async with brui.Setup(config, model=ScriptedModel(call("notes_add", text="too long"))) as run:
        assert (await run("Note")).content == "Failed: notes_add (text: too long). That note is too long."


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


async def test_a_server_that_died_while_idle_is_started_again_and_none_outlives_the_runtime(stdio, notes):
    async def process():
        return psutil.Process((await run.call("process", {})).actions[0].result["result"])

    async with brui.Setup({"mcp": {"notes": stdio | {"confirm": False}}}, model=ScriptedModel()) as run:
        (first := await process()).kill()
        await until(lambda: not first.is_running())
        assert (await run.call("notes_add", {"text": "milk"})).success
        second = await process()
    assert (notes.read_text(), second.is_running()) == ("milk", False)


def test_a_forked_worker_gets_a_server_of_its_own(stdio):
    program = f"""
import os, brui, brui.testing as testing
model = testing.ScriptedModel(testing.call("process"), "Found.", repeat=True)
run = brui.Setup({ {"mcp": {"notes": stdio}} }, model=model)
if os.fork():
    os.wait()
print(run.sync("Which?").actions[0].result["result"])
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert len(set(done.stdout.split())) == 2, done.stderr


async def test_a_block_from_a_desktop_client(tmp_path, notes, monkeypatch):
    monkeypatch.setenv("NOTES_FILE", str(notes))
    servers = {
        "notes": {
            "command": sys.executable,
            "args": ["notes_server.py"],
            "cwd": str(Path(SERVER[1]).parent),
            "env": {"NOTES": "${env:NOTES_FILE}", "PORT": 8080, "DEBUG": False},
            "transportType": "stdio",
            "autoApprove": ["notes.add"],
            "timeout": 60,
            "disabled": False,
        },
        "old": {"type": "sse", "url": "${NOT_SET}/sse", "disabled": True},
    }
    (file := tmp_path / "app.json").write_text(json.dumps({"mcp": {"mcpServers": servers, "globalShortcut": ""}}))
    async with brui.Setup(file, model=ScriptedModel()) as run:
        assert run.config.mcp["notes"].env == {"NOTES": str(notes), "PORT": "8080", "DEBUG": "false"}
        assert (await run.call("count", {})).actions[0].result == {"characters": 0}
        assert (await run.call("notes_add", {"text": "milk"})).status == "suspended"


@pytest.mark.parametrize(
    ("server", "said"),
    [
        ({"type": "sse", "url": "http://127.0.0.1:1/sse"}, "sse transport is not supported"),
        ({"command": "x", "blockedTools": ["drop"]}, "unknown key"),
        ({"command": "x", "env": {"TOKEN": "${TOKEN}"}}, "os.environ"),
        ({"command": sys.executable, "cwd": "no-such-folder"}, "no-such-folder"),
        ({"command": sys.executable, "args": ["-c", "exit(3)"]}, "standard error"),
        ({"command": sys.executable, "args": ["-c", "import sys; sys.stdin.read()"], "startTimeoutMs": 200}, "200 ms"),
    ],
    ids=["sse", "unsafe to ignore", "variable", "cwd", "exits", "hangs"],
)
def test_a_server_that_cannot_be_used_says_why(server, said):
    with pytest.raises(brui.ConfigError, match=said):
        brui.Setup({"mcp": {"one": server}}, model=ScriptedModel())
