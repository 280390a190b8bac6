"""Keeps records in a store. Each entry holds what changed; reading folds the entries, last one winning."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable, Coroutine, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple, TypeVar

from pydantic import TypeAdapter

from brui.clock import Clock
from brui.config import Configuration
from brui.config.phrases import Phrases
from brui.errors import StoreError
from brui.events import ExecutionResult, Message
from brui.runtime.journal.history import read_history
from brui.runtime.journal.messages import HISTORY_RUNS, own_messages, result_of
from brui.runtime.journal.record import RUNS, Record, Request, Round, State, Step, new_id
from brui.runtime.journal.recovery import add_late_outcomes, end_abandoned
from brui.store import Hold, Key, Log, Store, StoreRefusal
from brui.values import read_stored

logger = logging.getLogger("brui")

T = TypeVar("T")

Urgency = Literal["start", "outcome", "background"]
PATIENCE_S: dict[Urgency, float] = {"start": 2, "outcome": 10, "background": 600}
"""How long a failing store is tried. What has already happened is worth waiting for a database to restart."""
MIN_LEASE_S, MAX_LEASE_S = 1, 10
ACTION_GRACE_S = 0.3
"""Keeps a living owner's hold just ahead while it records that its action has timed out."""


@dataclass(slots=True)
class RunEntry:
    """The stored format. Add fields with defaults; never rename or remove one."""

    writer: str
    at: float
    state: State
    request: Request | None = None
    """Begins the run, or begins it anew."""
    rounds: dict[int, Round] = field(default_factory=dict)
    steps: list[Step] = field(default_factory=list)


_ENTRY = TypeAdapter(RunEntry)


class Version(NamedTuple):
    record: Record
    number: int
    """How many entries it has."""


class Journal:
    def __init__(self, store: Store, config: Configuration, clock: Clock) -> None:
        self.store = store
        self.config = config
        self.clock = clock
        shortest_s = min((action.timeout_ms / 1000 for action in config.actions), default=MAX_LEASE_S)
        self.lease_s = min(MAX_LEASE_S, max(MIN_LEASE_S, shortest_s))
        self._collectors: dict[Key, dict[Key, Version]] = {}
        self._background: set[asyncio.Task[None]] = set()

    def begin(self, record: Record) -> Writer:
        """A writer whose first save starts the run."""
        request = record.request if record.stores_history else replace(record.request, history=[])
        return Writer(self, record, 0, unsaved_request=request)

    async def open(self, key: Key) -> Writer | None:
        """The run as it stands. If its owner has died, or its time to confirm is over, that is recorded first."""
        while log := await _keep_trying(lambda: self.store.read(key), PATIENCE_S["start"], self.clock):
            writer = Writer(self, _fold(log), len(log.entries))
            if log.held or not end_abandoned(writer.record, self.phrases_for(writer.record)):
                return writer
            # Writing fences off an owner that is alive after all: it can start nothing that is reported skipped.
            if await writer.save():
                return writer
        return None

    async def open_when_idle(self, key: Key) -> Writer | None:
        """The run, once nobody is working on it."""
        pause_s = 0.002
        while (writer := await self.open(key)) and writer.record.is_busy:
            # This polls for another task or process, which no clock can hurry.
            await asyncio.sleep(pause_s := min(pause_s * 1.5, 0.1))
        return writer

    async def restore_history(self, record: Record) -> None:
        """Gives a conversation's run the messages of the runs before it, as far as those are still kept."""
        history: list[Message] = []
        run_id = record.request.previous_run
        for _ in range(HISTORY_RUNS):
            if not (run_id and (earlier := await self.open(record.key._replace(id=run_id)))):
                break
            history[:0] = own_messages(earlier.record, self.config.max_result_chars)
            run_id = earlier.record.request.previous_run
        if history:
            record.request.history = read_history(history, self.config.max_history_chars)

    async def read_changed(self, known: Mapping[Key, int]) -> list[Version]:
        """One subject's runs whose version number is not the known one. No run has the number 0."""
        changed = []
        for log in await self.store.read_changed(known):
            record, number = _fold(log), len(log.entries)
            is_abandoned = not log.held and (record.is_busy or record.is_asking)
            if is_abandoned and (ended := await self.open(log.key)):
                record, number = ended.record, ended.length
            changed.append(Version(record, number))
        return changed

    @contextmanager
    def collecting_ends(self, keys: Sequence[Key]) -> Iterator[dict[Key, Version]]:
        """Gathers the ends that this process records of these runs meanwhile, which saves reading them back."""
        ends: dict[Key, Version] = {}
        own = [key for key in keys if self._collectors.setdefault(key, ends) is ends]
        try:
            yield ends
        finally:
            for key in own:
                self._collectors.pop(key, None)

    async def record_end(self, writer: Writer, urgency: Urgency) -> None:
        """If another writer has taken the run, adds the outcomes that only this one knows."""
        record = writer.record
        if not await writer.save(urgency):
            await self.amend(record.key, list(record.steps()))
        elif (ends := self._collectors.get(record.key)) is not None:
            ends[record.key] = Version(record, writer.length)

    async def latest(
        self,
        limit: int,
        run_id: str | None = None,
        subject: str | None = None,
        since_s: float = -math.inf,
        until_s: float = math.inf,
    ) -> list[Record]:
        """The runs that began last, of one subject or of all, newest first. Changes nothing."""
        logs = await self.store.latest(RUNS, limit, run_id, subject, until_s)
        records = [_fold(log) for log in logs]
        for log, record in zip(logs, records, strict=True):
            if not log.held:
                end_abandoned(record, self.phrases_for(record))
        in_time = (record for record in records if since_s <= record.request.at < until_s)
        return sorted(in_time, key=lambda record: -record.request.at)

    def phrases_for(self, record: Record) -> Phrases:
        return self.config.phrases.for_user(record.request.locale, record.request.time_zone)

    def result_of(self, record: Record) -> ExecutionResult:
        return result_of(record, self.config.max_result_chars)

    async def amend(self, key: Key, outcomes: list[Step]) -> None:
        """Records outcomes that came after the run had reported them as unknown."""
        while writer := await self.open_when_idle(key):
            phrases = self.phrases_for(writer.record)
            if not add_late_outcomes(writer.record, outcomes, phrases) or await writer.save("outcome"):
                return

    def in_background(self, work: Coroutine[Any, Any, None]) -> None:
        """For recording what becomes known after a run has returned."""

        def forget(task: asyncio.Task[None]) -> None:
            self._background.discard(task)
            if not task.cancelled() and (error := task.exception()):
                logger.error("An outcome could not be recorded. %s", error)

        task = asyncio.create_task(work)
        self._background.add(task)
        task.add_done_callback(forget)

    async def finish_background(self, wait_s: float) -> None:
        """Gives this event loop's background work `wait_s`, and then cancels it."""
        loop = asyncio.get_running_loop()
        if late := [task for task in list(self._background) if task.get_loop() is loop]:
            for task in (await asyncio.wait(late, timeout=wait_s))[1]:
                task.cancel()


class Writer:
    """One process's hold on one record. A save succeeds only if nobody else has written in between."""

    def __init__(self, journal: Journal, record: Record, length: int, unsaved_request: Request | None = None) -> None:
        self.record = record
        self.length = length
        self._journal = journal
        self._clock = journal.clock
        self._unsaved_request = unsaved_request
        self._action_deadlines: dict[str, float] = {}
        self._spends_key = False
        self._store_is_down = False
        self._id = new_id()
        self._lock = asyncio.Lock()

    def hold_during(self, step: Step, timeout_s: float) -> None:
        """From the next save until the step times out, this process counts as alive, whatever else happens."""
        self._action_deadlines[step.id] = self._clock.monotonic_s() + timeout_s
        self._spends_key |= self.record.request.has_callers_id and not step.read_only

    def stop_holding(self, step: Step) -> None:
        self._action_deadlines.pop(step.id, None)

    async def save(self, urgency: Urgency = "start") -> bool:
        """False if another writer has taken the run. Raises StoreError once patience is over."""
        record = self.record
        async with self._lock:
            rounds, steps = record.changed_rounds, record.changed_steps
            record.changed_rounds, record.changed_steps = {}, {}
            whole = {step.id for round in rounds.values() for step in round.steps}
            others = [step for step in steps.values() if step.id not in whole]
            entry = RunEntry(self._id, self._clock.unix_s(), record.state, self._unsaved_request, rounds, others)
            encoded = _ENTRY.dump_json(entry, by_alias=True)
            saved = False
            # Once the store is known to be down, the caller is not kept waiting for it again.
            patience_s = 0 if self._store_is_down and urgency != "background" else PATIENCE_S[urgency]
            self._store_is_down = True
            try:
                saved = await _keep_trying(lambda: self._append(encoded), patience_s, self._clock)
                self._store_is_down = False
            finally:
                if not saved:
                    record.changed_rounds |= rounds
                    record.changed_steps |= steps
            if saved:
                self._unsaved_request = None
            return saved

    def abandon(self) -> None:
        self._journal.store.abandon(self.record.key, self.length)

    async def _append(self, entry: bytes) -> bool:
        store, key = self._journal.store, self.record.key
        while not await store.append(key, self.length, entry, self._hold()):
            log = await store.read(key)
            if log is None or read_stored(_ENTRY, log.entries[-1]).writer != self._id:
                return False
            # An earlier write of ours went through although its answer was lost. Saying it again is harmless.
            store.abandon(key, self.length)
            self.length = len(log.entries)
        self.length += 1
        return True

    def _hold(self) -> Hold:
        if self._action_deadlines:
            left_s = max(self._action_deadlines.values()) - self._clock.monotonic_s()
            return Hold(max(ACTION_GRACE_S, left_s), ACTION_GRACE_S, self._spends_key)
        if self.record.is_busy:
            return Hold(self._journal.lease_s, self._journal.lease_s)
        if self.record.state.status == "suspended":
            return Hold(self._journal.config.confirm_timeout_ms / 1000)
        return Hold()


def _fold(log: Log) -> Record:
    steps: dict[str, Step] = {}
    for encoded in log.entries:
        entry = read_stored(_ENTRY, encoded)
        if entry.request:
            record = Record(log.key, entry.request)
        record.state = entry.state
        record.first_question_id = record.first_question_id or entry.state.question_id
        for number, round in sorted(entry.rounds.items()):
            record.rounds[number : number + 1] = [round]
            steps.update((step.id, step) for step in round.steps)
        steps.update((step.id, step) for step in entry.steps)
    for call in record.calls():
        call.steps = [steps[step.id] for step in call.steps]
    return record


async def _keep_trying[T](attempt: Callable[[], Awaitable[T]], patience_s: float, clock: Clock) -> T:
    give_up_at, pause_s = clock.monotonic_s() + patience_s, 0.01
    while True:
        try:
            return await attempt()
        except StoreError as error:
            if isinstance(error, StoreRefusal) or clock.monotonic_s() >= give_up_at:
                raise
        await clock.sleep(pause_s := min(pause_s * 2, 0.5))
