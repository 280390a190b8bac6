"""Keeps records in a store. Each entry holds what changed; reading folds the entries, last one winning."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Literal, TypeVar

from pydantic import TypeAdapter

from brui.config import Configuration
from brui.errors import StoreError
from brui.runtime import endings
from brui.runtime.record import RUNS, Record, Request, Round, State, Step, new_id
from brui.store import Hold, Key, Log, Store

T = TypeVar("T")

Urgency = Literal["start", "outcome", "background"]
PATIENCE_S: dict[Urgency, float] = {"start": 2, "outcome": 10, "background": 600}
"""How long a failing store is tried. What has already happened is worth waiting for a database to restart."""
MIN_LEASE_S, MAX_LEASE_S = 1, 10
ACTION_GRACE_S = 0.3
"""Keeps a living owner's hold just ahead while it records that its action has timed out."""


@dataclass(slots=True)
class Entry:
    """The stored format. Add fields with defaults; never rename or remove one."""

    writer: str
    at: float
    state: State
    request: Request | None = None
    """Begins the run, or begins it anew."""
    rounds: dict[int, Round] = field(default_factory=dict)
    steps: list[Step] = field(default_factory=list)


_ENTRY = TypeAdapter(Entry)


class Journal:
    def __init__(self, store: Store, config: Configuration) -> None:
        self.store = store
        self.config = config
        shortest_s = min((action.timeout_ms / 1000 for action in config.actions), default=MAX_LEASE_S)
        self.lease_s = min(MAX_LEASE_S, max(MIN_LEASE_S, shortest_s))

    async def open(self, key: Key) -> "Writer | None":
        """The run as it stands. If its owner has died, or its time to confirm is over, that is recorded first."""
        while log := await _patiently(lambda: self.store.read(key), PATIENCE_S["start"]):
            writer = Writer(self, _fold(log), len(log.entries))
            # Writing fences off an owner that is alive after all: it can start nothing that is reported skipped.
            if log.held or not endings.lapse(writer.record, self.config.phrases) or await writer.save():
                return writer
        return None

    async def latest(self, limit: int, run_id: str | None = None) -> list[Record]:
        """The runs of all subjects, for an operator. Changes nothing."""
        logs = await self.store.latest(RUNS, limit, run_id)
        records = [_fold(log) for log in logs]
        for log, record in zip(logs, records, strict=True):
            if not log.held:
                endings.lapse(record, self.config.phrases)
        return records

    async def settled(self, key: Key) -> "Writer | None":
        """The run, once nobody is working on it."""
        pause_s = 0.002
        while (writer := await self.open(key)) and writer.record.is_busy:
            await asyncio.sleep(pause_s := min(pause_s * 1.5, 0.1))
        return writer

    async def amend(self, key: Key, outcomes: list[Step]) -> None:
        """Records outcomes that came after the run had reported them as unknown."""
        while writer := await self.settled(key):
            if not endings.learn(writer.record, outcomes, self.config.phrases) or await writer.save("outcome"):
                return


class Writer:
    """One process's hold on one record. A save succeeds only if nobody else has written in between."""

    def __init__(self, journal: Journal, record: Record, length: int, *, is_new: bool = False) -> None:
        self.record = record
        self.length = length
        self.deadlines: dict[str, float] = {}
        """When each running action times out. Until then its owner counts as alive, whatever else happens."""
        self._journal = journal
        self._is_new = is_new
        self._is_down = False
        self._id = new_id()
        self._lock = asyncio.Lock()

    async def save(self, urgency: Urgency = "start") -> bool:
        """False if another writer has taken the run. Raises StoreError once patience is over."""
        record = self.record
        async with self._lock:
            rounds, steps = record.changed_rounds, record.changed_steps
            record.changed_rounds, record.changed_steps = {}, {}
            whole = {step.id for round in rounds.values() for step in round.steps}
            others = [step for step in steps.values() if step.id not in whole]
            request = record.request if self._is_new else None
            entry = Entry(self._id, time.time(), record.state, request, rounds, others)
            encoded = _ENTRY.dump_json(entry)
            saved = False
            # Once the store is known to be down, the caller is not kept waiting for it again.
            patience_s = 0 if self._is_down and urgency != "background" else PATIENCE_S[urgency]
            self._is_down = True
            try:
                saved = await _patiently(lambda: self._append(encoded), patience_s)
                self._is_down = False
            finally:
                if not saved:
                    record.changed_rounds |= rounds
                    record.changed_steps |= steps
            self._is_new = self._is_new and not saved
            return saved

    def abandon(self) -> None:
        self._journal.store.abandon(self.record.key, self.length)

    async def _append(self, entry: bytes) -> bool:
        store, key = self._journal.store, self.record.key
        while not await store.append(key, self.length, entry, self._hold()):
            log = await store.read(key)
            if log is None or _ENTRY.validate_json(log.entries[-1]).writer != self._id:
                return False
            # An earlier write of ours went through although its answer was lost. Saying it again is harmless.
            store.abandon(key, self.length)
            self.length = len(log.entries)
        self.length += 1
        return True

    def _hold(self) -> Hold:
        if self.deadlines:
            return Hold(max(ACTION_GRACE_S, max(self.deadlines.values()) - time.monotonic()), ACTION_GRACE_S)
        if self.record.is_busy:
            return Hold(self._journal.lease_s, self._journal.lease_s)
        if self.record.state.status == "suspended":
            return Hold(self._journal.config.confirm_timeout_ms / 1000)
        return Hold()


def _fold(log: Log) -> Record:
    steps: dict[str, Step] = {}
    for encoded in log.entries:
        entry = _ENTRY.validate_json(encoded)
        if entry.request:
            record = Record(log.key, entry.request)
        record.state = entry.state
        for number, round in sorted(entry.rounds.items()):
            record.rounds[number : number + 1] = [round]
            steps.update((step.id, step) for step in round.steps)
        steps.update((step.id, step) for step in entry.steps)
    for call in record.calls():
        call.steps = [steps[step.id] for step in call.steps]
    return record


async def _patiently(attempt: Callable[[], Awaitable[T]], patience_s: float) -> T:
    give_up_at, pause_s = time.monotonic() + patience_s, 0.01
    while True:
        try:
            return await attempt()
        except StoreError:
            if time.monotonic() >= give_up_at:
                raise
        await asyncio.sleep(pause_s := min(pause_s * 2, 0.5))
