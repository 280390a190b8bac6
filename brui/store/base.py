"""The one interface to stored state: append-only logs, each with a hold that lapses."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from brui.errors import StoreError


class StoreRefusal(StoreError):
    """Trying again at once does not help."""


class StoreIsFull(StoreRefusal):
    """A new log would push out one that has to be kept."""


class KeyIsSpent(StoreRefusal):
    """The log of this key was dropped, and may not begin again yet."""


class Key(NamedTuple):
    kind: str
    subject: str
    id: str


class Hold(NamedTuple):
    """How long a writer claims a log. A held log is never dropped."""

    seconds: float = 0
    renew_s: float = 0
    """While this process lives, the store keeps the hold at least this far ahead."""
    spends_key: bool = False
    """A store that drops the log early has to go on refusing its key."""


@dataclass(frozen=True, slots=True)
class Log:
    key: Key
    entries: list[bytes]
    held: bool
    """Judged by the store's clock, so that the writers' clocks need not agree."""


class Store(Protocol):
    """Safe to use from several threads and event loops. Methods raise StoreError."""

    async def append(self, key: Key, position: int, entry: bytes, hold: Hold) -> bool:
        """Adds a UTF-8 entry, durably, if the log has exactly `position` entries. Of two writers, one wins."""

    async def read(self, key: Key) -> Log | None: ...

    async def read_changed(self, known: Mapping[Key, int]) -> list[Log]:
        """Those of one subject's logs of one kind that no longer have the known number of entries."""

    async def latest(
        self, kind: str, limit: int, id: str | None = None, subject: str | None = None, before_s: float = math.inf
    ) -> list[Log]:
        """The logs that began last before this Unix time, newest first. None means any id, or any subject."""

    async def erase(self, subject: str) -> None:
        """Removes all of a subject's logs, held or not, and counts that, in one step."""

    async def erasures(self, subject: str) -> int:
        """How often the subject was erased. Whoever keeps a copy of its logs drops that when the number changes."""

    def abandon(self, key: Key, length: int) -> None:
        """Stops renewing the hold that the entry at `length` took."""

    async def aclose(self) -> None: ...
