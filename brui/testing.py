"""Test an application without a model, and without waiting.

model = ScriptedModel(call("add_to_cart", item="tea"), "Anything else?")
run = Setup(config, functions, model=model)
"""

import asyncio
import inspect
import re
import threading
import time
from collections import deque
from collections.abc import AsyncGenerator, Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any

from brui.clock import Clock, Timer
from brui.errors import ModelError
from brui.events import Text, Thinking
from brui.inference import Completion, ModelEvent, ModelRequest, ToolCall
from brui.inference.framing import is_a_sentence
from brui.values import json_copy

__all__ = ["ManualClock", "ScriptedModel", "Thinking", "call"]

Part = str | Thinking | ToolCall | Exception
Parts = Part | Sequence[Part]
Answer = Parts | Callable[[ModelRequest], Parts | Awaitable[Parts]]


def call(tool: str, arguments: dict[str, Any] | None = None, /, **more: Any) -> ToolCall:
    return ToolCall(tool, {**(arguments or {}), **more})


class ScriptedModel:
    """Gives one answer for each request, in order.

    An answer is a text, a `call(...)`, a `Thinking(...)`, an exception to raise, a list of those, or a plain or
    async function from the request to an answer. With `repeat`, the script starts over at its end. With
    `one_call_at_a_time`, each further call of an answer waits for another request, as with some real models.
    """

    def __init__(self, *answers: Answer, repeat: bool = False, one_call_at_a_time: bool = False) -> None:
        self.answers = deque(answers)
        """Those not given yet."""
        self.requests: list[ModelRequest] = []
        self._repeat = repeat
        self._one_call_at_a_time = one_call_at_a_time
        self._calls_left: deque[ToolCall] = deque()

    async def stream(self, request: ModelRequest) -> AsyncGenerator[ModelEvent]:
        self.requests.append(request)
        is_a_new_run = not request.messages or is_a_sentence(request.messages[-1])
        if is_a_new_run:
            self._calls_left.clear()
        if self._calls_left:
            yield Completion(calls=[self._calls_left.popleft()])
            return
        if not self.answers:
            raise ModelError(f"The script has no answer for request {len(self.requests)}.")
        answer: Any = self.answers.popleft()
        if self._repeat:
            self.answers.append(answer)
        if callable(answer) and inspect.isawaitable(answer := answer(request)):
            answer = await answer
        text, calls = "", []
        for part in answer if isinstance(answer, list | tuple) else [answer]:
            if isinstance(part, Exception):
                raise part
            if isinstance(part, ToolCall):
                calls.append(ToolCall(part.name, json_copy(part.arguments)))
            elif isinstance(part, Thinking):
                yield part
            else:
                text += part
                for word in re.findall(r"\s*\S+|\s+", part):
                    yield Text(word)
        if self._one_call_at_a_time:
            self._calls_left.extend(calls[1:])
            yield Completion(text, calls[:1])
        else:  # the script says exactly which calls there are, so it is never asked whether one remains
            yield Completion(text, calls, all_calls_made=True)

    async def aclose(self) -> None:
        pass


@dataclass(eq=False)
class _ManualTimer:
    due_s: float
    loop: asyncio.AbstractEventLoop
    callback: Callable[[], object] | None

    def cancel(self) -> None:
        self.callback = None

    def fire(self) -> None:
        if self.callback:
            self.callback()


class ManualClock(Clock):
    """Stands still until `advance` moves it. Pass it as `Setup(..., clock=)`."""

    def __init__(self, unix_s: float | None = None) -> None:
        """It starts at `unix_s`, or now."""
        self._start_s = time.time() if unix_s is None else unix_s
        self._timers: list[_ManualTimer] = []
        self._lock = threading.Lock()

    def unix_s(self) -> float:
        return self._start_s + self.skipped_s

    def monotonic_s(self) -> float:
        return self.skipped_s

    def call_later(self, delay_s: float, callback: Callable[[], object]) -> Timer:
        with self._lock:
            self._timers.append(timer := _ManualTimer(self.skipped_s + delay_s, asyncio.get_running_loop(), callback))
        self.advance(0)
        return timer

    @property
    def delays_s(self) -> list[float]:
        """How long each wait on this clock still has to go, shortest first."""
        with self._lock:
            return sorted(timer.due_s - self.skipped_s for timer in self._timers if timer.callback)

    def advance(self, seconds: float) -> None:
        """Ends the waits that are then over, in order. What they start runs once the caller awaits."""
        with self._lock:
            self.skipped_s += seconds
            waiting = [timer for timer in self._timers if timer.callback and not timer.loop.is_closed()]
            due = [timer for timer in waiting if timer.due_s <= self.skipped_s]
            self._timers = [timer for timer in waiting if timer.due_s > self.skipped_s]
        for timer in sorted(due, key=lambda timer: timer.due_s):
            timer.loop.call_soon_threadsafe(timer.fire)
