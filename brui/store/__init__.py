"""Where runs are recorded: memory, SQLite or PostgreSQL."""

from brui.clock import SYSTEM_CLOCK, Clock
from brui.errors import needs_extra
from brui.store.base import Hold, Key, KeyIsSpent, Log, Store, StoreRefusal
from brui.store.memory import MemoryStore

__all__ = ["Hold", "Key", "KeyIsSpent", "Log", "MemoryStore", "Store", "StoreRefusal", "open_store"]


def open_store(url: str | None, keep_days: float, clock: Clock = SYSTEM_CLOCK, timeout_s: float = 5) -> Store:
    """Checks the URL, but connects only on first use."""
    if url is None:
        return MemoryStore(clock=clock)
    with needs_extra("postgres" if url.startswith("postgres") else "sql", "This store"):
        from brui.store.sql import SqlStore

        return SqlStore(url, keep_s=keep_days * 86_400, timeout_s=timeout_s, clock=clock)
