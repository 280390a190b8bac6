import asyncio
import subprocess
import sys
import threading
from pathlib import Path

import pytest

import brui
from brui.store import Hold, Key
from brui.testing import ManualClock, ScriptedModel, call
from tests.runtime.shop import statuses
from tests.support import skipping_waits, until

ORDER = call("order", item="tea", amount=3)
RUN = {"run_id": "r"}


async def test_a_run_id_runs_once(shop, store):
    release = shop.hold("pay")
    run = shop.setup(ORDER, store=store)
    other = shop.setup(ORDER, store=store) if store else run
    racing = asyncio.gather(*(each("Go", RUN) for each in [run, other] * 3))
    await until(lambda: "pay" in shop.ran)
    so_far = await other.get("r")
    assert (so_far.status, statuses(so_far)[:2]) == ("running", [("reserve", "done"), ("pay", "pending")])
    assert "another sentence" in (await other("Stop", RUN)).error
    release.set()
    first, *rest = [*await racing, await run("Go", RUN)]
    assert first.success
    assert all(result == first for result in rest)
    assert shop.ran == ["reserve", "pay", "mail"]


async def test_only_a_run_that_started_nothing_may_run_again(shop, store):
    shop.behaviour["add"] = brui.ActionError("No")
    run = shop.setup(call("nothing"), brui.ModelError("down"), call("add", item="tea"), ORDER, store=store)
    results = [await run("Go", RUN) for _ in range(3)]
    assert [statuses(result) for result in results] == [[], [("add", "failed")], [("add", "failed")]]
    assert (shop.ran, results[1]) == (["add"], results[2])


async def test_a_time_out_is_unknown_until_the_outcome_arrives(shop, store):
    release = shop.hold("pay", {"receipt": 1})
    run = shop.setup(ORDER, actions={"pay": {"timeoutMs": 20}}, store=store, clock=(clock := ManualClock()))
    result = await skipping_waits(clock, run("Go", RUN), 0.02)
    assert (result.status, statuses(result)) == (
        "failed",
        [("reserve", "done"), ("pay", "unknown"), ("mail", "skipped")],
    )
    assert "not known whether this went through: Pay by card" in result.content
    release.set()

    async def recorded():
        return (await run.get("r")).actions[1].status == "done"

    await until(recorded)
    again = await run("Go", RUN)
    assert (again.status, again.actions[1].result, shop.ran) == ("failed", {"receipt": 1}, ["reserve", "pay"])
    assert again.content.endswith("Done: Pay by card (item: tea, amount: 3).")


async def test_undo_reverses_a_run_once(shop, store):
    seen = []

    def refund(amount: float, context: brui.Context):
        seen.append((amount, context.result))

    shop.behaviour["pay"] = {"receipt": 7}
    settings = {"functions": {"refund": refund}, "actions": {"mail": {"readOnly": True}}, "store": store}
    run = shop.setup([call("add", item="jam"), ORDER], **settings)
    other = shop.setup(**settings) if store else run
    await run("Go", RUN)
    results = await asyncio.gather(*(each.undo("r") for each in [run, other] * 2))
    assert (shop.ran[4:], seen) == (["release", "remove"], [(3, {"receipt": 7})])
    assert {(result.success, result.content.count("Undone")) for result in results} == {(True, 3)}
    assert [status for _, status in statuses(await run("Go", RUN))] == ["undone", "undone", "undone", "done"]


async def test_an_undo_that_fails_is_reported_and_not_repeated(shop, store):
    shop.behaviour["refund"] = RuntimeError("secret")
    run = shop.setup(ORDER, store=store)
    await run("Go", RUN)
    first, second = await run.undo("r"), await run.undo("r")
    assert (first, shop.ran[3:]) == (second, ["refund", "release"])
    assert (first.status, statuses(first)) == ("failed", [("reserve", "undone"), ("pay", "done"), ("mail", "done")])
    assert first.content.count("still stands") == 2
    assert "secret" in first.error
    assert "secret" not in first.content


class Unprintable:
    def __str__(self):
        raise ValueError


def circular():
    value = []
    value.append(value)
    return value


@pytest.mark.parametrize(
    "value", [object(), Unprintable(), circular(), b"\xff", {(1, 2): {float("nan")}}, "\x00", "\ud83d"]
)
async def test_any_result_can_be_recorded(shop, store, value):
    shop.behaviour["add"] = value
    run = shop.setup(call("add", item="tea\x00"), store=store)
    assert (await run("Go", RUN)).actions[0].result is value
    assert (await run.get("r")).success


async def test_a_slow_owner_with_a_blocked_loop_is_not_dead(shop, shared_store):
    clock, unblock = ManualClock(), threading.Event()

    def slow_model(_):
        unblock.wait(20)
        return call("add", item="tea")

    async def is_held():
        return (await waiter.journal.store.read(Key("run", "", "r"))).held

    settings = {"store": shared_store, "actions": {"add": {"timeoutMs": 1000}}, "clock": clock}
    owner = shop.setup(slow_model, **settings)
    model, waiter = shop.model, shop.setup(**settings)
    first = asyncio.create_task(asyncio.to_thread(owner.sync, "Go", RUN))
    await until(lambda: model.requests)
    clock.advance(60)
    await until(is_held)
    second = asyncio.create_task(waiter("Go", RUN))
    assert (await waiter.get("r")).status == "running"
    unblock.set()
    assert await second == await first
    assert (shop.ran, (await first).success) == (["add"], True)


class Faulty:
    """Stands before a store, and fails its writes either before or after they happen."""

    def __init__(self, run, fails):
        self.append, self.fails, self.count = run.journal.store.append, fails, 0
        run.journal.store.append = self

    async def __call__(self, *arguments):
        self.count += 1
        if (fault := self.fails(self.count)) != "before":
            written = await self.append(*arguments)
        if fault:
            raise brui.StoreError("the disk is gone")
        return written


@pytest.mark.parametrize(("first_failure", "ran"), [(1, []), (2, []), (3, ["reserve"]), (4, ["reserve"])])
async def test_nothing_starts_unrecorded(shop, store, first_failure, ran):
    run = shop.setup(ORDER, store=store, clock=(clock := ManualClock()))
    Faulty(run, lambda count: count >= first_failure and "before")
    result = await skipping_waits(clock, run("Go"), 0.5)
    await run.aclose(wait_s=0)
    assert (result.status, result.error, shop.ran) == ("failed", "the disk is gone", ran)
    assert [name for name, status in statuses(result) if status != "skipped"] == ran


@pytest.mark.parametrize("when", ["before", "after"])
async def test_a_write_that_fails_once_is_ridden_out(shop, store, when):
    run = shop.setup(ORDER, store=store)
    Faulty(run, lambda count: count % 3 == 1 and when)
    result = await run("Go", RUN)
    assert (result.success, shop.ran, await run.get("r")) == (True, ["reserve", "pay", "mail"], result)


async def test_an_owner_taken_for_dead_starts_nothing_more_and_adds_what_it_knows(shop, store):
    release = shop.hold("reserve")
    run = shop.setup(ORDER, store=store, clock=(clock := ManualClock()))
    append = run.journal.store.append
    run.journal.store.append = lambda key, position, entry, _hold: append(key, position, entry, Hold())
    owner = asyncio.create_task(run("Go", RUN))
    await until(lambda: shop.effects)
    clock.advance(1)
    assert statuses(await run("Go", RUN)) == [("reserve", "unknown"), ("pay", "skipped"), ("mail", "skipped")]
    release.set()
    assert statuses(await owner) == statuses(await run.get("r"))
    assert (shop.ran, (await owner).actions[0].status) == (["reserve"], "done")


async def test_the_default_store_keeps_a_question_while_it_drops_old_runs(shop):
    run = shop.setup(model=ScriptedModel(ORDER, *["Hello."] * 1001), actions={"pay": {"confirm": True}})
    await run("Go", RUN)
    for number in range(1001):
        await run("Hi", {"run_id": f"hi {number}"})
    assert (await run.get("hi 0"), (await run.get("hi 1")).content) == (None, "Hello.")
    assert (await run.resume("r", True)).success


async def test_the_first_stored_format_still_opens(shop, store):
    """The file holds entries as version 0.1 wrote them. It is never regenerated."""
    run = shop.setup(actions={"pay": {"confirm": True}}, store=store)
    for position, entry in enumerate((Path(__file__).parent / "entries_v1.jsonl").read_bytes().splitlines()):
        await run.journal.store.append(Key("run", "ada", "r"), position, entry, Hold(60))
    result = await run.resume("r", True, {"subject": "ada"})
    assert (result.content, result.actions[0].result) == ("Paid 3.", {"sku": "T1"})


@pytest.mark.parametrize("depth", [0, 175, 198, 300])
async def test_one_bad_part_does_not_lose_a_result(shop, depth):
    deep = [b"\xff", circular()] if depth == 0 else []
    for _ in range(depth):
        deep = [deep]
    shop.behaviour["add"] = {"receipt": "r1", "more": deep}
    run = shop.setup(call("add", item="tea"))
    await run("Go", RUN)
    assert (await run.get("r")).actions[0].result["receipt"] == "r1"


FORKS = """
import os, sys, brui
from brui.testing import ManualClock, ScriptedModel, call

@brui.action(message="Done.")
def step():
    pass

run = brui.Setup({"store": sys.argv[1]}, [step], model=ScriptedModel(call("step"), repeat=True))
run.sync("Go")
if os.fork() == 0:
    os._exit(0 if run.sync("Go").success else 1)
sys.exit(os.wait()[1] != 0 or not run.sync("Go").success)
"""


def test_a_forked_child_can_run(shared_store):
    assert subprocess.run([sys.executable, "-c", FORKS, shared_store], timeout=60).returncode == 0
