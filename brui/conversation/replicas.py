"""Lets the store decide which replica acts for a reasoner whose runs no journal records. Both raise StoreError."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from brui.clock import Clock
from brui.conversation.call_board import POLL_S
from brui.errors import StoreError
from brui.runtime.journal.storage import MAX_LEASE_S
from brui.store import Hold, Key, Store

ANSWERS, TURN_LOCKS = "answer", "turn_lock"
_ENTRY = b"{}"


async def is_first_answer(store: Store, subject: str | None, ticket: str) -> bool:
    """True once for each ticket."""
    return await store.append(Key(ANSWERS, subject or "", ticket), 0, _ENTRY, Hold())


@asynccontextmanager
async def only_delivery(store: Store, subject: str | None, turn_id: str, clock: Clock) -> AsyncIterator[None]:
    """Waits while another delivery of this turn is at work, unless its process has died."""
    key = Key(TURN_LOCKS, subject or "", turn_id)
    while True:
        log = await store.read(key)
        position = len(log.entries) if log else 0
        if not (log and log.held) and await store.append(key, position, _ENTRY, Hold(MAX_LEASE_S, MAX_LEASE_S)):
            break
        await clock.sleep(POLL_S)
    try:
        yield
    finally:
        store.abandon(key, position + 1)
        with suppress(StoreError):  # then the hold lapses
            await store.append(key, position + 1, _ENTRY, Hold())
