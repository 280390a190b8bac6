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


def setup(store):
    return brui.Setup({"store": store}, [add], model=ScriptedModel(call("add", item="tea"), repeat=True))


async def run_ms(run):
    started = time.perf_counter()
    assert (await run("Add tea")).success
    return (time.perf_counter() - started) * 1000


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
    stores = [None, f"sqlite:///{folder}/empty.db", f"sqlite:///{folder}/full.db"]
    async with setup(stores[0]) as memory, setup(stores[1]) as empty, setup(stores[2]) as full:
        await run_ms(full)
        writes = len((await full.journal.store.latest("run", 1))[0].entries)
        fill(folder / "full.db")
        os.sync()
        # In turn, so that the machine's drift falls on all three alike.
        samples = [[await run_ms(run) for run in (memory, empty, full)] for _ in range(RUNS)]
    in_memory, *on_disk = map(median, zip(*samples, strict=True))
    syncing = writes * sync_ms(folder)
    print(f"memory: {in_memory:.2f} ms a run. SQLite syncs {writes} times a run, which takes {syncing:.2f} ms.")
    for title, total in zip(("empty", f"{STORED:,} runs"), on_disk, strict=True):
        print(f"SQLite, {title}: {total:.2f} ms a run, {total - in_memory - syncing:.2f} added beyond the syncs")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(dir=sys.argv[1] if sys.argv[1:] else None) as scratch:
        asyncio.run(main(Path(scratch)))
