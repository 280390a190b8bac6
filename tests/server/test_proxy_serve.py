"""`brui serve` as a process."""

import asyncio
import json
import os
import signal
import socket
import sys
from contextlib import asynccontextmanager, suppress

import httpx2
import pytest
import websockets

from tests.server.servers import AUTH, CHAT, HELLO, KEY, REPOSITORY, ask, never, start_stream
from tests.support import until


@asynccontextmanager
async def brui_serve(folder, *arguments, **variables):
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "brui.cli", "serve", "--port", "0", *map(str, arguments)),
        cwd=folder,
        env=os.environ | variables,
        stderr=asyncio.subprocess.PIPE,
        start_new_session=True,
    )
    try:
        yield process
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        await process.communicate()


async def client_of(process, **options):
    await process.stderr.readuntil(b"Serving on ")
    url = (await process.stderr.readline()).decode().strip()
    assert url.startswith("http://127.0.0.1:")
    return httpx2.AsyncClient(base_url=url, timeout=60, trust_env=False, **options)


def refuses(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) != 0


async def test_with_no_file_and_no_key_it_offers_the_embedded_model_to_this_machine(servers, tmp_path):
    async with (
        brui_serve(tmp_path, REPOSITORY / "examples/contact_form.py") as process,
        await client_of(process) as client,
    ):
        assert [model["id"] for model in (await client.get("/v1/models")).json()["data"]] == ["envoy-default"]
        assert (await client.get("/v1/models", headers={"X-Forwarded-For": "127.0.0.1"})).status_code == 403
        process.send_signal(signal.SIGINT)
        log = (await process.communicate())[1].decode()
    assert (process.returncode, len(log.splitlines())) == (0, 2), log


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["--host", "0.0.0.0"], "Set BRUI_API_KEY"),
        (["--config", "absent.yaml"], "Cannot read absent.yaml"),
        (["absent.py", "--workers", "2"], "no Python file absent.py"),
        (["in_memory.py", "--workers", "2"], "Give the application a store"),
        (["--port", "TAKEN"], "Change --host or --port"),
    ],
)
async def test_a_refusal_to_start_is_one_clear_line(servers, tmp_path, arguments, expected):
    (tmp_path / "in_memory.py").write_text(
        "import brui.testing\nrun = brui.Setup({}, model=brui.testing.ScriptedModel())"
    )
    taken = httpx2.URL((await servers.upstream()).url).port
    async with brui_serve(tmp_path, *(taken if each == "TAKEN" else each for each in arguments)) as process:
        (line,) = (await process.communicate())[1].decode().splitlines()
    assert process.returncode == 2
    assert expected in line


async def test_an_endless_head_is_refused_and_a_long_body_is_not(servers, tmp_path):
    async with brui_serve(tmp_path) as process, await client_of(process) as client:
        reader, writer = await asyncio.open_connection("127.0.0.1", client.base_url.port)
        writer.write(b"GET / HTTP/1.1\r\nX-Long: " + b"a" * 2**16)
        assert (await reader.readline()).split()[1] == b"400"
        writer.close()
        for _ in range(2):
            assert (await client.post(CHAT, json=ask("absent", user="a" * 2**20))).status_code == 404
        with pytest.raises(websockets.InvalidStatus, match="404"):
            await websockets.connect(f"ws://127.0.0.1:{client.base_url.port}/absent?token=hunter2", proxy=None)
        process.terminate()
        assert b"hunter2" not in (await process.communicate())[1]


@pytest.mark.parametrize("workers", [1, 2])
async def test_metrics_cover_all_workers_and_a_stop_lets_streams_finish(servers, tmp_path, workers):
    go_on = asyncio.Event()

    async def slow(request):
        response = await start_stream(request)
        await response.write(HELLO[:50])
        await go_on.wait()
        await response.write(HELLO[50:])
        return response

    config = {"inference": {"main": (await servers.upstream(slow)).target()}}
    (tmp_path / "config.yaml").write_text(json.dumps(config))
    async with (
        brui_serve(tmp_path, "--workers", workers, BRUI_API_KEY=KEY) as process,
        await client_of(process, headers={**AUTH, "Connection": "close"}) as client,
    ):
        await asyncio.gather(*(client.get("/v1/models") for _ in range(20)))
        async with asyncio.timeout(20):
            while 'route="/v1/models",status="200",target=""} 20.0' not in (await client.get("/metrics")).text:
                await asyncio.sleep(0.05)
        async with client.stream("POST", CHAT, json=ask(stream=True)) as response:
            process.terminate()
            await until(lambda: refuses(client.base_url.port))
            go_on.set()
            assert await response.aread() == HELLO
        log = (await process.communicate())[1].decode()
    assert log.count(f"POST {CHAT} 200") == 1
    assert "ERROR" not in log
    assert process.returncode == 0


async def test_a_request_that_outlasts_the_stop_gets_503_and_no_traceback(servers, tmp_path):
    upstream = await servers.upstream(never)
    config = {"inference": {"main": upstream.target()}, "limits": {"stopTimeoutMs": 1}}
    (tmp_path / "config.yaml").write_text(json.dumps(config))
    async with brui_serve(tmp_path) as process, await client_of(process) as client:
        asking = asyncio.create_task(client.post(CHAT, json=ask()))
        await until(lambda: upstream.bodies)
        process.terminate()
        response = await asking
        log = (await process.communicate())[1].decode()
    assert (response.status_code, response.json()["error"]["code"]) == (503, "stopped")
    assert "error=stopped" in log
    assert "Traceback" not in log
