import asyncio
import subprocess
import sys

import pytest

import brui
from brui.testing import ScriptedModel
from tests.faults.fault_run import FAULTS, fault_run
from tests.runtime.shop import statuses


@pytest.mark.timeout(300)
async def test_a_short_fault_run(shared_store, tmp_path, request):
    database = request.getfixturevalue("postgres") if shared_store.startswith("postgres") else None
    verdict = await fault_run(shared_store, tmp_path, runs=60, seed=7, database=database)
    assert {fault: verdict[fault] for fault in FAULTS} == dict.fromkeys(FAULTS, 0)
    assert verdict["kills"] > 0
    assert verdict["effects"] > 20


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
