import asyncio
import subprocess
import sys

import pytest

import brui
from brui.testing import ScriptedModel
from tests.faults.fault_run import fault_run
from tests.faults.verdict import FAULTS, Order, judge
from tests.runtime.shop import statuses


@pytest.mark.timeout(300)
async def test_a_short_fault_run(shared_store, tmp_path, request):
    database = request.getfixturevalue("postgres") if shared_store.startswith("postgres") else None
    counts, faults = await fault_run(shared_store, tmp_path, runs=100, seed=7, spacing=10, database=database)
    assert faults == {fault: [] for fault in FAULTS}
    mishaps = ["kills and forks", "locks on the store", "refused threads", "cancelled runs", "changed prices"]
    assert all(counts[each] for each in [*mishaps, "sign-outs"]) and counts["effects"] > 20, counts


def report(status, reply=""):
    return {"reply": reply, "steps": [{"id": "a", "action": "pay", "status": status}]}


PAID = {"effect": "pay", "order": 0, "action_id": "a", "price": 3, "signed_out": 0}


@pytest.mark.parametrize(
    ("fault", "effects", "changes"),
    [
        (None, [PAID], {}),
        ("twice", [PAID, PAID], {}),
        ("unapproved", [PAID | {"signed_out": 1}], {}),
        ("at another price", [PAID], {"approved_prices": {2}}),
        ("contradicted by a reply", [PAID], {"reports": [report("failed")]}),
        ("contradicted by a reply", [PAID], {"reports": [report("done", "Paid 2.")]}),
        ("contradicted by the journal", [PAID], {"journal": None}),
        ("contradicted by the journal", [], {}),
    ],
)
def test_the_verdict_finds_each_fault(fault, effects, changes):
    order = Order(0, "book", **{"approved_prices": {3}, "journal": report("done")} | changes)
    assert judge([order], effects) == {each: [0] * (each == fault) for each in FAULTS}


DIES = """
import os, sys, brui
from brui.testing import ScriptedModel, call

@brui.action(timeout_ms=1000)
def step(number: int):
    if number == 2:
        os._exit(9)

model = ScriptedModel([call("step", number=number) for number in (1, 2, 3)])
brui.Setup({"store": sys.argv[1]}, [step], model=model).sync("Go", {"run_id": "r"})
"""


async def test_a_dead_owners_run_is_reported_and_not_run_again(shared_store):
    assert (await asyncio.to_thread(subprocess.run, [sys.executable, "-c", DIES, shared_store])).returncode == 9
    async with brui.Setup({"store": shared_store}, model=ScriptedModel()) as run:
        result = await run("Go", {"run_id": "r"})
    assert (result.status, [status for _, status in statuses(result)]) == ("failed", ["done", "unknown", "skipped"])
    assert "not known whether this went through: step (number: 2)" in result.content
