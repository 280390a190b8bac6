"""Gives each activity a task of its own, so that a caller who leaves never cuts an action short."""

import asyncio
from collections.abc import AsyncGenerator

from brui.events import Event, ExecutionResult
from brui.runtime.activity import Activity
from brui.store import Key


class Running:
    """The activities of this process, on any event loop."""

    def __init__(self) -> None:
        self._activities: set[Activity] = set()

    async def result(self, activity: Activity) -> ExecutionResult:
        self._launch(activity)
        try:
            return await asyncio.shield(activity.task)
        finally:
            await _stop(activity)

    async def events(self, activity: Activity) -> AsyncGenerator[Event, None]:
        queue = activity.listener.open_stream()
        self._launch(activity)
        activity.task.add_done_callback(lambda _: queue.put_nowait(None))
        try:
            while event := await queue.get():
                yield event
                queue.task_done()
            activity.task.result()
        finally:
            await _stop(activity)

    def cancel(self, key: Key) -> None:
        for activity in list(self._activities):
            if activity.key == key:
                activity.cancel()

    async def stop_on_this_loop(self) -> None:
        loop = asyncio.get_running_loop()
        await _stop(*(each for each in list(self._activities) if each.task.get_loop() is loop))

    def _launch(self, activity: Activity) -> None:
        activity.task = asyncio.create_task(activity.perform())
        self._activities.add(activity)
        activity.task.add_done_callback(lambda _: self._activities.discard(activity))


async def _stop(*activities: Activity) -> None:
    """A call that has started still finishes and is recorded."""
    if unfinished := [activity for activity in activities if not activity.task.done()]:
        for activity in unfinished:
            activity.cancel()
        await asyncio.wait([activity.task for activity in unfinished])
