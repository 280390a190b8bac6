import asyncio
import os
import shutil

import brui
from brui.testing import ScriptedModel, call
from tests.support import require


async def test_runs_behind_a_pooler_cause_no_errors(postgres):
    program = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")
    require(program, "PgBouncer is not installed (Debian: apt-get install pgbouncer)")
    add = brui.action(name="add", message="Added.")(lambda: None)
    with postgres.behind_pgbouncer(program, postgres.new_database()) as (address, log):
        async with brui.Setup({"store": address}, [add], model=ScriptedModel(call("add"), repeat=True)) as run:
            results = await asyncio.gather(*(run("Add") for _ in range(40)))
        assert [result.content for result in results] == ["Added."] * 40
        assert "ERROR" not in log()
