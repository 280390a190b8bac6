"""Recognises an utterance at its pause, so that the text is ready when the wait for more speech is over."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

from brui.speech.audio import Samples
from brui.speech.segmenter import Paused, SegmenterEvent, SpeechWentOn, UtteranceEnded


class EarlyRecognition:
    def __init__(self, recognise: Callable[[Samples], asyncio.Task[str]]) -> None:
        self._recognise = recognise
        self._task: asyncio.Task[str] | None = None

    def follow(self, event: SegmenterEvent, *, may_start: bool) -> asyncio.Task[str] | None:
        """At a pause, gives the task that it starts. At the utterance's end, hands that over if it still holds."""
        match event:
            case Paused(audio) if may_start:
                self._task = self._recognise(audio)
                return self._task
            case SpeechWentOn():
                self.discard()
            case UtteranceEnded():
                task, self._task = self._task, None
                return task
        return None

    def discard(self) -> None:
        if self._task:
            self._task.cancel()
            self._task = None


def start_recognition(transcribing: Coroutine[Any, Any, str]) -> asyncio.Task[str]:
    """Its failure is for whoever awaits it, and means nothing if the speaker goes on."""
    task = asyncio.create_task(transcribing)
    task.add_done_callback(lambda done: done.cancelled() or done.exception())
    return task
