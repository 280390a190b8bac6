"""What SQLite adds to a run of one action, empty and with 100,000 stored runs.

python benchmarks/journal.py [FOLDER]
"""

import asyncio
import os
import sqlite3
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

import brui
from brui.testing import ScriptedModel, call

RUNS = 300
STORED = 100_000


@brui.action(message="Added {item}.")
def add(item: str):
    pass


async def time_runs(store):
    """The median run, and the event loop's own CPU time for a run."""
    async with brui.Setup({"store": store}, [add], model=ScriptedModel(call("add", item="tea"), repeat=True)) as run:
        await run("Add tea")
        times, cpu = [], time.thread_time()
        for _ in range(RUNS):
            started = time.perf_counter()
            assert (await run("Add tea")).success
            times.append(time.perf_counter() - started)
        writes = len((await run.journal.store.latest("run", 1))[0].entries)
    return median(times) * 1000, (time.thread_time() - cpu) / RUNS * 1000, writes


def sync_ms(folder):
    """Rewrites one page in place, as SQLite does in its log."""
    times = []
    with (folder / "probe").open("wb", buffering=0) as file:
        for _ in range(RUNS):
            started = time.perf_counter()
            os.pwrite(file.fileno(), bytes(4096), 0)
            os.fsync(file.fileno())
            times.append(time.perf_counter() - started)
    return median(times) * 1000


def fill(path):
    """Copies one real run under random ids."""
    with closing(sqlite3.connect(path)) as database, database:
        [original] = database.execute("SELECT id FROM brui_logs LIMIT 1").fetchone()
        ids = [(os.urandom(12).hex(), original) for _ in range(STORED)]
        for table, columns in (("brui_logs", "length, held_until, written_at"), ("brui_entries", "position, entry")):
            database.executemany(
                f"INSERT INTO {table} SELECT ?, subject, kind, {columns} FROM {table} WHERE id = ?", ids
            )


async def main(folder):
    path = folder / "runs.db"
    memory, _, _ = await time_runs(None)
    print(f"memory: {memory:.2f} ms a run")
    for title in ("SQLite, empty", f"SQLite, {STORED:,} runs"):
        if path.exists():
            fill(path)
            os.sync()
        total, on_loop, writes = await time_runs(f"sqlite:///{path}")
        syncing = writes * sync_ms(folder)
        print(
            f"{title}: {total:.2f} ms a run; {writes} syncs take {syncing:.2f}; "
            f"{total - memory - syncing:.2f} added beyond them; {on_loop:.2f} on the event loop"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(dir=sys.argv[1] if sys.argv[1:] else None) as scratch:
        asyncio.run(main(Path(scratch)))
