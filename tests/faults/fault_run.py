"""Two processes share one store while they are killed, run_ids repeat, resumes race and the database restarts.

    python -m tests.faults.fault_run --runs 600

The verdict is counted from a file that the actions themselves append to.
"""

import argparse
import asyncio
import itertools
import json
import random
import sys
import tempfile
from collections import Counter
from contextlib import suppress
from pathlib import Path

from brui.testing import ManualClock
from tests.faults import worker
from tests.postgres import Postgres

AT_ONCE = 6
CHANCE_TO_DIE = 0.006
"""At each point before and after a journal write or an effect."""
UNDOS = {"release": "reserve", "refund": "pay", "erase": "write"}


class Worker:
    def __init__(self, arguments, chance, counts):
        self._arguments, self._random, self._counts = arguments, chance, counts
        self._numbers = itertools.count()
        self._waiting = {}
        self._ready = asyncio.Event()

    async def keep_alive(self):
        while True:
            arguments = [*self._arguments, str(self._random.random()), str(CHANCE_TO_DIE)]
            pipes = {"stdin": asyncio.subprocess.PIPE, "stdout": asyncio.subprocess.PIPE}
            self._process = await asyncio.create_subprocess_exec(
                sys.executable, worker.__file__, *arguments, **pipes, stderr=asyncio.subprocess.DEVNULL
            )
            try:
                async for line in self._process.stdout:
                    if line == b"ready\n":
                        self._ready.set()
                    else:
                        self._waiting.pop(int(line)).set_result(True)
            except asyncio.CancelledError:
                self.kill()
                raise
            finally:
                self._ready.clear()
                code = await self._process.wait()
            self._counts["kills" if code == -9 else "exits"] += 1
            while self._waiting:
                self._waiting.popitem()[1].set_result(False)

    def kill(self):
        with suppress(ProcessLookupError):
            self._process.kill()

    async def order(self, *order):
        """Sends it again whenever the process dies, as a client would."""
        while True:
            await self._ready.wait()
            self._counts["orders"] += 1
            answer = self._waiting[number := next(self._numbers)] = asyncio.Future()
            self._process.stdin.write(json.dumps([number, *order]).encode() + b"\n")
            if await answer:
                return


async def fault_run(store, folder, runs, seed, database=None):
    chance, counts, approved = random.Random(seed), Counter(runs=runs), set()
    effects = folder / "effects"
    workers = [Worker([store, str(effects)], chance, counts) for _ in range(2)]
    numbers = iter(range(runs))

    async def race(verb, run_id, arguments):
        await asyncio.gather(
            *(each.order(verb, run_id, argument) for each, argument in zip(workers, arguments, strict=True))
        )

    async def client():
        for number in numbers:
            run_id, tool = f"run{number}", chance.choice(["book", "book", "note"])
            if database and number == runs // 2:
                await asyncio.to_thread(lambda: (database.stop(), database.start()))
                counts["database restarts"] += 1
            if chance.random() < 0.03:
                asyncio.get_running_loop().call_later(chance.random() / 10, chance.choice(workers).kill)
            await race("run", run_id, [tool, tool])
            answers = chance.choice([(), (False, False), (True, False), (False, True), (True, True), (True, True)])
            if tool == "note" or any(answers):
                approved.add(run_id)
            if tool == "book" and answers:
                await race("resume", run_id, answers)
            if chance.random() < 0.3:
                await race("undo", run_id, [None, None])
            await chance.choice(workers).order("run", run_id, tool)

    keepers = [asyncio.create_task(each.keep_alive()) for each in workers]
    await asyncio.gather(*(client() for _ in range(AT_ONCE)))
    for keeper in keepers:
        keeper.cancel()
    await asyncio.wait(keepers)
    return {**counts, **await judge(store, effects, runs, approved)}


async def judge(store, effects_path, runs, approved):
    effects = [tuple(line.split()) for line in effects_path.read_text().splitlines()]
    clock = ManualClock()
    clock.advance(60)  # past the holds of the last processes
    async with worker.build(store, effects_path, clock=clock) as run:
        results = {f"run{number}": await run.get(f"run{number}") for number in range(runs)}
    actions = {action.id: (run_id, action) for run_id, result in results.items() if result for action in result.actions}

    def is_recorded(name, action_id):
        status = action_id in actions and actions[action_id][1].status
        return status in (("undone", "unknown") if name in UNDOS else ("done", "failed", "undone", "unknown"))

    return {
        "effects": len(effects),
        "unknown": sum(action.status == "unknown" for _, action in actions.values()),
        "twice": len(effects) - len({(run_id, name) for run_id, name, _ in effects}),
        "unapproved": sum(run_id not in approved or results[run_id].status == "declined" for run_id, _, _ in effects),
        "missing from the journal": sum(not is_recorded(name, action_id) for _, name, action_id in effects),
        "done without an effect": sum(
            action.status == "done" and (run_id, action.action, action.id) not in effects
            for run_id, action in actions.values()
        ),
    }


FAULTS = ("twice", "unapproved", "missing from the journal", "done without an effect")

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--runs", type=int, default=600)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with Postgres() as postgres, tempfile.TemporaryDirectory() as scratch:
        verdict = asyncio.run(fault_run(postgres.new_database(), Path(scratch), options.runs, options.seed, postgres))
    print(json.dumps(verdict, indent=2))
    sys.exit(any(verdict[fault] for fault in FAULTS))
