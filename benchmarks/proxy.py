"""`brui serve` beside LiteLLM's proxy, each with one worker and a key, relaying one mock model.

    python benchmarks/proxy.py MOCK_LLM.py PEER_VENV

PEER_VENV has `litellm[proxy]` and `httptools` installed. Without it, only the 1,000 streams are run.
"""

import argparse
import asyncio
import json
import os
import resource
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import aiohttp
import psutil

KEY = "sk-benchmark-0123456789abcdef"
UPSTREAM_KEY = "sk-upstream-0123456789abcdef"
MODELS = ("instant", "paced")
ANSWER = "tok " * 30
STREAMS = 1000
QUIET = {"LITELLM_LOCAL_MODEL_COST_MAP": "True", "LITELLM_TELEMETRY": "False", "DO_NOT_TRACK": "1"}


@dataclass
class Proxy:
    url: str
    process: psutil.Process
    start_s: float

    def cpu_s(self):
        return sum(sum(each.cpu_times()[:2]) for each in self._family())

    def memory_mb(self):
        return sum(each.memory_info().rss for each in self._family()) / 1e6

    def _family(self):
        return [self.process, *self.process.children(recursive=True)]


def brui(mock_url):
    target = {"endpoint": f"{mock_url}/v1/chat/completions", "headers": {"Authorization": "Bearer ${UPSTREAM_KEY}"}}
    config = {"inference": {model: {**target, "model": model} for model in MODELS}}
    return [Path(sys.executable).with_name("brui"), "serve"], config, "/healthz"


def litellm(mock_url, venv):
    target = {"api_base": f"{mock_url}/v1", "api_key": "os.environ/UPSTREAM_KEY"}
    config = {
        "model_list": [
            {"model_name": name, "litellm_params": {**target, "model": f"openai/{name}"}} for name in MODELS
        ],
        "general_settings": {"master_key": KEY},
        "litellm_settings": {"telemetry": False},
    }
    return [venv.absolute() / "bin/litellm"], config, "/health/liveliness"


@asynccontextmanager
async def started(session, command, config, health_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    url = f"http://127.0.0.1:{port}"
    with tempfile.TemporaryDirectory() as folder, Path(folder, "log").open("w") as log:
        Path(folder, "config.yaml").write_text(json.dumps(config))
        command = [*command, "--config", "config.yaml", "--host", "127.0.0.1", "--port", str(port)]
        env = os.environ | QUIET | {"BRUI_API_KEY": KEY, "UPSTREAM_KEY": UPSTREAM_KEY}
        began = time.perf_counter()
        with subprocess.Popen(command, cwd=folder, env=env, stdout=log, stderr=log) as process:
            try:
                while not await answers(session, url + health_path):
                    if process.poll() is not None:
                        sys.exit(Path(log.name).read_text())
                    await asyncio.sleep(0.01)
                proxy = Proxy(url, psutil.Process(process.pid), time.perf_counter() - began)
                async with session.post(f"{url}/v1/chat/completions", json=request("instant")) as keyless:
                    assert not keyless.ok, "the key is not being checked"
                yield proxy
            finally:
                process.terminate()


async def answers(session, url):
    try:
        async with session.get(url) as response:
            return response.ok
    except aiohttp.ClientConnectionError:
        return False


def request(model):
    return {"model": model, "stream": True, "messages": [{"role": "user", "content": "Where is my order?"}]}


async def stream(session, url, model):
    headers = {"Authorization": f"Bearer {KEY}"}
    async with session.post(f"{url}/v1/chat/completions", json=request(model), headers=headers) as response:
        return await response.read()


def id_if_whole(body):
    """The mock gives each answer an id of its own, which shows up a stream that got another's chunks."""
    try:
        *events, done, _ = body.split(b"\n\n")
        chunks = [json.loads(event.removeprefix(b"data: ")) for event in events]
        text = "".join(choice["delta"].get("content") or "" for chunk in chunks for choice in chunk["choices"])
        (only_id,) = {chunk["id"] for chunk in chunks}
    except ValueError, KeyError:
        return None
    return only_id if (text, done) == (ANSWER, b"data: [DONE]") else None


async def median_ms(session, url, count):
    times = []
    for _ in range(count):
        began = time.perf_counter()
        body = await stream(session, url, "instant")
        times.append((time.perf_counter() - began) * 1000)
        assert id_if_whole(body), body
    return median(times)


async def measure(session, mock_url, contestant, count):
    async with started(session, *contestant) as proxy:
        await median_ms(session, proxy.url, 50)
        direct_ms = await median_ms(session, mock_url, 500)
        cpu_before_s = proxy.cpu_s()
        through_ms = await median_ms(session, proxy.url, count)
        return {
            "added latency, median ms": through_ms - direct_ms,
            "CPU ms a request": (proxy.cpu_s() - cpu_before_s) * 1000 / count,
            "memory, MB": proxy.memory_mb(),
            "start, s": proxy.start_s,
        }


async def compare(session, mock_url, venv, rounds):
    ours, theirs = [], []
    for _ in range(rounds):
        ours.append(await measure(session, mock_url, brui(mock_url), 3000))
        theirs.append(await measure(session, mock_url, litellm(mock_url, venv), 200))
    print("| | brui | LiteLLM | share |\n|---|---|---|---|")
    for figure in ours[0]:
        own, peer = (median(each[figure] for each in side) for side in (ours, theirs))
        print(f"| {figure} | {own:.3g} | {peer:.3g} | 1/{peer / own:.1f} |")


async def crowd(session, mock_url, waves):
    print("\n| wave | whole streams | most open at once | seconds | memory afterwards, MB |\n|---|---|---|---|---|")
    async with started(session, *brui(mock_url)) as proxy:
        for wave in range(1, waves + 1):
            began = time.perf_counter()
            streams = asyncio.gather(*(stream(session, proxy.url, "paced") for _ in range(STREAMS)))
            most = 0
            while not streams.done():
                most = max(most, await open_streams(session, proxy.url))
                await asyncio.wait([streams], timeout=0.1)
            took_s = time.perf_counter() - began
            whole = len(set(map(id_if_whole, streams.result())) - {None})
            print(f"| {wave} | {whole} of {STREAMS} | {most} | {took_s:.1f} | {proxy.memory_mb():.1f} |", flush=True)


async def open_streams(session, url):
    async with session.get(f"{url}/metrics", headers={"Authorization": f"Bearer {KEY}"}) as response:
        gauge = (await response.text()).partition("\nbrui_open_requests ")[2].split()[0]
    return int(float(gauge)) - 1  # The gauge counts the request that reads it.


async def main(options):
    async with AsyncExitStack() as stack:
        mock = stack.enter_context(subprocess.Popen([sys.executable, options.mock], stdout=subprocess.PIPE))
        stack.callback(mock.terminate)
        mock_url = f"http://127.0.0.1:{int(mock.stdout.readline())}"
        session = await stack.enter_async_context(aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)))
        if options.peer_venv:
            await compare(session, mock_url, options.peer_venv, options.rounds)
        await crowd(session, mock_url, options.waves)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("mock")
    parser.add_argument("peer_venv", type=Path, nargs="?")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--waves", type=int, default=10)
    resource.setrlimit(resource.RLIMIT_NOFILE, (4 * STREAMS, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    asyncio.run(main(parser.parse_args()))
