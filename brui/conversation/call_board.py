"""A thread's calls of client tools, in the store, since the client may bring a result to another replica."""

from collections.abc import Mapping
from dataclasses import dataclass

from pydantic import TypeAdapter

from brui.clock import Clock
from brui.conversation.thread_events import ClientCall, ClientResult
from brui.store import Hold, Key, Store
from brui.values import read_stored

CLIENT_CALLS = "client_calls"
POLL_S = 0.1


@dataclass(frozen=True, slots=True)
class _Entry:
    """The stored format: a call, or its end. Add fields with defaults; never rename or remove one."""

    id: str
    call: ClientCall | None = None
    result: ClientResult | None = None
    """An end without one says that none will come."""


_ENTRY = TypeAdapter(_Entry)


class CallBoard:
    """Its methods raise StoreError."""

    def __init__(self, store: Store, conversation: Key, clock: Clock) -> None:
        self._store = store
        self._key = conversation._replace(kind=CLIENT_CALLS)
        self._clock = clock
        self._length = 0
        self._latest: dict[str, _Entry] = {}

    async def post(self, call: ClientCall) -> None:
        while not await self._append(_Entry(call.id, call)):
            await self._read()

    async def open_calls(self) -> list[ClientCall]:
        await self._read()
        return [entry.call for entry in self._latest.values() if entry.call]

    async def close(self, results: Mapping[str, ClientResult | None]) -> None:
        """The first end of a call holds."""
        while open_ids := [call.id for call in await self.open_calls() if call.id in results]:
            await self._append(_Entry(open_ids[0], result=results[open_ids[0]]))

    async def result_of(self, call: ClientCall) -> ClientResult | None:
        while call in await self.open_calls():
            await self._clock.sleep(POLL_S)
        return entry.result if (entry := self._latest.get(call.id)) else None

    async def _append(self, entry: _Entry) -> bool:
        return await self._store.append(self._key, self._length, _ENTRY.dump_json(entry), Hold())

    async def _read(self) -> None:
        for log in await self._store.read_changed({self._key: self._length}):
            self._length = len(log.entries)
            self._latest = {entry.id: entry for entry in (read_stored(_ENTRY, each) for each in log.entries[-100:])}
