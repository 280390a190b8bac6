"""SIGTERM while an action runs."""

import asyncio
import json
import signal
import sys
from subprocess import DEVNULL, PIPE

import pytest
import websockets

from tests.server.test_proxy_serve import brui_serve, client_of
from tests.speech.sounds import endpoint, robot, write
from tests.support import until

APP = """
import pathlib, time, brui
from brui.testing import ScriptedModel, call

def transfer():
    pathlib.Path("debited").touch()
    while not pathlib.Path("go on").exists():
        time.sleep(0.01)
    pathlib.Path("credited").touch()

async def blocking_transfer():
    transfer()

config = {{"store": "sqlite:///runs.db"}}
run = brui.Setup(config, [transfer, blocking_transfer], model=ScriptedModel(call("{tool}"), "Done.", repeat=True))
"""
MCP_CALL = [
    {
        "id": 1,
        "method": "initialize",
        "params": {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "t", "version": "1"}},
    },
    {"method": "notifications/initialized"},
    {"id": 2, "method": "tools/call", "params": {"name": "transfer", "arguments": {}}},
]


async def brui(folder, *arguments):
    command = [sys.executable, "-m", "brui.cli", *map(str, arguments)]
    return await asyncio.create_subprocess_exec(*command, cwd=folder, stdin=PIPE, stdout=PIPE, stderr=DEVNULL)


async def journal(folder):
    return (await (await brui(folder, "log", "app.py")).communicate())[0].decode()


@pytest.mark.parametrize("command", ["run", "listen", "mcp"])
async def test_a_command_lets_its_started_action_finish(tmp_path, command):
    (tmp_path / "app.py").write_text(APP.format(tool="transfer"))
    async with endpoint("Transfer it.") as ears:
        arguments = {"run": ["Transfer it"], "mcp": []}.get(command)
        if command == "listen":
            arguments = ["--file", write(tmp_path / "a.wav", robot("Transfer it please")), "--endpoint", ears.url]
        process = await brui(tmp_path, command, "app.py", *arguments)
        try:
            for message in MCP_CALL if command == "mcp" else ():
                process.stdin.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
            await until((tmp_path / "debited").exists)
            process.terminate()
        finally:
            (tmp_path / "go on").touch()
        assert await process.wait() == 128 + signal.SIGTERM
    assert (tmp_path / "credited").exists() and "done     transfer" in await journal(tmp_path)


@pytest.mark.parametrize(
    ("tool", "workers", "ends"), [("transfer", 1, True), ("transfer", 2, False), ("blocking_transfer", 1, False)]
)
async def test_the_server_waits_for_an_action_until_its_stop_time(tmp_path, tool, workers, ends):
    (tmp_path / "app.py").write_text(APP.format(tool=tool))
    (tmp_path / "config.yaml").write_text(json.dumps({"limits": {"stopTimeoutMs": 60_000 if ends else 1}}))
    async with (
        brui_serve(tmp_path, "app.py", "--workers", workers) as process,
        await client_of(process) as client,
        websockets.connect(f"ws://127.0.0.1:{client.base_url.port}/ws", proxy=None, open_timeout=60) as socket,
    ):
        await socket.send(json.dumps({"type": "text", "text": "Transfer it"}))
        await until((tmp_path / "debited").exists)
        process.terminate()
        if ends:
            (tmp_path / "go on").touch()
        log = (await process.communicate())[1].decode()
    assert ((tmp_path / "credited").exists(), "is cut off" in log) == (ends, not ends)
    assert ("done     transfer" in await journal(tmp_path)) == ends
