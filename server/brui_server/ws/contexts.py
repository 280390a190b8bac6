"""The page's state as one client tells it: for its later turns, or for one spoken turn."""

import asyncio
from typing import Any

from pydantic_core import to_json

from brui.clock import Clock
from brui.conversation.events import ConversationEvent, TurnEnded, TurnInterrupted, TurnRefused, UserStartedSpeaking

WAIT_S = 5
NO_CONTEXT = b"null"
_MAX_KEPT = 8


class Contexts:
    """They are kept as JSON, which may take a twentieth of the memory."""

    def __init__(self, clock: Clock) -> None:
        self.latest = NO_CONTEXT
        self.come_per_turn = False
        self._clock = clock
        self._of_spoken_turns: dict[str, asyncio.Future[bytes | None]] = {}
        """None where it is not to be had."""

    def set(self, context: Any, turn_id: str | None) -> None:
        awaited = self._of_spoken_turns.get(turn_id or "")
        if turn_id and self.come_per_turn and not awaited:  # that turn is over
            return
        self.latest = to_json(context, inf_nan_mode="null")
        if awaited and not awaited.done():
            awaited.set_result(self.latest)

    def follow(self, event: ConversationEvent) -> None:
        match event:
            case UserStartedSpeaking(turn_id) if self.come_per_turn:
                for old_id in list(self._of_spoken_turns)[-_MAX_KEPT - 1 : -_MAX_KEPT]:
                    self._settle(old_id, None)
                    self._expect(old_id).set_result(None)
                self._expect(turn_id)
            case TurnInterrupted(turn_id):
                self._settle(turn_id, NO_CONTEXT)  # it will do nothing, and must not hold up the next
            case TurnEnded(turn_id):
                self._of_spoken_turns.pop(turn_id, None)

    async def own_of(self, turn_id: str) -> bytes | None:
        """None for a turn that has no context of its own to wait for. Raises TurnRefused."""
        if not (awaited := self._of_spoken_turns.get(turn_id)):
            return None
        if not awaited.done():
            await self._clock.wait_for_any([awaited], WAIT_S)
        self._of_spoken_turns.pop(turn_id, None)
        if not (awaited.done() and awaited.result()):
            raise TurnRefused("Nothing was done, because the page did not tell its state in time. Please try again.")
        return awaited.result()

    def close(self) -> None:
        for turn_id in self._of_spoken_turns:
            self._settle(turn_id, None)

    def _expect(self, turn_id: str) -> asyncio.Future[bytes | None]:
        self._of_spoken_turns[turn_id] = asyncio.get_running_loop().create_future()
        return self._of_spoken_turns[turn_id]

    def _settle(self, turn_id: str, context: bytes | None) -> None:
        if (awaited := self._of_spoken_turns.get(turn_id)) and not awaited.done():
            awaited.set_result(context)
