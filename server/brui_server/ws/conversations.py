"""Keeps conversations between sockets: in this process, and in the application's store if it has one."""

import asyncio
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from uuid import uuid4

from pydantic import TypeAdapter

from brui.conversation.turn_taking import Bridge
from brui.conversation.turns import Turn
from brui.errors import StoreError
from brui.store import Hold, Key, Log, Store
from brui_server.monitor import log
from brui_server.ws.connection import Closing, Connection

KIND = "conversation"
_UNRENEWED_HOLD_S = 3600
"""A turn may end here after its conversation has moved. That write stops the new replica's renewal, until its next."""
_ID = re.compile(r"session-[0-9a-f-]{36}")


@dataclass(slots=True)
class Entry:
    """The stored format. Add fields with defaults; never rename or remove one."""

    owner: str
    """The socket that came last."""
    grant: str | None
    turns: list[Turn] = field(default_factory=list)
    """Those that changed. The last version of each holds."""


_ENTRY = TypeAdapter(Entry)


def _taken_over() -> Closing:
    return Closing(4409, "This conversation went on in another tab or connection.", "session")


class Conversation:
    """In a store it is a log whose hold is the resume window. The store renews the hold while a socket is open."""

    def __init__(self, key: Key, store: Store | None, make_bridge: Callable[..., Bridge]) -> None:
        self.key = key
        self.bridge = make_bridge(save=self._save_or_log)
        self.client: Connection | None = None
        self.grant: str | None = None
        self._store = store
        self._owner = self._claimed = ""
        """The socket that came last anywhere, and the one that came last here."""
        self._length = 0
        self._window_s = 0.0
        self._writing = asyncio.Lock()

    @property
    def _is_held_here(self) -> bool:
        return self.client is not None and self.client.id == self._owner

    async def claim(self, client: Connection) -> None:
        """Takes the conversation from whichever socket has it, here or on another replica."""
        if self.client:
            self.client.close(_taken_over())
        self.client, self._window_s = client, client.window_ms / 1000
        await self._save(claimant=client)

    async def leave(self, window_s: float) -> None:
        owned = self._is_held_here
        self.client, self._window_s = None, window_s
        self.bridge.connect(None)
        if owned:
            await self._save_or_log()

    def catch_up(self, stored: Log) -> None:
        for encoded in stored.entries[self._length :]:
            entry = _ENTRY.validate_json(encoded)
            self._owner, self.grant = entry.owner, entry.grant
            for turn in entry.turns:
                if not self.bridge.works_on(turn.id):
                    self.bridge.turns.changed.pop(turn.id, None)
                    self.bridge.turns.add(turn)
        self._length = max(self._length, len(stored.entries))

    async def _save_or_log(self) -> None:
        try:
            await self._save()
        except StoreError as error:
            log.error("A conversation is not saved yet. %s", error)

    async def _save(self, claimant: Connection | None = None) -> None:
        async with self._writing:
            while not await self._append(claimant):
                assert self._store
                if stored := await self._store.read(self.key):
                    owner = self._owner
                    self.catch_up(stored)
                    if owner != self._owner and not claimant:
                        if self.client and self.client.id == owner:
                            self.client.close(_taken_over())
                        if not any(map(self.bridge.works_on, self.bridge.turns.changed)):
                            return
                else:  # it was pruned
                    self._length, self.bridge.turns.changed = 0, dict(self.bridge.turns.by_id)

    async def _append(self, claimant: Connection | None) -> bool:
        if claimant:
            self._owner = self._claimed = claimant.id
            self.grant = claimant.grant.id if claimant.grant else None
        turns = self.bridge.turns
        changed, turns.changed = turns.changed, {}
        if not self._store:
            return True
        entry = _ENTRY.dump_json(Entry(self._owner, self.grant, list(changed.values())), fallback=str)
        # The store renews a hold when a fifth of it has passed, so a killed replica still leaves a whole window.
        renew_s = self._window_s * 1.25 if self._is_held_here else 0
        hold = Hold(renew_s or self._window_s if self._owner == self._claimed else _UNRENEWED_HOLD_S, renew_s)
        saved, position = False, self._length
        try:
            saved = await self._store.append(self.key, position, entry, hold)
        finally:
            if not saved:
                self._store.abandon(self.key, position)
                turns.changed = changed | turns.changed
        # A client that reconnects meanwhile may already have read this entry back.
        self._length = max(self._length, position + saved)
        return saved


class Conversations:
    def __init__(self, store: Store | None, make_bridge: Callable[..., Bridge], max_waiting: int) -> None:
        self._store = store
        self._make_bridge = make_bridge
        self._max_waiting = max_waiting
        self._here: dict[Key, Conversation] = {}
        self._waiting: dict[Key, asyncio.TimerHandle] = {}
        """Those without a socket, oldest first."""

    def new(self, subject: str | None) -> Conversation:
        return Conversation(Key(KIND, subject or "", f"session-{uuid4()}"), self._store, self._make_bridge)

    async def find(self, subject: str | None, session_id: str) -> Conversation | None:
        """The subject's conversation, while its resume window is open."""
        if not _ID.fullmatch(session_id):
            return None
        key = Key(KIND, subject or "", session_id)
        if not self._store:
            return self._here.get(key)
        if not ((stored := await self._store.read(key)) and stored.held):
            return None
        conversation = self._here.get(key) or Conversation(key, self._store, self._make_bridge)
        conversation.catch_up(stored)
        return conversation

    async def join(self, conversation: Conversation, client: Connection) -> None:
        self._forget(conversation.key)
        self._here[conversation.key] = conversation
        await conversation.claim(client)

    async def leave(self, conversation: Conversation, client: Connection) -> None:
        if conversation.client is not client:
            return
        window_s = client.window_ms / 1000
        self._forget(key := conversation.key)
        self._here.setdefault(key, conversation)
        self._waiting[key] = asyncio.get_running_loop().call_later(window_s, self._forget, key)
        if len(self._waiting) > self._max_waiting:
            # Those with nothing in them go first, so that a flood of connections costs nobody their history.
            empty = (key for key in self._waiting if not self._here[key].bridge.turns.by_id)
            self._forget(next(empty, next(iter(self._waiting))))
        await conversation.leave(window_s)

    def _forget(self, key: Key) -> None:
        if timer := self._waiting.pop(key, None):
            timer.cancel()
            del self._here[key]
