"""Voice agents over /ws, with real Whisper and Piper.

    python benchmarks/voice.py latency ORDERS MOCK_LLM.py --pipecat VENV    end of speech to first audio
    python benchmarks/voice.py local   ORDERS                               the same, on the embedded model
    python benchmarks/voice.py cuts    ORDERS MOCK_LLM.py                   orders that become two turns
    python benchmarks/voice.py load    ORDERS MOCK_LLM.py                   interrupts, and 200 conversations

ORDERS is a folder of spoken orders as .flac. VENV has `pipecat-ai[whisper,piper,silero,openai,websocket]`.
"""

import argparse
import asyncio
import json
import os
import socket
import subprocess
import sys
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from statistics import median
from time import perf_counter

import numpy as np
from huggingface_hub import hf_hub_download
from websockets.asyncio.client import connect

from brui import create_provider
from brui.hub import prepare_hub
from brui.speech.audio import FRAME, RATE, Blocks, to_pcm
from brui.speech.formats import decode
from brui.speech.whisper.files import model_folder
from brui.syrinx import Client, wire
from brui.syrinx.views.timeline import percentile

HERE = Path(__file__).parent
VOICE = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"
CONFIRMATION = "Your order is on file."
PACKET = RATE // 50
QUIET = {"ORT_DISABLE_TELEMETRY": "1", "HF_HUB_DISABLE_TELEMETRY": "1", "OPENBLAS_NUM_THREADS": "1"}


class Processes(AsyncExitStack):
    def start(self, *command, environment=None, **pipes):
        process = subprocess.Popen(list(map(str, command)), env=os.environ | (environment or {}), **pipes)
        self.callback(process.wait)
        self.callback(process.kill)
        return process

    def mock(self, path):
        port = int(self.start(sys.executable, path, stdout=subprocess.PIPE).stdout.readline())
        return f"http://127.0.0.1:{port}/v1"

    async def brui(self, mock_url=None, model="paced-speech", checkout=None, **config):
        """`checkout` is another version's folder. It runs on this environment's libraries."""
        if mock_url:
            config["inference"] = {"base_url": mock_url, "model": model}
        port, environment = free_port(), {"VOICE_CONFIG": json.dumps(config), "BRUI_API_KEY": ""}
        environment |= {"PYTHONPATH": f"{checkout}{os.pathsep}{checkout / 'server'}"} if checkout else {}
        command = (sys.executable, "-m", "brui.cli", "serve", HERE.resolve() / "voice_app.py", "--port", port)
        await listening(self.start(*command, environment=environment, stderr=subprocess.DEVNULL, cwd=checkout), port)
        return f"ws://127.0.0.1:{port}/ws"

    async def pipecat(self, venv, form, mock_url, speakers=1):
        """A URL for each speaker."""
        prepare_hub()
        voice, _ = (hf_hub_download("rhasspy/piper-voices", VOICE + suffix) for suffix in ("", ".json"))
        ports = [free_port() for _ in range(speakers)]
        command = (venv / "bin/python", HERE / "voice_pipecat.py", form, mock_url, model_folder("base"), voice, *ports)
        process = self.start(*command, environment=QUIET | {"HF_HUB_OFFLINE": "1"})
        for port in ports:
            await listening(process, port)
        return [f"ws://127.0.0.1:{port}" for port in ports]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


async def listening(process, port):
    while process.poll() is None:
        with suppress(OSError):
            async with connect(f"ws://127.0.0.1:{port}/ws"):
                return
        await asyncio.sleep(0.2)
    raise SystemExit(f"{process.args} did not start.")


def read_orders(folder):
    orders = []
    for path in sorted(folder.glob("*.flac")):
        with path.open("rb") as file:
            orders.append(decode(file, max_s=60))
    return orders


def silence(seconds):
    return np.zeros(int(seconds * RATE), np.float32)


def speech_end_s(order):
    """The end of the last frame that Silero calls speech."""
    return (np.flatnonzero(create_provider("silero")(Blocks(FRAME).feed(order)) >= 0.5)[-1] + 1) * FRAME / RATE


async def in_real_time(send, samples, start):
    """A packet leaves when its last sample has been spoken."""
    for at in range(0, len(samples), PACKET):
        await asyncio.sleep(start + (at + PACKET) / RATE - perf_counter())
        await send(to_pcm(samples[at : at + PACKET]))


class Caller:
    def __init__(self, name, connection, patience_s):
        self._name = name
        self._patience_s = patience_s
        self._connection = connection
        self._heard = []
        self.replies = []
        self._reader = asyncio.create_task(self._read())

    async def _read(self):
        with suppress(Exception):
            async for frame in self._connection:
                if isinstance(frame, bytes):
                    self._heard.append(perf_counter())
                elif (message := json.loads(frame))["type"] == "turn_complete":
                    self.replies.append("")
                elif message["type"] == "agent_chunk":
                    self.replies[-1] += message["text"]

    async def _send(self, pcm):
        await self._connection.send(wire.envelope({"sampleRateHz": RATE}, pcm) if self._name == "brui" else pcm)

    async def wait_ms(self, order):
        """From the end of the order's speech to the first audio of the reply, or None if there is none."""
        end_s = speech_end_s(order)
        while self._heard and perf_counter() - self._heard[-1] < 1:
            await asyncio.sleep(0.1)
        self._heard.clear()
        start = perf_counter()
        speaking = asyncio.create_task(
            in_real_time(self._send, np.concatenate([order, silence(self._patience_s)]), start)
        )
        while not (self._heard or speaking.done()):
            await asyncio.sleep(0.05)
        speaking.cancel()
        await asyncio.sleep(0.6)  # the rest of the reply is made before the next contestant's turn
        return (self._heard[0] - start - end_s) * 1000 if self._heard else None


def spread(values_ms):
    return f"median {median(values_ms):7.1f} ms   p95 {percentile(sorted(values_ms), 95):7.1f} ms   n={len(values_ms)}"


async def race(processes, urls, orders, patience_s=6):
    """The contestants take each order in turn, after one to warm up."""
    callers = {
        name: Caller(name, await processes.enter_async_context(connect(url, ping_interval=None)), patience_s)
        for name, url in urls.items()
    }
    rounds = [[await caller.wait_ms(order) for caller in callers.values()] for order in [orders[-1], *orders]]
    waits = {name: [each[at] for each in rounds[1:] if each[at]] for at, name in enumerate(callers)}
    for name, values in waits.items():
        ratio = median(values) / median(waits["brui"])
        print(f"{name:14} {spread(values)}   {ratio:.2f}x   unanswered: {len(orders) - len(values)}")
    print(f"brui's action ran in {callers['brui'].replies[1:].count(CONFIRMATION)} of {len(orders)} turns")


async def latency(processes, options, orders):
    mock = processes.mock(options.mock)
    urls = {"brui": await processes.brui(mock)}
    for form in options.forms if options.pipecat else ():
        [urls[f"Pipecat {form}"]] = await processes.pipecat(options.pipecat, form, mock)
    await race(processes, urls, orders[: options.count])


async def local(processes, options, orders):
    await race(processes, {"brui": await processes.brui()}, orders[: options.count], patience_s=40)


async def is_cut(url, order, pause_s, *, live):
    """If `live`, the pause and the speech around it take real time, as they race with the model."""
    middle = len(order) // 2
    samples = np.concatenate([silence(0.3), order[:middle], silence(pause_s), order[middle:], silence(1.2)])
    end = middle + int((0.8 + pause_s) * RATE) if live else middle
    async with Client(url, speak="never") as client:
        await client.send_audio(to_pcm(samples[:middle]))
        await caught_up(client)
        await in_real_time(client.send_audio, samples[middle:end], perf_counter())
        await client.send_audio(to_pcm(samples[end:]))
        await caught_up(client)
        turns = sum(turn.events[0].message["type"] == "speech_started" for turn in client.record.turns)
    assert turns, "the order was not heard"
    return turns > 1


async def caught_up(client):
    await client.send({"type": "unknown"})
    await next_of(client, "error")


async def next_of(client, kind):
    async for message in client:
        if message["type"] == kind:
            return message
    return None


async def cuts(processes, options, orders):
    mock = processes.mock(options.mock)
    default, fixed = await processes.brui(mock), await processes.brui(mock, transcribe={"earlyRecognition": False})
    async with Client(default) as client:
        await client.send_audio(to_pcm(np.concatenate([orders[0], silence(1)])))
        await next_of(client, "metrics")
    cases = {
        "500 ms pause, defaults": (default, 0.5, True),
        "500 ms pause, exactly 600 ms of waiting": (fixed, 0.5, False),
        "as spoken, exactly 600 ms of waiting": (fixed, 0, False),
    }
    for name, (url, pause_s, live) in cases.items():
        cut = [number for number, order in enumerate(orders) if await is_cut(url, order, pause_s, live=live)]
        print(f"{name}: {len(cut)} of {len(orders)} cut {cut}", flush=True)


async def stop_ms(url):
    """From sending `client_interrupt` to its confirmation, after which no audio may come."""
    async with Client(url, speak="always") as client:
        await client.send_text("Hello")
        await next_of(client, "audio")
        start = perf_counter()
        await client.interrupt()
        await next_of(client, "agent_interrupted")
        elapsed_ms = (perf_counter() - start) * 1000
        await asyncio.sleep(0.2)
        assert client.record.turns[0].events[-1].message["type"] == "agent_interrupted"
    return elapsed_ms


async def typed_turns(url):
    times_ms = []
    async with Client(url) as client:
        for _ in range(5):
            start = perf_counter()
            turn = await client.ask("File it")
            if turn.agent_text == CONFIRMATION and [call.phase for call in turn.tool_calls] == ["complete"]:
                times_ms.append((perf_counter() - start) * 1000)
    return times_ms


async def keep_recogniser_busy(url, orders):
    async with Client(url, speak="never") as client:
        for order in orders:
            await client.send_audio(to_pcm(np.concatenate([order, silence(1)])))
            await next_of(client, "stt_output")


async def never_read(url):
    async with connect(url, max_queue=1, ping_interval=None, close_timeout=0) as connection:
        for _ in range(30):
            await connection.send(json.dumps({"type": "text", "text": "x " * 45_000}))
        await asyncio.Event().wait()


async def load(processes, options, orders):
    url = await processes.brui(processes.mock(options.mock))
    await keep_recogniser_busy(url, orders[:1])
    print(f"{'interrupt':44} {spread([await stop_ms(url) for _ in range(20)])}")
    print(f"{'1 conversation, 5 turns':44} {spread(await typed_turns(url))}")
    for name, others in [
        ("200 conversations, 1,000 turns", []),
        (
            "the same, slow reader and busy recogniser",
            [never_read(url), *(keep_recogniser_busy(url, orders) for _ in range(4))],
        ),
    ]:
        tasks = list(map(asyncio.create_task, others))
        times_ms = await asyncio.gather(*(typed_turns(url) for _ in range(200)))
        print(f"{name:44} {spread([each for times in times_ms for each in times])}")
        for task in tasks:
            task.cancel()


async def main():
    benchmarks = {each.__name__: each for each in (latency, local, cuts, load)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("benchmark", choices=benchmarks)
    parser.add_argument("orders", type=Path)
    parser.add_argument("mock", type=Path, nargs="?")
    parser.add_argument("--pipecat", type=Path)
    parser.add_argument("--forms", nargs="+", default=["usual", "tuned"], help="those of Pipecat to time")
    parser.add_argument("--count", type=int, default=12, help="the orders that `latency` and `local` time")
    options = parser.parse_args()
    async with Processes() as processes:
        await benchmarks[options.benchmark](processes, options, read_orders(options.orders))


if __name__ == "__main__":
    asyncio.run(main())
