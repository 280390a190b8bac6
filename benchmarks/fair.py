"""One user's typed turns, alone and then beside the user of stress_greedy.py, on a server with 2 GB of memory.

    python benchmarks/fair.py [SECONDS]

The exit status is 1 if a turn takes more than twice as long, or fails.
"""

import argparse
import asyncio
import json
import resource
import sys
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median, quantiles

import aiohttp
from aiohttp.test_utils import TestServer
from stress import KEY, Replica
from stress_greedy import GreedyProcess
from stress_ledger import Ledger
from stress_upstream import faulty_model
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

MEMORY_BYTES = 2 * 10**9
SENTENCES = {"a model that takes 300 ms": "bell slowly", "a model that takes no time": "bell at once"}
TURN_EVERY_S = 0.6


async def time_turns(http, sentence, seconds):
    async with http.post("/v1/grants", json={"subject": sentence}) as grant:
        url = (await grant.json())["url"]
    times_ms, ends_at = [], time.monotonic() + seconds
    async with connect(url, proxy=None) as socket:
        while (began_at := time.monotonic()) < ends_at:
            await socket.send(json.dumps({"type": "text", "text": sentence}))
            while (message := json.loads(await socket.recv()))["type"] != "metrics":
                if message["type"] == "error":
                    sys.exit(f"A turn failed: {message}")
            times_ms.append((time.monotonic() - began_at) * 1000)
            await asyncio.sleep(began_at + TURN_EVERY_S - time.monotonic())
    return times_ms


async def measure(folder, seconds):
    async with AsyncExitStack() as stack:
        model = await stack.enter_async_context(TestServer(faulty_model(Ledger(), fault_rate=0)))
        server = Replica(folder, {"inference": {"base_url": str(model.make_url("/v1")), "model": "sound"}})
        await server.start()
        stack.callback(server.kill)
        resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
        url = f"http://127.0.0.1:{server.port}"
        http = await stack.enter_async_context(aiohttp.ClientSession(url, headers={"Authorization": f"Bearer {KEY}"}))
        greedy = await GreedyProcess().prepare(stack, url, KEY)

        async def all_turns(seconds):
            return await asyncio.gather(*(time_turns(http, sentence, seconds) for sentence in SENTENCES.values()))

        await all_turns(1)
        alone = await all_turns(seconds / 3)
        greedy.start()
        try:
            beside = await all_turns(seconds)
        except ConnectionClosed:
            sys.exit(f"The server dropped the socket. Its log ends:\n{(folder / 'log').read_text()[-2000:]}")
        status = Path(f"/proc/{server.process.pid}/status").read_text()
        return alone, beside, int(status.partition("VmHWM:")[2].split()[0]) / 1000, await greedy.stop()


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("seconds", type=int, nargs="?", default=45)
    with tempfile.TemporaryDirectory(prefix="brui-fair-") as folder:
        alone, beside, peak_mb, answers = asyncio.run(measure(Path(folder), parser.parse_args().seconds))
        tracebacks = Path(folder, "log").read_text().split("Traceback")[1:]
    for name, count in sorted(answers.items()):
        print(f"{count:8,} {name}")
    for model, usual, slowed in zip(SENTENCES, alone, beside, strict=True):
        print(
            f"With {model}: {median(usual):.1f} ms alone, and {median(slowed):.1f} ms beside the greedy user "
            f"({median(slowed) / median(usual):.2f} times); 95th percentile "
            f"{quantiles(slowed, n=20, method='inclusive')[-1]:.0f} ms, slowest of {len(slowed)} {max(slowed):.0f} ms"
        )
    print(f"Peak memory {peak_mb:.0f} MB; {len(tracebacks)} tracebacks", *(each[:2000] for each in tracebacks[:1]))
    sys.exit(bool(tracebacks) or median(beside[0]) > 2 * median(alone[0]))


if __name__ == "__main__":
    main()
