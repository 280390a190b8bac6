"""The server's processor time for a turn over AG-UI, in brui and in pydantic-ai, against one mock model.

    python benchmarks/ag_ui_turns.py MOCK_LLM.py

A turn is a call, its result and a streamed reply. The client posts its whole history each time, as real ones do.
"""

import argparse
import asyncio
import json
import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from uuid import uuid4

import aiohttp
import psutil
from ag_ui_server import CONTESTANTS

SENTENCE = "Fill the form for Alice at alice@example.com"


async def take_turn(http, url, thread_id, messages):
    messages.append({"id": uuid4().hex, "role": "user", "content": SENTENCE})
    body = {"threadId": thread_id, "runId": uuid4().hex, "messages": messages}
    async with http.post(url, json=body | {"state": {}, "tools": [], "context": [], "forwardedProps": {}}) as response:
        events = [json.loads(line[6:]) for line in (await response.text()).splitlines() if line.startswith("data: ")]

    def joined(kind, field):
        return "".join(event[field] for event in events if event["type"] == kind)

    reply, result = joined("TEXT_MESSAGE_CONTENT", "delta"), joined("TOOL_CALL_RESULT", "content")
    assert reply.startswith(("tok", "Filled")) and "true" in result and events[-1]["type"] == "RUN_FINISHED", events
    function = {"name": "fill_form", "arguments": joined("TOOL_CALL_ARGS", "delta")}
    call = {"id": uuid4().hex, "type": "function", "function": function}
    messages += [
        {"id": uuid4().hex, "role": "assistant", "toolCalls": [call]},
        {"id": uuid4().hex, "role": "tool", "toolCallId": call["id"], "content": result},
        {"id": uuid4().hex, "role": "assistant", "content": reply},
    ]


async def cpu_ms(http, server, url, turns, turns_in_a_thread):
    before = sum(server.cpu_times()[:2])
    for _ in range(turns // turns_in_a_thread):
        thread_id, messages = uuid4().hex, []
        for _ in range(turns_in_a_thread):
            await take_turn(http, url, thread_id, messages)
    return (sum(server.cpu_times()[:2]) - before) / turns * 1000


async def main(options):
    with ExitStack() as processes:

        def start(*command):
            environment = os.environ | {"PYDANTIC_AI_NO_BANNER": "1", "DO_NOT_TRACK": "1"}
            process = subprocess.Popen([sys.executable, *command], stdout=subprocess.PIPE, env=environment)
            processes.callback(process.wait)
            processes.callback(process.kill)
            return psutil.Process(process.pid), f"http://127.0.0.1:{int(process.stdout.readline())}/v1"

        _, mock = start(options.mock)
        servers = [start(Path(__file__).with_name("ag_ui_server.py"), name, mock) for name in CONTESTANTS]
        print(f"| CPU ms a turn | {' | '.join(CONTESTANTS)} | better by | with message |\n|{'---|' * 6}")
        async with aiohttp.ClientSession() as http:

            async def measure(turns, length):
                return [await cpu_ms(http, server, f"{url}/ag-ui", turns, length) for server, url in servers]

            await measure(20, 2)
            for title, length in (("a thread's first turn", 1), ("in threads of 10 turns", 10)):
                rounds = [await measure(options.turns, length) for _ in range(options.rounds)]
                *ours, peer = map(median, zip(*rounds, strict=True))
                cells = [f"{each:.2f}" for each in (*ours, peer)] + [f"{peer / each:.1f}x" for each in ours]
                print(f"| {title} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("mock")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--turns", type=int, default=100)
    asyncio.run(main(parser.parse_args()))
