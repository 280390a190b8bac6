"""Drives a Reasoner through one turn: retries it where that is safe, and stops one that hangs."""

import asyncio
import random
from collections.abc import Callable
from contextlib import suppress
from time import monotonic

from brui.conversation.reasoner import Ending, Error, Finish, Reasoner, ReasonerTurn, TextDelta, ToolCall, ToolResult
from brui.errors import BruiError

MAX_ATTEMPTS = 3
FIRST_WAIT_S = 0.25
ABORT_GRACE_S = 0.25
_SINGLE_PARTS = 16
_BURST_S = 0.002
"""After the first parts, text that comes this fast is joined until the reasoner waits, so it loses no time."""

Take = Callable[[TextDelta | ToolCall | ToolResult], None]


async def drive(reasoner: Reasoner, turn: ReasonerTurn, take: Take, idle_s: float) -> Ending:
    """Hands each part to `take`, and returns the last. Never retries once a word or a tool call has come."""
    for number in range(MAX_ATTEMPTS):
        attempt = _Attempt(turn, take, idle_s)
        ending = await attempt.run(reasoner)
        if not (isinstance(ending, Error) and ending.recoverable) or attempt.parts or turn.resume:
            break
        if number + 1 < MAX_ATTEMPTS:
            with suppress(TimeoutError):
                await asyncio.wait_for(turn.signal.wait(), FIRST_WAIT_S * 2**number * random.uniform(0.5, 1))
                break
    return ending


class _Attempt:
    def __init__(self, turn: ReasonerTurn, take: Take, idle_s: float) -> None:
        self._turn = turn
        self._take = take
        self._idle_s = idle_s
        self._deadline = asyncio.timeout(idle_s)
        self._running_tools: set[str] = set()
        self._burst: list[str] = []
        self._burst_ends = 0.0
        self.parts = 0

    async def run(self, reasoner: Reasoner) -> Ending:
        try:
            async with self._deadline:
                watcher = asyncio.create_task(self._watch())
                try:
                    return await self._read(reasoner)
                finally:
                    watcher.cancel()
        except asyncio.CancelledError:
            if (task := asyncio.current_task()) and task.cancelling():
                raise
            return Error(BruiError("The reasoner waited for something that was cancelled."))
        except Exception as error:
            if not self._deadline.expired():
                return Error(error)
            if self._turn.signal.is_set():
                return Finish()
            return Error(BruiError(f"The reasoner gave nothing for {self._idle_s:g} s."))

    async def _read(self, reasoner: Reasoner) -> Ending:
        parts = aiter(reasoner.stream(self._turn))
        try:
            async for part in parts:
                if isinstance(part, Finish) and part.reason == "tool":
                    break
                if isinstance(part, Ending):
                    return part
                self.parts += 1
                if isinstance(part, TextDelta) and self.parts > _SINGLE_PARTS and monotonic() < self._burst_ends:
                    if not self._burst:
                        asyncio.get_running_loop().call_soon(self._end_burst)
                    self._burst.append(part.text)
                else:
                    await self._hand_over(part)
        finally:
            self._end_burst()
            if close := getattr(parts, "aclose", None):
                await close()
        return Error(BruiError("The reasoner stopped without finishing its answer."))

    async def _hand_over(self, part: TextDelta | ToolCall | ToolResult) -> None:
        if isinstance(part, ToolCall):
            self._running_tools.add(part.tool_id)
        elif isinstance(part, ToolResult):
            self._running_tools.discard(part.tool_id)
        self._end_burst()
        self._take(part)
        if not (self._turn.signal.is_set() and isinstance(part, TextDelta)):
            self._move_deadline()
        # A reasoner that never waits would otherwise keep the socket from sending and hearing.
        await asyncio.sleep(0)
        self._burst_ends = monotonic() + _BURST_S

    def _end_burst(self) -> None:
        burst, self._burst = self._burst, []
        if burst:
            self._take(TextDelta("".join(burst)))

    async def _watch(self) -> None:
        await self._turn.signal.wait()
        self._move_deadline()

    def _move_deadline(self) -> None:
        """After an abort, only a running tool is waited for: its result belongs in the history."""
        is_over = self._turn.signal.is_set() and not self._running_tools
        if not self._deadline.expired():
            self._deadline.reschedule(asyncio.get_running_loop().time() + (ABORT_GRACE_S if is_over else self._idle_s))
