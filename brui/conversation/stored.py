"""A conversation's turns as a log in the store, which several processes may read and write."""

import asyncio
from dataclasses import dataclass, field

from pydantic import TypeAdapter

from brui.conversation.events import RemotePeer
from brui.conversation.transcript import MAX_BYTES, MAX_TURNS, Transcript
from brui.conversation.turn_taking import TurnTaking
from brui.conversation.turns import Turn
from brui.errors import StoreError, log_failure
from brui.store import Hold, Key, Log, Store
from brui.values import read_stored

CONVERSATIONS = "conversation"
_UNRENEWED_HOLD_S = 3600
"""A turn may end here after its conversation has moved. That write stops the new replica's renewal, until its next."""
_RENEWAL_MARGIN = 1.25
"""The store renews a hold when a fifth of it has passed, so a killed replica still leaves a whole window."""


@dataclass(slots=True)
class ConversationEntry:
    """The stored format. Add fields with defaults; never rename or remove one."""

    owner: str
    """The remote peer that came last."""
    grant: str | None
    turns: list[Turn] = field(default_factory=list)
    """Those that changed. The last version of each holds."""
    ends: bool = False
    """The turns before this entry are over and done with."""


_ENTRY = TypeAdapter(ConversationEntry)
_MAX_READ_ENTRIES = 4000
"""Each visit of a remote peer leaves two, even without a turn."""


def _latest(entries: list[bytes]) -> list[ConversationEntry]:
    """As many as fill a transcript. Reading all of a long log would hold up everyone else."""
    latest: list[ConversationEntry] = []
    turn_ids, size = set[str](), 0
    for encoded in reversed(entries[-_MAX_READ_ENTRIES:]):
        latest.append(entry := read_stored(_ENTRY, encoded))
        size += sum(turn.size for turn in entry.turns if turn.id not in turn_ids)
        turn_ids.update(turn.id for turn in entry.turns)
        if len(turn_ids) > MAX_TURNS or (size > MAX_BYTES and len(turn_ids) > 2):
            break
    return latest[::-1]


class ConversationLog:
    """Its hold is the resume window, which the store renews while a remote peer is connected."""

    def __init__(self, key: Key, store: Store | None, transcript: Transcript, turns: TurnTaking) -> None:
        self.peer: RemotePeer | None = None
        self.grant_id: str | None = None
        self.window_s = 0.0
        """How long the log is held after a write."""
        self._key = key
        self._store = store
        self._transcript = transcript
        self._turns = turns
        self._works_on = turns.works_on
        """No stored version of a turn that is running here is newer."""
        self._last_peer_anywhere = self._last_peer_here = ""
        self._length = 0
        self._erasures: int | None = None
        """How often its user had been forgotten, when that was last looked up."""
        self._writing = asyncio.Lock()

    async def claim(self, peer: RemotePeer) -> None:
        """Takes the conversation from whichever peer has it, here or on another replica."""
        if self.peer:
            self.peer.displace()
        self.peer, self.window_s = peer, peer.resume_window_ms / 1000
        await self.drop_if_forgotten()
        await self._save(claimant=peer)

    async def release(self, window_s: float) -> None:
        was_held_here = self._is_held_here
        self.peer, self.window_s = None, window_s
        if was_held_here:
            await self.save()

    def dismiss_peer(self) -> None:
        peer, self.peer = self.peer, None
        if peer:
            self._turns.connect(None)
            self._turns.interrupt()
            peer.dismiss()

    async def end(self) -> None:
        """Its history is dropped on every replica, and no peer can resume it. Raises StoreError."""
        entry = _ENTRY.dump_json(ConversationEntry("", None, ends=True))
        async with self._writing:
            while self._store and self._length:
                if await self._store.append(self._key, self._length, entry, Hold()):
                    self._length += 1
                    break
                self._take_in_latest(await self._store.read(self._key))
            self._drop_turns()

    async def save(self) -> None:
        """If the store fails, the turns stay due for the next save."""
        try:
            await self._save()
        except StoreError as error:
            log_failure("A conversation is not saved yet.", error)

    async def load(self) -> None:
        """Takes in what others have written. Raises StoreError."""
        await self.drop_if_forgotten()
        if self._store:
            async with self._writing:
                for stored in await self._store.read_changed({self._key: self._length}):
                    self._take_in_latest(stored)

    async def drop_if_forgotten(self) -> None:
        """Drops what was said before `run.forget`, which any process may have called. Raises StoreError."""
        async with self._writing:
            await self._was_forgotten()

    async def _was_forgotten(self) -> bool:
        transcript, known = self._transcript, self._erasures
        if not (transcript.journal and self._key.subject):
            return False
        self._erasures = await transcript.journal.store.erasures(self._key.subject)
        if known in (None, self._erasures):
            return False
        for turn in list(transcript.turns.values()):
            is_yet_to_be_taken = self._works_on(turn.id) and not turn.size
            if not is_yet_to_be_taken:
                transcript.drop(turn)
        if self._store:
            self._store.abandon(self._key, self._length)
        self._length, transcript.unsaved = 0, {}
        self._turns.discard_preparation()
        self._turns.show_all()
        return True

    def take_in(self, stored: Log) -> None:
        for entry in _latest(stored.entries[self._length :]):
            self._last_peer_anywhere, self.grant_id = entry.owner, entry.grant
            if entry.ends:
                self._drop_turns()
            for turn in entry.turns:
                if not self._works_on(turn.id):
                    turn.upgrade()
                    self._transcript.unsaved.pop(turn.id, None)
                    self._transcript.add(turn)
        self._length = max(self._length, len(stored.entries))

    def _drop_turns(self) -> None:
        if self.peer:  # it was ended on another replica, and nothing more may be written
            self._store = None
            self.dismiss_peer()
        for turn in list(self._transcript.turns.values()):
            if not self._works_on(turn.id):
                self._transcript.drop(turn)
                self._transcript.unsaved.pop(turn.id, None)

    def _take_in_latest(self, stored: Log | None) -> None:
        """For a log that was read after our last write. If it is shorter, it was pruned in between."""
        if stored is None or len(stored.entries) < self._length:
            self._length, self._transcript.unsaved = 0, dict(self._transcript.turns)
        if stored:
            self.take_in(stored)

    @property
    def _is_held_here(self) -> bool:
        return self.peer is not None and self.peer.id == self._last_peer_anywhere

    async def _save(self, claimant: RemotePeer | None = None) -> None:
        async with self._writing:
            while not await self._append(claimant):
                assert self._store
                if await self._was_forgotten() and not claimant:
                    return
                owner = self._last_peer_anywhere
                self._take_in_latest(await self._store.read(self._key))
                has_moved = owner != self._last_peer_anywhere and not claimant
                if has_moved and self.peer and self.peer.id == owner:
                    self.peer.displace()
                if has_moved and not any(map(self._works_on, self._transcript.unsaved)):
                    return

    async def _append(self, claimant: RemotePeer | None) -> bool:
        if claimant:
            self._last_peer_anywhere = self._last_peer_here = claimant.id
            self.grant_id = claimant.grant_id
        turns = {id: turn for id, turn in self._transcript.unsaved.items() if id in self._transcript.turns}
        self._transcript.unsaved = {}
        if not self._store:
            return True
        entry = ConversationEntry(self._last_peer_anywhere, self.grant_id, list(turns.values()))
        saved, position = False, self._length
        try:
            saved = await self._store.append(self._key, position, _ENTRY.dump_json(entry, fallback=str), self._hold())
        finally:
            if not saved:
                self._store.abandon(self._key, position)
                self._transcript.unsaved = turns | self._transcript.unsaved
        # A peer that reconnects meanwhile may already have read this entry back.
        self._length = max(self._length, position + saved)
        return saved

    def _hold(self) -> Hold:
        if self._is_held_here:
            return Hold(self.window_s * _RENEWAL_MARGIN, renew_s=self.window_s * _RENEWAL_MARGIN)
        if self._last_peer_anywhere == self._last_peer_here:
            return Hold(self.window_s)
        return Hold(_UNRENEWED_HOLD_S)
