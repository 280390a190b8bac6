"""Times a turn at a usual size and at ten times it, through the library, the command, the proxy and /ws.

    python -m benchmarks.scale

The times include the model, a scripted server in this process.
"""

import asyncio
import gc
import json
import re
import sys
import tempfile
import time
from collections import deque
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from statistics import median

from aiohttp import web

import brui
from brui.syrinx import Client
from tests.chat_server import DONE, ChatServer, chunk, piece

BASE = {
    "tools": 1,
    "history turns": 0,
    "argument rows": 1,
    "result rows": 1,
    "calls": 1,
    "streamed tokens": 30,
    "conversations": 1,
}
USUAL = {
    "tools": 50,
    "history turns": 10,
    "argument rows": 50,
    "result rows": 500,
    "calls": 5,
    "streamed tokens": 500,
    "conversations": 20,
}
ROW = {"type": "object", "properties": {"name": {"type": "string"}, "count": {"type": "integer"}}}
APP = """
import json, brui
config, rows = json.loads(open("app.json").read())
run = brui.Setup(config, {"act": lambda arguments: [{"name": "tea", "count": number} for number in range(rows)]})
"""


def configuration(size, inference):
    parameters = {"type": "object", "properties": {"rows": {"type": "array", "items": ROW}}}
    names = [f"tool{number}" for number in range(size["tools"])]
    return {
        "tools": [{"function": {"name": name, "parameters": parameters}} for name in names],
        "actions": [{"name": "act"}],
        "decisions": [{"tool": name, "actions": ["act"]} for name in names],
        "inference": inference,
    }


def script(size):
    arguments = json.dumps({"rows": [{"name": "tea", "count": 1}] * size["argument rows"]})
    calls = "".join(
        piece("tool0", "", index=number, id=f"c{number}")
        + "".join(piece(None, arguments[at : at + 4], index=number) for at in range(0, len(arguments), 4))
        for number in range(size["calls"])
    )
    bodies = {
        "user": (calls + DONE).encode(),
        "tool": (chunk({"content": "tok "}) * size["streamed tokens"] + DONE).encode(),
    }

    async def answer(request):
        role = (await request.json())["messages"][-1]["role"]
        return web.Response(body=bodies[role], content_type="text/event-stream")

    return answer


async def command(folder, *arguments, **pipes):
    return await asyncio.create_subprocess_exec(sys.executable, "-m", "brui.cli", *arguments, cwd=folder, **pipes)


@asynccontextmanager
async def served(folder):
    process = await command(folder, "serve", "app.py", "--port", "0", stderr=asyncio.subprocess.PIPE)
    try:
        while not (found := re.search(rb"127\.0\.0\.1:\d+", await process.stderr.readline())):
            assert process.returncode is None
        draining = asyncio.create_task(process.stderr.read())
        yield found[0].decode()
    finally:
        process.terminate()
        await process.wait()
    await draining


async def timed(turns, repeats):
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        assert all(await asyncio.gather(*(turn() for turn in turns)))
        times.append((time.perf_counter() - started) * 1000)
    return median(times)


async def library_ms(size, inference):
    def act(_):
        return [{"name": "tea", "count": number} for number in range(size["result rows"])]

    async with brui.Setup(configuration(size, inference), {"act": act}) as run:
        history = (await run("Go")).messages * size["history turns"]

        async def turn():
            return (await run("Go", {"conversation_history": history})).success

        return await timed([turn] * size["conversations"], 7)


async def socket_ms(size, address):
    async with AsyncExitStack() as stack:
        clients = [await stack.enter_async_context(Client(f"ws://{address}/ws")) for _ in range(size["conversations"])]

        def asker(client):
            async def turn():
                return (await client.ask("Go")).agent_text.startswith("tok")

            return turn

        turns = list(map(asker, clients))
        await timed(turns, size["history turns"] + 1)
        return await timed(turns, 5)


async def command_ms(folder):
    async def turn():
        quiet = dict.fromkeys(["stdout", "stderr"], asyncio.subprocess.DEVNULL)
        return await (await command(folder, "run", "app.py", "Go", **quiet)).wait() == 0

    return await timed([turn], 3)


async def measure(size, folder, *, with_command):
    model = ChatServer()
    model.answers = [script(size)] * 20_000
    model.bodies = model.requests = deque(maxlen=0)  # keeping them would slow this process down
    await model.start()
    (folder / "app.py").write_text(APP)
    (folder / "app.json").write_text(json.dumps([configuration(size, model.inference), size["result rows"]]))
    (folder / "config.yaml").write_text(json.dumps({"inference": {"toy": {"endpoint": model.url, "model": "toy"}}}))
    async with served(folder) as address:
        figures = [
            await library_ms(size, model.inference),
            await library_ms(size, {"spec": {"name": "toy", "endpoint": f"http://{address}"}}),
            await socket_ms(size, address),
            await command_ms(folder) if with_command else None,
        ]
    await model.stop()
    return figures


async def main(folder):
    print("| ms at the usual size / at ten times it | library | through the proxy | /ws | `brui run` |")
    print("|---|---|---|---|---|")
    for name, usual in USUAL.items():
        with_command = name not in ("history turns", "conversations")
        small, large = [
            await measure(BASE | {name: usual * times}, folder, with_command=with_command) for times in (1, 10)
        ]
        cells = [f"{one:.1f} / {ten:.1f}" if one else "" for one, ten in zip(small, large, strict=True)]
        print(f"| {usual} {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    gc.freeze()  # As `brui serve` does, and as a busy application would.
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch)))
