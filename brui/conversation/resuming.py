"""Keeps conversations for remote peers that come back: in this process, and in the store if there is one."""

import re
from functools import partial

from brui.clock import Timer
from brui.conversation.assistant import Assistant
from brui.conversation.conversation import Conversation
from brui.conversation.events import RemotePeer
from brui.store import Key

_OUR_ID = re.compile(r"session-[0-9a-f-]{36}")


class ResumableConversations:
    def __init__(self, assistant: Assistant, max_waiting: int) -> None:
        self._assistant = assistant
        self._max_waiting = max_waiting
        self._here: dict[Key, Conversation] = {}
        self._waiting: dict[Key, Timer] = {}
        """Those without a peer, oldest first."""

    def new(self, subject: str | None) -> Conversation:
        return Conversation(self._assistant, subject=subject)

    async def find(self, subject: str | None, id: str) -> Conversation | None:
        """The subject's conversation, while its resume window is open."""
        if not _OUR_ID.fullmatch(id):
            return None
        unloaded = Conversation(self._assistant, id, subject)
        if not self._assistant.store:
            return self._here.get(unloaded.key)
        stored = await self._assistant.store.read(unloaded.key)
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
        self._waiting[key] = self._assistant.clock.call_later(window_s, partial(self._forget, key))
        if len(self._waiting) > self._max_waiting:
            # Those with nothing in them go first, so that a flood of connections costs nobody their history.
            empty = (key for key in self._waiting if self._here[key].is_empty)
            self._forget(next(empty, next(iter(self._waiting))))
        conversation.turns.connect(None)
        await conversation.log.release(window_s)

    def _forget(self, key: Key) -> None:
        if timer := self._waiting.pop(key, None):
            timer.cancel()
            del self._here[key]
