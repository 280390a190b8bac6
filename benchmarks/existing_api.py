"""Tools from OpenAPI, beside FastMCP: their size and loading time for wagtail's document, and an in-process call.

python benchmarks/existing_api.py FASTMCP_PYTHON

Each contestant runs this file in its own environment, and they take turns. brui's call is a whole `run.call`, with
its checks and its journal. FastMCP's goes through its in-memory client, and once more straight to its server object.
"""

import asyncio
import json
import os
import subprocess
import sys
import time
from importlib.metadata import distribution, version
from pathlib import Path
from statistics import median

from fastapi import FastAPI
from pydantic import BaseModel

ROUNDS, LOADS, CALLS = 3, 3, 300
BASE_URL = "http://127.0.0.1:1"  # nothing is sent there
READ, WRITE = ("read_task", {"task_id": 4}), ("add_task", {"title": "Order toner"})


class Task(BaseModel):
    title: str
    priority: int = 1


app = FastAPI()


@app.get("/tasks/{task_id}", operation_id="read_task")
async def read_task(task_id: int) -> Task:
    return Task(title="Order toner")


@app.post("/tasks", operation_id="add_task")
async def add_task(task: Task) -> Task:
    return task


async def ms(work, times):
    spent = []
    for _ in range(times):
        started = time.perf_counter()
        await work()
        spent.append((time.perf_counter() - started) * 1000)
    return median(spent)


async def measure(load, call, direct_call, text):
    """The first load gives the size, and finishes the imports."""
    tools = await load(json.loads(text))
    documents = [json.loads(text) for _ in range(LOADS)]
    return {
        "tools": len(tools),
        "characters of their names, descriptions and arguments": len(json.dumps(tools)),
        "ms to load them": await ms(lambda: load(documents.pop()), LOADS),
        "ms a GET in process": await ms(lambda: call(*READ), CALLS),
        "ms a POST in process": await ms(lambda: call(*WRITE), CALLS),
        "the same POST, FastMCP without its client": await ms(lambda: direct_call(*WRITE), CALLS),
    }


async def with_brui(text):
    import brui
    from brui.testing import ScriptedModel

    async def load(document):
        run = brui.Setup({}, brui.openapi(document, base_url=BASE_URL), model=ScriptedModel())
        return [tool["function"] for tool in await run.tools()]

    async def call(name, arguments):
        assert (await run.call(name, arguments)).actions[0].result["title"] == "Order toner"

    run = brui.Setup({"actions": [{"name": "add_task", "confirm": False}]}, brui.openapi(app), model=ScriptedModel())
    return await measure(load, call, call, text)


async def with_fastmcp(text):
    import httpx2
    from fastmcp import Client, FastMCP

    async def load(document):
        tools = await FastMCP.from_openapi(document, client=http).list_tools()
        return [{"name": each.name, "description": each.description, "parameters": each.parameters} for each in tools]

    async def direct_call(name, arguments):
        assert (await server.call_tool(name, arguments)).structured_content["title"] == "Order toner"

    async def call(name, arguments):
        assert (await client.call_tool(name, arguments)).structured_content["title"] == "Order toner"

    server = FastMCP.from_fastapi(app)
    async with httpx2.AsyncClient(base_url=BASE_URL) as http, Client(server) as client:
        return await measure(load, call, direct_call, text) | {"version": version("fastmcp")}


def compare(fastmcp_python):
    document = distribution("wagtail").locate_file("wagtail/api/v3/tests/snapshots/openapi.json")
    environment = os.environ | {"FASTMCP_CHECK_FOR_UPDATES": "off", "FASTMCP_TELEMETRY_MODE": "off"}

    def figures(python, name):
        return json.loads(subprocess.check_output([python, __file__, name, document], env=environment))

    rounds = [(figures(sys.executable, "brui"), figures(fastmcp_python, "fastmcp")) for _ in range(ROUNDS)]
    print(f"| | brui | FastMCP {rounds[0][1]['version']} | ratio |\n|---|---|---|---|")
    for row in rounds[0][0]:
        ours, theirs = (median(each[side][row] for each in rounds) for side in (0, 1))
        print(f"| {row} | {round(ours, 2):,} | {round(theirs, 2):,} | {theirs / ours:.1f}x |")


if __name__ == "__main__":
    if len(sys.argv) == 2:
        compare(sys.argv[1])
    else:
        contestant = {"brui": with_brui, "fastmcp": with_fastmcp}[sys.argv[1]]
        print(json.dumps(asyncio.run(contestant(Path(sys.argv[2]).read_text()))))
