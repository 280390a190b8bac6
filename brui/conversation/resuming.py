"""Keeps conversations for remote peers that come back: in this process, and in the store if there is one."""

import re
from functools import partial

from brui.clock import Timer
from brui.conversation.assistant import Assistant
from brui.conversation.conversation import Conversation
from brui.conversation.events import RemotePeer
from brui.runtime import Metadata
from brui.store import Key

_OUR_ID = re.compile(r"session-[0-9a-f-]{36}")


class ResumableConversations:
    def __init__(self, assistant: Assistant, max_waiting: int) -> None:
        self.assistant = assistant
        self._max_waiting = max_waiting
        self._here: dict[Key, Conversation] = {}
        self._waiting: dict[Key, Timer] = {}
        """Those without a peer."""
        self._waiting_of: dict[str, dict[Key, Conversation]] = {}
        """The same by subject, oldest first."""

    def new(self, subject: str | None) -> Conversation:
        return Conversation(self.assistant, subject=subject)

    async def find(self, subject: str | None, id: str) -> Conversation | None:
        """The subject's conversation, while its resume window is open."""
        if not _OUR_ID.fullmatch(id):
            return None
        unloaded = Conversation(self.assistant, id, subject)
        if not self.assistant.store:
            return self._here.get(unloaded.key)
        await unloaded.log.drop_if_forgotten()  # before the reading, so that an erasure after it is noticed
        stored = await self.assistant.store.read(unloaded.key)
        if not (stored and stored.held):
            return None
        conversation = self._here.get(unloaded.key, unloaded)
        conversation.log.take_in(stored)
        return conversation

    async def join(self, conversation: Conversation, peer: RemotePeer) -> None:
        self._forget(conversation.key)
        self._here[conversation.key] = conversation
        await conversation.log.claim(peer)
        await conversation.turns.refresh()

    async def leave(self, conversation: Conversation, peer: RemotePeer) -> None:
        if conversation.log.peer is not peer:
            return
        key, window_s = conversation.key, peer.resume_window_ms / 1000
        self._forget(key)
        self._here.setdefault(key, conversation)
        self._waiting[key] = self.assistant.clock.call_later(window_s, partial(self._forget, key))
        own = self._waiting_of.setdefault(key.subject, {})
        own[key] = self._here[key]
        if conversation.share and len(own) > conversation.share.max_waiting:
            self._forget(min(own.values(), key=_worth).key)
        elif len(self._waiting) > self._max_waiting:
            # An empty one goes, or else one of whoever has most, so that a flood costs nobody else their history.
            empty = (each for each in map(self._here.__getitem__, self._waiting) if each.is_empty)
            self._forget((next(empty, None) or min(max(self._waiting_of.values(), key=len).values(), key=_worth)).key)
        conversation.turns.connect(None)
        await conversation.log.release(window_s)

    async def end(self, id: str, metadata: Metadata) -> bool:
        """False if the subject of `metadata` could not resume one with this id."""
        if not (conversation := await self.find(metadata.subject, id)):
            return False
        self._forget(conversation.key)
        self._here.pop(conversation.key, None)
        conversation.log.dismiss_peer()
        await conversation.end(metadata)
        return True

    def _forget(self, key: Key) -> None:
        if timer := self._waiting.pop(key, None):
            timer.cancel()
            del self._here[key], self._waiting_of[key.subject][key]
            if not self._waiting_of[key.subject]:
                del self._waiting_of[key.subject]


def _worth(conversation: Conversation) -> tuple[bool, bool]:
    return not conversation.is_empty, conversation.turns.question is not None
