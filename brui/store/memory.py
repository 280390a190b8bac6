"""The default store: in this process, and bounded."""

import math
import threading
from collections import OrderedDict
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import islice

from brui.clock import SYSTEM_CLOCK, Clock
from brui.store.base import Hold, Key, Log


@dataclass(slots=True)
class _Kept:
    entries: list[bytes] = field(default_factory=list)
    size: int = 0
    held_until: float = 0


class MemoryStore:
    """Past either bound, the oldest logs that nobody holds are dropped."""

    def __init__(self, max_logs: int = 1000, max_bytes: int = 64 * 2**20, *, clock: Clock = SYSTEM_CLOCK) -> None:
        self._clock = clock
        self._max_logs = max_logs
        self._max_bytes = max_bytes
        self._logs: dict[Key, _Kept] = {}
        # Apart, so that finding the oldest free log never walks over the held ones.
        self._free: OrderedDict[Key, int] = OrderedDict()
        self._free_bytes = 0
        self._next_sweep = 0.0
        self._lock = threading.Lock()

    async def append(self, key: Key, position: int, entry: bytes, hold: Hold) -> bool:
        with self._lock:
            kept = self._logs.get(key) or _Kept()
            if len(kept.entries) != position:
                return False
            now = self._clock.monotonic_s()
            kept.entries.append(entry)
            kept.size += len(entry)
            # The holder cannot die without this store dying too, so a renewed hold never lapses.
            kept.held_until = math.inf if hold.renew_s else now + hold.seconds
            self._logs.pop(key, None)
            self._logs[key] = kept
            self._free_bytes -= self._free.pop(key, 0)
            if now >= self._next_sweep:
                self._next_sweep = now + 10
                for lapsed in [key for key, kept in self._logs.items() if kept.held_until < now]:
                    self._set_free(lapsed)
            if kept.held_until <= now:
                self._set_free(key)
            return True

    def _set_free(self, key: Key) -> None:
        if key in self._free or key not in self._logs:
            return
        self._free[key] = self._logs[key].size
        self._free_bytes += self._free[key]
        while len(self._free) > self._max_logs or (self._free_bytes > self._max_bytes and len(self._free) > 1):
            oldest, size = self._free.popitem(last=False)
            self._free_bytes -= size
            del self._logs[oldest]

    async def read(self, key: Key) -> Log | None:
        with self._lock:
            return self._log(key) if key in self._logs else None

    async def read_changed(self, known: Mapping[Key, int]) -> list[Log]:
        with self._lock:
            present = (key for key in known if key in self._logs)
            return [self._log(key) for key in present if len(self._logs[key].entries) != known[key]]

    async def latest(self, kind: str, limit: int, id: str | None = None) -> list[Log]:
        with self._lock:
            keys = (key for key in reversed(self._logs) if key.kind == kind and id in (None, key.id))
            return [self._log(key) for key in islice(keys, limit)]

    def _log(self, key: Key) -> Log:
        kept = self._logs[key]
        return Log(key, list(kept.entries), kept.held_until > self._clock.monotonic_s())

    def abandon(self, key: Key, length: int) -> None:
        with self._lock:
            if (kept := self._logs.get(key)) and len(kept.entries) == length and kept.held_until == math.inf:
                kept.held_until = 0

    async def aclose(self) -> None:
        pass
