"""One replica of the fault run. It uses the store, and then forks a serving child whenever the last has died."""

import asyncio
import json
import logging
import os
import random
import signal
import socket
import sys
import threading
import time
import traceback
import warnings
from contextlib import closing
from pathlib import Path

import sqlalchemy
import uvicorn

from brui_server import create_app
from tests.faults.shop import World, build

WRITES_PER_ORDER = 8
DEATH_POINTS_PER_ORDER = 20


class Faults:
    """What goes wrong inside a child: each kind about once in `spacing` orders."""

    def __init__(self, world, spacing):
        self._world, self._spacing = world, spacing
        self._parent = os.getpid()

    def maybe_die(self):
        if os.getpid() != self._parent and random.random() < 1 / (self._spacing * DEATH_POINTS_PER_ORDER):
            os.kill(os.getpid(), signal.SIGKILL)

    def die_around_writes(self, store):
        append = store.append

        async def append_or_die(*arguments):
            self.maybe_die()
            written = await append(*arguments)
            self.maybe_die()
            return written

        store.append = append_or_die

    def delay_commits(self):
        """Such a write lands after its caller has given it up."""

        @sqlalchemy.event.listens_for(sqlalchemy.Engine, "commit")
        def maybe_stall(_):
            if random.random() < 1 / (4 * self._spacing * WRITES_PER_ORDER):
                self._world.note(fault="late commits")
                time.sleep(random.uniform(1, 2.5))

    def limit_threads(self):
        """As a container's limit does, which other processes use up. RLIMIT_NPROC would not hold for root."""
        start = threading.Thread.start

        def start_within_limit(thread):
            if random.random() < 0.85:
                self._world.note(fault="refused threads")
                raise RuntimeError("can't start new thread")
            start(thread)

        threading.Thread.start = start_within_limit


async def serve(run, world, commands, sockets):
    """A command is one line of JSON on a connection of its own, and so is its result."""

    async def carry_out(order, verb, text=None, approve=None, question_id=None, cancel_after_s=None):
        run_id, user = f"order {order}", {"subject": str(order)}
        if cancel_after_s is not None:
            cancelling = asyncio.get_running_loop().call_later(cancel_after_s, run.cancel, run_id, user)
        if verb == "run":
            result = await run(text, {**user, "run_id": run_id})
        elif verb == "resume":
            result = await run.resume(run_id, approve, user, question_id=question_id)
        else:
            result = await run.undo(run_id, user)
        if cancel_after_s is not None:
            cancelling.cancel()
        steps = [{key: getattr(each, key) for key in ("id", "action", "status", "preview")} for each in result.actions]
        return {"status": result.status, "reply": result.content, "question_id": result.question_id, "steps": steps}

    async def answer(reader, writer):
        with closing(writer):
            try:
                result = await carry_out(**json.loads(await reader.readline()))
            except Exception:
                result = {"crash": traceback.format_exc()}
            writer.write(json.dumps(result).encode() + b"\n")

    async def authenticate(request):
        order = request.headers["x-order"]
        return None if world.signed_out[int(order)] else order

    app = create_app(run, authenticate=authenticate)
    async with await asyncio.start_server(answer, sock=commands):
        await uvicorn.Server(uvicorn.Config(app, log_config=None)).serve([sockets])


def main(store, folder, orders, spacing, seed, *listeners):
    logging.disable()
    warnings.filterwarnings("ignore", ".*multi-threaded")  # forking beside the store's threads is the point
    world, seeds = World(Path(folder), int(orders)), random.Random(seed)
    faults = Faults(world, int(spacing))
    run = build(store, world, faults.maybe_die)
    faults.die_around_writes(run.journal.store)
    commands, sockets = (socket.socket(fileno=int(each)) for each in listeners)
    create_app(run, public=True)  # so that no child has to import it all
    asyncio.run(run.journal.latest(1))
    print("ready", flush=True)
    for generation in range(sys.maxsize):
        seed = seeds.random()
        if child := os.fork():
            os.waitpid(child, 0)
            world.note(fault="kills and forks")
            continue
        try:
            random.seed(seed)
            faults.delay_commits()
            if generation % 3 == 0:
                faults.limit_threads()
            asyncio.run(serve(run, world, commands, sockets))
        finally:
            os._exit(1)


if __name__ == "__main__":
    main(*sys.argv[1:])
