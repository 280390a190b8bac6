"""Hands a run's events to the caller: as callbacks, and as a stream."""

import asyncio
import logging
from typing import Any

from brui.events import ActionEvent, ActionState, Event, Planned, Text, Thinking, UnhandledCall
from brui.runtime.options import Events
from brui.threads import call_function, notify

log = logging.getLogger("brui")


class Listener:
    def __init__(self, events: Events) -> None:
        self._events = events
        self.queue: asyncio.Queue[Event | None] | None = None
        self.confirms = events.on_confirm_actions is not None
        self.is_deaf = events == _NO_EVENTS
        """Nobody would hear an event, so it need not be made."""

    def open_stream(self) -> asyncio.Queue[Event | None]:
        self.queue, self.is_deaf = asyncio.Queue(), False
        return self.queue

    async def emit(self, event: Event) -> None:
        if self.queue:
            self.queue.put_nowait(event)
        callback, *arguments = self._callback(event)
        if callback:
            await notify(callback, *arguments, log=log, name=event.type)

    def _callback(self, event: Event) -> tuple[Any, ...]:
        events = self._events
        match event:
            case Text(text):
                return events.on_content_stream, text
            case Thinking(text):
                return events.on_thinking, text
            case Planned(actions):
                return events.on_tool_calls_known, actions
            case ActionEvent("action_pending", state):
                return events.on_action_pending, state
            case ActionEvent("action_start", state):
                return events.on_action_start, state
            case ActionEvent("action_complete", state):
                return events.on_action_complete, state, state.result
            case ActionEvent("action_error" | "action_undo_error", state):
                return events.on_action_error, state, state.error
            case UnhandledCall():
                return events.on_unhandled_call, event
        return (None,)

    async def confirm(self, actions: list[ActionState]) -> object:
        callback = self._events.on_confirm_actions
        assert callback
        try:
            return await call_function(callback, actions)
        except Exception:
            log.exception("on_confirm_actions raised, which counts as no.")
            return False


_NO_EVENTS = Events()
