"""The one way from a run to its caller: typed events, as a stream and as callbacks."""

import asyncio
import logging
from typing import Any

from brui.events import ActionEvent, ActionEventType, ActionProgress, Event, Planned, Text, Thinking, UnhandledCall
from brui.runtime.inputs import Events
from brui.runtime.journal.record import Step
from brui.threads import notify

log = logging.getLogger("brui")

_NO_CALLBACKS = Events()


class Channel:
    def __init__(self, events: Events) -> None:
        self._events = events
        self._stream: asyncio.Queue[Event | None] | None = None
        self.has_listeners = events != _NO_CALLBACKS
        """Without any, an event need not be made."""

    def open_stream(self) -> asyncio.Queue[Event | None]:
        """Its reader calls `task_done` for each event that it has handled."""
        self._stream, self.has_listeners = asyncio.Queue(), True
        return self._stream

    async def wait_for_reader(self) -> None:
        if self._stream:
            await self._stream.join()

    async def emit(self, event: Event) -> None:
        if self._stream:
            self._stream.put_nowait(event)
        if isinstance(event, Text):  # most events are
            if self._events.on_content_stream:
                await notify(self._events.on_content_stream, event.text, log=log, name=event.type)
            return
        callback, *arguments = self._callback(event)
        if callback:
            await notify(callback, *arguments, log=log, name=event.type)

    async def emit_steps(self, kind: ActionEventType, *steps: Step) -> None:
        if self.has_listeners:
            for step in steps:
                await self.emit(ActionEvent(kind, step.state()))

    def _callback(self, event: Event) -> tuple[Any, ...]:
        events = self._events
        match event:
            case Thinking(text):
                return events.on_thinking, text
            case Planned(actions):
                return events.on_tool_calls_known, actions
            case ActionEvent("action_pending", state):
                return events.on_action_pending, state
            case ActionEvent("action_start", state):
                return events.on_action_start, state
            case ActionProgress(state, done, total, text):
                return events.on_action_progress, state, done, total, text
            case ActionEvent("action_complete", state):
                return events.on_action_complete, state, state.result
            case ActionEvent("action_error" | "action_undo_error", state):
                return events.on_action_error, state, state.error
            case UnhandledCall():
                return events.on_unhandled_call, event
        return (None,)
