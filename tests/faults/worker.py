"""One process of the fault run. Reads orders as JSON lines, answers each, and now and then kills itself."""

import asyncio
import json
import os
import random
import signal
import sys

import brui
from brui.clock import SYSTEM_CLOCK
from brui.testing import ScriptedModel, call

CONFIG = {
    "tools": [{"function": {"name": name}} for name in ("book", "note")],
    "actions": [
        {"name": "reserve", "undo": "release", "timeoutMs": 1000},
        {"name": "pay", "undo": "refund", "confirm": True, "timeoutMs": 1000},
        {"name": "write", "undo": "erase", "message": "Noted.", "timeoutMs": 1000},
    ],
    "decisions": [{"tool": "book", "actions": ["reserve", "pay", "write"]}, {"tool": "note", "actions": ["write"]}],
}
FUNCTIONS = ("reserve", "release", "pay", "refund", "write", "erase")


def build(store, effects_path, maybe_die=lambda: None, clock=SYSTEM_CLOCK):
    effects = os.open(effects_path, os.O_WRONLY | os.O_APPEND | os.O_CREAT)

    def function(name):
        async def act(context: brui.Context):
            maybe_die()
            os.write(effects, f"{context.run_id} {name} {context.action_id}\n".encode())
            maybe_die()
            await asyncio.sleep(random.random() / 50)
            return {"success": name != "pay" or random.random() < 0.8}

        return act

    model = ScriptedModel(lambda request: call(request.messages[1]["content"]), repeat=True)
    return brui.Setup(
        {**CONFIG, "store": store}, {name: function(name) for name in FUNCTIONS}, model=model, clock=clock
    )


async def main(store, effects_path, seed, chance):
    random.seed(seed)

    def maybe_die():
        if random.random() < float(chance):
            os.kill(os.getpid(), signal.SIGKILL)

    run = build(store, effects_path, maybe_die)
    append = run.journal.store.append

    async def append_or_die(*arguments):
        maybe_die()
        written = await append(*arguments)
        maybe_die()
        return written

    run.journal.store.append = append_or_die

    async def serve(number, verb, run_id, argument):
        if verb == "run":
            await run(argument, {"run_id": run_id})
        else:
            await (run.resume(run_id, argument) if verb == "resume" else run.undo(run_id))
        print(number, flush=True)

    await run.get("warm")
    print("ready", flush=True)
    async with asyncio.TaskGroup() as tasks:
        while line := await asyncio.to_thread(sys.stdin.readline):
            tasks.create_task(serve(*json.loads(line)))


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
