"""A database that does not answer holds nobody for ever, and what it took can be read."""

import asyncio

import pytest

import brui
from brui.testing import ManualClock, ScriptedModel, call
from tests.faults.locks import locked
from tests.support import skipping_waits


def till(store, **options):
    paid = []

    @brui.action(message="Paid.")
    async def pay(context: brui.Context):
        paid.append(context.run_id)

    config = {"store": store, "storeTimeoutMs": options.pop("timeout_ms", 5000)}
    return brui.Setup(config, [pay], model=ScriptedModel(call("pay"), repeat=True), **options), paid


async def test_many_runs_on_a_locked_store_all_fail_and_none_acts_later(shared_store):
    first, _ = till(shared_store)
    async with first:
        await first("Pay")
    run, paid = till(shared_store, timeout_ms=200, clock=(clock := ManualClock()))
    async with run:
        with locked(shared_store):
            all_at_once = asyncio.gather(*(run("Pay") for _ in range(100)))
            results = await skipping_waits(clock, all_at_once, 1)
        assert {(result.status, "storeTimeoutMs" in result.error) for result in results} == {("failed", True)}
        while not (last := await skipping_waits(clock, run("Pay"), 1)).success:
            pass  # until the threads that waited for the lock are free
    assert paid == [last.run_id]


@pytest.mark.parametrize("depth", [100, 195, 199, 240, 300])
async def test_a_deep_history_is_refused_or_can_be_read_back(store, depth):
    nested = "deep"
    for _ in range(depth):
        nested = [nested]
    history = [{"role": "user", "content": "Hi"}, {"role": "assistant", "content": "Hi", "reasoning_details": nested}]
    run, paid = till(store)
    async with run:
        try:
            result = await run("Pay", {"conversation_history": history, "run_id": "r"})
        except brui.UsageError:
            assert (paid, await run.journal.latest(9)) == ([], [])
        else:
            assert (await run.get("r"), paid) == (result, ["r"])
