"""Two replicas share one store while all goes wrong, and users repeat and race their requests.

    python -m tests.faults.fault_run --runs 10000

Workers are killed and forked anew, and run out of threads. The store is locked, commits late and restarts. Runs are
cancelled, prices change between a question and its yes, and users sign out. The verdict is counted from a file that
the actions themselves append to.
"""

import argparse
import asyncio
import json
import os
import random
import signal
import socket
import sys
import tempfile
import time
from collections import Counter
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress
from pathlib import Path

import websockets

from brui.testing import ManualClock
from tests.faults.locks import locked
from tests.faults.shop import PLANS, World, build
from tests.faults.verdict import Order, judge
from tests.postgres import Postgres

AT_ONCE = 12
MAX_QUESTIONS = 4
ANSWERS = [(), (False, False), (True, False), (False, True), (True, True), *[(True,)] * 3]
"""What a user sends at once, each to another replica."""


class Replica:
    """Its listeners outlive its workers, so a caller waits for the next fork."""

    def __init__(self, commands, sockets):
        self._address = commands.getsockname()
        self.url = f"ws://127.0.0.1:{sockets.getsockname()[1]}/ws?brui=1"

    async def carry_out(self, **command):
        """Sends it again whenever the worker dies, as a client would."""
        while True:
            with suppress(ConnectionError):
                reader, writer = await asyncio.open_connection(*self._address)
                with closing(writer):
                    writer.write(json.dumps(command).encode() + b"\n")
                    if line := await reader.readline():
                        result = json.loads(line)
                        assert "crash" not in result, result["crash"]
                        return result


@asynccontextmanager
async def started_replica(*arguments):
    with socket.create_server(("127.0.0.1", 0)) as commands, socket.create_server(("127.0.0.1", 0)) as sockets:
        listeners = [commands.fileno(), sockets.fileno()]
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "tests.faults.worker", *map(str, [*arguments, *listeners])),
            cwd=Path(__file__).parents[2],
            stdout=asyncio.subprocess.PIPE,
            pass_fds=listeners,
            start_new_session=True,
        )
        try:
            assert await process.stdout.readline() == b"ready\n"
            yield Replica(commands, sockets)
        finally:
            os.killpg(process.pid, signal.SIGKILL)
            await process.communicate()


class User:
    """Places one order. The seed and the order's number fix all of their choices."""

    def __init__(self, number, seed, world, replicas):
        self._chance = random.Random(f"{seed} {number}")
        self._world, self._replicas = world, replicas
        self.order = Order(number, self._chance.choice(list(PLANS)))
        self._sentence = f"{self.order.kind} {number}"

    async def place_order(self):
        if self.order.kind != "note" and self._chance.random() < 0.15:
            with suppress(OSError, websockets.WebSocketException):  # the worker died, or the user was sent away
                await self._on_a_socket()
        else:
            await self._through_the_library()

    async def _through_the_library(self):
        self.order.run_id = f"order {self.order.number}"
        reports = await self._race([{"verb": "run", "text": self._sentence}] * self._chance.choice([1, 2]))
        for number in range(MAX_QUESTIONS):
            asked = next((report for report in reports if report["status"] == "suspended"), None)
            if not (asked and (answers := self._chance.choice(ANSWERS))):
                break
            if any(answers):
                self._approve(asked["steps"])
            question_id = asked["question_id"] if number or self._chance.random() < 0.5 else None
            resumes = [{"verb": "resume", "approve": each, "question_id": question_id} for each in answers]
            reports = await self._race(resumes)
            if self._chance.random() < 0.3:  # it is delivered once more, when the next question may be open
                await self._race(resumes[:1])
        if self._chance.random() < 0.2:
            await self._race([{"verb": "undo"}] * 2)
        if self._chance.random() < 0.3:
            await self._race([{"verb": "run", "text": self._sentence}])

    async def _race(self, commands):
        cancel_after_s = self._chance.choice([0, self._chance.random() / 10]) if self._chance.random() < 0.15 else None
        replicas = self._chance.sample(self._replicas, len(commands))
        reports = await asyncio.gather(
            *(
                replica.carry_out(order=self.order.number, cancel_after_s=cancel_after_s, **command)
                for replica, command in zip(replicas, commands, strict=True)
            )
        )
        self.order.reports += reports
        return reports

    def _approve(self, steps):
        """The user has read the price. It may change before their yes arrives."""
        self.order.approved_prices |= {int(step["preview"]) for step in steps if step.get("preview")}
        if self._chance.random() < 0.25:
            self._world.prices[self.order.number] += 1
            self._world.note(fault="changed prices")

    async def _on_a_socket(self):
        url, headers = self._chance.choice(self._replicas).url, {"x-order": str(self.order.number)}
        async with websockets.connect(url, additional_headers=headers, proxy=None, open_timeout=60) as connection:
            turn = await self._turn(connection, type="text", text=self._sentence)
            for _ in range(MAX_QUESTIONS):
                if "question" not in turn:
                    break
                self._approve(turn["question"]["steps"])
                self._maybe_sign_out()
                by_card = {"type": "brui_answer", "turnId": turn["id"], "approve": True}
                turn = await self._turn(connection, **self._chance.choice([by_card, {"type": "text", "text": "yes"}]))
            self._maybe_sign_out()
            await self._turn(connection, type="brui_undo", turnId=self.order.run_id)

    def _maybe_sign_out(self):
        if self._chance.random() < 0.4:
            self._world.signed_out[self.order.number] = True
            self._world.note(fault="sign-outs")

    async def _turn(self, connection, **message):
        """The turn as it ends, or nothing if it was refused."""
        await connection.send(json.dumps(message))
        turns = {}
        while (event := json.loads(await connection.recv()))["type"] != "metrics":
            if event["type"] == "brui_turn":
                turns[event["turn"]["id"]] = event["turn"]
                self.order.run_id = self.order.run_id or event["turn"]["id"]
                self.order.reports.append(event["turn"])
            elif event["type"] == "error" and event["category"] == "invalid_input":
                return {}
        return turns[event["turnId"]]


async def fault_run(store, folder, runs, seed, spacing, database=None):
    """How often each thing happened, and for each fault the orders that show it.

    A worker dies about once in `spacing` runs, and the store stalls half as often.
    """
    world, orders, numbers = World(folder, runs), [], iter(range(runs))

    def lock_the_store(seconds):
        with locked(store):
            time.sleep(seconds)
        world.note(fault="locks on the store")

    def restart_the_database():
        database.stop()
        database.start()
        world.note(fault="database restarts")

    async def place_orders(replicas):
        for number in numbers:
            if number % (4 * spacing) == 2 * spacing:
                async with one_outage:
                    await asyncio.to_thread(lock_the_store, random.Random(number).uniform(1, 3.5))
            if database and number == runs // 2:
                async with one_outage:
                    await asyncio.to_thread(restart_the_database)
            user = User(number, seed, world, replicas)
            orders.append(user.order)
            await user.place_order()

    one_outage = asyncio.Lock()
    async with AsyncExitStack() as running:
        replicas = [
            await running.enter_async_context(started_replica(store, folder, runs, spacing, f"{seed}{name}"))
            for name in "ab"
        ]
        async with asyncio.TaskGroup() as users:
            for _ in range(AT_ONCE):
                users.create_task(place_orders(replicas))
    await read_the_journal(store, world, orders)
    happenings = world.happenings()
    effects = [each for each in happenings if "effect" in each]
    counts = Counter(each.get("fault", "effects") for each in happenings)
    counts["runs"] = runs
    counts["cancelled runs"] = sum(any(each["status"] == "cancelled" for each in order.reports) for order in orders)
    counts.update(f"actions {step['status']}" for order in orders if order.journal for step in order.journal["steps"])
    return counts, judge(orders, effects)


async def read_the_journal(store, world, orders):
    clock = ManualClock()
    clock.advance(60)  # past the holds of the last workers
    async with build(store, world, clock=clock) as run:
        for order in orders:
            if order.run_id and (result := await run.get(order.run_id, {"subject": str(order.number)})):
                steps = [{"id": each.id, "action": each.action, "status": each.status} for each in result.actions]
                order.journal = {"reply": result.content, "steps": steps}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--runs", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--spacing", type=int, default=100, help="runs between two deaths of a worker")
    options = parser.parse_args()
    with Postgres() as postgres, tempfile.TemporaryDirectory() as scratch:
        arguments = postgres.new_database(), Path(scratch), options.runs, options.seed, options.spacing, postgres
        counts, faults = asyncio.run(fault_run(*arguments))
    print(json.dumps(dict(sorted(counts.items())) | faults, indent=2))
    sys.exit(any(faults.values()))
