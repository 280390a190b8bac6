"""The default store: in this process, and bounded for each subject."""

import math
import threading
from collections import Counter, OrderedDict
from collections.abc import Mapping
from dataclasses import dataclass, field
from heapq import nlargest
from itertools import count

from brui.clock import SYSTEM_CLOCK, Clock
from brui.store.base import Hold, Key, KeyIsSpent, Log, StoreIsFull

KEEP_S = 24 * 3600
"""For this long a spent key is refused, and no log makes room for another subject's."""
_SWEEP_EVERY_S = 10
_LOG_BYTES = 500
_SPENT_KEY_BYTES = 400
"""These two are what Python needs beside the entries."""


@dataclass(slots=True)
class _Kept:
    entries: list[bytes] = field(default_factory=list)
    size: int = 0
    number: int = 0
    """Counts the logs in the order in which they began."""
    begun_at_unix: float = 0
    written_at: float = 0
    held_until: float = 0
    spends_key: bool = False


@dataclass(slots=True)
class _Share:
    """What one subject has."""

    free: OrderedDict[Key, _Kept] = field(default_factory=OrderedDict)
    """The logs that nobody holds, oldest first."""
    free_bytes: int = 0
    total_bytes: int = 0


class MemoryStore:
    """Past its bounds, a subject loses its own oldest logs that nobody holds. What cannot make room is refused."""

    def __init__(
        self,
        max_logs: int = 1000,
        max_bytes: int = 64 * 2**20,
        max_total_bytes: int = 256 * 2**20,
        *,
        clock: Clock = SYSTEM_CLOCK,
    ) -> None:
        """The first two bounds hold for each subject's free logs. No subject may fill more than half of the third."""
        self._clock = clock
        self._max_logs = max_logs
        self._max_bytes = max_bytes
        self._max_total_bytes = max_total_bytes
        self._logs: OrderedDict[Key, _Kept] = OrderedDict()
        self._held: set[Key] = set()
        self._shares: dict[str, _Share] = {}
        self._spent_until: OrderedDict[Key, float] = OrderedDict()
        self._numbers = count()
        self._erasures: Counter[str] = Counter()
        self._total_bytes = 0
        self._next_sweep = 0.0
        self._lock = threading.Lock()

    async def append(self, key: Key, position: int, entry: bytes, hold: Hold) -> bool:
        with self._lock:
            kept = self._logs.get(key) or _Kept()
            if len(kept.entries) != position:
                return False
            now = self._clock.monotonic_s()
            if position:
                self._unset_free(key)
            self._held.discard(key)
            if now >= self._next_sweep:
                self._sweep(now)
            if not position:
                self._admit(key, now)
                kept.number, kept.begun_at_unix = next(self._numbers), self._clock.unix_s()
            kept.entries.append(entry)
            kept.size += len(entry)
            kept.written_at = now
            kept.spends_key = kept.spends_key or hold.spends_key
            # The holder cannot die without this store dying too, so a renewed hold never lapses.
            kept.held_until = math.inf if hold.renew_s else now + hold.seconds
            self._count(key.subject, len(entry) + (0 if position else _LOG_BYTES))
            self._logs[key] = kept
            self._logs.move_to_end(key)
            if kept.held_until <= now:
                self._set_free(key)
            else:
                self._held.add(key)
            return True

    def _admit(self, key: Key, now: float) -> None:
        """Makes room for a new log. One that has begun may always go on."""
        if key in self._spent_until:
            raise KeyIsSpent("This run_id has acted, and its record was dropped. Set `store` to keep runs for longer.")
        while self._total_bytes >= self._max_total_bytes and (oldest := self._oldest_past_keeping(now)):
            self._drop(oldest)
        own = self._shares.get(key.subject) or _Share()
        while (excess := self._excess_bytes(own)) >= 0:
            if own.free_bytes <= excess:
                raise StoreIsFull("The journal in memory is full. Set `store`, such as sqlite:///runs.db.")
            self._drop(next(iter(own.free)))

    def _excess_bytes(self, share: _Share) -> int:
        return max(self._total_bytes - self._max_total_bytes, share.total_bytes - self._max_total_bytes // 2)

    def _oldest_past_keeping(self, now: float) -> Key | None:
        for key, kept in self._logs.items():
            if kept.written_at + KEEP_S > now:
                break
            if key not in self._held:
                return key
        return None

    def _sweep(self, now: float) -> None:
        self._next_sweep = now + _SWEEP_EVERY_S
        for lapsed in [key for key in self._held if self._logs[key].held_until < now]:
            self._held.remove(lapsed)
            self._set_free(lapsed)
        while self._spent_until and next(iter(self._spent_until.values())) <= now:
            key, _ = self._spent_until.popitem(last=False)
            self._count(key.subject, -_SPENT_KEY_BYTES)

    def _set_free(self, key: Key) -> None:
        share = self._shares[key.subject]
        share.free[key] = self._logs[key]
        share.free_bytes += self._logs[key].size
        while len(share.free) > self._max_logs or (share.free_bytes > self._max_bytes and len(share.free) > 1):
            self._drop(next(iter(share.free)))

    def _unset_free(self, key: Key) -> None:
        share = self._shares[key.subject]
        if kept := share.free.pop(key, None):
            share.free_bytes -= kept.size

    def _drop(self, key: Key) -> None:
        self._unset_free(key)
        kept = self._logs.pop(key)
        if kept.spends_key and kept.written_at + KEEP_S > self._clock.monotonic_s():
            self._spent_until[key] = kept.written_at + KEEP_S
            self._count(key.subject, _SPENT_KEY_BYTES)
        self._count(key.subject, -kept.size - _LOG_BYTES)

    def _count(self, subject: str, added_bytes: int) -> None:
        share = self._shares.get(subject) or self._shares.setdefault(subject, _Share())
        share.total_bytes += added_bytes
        self._total_bytes += added_bytes
        if not share.total_bytes:
            del self._shares[subject]

    async def read(self, key: Key) -> Log | None:
        with self._lock:
            return self._log(key) if key in self._logs else None

    async def read_changed(self, known: Mapping[Key, int]) -> list[Log]:
        with self._lock:
            present = (key for key in known if key in self._logs)
            return [self._log(key) for key in present if len(self._logs[key].entries) != known[key]]

    async def latest(
        self, kind: str, limit: int, id: str | None = None, subject: str | None = None, before_s: float = math.inf
    ) -> list[Log]:
        with self._lock:
            found = (
                (kept.number, key)
                for key, kept in self._logs.items()
                if key.kind == kind and id in (None, key.id) and subject in (None, key.subject)
                if kept.begun_at_unix < before_s
            )
            return [self._log(key) for _, key in nlargest(limit, found)]

    async def erase(self, subject: str) -> None:
        with self._lock:
            for key in [key for key in self._logs if key.subject == subject]:
                self._held.discard(key)
                self._drop(key)
            for key in [key for key in self._spent_until if key.subject == subject]:
                del self._spent_until[key]
                self._count(subject, -_SPENT_KEY_BYTES)
            self._erasures[subject] += 1

    async def erasures(self, subject: str) -> int:
        return self._erasures[subject]

    def _log(self, key: Key) -> Log:
        kept = self._logs[key]
        return Log(key, list(kept.entries), kept.held_until > self._clock.monotonic_s())

    def abandon(self, key: Key, length: int) -> None:
        with self._lock:
            if (kept := self._logs.get(key)) and len(kept.entries) == length and kept.held_until == math.inf:
                kept.held_until = 0

    async def aclose(self) -> None:
        pass
