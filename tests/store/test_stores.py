import asyncio
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from brui import StoreError
from brui.store import Hold, Key, MemoryStore, open_store
from brui.testing import ManualClock
from tests.support import until

KEY = Key("run", "ada", "r")


@pytest.fixture
async def opened():
    stores = []
    yield lambda url, keep_days=1, **clock: stores.append(open_store(url, keep_days, **clock)) or stores[-1]
    for store in stores:
        await store.aclose()


async def test_of_racing_writers_one_wins_each_position(opened, store):
    logs = opened(store)
    for position in range(3):
        won = await asyncio.gather(*(logs.append(KEY, position, f"å{position}".encode(), Hold()) for _ in range(8)))
        assert sum(won) == 1
    assert not await logs.append(KEY, 7, b"gap", Hold())
    assert (await logs.read(KEY)).entries == [f"å{position}".encode() for position in range(3)]
    assert await logs.read(KEY._replace(subject="eve")) is None


async def test_a_hold_lasts_while_it_is_renewed(opened, store):
    logs = opened(store, clock=(clock := ManualClock()))
    await logs.append(KEY, 0, b"a", Hold(60, 600))

    async def is_held():
        return (await logs.read(KEY)).held

    clock.advance(300)
    await until(is_held)
    logs.abandon(KEY, 1)
    clock.advance(601)
    assert not await is_held()


async def test_only_the_logs_that_have_changed_are_read(opened, store):
    logs, (same, longer, absent) = opened(store), (KEY._replace(id=id) for id in "abc")
    for key, position in [(same, 0), (longer, 0), (longer, 1), (absent._replace(subject="eve"), 0)]:
        await logs.append(key, position, b"a", Hold())
    [changed] = await logs.read_changed({same: 1, longer: 1, absent: 0})
    assert (changed.key, changed.entries, await logs.read_changed({})) == (longer, [b"a", b"a"], [])


async def test_old_logs_are_pruned_unless_held(opened, shared_store):
    logs, held = opened(shared_store, keep_days=0.1 / 86_400), KEY._replace(id="held")
    await logs.append(held, 0, b"a", Hold(60))
    await logs.append(KEY, 0, b"a", Hold())

    async def pruned():
        return await logs.read(KEY) is None

    await until(pruned)
    assert [log.key for log in await logs.latest("run", 5)] == [held]
    assert await logs.append(KEY, 0, b"anew", Hold())


async def test_memory_is_bounded_by_size_too():
    logs = MemoryStore(max_bytes=250)
    for number in range(5):
        await logs.append(KEY._replace(id=str(number)), 0, b"x" * 100, Hold())
    assert [log.key.id for log in await logs.latest("run", 9)] == ["4", "3"]


async def test_processes_may_start_on_an_empty_store_together(opened, shared_store):
    program = (
        "import sys, brui, brui.testing;"
        "run = brui.Setup({'store': sys.argv[1]}, model=brui.testing.ScriptedModel('Hi'));"
        "print(flush=True); input(); sys.exit(run.sync('Hello').error)"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    processes = [subprocess.Popen([sys.executable, "-c", program, shared_store], **pipes) for _ in range(4)]
    for process in processes:
        process.stdout.readline()
    await asyncio.gather(*(asyncio.to_thread(process.communicate, b"\n") for process in processes))
    assert [process.returncode for process in processes] == [0] * 4
    assert len(await opened(shared_store).latest("run", 9)) == 4


async def test_sqlite_files_are_private(opened, tmp_path):
    await opened(f"sqlite:///{tmp_path}/runs.db").append(KEY, 0, b"a", Hold())
    assert {path.name: path.stat().st_mode & 0o777 for path in tmp_path.iterdir()} == dict.fromkeys(
        ["runs.db", "runs.db-wal", "runs.db-shm"], 0o600
    )


async def test_a_newer_schema_is_left_alone(opened, tmp_path):
    url = f"sqlite:///{tmp_path}/runs.db"
    await opened(url).read(KEY)
    with closing(sqlite3.connect(tmp_path / "runs.db")) as connection, connection:
        connection.execute("UPDATE brui_version SET version_num = '999'")
    with pytest.raises(StoreError, match="newer brui"):
        await opened(url).read(KEY)


async def test_errors_keep_the_password(opened, postgres):
    address = postgres.new_database().rpartition("@")[2]
    with pytest.raises(StoreError, match="authentication failed") as caught:
        await opened(f"postgresql://brui:hunter2@{address}").read(KEY)
    assert "hunter2" not in str(caught.value)
